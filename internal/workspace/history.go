package workspace

import (
	"fmt"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/edit"
)

// NameRevision names a revision, or with an empty name takes its name away.
func (w *Workspace) NameRevision(id int64, name string) error {
	if len(name) > maxLabelBytes {
		return fmt.Errorf("the name is longer than the limit of %d bytes", maxLabelBytes)
	}
	return w.store.NameRevision(id, strings.TrimSpace(name))
}

// Restoration returns the ops that bring a revision back, and the asset that
// they make or change. It ends that asset's sitting, so that nothing is lost by them.
func (w *Workspace) Restoration(id int64) (asset.Ref, []edit.Op, error) {
	revision, old, err := w.store.Revision(id)
	if err != nil {
		return asset.Ref{}, nil, err
	}
	project := w.Project()
	if revision.Deleted {
		old.Head().Name = freeName(folded(project), old.Ref(), "restored")
	}
	return old.Ref(), edit.Diff(project, project.With(old)), w.store.EndSitting(old.Ref())
}

// freeName returns the asset's name if it is free, and else that name with a word added.
func freeName(taken map[asset.Ref]asset.Asset, ref asset.Ref, word string) string {
	stem := strings.ToValidUTF8(ref.Name[:min(len(ref.Name), 160)], "") + "-" + word
	for n := 1; taken[fold(ref)] != nil; n++ {
		if ref.Name = stem; n > 1 {
			ref.Name = fmt.Sprint(stem, "-", n)
		}
	}
	return ref.Name
}
