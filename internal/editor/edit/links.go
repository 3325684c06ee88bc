package edit

import (
	"fmt"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/text"
)

// The rules in this file keep a graph whole when edits cross: each may be
// right on the page that made it, and wrong after the other.

// link is a wire. It holds its end in place: a node's parent, or a transition's state.
type link struct{ owner, end string }

// graphOf returns the ids of a graph's nodes or states, and its wires.
func graphOf(a asset.Asset) (ids map[string]bool, links []link) {
	switch a := a.(type) {
	case *asset.Tree:
		ids = make(map[string]bool, len(a.Nodes))
		for i := range a.Nodes {
			n := &a.Nodes[i]
			if ids[n.ID] = true; n.Parent != "" {
				links = append(links, link{n.ID, n.Parent})
			}
		}
	case *asset.Machine:
		ids = make(map[string]bool, len(a.States))
		for _, s := range a.States {
			ids[s.ID] = true
		}
		for _, t := range a.Transitions {
			links = append(links, link{t.ID, t.From}, link{t.ID, t.To})
		}
	}
	return ids, links
}

// looseLinks returns the wires of next that lead nowhere, and did not in base.
func looseLinks(base, next asset.Asset) []link {
	ids, links := graphOf(next)
	loose := slices.DeleteFunc(links, func(l link) bool { return ids[l.end] })
	if len(loose) == 0 {
		return nil
	}
	ids, links = graphOf(base)
	already := map[link]bool{}
	for _, l := range links {
		already[l] = !ids[l.end]
	}
	return slices.DeleteFunc(loose, func(l link) bool { return already[l] })
}

// sparedRemovals returns the ops without the guarded removal of anything that a
// wire still needs: an undo does not pull a node from under someone else's.
func sparedRemovals(base, next asset.Asset, ops []Op) []Op {
	removes := func(op Op) (string, bool) {
		if op.Op != Remove || op.If == nil || len(op.Path) != 2 {
			return "", false
		}
		id, ok := op.Path[1].(string)
		return id, ok
	}
	if !slices.ContainsFunc(ops, func(op Op) bool { _, ok := removes(op); return ok }) {
		return ops
	}
	parents := parentsOf(base)
	needed := map[string]bool{}
	for _, l := range looseLinks(base, next) {
		needed[l.end] = true
	}
	removed := map[string]bool{}
	for _, op := range ops {
		if id, ok := removes(op); ok {
			removed[id] = true
		}
	}
	for id := range needed {
		for id = parents[id]; removed[id] && !needed[id]; id = parents[id] {
			needed[id] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(ops), func(op Op) bool { id, ok := removes(op); return ok && needed[id] })
}

// mend unwires what hangs from a part that has gone, adding such nodes to held,
// and refuses a graph with a new cycle or an id used twice.
func mend(base, next asset.Asset, held map[string]bool) error {
	loose := map[string]bool{}
	for _, l := range looseLinks(base, next) {
		loose[l.owner] = true
	}
	switch next := next.(type) {
	case *asset.Machine:
		next.Transitions = slices.DeleteFunc(next.Transitions, func(t asset.Transition) bool { return loose[t.ID] })
	case *asset.Tree:
		for i := range next.Nodes {
			if n := &next.Nodes[i]; loose[n.ID] {
				if n.Parent = ""; held != nil {
					held[n.ID] = true
				}
			}
		}
		if id, found := newCycle(base, next); found {
			return fmt.Errorf("%s: node %s would end up below itself", next.Ref(), id)
		}
		return checkIDs(next)
	}
	return nil
}

func parentsOf(a asset.Asset) map[string]string {
	tree, ok := a.(*asset.Tree)
	if !ok {
		return nil
	}
	parents := make(map[string]string, len(tree.Nodes))
	for i := range tree.Nodes {
		parents[tree.Nodes[i].ID] = tree.Nodes[i].Parent
	}
	return parents
}

// newCycle finds a node whose new wire closes a cycle. A draft that came with one can still be edited.
func newCycle(base asset.Asset, next *asset.Tree) (string, bool) {
	before, after := parentsOf(base), parentsOf(next)
	walk := map[string]int{}
	for i := range next.Nodes {
		id := next.Nodes[i].ID
		if after[id] == before[id] {
			continue
		}
		for ; id != "" && walk[id] == 0; id = after[id] {
			walk[id] = i + 1
		}
		if walk[id] != i+1 {
			continue
		}
		for first := id; ; {
			if after[id] != before[id] {
				return id, true
			}
			if id = after[id]; id == first {
				break
			}
		}
	}
	return "", false
}

// checkIDs does for the whole tree what the reader did for the nodes that it saw.
func checkIDs(tree *asset.Tree) error {
	if len(tree.Nodes) > text.AssetLimits.Items {
		return fmt.Errorf("%s would have more than the limit of %d nodes", tree.Ref(), text.AssetLimits.Items)
	}
	ids := partIDs(tree)
	seen := make(map[string]bool, len(ids))
	for _, id := range ids {
		if seen[id] {
			return fmt.Errorf("%s: two parts would have the id %s", tree.Ref(), id)
		}
		seen[id] = true
	}
	return nil
}

func partIDs(tree *asset.Tree) []string {
	ids := make([]string, 0, len(tree.Nodes))
	var addAll func([]asset.Decorator)
	addAll = func(decorators []asset.Decorator) {
		for i := range decorators {
			ids = append(ids, decorators[i].ID)
			addAll(decorators[i].Decorators)
		}
	}
	for i := range tree.Nodes {
		n := &tree.Nodes[i]
		ids = append(ids, n.ID)
		addAll(n.Decorators)
		for j := range n.Services {
			ids = append(ids, n.Services[j].ID)
		}
	}
	for _, box := range tree.Boxes {
		ids = append(ids, box.ID)
	}
	return ids
}

// sameWiring reports whether two trees have the same parts and wires, so that no rule here can have been broken.
func sameWiring(before, after asset.Asset) bool {
	old, isTree := before.(*asset.Tree)
	return isTree && maps.Equal(parentsOf(before), parentsOf(after)) && slices.Equal(partIDs(old), partIDs(after.(*asset.Tree)))
}
