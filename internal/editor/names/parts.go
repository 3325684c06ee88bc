package names

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// walker visits the names of one asset, and keeps track of where it is.
type walker struct {
	*Index
	rename func(Use) string
	asset  asset.Ref
	scope  Layers

	part             *asset.Part
	id, field, label string
	inExpression     bool
}

func (w *walker) enter(id, label string) { w.part, w.id, w.label, w.field = nil, id, label, "" }

func (w *walker) use(t Target, access asset.Access) string {
	if t.Name == "" {
		return ""
	}
	return w.rename(Use{Target: t, Asset: w.asset, Part: w.id, Field: w.field, Access: access, InExpression: w.inExpression})
}

// assign writes only a change, since a visit must not touch a shared asset.
func assign(to *string, value string) {
	if *to != value {
		*to = value
	}
}

func (w *walker) name(field string, sort Sort, name *string) {
	w.field = field
	assign(name, w.use(Target{Kind: sort, Name: *name}, asset.Reads))
}

func (w *walker) key(name string, access asset.Access) string {
	return w.use(Target{Kind: Key, Name: name, Owner: w.scope.Key(name).Owner}, access)
}

func (w *walker) enumValue(of Declared, value string, access asset.Access) string {
	if of.Key == nil || of.Type != asset.Enum {
		return value
	}
	return w.use(Target{Kind: Value, Name: value, Owner: of.Owner, Of: of.Name}, access)
}

// text visits a constant if it is a string.
func text(raw json.RawMessage, visit func(string) string) json.RawMessage {
	if old, ok := (asset.Param{Value: raw}).Text(); ok {
		if renamed := visit(old); renamed != old {
			return asset.MarshalPiece(renamed)
		}
	}
	return raw
}

func same(a, b asset.Param) bool {
	return a.Key == b.Key && a.Expr == b.Expr && a.Setting == b.Setting && string(a.Value) == string(b.Value)
}

// meaning is what a parameter's place says about it.
type meaning struct {
	key    asset.Access // set if it names a key
	expr   bool
	names  Sort
	result Declared // the key whose type it has
}

func (w *walker) param(p asset.Param, m meaning) asset.Param {
	switch {
	case p.Key != "" && m.key != "":
		p.Key = w.key(p.Key, m.key)
	case p.Key != "":
		p.Key = w.key(p.Key, asset.Reads)
	case p.Setting != "":
		p.Setting = w.use(Target{Kind: Setting, Name: p.Setting}, asset.Reads)
	case p.Expr != "":
		p.Expr = w.expression(p.Expr, m.result)
	case m != meaning{}:
		p.Value = text(p.Value, func(s string) string {
			switch {
			case m.key != "":
				return w.key(s, m.key)
			case m.expr:
				return w.expression(s, m.result)
			case m.names != "":
				return w.use(Target{Kind: m.names, Name: s}, asset.Reads)
			}
			return w.enumValue(m.result, s, asset.Reads)
		})
	}
	return p
}

func (w *walker) optional(field string, p *asset.Param) {
	if p == nil {
		return
	}
	w.field = field
	if renamed := w.param(*p, meaning{}); !same(renamed, *p) {
		*p = renamed
	}
}

// entries visits a map in a fixed order; visit returns each entry's new name and value.
func entries[V any](m map[string]V, equal func(a, b V) bool, visit func(string, V) (string, V)) {
	if len(m) == 0 {
		return
	}
	var moved map[string]V
	for _, name := range slices.Sorted(maps.Keys(m)) {
		if to, value := visit(name, m[name]); to != name || !equal(value, m[name]) {
			if moved == nil {
				moved = make(map[string]V)
			}
			delete(m, name)
			moved[to] = value
		}
	}
	maps.Copy(m, moved)
}

// Given returns a part's parameter, or else its default.
func Given(part *asset.Part, t *asset.NodeType, name string) asset.Param {
	if p, ok := part.Params[name]; ok || t == nil {
		return p
	}
	if i := paramAt(t, name); i >= 0 {
		return asset.Param{Value: t.Params[i].Default}
	}
	return asset.Param{}
}

