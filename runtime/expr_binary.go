package runtime

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

func mismatch(operator string, a, b *operand) error {
	for _, pair := range [][2]*operand{{a, b}, {b, a}} {
		if enum, other := pair[0], pair[1]; enum.kind == kindEnum && other.constant != nil && other.kind == kindString {
			return fmt.Errorf("%v is not one of %s", other.constant, strings.Join(enum.values, ", "))
		}
	}
	return fmt.Errorf("%s cannot take %s and %s", operator, a.kind.wanted(), b.kind.wanted())
}

// applyBinary applies an operator to two operands.
func applyBinary(operator string, a, b *operand) (*operand, error) {
	switch operator {
	case "&&", "and", "||", "or":
		if a.kind != kindBool || b.kind != kindBool {
			return nil, mismatch(operator, a, b)
		}
		f, g := a.boolean, b.boolean
		if operator == "&&" || operator == "and" {
			return boolOperand(func(c *Context) bool { return f(c) && g(c) }), nil
		}
		return boolOperand(func(c *Context) bool { return f(c) || g(c) }), nil
	case "==", "!=":
		equal, err := equality(operator, a, b)
		if err == nil && operator == "!=" {
			equal = equal.not()
		}
		return equal, err
	case "<", "<=", ">", ">=":
		return ordering(operator, a, b)
	case "in":
		return containment(operator, b, a)
	case "contains", "startsWith", "endsWith":
		return containment(operator, a, b)
	}
	return arithmetic(operator, a, b)
}

func equality(operator string, a, b *operand) (*operand, error) {
	x, y, ok := unify(a, b)
	if !ok {
		return nil, mismatch(operator, a, b)
	}
	if a.slot != nil && y.constant != nil && y.kind == a.kind {
		switch a.kind {
		case kindBool, kindInt:
			return wordOperand(a.slot.at, y.constant.bits, false), nil
		case kindEnum:
			return wordOperand(a.slot.at, uint64(slices.Index(a.values, y.constant.text)), false), nil
		}
	}
	switch x.kind {
	case kindInt:
		return compare("==", x.integer, y.integer), nil
	case kindFloat:
		return compare("==", x.float, y.float), nil
	}
	return boolOperand(func(c *Context) bool { return x.value(c).Equal(y.value(c)) }), nil
}

func ordering(operator string, a, b *operand) (*operand, error) {
	// An enum is ordered as its values are listed.
	if enum := cmp.Or(enumOf(a), enumOf(b)); enum != nil {
		x, errA := a.to(kindEnum, enum.values)
		y, errB := b.to(kindEnum, enum.values)
		if errA != nil || errB != nil {
			return nil, mismatch(operator, a, b)
		}
		rank := func(o *operand) func(*Context) int {
			return func(c *Context) int { return slices.Index(enum.values, o.text(c)) }
		}
		return compare(operator, rank(x), rank(y)), nil
	}
	switch x, y, ok := unify(a, b); {
	case ok && x.kind == kindInt:
		return compare(operator, x.integer, y.integer), nil
	case ok && x.kind == kindFloat:
		return compare(operator, x.float, y.float), nil
	case ok && x.kind == kindString:
		return compare(operator, x.text, y.text), nil
	}
	return nil, mismatch(operator, a, b)
}

func enumOf(o *operand) *operand {
	if o.kind == kindEnum {
		return o
	}
	return nil
}

func compare[T cmp.Ordered](operator string, f, g func(*Context) T) *operand {
	switch operator {
	case "<":
		return boolOperand(func(c *Context) bool { return f(c) < g(c) })
	case "<=":
		return boolOperand(func(c *Context) bool { return f(c) <= g(c) })
	case ">":
		return boolOperand(func(c *Context) bool { return f(c) > g(c) })
	case ">=":
		return boolOperand(func(c *Context) bool { return f(c) >= g(c) })
	}
	return boolOperand(func(c *Context) bool { return f(c) == g(c) })
}

