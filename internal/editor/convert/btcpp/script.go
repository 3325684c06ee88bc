package btcpp

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// maxScriptBytes bounds one script, and so the depth of its terms.
const maxScriptBytes = 4096

// statement is a term, assigned to a key if there is one.
type statement struct {
	key   string
	value *term
}

var (
	tokenPattern = regexp.MustCompile(`^(?:0[xX][0-9a-fA-F]+|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?|@?[\pL_][\pL\pN_]*|'[^']*'|"(?:[^"\\]|\\.)*"|[-+*/:=!<>]=|&&|\|\||\.\.|\S)`)
	namePattern  = regexp.MustCompile(`^@?[\pL_]`)
	precedence   = map[string]int{
		opChoice: 1, "||": 2, "&&": 3, "==": 4, "!=": 4, "<": 4, "<=": 4, ">": 4, ">=": 4,
		"|": 5, "^": 5, "&": 6, "..": 7, "+": 8, "-": 8, "*": 9, "/": 9,
	}
)

func isComparison(op string) bool { return precedence[op] == precedence["=="] }

// parser holds the tokens that are left. After an error it reads no more.
type parser struct {
	language language
	tokens   []string
	err      error
}

func (l language) parse(code string) ([]statement, error) {
	if len(code) > maxScriptBytes {
		return nil, fmt.Errorf("it is longer than the limit of %d bytes", maxScriptBytes)
	}
	p := &parser{language: l}
	for code = strings.TrimSpace(code); code != ""; code = strings.TrimSpace(code) {
		token := tokenPattern.FindString(code)
		p.tokens, code = append(p.tokens, token), code[len(token):]
	}
	var statements []statement
	for len(p.tokens) > 0 {
		if p.take(";") {
			continue
		}
		statements = append(statements, p.statement())
		if len(p.tokens) > 0 && !p.take(";") {
			p.unexpected()
		}
	}
	if p.err == nil && statements == nil {
		return nil, errors.New("it is empty")
	}
	return statements, p.err
}

// parseValue reads code that only gives a value.
func (l language) parseValue(code string) (*term, error) {
	statements, err := l.parse(code)
	if err != nil {
		return nil, err
	}
	if len(statements) > 1 || statements[0].key != "" {
		return nil, errors.New("it assigns, and conditions here change nothing")
	}
	return statements[0].value, nil
}

func (p *parser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *parser) next() string {
	token := p.peek()
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return token
}

func (p *parser) take(token string) bool { return p.peek() == token && p.next() == token }

func (p *parser) unexpected() *term {
	switch {
	case p.err != nil:
	case len(p.tokens) == 0:
		p.err = errors.New("it ends too soon")
	default:
		p.err = fmt.Errorf("%s has no equivalent at that place", p.peek())
	}
	p.tokens = nil
	return &term{op: opBool, text: "false"}
}

func (p *parser) statement() statement {
	if len(p.tokens) < 2 || !namePattern.MatchString(p.peek()) || !slices.Contains([]string{":=", "=", "+=", "-=", "*=", "/="}, p.tokens[1]) {
		return statement{value: p.choice()}
	}
	key, op, value := p.next(), p.next()[:1], p.choice()
	if precedence[op] > 0 {
		value = apply(op, &term{op: opKey, text: key}, value)
	}
	return statement{key, value}
}

func (p *parser) choice() *term {
	condition := p.binary(precedence[opChoice] + 1)
	if !p.take("?") {
		return condition
	}
	then := p.choice()
	if !p.take(":") {
		return p.unexpected()
	}
	return apply(opChoice, condition, then, p.choice())
}

func (p *parser) binary(least int) *term {
	left := p.operand()
	var chained *term
	for precedence[p.peek()] >= least {
		if p.language == expressions && bitFunctions[p.peek()] != "" { // there ^ is a power, and | a pipe
			return p.unexpected()
		}
		op := p.next()
		right := p.binary(precedence[op] + 1)
		if chained != nil && chained.isLeaf() && isComparison(op) { // a < b < c
			left = apply("&&", left, apply(op, chained, right))
		} else {
			left = apply(op, left, right)
		}
		if chained = nil; isComparison(op) {
			chained = right
		}
	}
	return left
}

func (p *parser) operand() *term {
	switch token := p.peek(); {
	case token == "!" || token == "-" || token == "~" && p.language == scripts:
		op, operand := p.next(), p.operand()
		if op == "-" && operand.op == opNumber && operand.text[0] != '-' {
			return &term{op: opNumber, text: "-" + operand.text}
		}
		return apply(op, operand)
	case p.take("("):
		if inner := p.choice(); p.take(")") {
			return inner
		}
	case token == "true" || token == "false":
		return &term{op: opBool, text: p.next()}
	case len(token) > 1 && token[0] == '\'':
		return &term{op: opString, text: p.next()[1 : len(token)-1]}
	case len(token) > 1 && token[0] == '"':
		text, err := strconv.Unquote(p.next())
		if err != nil {
			text = token[1 : len(token)-1]
		}
		return &term{op: opString, text: text}
	case p.language == expressions && namePattern.MatchString(token) && len(p.tokens) > 1 && p.tokens[1] == "(":
		return p.call()
	case namePattern.MatchString(token):
		return &term{op: opKey, text: p.next()}
	default:
		if number := literal(token); number.op == opNumber {
			p.next()
			return number
		}
	}
	return p.unexpected()
}

// call reads a call of one of our functions, if a script has a way to say it.
func (p *parser) call() *term {
	if p.take("string") {
		return apply("..", &term{op: opString}, p.operand())
	}
	for op, name := range bitFunctions {
		if !p.take(name) {
			continue
		}
		p.next()
		t := apply(op, p.bits())
		if op != "~" && p.take(",") {
			t.args = append(t.args, p.bits())
		}
		if op != "~" && len(t.args) == 1 || !p.take(")") {
			break
		}
		return t
	}
	return p.unexpected()
}

// bits reads an argument of a bitwise function. A script needs no int() around one.
func (p *parser) bits() *term {
	if len(p.tokens) > 1 && p.tokens[1] == "(" && p.take("int") {
		return p.operand()
	}
	return p.choice()
}

var numberPattern = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d*)?([eE][-+]?\d+)?$|^0[xX][0-9a-fA-F]+$`)

// literal reads a port's text as the value that it looks like.
func literal(text string) *term {
	if text == "true" || text == "false" {
		return &term{op: opBool, text: text}
	}
	if numberPattern.MatchString(text) {
		if whole, err := strconv.ParseInt(text, 0, 64); err == nil {
			return &term{op: opNumber, text: strconv.FormatInt(whole, 10)}
		}
		if number, err := strconv.ParseFloat(text, 64); err == nil {
			digits := draft.FormatFloat(number)
			if !strings.ContainsAny(digits, ".e") && number == math.Trunc(number) {
				digits += ".0"
			}
			return &term{op: opNumber, text: digits}
		}
	}
	return &term{op: opString, text: text}
}
