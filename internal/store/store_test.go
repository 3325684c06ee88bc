package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/espalier-bt/espalier/asset"
)

var guard = asset.Ref{Kind: asset.KindTree, Name: "guard"}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(err), words) {
		t.Fatalf("got the error %v, want one with %q", err, words)
	}
}

func file(ref asset.Ref, comment string) []File {
	a := asset.New(ref)
	a.Head().Comment = comment
	return []File{{ref, asset.Marshal(a)}}
}

// withGuard opens a database that holds one tree, at a path that a URL would misread.
func withGuard(t *testing.T) *Store {
	t.Helper()
	s, err := Open(filepath.Join(t.TempDir(), "a b#%é.db"))
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	check(t, s.Save(Commit{Moves: []Move{{To: guard}}, Files: file(guard, "first")}))
	return s
}

func history(t *testing.T, s *Store, ref asset.Ref) (comments []string) {
	t.Helper()
	revisions, err := s.Revisions(ref)
	check(t, err)
	for _, r := range revisions {
		_, a, err := s.Revision(r.ID)
		check(t, err)
		comments = append(comments, fmt.Sprint(a.Head().Comment, "×", r.Edits))
	}
	return comments
}

func TestRevisionsAreGroupedBySitting(t *testing.T) {
	s, now := withGuard(t), time.Now()
	s.now = func() time.Time { return now }
	save := func(after time.Duration, comment string) {
		now = now.Add(after)
		check(t, s.Save(Commit{Files: file(guard, comment)}))
	}
	save(time.Second, "a")
	save(time.Minute, "b")
	save(sittingPause, "after a pause")
	revisions, err := s.Revisions(guard)
	check(t, err)
	check(t, s.NameRevision(revisions[0].ID, "demo"))
	for range 13 {
		save(sittingLength/12, "long")
	}
	want := []string{"long×1", "long×12", "after a pause×1", "b×2", "first×1"}
	if got := history(t, s, guard); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHistoryOutlivesRenamingAndDeleting(t *testing.T) {
	s, sentry := withGuard(t), asset.Ref{Kind: asset.KindTree, Name: "sentry"}
	check(t, s.Save(Commit{Moves: []Move{{guard, sentry}}, Files: file(sentry, "renamed")}))
	check(t, s.Save(Commit{Moves: []Move{{From: sentry}}}))
	deleted, err := s.Deleted()
	if err != nil || len(deleted) != 1 || deleted[0].Asset != sentry {
		t.Fatalf("got %v, %v", deleted, err)
	}
	check(t, s.Save(Commit{Moves: []Move{{To: sentry}}, Files: file(sentry, "back")}))
	if got, want := history(t, s, sentry), []string{"back×1", "renamed×1", "first×1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if deleted, _ := s.Deleted(); len(deleted) > 0 {
		t.Errorf("still deleted: %v", deleted)
	}
}

func TestRecordingsAndBreakpointsSurviveARestart(t *testing.T) {
	s := withGuard(t)
	gone, err := s.SaveRecording("gone", nil, nil)
	check(t, errors.Join(err, s.DeleteRecording(gone.ID)))
	kept, err := s.SaveRecording("old", []byte("meta"), []byte{0, 1, 2})
	check(t, errors.Join(err, s.RenameRecording(kept.ID, "'); --"), s.SaveBreakpoints(2, []byte("marks")), s.Close()))

	s, err = Open(s.path)
	check(t, err)
	defer s.Close()
	if r, data, err := s.Recording(kept.ID); err != nil || r.Name != "'); --" || r.Size != 3 || !bytes.Equal(data, []byte{0, 1, 2}) {
		t.Errorf("got %+v, %v, %v", r, data, err)
	}
	if _, _, err := s.Recording(gone.ID); !errors.Is(err, ErrNotFound) {
		t.Errorf("a deleted recording gave %v", err)
	}
	if version, data, err := s.Breakpoints(); err != nil || version != 2 || string(data) != "marks" {
		t.Errorf("got %d, %q, %v", version, data, err)
	}
}

func TestAFailedSaveSaysWhyAndCanBeTriedAgain(t *testing.T) {
	for words, pragmas := range map[string][2]string{
		"disk is full": {"max_page_count = 1", "max_page_count = 100000"},
		"read-only":    {"query_only = 1", "query_only = 0"},
	} {
		s := withGuard(t)
		s.db.SetMaxOpenConns(1)
		edit := Commit{Client: "page", Seq: 1, Files: file(guard, strings.Repeat("long ", 20_000))}
		_, err := s.db.Exec("PRAGMA " + pragmas[0])
		check(t, err)
		wantError(t, s.Save(edit), words)
		wantError(t, s.Health(), words)
		if seq, _ := s.Applied("page"); seq != 0 || len(history(t, s, guard)) != 1 {
			t.Errorf("%s: part of the edit was saved", words)
		}
		_, err = s.db.Exec("PRAGMA " + pragmas[1])
		check(t, errors.Join(err, s.Save(edit), s.Health()))
	}
}

func TestRefusedFilesAreLeftAsTheyWere(t *testing.T) {
	run := func(path, statement string) {
		db, err := sql.Open("sqlite", path)
		check(t, err)
		_, err = db.Exec(statement)
		check(t, errors.Join(err, db.Close()))
	}
	dir := t.TempDir()
	notes, foreign, newer := filepath.Join(dir, "notes.txt"), filepath.Join(dir, "foreign.db"), filepath.Join(dir, "newer.db")
	check(t, os.WriteFile(notes, []byte("milk"), 0o644))
	run(foreign, "CREATE TABLE orders (id)")
	s, err := Open(newer)
	check(t, errors.Join(err, s.Close()))
	run(newer, "PRAGMA user_version = 99")
	listing, _ := filepath.Glob(filepath.Join(dir, "*"))

	for path, words := range map[string]string{notes: "not an Espalier database", foreign: "not an Espalier database", newer: "upgrade Espalier", dir: "is a folder"} {
		before, _ := os.ReadFile(path)
		for _, open := range []func(string) (*Store, error){Open, OpenToRead} {
			_, err := open(path)
			wantError(t, err, words)
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
			t.Errorf("%s was changed", path)
		}
	}
	if after, _ := filepath.Glob(filepath.Join(dir, "*")); !slices.Equal(listing, after) {
		t.Errorf("the folder went from %q to %q", listing, after)
	}
}

func TestAMigrationBacksUpFirst(t *testing.T) {
	s := withGuard(t)
	check(t, s.Close())
	steps := fstest.MapFS{}
	entries, _ := fs.ReadDir(migrations(), ".")
	for _, entry := range entries {
		data, _ := fs.ReadFile(migrations(), entry.Name())
		steps[entry.Name()] = &fstest.MapFile{Data: data}
	}
	steps[fmt.Sprintf("%03d_next.sql", len(entries)+1)] = &fstest.MapFile{Data: []byte("-- +goose Up\nDELETE FROM revisions;")}
	next, err := open(s.path, steps)
	check(t, errors.Join(err, next.Close()))

	backups, _ := filepath.Glob(s.path + "-format-*")
	if len(backups) != 1 {
		t.Fatalf("the backups are %q", backups)
	}
	backup, err := Open(backups[0])
	check(t, err)
	defer backup.Close()
	if got := history(t, backup, guard); len(got) != 1 {
		t.Errorf("the backup holds %q", got)
	}
	_, err = Open(s.path)
	wantError(t, err, "newer Espalier")
}
