package refactor

import (
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/layout"
	"github.com/espalier-bt/espalier/internal/editor/names"
)

const runBehavior = "RunBehavior"

// Result is a changed project.
type Result struct {
	Project *asset.Project
	// Node is what now stands where the change was made.
	Node string
	// Note says how the tree may now behave differently, if it may.
	Note string
}

// Extract moves a branch, or a run of neighbouring branches, into a new tree,
// and leaves a RunBehavior in their place. The moved parts keep their ids.
func Extract(x *names.Index, from string, ids []string, name string) (Result, error) {
	tree := asset.Clone(x.Project.Tree(from))
	if tree == nil {
		return Result{}, fmt.Errorf("there is no tree %q", from)
	}
	name = norm.NFC.String(name)
	if err := checkAssetName(x.Project, asset.Ref{Kind: asset.KindTree, Name: name}, ""); err != nil {
		return Result{}, err
	}
	children := tree.Children()
	heads, parent, err := chosenBranches(tree, children, ids)
	if err != nil {
		return Result{}, err
	}
	moved := make(map[string]bool)
	for _, n := range descend(children, heads...) {
		moved[n.ID] = true
	}
	run := asset.Node{
		Part:   asset.Part{ID: asset.NewID(), Type: runBehavior, Params: asset.Params{"tree": asset.Constant(name)}},
		Parent: heads[0].Parent, X: (heads[0].X + heads[len(heads)-1].X) / 2, Y: heads[0].Y,
	}
	sub := &asset.Tree{Header: asset.Header{Name: name}, Blackboard: tree.Blackboard}
	sub.Nodes = append(sub.Nodes, asset.Node{Part: asset.Part{ID: asset.NewID(), Type: asset.TypeRoot}})
	holder := sub.Nodes[0].ID
	if first := heads[0]; len(heads) == 1 {
		// The stack stays behind, where its observers mean what they meant.
		run.Decorators, run.Weight, run.Score, run.Disabled = first.Decorators, first.Weight, first.Score, first.Disabled
		first.Decorators, first.Weight, first.Score, first.Disabled = nil, nil, nil, false
	}
	if t := x.Types[heads[0].Type]; len(heads) > 1 || t == nil || t.Role != asset.RoleComposite {
		top := asset.Node{Part: asset.Part{ID: asset.NewID(), Type: "Sequence"}, Parent: holder}
		if len(heads) > 1 {
			top.Type = parent.Type
		}
		sub.Nodes, holder = append(sub.Nodes, top), top.ID
	}
	for _, head := range heads {
		head.Parent = holder
	}
	var kept []asset.Node
	for _, n := range tree.Nodes {
		if moved[n.ID] {
			sub.Nodes = append(sub.Nodes, n)
		} else {
			kept = append(kept, n)
		}
	}
	run.Map = forwardKeys(x, tree, sub)
	tree.Nodes = append(kept, run) //nolint:gocritic // kept is not used again
	if parent != nil && parent.Type == asset.TypeRoot {
		tree.Nodes = underComposite(tree.Nodes)
	}
	keepPlace(tree, run.ID, children[run.Parent], heads)
	layout.Tidy(sub)
	result := Result{Project: followExtracted(x, tree.Ref(), sub, run.ID).With(tree, sub), Node: run.ID}
	if parent != nil && parent.Type != asset.TypeRoot && observesLowerPriority(sub) {
		result.Note = "Conditions in " + name + " that abort lower priority now reach only as far as that subtree."
	}
	return result, nil
}

