package check

import (
	"cmp"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/layout"
)

func decoratorFix(p asset.Problem, at asset.Row) fix {
	d := at.Decorator
	abort := func(title string, mode asset.Aborts) fix { return fix{title, func() { d.Aborts = mode }} }
	switch p.Code {
	case "illegal-aborts":
		if d.Aborts == asset.AbortsBoth && !slices.Contains([]string{"Chance", "Loop", "Invert", "ForceSuccess", "ForceFailure", "TimeLimit"}, d.Type) {
			return abort("Abort only self", asset.AbortsSelf)
		}
		return abort("Abort nothing", "")
	case "observer-never-fires":
		return abort("Abort nothing", "")
	case "aborts-itself":
		if d.Aborts == asset.AbortsBoth {
			return abort("Abort only lower priority", asset.AbortsLowerPriority)
		}
		return abort("Abort nothing", "")
	case "restarts-itself":
		return fix{"Notify on the result", func() { d.Notify = "" }}
	case "force-below-condition":
		return fix{"Move it to the top of the stack", func() {
			moved := *d
			at.Node.Decorators = slices.Insert(slices.DeleteFunc(at.Node.Decorators, func(o asset.Decorator) bool { return o.ID == moved.ID }), 0, moved)
		}}
	}
	return fix{}
}

// addNode adds a node, and returns its id.
func addNode(tree *asset.Tree, typ, parent string, x, y int) string {
	tree.Nodes = append(tree.Nodes, asset.Node{Part: asset.Part{ID: asset.NewID(), Type: typ}, Parent: parent, X: x, Y: y})
	return tree.Nodes[len(tree.Nodes)-1].ID
}

// rightOfAll is an x at which a node comes after all its siblings.
func rightOfAll(tree *asset.Tree) (x int) {
	for i := range tree.Nodes {
		x = max(x, tree.Nodes[i].X)
	}
	return x + layout.Pitch
}

func (f *fixer) treeFix(p asset.Problem, tree *asset.Tree, at asset.Row) fix {
	if p.Code == "no-root" {
		return fix{"Add a Root", func() { f.wireTop(tree, addNode(tree, asset.TypeRoot, "", 0, 0)) }}
	}
	n := at.Node
	if n == nil {
		return fix{}
	}
	parent := n.Parent
	switch p.Code {
	case "no-top":
		return fix{"Give it a top node", func() { f.wireTop(tree, n.ID) }}
	case "task-under-root", "many-tops":
		return fix{"Put a Sequence under the Root", func() {
			top := addNode(tree, "Sequence", "", n.X, n.Y)
			for _, child := range tree.Children()[parent] {
				child.Parent = top
			}
			tree.Nodes[len(tree.Nodes)-1].Parent = parent
			layout.Tidy(tree, parent)
		}}
	case "unclear-order":
		return fix{"Move them apart", func() { layout.Tidy(tree, parent) }}
	case "unconnected":
		return fix{"Disable it", func() { n.Disabled = true }}
	case "no-fallback":
		return fix{"Add a Wait as the fallback", func() {
			addNode(tree, "Wait", n.ID, rightOfAll(tree), n.Y)
			tree.Nodes[len(tree.Nodes)-1].Params = asset.Params{"seconds": asset.Constant(0.5)}
			layout.Tidy(tree, n.ID)
		}}
	case "unreachable-node":
		if blocker := f.find(p.Asset, p.Subject); blocker.Node != nil {
			return fix{"Move “" + f.Label(blocker.Part) + "” to the end", func() {
				blocker.Node.X = rightOfAll(tree)
				layout.Tidy(tree, parent)
			}}
		}
	case "wrong-phase":
		return f.phaseFix(p, tree, n)
	}
	return fix{}
}

// wireTop gives a Root the one loose composite, or else a new Sequence.
func (f *fixer) wireTop(tree *asset.Tree, root string) {
	loose := slices.DeleteFunc(tree.Children()[""], func(n *asset.Node) bool {
		return n.Disabled || f.Types[n.Type] == nil || f.Types[n.Type].Role != asset.RoleComposite
	})
	if len(loose) == 1 {
		loose[0].Parent = root
	} else {
		addNode(tree, "Sequence", root, 0, 0)
	}
	layout.Tidy(tree, root)
}

var phaseRoots = map[string]string{
	string(asset.PhaseUpdate): asset.TypeOnUpdate, string(asset.PhaseFixed): asset.TypeOnFixedUpdate, string(asset.PhaseLate): asset.TypeOnLateUpdate,
}

// phaseFix moves a whole update root to the phase where it can, so that its children keep their order.
func (f *fixer) phaseFix(p asset.Problem, tree *asset.Tree, n *asset.Node) fix {
	wanted, root := phaseRoots[p.Subject], n
	for depth := f.find(p.Asset, n.ID).Depth; depth > 0; depth-- {
		root = f.find(p.Asset, root.Parent).Node
	}
	switch {
	case wanted == "" || root.Type == wanted || root == n:
		return fix{}
	case root.Type == asset.TypeOnUpdate || root.Type == asset.TypeOnFixedUpdate || root.Type == asset.TypeOnLateUpdate:
		return fix{"Run its whole branch in the " + p.Subject + " phase", func() { root.Type = wanted }}
	}
	return fix{"Move it under an " + wanted + " root", func() {
		n.X = rightOfAll(tree)
		if i := slices.IndexFunc(tree.Nodes, func(o asset.Node) bool { return o.Type == wanted && !o.Disabled }); i >= 0 {
			n.Parent = tree.Nodes[i].ID
			layout.Tidy(tree, n.Parent)
			return
		}
		n.Parent = asset.NewID()
		tree.Nodes = append(tree.Nodes, asset.Node{Part: asset.Part{ID: n.Parent, Type: wanted}, X: n.X, Y: root.Y})
		layout.Tidy(tree, n.Parent)
	}}
}

func machineFix(p asset.Problem, m *asset.Machine, at place) fix {
	switch p.Code {
	case "no-initial-state":
		states := slices.DeleteFunc(slices.Clone(m.States), func(s asset.State) bool { return s.Any || s.Disabled })
		if len(states) > 0 {
			return fix{"Begin in the leftmost state", func() {
				m.Initial = slices.MinFunc(states, func(a, b asset.State) int { return cmp.Or(a.X-b.X, a.Y-b.Y) }).ID
			}}
		}
	case "unknown-state", "shadowed-transition":
		return fix{"Delete the transition", func() {
			m.Transitions = slices.DeleteFunc(m.Transitions, func(t asset.Transition) bool { return t.ID == p.Part })
		}}
	case "unclear-order":
		return fix{"Tidy the machine", func() { layout.TidyMachine(m) }}
	}
	s := at.state
	switch {
	case s == nil:
	case p.Code == "unreachable-state":
		return fix{"Disable it", func() { s.Disabled = true }}
	case p.Code == "dead-end" && s.Tree == "" && s.Machine == "" && len(s.OnUpdate) == 0:
		return fix{"Make it final", func() { s.Final = "succeeded" }}
	case p.Code == "wrong-phase" && slices.ContainsFunc(s.OnUpdate, func(a asset.Part) bool { return a.ID == p.Part }):
		return fix{"Run the whole list in the " + p.Subject + " phase", func() { s.Phase = asset.Phase(p.Subject) }}
	}
	return fix{}
}
