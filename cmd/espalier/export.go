package main

import (
	"errors"
	"fmt"

	"github.com/espalier-bt/espalier/internal/store"
	"github.com/espalier-bt/espalier/internal/workspace"
)

type exportCmd struct {
	Dir string `arg:"" help:"The folder to write to. It is made if it is missing."`
	DB  string `default:"espalier.db" placeholder:"FILE" help:"The database (${default}). It may be in use."`
}

func (c *exportCmd) Run() error {
	db, err := store.OpenToRead(c.DB)
	if err != nil {
		return err
	}
	project, err := db.Project()
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	if err := workspace.Export(project, c.Dir); err != nil {
		return err
	}
	fmt.Printf("Exported %s to %s.\n", counted(len(project.All()), "asset"), c.Dir)
	return nil
}
