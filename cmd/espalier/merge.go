package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/merge"
	"github.com/espalier-bt/espalier/internal/text"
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
		data, err := text.ReadFile(os.DirFS(filepath.Dir(path)), filepath.Base(path), asset.MaxFileBytes)
		if err != nil {
			return fmt.Errorf("%s: %w", path, cmp.Or(errors.Unwrap(err), err))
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
