package btcpp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
)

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
		if isCondition := slices.Contains(preconditions, a[0]); isCondition || slices.Contains(postconditions, a[0]) || a[0] == onHalted {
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
	statements, err := scripts.parse(code)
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
				v.suggest(asset.String, fromComparing)
			case op == opChoice:
			case op == "~":
				v.suggest(asset.Int, fromWholeNumber)
			case operation.isBitwise() && operation.args[1-i].op == opKey:
				v.suggest(asset.Int, fromComparing) // either may yet prove to be a truth
			case op == "==" || op == "!=" || op == "+" || operation.isBitwise():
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
	case other.op == "~":
		v.suggest(asset.Int, fromWholeNumber)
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
