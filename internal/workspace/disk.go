package workspace

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/merge"
)

// coarsestClock is the longest that a file's time may stay the same across a change.
const coarsestClock = 2 * time.Second

// stamps tell cheaply whether any JSON file in a folder has changed.
type stamps map[string]stamp

type stamp struct{ size, modified int64 }

func stampOf(info fs.FileInfo) stamp { return stamp{info.Size(), info.ModTime().UnixNano()} }

func (s stamps) equal(other stamps) bool { return maps.Equal(s, other) }

// disk is what a project folder held when it was last read or written. Every
// file is reached through an [os.Root], so no name or link leads outside.
type disk struct {
	dir    string
	stamps stamps
	// recheckAt is when to read again even if no stamp has changed.
	recheckAt time.Time
	assets    map[asset.Ref]asset.Asset
	// files holds each asset's file, and homes the subfolder where it is, was, or should go.
	files, homes map[asset.Ref]string
	broken       asset.Problems
}

func (d *disk) scan() stamps {
	found := stamps{}
	// What cannot be read is reported by load.
	_ = fs.WalkDir(os.DirFS(d.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			found[name] = stamp{}
		case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case strings.EqualFold(path.Ext(name), ".json"):
			if info, err := os.Stat(filepath.Join(d.dir, name)); err == nil {
				found[name] = stampOf(info)
			}
		}
		return nil
	})
	return found
}

func (d *disk) isStale(now stamps) bool {
	return !now.equal(d.stamps) || !d.recheckAt.IsZero() && time.Now().After(d.recheckAt)
}

func (d *disk) load(now stamps) {
	if d.recheckAt = (time.Time{}); !now.equal(d.stamps) {
		d.recheckAt = time.Now().Add(coarsestClock)
	}
	project, problems := asset.LoadPath(d.dir)
	d.stamps, d.assets, d.files, d.broken = now, folded(project), map[asset.Ref]string{}, nil
	for key, a := range d.assets {
		d.files[key], a.Head().File = d.relative(a.Head().File), ""
		d.homes[key] = path.Dir(d.files[key])
	}
	for _, p := range problems {
		if p.Severity == asset.Error {
			p.File, p.Message = d.relative(p.File), p.Message+" (the file is left as it is until this is mended)"
			d.broken = append(d.broken, p)
		}
	}
}

func (d *disk) relative(file string) string {
	if inside, err := filepath.Rel(d.dir, file); err == nil {
		file = inside
	}
	return filepath.ToSlash(file)
}

// inDoubt reports whether a broken file may hold the asset, which must then be left alone on both sides.
func (d *disk) inDoubt(key asset.Ref, wasThere bool) bool {
	file, found := d.files[key]
	return slices.ContainsFunc(d.broken, func(p asset.Problem) bool {
		return found && p.File == file || fold(p.Asset) == key ||
			!found && (wasThere || asset.FoldName(path.Base(p.File)) == key.FileName())
	})
}

// save writes an asset to its file, or with nil takes it out, and returns the
// file's name. It returns none if the file has just changed, and must be read first.
func (d *disk) save(key asset.Ref, a asset.Asset) (string, error) {
	root, err := os.OpenRoot(d.dir)
	if err != nil {
		return ".", err
	}
	defer root.Close()
	file, found := d.files[key]
	if !found {
		file = path.Join(d.homes[key], a.Ref().FileName())
		if name := a.Ref().Name; strings.HasPrefix(name, "._") || strings.HasPrefix(name, ".#") {
			return file, errors.New("a file whose name begins so is taken for litter; rename the asset")
		}
		if _, err := root.Lstat(file); err == nil {
			return file, errors.New("a file of that name holds something else")
		}
		return file, d.write(root, key, file, asset.Marshal(a))
	}
	data, err := root.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return file, err
	}
	held, problems := asset.Parse(file, data)
	at := slices.IndexFunc(held, func(other asset.Asset) bool { return fold(other.Ref()) == key })
	if problems.Err() != nil || at < 0 || !same(held[at], d.assets[key]) {
		d.stamps = nil
		return "", nil
	}
	switch {
	case a == nil && len(held) == 1:
		err = root.Remove(file)
		delete(d.stamps, file)
	case a == nil:
		err = d.write(root, key, file, asset.MarshalBundle(slices.Delete(held, at, at+1)))
	case merge.IsBundle(data):
		held[at] = a
		err = d.write(root, key, file, asset.MarshalBundle(held))
	default:
		err = d.write(root, key, file, asset.Marshal(a))
	}
	if a == nil && err == nil {
		delete(d.files, key)
	}
	return file, err
}

func (d *disk) write(root *os.Root, key asset.Ref, file string, data []byte) error {
	info, err := writeAtomically(root, file, data)
	if err != nil {
		return err
	}
	if d.files[key] = file; d.stamps != nil {
		d.stamps[file], d.recheckAt = stampOf(info), time.Now().Add(coarsestClock)
	}
	return nil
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

// Export writes each asset to a folder as a canonical file. One that the folder
// already holds is replaced where it is. Nothing else there is touched.
func Export(project *asset.Project, dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	d := disk{dir: dir, homes: map[asset.Ref]string{}}
	d.load(nil)
	var problems asset.Problems
	for _, a := range project.All() {
		key := fold(a.Ref())
		file, err := a.Ref().FileName(), errors.New("a broken file may hold it; see `espalier check`")
		if !d.inDoubt(key, false) {
			file, err = d.save(key, a)
		}
		if err == nil && file == "" {
			err = errors.New("its file changed during the export")
		}
		if err != nil {
			problems = append(problems, asset.Problem{
				Severity: asset.Error, Code: "folder", File: filepath.Join(dir, file), Asset: a.Ref(), Message: "was not written: " + err.Error(),
			})
		}
	}
	return problems.Err()
}
