package store

import (
	"database/sql"
	"errors"
)

// Breakpoints returns what SaveBreakpoints last saved, or version 0 and no data.
func (s *Store) Breakpoints() (version int, data []byte, err error) {
	err = s.db.QueryRow("SELECT version, data FROM blobs WHERE name = 'breakpoints'").Scan(&version, &data)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, nil, nil
	}
	return version, data, s.explain(err)
}

// SaveBreakpoints replaces the project's breakpoints.
func (s *Store) SaveBreakpoints(version int, data []byte) error {
	return s.update("REPLACE INTO blobs (name, version, data) VALUES ('breakpoints', ?, coalesce(?, x''))", version, data)
}
