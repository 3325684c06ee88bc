package store

import (
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/espalier-bt/espalier/asset"
)

const (
	// A sitting ends after a pause, or when it has gone on for long enough.
	sittingPause  = 10 * time.Minute
	sittingLength = time.Hour
	// clientMemory is how long a page may be away and still resend its edits safely.
	clientMemory = 90 * 24 * time.Hour
)

// Move makes an asset (From is zero), deletes one (To is zero) or renames one.
type Move struct{ From, To asset.Ref }

// File is an asset in its file form.
type File struct {
	Ref  asset.Ref
	Body []byte
}

// Commit is one edit, which is saved whole or not at all.
type Commit struct {
	Label string
	// Alone gives the edit revisions of its own, outside any sitting.
	Alone bool
	// Client and Seq name a page's edit.
	Client string
	Seq    int
	// Moves are made in order, and then the Files are saved.
	Moves []Move
	Files []File
}

const present = "kind = ? AND name = ? AND deleted IS NULL"

// Save commits an edit.
func (s *Store) Save(c Commit) error {
	now := s.now().UnixMilli()
	return s.write(func(tx *sql.Tx) error {
		made := map[asset.Ref]bool{}
		for _, m := range c.Moves {
			if err := m.apply(tx, now); err != nil {
				return err
			}
			made[m.To] = m.From == asset.Ref{}
		}
		for _, f := range c.Files {
			// An asset's first form stays in its history.
			if err := f.save(tx, c.Label, now, c.Alone || made[f.Ref]); err != nil {
				return err
			}
		}
		if c.Client == "" {
			return nil
		}
		if c.Seq == 1 {
			if _, err := tx.Exec("DELETE FROM clients WHERE seen < ?", now-clientMemory.Milliseconds()); err != nil {
				return err
			}
		}
		_, err := tx.Exec("REPLACE INTO clients (id, seq, seen) VALUES (?, ?, ?)", c.Client, c.Seq, now)
		return err
	})
}

func (m Move) apply(tx *sql.Tx, now int64) (err error) {
	switch none := (asset.Ref{}); {
	case m.To == none:
		_, err = tx.Exec("UPDATE assets SET deleted = ? WHERE "+present, now, m.From.Kind, m.From.Name)
	case m.From != none:
		_, err = tx.Exec("UPDATE assets SET name = ? WHERE "+present, m.To.Name, m.From.Kind, m.From.Name)
	default:
		// An asset that comes back, by an undo or a checkout, has its history again.
		_, err = tx.Exec(`INSERT INTO assets (id, kind, name)
			VALUES ((SELECT id FROM assets WHERE kind = ?1 AND name = ?2 ORDER BY deleted DESC LIMIT 1), ?1, ?2)
			ON CONFLICT (id) DO UPDATE SET deleted = NULL`, m.To.Kind, m.To.Name)
	}
	return err
}

func (f File) save(tx *sql.Tx, label string, now int64, alone bool) error {
	var id int64
	if err := tx.QueryRow("SELECT id FROM assets WHERE "+present, f.Ref.Kind, f.Ref.Name).Scan(&id); err != nil {
		return err
	}
	if !alone {
		result, err := tx.Exec(`UPDATE revisions SET label = ?, edits = edits + 1, ended = ?, body = ?
			WHERE id = (SELECT max(id) FROM revisions WHERE asset = ?) AND NOT sealed AND ended > ? AND started > ?`,
			label, now, f.Body, id, now-sittingPause.Milliseconds(), now-sittingLength.Milliseconds())
		if err != nil {
			return err
		}
		if count, err := result.RowsAffected(); err != nil || count > 0 {
			return err
		}
	}
	_, err := tx.Exec("INSERT INTO revisions (asset, label, started, ended, sealed, body) VALUES (?, ?, ?, ?, ?, ?)",
		id, label, now, now, alone, f.Body)
	return err
}

// Applied returns the number of a page's last committed edit, or 0.
func (s *Store) Applied(client string) (seq int, err error) {
	err = s.db.QueryRow("SELECT coalesce(max(seq), 0) FROM clients WHERE id = ?", client).Scan(&seq)
	return seq, s.explain(err)
}

// IsNew reports whether no asset has ever been saved.
func (s *Store) IsNew() (isNew bool, err error) {
	err = s.db.QueryRow("SELECT NOT EXISTS (SELECT 1 FROM assets)").Scan(&isNew)
	return isNew, s.explain(err)
}

// Project reads every asset as it is now.
func (s *Store) Project() (*asset.Project, error) {
	return s.project(`SELECT kind, assets.name, body FROM assets
		JOIN revisions ON revisions.id = (SELECT max(id) FROM revisions WHERE asset = assets.id) WHERE deleted IS NULL`)
}

func (s *Store) project(query string, args ...any) (*asset.Project, error) {
	files, err := list(s, func(f *File) []any { return []any{&f.Ref.Kind, &f.Ref.Name, &f.Body} }, query, args...)
	if err != nil {
		return nil, err
	}
	assets := make([]asset.Asset, len(files))
	for i, f := range files {
		if assets[i], err = s.parse(f); err != nil {
			return nil, err
		}
	}
	return asset.NewProject(assets...), nil
}

func (s *Store) parse(f File) (asset.Asset, error) {
	assets, problems := asset.Parse("", f.Body)
	if len(assets) != 1 {
		return nil, errors.Join(fmt.Errorf("the database %s holds %s in a form that this version cannot read", s.path, f.Ref), problems.Err())
	}
	return assets[0], nil
}

// Synced returns the assets as they were when a folder and the database last agreed.
func (s *Store) Synced(folder string) (*asset.Project, error) {
	return s.project("SELECT kind, name, body FROM synced WHERE folder = ?", folder)
}

// SetSynced notes new agreements with a folder. A file with no Body is one that neither side has.
func (s *Store) SetSynced(folder string, files []File) error {
	return s.write(func(tx *sql.Tx) (err error) {
		for _, f := range files {
			if f.Body == nil {
				_, err = tx.Exec("DELETE FROM synced WHERE folder = ? AND kind = ? AND name = ?", folder, f.Ref.Kind, f.Ref.Name)
			} else {
				_, err = tx.Exec("REPLACE INTO synced (folder, kind, name, body) VALUES (?, ?, ?, ?)", folder, f.Ref.Kind, f.Ref.Name, f.Body)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}
