package draft

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/layout"
)

// Result is a finished import.
type Result struct {
	// Assets are the trees, their blackboard and their types.
	Assets []asset.Asset
	// Main names the tree to open first, if there is a tree.
	Main  string
	Notes []Note
}

// Finish lays out the trees, and makes the assets.
func (d *Draft) Finish() (*Result, error) {
	var trees []*asset.Tree
	for _, t := range d.Trees {
		trees = append(trees, d.flatten(t))
	}
	if err := d.Err(); err != nil {
		return nil, err
	}
	var assets []asset.Asset
	for _, t := range trees {
		assets = append(assets, t)
	}
	if len(d.keys) > 0 {
		d.markExternal(trees)
		assets = append(assets, &asset.Blackboard{Header: asset.Header{Name: d.Name}, Keys: d.keys})
	}
	if len(d.types) > 0 || d.Source != nil {
		types := d.finishTypes(trees)
		if slices.ContainsFunc(types, func(t asset.NodeType) bool { return len(t.Params) > MaxParams }) {
			return nil, ErrTooManyParams
		}
		assets = append(assets, &asset.Types{Header: asset.Header{Name: d.Name, Source: d.Source}, Types: types})
	}
	// Reading them back gives their canonical form, and holds them to our own limits.
	assets, problems := asset.Parse("", asset.MarshalBundle(assets))
	if err := problems.Err(); err != nil {
		return nil, fmt.Errorf("it cannot be saved in our form: %w", err)
	}
	result := &Result{Assets: assets, Notes: d.Notes()}
	if len(d.Trees) > 0 {
		result.Main = cmp.Or(d.Main, d.Trees[0]).Name
	}
	return result, nil
}

func (d *Draft) flatten(t *Tree) *asset.Tree {
	top := t.Top
	switch {
	case top == nil:
		d.Note(Missing, Place{Tree: t.Name}, t.Name, "the tree is empty, so it fails")
		top = d.Composite("Sequence", nil)
	case !top.Composite || len(top.Decorators) > 0:
		// A top node must be a composite, and its decorators do nothing.
		top = d.Composite("Sequence", nil, top)
	}
	flat := &t.Tree
	if len(d.keys) > 0 {
		flat.Blackboard = d.Name
	}
	flat.Nodes = []asset.Node{{Part: asset.Part{ID: "root", Type: asset.TypeRoot}}}
	var add func(n *Node, parent string)
	add = func(n *Node, parent string) {
		n.Parent, n.X = parent, len(flat.Nodes) // a rising x is the order, which the layout keeps
		flat.Nodes = append(flat.Nodes, n.Node)
		for _, child := range n.Children {
			add(child, n.ID)
		}
	}
	add(top, "root")
	for _, n := range t.Detached {
		add(n, "")
	}
	layout.Tidy(flat)
	return flat
}

// markExternal leaves to the game the keys that no built-in writes, since the code that does is not here.
func (d *Draft) markExternal(trees []*asset.Tree) {
	written := map[string]bool{}
	note := func(p *asset.Part) {
		if key, _ := p.Params["key"].Text(); p.Type == "Set" || p.Type == "SetOnAbort" {
			written[key] = true
		}
	}
	for _, t := range trees {
		for _, n := range t.Nodes {
			note(&n.Part)
			for _, d := range n.Decorators {
				note(&d.Part)
			}
		}
	}
	for i, key := range d.keys {
		d.keys[i].External = !written[key.Name]
	}
}
