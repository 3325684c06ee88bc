package debugger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/text"
)

// use is an asset as a program holds it.
type use struct {
	asset.Ref
	prefix string
}

func (u use) link(id, name, kind string) Part {
	return Part{Path: u.prefix + id, Asset: u.Ref, ID: id, Label: cmp.Or(name, kind)}
}

// explainAbsent explains a part that is drawn, but is not in the program.
func (x *explainer) explainAbsent(path string) (Part, error) {
	id := strings.TrimPrefix(path, prefix(path))
	uses := []use{{Ref: x.program.Asset}}
	var known []string
	for _, p := range x.program.Parts {
		if u := (use{p.Asset, prefix(p.Path)}); !slices.Contains(uses, u) {
			uses = append(uses, u)
		}
		known = append(known, p.ID)
	}
	for _, u := range uses {
		if prefix(path) != "" && u.prefix != prefix(path) {
			continue
		}
		if part, ok := x.explainIn(u, id); ok {
			return part, nil
		}
	}
	for _, a := range x.program.project.All() {
		other := explainer{agent: x.agent, view: x.view}
		if part, ok := other.explainIn(use{a.Ref(), prefix(path)}, id); ok {
			x.say(causeNeverReached, part, " is in ", a.Ref(), ", which the agent does not run there; it runs ", x.program.Asset)
			return part, nil
		}
	}
	return Part{}, fmt.Errorf("%s, which agent %d runs, has no part %q%s", x.program.Asset, x.number, path, text.Hint(id, known))
}

func (x *explainer) explainIn(u use, id string) (Part, bool) {
	switch a := x.program.project.Get(u.Ref).(type) {
	case *asset.Tree:
		return x.explainInTree(u, a, id)
	case *asset.Machine:
		return x.explainInMachine(u, a, id)
	}
	return Part{}, false
}

func (x *explainer) explainInTree(u use, tree *asset.Tree, id string) (Part, bool) {
	nodes := make(map[string]*asset.Node, len(tree.Nodes))
	var node *asset.Node
	// way holds the part, then the groups of conditions around it.
	var way []*asset.Part
	for i := range tree.Nodes {
		nodes[tree.Nodes[i].ID] = &tree.Nodes[i]
		if found := findOnNode(&tree.Nodes[i], id); found != nil {
			node, way = &tree.Nodes[i], found
		}
	}
	if node == nil {
		return Part{}, false
	}
	link := func(p *asset.Part) Part { return u.link(p.ID, p.Name, p.Type) }
	part, group, top := link(way[0]), way[len(way)-1], node
	for n := node; n != nil && len(way) <= len(nodes)+maxLevels; n = nodes[n.Parent] {
		way, top = append(way, &n.Part), n
	}
	disabled := slices.IndexFunc(way, func(p *asset.Part) bool { return p.Disabled })
	switch inProgram := x.find(u.prefix + group.ID); {
	case disabled == 0:
		x.say(causeDisabled, part, " is disabled, so the tree runs as if it were not there")
	case disabled > 0:
		x.say(causeDisabled, part, " never runs, because ", link(way[disabled]), " is disabled")
	case top.Type != asset.TypeRoot && !top.IsEventRoot():
		x.say(causeUnconnected, part, " never runs, because no wire leads from ", link(&top.Part), " to the root")
	case inProgram >= 0:
		x.explain(inProgram)
	case node == top:
		x.explainRoot(0)
	default:
		x.say(causeUnconnected, part, " does nothing: the top node's decorators count only when the tree is run as a subtree")
	}
	return part, true
}

func findOnNode(node *asset.Node, id string) []*asset.Part {
	if node.ID == id {
		return []*asset.Part{&node.Part}
	}
	for i := range node.Services {
		if node.Services[i].ID == id {
			return []*asset.Part{&node.Services[i].Part}
		}
	}
	return findInStack(node.Decorators, id)
}

func findInStack(stack []asset.Decorator, id string) []*asset.Part {
	for i := range stack {
		if way := findInStack(stack[i].Decorators, id); way != nil || stack[i].ID == id {
			return append(way, &stack[i].Part)
		}
	}
	return nil
}

func (x *explainer) explainInMachine(u use, m *asset.Machine, id string) (Part, bool) {
	for _, s := range m.States {
		state := u.link(s.ID, s.Name, "State")
		part, disabled := state, s.Disabled
		for action := range s.Actions() {
			if action.ID == id {
				part, disabled = u.link(id, action.Name, action.Type), action.Disabled
			}
		}
		switch {
		case part.ID != id:
			continue
		case disabled:
			x.say(causeDisabled, part, " is disabled, so the machine runs as if it were not there")
		case s.Disabled:
			x.say(causeDisabled, part, " never runs, because ", state, " is disabled")
		default:
			x.say(causeUnconnected, part, " is never entered: it only stands for every other state")
		}
		return part, true
	}
	for _, t := range m.Transitions {
		if t.ID != id {
			continue
		}
		part := u.link(id, t.Name, "Transition")
		if t.Disabled {
			x.say(causeDisabled, part, " is disabled, so the machine runs as if it were not there")
		} else {
			x.say(causeUnconnected, part, " never fires, because a state at one of its ends is disabled or missing")
		}
		return part, true
	}
	return Part{}, false
}
