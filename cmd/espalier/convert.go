package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
	"github.com/espalier-bt/espalier/sim"
)

type convertCmd struct {
	Files  []string `arg:"" name:"file" help:"Files of BehaviorTree.CPP, behavior3, Behavior Designer or Espalier, or one folder of them; - is standard input."`
	Output string   `short:"o" help:"The file to write; standard output by default." placeholder:"OUT"`
	To     *string  `help:"The format to write: espalier (a bundle), btcpp (BehaviorTree.CPP 4, with what was imported as it came) or btcpp4 (with version 3's spellings replaced). By default btcpp if OUT ends in .xml, and else espalier." enum:"espalier,btcpp,btcpp4" placeholder:"FORMAT"`
	Tree   string   `help:"Write only this tree and what it needs." placeholder:"NAME"`
	Root   string   `help:"The folder that includes must stay within; by default the one that holds the files. A pipe stands in it." placeholder:"DIR"`
	Name   string   `help:"The name of the new blackboard, and the namespace of the new node types; by default the file's." placeholder:"NAME"`
}

func (c *convertCmd) Run() error {
	imported, err := c.read()
	if err != nil {
		return err
	}
	var only asset.Ref
	if c.Tree != "" {
		only = asset.Ref{Kind: asset.KindTree, Name: c.Tree}
	}
	data, notes, err := convert.Export(asset.NewProject(imported.Assets...), sim.Library(), c.format(), only)
	if err != nil {
		return err
	}
	for _, note := range append(imported.Notes, notes...) {
		fmt.Fprintln(os.Stderr, note)
	}
	if c.Output == "" || c.Output == "-" {
		_, err = os.Stdout.Write(data)
		return err
	}
	if err := os.WriteFile(c.Output, data, 0o666); err != nil {
		return err
	}
	if fmt.Fprintf(os.Stderr, "Wrote %s.", c.Output); imported.Main != "" {
		fmt.Fprintf(os.Stderr, " Its main tree is %s.", cmp.Or(c.Tree, imported.Main))
	}
	fmt.Fprintln(os.Stderr)
	return nil
}

func (c *convertCmd) format() string {
	switch {
	case c.To != nil:
		return *c.To
	case strings.EqualFold(filepath.Ext(c.Output), ".xml"):
		return "btcpp"
	}
	return "espalier"
}

func (c *convertCmd) read() (*draft.Result, error) {
	paths, isFolder, err := c.resolve()
	if err != nil {
		return nil, err
	}
	folder, err := c.folder(paths, isFolder)
	if err != nil {
		return nil, err
	}
	fsys := withPipes{pipes: fstest.MapFS{}}
	if folder != "" {
		root, err := os.OpenRoot(folder)
		if err != nil {
			return nil, err
		}
		defer root.Close()
		fsys.folder = root.FS()
	}
	files := make([]string, len(paths))
	for i, path := range paths {
		switch {
		case path == "":
			if files[i], err = fsys.add(c.Files[i]); err != nil {
				return nil, err
			}
		case !isWithin(folder, path):
			return nil, usageError(fmt.Sprintf("%s is not within --root %s", c.Files[i], c.Root))
		default:
			relative, _ := filepath.Rel(folder, path) // both are absolute
			files[i] = filepath.ToSlash(relative)
		}
	}
	if isFolder {
		if files, err = convert.Find(fsys.folder); err != nil {
			return nil, fmt.Errorf("%s: %w", c.Files[0], err)
		}
	}
	return convert.Import(fsys, files, convert.Options{Name: c.Name})
}

// folder returns the one that includes must stay within. Pipes alone have none.
func (c *convertCmd) folder(paths []string, isFolder bool) (string, error) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "" })
	switch {
	case isFolder:
		return paths[0], nil
	case c.Root != "":
		return realPath(c.Root)
	case len(paths) == 0:
		return "", nil
	}
	return commonFolder(paths), nil
}

// resolve returns the real path of each argument, which is empty for a pipe, and whether they are one folder.
func (c *convertCmd) resolve() (paths []string, isFolder bool, err error) {
	output, _ := os.Stat(c.Output) // it need not exist
	for i, given := range c.Files {
		info, err := os.Stat(given)
		if isStdin(given) {
			info, err = os.Stdin.Stat()
		}
		var path string
		switch {
		case err != nil:
		case isStdin(given) && slices.ContainsFunc(c.Files[:i], isStdin):
			err = usageError("standard input can be read only once")
		case info.IsDir() && len(c.Files) > 1:
			err = usageError("give files, or one folder")
		case output != nil && output.Mode().IsRegular() && os.SameFile(info, output):
			err = usageError(given + " would be overwritten; give -o another file")
		case !isStdin(given) && (info.IsDir() || info.Mode().IsRegular()):
			path, err = realPath(given)
			isFolder = info.IsDir()
		}
		if err != nil {
			return nil, false, err
		}
		paths = append(paths, path)
	}
	return paths, isFolder, nil
}

func realPath(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func commonFolder(files []string) string {
	folder := filepath.Dir(files[0])
	for _, file := range files {
		for !isWithin(folder, file) && folder != filepath.Dir(folder) {
			folder = filepath.Dir(folder)
		}
	}
	return folder
}

func isWithin(folder, file string) bool {
	return file == folder || strings.HasPrefix(file, strings.TrimSuffix(folder, string(filepath.Separator))+string(filepath.Separator))
}
