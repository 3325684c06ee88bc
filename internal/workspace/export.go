package workspace

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// Export writes each asset to a folder as a canonical file. One that the folder
// already holds is replaced where it is. Nothing else there is touched.
func Export(project *asset.Project, dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	d := disk{dir: dir, homes: map[asset.Ref]string{}}
	d.load(nil)
	assets := folded(project)
	var problems asset.Problems
	done := func(key asset.Ref, file string, err error) {
		if err != nil {
			problems = append(problems, asset.Problem{
				Severity: asset.Error, Code: "folder", File: filepath.Join(dir, file), Asset: assets[key].Ref(), Message: "was not written: " + err.Error(),
			})
		}
	}
	for key, a := range assets {
		if d.inDoubt(key, false) {
			done(key, a.Ref().FileName(), errors.New("a broken file may hold it; see `espalier check`"))
			delete(assets, key)
		}
	}
	d.save(assets, done)
	slices.SortFunc(problems, func(a, b asset.Problem) int { return cmp.Compare(a.String(), b.String()) })
	return problems.Err()
}
