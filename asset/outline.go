package asset

// NoIndex is the priority index of a part that has none.
const NoIndex = -1

// Row is one part of a tree in its outline.
type Row struct {
	*Part
	// Index is the priority index, or [NoIndex].
	Index int
	// Depth is 0 for a root or a loose node. Decorators and services have their
	// node's depth, and the conditions of an All or an Any one more than it.
	Depth int
	// Live is false for what runs as if it were absent: disabled, under something
	// disabled, or with no way to a root.
	Live bool
	// Node is the part itself, or the node that carries it.
	Node *Node
	// Decorator or Service is set if the part is one.
	Decorator *Decorator
	Service   *Service
}

// Outline returns every part once, in priority order: the main root's branch,
// those of the event roots from left to right, and then whatever is loose.
func (t *Tree) Outline() []Row {
	o := outliner{children: t.Children(), seen: make(map[*Node]bool, len(t.Nodes)), rows: make([]Row, 0, len(t.Nodes))}
	parentless := o.children[""]
	for _, n := range parentless {
		if n.Type == TypeRoot && !n.Disabled {
			o.node(n, nil, 0, true)
			break
		}
	}
	for _, n := range parentless {
		if n.IsEventRoot() {
			o.node(n, nil, 0, true)
		}
	}
	for _, n := range parentless {
		o.node(n, nil, 0, false)
	}
	if len(o.seen) < len(t.Nodes) {
		o.strays(t)
	}
	return o.rows
}

type outliner struct {
	children map[string][]*Node
	seen     map[*Node]bool
	rows     []Row
	next     int
}

// strays lists the branches whose parent is missing, and then the cycles.
func (o *outliner) strays(t *Tree) {
	exists := make(map[string]bool, len(t.Nodes))
	for i := range t.Nodes {
		exists[t.Nodes[i].ID] = true
	}
	for _, hasParent := range []bool{false, true} {
		for i := range t.Nodes {
			if n := &t.Nodes[i]; exists[n.Parent] == hasParent {
				o.node(n, nil, 0, false)
			}
		}
	}
}

func (o *outliner) add(row Row, counted bool) {
	row.Index, row.Live = NoIndex, row.Live && !row.Disabled
	if row.Live && counted {
		row.Index = o.next
		o.next++
	}
	o.rows = append(o.rows, row)
}

func (o *outliner) node(n, parent *Node, depth int, live bool) {
	if o.seen[n] {
		return
	}
	o.seen[n] = true
	live = live && !n.Disabled
	o.decorators(n, n.Decorators, depth, live, parent != nil && parent.Type != TypeRoot)
	o.add(Row{Part: &n.Part, Depth: depth, Live: live, Node: n}, parent != nil)
	for i := range n.Services {
		s := &n.Services[i]
		o.add(Row{Part: &s.Part, Depth: depth, Live: live, Node: n, Service: s}, parent != nil)
	}
	for _, child := range o.children[n.ID] {
		o.node(child, n, depth+1, live)
	}
}

func (o *outliner) decorators(n *Node, stack []Decorator, depth int, live, counted bool) {
	for i := range stack {
		d := &stack[i]
		o.add(Row{Part: &d.Part, Depth: depth, Live: live, Node: n, Decorator: d}, counted)
		o.decorators(n, d.Decorators, depth+1, live && !d.Disabled, false)
	}
}
