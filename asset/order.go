package asset

import (
	"cmp"
	"slices"
)

// compareLayout is the one ordering rule: by x, then y, then id.
func compareLayout(ax, ay int, aID string, bx, by int, bID string) int {
	return cmp.Or(cmp.Compare(ax, bx), cmp.Compare(ay, by), cmp.Compare(aID, bID))
}

// Children returns each node's children in the order in which they run, by the
// parent's id. Disabled nodes are included. Nodes with no parent are under "".
func (t *Tree) Children() map[string][]*Node {
	children := make(map[string][]*Node)
	for i := range t.Nodes {
		n := &t.Nodes[i]
		children[n.Parent] = append(children[n.Parent], n)
	}
	for _, siblings := range children {
		slices.SortFunc(siblings, func(a, b *Node) int { return compareLayout(a.X, a.Y, a.ID, b.X, b.Y, b.ID) })
	}
	return children
}

// Exits returns the transitions that can leave a state, most important first:
// those from any state, then its own, each by the layout of their targets.
// Disabled transitions, and those that lack an enabled end, are left out, and
// a transition from any state does not apply in its own target.
func (m *Machine) Exits(state string) []*Transition {
	states := make(map[string]*State, len(m.States))
	for i := range m.States {
		if s := &m.States[i]; !s.Disabled {
			states[s.ID] = s
		}
	}
	var fromAny, own []*Transition
	for i := range m.Transitions {
		t := &m.Transitions[i]
		from := states[t.From]
		switch {
		case t.Disabled || from == nil || states[t.To] == nil:
		case t.From == state:
			own = append(own, t)
		case from.Any && t.To != state:
			fromAny = append(fromAny, t)
		}
	}
	byTarget := func(a, b *Transition) int {
		p, q := states[a.To], states[b.To]
		return cmp.Or(compareLayout(p.X, p.Y, p.ID, q.X, q.Y, q.ID), cmp.Compare(a.ID, b.ID))
	}
	slices.SortFunc(fromAny, byTarget)
	slices.SortFunc(own, byTarget)
	return append(fromAny, own...)
}
