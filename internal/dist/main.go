// Command dist builds the release archives, with the licences of all that they
// hold, and their checksums. Run it from the module's folder, with `make dist`.
package main

import (
	"cmp"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	command    = "./cmd/espalier"
	allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"
)

type target struct{ system, processor string }

func main() {
	log.SetFlags(0)
	out := flag.String("o", "dist", "the folder to write to")
	version := flag.String("version", "", "the version; by default, what git describes")
	targets := flag.String("targets", allTargets, "the systems to build for")
	flag.Parse()
	if *version == "" {
		described, _ := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output()
		*version = cmp.Or(strings.TrimSpace(string(described)), "devel")
	}
	if err := release(*out, *version, strings.Split(*targets, ",")); err != nil {
		log.Fatal("dist: ", err)
	}
}

func release(out, version string, targets []string) error {
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums strings.Builder
	for i, name := range targets {
		system, processor, _ := strings.Cut(name, "/")
		log.Printf("[%d/%d] %s", i+1, len(targets), name)
		files, err := target{system, processor}.contents(version)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		folder := fmt.Sprintf("espalier-%s-%s-%s", version, system, processor)
		pack, archive := packTar, folder+".tar.gz"
		if system == "windows" {
			pack, archive = packZip, folder+".zip"
		}
		data, err := pack(folder, files)
		if err == nil {
			err = os.WriteFile(filepath.Join(out, archive), data, 0o644)
		}
		if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(data), archive)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(sums.String()), 0o644)
}

// goTool runs the go command for the target, without cgo.
func (t target) goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.system, "GOARCH="+t.processor), os.Stderr
	output, err := cmd.Output()
	return strings.TrimSpace(string(output)), err
}

func (t target) contents(version string) ([]file, error) {
	if _, err := os.Stat("static/dist/app.js"); err != nil {
		return nil, fmt.Errorf("the client is not built; run `make generate`: %w", err)
	}
	documents, err := documents("README.md", "LICENSE", "docs", "examples")
	if err != nil {
		return nil, err
	}
	licences, err := t.licences()
	if err != nil {
		return nil, err
	}
	program, err := t.build(version)
	return append([]file{program, {"THIRD-PARTY-LICENSES.txt", licences, 0o644}}, documents...), err
}

func (t target) build(version string) (file, error) {
	dir, err := os.MkdirTemp("", "espalier-dist")
	if err != nil {
		return file{}, err
	}
	defer os.RemoveAll(dir)
	name := "espalier"
	if t.system == "windows" {
		name += ".exe"
	}
	built := filepath.Join(dir, name)
	if _, err := t.goTool("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -X main.version="+version, "-o", built, command); err != nil {
		return file{}, err
	}
	data, err := os.ReadFile(built)
	return file{name, data, 0o755}, err
}

// documents reads the manual and the example projects, without the Go code among them.
func documents(roots ...string) (files []file, err error) {
	kinds := map[string]bool{".md": true, ".json": true, ".png": true, ".svg": true}
	for _, root := range roots {
		err := fs.WalkDir(os.DirFS("."), root, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			if _, err := os.Stat(filepath.Join(name, "go.mod")); err == nil {
				return fs.SkipDir
			}
			if entry.IsDir() || name != root && !kinds[filepath.Ext(name)] {
				return nil
			}
			data, err := os.ReadFile(name)
			files = append(files, file{name, data, 0o644})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
