package runtime

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"

	"github.com/espalier-bt/espalier/internal/text"
)

// Function documents a function that expressions may call.
type Function struct {
	Name string `json:"name"`
	// Params names its arguments: numbers, but for "a" and "b" (vectors or
	// entities), "v" (a vector), "list" (or text) and "value".
	Params []string `json:"params"`
	Doc    string   `json:"doc"`
}

type function struct {
	Function
	lower func(l lowering, args []*operand) (*operand, error)
}

// Functions lists what expressions may call.
func Functions() []Function {
	var all []Function
	for _, f := range functions() {
		all = append(all, f.Function)
	}
	return all
}

func functions() []function {
	define := func(name, params, doc string, lower func(lowering, []*operand) (*operand, error)) function {
		return function{Function{name, strings.Fields(params), doc}, lower}
	}
	return []function{
		define("abs", "x", "x without its sign.", numeric(
			func(x, _, _ int64) int64 { return max(x, -x) }, func(x, _, _ float64) float64 { return math.Abs(x) })),
		define("min", "x y", "The smaller.", numeric(
			func(x, y, _ int64) int64 { return min(x, y) }, func(x, y, _ float64) float64 { return min(x, y) })),
		define("max", "x y", "The larger.", numeric(
			func(x, y, _ int64) int64 { return max(x, y) }, func(x, y, _ float64) float64 { return max(x, y) })),
		define("clamp", "x low high", "x, kept from low to high.", numeric(clamp[int64], clamp[float64])),
		define("floor", "x", "x rounded down, as a float.", floating(math.Floor)),
		define("ceil", "x", "x rounded up, as a float.", floating(math.Ceil)),
		define("round", "x", "The nearest whole number, as a float; halves go away from zero.", floating(math.Round)),
		define("sqrt", "x", "The square root.", floating(math.Sqrt)),
		define("float", "x", "x as a float.", floating(func(x float64) float64 { return x })),
		define("int", "x", "x as an int, with its fraction dropped.", lowerInt),
		define("bitand", "x y", "The bits that two ints both have.", bitwise(func(x, y int64) int64 { return x & y })),
		define("bitor", "x y", "The bits that either of two ints has.", bitwise(func(x, y int64) int64 { return x | y })),
		define("bitxor", "x y", "The bits that just one of two ints has.", bitwise(func(x, y int64) int64 { return x ^ y })),
		define("bitnot", "x", "An int with all its 64 bits flipped.", bitwise(func(x, _ int64) int64 { return ^x })),
		define("string", "value", "Any value as text.", func(_ lowering, args []*operand) (*operand, error) { return args[0].asText(), nil }),
		define("len", "list", "The number of items in a list, or of characters in a text.", lowerLen),
		define("vec", "x y z", "A vector. [x, y, z] means the same.", lowerVec),
		define("length", "v", "The length of a vector.", onPoints(func(v, _ Vec) float64 { return v.Len() })),
		define("dot", "a b", "The dot product.", onPoints(Vec.Dot)),
		define("distance", "a b", "The distance between two vectors or entities.", onPoints(func(a, b Vec) float64 { return a.Sub(b).Len() })),
		define("position", "a", "Where an entity is.", func(l lowering, args []*operand) (*operand, error) {
			at, err := l.point(args[0])
			return vecOperand(at), err
		}),
	}
}

func clamp[T cmp.Ordered](x, low, high T) T { return min(max(x, low), high) }

func (l lowering) call(name string, arguments []ast.Node) (*operand, error) {
	all := functions()
	i := slices.IndexFunc(all, func(f function) bool { return f.Name == name })
	if i < 0 {
		var known []string
		for _, f := range all {
			known = append(known, f.Name)
		}
		return nil, fmt.Errorf("there is no function %.60s%s", name, text.Hint(name, known))
	}
	f := all[i]
	if len(arguments) != len(f.Params) {
		return nil, fmt.Errorf("write it as %s(%s)", name, strings.Join(f.Params, ", "))
	}
	return l.with(func(args []*operand) (*operand, error) {
		o, err := f.lower(l, args)
		if err != nil {
			return nil, fmt.Errorf("in %s(%s): %w", name, strings.Join(f.Params, ", "), err)
		}
		return o, nil
	}, arguments...)
}

