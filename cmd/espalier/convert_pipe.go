package main

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/espalier-bt/espalier/asset"
)

// isStdin reports whether an argument names standard input.
func isStdin(given string) bool { return given == "-" || given == "/dev/stdin" }

// withPipes is a folder in which what came down pipes stands as files, since
// an import reads a file more than once. With no folder, it holds only those.
type withPipes struct {
	folder fs.FS
	pipes  fstest.MapFS
}

func (w withPipes) holder(name string) fs.FS {
	if w.folder == nil || w.pipes[name] != nil {
		return w.pipes
	}
	return w.folder
}

func (w withPipes) Open(name string) (fs.File, error) { return w.holder(name).Open(name) }

// Stat does not open the file, which would wait for a writer if an include named a pipe.
func (w withPipes) Stat(name string) (fs.FileInfo, error) { return fs.Stat(w.holder(name), name) }

// add reads a pipe, and returns the name that it has here.
func (w withPipes) add(given string) (string, error) {
	in, name := os.Stdin, "stdin"
	if !isStdin(given) {
		var err error
		if in, err = os.Open(given); err != nil {
			return "", err
		}
		defer in.Close()
		if name = filepath.Base(given); strings.HasPrefix(given, "/dev/fd/") {
			name = "pipe" + name
		}
	}
	// One byte past the largest limit is enough for the import to refuse it.
	data, err := io.ReadAll(io.LimitReader(in, asset.MaxFileBytes+1))
	for w.holds(name) {
		name = "_" + name
	}
	w.pipes[name] = &fstest.MapFile{Data: data}
	return name, err
}

func (w withPipes) holds(name string) bool {
	info, err := w.Stat(name)
	return err == nil && info.Mode().IsRegular()
}
