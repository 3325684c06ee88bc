// Package draft is what the readers of other tools' files build with: trees
// as nested nodes, declared types, keys and a report, which Finish turns into
// assets that are laid out and ready to run.
package draft

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/asset"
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
	depth     int
	failure   error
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
	case d.failure != nil:
		return d.failure
	case d.parts > MaxParts:
		return ErrTooManyParts
	case len(d.Trees) > MaxTrees:
		return ErrTooManyTrees
	}
	return nil
}

// Fail makes an error the draft's, unless it has one.
func (d *Draft) Fail(err error) {
	if d.Err() == nil {
		d.failure = err
	}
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