// threeOf converts up to three arguments to a kind, filling up with zeros.
func threeOf(k kind, args []*operand) (three [3]*operand, err error) {
	for i := range three {
		if three[i] = constantOperand(Value{kind: k}); i < len(args) {
			if three[i], err = args[i].to(k, nil); err != nil {
				return three, err
			}
		}
	}
	return three, nil
}

// numeric lowers a function that keeps ints whole, if it has a form for them.
func numeric(whole func(x, y, z int64) int64, float func(x, y, z float64) float64) func(lowering, []*operand) (*operand, error) {
	return func(_ lowering, args []*operand) (*operand, error) {
		if o, err := threeOf(kindInt, args); err == nil && whole != nil {
			return intOperand(func(c *Context) int64 { return whole(o[0].integer(c), o[1].integer(c), o[2].integer(c)) }), nil
		}
		o, err := threeOf(kindFloat, args)
		return floatOperand(func(c *Context) float64 {
			return c.checkFinite(float(o[0].float(c), o[1].float(c), o[2].float(c)))
		}), err
	}
}

func floating(f func(float64) float64) func(lowering, []*operand) (*operand, error) {
	return numeric(nil, func(x, _, _ float64) float64 { return f(x) })
}

func bitwise(f func(x, y int64) int64) func(lowering, []*operand) (*operand, error) {
	return func(_ lowering, args []*operand) (*operand, error) {
		o, err := threeOf(kindInt, args)
		return intOperand(func(c *Context) int64 { return f(o[0].integer(c), o[1].integer(c)) }), err
	}
}

func onPoints(f func(a, b Vec) float64) func(lowering, []*operand) (*operand, error) {
	return func(l lowering, args []*operand) (*operand, error) {
		a, errA := l.point(args[0])
		b, errB := l.point(args[len(args)-1])
		return floatOperand(func(c *Context) float64 { return c.checkFinite(f(a(c), b(c))) }), cmp.Or(errA, errB)
	}
}

func lowerInt(_ lowering, args []*operand) (*operand, error) {
	if args[0].kind == kindInt {
		return args[0], nil
	}
	x, err := args[0].to(kindFloat, nil)
	return intOperand(func(c *Context) int64 {
		f := x.float(c)
		if math.Abs(f) >= math.MaxInt64 {
			c.Fail("the number is too large for an int")
			return 0
		}
		return int64(f)
	}), err
}

func lowerLen(_ lowering, args []*operand) (*operand, error) {
	o, count := args[0], utf8.RuneCountInString
	switch {
	case o.kind == kindEntities:
		count = func(packed string) int { return EntityList{packed}.Len() }
	case o.kind == kindVectors:
		count = func(packed string) int { return VecList{packed}.Len() }
	case !o.kind.textual():
		return nil, fmt.Errorf("%s has no items", o.kind.wanted())
	}
	return intOperand(func(c *Context) int64 { return int64(count(o.text(c))) }), nil
}

func lowerVec(_ lowering, args []*operand) (*operand, error) {
	o, err := threeOf(kindFloat, args)
	return vecOperand(func(c *Context) Vec { return Vec{o[0].float(c), o[1].float(c), o[2].float(c)} }), err
}

// asText gives text as it is, and any other value as JSON.
func (o *operand) asText() *operand {
	if o.kind.textual() && o.kind < kindEntities {
		return textOperand(kindString, nil, o.text)
	}
	return textOperand(kindString, nil, func(c *Context) string {
		switch v := o.value(c); {
		case v.kind == kindInt:
			c.bytes = strconv.AppendInt(c.bytes[:0], v.Int(), 10)
		case v.kind == kindBool:
			return strconv.FormatBool(v.Bool())
		case v.kind == kindFloat && math.Abs(v.Float()) < 1e21 && math.Abs(v.Float()) >= 1e-6:
			c.bytes = strconv.AppendFloat(c.bytes[:0], v.Float(), 'f', -1, 64)
		default:
			return v.String()
		}
		return c.intern()
	})
}
