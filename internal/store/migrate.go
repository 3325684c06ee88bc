package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pressly/goose/v3"
)

// Migration N sets user_version to N. A released one is never changed.
//
//go:embed migrations
var embedded embed.FS

func migrations() fs.FS {
	steps, _ := fs.Sub(embedded, "migrations") // the name is valid
	return steps
}

func latest(steps fs.FS) int {
	files, _ := fs.Glob(steps, "*.sql") // the pattern is valid
	return len(files)
}

// version returns the database's format, and refuses one that is newer than this program.
func (s *Store) version(steps fs.FS) (int, error) {
	var version int
	if err := s.db.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return 0, s.explain(err)
	}
	if version > 0 {
		err := s.db.QueryRow("SELECT max(version_id, ?) FROM goose_db_version ORDER BY version_id DESC LIMIT 1", version).Scan(&version)
		if err != nil {
			return 0, s.explain(err)
		}
	}
	if version > latest(steps) {
		return 0, fmt.Errorf("the database %s is from a newer Espalier (format %d; this one reads %d), and was left as it is; upgrade Espalier",
			s.path, version, latest(steps))
	}
	return version, nil
}

func (s *Store) migrate(steps fs.FS, isNew bool) error {
	if isNew {
		// Before the write-ahead log is on, so that it reaches the file itself.
		if _, err := s.db.Exec(fmt.Sprint("PRAGMA application_id = ", applicationID)); err != nil {
			return s.explain(err)
		}
	}
	version, err := s.version(steps)
	if err != nil {
		return err
	}
	if _, err := s.db.Exec("PRAGMA journal_mode = WAL"); err != nil || version == latest(steps) {
		return s.explain(err)
	}
	if version > 0 {
		if err := s.Backup(fmt.Sprintf("%s-format-%d-%s", s.path, version, s.now().Format("20060102-150405"))); err != nil {
			return fmt.Errorf("the database must be backed up before it is upgraded: %w", err)
		}
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, s.db, steps, goose.WithDisableGlobalRegistry(true))
	if err == nil {
		_, err = provider.Up(context.Background())
	}
	return s.explain(err)
}

// Backup writes a whole copy of the database, as of one moment, to a file that does not exist yet.
func (s *Store) Backup(to string) error {
	if _, err := os.Lstat(to); err == nil {
		return fmt.Errorf("%s already exists, and a backup never replaces a file; choose another name", to)
	}
	// A copy that is cut short must not look like a backup.
	partial, err := os.CreateTemp(filepath.Dir(to), ".espalier-backup-*")
	if err != nil {
		return fmt.Errorf("%s cannot be written: %w", to, errors.Unwrap(err))
	}
	defer os.Remove(partial.Name())
	_, err = s.db.Exec("VACUUM INTO ?", partial.Name())
	if err = errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return fmt.Errorf("%s cannot be written: %w", to, err)
	}
	return os.Rename(partial.Name(), to)
}
