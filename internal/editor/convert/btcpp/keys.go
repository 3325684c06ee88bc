package btcpp

import (
	"cmp"
	"fmt"
	"slices"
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

// survey notes the variables that a node and those below it use, and how.
func (r *reader) survey(t *tree, e *element) {
	kind := typeName(e.Tag, e.Attrs)
	callee, isCall := r.callee(t, e)
	r.parents[kind] = r.parents[kind] || len(e.Children) > 1
	if callee != nil {
		r.calls = append(r.calls, call{t, callee, e})
	}
	for _, a := range ports(e) {
		name, isKey := r.portKey(t, e, a)
		switch port := r.models[cmp.Or(e.Attrs.get("ID"), kind)].port(a[0]); {
		case callee != nil:
			inner := callee.variable(a[0])
			inner.mapped = true
			if isKey {
				inner.join(r.variable(t, name))
			} else if a[1] != "" {
				suggestLiteral(inner, literal(a[1]))
			}
			inner.suggest(portType(port), fromPalette)
		case !isCall && !isKey && scriptPorts[kind] == a[0]:
			r.surveyScript(t, a[1], kind != "Script")
		case isKey:
			v := r.variable(t, name)
			v.written = v.written || writes(kind, a[0], port)
			v.suggest(portType(port), fromPalette)
			if countingPorts[kind] == a[0] {
				v.suggest(asset.Int, fromCounting)
			}
		}
	}
	r.surveyBuiltin(t, kind, e)
	for _, a := range e.Attrs {
		if isCondition := slices.Contains(preconditions, a[0]); isCondition || slices.Contains(postconditions, a[0]) {
			r.surveyScript(t, a[1], isCondition)
		}
	}
	for _, child := range e.Children {
		r.survey(t, child)
	}
}

// surveyBuiltin notes what built-in nodes tell of the types of their ports.
func (r *reader) surveyBuiltin(t *tree, kind string, e *element) {
	switch {
	case kind == "SetBlackboard" && e.Attrs.get("output_key") != "":
		r.surveyTerm(t, apply("==", keyTerm(e, "output_key"), portTerm(e, "value")))
	case strings.HasPrefix(kind, "BlackboardCheck"):
		r.surveyTerm(t, apply("==", portTerm(e, "value_A"), portTerm(e, "value_B")))
	case isSwitch(kind):
		for i := range len(e.Children) - 1 {
			r.surveyTerm(t, switchCase(e, i))
		}
	}
}

func (r *reader) surveyScript(t *tree, code string, isCondition bool) {
	statements, err := parseScript(code)
	if err != nil {
		return // reported when the node is built
	}
	for _, s := range statements {
		if s.key != "" {
			r.variable(t, s.key).written = true
			r.surveyTerm(t, apply("==", &term{op: opKey, text: s.key}, s.value))
		} else if isCondition {
			r.surveyTerm(t, apply("!", s.value))
		}
	}
}

func (r *reader) surveyTerm(t *tree, whole *term) {
	whole.each(func(operation *term) {
		for i, operand := range operation.args {
			if operand.op != opKey {
				continue
			}
			v := r.variable(t, operand.text)
			switch op := operation.op; {
			case op == "!" || op == "&&" || op == "||" || op == opChoice && i == 0:
				v.suggest(asset.Bool, fromTesting)
			case op == "..":
				v.suggest(asset.String, fromValue)
			case op == opChoice:
			case op == "==" || op == "!=" || op == "+":
				r.surveyPair(t, v, operation.args[1-i])
			default:
				v.suggest(asset.Float, fromValue)
			}
		}
	})
}

// surveyPair notes that a variable is of the same type as a term.
func (r *reader) surveyPair(t *tree, v *variable, other *term) {
	switch {
	case other.op == opKey:
		v.join(r.variable(t, other.text))
		v.suggest(asset.Int, fromComparing)
	case other.isLeaf():
		suggestLiteral(v, other)
	case other.op == opChoice:
		r.surveyPair(t, v, other.args[1])
		r.surveyPair(t, v, other.args[2])
	case other.op == "..":
		v.suggest(asset.String, fromValue)
	case other.op == "!" || precedence[other.op] <= precedence["=="]:
		v.suggest(asset.Bool, fromValue)
	case other.op == "/":
		v.suggest(asset.Float, fromValue)
	default:
		for _, operand := range other.args {
			r.surveyPair(t, v, operand)
		}
	}
}

func suggestLiteral(v *variable, value *term) {
	if typ := literalType(value); typ == asset.Int {
		v.suggest(typ, fromWholeNumber)
	} else {
		v.suggest(typ, fromValue)
	}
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
