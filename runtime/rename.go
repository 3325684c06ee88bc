package runtime

import "github.com/espalier-bt/espalier/asset"

// renamed returns what a tree or a machine is called after an edit. One that has
// gone lives on in a new asset that has most of its nodes or states.
func renamed(ref asset.Ref, before, after *asset.Project) asset.Ref {
	if after.Get(ref) != nil {
		return ref
	}
	own := idsOf(before.Get(ref))
	for _, a := range after.All() {
		if a.Ref().Kind != ref.Kind || before.Get(a.Ref()) != nil {
			continue
		}
		kept := 0
		for id := range idsOf(a) {
			if own[id] {
				kept++
			}
		}
		if 2*kept > len(own) {
			return a.Ref()
		}
	}
	return ref
}

func idsOf(a asset.Asset) map[string]bool {
	ids := map[string]bool{}
	switch graph := a.(type) {
	case *asset.Tree:
		for i := range graph.Nodes {
			ids[graph.Nodes[i].ID] = true
		}
	case *asset.Machine:
		for i := range graph.States {
			ids[graph.States[i].ID] = true
		}
	}
	return ids
}
