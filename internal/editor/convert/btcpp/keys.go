package btcpp

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/espalier-bt/espalier/asset"
)

// maxLinks bounds the work of passing keys along the calls between trees.
const maxLinks = 2_000_000

// keyPort returns the variable that a port's text names: {key}, {@key}, the old
// ${key}, or the port's own name for {=}.
func keyPort(port, text string) (string, bool) {
	text = strings.TrimSpace(text)
	inner, opened := strings.CutPrefix(strings.TrimPrefix(text, "$"), "{")
	inner, closed := strings.CutSuffix(inner, "}")
	if text == "=" || text == "{=}" {
		return port, true
	}
	return inner, opened && closed && inner != "" && !strings.ContainsAny(inner, `{}"`)
}

func isKeyPort(text string) bool {
	_, ok := keyPort("", text)
	return ok
}

// evidence is how sure a sign of a variable's type is; the surest wins.
type evidence int

const (
	fromComparing evidence = iota + 1
	fromTesting
	fromWholeNumber
	fromPalette
	fromValue
	fromCounting
)

// variable is an entry of one tree's blackboard. Those that must be of one type
// form a set, whose representative holds the type.
type variable struct {
	name     string
	written  bool
	mapped   bool
	same     *variable
	typ      asset.Type
	evidence evidence
}

func (v *variable) set() *variable {
	for v.same != nil {
		if v.same.same != nil {
			v.same = v.same.same
		}
		v = v.same
	}
	return v
}

func (v *variable) suggest(typ asset.Type, e evidence) {
	if v = v.set(); typ != "" && e > v.evidence {
		v.typ, v.evidence = typ, e
	}
}

func (v *variable) join(other *variable) {
	if a, b := v.set(), other.set(); a != b {
		b.suggest(a.typ, a.evidence)
		a.same = b
	}
}

// scope is the variables of one tree, in the order of their first use.
type scope struct {
	variables []*variable
	byName    map[string]*variable
}

func (s *scope) variable(name string) *variable {
	if s.byName[name] == nil {
		if s.byName == nil {
			s.byName = map[string]*variable{}
		}
		s.byName[name] = &variable{name: name}
		s.variables = append(s.variables, s.byName[name])
	}
	return s.byName[name]
}

func (r *reader) variable(t *tree, name string) *variable {
	if global, ok := strings.CutPrefix(name, "@"); ok {
		return r.globals.variable(global)
	}
	return t.variable(name)
}

// key returns the name and the type of the key that stands for a variable.
func (r *reader) key(t *tree, name string) (string, asset.Type) {
	v := r.variable(t, name)
	return r.KeyName(v.name), cmp.Or(v.set().typ, asset.String)
}

// declareKeys turns variables into keys. A subtree that has a blackboard of its
// own in the file gets inputs and outputs; all other variables are the agent's.
func (r *reader) declareKeys() error {
	for changed := true; changed; {
		changed = r.spread()
	}
	if r.linked > maxLinks {
		return fmt.Errorf("the subtrees share their keys in more ways than the limit of %d", maxLinks)
	}
	for _, t := range r.trees {
		for _, v := range t.variables {
			if !t.owns(v) {
				v.join(r.globals.variable(v.name))
			}
		}
	}
	declare := func(v *variable) asset.Key {
		return asset.Key{Name: r.KeyName(v.name), Type: cmp.Or(v.set().typ, asset.String)}
	}
	for _, v := range r.globals.variables {
		r.AddKey(declare(v))
	}
	for _, t := range r.trees {
		for _, v := range t.variables {
			switch key := declare(v); {
			case !t.owns(v):
			case v.written || !v.mapped && !t.shared:
				t.Outputs = append(t.Outputs, r.withDefault(t, v, key))
			default:
				t.Inputs = append(t.Inputs, r.withDefault(t, v, key))
			}
		}
	}
	return nil
}

func (t *tree) owns(v *variable) bool { return t.private || v.mapped }

// withDefault gives a subtree's port the default and the help of its model.
func (r *reader) withDefault(t *tree, v *variable, key asset.Key) asset.Key {
	if port := r.models[t.id].port(v.name); port != nil {
		key.Comment = port.Text
		if value, ok := constantOf(port.Attrs.get("default"), key.Type); ok {
			key.Default = value.Value
		}
	}
	return key
}

// spread passes what is known along each call, and reports whether that told anything new.
func (r *reader) spread() (changed bool) {
	raise := func(flag *bool, to bool) {
		if to && !*flag {
			*flag, changed = true, true
		}
	}
	for _, c := range r.calls {
		raise(&c.to.private, !shares(c.element) || c.from.private)
		raise(&c.to.shared, shares(c.element))
		for _, link := range r.links(c) {
			known := len(c.from.variables)
			outer := r.variable(c.from, link.outer)
			changed = changed || len(c.from.variables) > known
			outer.join(link.inner)
			raise(&outer.written, link.inner.written)
			raise(&link.inner.mapped, link.implied && c.from.owns(outer))
			if r.linked++; r.linked > maxLinks {
				return false
			}
		}
	}
	return changed
}
