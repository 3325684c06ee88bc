package runtime

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
)

// names gives an expression its keys and settings.
type names interface {
	key(name string) (*operand, error)
	setting(name string) (*operand, error)
}

// lowering turns expr-lang's syntax tree into typed closures, so that a tick allocates nothing.
type lowering struct {
	names
	uses *uses
}

func compileExpr(source string, scope names, u *uses) (*operand, error) {
	if len(source) > MaxExpressionBytes {
		return nil, fmt.Errorf("an expression may be at most %d bytes long", MaxExpressionBytes)
	}
	if strings.TrimSpace(source) == "" {
		return nil, errors.New("the expression is empty")
	}
	tree, err := parser.Parse(source)
	if syntax, ok := errors.AsType[*file.Error](err); ok {
		return nil, fmt.Errorf("%s, at character %d of the expression", syntax.Message, syntax.Column+1)
	} else if err != nil {
		return nil, err
	}
	return lowering{scope, u}.lower(tree.Node)
}

func (l lowering) lower(node ast.Node) (*operand, error) {
	switch n := node.(type) {
	case *ast.NilNode:
		return constantOperand(Value{}), nil
	case *ast.BoolNode:
		return constantOperand(ValueOf(n.Value)), nil
	case *ast.IntegerNode:
		return constantOperand(ValueOf(n.Value)), nil
	case *ast.FloatNode:
		return constantOperand(ValueOf(n.Value)), nil
	case *ast.StringNode:
		return constantOperand(ValueOf(n.Value)), nil
	case *ast.IdentifierNode:
		return l.key(n.Value)
	case *ast.MemberNode:
		return l.member(n)
	case *ast.UnaryNode:
		return l.with(func(o []*operand) (*operand, error) { return unary(n.Operator, o[0]) }, n.Node)
	case *ast.BinaryNode:
		if list, ok := n.Right.(*ast.ArrayNode); ok && n.Operator == "in" {
			return l.with(oneOf, append([]ast.Node{n.Left}, list.Nodes...)...)
		}
		return l.with(func(o []*operand) (*operand, error) { return applyBinary(n.Operator, o[0], o[1]) }, n.Left, n.Right)
	case *ast.ConditionalNode:
		return l.with(conditional, n.Cond, n.Exp1, n.Exp2)
	case *ast.ArrayNode:
		return l.call("vec", n.Nodes)
	case *ast.BuiltinNode:
		return l.call(n.Name, n.Arguments)
	case *ast.CallNode:
		return l.call(n.Callee.String(), n.Arguments)
	}
	return nil, fmt.Errorf("%.60s is not something that an expression can do here", node.String())
}

// with lowers some nodes, and combines them.
func (l lowering) with(combine func([]*operand) (*operand, error), nodes ...ast.Node) (*operand, error) {
	operands := make([]*operand, len(nodes))
	for i, node := range nodes {
		var err error
		if operands[i], err = l.lower(node); err != nil {
			return nil, err
		}
	}
	return combine(operands)
}

func (l lowering) member(n *ast.MemberNode) (*operand, error) {
	property, ok := n.Property.(*ast.StringNode)
	if !ok {
		return nil, errors.New("a list has no numbered places; use ForEach or PickBest")
	}
	if base, ok := n.Node.(*ast.IdentifierNode); ok && base.Value == "settings" {
		if _, err := l.key(base.Value); err != nil {
			return l.setting(property.Value)
		}
	}
	axis := strings.Index("xyz", property.Value)
	if len(property.Value) != 1 || axis < 0 {
		return nil, fmt.Errorf("there is no .%s; a vector has .x, .y and .z", property.Value)
	}
	return l.with(func(o []*operand) (*operand, error) {
		at, err := l.point(o[0])
		return floatOperand(func(c *Context) float64 {
			v := at(c)
			return [...]float64{v.X, v.Y, v.Z}[axis]
		}), err
	}, n.Node)
}

// point reads a vector or an entity's place, for which being unset is an error.
func (l lowering) point(o *operand) (func(*Context) Vec, error) {
	placed, err := o.place(l.uses)
	if err != nil {
		return nil, err
	}
	return mustBeSet(placed), nil
}

func mustBeSet(o *operand) func(*Context) Vec {
	return func(c *Context) Vec {
		v := o.vector(c)
		if !v.IsSet() {
			c.Fail("the vector is not set")
			return Vec{}
		}
		return v
	}
}

func unary(operator string, o *operand) (*operand, error) {
	switch {
	case operator == "!" || operator == "not":
		if o.kind != kindBool {
			return nil, fmt.Errorf("%s needs true or false, not %s", operator, o.kind.wanted())
		}
		return o.not(), nil
	case operator == "+" && o.kind.numeric():
		return o, nil
	case o.constant != nil && o.kind == kindInt:
		return constantOperand(ValueOf(-o.constant.Int())), nil
	}
	return arithmetic("*", o, constantOperand(ValueOf(-1)))
}

func conditional(o []*operand) (*operand, error) {
	if o[0].kind != kindBool {
		return nil, fmt.Errorf("before ? there must be true or false, not %s", o[0].kind.wanted())
	}
	test := o[0].boolean
	a, b, ok := unify(o[1], o[2])
	if !ok {
		return nil, fmt.Errorf("one side of : gives %s and the other %s", o[1].kind.wanted(), o[2].kind.wanted())
	}
	return valueOperand(a.kind, a.values, func(c *Context) Value {
		if test(c) {
			return a.value(c)
		}
		return b.value(c)
	}), nil
}

// unify converts two operands to one kind.
func unify(a, b *operand) (_, _ *operand, ok bool) {
	if a.kind == b.kind {
		if a.kind == kindEnum {
			return textOperand(kindString, nil, a.text), textOperand(kindString, nil, b.text), true
		}
		return a, b, true
	}
	k, values := max(a.kind, b.kind), slices.Concat(a.values, b.values)
	if k == kindEnum && a.constant == nil && b.constant == nil {
		k = kindString
	}
	a, errA := a.to(k, values)
	b, errB := b.to(k, values)
	return a, b, errA == nil && errB == nil
}

func oneOf(o []*operand) (*operand, error) {
	found := constantOperand(ValueOf(false))
	for _, candidate := range o[1:] {
		equal, err := applyBinary("==", o[0], candidate)
		if err != nil {
			return nil, err
		}
		found, _ = applyBinary("||", found, equal)
	}
	return found, nil
}
