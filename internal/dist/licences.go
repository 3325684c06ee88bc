package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceFile = regexp.MustCompile(`(?i)^([a-z0-9]+-)?(licen[sc]e|copying|notice|patents)([-.][\w-]+)?(\.txt|\.md)?$`)

// licences returns the licence of Go itself, of each module that is linked in, and of each library in the client.
func (t target) licences() ([]byte, error) {
	folders, err := clientLibraries()
	if err != nil {
		return nil, err
	}
	if folders["Go"], err = t.goTool("env", "GOROOT"); err != nil {
		return nil, err
	}
	modules, err := t.goTool("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", command)
	if err != nil {
		return nil, err
	}
	for line := range strings.SplitSeq(modules, "\n") {
		if name, dir, ok := strings.Cut(line, "\t"); ok {
			folders[name] = dir
		}
	}
	all := bytes.NewBufferString("Espalier includes the following software.\n")
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		text, err := licenceIn(folders[name])
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(all, "\n%s\n%s\n%[1]s\n%[3]s", strings.Repeat("=", 78), name, text)
	}
	return all.Bytes(), nil
}

// clientLibraries returns the folder of each npm package that is not only a tool, by name and version.
func clientLibraries() (map[string]string, error) {
	data, err := os.ReadFile("package-lock.json")
	if err != nil {
		return nil, err
	}
	var lock struct {
		Packages map[string]struct {
			Version       string
			Dev, Optional bool
		}
	}
	if err := json.Unmarshal(data, &lock); err != nil {
		return nil, err
	}
	folders := map[string]string{}
	for dir, p := range lock.Packages {
		if dir != "" && !p.Dev && !p.Optional {
			folders[strings.TrimPrefix(dir, "node_modules/")+" "+p.Version] = dir
		}
	}
	return folders, nil
}

func licenceIn(dir string) ([]byte, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var text []byte
	for _, entry := range entries {
		if entry.IsDir() || !licenceFile.MatchString(entry.Name()) || filepath.Ext(entry.Name()) == ".go" {
			continue
		}
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "\n%s\n", bytes.TrimSpace(data))
	}
	if text == nil {
		return nil, fmt.Errorf("%s has no licence file, so it cannot be shipped", dir)
	}
	return text, nil
}
