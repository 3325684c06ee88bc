package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/internal/wire/wiretest"
)

// See also testdata/format1.txtar.
func TestADatabaseOfFormat1IsServedWithAllThatItHolds(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "old.db")
	data, err := os.ReadFile("testdata/format1/espalier.db")
	if err := errors.Join(err, os.WriteFile(db, data, 0o644)); err != nil {
		t.Fatal(err)
	}
	c, snapshot, err := wiretest.Join(serve(t, db).url, "page")
	if err != nil || len(snapshot.Assets) != 8 || snapshot.Applied != 1 {
		t.Fatalf("got %+v, %v", snapshot, err)
	}
	defer c.Close()
	revisions, err := wiretest.Call(c, wire.ListRevisions, asset.Ref{Kind: asset.KindTree, Name: "guard"})
	if err != nil || len(revisions) != 2 || revisions[1].Name != "First draft" {
		t.Errorf("the revisions are %+v, %v", revisions, err)
	}
	if deleted, err := wiretest.Call(c, wire.ListDeleted, wire.None{}); err != nil || len(deleted) != 1 {
		t.Errorf("the deleted assets are %+v, %v", deleted, err)
	}
	_, watchErr := wiretest.Call(c, wire.WatchRun, wire.Cursor{})
	catalog, err := wiretest.Next(c, wire.RunCatalogs)
	if err = errors.Join(watchErr, err); err != nil || len(catalog.Breakpoints) != 1 || len(catalog.Saved) != 1 {
		t.Fatalf("got %+v, %v", catalog, err)
	}
	if _, err := wiretest.Call(c, wire.WatchRun, wire.Cursor{Run: catalog.Saved[0].ID}); err != nil {
		t.Errorf("the recording does not open: %v", err)
	}
}
