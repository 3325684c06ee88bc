// Package draft is what the readers of other tools' files build with: trees
// as nested nodes, declared types, keys and a report, which Finish turns into
// assets that are laid out and ready to run.
package draft

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/layout"
)

// The limits of one import.
const (
	// MaxBytes is the size of a file together with all that it includes.
	MaxBytes = 16 << 20
	// MaxParts counts nodes and decorators, in all trees.
	MaxParts = 50_000
	// MaxDepth is how deeply nodes may be nested.
	MaxDepth = 200
	// MaxTrees counts the trees, included ones too.
	MaxTrees = 2_000
	// MaxFiles counts the files, included ones too.
	MaxFiles = 1_000
	// MaxParams counts the parameters of one node, one type or one tree.
	MaxParams = 500
)

// The errors for input that is past a limit.
var (
	ErrTooLarge      = fmt.Errorf("larger than the limit of %d MiB for one import", MaxBytes>>20)
	ErrTooManyParts  = fmt.Errorf("more nodes than the limit of %d for one import", MaxParts)
	ErrTooDeep       = fmt.Errorf("nodes are nested deeper than the limit of %d", MaxDepth)
	ErrTooManyFiles  = fmt.Errorf("more files than the limit of %d for one import", MaxFiles)
	ErrTooManyParams = fmt.Errorf("more ports or properties than the limit of %d for one node, type or tree", MaxParams)
	ErrTooManyTrees  = fmt.Errorf("more trees than the limit of %d for one import", MaxTrees)
)

// Node is a composite or a task, with what stands above and below it.
type Node struct {
	asset.Node
	Composite bool
	Children  []*Node
}

// Wrap puts a decorator on top of the node's stack.
func (n *Node) Wrap(d asset.Decorator) *Node {
	n.Decorators = slices.Insert(n.Decorators, 0, d)
	return n
}

// Tree is a tree under construction.
type Tree struct {
	asset.Tree
	// Top is nil for an empty tree.
	Top      *Node
	Detached []*Node
}

// Draft is one import under construction.
type Draft struct {
	Report
	// Format names the tool's format, as in a part's source.
	Format string
	// Name names the blackboard and the types asset, and is the types' namespace.
	Name  string
	Trees []*Tree
	// Main is the tree to open first.
	Main *Tree
	// Source is kept on the types asset: what belongs to the file and to no tree.
	Source *asset.Source

	keys      []asset.Key
	declared  map[string]bool
	keyNames  map[string]string
	types     []*Type
	typeIndex map[typeKey]*Type
	taken     struct{ trees, keys, types roster }
	parts     int
}

// New starts an import.
func New(format, name string) *Draft {
	d := &Draft{
		Format: format, Name: Identifier(AssetName(name)),
		declared: map[string]bool{}, keyNames: map[string]string{}, typeIndex: map[typeKey]*Type{},
	}
	d.taken.trees, d.taken.keys, d.taken.types = roster{}, roster{}, roster{}
	return d
}

// Err reports a limit that the draft has passed. Readers stop building at one.
func (d *Draft) Err() error {
	switch {
	case d.parts > MaxParts:
		return ErrTooManyParts
	case len(d.Trees) > MaxTrees:
		return ErrTooManyTrees
	}
	return nil
}

// AddTree adds an empty tree, under a legal name that is like its title.
func (d *Draft) AddTree(title string) *Tree {
	t := new(Tree)
	t.Name = d.taken.trees.take(AssetName(title), asset.FoldName)
	t.Source = &asset.Source{Format: d.Format}
	if t.Name != title {
		d.Note(Changed, Place{}, title, "the tree is named %s here", t.Name)
	}
	d.Trees = append(d.Trees, t)
	return t
}

// KeyName gives the key that stands for another tool's variable, always the same one.
func (d *Draft) KeyName(variable string) string {
	name, known := d.keyNames[variable]
	if !known {
		name = d.taken.keys.take(Identifier(variable), exactly)
		d.keyNames[variable] = name
		if name != variable {
			d.Note(Changed, Place{}, variable, "the key is named %s here", name)
		}
	}
	return name
}

// AddKey adds a key to the blackboard, unless one of that name is there.
func (d *Draft) AddKey(key asset.Key) {
	if !d.declared[key.Name] {
		d.declared[key.Name] = true
		d.keys = append(d.keys, key)
	}
}

// Part makes a part with a fresh id. A part that stands for a node of the file
// is then given a Source; one that only helps to keep the behaviour has none.
func (d *Draft) Part(typ string, params asset.Params) asset.Part {
	d.parts++
	return asset.Part{ID: "n" + strconv.Itoa(d.parts), Type: typ, Params: params}
}

// Task makes a task.
func (d *Draft) Task(typ string, params asset.Params) *Node {
	return &Node{Node: asset.Node{Part: d.Part(typ, params)}}
}

// Composite makes a composite.
func (d *Draft) Composite(typ string, params asset.Params, children ...*Node) *Node {
	return &Node{Node: asset.Node{Part: d.Part(typ, params)}, Composite: true, Children: children}
}

// Decorator makes a decorator.
func (d *Draft) Decorator(typ string, params asset.Params) asset.Decorator {
	return asset.Decorator{Part: d.Part(typ, params)}
}

// Decorate puts a decorator on its child, and returns that node and the
// decorator's part. A child that is nil is reported, and replaced by one that fails.
func (d *Draft) Decorate(t *Tree, decorator asset.Decorator, child *Node) (*Node, *asset.Part) {
	if child == nil {
		child = d.Task("Finish", Params("result", "failed"))
		d.Note(Approximated, Place{Tree: t.Name, Part: decorator.ID}, decorator.Type, "it has no child, so it stands on one that fails")
	}
	return child, &child.Wrap(decorator).Decorators[0].Part
}

// Origin makes the source of a node whose type had this name in the file.
func (d *Draft) Origin(typ string, data any) *asset.Source {
	source := &asset.Source{Type: typ, Format: d.Format}
	if data != nil {
		source.Data = JSON(data)
	}
	return source
}

// Params makes parameters of names and values in turn. A value that is not an
// [asset.Param] is a constant.
func Params(pairs ...any) asset.Params {
	params := asset.Params{}
	for pair := range slices.Chunk(pairs, 2) {
		param, ok := pair[1].(asset.Param)
		if !ok {
			param = asset.Constant(pair[1])
		}
		params[fmt.Sprint(pair[0])] = param
	}
	return params
}

// JSON encodes a value that JSON can hold.
func JSON(value any) json.RawMessage { return asset.Constant(value).Value }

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
