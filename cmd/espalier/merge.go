package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/merge"
)

type mergeCmd struct {
	Base   string `arg:"" help:"The common ancestor (git's %O)."`
	Ours   string `arg:"" help:"Our version, which is rewritten (%A)."`
	Theirs string `arg:"" help:"Their version (%B)."`
	Name   string `arg:"" optional:"" help:"The file's name, for messages (%P)."`
}

func (c *mergeCmd) Run() error {
	var files [3]merge.File
	for i, path := range []string{c.Base, c.Ours, c.Theirs} {
		data, err := readAssetFile(path)
		if err != nil {
			return err
		}
		files[i] = merge.File{Name: cmp.Or(c.Name, path) + [...]string{" (base)", " (ours)", " (theirs)"}[i], Data: data}
	}
	merged, conflicts, err := merge.Files(files[0], files[1], files[2])
	if err != nil {
		return err
	}
	if err := os.WriteFile(c.Ours, merged, 0o644); err != nil {
		return err
	}
	for _, conflict := range conflicts {
		conflict.File = c.Name
		fmt.Fprintln(os.Stderr, conflict)
	}
	if len(conflicts) > 0 {
		return errors.New("the file is valid and lists what is in conflict; settle that in the editor (espalier serve --dir DIR), then git add it")
	}
	return nil
}

// readAssetFile reads just past the limit, so that the parser refuses a huge file by name.
func readAssetFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, asset.MaxFileBytes+1))
}
