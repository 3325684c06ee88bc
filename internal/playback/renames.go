package playback

import (
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// renameIn finds the asset that one edit renamed: the only one that has gone, for one of its kind that has come.
func renameIn(before, after *asset.Project) (from, to asset.Ref, found bool) {
	only := func(in, notIn *asset.Project) []asset.Asset {
		return slices.DeleteFunc(in.All(), func(a asset.Asset) bool { return notIn.Get(a.Ref()) != nil })
	}
	gone := only(before, after)
	if len(gone) != 1 {
		return from, to, false
	}
	come := only(after, before)
	if len(come) != 1 || gone[0].Ref().Kind != come[0].Ref().Kind {
		return from, to, false
	}
	return gone[0].Ref(), come[0].Ref(), true
}

// followRename keeps each run's source, and a name that came from it. The manager is locked.
func (m *Manager) followRename(from, to asset.Ref) {
	m.renames = append(m.renames, [2]asset.Ref{from, to})
	for _, r := range m.runs {
		r.note(func(n *notes) {
			if n.source != from {
				return
			}
			if n.source = to; n.name == from.Name {
				n.name = to.Name
			}
		})
	}
}

// presentName returns what an asset is called after the renames that the server has seen.
func (m *Manager) presentName(ref asset.Ref) asset.Ref {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, rename := range m.renames {
		if rename[0] == ref {
			ref = rename[1]
		}
	}
	return ref
}
