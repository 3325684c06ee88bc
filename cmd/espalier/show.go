package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/asset"
)

type showCmd struct {
	Path string `arg:"" help:"An asset file, a bundle or a project folder."`
	Tree string `help:"The tree to show." placeholder:"NAME"`
}

func (c *showCmd) Run() error {
	project, err := loadProject(c.Path)
	if err != nil {
		return err
	}
	tree := project.Tree(c.Tree)
	if tree == nil {
		return fmt.Errorf("%s has no tree %q", c.Path, c.Tree)
	}
	for _, row := range tree.Outline() {
		index := "-"
		if row.Index != asset.NoIndex {
			index = strconv.Itoa(row.Index)
		}
		fmt.Println(strings.Repeat("  ", row.Depth)+index, row.ID, row.Type)
	}
	return nil
}
