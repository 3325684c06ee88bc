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

// bitFunctions are what our expressions have for a script's bitwise operators.
var bitFunctions = map[string]string{"&": "bitand", "|": "bitor", "^": "bitxor", "~": "bitnot"}

func (t *term) isBitwise() bool { return bitFunctions[t.op] != "" }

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

// language is one of the two that terms are read from and printed in.
type language bool

const (
	scripts     language = false
	expressions language = true
)

// quote writes a text. A script's have no escapes.
func (l language) quote(text string) string {
	switch {
	case l == expressions:
		return strconv.Quote(text)
	case strings.Contains(text, "'"):
		return `"` + text + `"`
	}
	return "'" + text + "'"
}

// brackets reports whether an operand needs them, in a place that takes operators of at least this precedence.
func (l language) brackets(t, operand *term, least int) bool {
	switch {
	case operand.isLeaf() || l == expressions && (t.isBitwise() || operand.isBitwise()):
		return false
	case t.isBitwise() || operand.isBitwise():
		// A script cannot mix these with arithmetic unless brackets part them.
		return operand.op != t.op || len(t.args) == 1 || precedence[operand.op] < least
	}
	return len(operand.args) > 1 && precedence[operand.op] < least || len(t.args) == 1 && operand.op == "-"
}

func (t *term) print(l language) string {
	arg := func(i, least int) string {
		if l.brackets(t, t.args[i], least) {
			return "(" + t.args[i].print(l) + ")"
		}
		return t.args[i].print(l)
	}
	level := precedence[t.op]
	switch {
	case t.op == opString:
		return l.quote(t.text)
	case t.isLeaf():
		return t.text
	case l == expressions && t.op == "~":
		return bitFunctions[t.op] + "(" + arg(0, 0) + ")"
	case l == expressions && t.isBitwise():
		return bitFunctions[t.op] + "(" + arg(0, 0) + ", " + arg(1, 0) + ")"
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
func (t *term) expression() string { return t.print(expressions) }

// script prints the term in BehaviorTree.CPP's.
func (t *term) script() string { return t.print(scripts) }

// each visits the term and all within it.
func (t *term) each(visit func(*term)) {
	visit(t)
	for _, a := range t.args {
		a.each(visit)
	}
}
