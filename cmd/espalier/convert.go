package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
	"github.com/espalier-bt/espalier/sim"
)

type convertCmd struct {
	Files  []string `arg:"" name:"file" help:"Files of BehaviorTree.CPP, behavior3, Behavior Designer or Espalier, or one folder of them."`
	Output string   `short:"o" help:"The file to write; standard output by default." placeholder:"OUT"`
	To     *string  `help:"The format to write: espalier (a bundle), btcpp (BehaviorTree.CPP 4, with what was imported as it came) or btcpp4 (with version 3's spellings replaced). By default btcpp if OUT ends in .xml, and else espalier." enum:"espalier,btcpp,btcpp4" placeholder:"FORMAT"`
	Tree   string   `help:"Write only this tree and what it needs." placeholder:"NAME"`
	Root   string   `help:"The folder that includes must stay within; by default the one that holds the files." placeholder:"DIR"`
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
	files, isFolder, err := c.resolve()
	if err != nil {
		return nil, err
	}
	folder := files[0]
	if !isFolder {
		folder = commonFolder(files)
	}
	if c.Root != "" && !isFolder {
		if folder, err = realPath(c.Root); err != nil {
			return nil, err
		}
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	for i, file := range files {
		if !isWithin(folder, file) {
			return nil, usageError(fmt.Sprintf("%s is not within --root %s", c.Files[i], c.Root))
		}
		relative, _ := filepath.Rel(folder, file) // both are absolute
		files[i] = filepath.ToSlash(relative)
	}
	if isFolder {
		if files, err = convert.Find(root.FS()); err != nil {
			return nil, fmt.Errorf("%s: %w", c.Files[0], err)
		}
	}
	return convert.Import(root.FS(), files, convert.Options{Name: c.Name})
}

// resolve returns the real paths of the arguments, and whether they are one folder.
func (c *convertCmd) resolve() (files []string, isFolder bool, err error) {
	output, _ := os.Stat(c.Output) // it need not exist
	for _, given := range c.Files {
		info, err := os.Stat(given)
		switch {
		case err != nil:
			return nil, false, err
		case info.IsDir() && len(c.Files) > 1:
			return nil, false, usageError("give files, or one folder")
		case output != nil && os.SameFile(info, output):
			return nil, false, usageError(given + " would be overwritten; give -o another file")
		}
		file, err := realPath(given)
		if err != nil {
			return nil, false, err
		}
		files, isFolder = append(files, file), info.IsDir()
	}
	return files, isFolder, nil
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
