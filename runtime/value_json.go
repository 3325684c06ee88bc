package runtime

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
)

// ParseValue reads JSON as a value of a key's type. With no JSON, it gives the type's zero.
func ParseValue(key asset.Key, raw json.RawMessage) (Value, error) {
	k := kindOf(key.Type)
	if k == kindNil {
		return Value{}, fmt.Errorf("%q is not a type; use bool, int, float, string, enum, vector, entity, entityList or vectorList", key.Type)
	}
	return parseAs(k, key.Values, raw)
}

func parseAs(k kind, values []string, raw json.RawMessage) (Value, error) {
	if len(raw) == 0 {
		return zeroValue(k, values), nil
	}
	v, ok := parseLoosely(raw)
	switch {
	case ok && v.kind == kindFloat && k == kindInt:
		v, ok = wholeNumber(raw)
	case ok && v.kind == kindEntities && v.text == "" && k == kindVectors:
		v.kind = k
	case ok:
		v, ok = v.convert(k, values)
	}
	if ok {
		return v, nil
	}
	if k == kindEnum {
		return Value{}, fmt.Errorf("%.60s is not one of %s", raw, strings.Join(values, ", "))
	}
	return Value{}, fmt.Errorf("%.60s is not %s", raw, k.wanted())
}

func (k kind) wanted() string {
	return [...]string{
		"nil", "true or false", "a whole number", "a number", "text", "one of the enum's values",
		"a vector", "an entity", "a list of entities", "a list of vectors",
	}[k]
}

// wholeNumber accepts 3.0 and 1e3 for an int.
func wholeNumber(raw []byte) (Value, bool) {
	f, _, err := big.ParseFloat(string(bytes.TrimSpace(raw)), 10, 128, big.ToNearestEven)
	if err != nil {
		return Value{}, false
	}
	n, accuracy := f.Int64()
	return ValueOf(n), accuracy == big.Exact
}

// parseLoosely reads JSON as the type that it looks like.
func parseLoosely(raw json.RawMessage) (Value, bool) {
	// Most constants are so plain that a decoder would be most of a compilation's cost.
	switch text := string(raw); {
	case text == "true" || text == "false":
		return ValueOf(text == "true"), true
	case len(text) > 1 && text[0] == '"' && strings.IndexAny(text[1:], `"\`) == len(text)-2:
		return ValueOf(text[1 : len(text)-1]), true
	case text != "" && strings.Trim(text, "-.0123456789") == "":
		return looseValue(json.Number(text))
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	var decoded any
	if decoder.Decode(&decoded) != nil {
		return Value{}, false
	}
	return looseValue(decoded)
}

func looseValue(decoded any) (Value, bool) {
	switch d := decoded.(type) {
	case nil:
		return Value{}, true
	case bool:
		return ValueOf(d), true
	case string:
		return ValueOf(d), true
	case json.Number:
		if n, err := d.Int64(); err == nil {
			return ValueOf(n), true
		}
		f, err := d.Float64()
		return ValueOf(f + 0), err == nil
	case []any:
		return looseList(d)
	}
	return Value{}, false
}

func looseList(items []any) (Value, bool) {
	var numbers []float64
	var ids []Entity
	var vecs []Vec
	for _, item := range items {
		switch v, ok := looseValue(item); {
		case ok && v.kind.numeric():
			numbers = append(numbers, v.Float())
		case ok && v.kind == kindString:
			ids = append(ids, Entity(v.text))
		case ok && v.kind == kindVector:
			vecs = append(vecs, v.vec)
		}
	}
	switch {
	case len(ids) == len(items):
		return Value{kind: kindEntities, text: string(packEntities(nil, ids))}, true
	case len(vecs) == len(items):
		return Value{kind: kindVectors, text: string(packVecs(nil, vecs...))}, true
	case len(numbers) == 3 && len(items) == 3:
		return ValueOf(Vec{numbers[0], numbers[1], numbers[2]}), true
	}
	return Value{}, false
}

// MarshalJSON writes the value as asset files and the trace do.
func (v Value) MarshalJSON() ([]byte, error) { return []byte(v.String()), nil }

// String returns the value as JSON.
func (v Value) String() string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(v.plain()) != nil {
		return "null"
	}
	return strings.TrimSuffix(out.String(), "\n")
}

func (v Value) plain() any {
	switch {
	case v.kind == kindBool:
		return v.Bool()
	case v.kind == kindInt:
		return v.Int()
	case v.kind == kindFloat:
		return math.Float64frombits(v.bits)
	case v.kind == kindVector && v.vec.IsSet():
		return [3]float64{v.vec.X, v.vec.Y, v.vec.Z}
	case v.kind == kindEntities:
		return slices.AppendSeq([]Entity{}, v.Entities().All())
	case v.kind == kindVectors:
		list := make([]any, v.Vecs().Len())
		for i := range list {
			list[i] = ValueOf(v.Vecs().At(i)).plain()
		}
		return list
	case v.kind == kindString, v.kind == kindEnum, v.text != "":
		return v.text
	}
	return nil
}