func containment(operator string, whole, piece *operand) (*operand, error) {
	plainText := func(o *operand) bool { return o.kind.textual() && o.kind < kindEntities }
	listTest := operator == "in" || operator == "contains"
	switch {
	case plainText(whole) && plainText(piece):
		test := map[string]func(string, string) bool{"startsWith": strings.HasPrefix, "endsWith": strings.HasSuffix}[operator]
		if listTest {
			test = strings.Contains
		}
		return boolOperand(func(c *Context) bool { return test(whole.text(c), piece.text(c)) }), nil
	case listTest && whole.kind == kindEntities && plainText(piece):
		return boolOperand(func(c *Context) bool { return EntityList{whole.text(c)}.has(Entity(piece.text(c))) }), nil
	case listTest && whole.kind == kindVectors && piece.kind == kindVector:
		return boolOperand(func(c *Context) bool {
			list, v := VecList{whole.text(c)}, piece.vector(c)
			for i := range list.Len() {
				if list.At(i) == v {
					return true
				}
			}
			return false
		}), nil
	}
	return nil, mismatch(operator, whole, piece)
}

const divisionByZero = "division by zero"

func arithmetic(operator string, a, b *operand) (*operand, error) {
	switch {
	case a.kind == kindVector || b.kind == kindVector:
		return vectorArithmetic(operator, a, b)
	case operator == "+" && a.kind.textual() && b.kind.textual() && max(a.kind, b.kind) < kindEntities:
		return textOperand(kindString, nil, func(c *Context) string {
			left, right := a.text(c), b.text(c)
			c.bytes = append(append(c.bytes[:0], left...), right...)
			return c.intern()
		}), nil
	case !a.kind.numeric() || !b.kind.numeric():
		return nil, mismatch(operator, a, b)
	case a.kind == kindInt && b.kind == kindInt:
		if o := intArithmetic(operator, a.integer, b.integer); o != nil {
			return o, nil
		}
	}
	apply := floatOperators[operator]
	if apply == nil {
		return nil, fmt.Errorf("an expression cannot use %s here", operator)
	}
	f, g, divides := a.asFloat(), b.asFloat(), operator == "/" || operator == "%"
	return floatOperand(func(c *Context) float64 {
		x, y := f(c), g(c)
		if divides && y == 0 {
			c.Fail(divisionByZero)
		}
		return c.checkFinite(apply(x, y))
	}), nil
}

var floatOperators = map[string]func(x, y float64) float64{
	"+": func(x, y float64) float64 { return x + y },
	"-": func(x, y float64) float64 { return x - y },
	"*": func(x, y float64) float64 { return x * y },
	"/": func(x, y float64) float64 { return x / y },
	"%": math.Mod, "**": math.Pow, "^": math.Pow,
}

func (o *operand) asFloat() func(*Context) float64 {
	widened, _ := o.to(kindFloat, nil) // Callers have checked that it is a number.
	return widened.float
}

func (c *Context) checkFinite(f float64) float64 {
	if finite(f) {
		return f
	}
	c.Fail("the result is not a finite number")
	return 0
}

func intArithmetic(operator string, f, g func(*Context) int64) *operand {
	switch operator {
	case "+":
		return intOperand(func(c *Context) int64 { return f(c) + g(c) })
	case "-":
		return intOperand(func(c *Context) int64 { return f(c) - g(c) })
	case "*":
		return intOperand(func(c *Context) int64 { return f(c) * g(c) })
	case "%":
		return intOperand(func(c *Context) int64 {
			x, y := f(c), g(c)
			if y == 0 {
				c.Fail(divisionByZero)
				return 0
			}
			return x % y
		})
	}
	return nil
}

func vectorArithmetic(operator string, a, b *operand) (*operand, error) {
	var apply func(*Context) Vec
	switch {
	case a.kind == b.kind && (operator == "+" || operator == "-"):
		f, g, combine := mustBeSet(a), mustBeSet(b), Vec.Add
		if operator == "-" {
			combine = Vec.Sub
		}
		apply = func(c *Context) Vec { return combine(f(c), g(c)) }
	case a.kind.numeric() && operator == "*":
		return vectorArithmetic(operator, b, a)
	case b.kind.numeric() && operator == "*":
		f, k := mustBeSet(a), b.asFloat()
		apply = func(c *Context) Vec { return f(c).Scale(k(c)) }
	case b.kind.numeric() && operator == "/":
		f, k := mustBeSet(a), b.asFloat()
		apply = func(c *Context) Vec {
			v, by := f(c), k(c)
			if by == 0 {
				c.Fail(divisionByZero)
			}
			return Vec{v.X / by, v.Y / by, v.Z / by}
		}
	default:
		return nil, mismatch(operator, a, b)
	}
	return vecOperand(func(c *Context) Vec {
		v := apply(c)
		return Vec{c.checkFinite(v.X), c.checkFinite(v.Y), c.checkFinite(v.Z)}
	}), nil
}
