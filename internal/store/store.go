// Package store keeps a project in one SQLite file: assets with their
// revisions, and breakpoints and recordings as bytes that it does not read.
package store

import (
	"cmp"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
)

// applicationID is "ESPL". It marks the file as ours, in its first 100 bytes.
const applicationID = 0x4553504c

// Store is an open database. It is safe for concurrent use.
type Store struct {
	path string
	db   *sql.DB
	lock *flock.Flock
	now  func() time.Time
	// trouble is why the last transaction failed, if it did.
	trouble atomic.Pointer[Fault]
}

// Open opens a database for writing, making or migrating it as needed. Only one
// process can have it open so. A file that is refused is left as it was.
func Open(path string) (*Store, error) { return open(path, migrations()) }

func open(path string, steps fs.FS) (*Store, error) {
	s := &Store{path: path, now: time.Now}
	// A foreign file gets no lock file beside it, and one that is in use is not
	// touched, since closing a file lets go of this process's locks on it.
	_, err := os.Stat(s.lockFile())
	if err != nil {
		if _, err := s.identify(os.O_RDWR); err != nil {
			return nil, err
		}
	}
	var isNew bool
	if err = s.acquire(); err == nil {
		isNew, err = s.identify(os.O_RDWR)
	}
	if err == nil {
		err = s.connect("_txlock=immediate&_pragma=foreign_keys(1)&_pragma=synchronous(FULL)&_pragma=journal_size_limit(8388608)")
	}
	if err == nil {
		err = s.migrate(steps, isNew)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// OpenToRead opens a database that exists, even one that is being served.
func OpenToRead(path string) (*Store, error) {
	s := &Store{path: path, now: time.Now}
	if isNew, err := s.identify(os.O_RDONLY); err != nil {
		return nil, err
	} else if isNew {
		return nil, fmt.Errorf("there is no database at %s; check the path given to --db", path)
	}
	try := func(options string) error {
		if err := s.connect(options); err != nil {
			return err
		}
		_, err := s.version(migrations())
		return err
	}
	err := try("mode=rw")
	// In a read-only folder SQLite cannot make its log. With none there, nobody is writing.
	if _, logErr := os.Stat(path + "-wal"); err != nil && s.db != nil && errors.Is(logErr, fs.ErrNotExist) {
		_ = s.db.Close()
		err = try("immutable=1")
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Close closes the database and lets another process open it.
func (s *Store) Close() error {
	var err error
	if s.db != nil {
		err = s.db.Close()
	}
	if s.lock != nil {
		err = errors.Join(err, s.lock.Close())
	}
	return err
}

// identify reads the header itself, because SQLite may write to a file that it opens.
func (s *Store) identify(access int) (isNew bool, err error) {
	file, err := os.OpenFile(s.path, access, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return true, nil
	} else if err != nil {
		return false, s.explain(err)
	}
	defer file.Close()
	header := make([]byte, 100)
	switch _, err := io.ReadFull(file, header); {
	case errors.Is(err, io.EOF):
		return true, nil
	case err != nil && !errors.Is(err, io.ErrUnexpectedEOF):
		return false, s.explain(err)
	case !strings.HasPrefix(string(header), "SQLite format 3\x00") || binary.BigEndian.Uint32(header[68:]) != applicationID:
		return false, fmt.Errorf("%s is not an Espalier database, and was left as it is; choose another file with --db", s.path)
	}
	return false, nil
}

func (s *Store) lockFile() string {
	target, _ := filepath.EvalSymlinks(s.path)
	return cmp.Or(target, s.path) + "-lock"
}

// acquire takes a lock that the system lets go of when the process ends, however it ends.
func (s *Store) acquire() error {
	if err := os.MkdirAll(filepath.Dir(s.path), 0o755); err != nil {
		return s.explain(err)
	}
	s.lock = flock.New(s.lockFile())
	if locked, err := s.lock.TryLock(); err != nil {
		return s.explain(err)
	} else if !locked {
		return fmt.Errorf("the database %s is in use by another Espalier; use that one, stop it, or choose another file with --db", s.path)
	}
	return nil
}

// connect puts the pragmas in the address, so that every pooled connection has them.
func (s *Store) connect(options string) error {
	path, err := filepath.Abs(s.path)
	if err != nil {
		return err
	}
	address := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "_pragma=busy_timeout(10000)&" + options,
	}
	if s.db, err = sql.Open("sqlite", address.String()); err != nil {
		return s.explain(err)
	}
	s.db.SetMaxOpenConns(4)
	return nil
}

// write runs a transaction, which is on the disk when write returns nil.
func (s *Store) write(work func(*sql.Tx) error) (err error) {
	defer func() {
		fault, _ := errors.AsType[*Fault](err)
		s.trouble.Store(fault)
	}()
	tx, err := s.db.Begin()
	if err != nil {
		return s.explain(err)
	}
	defer func() { _ = tx.Rollback() }()
	if err = work(tx); err == nil {
		err = tx.Commit()
	}
	return s.explain(err)
}

// Health returns an error if the database cannot be read, or the last edit could not be saved.
func (s *Store) Health() error {
	if fault := s.trouble.Load(); fault != nil {
		return fault
	}
	_, err := s.IsNew()
	return err
}

// update runs a statement that must change a row.
func (s *Store) update(statement string, args ...any) error {
	result, err := s.db.Exec(statement, args...)
	if err != nil {
		return s.explain(err)
	}
	if count, err := result.RowsAffected(); err != nil || count > 0 {
		return s.explain(err)
	}
	return ErrNotFound
}

// list runs a query, and scans each row into the fields that columns picks.
func list[T any](s *Store, columns func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := s.db.Query(query, args...)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	var found []T
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return nil, s.explain(err)
		}
		found = append(found, row)
	}
	return found, s.explain(rows.Err())
}