// chosenBranches returns, in order, the chosen nodes that have no chosen ancestor, and their parent.
func chosenBranches(tree *asset.Tree, children map[string][]*asset.Node, ids []string) (heads []*asset.Node, parent *asset.Node, err error) {
	chosen := make(map[string]bool, len(ids))
	for _, id := range ids {
		chosen[id] = true
	}
	within := -1 // the depth of the branch that the outline is in
	for _, row := range tree.Outline() {
		if n := row.Node; row.Part == &n.Part && (within < 0 || row.Depth <= within) {
			if within = -1; chosen[n.ID] {
				heads, within = append(heads, n), row.Depth
			}
		}
	}
	if len(heads) == 0 {
		return nil, nil, errors.New("select the branch to extract")
	}
	parent = find(tree, heads[0].Parent)
	siblings := children[heads[0].Parent]
	at := slices.Index(siblings, heads[0])
	switch {
	case heads[0].Type == asset.TypeRoot || heads[0].IsEventRoot():
		err = errors.New("a root cannot be extracted; select a node below it")
	case len(heads) > 1 && !slices.Equal(heads, siblings[at:min(len(siblings), at+len(heads))]):
		err = errors.New("only one branch, or neighbours under one parent, can be extracted")
	case len(heads) > 1 && (parent == nil || parent.Type != "Sequence" && parent.Type != "Selector"):
		err = errors.New("several branches can be extracted together only from a Sequence or a Selector")
	case parent != nil && parent.Type == "SimpleParallel" && at == 0:
		err = errors.New("the main task of a SimpleParallel cannot be a subtree")
	}
	return heads, parent, err
}

func find(tree *asset.Tree, id string) *asset.Node {
	if i := slices.IndexFunc(tree.Nodes, func(n asset.Node) bool { return n.ID == id }); i >= 0 {
		return &tree.Nodes[i]
	}
	return nil
}

// descend returns some nodes with everything below them.
func descend(children map[string][]*asset.Node, heads ...*asset.Node) []*asset.Node {
	all := slices.Clone(heads)
	for i := 0; i < len(all); i++ {
		for _, child := range children[all[i].ID] {
			if child != heads[0] { // as it is in a cycle
				all = append(all, child)
			}
		}
	}
	return all
}

// underComposite puts a Sequence above the last node, since a Root's child must be a composite.
func underComposite(nodes []asset.Node) []asset.Node {
	run := &nodes[len(nodes)-1]
	top := asset.Node{Part: asset.Part{ID: asset.NewID(), Type: "Sequence"}, Parent: run.Parent, X: run.X, Y: run.Y, Decorators: run.Decorators}
	run.Parent, run.Y, run.Decorators = top.ID, run.Y+layout.Height(&top)+layout.Gap, nil
	return append(nodes, top)
}

// keepPlace moves a new node's later siblings aside if a tie in x would let its id decide the order.
func keepPlace(tree *asset.Tree, id string, siblings, replaced []*asset.Node) {
	n := find(tree, id)
	first := slices.Index(siblings, replaced[0])
	if !slices.ContainsFunc(siblings, func(s *asset.Node) bool { return s.X == n.X && !slices.Contains(replaced, s) }) {
		return
	}
	n.X++
	for _, later := range siblings[first+len(replaced):] {
		find(tree, later.ID).X += 2
	}
}

// forwardKeys gives the subtree those of the tree's inputs and outputs that it uses.
func forwardKeys(x *names.Index, tree, sub *asset.Tree) asset.Params {
	forwarded := make(asset.Params)
	x.Visit(&asset.Tree{Header: tree.Header, Nodes: sub.Nodes}, func(u names.Use) {
		if u.Target.Kind == names.Key && u.Target.Owner == tree.Ref() {
			forwarded[u.Target.Name] = asset.Param{Key: u.Target.Name}
		}
	})
	unused := func(k asset.Key) bool { return forwarded[k.Name].Key == "" }
	sub.Inputs = slices.DeleteFunc(asset.Clone(tree.Inputs), unused)
	sub.Outputs = slices.DeleteFunc(asset.Clone(tree.Outputs), unused)
	return forwarded
}

func observesLowerPriority(tree *asset.Tree) bool {
	return slices.ContainsFunc(tree.Outline(), func(row asset.Row) bool {
		return row.Live && row.Decorator != nil && row.Decorator.Aborts.LowerPriority()
	})
}
