package btcpp

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// translator turns a script's loosely typed terms into terms of our strictly
// typed expressions, spelling out each conversion. It keeps its first error.
type translator struct {
	key func(variable string) (string, asset.Type)
	err error
}

type typed struct {
	*term
	typ asset.Type
}

// logical are the operators that do to true and false what the bitwise ones do.
var logical = map[string]string{"&": "&&", "|": "||", "^": "!="}

func literalType(t *term) asset.Type {
	if t.op == opString {
		return asset.String
	}
	return draft.TypeOf(json.RawMessage(t.text))
}

func (tr *translator) translate(t *term) typed {
	switch {
	case t.op == opKey:
		name, typ := tr.key(t.text)
		return typed{&term{op: opKey, text: name}, typ}
	case t.isLeaf():
		return typed{t, literalType(t)}
	case t.op == "!":
		return typed{not(tr.as(t.args[0], asset.Bool)), asset.Bool}
	case t.op == "&&" || t.op == "||":
		return typed{apply(t.op, tr.as(t.args[0], asset.Bool), tr.as(t.args[1], asset.Bool)), asset.Bool}
	case t.op == "..":
		return typed{apply("+", tr.asText(t.args[0]), tr.asText(t.args[1])), asset.String}
	case t.op == "~":
		return typed{apply(t.op, tr.as(t.args[0], asset.Int)), asset.Int}
	case t.isBitwise():
		a, b := tr.translate(t.args[0]), tr.translate(t.args[1])
		if a.typ == asset.Bool && b.typ == asset.Bool {
			return typed{apply(logical[t.op], a.term, b.term), asset.Bool}
		}
		return typed{apply(t.op, tr.convert(a, asset.Int), tr.convert(b, asset.Int)), asset.Int}
	case t.op == opChoice:
		a, b, typ := tr.alike(t.args[1], t.args[2], false)
		return typed{apply(opChoice, tr.as(t.args[0], asset.Bool), a, b), typ}
	case len(t.args) == 1:
		return typed{apply(t.op, tr.as(t.args[0], asset.Float)), asset.Float}
	}
	a, b, typ := tr.alike(t.args[0], t.args[1], t.op != "==" && t.op != "!=")
	switch {
	case isComparison(t.op):
		typ = asset.Bool
	case typ == asset.String && t.op != "+":
		tr.fail(fmt.Errorf("%s does not work on text", t.op))
	case t.op == "/":
		typ = asset.Float
	}
	return typed{apply(t.op, a, b), typ}
}

// alike translates two terms to one type, which is not bool if they are to be counted with.
func (tr *translator) alike(left, right *term, counted bool) (a, b *term, typ asset.Type) {
	x, y := tr.translate(left), tr.translate(right)
	switch {
	case x.typ == y.typ && (x.typ != asset.Bool || !counted):
		typ = x.typ
	case x.typ == asset.String && x.op == opKey || y.typ == asset.String && y.op == opKey:
		typ = asset.String
	case x.typ == asset.Float || y.typ == asset.Float:
		typ = asset.Float
	default:
		typ = asset.Int
	}
	return tr.convert(x, typ), tr.convert(y, typ), typ
}

func (tr *translator) as(t *term, typ asset.Type) *term { return tr.convert(tr.translate(t), typ) }

func (tr *translator) asText(t *term) *term {
	value := tr.translate(t)
	if value.typ != asset.String {
		return apply(opToText, value.term)
	}
	return value.term
}

func (tr *translator) convert(value typed, to asset.Type) *term {
	zero := &term{op: opNumber, text: "0"}
	switch from := value.typ; {
	case from == to || from == asset.Int && to == asset.Float:
		return value.term
	case value.op == opString && literal(value.text).op != opString:
		return tr.as(literal(value.text), to)
	case to == asset.String && value.isLeaf() && value.op != opKey:
		return &term{op: opString, text: value.text}
	case to == asset.Bool && from == asset.String:
		return apply("!=", value.term, &term{op: opString})
	case to == asset.Bool:
		return apply("!=", value.term, zero)
	case from == asset.Bool && draft.IsNumber(to):
		return apply(opChoice, value.term, &term{op: opNumber, text: "1"}, zero)
	case from == asset.Float && to == asset.Int:
		return apply(opToInt, value.term)
	}
	tr.fail(fmt.Errorf("%s is used both as %s and as %s", value.script(), value.typ, to))
	return value.term
}

func (tr *translator) fail(err error) {
	if tr.err == nil {
		tr.err = err
	}
}

// param makes a parameter of a translated term.
func param(t *term) asset.Param {
	switch {
	case t.op == opKey:
		return asset.Param{Key: t.text}
	case t.op == opString:
		return asset.Constant(t.text)
	case t.isLeaf():
		return asset.Param{Value: json.RawMessage(t.text)}
	}
	return asset.Param{Expr: t.expression()}
}

// termOf is the way back: the term of a parameter, if a script can say it.
func termOf(p asset.Param) (*term, error) {
	if text, ok := p.Text(); ok {
		return &term{op: opString, text: text}, nil
	}
	switch {
	case p.Key != "":
		return &term{op: opKey, text: p.Key}, nil
	case p.Setting != "":
		return nil, fmt.Errorf("it reads the setting %s", p.Setting)
	case p.IsConstant() && literal(string(p.Value)).op == opString:
		return nil, fmt.Errorf("%s is not a number, a text, true or false", p.Value)
	case p.IsConstant():
		return literal(string(p.Value)), nil
	}
	t, err := expressions.parseValue(p.Expr)
	if err != nil {
		return nil, fmt.Errorf("in %s, %w", p.Expr, err)
	}
	t.each(func(t *term) {
		if t.op == opKey && (t.text == "nil" || t.text == "self") {
			err = errors.New("scripts have no " + t.text)
		}
	})
	return t, err
}
