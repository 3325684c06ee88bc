package btcpp

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// writer makes the XML of a project.
type writer struct {
	draft.Report
	project *asset.Project
	types   map[string]*asset.NodeType
	// used are the types that the written trees have, by their name in the file.
	used    map[string]*asset.NodeType
	refused asset.Problems
	// sealing is set while a fresh import is exported, for its parts to remember how.
	sealing   bool
	upgrading bool
}

func newWriter(project *asset.Project, known []asset.NodeType) *writer {
	w := &writer{project: project, types: map[string]*asset.NodeType{}, used: map[string]*asset.NodeType{}}
	for i, t := range known {
		w.types[t.Name] = &known[i]
	}
	for _, declared := range asset.Each[*asset.Types](project) {
		for i, t := range declared.Types {
			w.types[t.Name] = &declared.Types[i]
		}
	}
	return w
}

// Write returns a project's trees and their palette as one file of version 4.
// Known are the node types that have Go code. If main is given, the file holds
// only that tree and those that it runs. Parts that have no equivalent are
// refused, each by name, in an [asset.Problems].
func Write(project *asset.Project, known []asset.NodeType, main, format string) ([]byte, []draft.Note, error) {
	w := newWriter(project, known)
	w.upgrading = format == Upgraded
	trees := w.chooseTrees(main)
	root := w.root(trees, main)
	ids := map[string]bool{}
	for _, t := range trees {
		e := w.tree(t)
		if len(trees) > 1 || w.id(t) != treeOriginOf(t).Name || t.Source == nil {
			e.Attrs.set("ID", w.id(t))
		}
		if ids[w.id(t)] {
			w.refuse(t, "", "two trees would have the ID %s; export one of them at a time", w.id(t))
		}
		ids[w.id(t)] = true
		root.with(e)
	}
	w.addPalette(root, trees, main == "")
	if main == "" {
		w.checkOtherAssets()
	}
	if name, found := root.illegalName(); found && w.refused == nil {
		return nil, nil, fmt.Errorf("%q cannot be the name of an element or an attribute in XML; rename it", name)
	}
	if w.refused != nil {
		return nil, nil, w.refused
	}
	out := bytes.NewBufferString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	root.write(out, "")
	return out.Bytes(), w.Notes(), nil
}

// seal lets the parts and types of a fresh import remember what an export makes of them.
func seal(assets []asset.Asset) {
	w := newWriter(asset.NewProject(assets...), nil)
	w.sealing = true
	for _, t := range asset.Each[*asset.Tree](w.project) {
		w.tree(t)
	}
	for _, t := range w.types {
		if o, ok := remembered[modelOrigin](t.Source); ok {
			o.Read = modelOf(t)
			t.Source.Data = draft.JSON(o)
		}
	}
}

func (w *writer) refuse(in asset.Asset, part, format string, args ...any) {
	w.refused = append(w.refused, asset.Problem{
		Severity: asset.Error, Code: "no-equivalent", File: in.Head().File, Asset: in.Ref(), Part: part, Message: fmt.Sprintf(format, args...),
	})
}

func treeOriginOf(t *asset.Tree) *treeOrigin {
	o, ok := remembered[treeOrigin](t.Source)
	if !ok {
		o.Order = math.MaxInt32
	}
	return o
}

// id is a tree's ID in the file: the one that it came with, unless it was renamed since.
func (w *writer) id(t *asset.Tree) string {
	if o := treeOriginOf(t); o.Name == t.Name && o.Attrs.get("ID") != "" {
		return o.Attrs.get("ID")
	}
	return t.Name
}

func (w *writer) chooseTrees(main string) []*asset.Tree {
	trees := asset.Each[*asset.Tree](w.project)
	if main != "" {
		wanted := map[string]bool{}
		var want func(name string)
		want = func(name string) {
			if t := w.project.Tree(name); t != nil && !wanted[name] {
				wanted[name] = true
				for _, callee := range callees(t) {
					want(callee)
				}
			}
		}
		want(main)
		trees = slices.DeleteFunc(trees, func(t *asset.Tree) bool { return !wanted[t.Name] })
	}
	order := map[*asset.Tree]int{}
	for _, t := range trees {
		order[t] = treeOriginOf(t).Order
	}
	slices.SortStableFunc(trees, func(a, b *asset.Tree) int { return cmp.Compare(order[a], order[b]) })
	return trees
}

func callees(t *asset.Tree) []string {
	var names []string
	for _, row := range t.Outline() {
		if row.Live && row.Type == "RunBehavior" {
			names = append(names, text(row.Params["tree"]))
		}
	}
	return names
}

