package runtime

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// Data lists the Go types that stand for the types of keys. An enum is a string.
type Data interface {
	bool | int | int64 | float64 | string | Vec | Entity | EntityList | VecList | Value
}

// kind is an asset.Type as a small number.
type kind uint8

const (
	kindNil kind = iota
	kindBool
	kindInt
	kindFloat
	kindString
	kindEnum
	kindVector
	kindEntity
	kindEntities
	kindVectors
)

var kindTypes = [...]asset.Type{
	"nil", asset.Bool, asset.Int, asset.Float, asset.String, asset.Enum,
	asset.Vector, asset.Entity, asset.EntityList, asset.VectorList,
}

func kindOf(t asset.Type) kind { return kind(max(slices.Index(kindTypes[:], t), 0)) }

func (k kind) String() string { return string(kindTypes[k]) }

func (k kind) numeric() bool { return k == kindInt || k == kindFloat }

// textual kinds are held in Value.text.
func (k kind) textual() bool { return k >= kindString && k != kindVector }

// handled kinds are held in a block as a handle into the string table.
func (k kind) handled() bool { return k.textual() && k != kindEnum }

// Value is a value of any type. The zero Value is nil. Compare with [Value.Equal].
type Value struct {
	kind kind
	bits uint64
	text string
	vec  Vec
}

// ValueOf wraps a Go value.
func ValueOf[V Data](v V) Value {
	switch v := any(v).(type) {
	case bool:
		return Value{kind: kindBool, bits: boolBits(v)}
	case int:
		return Value{kind: kindInt, bits: uint64(v)}
	case int64:
		return Value{kind: kindInt, bits: uint64(v)}
	case float64:
		return Value{kind: kindFloat, bits: math.Float64bits(v)}
	case string:
		return Value{kind: kindString, text: v}
	case Vec:
		return Value{kind: kindVector, vec: v}
	case Entity:
		return Value{kind: kindEntity, text: string(v)}
	case EntityList:
		return Value{kind: kindEntities, text: v.packed}
	case VecList:
		return Value{kind: kindVectors, text: v.packed}
	case Value:
		return v
	}
	return Value{}
}

// as unwraps a value whose kind fits V.
func as[V Data](v Value) (out V) {
	switch p := any(&out).(type) {
	case *bool:
		*p = v.Bool()
	case *int:
		*p = int(v.Int())
	case *int64:
		*p = v.Int()
	case *float64:
		*p = v.Float()
	case *string:
		*p = v.text
	case *Vec:
		*p = v.Vec()
	case *Entity:
		*p = Entity(v.text)
	case *EntityList:
		*p = v.Entities()
	case *VecList:
		*p = v.Vecs()
	case *Value:
		*p = v
	}
	return out
}

func boolBits(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func zeroValue(k kind, values []string) Value {
	v := Value{kind: k}
	if k == kindVector {
		v.vec = NoVec()
	} else if k == kindEnum && len(values) > 0 {
		v.text = values[0]
	}
	return v
}

// Type returns the value's type, or "nil".
func (v Value) Type() asset.Type { return kindTypes[v.kind] }

// Bool reports whether the value is set: true, not zero, not empty.
func (v Value) Bool() bool {
	switch v.kind {
	case kindFloat:
		return v.Float() != 0
	case kindVector:
		return v.vec.IsSet()
	}
	return v.bits != 0 || v.text != ""
}

// Int returns an int, or 0.
func (v Value) Int() int64 {
	if v.kind == kindFloat {
		return 0
	}
	return int64(v.bits)
}

// Float returns a number, or 0.
func (v Value) Float() float64 {
	if v.kind == kindFloat {
		return math.Float64frombits(v.bits)
	}
	return float64(int64(v.bits))
}

// Text returns a string, an enum's value or an entity's id, or "".
func (v Value) Text() string {
	if v.kind >= kindEntities {
		return ""
	}
	return v.text
}

// Vec returns a vector, or an unset one.
func (v Value) Vec() Vec {
	if v.kind != kindVector {
		return NoVec()
	}
	return v.vec
}

// Entities returns a list of entities, or an empty one.
func (v Value) Entities() EntityList {
	if v.kind != kindEntities {
		return EntityList{}
	}
	return EntityList{v.text}
}

// Vecs returns a list of vectors, or an empty one.
func (v Value) Vecs() VecList {
	if v.kind != kindVectors {
		return VecList{}
	}
	return VecList{v.text}
}

// Equal reports whether two values have the same type and content.
func (v Value) Equal(o Value) bool {
	return v.kind == o.kind && v.bits == o.bits && v.text == o.text && v.vec.equal(o.vec)
}

// convert makes v fit a key: an int widens, nil unsets, and text takes the key's type.
func (v Value) convert(to kind, values []string) (Value, bool) {
	switch {
	case to == kindEnum:
		return Value{kind: to, text: v.text}, (v.kind == kindString || v.kind == to) && slices.Contains(values, v.text)
	case v.kind == to:
		return v, true
	case v.kind == kindInt && to == kindFloat:
		return ValueOf(v.Float()), true
	case v.kind == kindNil:
		return zeroValue(to, nil), to >= kindVector
	case v.kind == kindString && to == kindEntity, (v.kind == kindEnum || v.kind == kindEntity) && to == kindString:
		return Value{kind: to, text: v.text}, true
	}
	return v, false
}

// pack appends the form that batches and snapshots use.
func (v *Value) pack(into []byte) []byte {
	into = append(into, byte(v.kind))
	switch {
	case v.kind == kindVector:
		return packVecs(into, v.vec)
	case v.kind.textual():
		return append(binary.AppendUvarint(into, uint64(len(v.text))), v.text...)
	}
	return binary.AppendUvarint(into, v.bits)
}

// unpackValue returns the value that data starts with and its size, which is 0 for damaged data.
func unpackValue(data []byte) (Value, int) {
	if len(data) == 0 || int(data[0]) >= len(kindTypes) {
		return Value{}, 0
	}
	v, body := Value{kind: kind(data[0])}, data[1:]
	if v.kind == kindVector {
		if len(body) < vecBytes {
			return Value{}, 0
		}
		v.vec = unpackVec(body)
		return v, 1 + vecBytes
	}
	number, size := binary.Uvarint(body)
	switch {
	case size <= 0, v.kind.textual() && number > uint64(len(body)-size):
		return Value{}, 0
	case v.kind.textual():
		v.text = string(body[size : size+int(number)])
		return v, 1 + size + int(number)
	}
	v.bits = number
	return v, 1 + size
}
