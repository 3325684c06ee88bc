package workspace

import (
	"bytes"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/merge"
)

// plan is what one pass will do. A nil asset is a deletion.
type plan struct {
	// ours are the database's assets as the pass began.
	ours       map[asset.Ref]asset.Asset
	pull, push map[asset.Ref]asset.Asset
	agreed     map[asset.Ref]asset.Asset
	// setAside are the database's versions of assets that could not be merged.
	setAside []asset.Asset
}

func (f *folder) plan() plan {
	// Under the lock, noteCommit has heard of every rename in the project.
	f.workspace.mu.Lock()
	project := f.workspace.Project()
	f.workspace.mu.Unlock()
	p := plan{
		ours: folded(project),
		pull: map[asset.Ref]asset.Asset{}, push: map[asset.Ref]asset.Asset{}, agreed: map[asset.Ref]asset.Asset{},
	}
	seen := map[asset.Ref]bool{}
	for _, side := range []map[asset.Ref]asset.Asset{f.base, p.ours, f.disk.assets} {
		for key := range side {
			if !seen[key] && !f.disk.inDoubt(key, f.base[key] != nil) {
				p.decide(key, f.base[key], p.ours[key], f.disk.assets[key])
			}
			seen[key] = true
		}
	}
	return p
}

func (p *plan) decide(key asset.Ref, base, ours, theirs asset.Asset) {
	switch {
	case same(theirs, base) && ours != base && !same(ours, base):
		p.push[key] = ours
	case same(ours, theirs):
		p.agreed[key] = ours
	case same(ours, base) || ours == nil:
		p.pull[key] = theirs
	case theirs == nil:
		p.push[key] = ours
	default:
		// A merge records what it cannot decide in the asset, to be settled in the editor.
		// With no base the two may share only a name, and are kept apart.
		if merged, _, err := merge.Assets(base, ours, theirs); err == nil && base != nil {
			p.pull[key] = merged
		} else {
			p.pull[key], p.setAside = theirs, append(p.setAside, ours)
		}
	}
}

func same(a, b asset.Asset) bool {
	return a == b || a != nil && b != nil && bytes.Equal(asset.MarshalPiece(a), asset.MarshalPiece(b))
}