// root makes <root>, with the attributes that it came with, naming the main tree.
func (w *writer) root(trees []*asset.Tree, main string) *element {
	root := newElement("root", "BTCPP_format", "4")
	keep := func(as attrs) {
		for _, a := range as {
			if a[0] != "BTCPP_format" {
				root.Attrs.set(a[0], a[1])
			}
		}
	}
	for _, t := range trees {
		if o := treeOriginOf(t); o.Root != nil && (main == "" || main == t.Name) {
			if keep(*o.Root); root.Attrs.has("main_tree_to_execute") && o.Attrs.get("ID") == root.Attrs.get("main_tree_to_execute") {
				root.Attrs.set("main_tree_to_execute", w.id(t))
			}
			return root
		}
	}
	for _, declared := range asset.Each[*asset.Types](w.project) {
		if o, ok := remembered[fileOrigin](declared.Source); ok && trees == nil {
			keep(o.Root)
		}
	}
	called := map[string]bool{}
	for _, t := range trees {
		for _, name := range callees(t) {
			called[name] = true
		}
	}
	if i := slices.IndexFunc(trees, func(t *asset.Tree) bool { return t.Name == main || main == "" && !called[t.Name] }); i >= 0 {
		root.Attrs.set("main_tree_to_execute", w.id(trees[i]))
	}
	return root
}

// addPalette adds the models of the types in use, and the rest of each palette that they came with.
func (w *writer) addPalette(root *element, trees []*asset.Tree, whole bool) {
	var models []modelOrigin
	for _, declared := range asset.Each[*asset.Types](w.project) {
		inUse := slices.ContainsFunc(trees, func(t *asset.Tree) bool { return t.Blackboard == declared.Name }) ||
			slices.ContainsFunc(declared.Types, func(t asset.NodeType) bool { return w.used[exportedName(&t)] == w.types[t.Name] })
		if !whole && !inUse {
			continue
		}
		file, _ := remembered[fileOrigin](declared.Source)
		root.Children, models = slices.Concat(file.Others, root.Children), append(models, file.Models...)
		for _, t := range declared.Types {
			if _, fromPalette := remembered[modelOrigin](t.Source); (fromPalette || whole) && w.used[exportedName(&t)] == nil {
				w.used[exportedName(&t)] = w.types[t.Name]
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(w.used)) {
		t := w.used[name]
		switch o, _ := remembered[modelOrigin](t.Source); {
		case o.Model != nil && o.Read != nil:
			models = append(models, modelOrigin{Model: o.restore(modelOf(t)), Order: o.Order})
		case t.Role != asset.RoleService && !standsForSubtree(t) && builtins[name].build == nil:
			models = append(models, modelOrigin{Model: modelOf(t), Order: math.MaxInt32})
		}
	}
	slices.SortStableFunc(models, func(a, b modelOrigin) int { return cmp.Compare(a.Order, b.Order) })
	palette := newElement("TreeNodesModel")
	for _, m := range models {
		if m.Model != nil && !(w.upgrading && successors[m.Model.Attrs.get("ID")] != "") {
			palette.with(m.Model)
		}
	}
	for _, t := range trees {
		if t.Source == nil && len(t.Inputs)+len(t.Outputs) > 0 {
			palette.with(subtreeModel(t))
		}
	}
	root.with(palette)
}

func standsForSubtree(t *asset.NodeType) bool { return t.Source != nil && t.Source.Type == "SubTree" }

func subtreeModel(t *asset.Tree) *element {
	described := asset.NodeType{Name: t.Name}
	for i, key := range slices.Concat(t.Inputs, t.Outputs) {
		param := asset.ParamType{Name: key.Name, Type: key.Type, Default: key.Default, Comment: key.Comment}
		if i >= len(t.Inputs) {
			param.Key = asset.Writes
		}
		described.Params = append(described.Params, param)
	}
	return newElement("SubTree", "ID", t.Name).with(modelOf(&described).Children...)
}

// checkOtherAssets accounts for what the file has no place for.
func (w *writer) checkOtherAssets() {
	for _, a := range w.project.All() {
		switch a.(type) {
		case *asset.Machine:
			w.refuse(a, "", "a state machine has no equivalent in BehaviorTree.CPP; export one tree at a time")
		case *asset.Scenario, *asset.Settings:
			w.Note(draft.Missing, draft.Place{}, a.Ref().String(), "is not part of the export")
		}
	}
}

// noteKeys accounts for what the blackboard says of its keys, which the file cannot hold.
func (w *writer) noteKeys(t *asset.Tree) {
	keys, _ := w.project.Keys(t.Blackboard) // a broken blackboard is for the checks to report
	var initial, shared []string
	for _, key := range keys {
		if key.Default != nil && !slices.Contains([]string{"false", "0", `""`, "null", "[]"}, string(key.Default)) {
			initial = append(initial, key.Name+" = "+string(key.Default))
		}
		if key.Shared {
			shared = append(shared, key.Name)
		}
	}
	if initial != nil {
		w.Note(draft.Missing, draft.Place{}, "blackboard "+t.Blackboard, "the file holds no defaults, so set these in your program: %s", strings.Join(initial, ", "))
	}
	if shared != nil {
		w.Note(draft.Approximated, draft.Place{}, "blackboard "+t.Blackboard, "these keys are no longer shared between agents: %s", strings.Join(shared, ", "))
	}
}
