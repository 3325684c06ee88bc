package runtime

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
)

// operand is a compiled parameter or expression. It has the function for its
// kind, so that reading it needs no boxing.
type operand struct {
	kind   kind
	values []string

	boolean func(*Context) bool
	integer func(*Context) int64
	float   func(*Context) float64
	text    func(*Context) string
	vector  func(*Context) Vec
	// entity is set for an entity, also where it stands for its place.
	entity func(*Context) string

	constant *Value
	// raw is a constant's JSON, which may read differently as another type.
	raw json.RawMessage
	// slot is set for a bare key, and equals for a test of one word of the block.
	slot   *slot
	equals *wordTest
}

type wordTest struct {
	at     int32
	word   uint64
	negate bool
}

func boolOperand(f func(*Context) bool) *operand { return &operand{kind: kindBool, boolean: f} }

func intOperand(f func(*Context) int64) *operand { return &operand{kind: kindInt, integer: f} }

func floatOperand(f func(*Context) float64) *operand { return &operand{kind: kindFloat, float: f} }

func vecOperand(f func(*Context) Vec) *operand { return &operand{kind: kindVector, vector: f} }

func textOperand(k kind, values []string, f func(*Context) string) *operand {
	o := &operand{kind: k, values: values, text: f}
	if k == kindEntity {
		o.entity = f
	}
	return o
}

// valueOperand makes an operand of a function that returns Values of one kind.
func valueOperand(k kind, values []string, read func(*Context) Value) *operand {
	switch k {
	case kindNil:
		return &operand{}
	case kindBool:
		return boolOperand(func(c *Context) bool { return read(c).bits != 0 })
	case kindInt:
		return intOperand(func(c *Context) int64 { return read(c).Int() })
	case kindFloat:
		return floatOperand(func(c *Context) float64 { return read(c).Float() })
	case kindVector:
		return vecOperand(func(c *Context) Vec { return read(c).Vec() })
	}
	return textOperand(k, values, func(c *Context) string { return read(c).text })
}

func constantOperand(v Value) *operand {
	o := valueOperand(v.kind, nil, func(*Context) Value { return v })
	switch n, f := v.Int(), v.Float(); v.kind {
	case kindInt:
		o.integer = func(*Context) int64 { return n }
	case kindFloat:
		o.float = func(*Context) float64 { return f }
	}
	o.constant = &v
	return o
}

func slotOperand(s *slot) (o *operand) {
	switch at := s.at; s.kind {
	case kindBool:
		o = wordOperand(at, 0, true)
	case kindInt:
		o = intOperand(func(c *Context) int64 { return *c.number(at) })
	case kindFloat:
		o = floatOperand(func(c *Context) float64 { return math.Float64frombits(*c.word(at)) })
	case kindVector:
		o = vecOperand(func(c *Context) Vec { return *c.vec(at) })
	case kindEnum:
		o = textOperand(kindEnum, s.values, func(c *Context) string { return s.values[*c.word(at)] })
	default:
		o = textOperand(s.kind, nil, func(c *Context) string { return c.world.texts.text(*c.word(at)) })
	}
	o.slot = s
	return o
}

func wordOperand(at int32, word uint64, negate bool) *operand {
	o := boolOperand(func(c *Context) bool { return (*c.word(at) == word) != negate })
	o.equals = &wordTest{at, word, negate}
	return o
}

func (o *operand) value(c *Context) Value {
	switch o.kind {
	case kindNil:
		return Value{}
	case kindBool:
		return Value{kind: kindBool, bits: boolBits(o.boolean(c))}
	case kindInt:
		return Value{kind: kindInt, bits: uint64(o.integer(c))}
	case kindFloat:
		return Value{kind: kindFloat, bits: math.Float64bits(o.float(c))}
	case kindVector:
		return Value{kind: kindVector, vec: o.vector(c)}
	}
	return Value{kind: o.kind, text: o.text(c)}
}

// isSet tests for true, not zero, not empty, or not the first value of an enum.
func (o *operand) isSet() *operand {
	if o.slot != nil && o.kind != kindVector {
		return wordOperand(o.slot.at, 0, true)
	}
	return boolOperand(func(c *Context) bool { return o.value(c).Bool() })
}

func (o *operand) not() *operand {
	if t := o.equals; t != nil {
		return wordOperand(t.at, t.word, !t.negate)
	}
	f := o.boolean
	return boolOperand(func(c *Context) bool { return !f(c) })
}

// to converts an operand for a key or a parameter of a kind.
func (o *operand) to(k kind, values []string) (*operand, error) {
	switch {
	case o.raw != nil:
		v, err := parseAs(k, values, o.raw)
		return constantOperand(v), err
	case o.constant != nil:
		if v, ok := o.constant.convert(k, values); ok {
			return constantOperand(v), nil
		}
		if k == kindEnum {
			return nil, fmt.Errorf("%v is not one of %s", o.constant, strings.Join(values, ", "))
		}
	case k == kindEnum && (o.kind == kindString || o.kind == k):
		return textOperand(k, values, func(c *Context) string {
			v, ok := ValueOf(o.text(c)).convert(k, values)
			if !ok {
				c.Fail(fmt.Sprintf("%q is not one of %s", v.text, strings.Join(values, ", ")))
			}
			return v.text
		}), nil
	case o.kind == k:
		return o, nil
	case o.kind == kindInt && k == kindFloat:
		f := o.integer
		return floatOperand(func(c *Context) float64 { return float64(f(c)) }), nil
	case k == kindString && (o.kind == kindEnum || o.kind == kindEntity), k == kindEntity && o.kind == kindString:
		return textOperand(k, nil, o.text), nil
	}
	return nil, fmt.Errorf("it gives %s, where %s is needed", o.kind.wanted(), k.wanted())
}

// place converts a vector or an entity to a vector, and says if that reads the world.
func (o *operand) place(u *uses) (*operand, error) {
	if o.kind != kindEntity && o.kind != kindString {
		return o.to(kindVector, nil)
	}
	u.world = true
	id := o.text
	located := vecOperand(func(c *Context) Vec { return c.locate(id(c)) })
	located.entity = id
	return located, nil
}

// uses is what a part's parameters read and write.
type uses struct {
	reads, writes []*slot
	settings      []int
	world         bool
}