func paramAt(t *asset.NodeType, name string) int {
	return slices.IndexFunc(t.Params, func(p asset.ParamType) bool { return p.Name == name })
}

func (w *walker) meaningOf(part *asset.Part, t *asset.NodeType, declared *asset.ParamType) meaning {
	m := meaning{key: declared.Key, expr: declared.Expr}
	switch {
	case declared.Type == asset.TreeName || declared.Type == asset.MachineName:
		m.names = Sort(declared.Type)
	case declared.Name == "event":
		m.names = Event
	case declared.Like != "":
		m.result = w.scope.Key(Given(part, t, declared.Like).String())
	default:
		m.result = optionsOf(t, declared)
	}
	return m
}

// optionsOf lets an enum parameter stand as the key that declares its options.
func optionsOf(t *asset.NodeType, p *asset.ParamType) Declared {
	if p.Type != asset.Enum {
		return Declared{}
	}
	return Declared{Key: &asset.Key{Name: t.Name + "." + p.Name, Type: asset.Enum}}
}

func (w *walker) visitPart(part *asset.Part) {
	w.enter(part.ID, "")
	w.part = part
	t := w.Types[part.Type]
	if t == nil {
		t = new(asset.NodeType)
	}
	// The meanings come first, since a rename may change the key that a value is like.
	meanings := make([]meaning, len(t.Params))
	for i := range t.Params {
		meanings[i] = w.meaningOf(part, t, &t.Params[i])
	}
	implied := w.impliedParams(part, t, meanings)
	entries(part.Params, same, func(name string, p asset.Param) (string, asset.Param) {
		w.field = name
		var m meaning
		if i := paramAt(t, name); i >= 0 {
			m = meanings[i]
		}
		return w.use(Target{Kind: Param, Name: name, Of: part.Type}, asset.Reads), w.param(p, m)
	})
	if implied != nil {
		maps.Copy(implied, part.Params)
		part.Params = implied
	}
	w.name("type", Type, &part.Type)
}

// impliedParams visits the defaults that name something, and returns those that a rename must now spell out.
func (w *walker) impliedParams(part *asset.Part, t *asset.NodeType, meanings []meaning) (implied asset.Params) {
	for i := range t.Params {
		declared := &t.Params[i]
		if _, given := part.Params[declared.Name]; given || declared.Default == nil {
			continue
		}
		w.field = declared.Name
		usual := asset.Param{Value: declared.Default}
		// A default that is one of the parameter's own options is renamed where it is declared.
		isOption := declared.Type == asset.Enum && declared.Key == "" && declared.Like == ""
		if renamed := w.param(usual, meanings[i]); !same(renamed, usual) && !isOption {
			if implied == nil {
				implied = make(asset.Params)
			}
			implied[declared.Name] = renamed
		}
	}
	return implied
}

// mapping visits what a caller gives to the inputs and outputs of a tree.
func (w *walker) mapping(params asset.Params, tree string) {
	callee := w.Project.Tree(tree)
	entries(params, same, func(name string, p asset.Param) (string, asset.Param) {
		w.field = "map." + name
		if callee == nil {
			return name, w.param(p, meaning{})
		}
		m, access := meaning{result: w.Layers(callee.Ref()).Key(name)}, asset.Writes
		if slices.ContainsFunc(callee.Outputs, func(k asset.Key) bool { return k.Name == name }) {
			m, access = meaning{key: asset.Writes}, asset.Reads
		}
		return w.use(Target{Kind: Key, Name: name, Owner: callee.Ref()}, access), w.param(p, m)
	})
}

func (w *walker) decorators(stack []asset.Decorator) {
	for i := range stack {
		w.visitPart(&stack[i].Part)
		w.decorators(stack[i].Decorators)
	}
}

func (w *walker) node(n *asset.Node) {
	w.decorators(n.Decorators)
	callee, _ := n.Params["tree"].Text()
	w.visitPart(&n.Part)
	w.optional("weight", n.Weight)
	w.optional("score", n.Score)
	w.mapping(n.Map, callee)
	for i := range n.Services {
		s := &n.Services[i]
		w.visitPart(&s.Part)
		w.optional("interval", s.Interval)
		w.optional("deviation", s.Deviation)
	}
}
