package store

// Recording describes a saved recording, whose bytes carry their own version.
type Recording struct {
	ID   int64
	Name string
	// Created is in milliseconds since 1970.
	Created int64
	// Meta is what a list needs to show without opening the recording.
	Meta []byte
	Size int64
}

const recordingColumns = "id, name, created, meta, length(data)"

func (r *Recording) columns() []any { return []any{&r.ID, &r.Name, &r.Created, &r.Meta, &r.Size} }

// SaveRecording adds a recording. Its id is never used again, so a link cannot open another.
func (s *Store) SaveRecording(name string, meta, data []byte) (Recording, error) {
	r := Recording{Name: name, Created: s.now().UnixMilli(), Meta: meta, Size: int64(len(data))}
	result, err := s.db.Exec("INSERT INTO recordings (name, created, meta, data) VALUES (?, ?, coalesce(?, x''), coalesce(?, x''))",
		name, r.Created, meta, data)
	if err == nil {
		r.ID, err = result.LastInsertId()
	}
	return r, s.explain(err)
}

// Recordings lists the recordings, newest first.
func (s *Store) Recordings() ([]Recording, error) {
	return list(s, (*Recording).columns, "SELECT "+recordingColumns+" FROM recordings ORDER BY id DESC")
}

// Recording reads a recording.
func (s *Store) Recording(id int64) (r Recording, data []byte, err error) {
	err = s.db.QueryRow("SELECT "+recordingColumns+", data FROM recordings WHERE id = ?", id).Scan(append(r.columns(), &data)...)
	return r, data, s.explain(err)
}

// RenameRecording changes a recording's name.
func (s *Store) RenameRecording(id int64, name string) error {
	return s.update("UPDATE recordings SET name = ? WHERE id = ?", name, id)
}

// DeleteRecording deletes a recording for good.
func (s *Store) DeleteRecording(id int64) error {
	return s.update("DELETE FROM recordings WHERE id = ?", id)
}
