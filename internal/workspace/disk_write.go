package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/merge"
)

// errChanged is for a file that has just changed, and must be read before it is written.
var errChanged = errors.New("the file has just been changed by another program")

// save writes assets to their files, or with nil takes them out, and tells done
// how each went. A bundle is written once, however many of its assets change.
func (d *disk) save(changes map[asset.Ref]asset.Asset, done func(key asset.Ref, file string, err error)) {
	byFile := map[string]map[asset.Ref]asset.Asset{}
	for key, a := range changes {
		file, found := d.files[key]
		if !found {
			file = path.Join(d.homes[key], a.Ref().FileName())
			done(key, file, d.within(func(root *os.Root) error { return d.create(root, file, a) }))
			continue
		}
		if byFile[file] == nil {
			byFile[file] = map[asset.Ref]asset.Asset{}
		}
		byFile[file][key] = a
	}
	for file, changes := range byFile {
		err := d.within(func(root *os.Root) error { return d.rewrite(root, file, changes) })
		for key, a := range changes {
			if a == nil && err == nil {
				delete(d.files, key)
			}
			done(key, file, err)
		}
	}
}

func (d *disk) within(work func(*os.Root) error) error {
	root, err := os.OpenRoot(d.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	return work(root)
}

func (d *disk) create(root *os.Root, file string, a asset.Asset) error {
	if name := a.Ref().Name; strings.HasPrefix(name, "._") || strings.HasPrefix(name, ".#") {
		return errors.New("a file whose name begins so is taken for litter; rename the asset")
	}
	if _, err := root.Lstat(file); err == nil {
		return errors.New("a file of that name holds something else")
	}
	err := d.write(root, file, asset.Marshal(a))
	if err == nil {
		d.files[fold(a.Ref())] = file
	}
	return err
}

func (d *disk) rewrite(root *os.Root, file string, changes map[asset.Ref]asset.Asset) error {
	data, err := root.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	held, problems := asset.Parse(file, data)
	var next []asset.Asset
	expected := 0
	for _, a := range held {
		key := fold(a.Ref())
		if changed, ok := changes[key]; ok && same(a, d.assets[key]) {
			a = changed
			expected++
		}
		if a != nil {
			next = append(next, a)
		}
	}
	switch {
	case problems.Err() != nil || expected < len(changes):
		d.stamps = nil
		return errChanged
	case next == nil:
		delete(d.stamps, file)
		return root.Remove(file)
	}
	return d.write(root, file, merge.Rewrite(data, next))
}

func (d *disk) write(root *os.Root, file string, data []byte) error {
	info, err := writeAtomically(root, file, data)
	if err == nil && d.stamps != nil {
		d.stamps[file], d.recheckAt = stampOf(info), time.Now().Add(coarsestClock)
	}
	return err
}

// writeAtomically leaves either the old file or the new one, whenever it is stopped.
func writeAtomically(root *os.Root, file string, data []byte) (fs.FileInfo, error) {
	mode := fs.FileMode(0o644)
	if old, err := root.Stat(file); err == nil {
		// Perforce and others mark a file that is not checked out in this way.
		if mode = old.Mode().Perm(); mode&0o200 == 0 {
			return nil, errors.New("the file is read-only")
		}
	}
	if err := root.MkdirAll(path.Dir(file), 0o755); err != nil {
		return nil, err
	}
	draft := path.Join(path.Dir(file), ".espalier-"+asset.NewID()+".tmp")
	out, err := root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, cause(err)
	}
	defer func() { _ = root.Remove(draft) }()
	_, err = out.Write(data)
	if err == nil {
		err = out.Sync()
	}
	info, statErr := out.Stat()
	if err = errors.Join(cause(err), statErr, out.Close()); err != nil {
		return nil, err
	}
	return info, cause(root.Rename(draft, file))
}

// cause leaves out the name of a temporary file.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}
