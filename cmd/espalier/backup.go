package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/internal/store"
)

type backupCmd struct {
	File string `arg:"" optional:"" help:"The copy to make. By default it is beside the database, named after the time."`
	DB   string `default:"espalier.db" placeholder:"FILE" help:"The database (${default}). It may be in use."`
}

func (c *backupCmd) Run() error {
	db, err := store.OpenToRead(c.DB)
	if err != nil {
		return err
	}
	if c.File == "" {
		c.File = strings.TrimSuffix(c.DB, filepath.Ext(c.DB)) + time.Now().Format("-20060102-150405.db")
	}
	if err := errors.Join(db.Backup(c.File), db.Close()); err != nil {
		return err
	}
	fmt.Printf("Backed up %s to %s.\n", c.DB, c.File)
	return nil
}
