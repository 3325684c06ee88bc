package main

import (
	"errors"
	"fmt"

	"github.com/espalier-bt/espalier/internal/workspace"
)

type importCmd struct {
	Path string `arg:"" help:"An asset file, a bundle or a project folder."`
	DB   string `default:"espalier.db" placeholder:"FILE" help:"The database (${default}). It is made if it is missing."`
}

func (c *importCmd) Run() error {
	project, err := loadProject(c.Path)
	if err != nil {
		return err
	}
	assets := project.All()
	if len(assets) == 0 {
		return fmt.Errorf("%s holds no assets; `espalier convert` reads other tools' files", c.Path)
	}
	db, err := workspace.Open(workspace.Options{DB: c.DB})
	if err != nil {
		return err
	}
	if err := errors.Join(db.Put("Imported", assets...), db.Close()); err != nil {
		return err
	}
	fmt.Printf("Imported %s into %s.\n", counted(len(assets), "asset"), c.DB)
	return nil
}
