package store

import "github.com/espalier-bt/espalier/asset"

// Revision is an asset as it was at the end of a sitting.
type Revision struct {
	ID int64
	// Asset is the asset's present name, or its last.
	Asset          asset.Ref
	Deleted        bool
	Name, Label    string
	Edits          int
	Started, Ended int64
}

const (
	revisionColumns = "revisions.id, kind, assets.name, deleted IS NOT NULL, revisions.name, label, edits, started, ended"
	revisionTables  = " FROM revisions JOIN assets ON assets.id = asset "
)

func (r *Revision) columns() []any {
	return []any{&r.ID, &r.Asset.Kind, &r.Asset.Name, &r.Deleted, &r.Name, &r.Label, &r.Edits, &r.Started, &r.Ended}
}

// Revisions lists an asset's revisions, newest first. If no asset has the name,
// they are those of the last one that was deleted under it.
func (s *Store) Revisions(ref asset.Ref) ([]Revision, error) {
	return list(s, (*Revision).columns, "SELECT "+revisionColumns+revisionTables+`
		WHERE asset = (SELECT id FROM assets WHERE kind = ? AND name = ? ORDER BY deleted DESC NULLS FIRST LIMIT 1)
		ORDER BY revisions.id DESC`, ref.Kind, ref.Name)
}

// Deleted lists the last revision of each deleted asset, the last deleted first.
func (s *Store) Deleted() ([]Revision, error) {
	return list(s, (*Revision).columns, "SELECT "+revisionColumns+revisionTables+`
		WHERE deleted IS NOT NULL AND revisions.id = (SELECT max(id) FROM revisions WHERE asset = assets.id)
		ORDER BY deleted DESC, assets.name`)
}

// Revision reads one revision, under the asset's present name.
func (s *Store) Revision(id int64) (Revision, asset.Asset, error) {
	var r Revision
	var body []byte
	row := s.db.QueryRow("SELECT "+revisionColumns+", body"+revisionTables+"WHERE revisions.id = ?", id)
	if err := row.Scan(append(r.columns(), &body)...); err != nil {
		return r, nil, s.explain(err)
	}
	a, err := s.parse(File{r.Asset, body})
	if err == nil {
		a.Head().Name = r.Asset.Name
	}
	return r, a, err
}

// NameRevision names a revision. Later edits never change it.
func (s *Store) NameRevision(id int64, name string) error {
	return s.update("UPDATE revisions SET name = ?, sealed = 1 WHERE id = ?", name, id)
}

// EndSitting makes an asset's next edit begin a new revision.
func (s *Store) EndSitting(ref asset.Ref) error {
	_, err := s.db.Exec(`UPDATE revisions SET sealed = 1
		WHERE id = (SELECT max(id) FROM revisions WHERE asset = (SELECT id FROM assets WHERE `+present+`))`, ref.Kind, ref.Name)
	return s.explain(err)
}
