package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

// ErrNotFound is returned for a revision or a recording that is not there.
var ErrNotFound = errors.New("it is not in the database; it may have been deleted")

// Fault is trouble with the database's file. The same call may work once it is mended.
type Fault struct {
	message string
	cause   error
}

func (f *Fault) Error() string { return f.message }

func (f *Fault) Unwrap() error { return f.cause }

// explain turns SQLite's and the system's errors into what to do about them.
func (s *Store) explain(err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, sql.ErrNoRows) || errors.Is(err, ErrNotFound) {
		return ErrNotFound
	}
	var code int
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		code = failure.Code() & 0xff
	}
	var trouble string
	switch {
	case code == codes.SQLITE_FULL || errors.Is(err, syscall.ENOSPC):
		trouble = "cannot grow, because the disk is full; free some space"
	case code == codes.SQLITE_IOERR:
		trouble = "cannot be written; the disk may be full or failing"
	case code == codes.SQLITE_READONLY || errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS):
		trouble = "is read-only, or its folder is; make them writable"
	case code == codes.SQLITE_CORRUPT || code == codes.SQLITE_NOTADB:
		trouble = "is damaged; put a backup in its place"
	case code == codes.SQLITE_BUSY:
		trouble = "is locked by another program; close that program"
	case errors.Is(err, syscall.EISDIR):
		trouble = "is a folder; give --db the name of a file"
	default:
		trouble = fmt.Sprintf("cannot be used: %v", err)
	}
	return &Fault{fmt.Sprintf("the database %s %s", s.path, trouble), err}
}
