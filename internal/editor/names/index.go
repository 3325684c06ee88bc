// Package names finds every place where a project declares or uses a name.
// Renaming, the list of uses and the checks all rest on this one walk.
package names

import (
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// Sort is what a name stands for: a kind of asset, or one of the constants.
type Sort string

// The sorts of name, besides the kinds of asset.
const (
	Key     Sort = "key"
	Value   Sort = "value"
	Setting Sort = "setting"
	Variant Sort = "variant"
	Type    Sort = "type"
	Param   Sort = "param"
	Event   Sort = "event"
)

// Target is something that has a name.
type Target struct {
	Kind Sort   `json:"kind" ts:"'tree' | 'machine' | 'blackboard' | 'types' | 'settings' | 'scenario' | 'key' | 'value' | 'setting' | 'variant' | 'type' | 'param' | 'event'"`
	Name string `json:"name"`
	// Owner, for a key or an enum value, is the asset that declares the key. A
	// blackboard that inherits it, or a tree that uses that blackboard, will do.
	Owner asset.Ref `json:"owner,omitzero"`
	// Of is a parameter's node type, or what an enum value belongs to: a key, a
	// setting, or a parameter, as in game.Attack.style.
	Of string `json:"of,omitempty"`
}

// Covers reports whether a use of other may be a use of t. A key with no owner
// is one that only the running agent's blackboard will settle.
func (t Target) Covers(other Target) bool {
	if other.Owner == (asset.Ref{}) && t.Owner.Kind == asset.KindBlackboard {
		other.Owner = t.Owner
	}
	return t == other
}

// Declares is the access of the place where a name is declared.
const Declares asset.Access = "declare"

// Use is one place where a name stands.
type Use struct {
	Target Target    `json:"target"`
	Asset  asset.Ref `json:"asset"`
	Part   string    `json:"part,omitempty"`
	Field  string    `json:"field,omitempty"`
	// Label is the label of the part, for a list of uses.
	Label  string       `json:"label"`
	Access asset.Access `json:"access" ts:"'read' | 'write' | 'readWrite' | 'declare'"`
	// InExpression is set where the name is a word of an expression.
	InExpression bool `json:"-"`
}

// Reads reports whether the use reads a key.
func (u Use) Reads() bool { return u.Access == asset.Reads || u.Access == asset.ReadsWrites }

// Writes reports whether the use writes a key.
func (u Use) Writes() bool { return u.Access == asset.Writes || u.Access == asset.ReadsWrites }

// Types are node types by name.
type Types map[string]*asset.NodeType

// TypesOf indexes a list of node types.
func TypesOf(list []asset.NodeType) Types {
	types := make(Types, len(list))
	for i := range list {
		types[list[i].Name] = &list[i]
	}
	return types
}

// Index is a project with the node types that give its parameters meaning.
// It caches what it looks up, so it is for one goroutine.
type Index struct {
	Project *asset.Project
	Types   Types

	declared    map[asset.Ref]Scope
	layers      map[asset.Ref]Layers
	settings    Scope
	expressions map[string][]word
}

// New makes an index.
func New(project *asset.Project, types []asset.NodeType) *Index {
	return &Index{
		Project: project, Types: TypesOf(types),
		declared: make(map[asset.Ref]Scope), layers: make(map[asset.Ref]Layers), expressions: make(map[string][]word),
	}
}

// Label returns what a part is called on the canvas.
func (x *Index) Label(part *asset.Part) string { return part.Label(x.Types[part.Type]) }

// Visit calls visit for every name in an asset.
func (x *Index) Visit(a asset.Asset, visit func(Use)) {
	x.Rewrite(a, func(u Use) string {
		visit(u)
		return u.Target.Name
	})
}

// Rewrite replaces, in place, every name in an asset with what rename returns.
// It writes only where that differs.
func (x *Index) Rewrite(a asset.Asset, rename func(Use) string) {
	(&walker{Index: x, rename: rename, asset: a.Ref(), scope: x.Layers(a.Ref())}).walk(a)
}

// Resolve gives a key or an enum value the owner that really declares it.
func (x *Index) Resolve(t Target) Target {
	name := t.Name
	switch t.Kind {
	case Key:
	case Value:
		name = t.Of
	default:
		return Target{Kind: t.Kind, Name: t.Name, Of: t.Of}
	}
	if key := x.Layers(t.Owner).Key(name); key.Key != nil {
		t.Owner = key.Owner
	}
	return t
}

// Uses lists the places that use something, without its declaration.
func (x *Index) Uses(target Target) []Use {
	target = x.Resolve(target)
	var uses []Use
	for _, a := range x.Project.All() {
		w := &walker{Index: x, asset: a.Ref(), scope: x.Layers(a.Ref())}
		w.rename = func(u Use) string {
			if u.Access != Declares && target.Covers(u.Target) {
				if u.Label = w.label; w.part != nil {
					u.Label = x.Label(w.part)
				}
				uses = append(uses, u)
			}
			return u.Target.Name
		}
		w.walk(a)
	}
	return slices.Compact(uses)
}
