package check

import (
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// unclearWithin is how close in x two siblings can be before the eye cannot tell their order.
const unclearWithin = 24

// treeSurvey looks at the parts of one tree that can run.
type treeSurvey struct {
	*survey
	ref  asset.Ref
	rows []asset.Row
	// children and parent hold live nodes only.
	children map[*asset.Node][]*asset.Node
	parent   map[*asset.Node]*asset.Node
	// end is, for each node, the first row that is not in its branch.
	end map[*asset.Node]int
}

func (s *survey) tree(tree *asset.Tree) {
	t := treeSurvey{
		survey: s, ref: tree.Ref(), children: make(map[*asset.Node][]*asset.Node),
		parent: make(map[*asset.Node]*asset.Node, len(tree.Nodes)), end: make(map[*asset.Node]int, len(tree.Nodes)),
	}
	var path, roots []*asset.Node
	leave := func(depth int) {
		for ; len(path) > depth; path = path[:len(path)-1] {
			t.end[path[len(path)-1]] = len(t.rows)
		}
	}
	for _, row := range tree.Outline() {
		n := row.Node
		if !row.Live {
			if row.Part == &n.Part && row.Depth == 0 && !n.Disabled && n.Type != asset.TypeRoot {
				t.warn(t.ref, n.ID, "unconnected", "%s has no way to the Root, so it never runs; wire it up, disable it or delete it", t.quoted(&n.Part))
			}
			continue
		}
		if _, met := t.parent[n]; !met { // this is the node's first row
			leave(row.Depth)
			if t.parent[n] = nil; len(path) == 0 {
				roots = append(roots, n)
			} else {
				above := path[len(path)-1]
				t.parent[n], t.children[above] = above, append(t.children[above], n)
			}
			path = append(path, n)
		}
		t.rows = append(t.rows, row)
	}
	leave(0)
	for _, root := range roots {
		t.node(root)
		if root.Type == asset.TypeRoot && len(t.children[root]) == 1 {
			t.top(t.children[root][0])
		}
	}
	t.observers()
}

// node checks a branch, and returns how it can end.
func (t *treeSurvey) node(n *asset.Node) outcomes {
	children := t.children[n]
	ends := make([]outcomes, len(children))
	for i, child := range children {
		ends[i] = t.node(child)
		if i > 0 && child.X-children[i-1].X < unclearWithin {
			t.warn(t.ref, child.ID, "unclear-order", "%s and %s are almost above each other, so it is hard to see that %[1]s comes first; move them apart",
				t.quoted(&children[i-1].Part), t.quoted(&child.Part))
		}
	}
	t.forcedBelowCondition(n)
	return t.throughStack(n, t.ofNode(n, ends))
}

func (t *treeSurvey) forcedBelowCondition(n *asset.Node) {
	var condition *asset.Decorator
	for i := range n.Decorators {
		switch d := &n.Decorators[i]; {
		case d.Disabled:
		case d.Type == "ForceSuccess" && condition == nil:
			return
		case d.Type == "ForceSuccess":
			t.warn(t.ref, d.ID, "force-below-condition",
				"ForceSuccess is below %s, so the branch still fails when that is false; move it above to make the branch optional", t.quoted(&condition.Part))
			return
		case condition == nil && t.isCondition(d):
			condition = d
		}
	}
}

func (t *treeSurvey) guarded(n *asset.Node) bool {
	for i := range n.Decorators {
		if t.isCondition(&n.Decorators[i]) {
			return true
		}
	}
	return false
}

func (t *treeSurvey) top(top *asset.Node) {
	nested := t.nested[t.ref.Name]
	if i := slices.IndexFunc(top.Decorators, func(d asset.Decorator) bool { return !d.Disabled }); i >= 0 && !nested {
		t.warn(t.ref, top.Decorators[i].ID, "inert-decorator", "the top node's decorators do nothing unless the tree is run as a subtree; move them to a node below")
	}
	children := t.children[top]
	chooses := slices.Contains([]string{"Selector", "ReactiveSelector", "RandomSelector", "UtilitySelector"}, top.Type)
	if chooses && len(children) > 0 && t.runsLooped(nested) && !slices.ContainsFunc(children, func(n *asset.Node) bool { return !t.guarded(n) }) {
		t.warn(t.ref, top.ID, "no-fallback",
			"every branch has a condition, so when none holds the tree does nothing and is tried again on every tick; add a fallback at the right")
	}
}

// runsLooped goes by the scenarios, and takes a tree that nothing runs to be meant for looping.
func (t *treeSurvey) runsLooped(nested bool) bool {
	looped, played := t.looped[t.ref.Name]
	return looped || !played && !nested
}
