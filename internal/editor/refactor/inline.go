package refactor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/layout"
	"github.com/espalier-bt/espalier/internal/editor/names"
)

// Inline replaces a RunBehavior with a copy of the tree that it runs. The copy's
// top node takes the RunBehavior's id, and its other parts get new ones.
// Moving the neighbours aside is left to the canvas, which does so for every edit.
func Inline(x *names.Index, into, id string) (Result, error) {
	tree := asset.Clone(x.Project.Tree(into))
	if tree == nil {
		return Result{}, fmt.Errorf("there is no tree %q", into)
	}
	run := find(tree, id)
	if run == nil || run.Type != runBehavior {
		return Result{}, errors.New("select a RunBehavior node to inline")
	}
	sub, err := liveBranch(x.Project, run.Params["tree"].String())
	if err != nil {
		return Result{}, err
	}
	if err := substitute(x, sub, run.Map); err != nil {
		return Result{}, err
	}
	var note string
	for name, p := range run.Map {
		if p.Expr != "" {
			note = "The expression for " + name + " was worked out once, on entry; now it is worked out at each use."
		}
	}
	top := &sub.Nodes[0]
	if parent := find(tree, run.Parent); parent == nil || parent.Type != "Selector" {
		dropLowerPriority(top.Decorators)
	}
	if top.Type == "Sequence" || top.Type == "Selector" {
		keepScope(top, sub.Nodes[1:])
	}
	fresh := renew(sub, id)
	top.Parent, top.X, top.Y, top.Weight, top.Score = run.Parent, run.X, run.Y, run.Weight, run.Score
	top.Name, top.Comment, top.Disabled = cmp.Or(run.Name, top.Name, sub.Name), cmp.Or(run.Comment, top.Comment), run.Disabled
	top.Decorators, top.Services = slices.Concat(run.Decorators, top.Decorators), slices.Concat(run.Services, top.Services)
	layout.Tidy(sub, id)
	*run = *top
	tree.Nodes = append(tree.Nodes, sub.Nodes[1:]...)
	tree.Blackboard = cmp.Or(tree.Blackboard, sub.Blackboard)
	return Result{Project: followInlined(x, tree.Ref(), id, fresh).With(tree), Node: id, Note: note}, nil
}

// liveBranch copies a tree with only its top node, first, and what is below it.
func liveBranch(project *asset.Project, name string) (*asset.Tree, error) {
	sub := asset.Clone(project.Tree(name))
	if sub == nil {
		return nil, fmt.Errorf("there is no tree %q to inline", name)
	}
	var top *asset.Node
	for _, row := range sub.Outline() {
		if row.Live && row.Node.IsEventRoot() {
			return nil, fmt.Errorf("%s has an %s root, which would no longer be tied to this branch; remove it first", name, row.Type)
		}
		if top == nil && row.Live && row.Depth == 1 {
			top = row.Node
		}
	}
	if top == nil {
		return nil, fmt.Errorf("%s has nothing under its Root", name)
	}
	var nodes []asset.Node
	for _, n := range descend(sub.Children(), top) {
		nodes = append(nodes, *n)
	}
	sub.Nodes, sub.Boxes = nodes, nil
	return sub, nil
}

// substitute replaces the subtree's inputs and outputs with what the caller gives them.
func substitute(x *names.Index, sub *asset.Tree, mapped asset.Params) (err error) {
	given := make(asset.Params)
	for _, input := range sub.Inputs {
		given[input.Name] = asset.Param{Value: input.Initial()}
	}
	for name, p := range mapped {
		given[name] = p
		if slices.ContainsFunc(sub.Outputs, func(k asset.Key) bool { return k.Name == name }) {
			given[name] = asset.Param{Key: p.String()}
		}
	}
	// Whole parameters are noted first and replaced last, so that the caller's names are not taken for the subtree's.
	var replace []func()
	eachParam(x, sub, func(p asset.Param, set func(asset.Param)) {
		if with, ok := given[p.Key]; ok && with.Key == "" {
			set(asset.Constant(nil))
			replace = append(replace, func() { set(with) })
		}
	})
	x.Rewrite(sub, func(u names.Use) string {
		name := u.Target.Name
		with, ok := given[name]
		switch {
		case u.Target.Kind != names.Key || u.Target.Owner != sub.Ref() || u.Access == names.Declares:
		case with.Key != "":
			return with.Key
		case ok && u.InExpression && !strings.HasPrefix(string(with.Value), "["):
			return operand(with)
		default:
			err = fmt.Errorf("%s uses %q as a key; map it to one of this tree's keys first", sub.Name, name)
		}
		return name
	})
	for _, do := range replace {
		do()
	}
	return err
}

// operand returns a parameter as it can stand inside an expression.
func operand(p asset.Param) string {
	switch value := string(p.Value); {
	case value == "null":
		return "nil"
	case p.Expr != "" || strings.HasPrefix(value, "-"):
		return "(" + p.String() + ")"
	case value != "":
		return value
	}
	return p.String()
}

// eachParam visits the parameters that give a value, and not those that name a key.
func eachParam(x *names.Index, tree *asset.Tree, visit func(p asset.Param, set func(asset.Param))) {
	for _, row := range tree.Outline() {
		lists, single := []asset.Params{row.Params}, []*asset.Param(nil)
		if row.Service != nil {
			single = []*asset.Param{row.Service.Interval, row.Service.Deviation}
		} else if row.Decorator == nil {
			lists, single = append(lists, row.Node.Map), []*asset.Param{row.Node.Weight, row.Node.Score}
		}
		for _, params := range lists {
			for name, p := range params {
				t := x.Types[row.Type]
				if t == nil || !slices.ContainsFunc(t.Params, func(d asset.ParamType) bool { return d.Name == name && d.Key != "" }) {
					visit(p, func(with asset.Param) { params[name] = with })
				}
			}
		}
		for _, p := range single {
			if p != nil {
				visit(*p, func(with asset.Param) { *p = with })
			}
		}
	}
}

func dropLowerPriority(stack []asset.Decorator) {
	for i := range stack {
		if d := &stack[i]; d.Aborts.Self() {
			d.Aborts = asset.AbortsSelf
		} else {
			d.Aborts = ""
		}
	}
}

// keepScope keeps observers within the branch, as the top of a subtree did.
func keepScope(top *asset.Node, below []asset.Node) {
	for _, n := range below {
		if slices.ContainsFunc(n.Decorators, func(d asset.Decorator) bool { return d.Aborts.LowerPriority() }) {
			if top.Params == nil {
				top.Params = make(asset.Params)
			}
			top.Params["scope"] = asset.Constant(true)
		}
	}
}

// renew gives every part a new id, and returns them by the old. Nodes are spread out first, since ids break ties in the order.
func renew(sub *asset.Tree, topID string) map[string]string {
	layout.Tidy(sub)
	fresh := map[string]string{sub.Nodes[0].ID: topID}
	for _, row := range sub.Outline() {
		if fresh[row.ID] == "" {
			fresh[row.ID] = asset.NewID()
		}
		row.ID = fresh[row.ID]
	}
	for i := range sub.Nodes {
		sub.Nodes[i].Parent = fresh[sub.Nodes[i].Parent]
	}
	return fresh
}
