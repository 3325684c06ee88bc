package workspace

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/text"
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
		case text.IsPassedOver(name, entry):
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
