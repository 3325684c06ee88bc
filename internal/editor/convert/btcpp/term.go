package btcpp

import (
	"math"
	"strconv"
	"strings"
)

// term is a piece of a script. BehaviorTree.CPP's scripts and our expressions
// share most of their grammar, so one parser and one printer serve both ways.
type term struct {
	// op is an operator, or one of the kinds of leaf below.
	op   string
	text string
	args []*term
}

const (
	opKey    = "key"
	opNumber = "number"
	opString = "string"
	opBool   = "bool"
	opChoice = "?:"
	opToInt  = "int("
	opToText = "string("
)

func apply(op string, args ...*term) *term { return &term{op: op, args: args} }

func (t *term) isLeaf() bool { return len(t.args) == 0 }

// not returns the opposite of a condition, as plainly as it can.
func not(t *term) *term {
	if t.op == "!" {
		return t.args[0]
	}
	if opposite := map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}[t.op]; opposite != "" {
		return apply(opposite, t.args...)
	}
	return apply("!", t)
}

// print writes the term with the quotes of one of the two languages.
func (t *term) print(quote func(string) string) string {
	arg := func(i, least int) string {
		a := t.args[i]
		if len(a.args) > 1 && precedence[a.op] < least || len(t.args) == 1 && a.op == "-" {
			return "(" + a.print(quote) + ")"
		}
		return a.print(quote)
	}
	level := precedence[t.op]
	switch {
	case t.op == opString:
		return quote(t.text)
	case t.isLeaf():
		return t.text
	case t.op == opToInt || t.op == opToText:
		return t.op + arg(0, 0) + ")"
	case len(t.args) == 1:
		return t.op + arg(0, math.MaxInt)
	case t.op == opChoice:
		return arg(0, level+1) + " ? " + arg(1, level+1) + " : " + arg(2, level+1)
	case isComparison(t.op):
		return arg(0, level+1) + " " + t.op + " " + arg(1, level+1)
	case t.op == "||" && t.args[0].op != "||":
		// Brackets spare the reader the precedence of && over ||.
		return arg(0, level+2) + " || " + arg(1, level+2)
	case t.op == "||":
		return arg(0, level) + " || " + arg(1, level+2)
	}
	return arg(0, level) + " " + t.op + " " + arg(1, level+1)
}

// expression prints the term in our language.
func (t *term) expression() string { return t.print(strconv.Quote) }

// script prints the term in BehaviorTree.CPP's, whose strings have no escapes.
func (t *term) script() string {
	return t.print(func(text string) string {
		if strings.Contains(text, "'") {
			return `"` + text + `"`
		}
		return "'" + text + "'"
	})
}

// each visits the term and all within it.
func (t *term) each(visit func(*term)) {
	visit(t)
	for _, a := range t.args {
		a.each(visit)
	}
}
