package main

import (
	"os"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/schema"
	"github.com/espalier-bt/espalier/sim"
)

//go:generate go run . schema --output ../../docs/espalier.schema.json

type schemaCmd struct {
	Path   string `arg:"" optional:"" help:"A project whose node types are described too."`
	Output string `short:"o" placeholder:"FILE" help:"Write to this file, not to standard output."`
}

func (c *schemaCmd) Run() (err error) {
	project := asset.NewProject()
	if c.Path != "" {
		if project, err = loadProject(c.Path); err != nil {
			return err
		}
	}
	data, err := schema.For(sim.Library().Types(project))
	if err != nil {
		return err
	}
	if c.Output != "" {
		return os.WriteFile(c.Output, data, 0o644)
	}
	_, err = os.Stdout.Write(data)
	return err
}
