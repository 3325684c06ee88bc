package asset

import (
	"encoding/json"
	"reflect"
)

type fieldOf struct {
	owner reflect.Type
	name  string
}

// defaults are the file forms of those defaults that are not Go's zero value.
var defaults = map[fieldOf]string{
	{reflect.TypeFor[Decorator](), "aborts"}:   `"none"`,
	{reflect.TypeFor[Decorator](), "notify"}:   `"result"`,
	{reflect.TypeFor[Service](), "interval"}:   `0.5`,
	{reflect.TypeFor[Service](), "deviation"}:  `0`,
	{reflect.TypeFor[Service](), "runOnEntry"}: `true`,
	{reflect.TypeFor[Scenario](), "world"}:     `"empty"`,
	{reflect.TypeFor[Scenario](), "seed"}:      `1`,
	{reflect.TypeFor[Scenario](), "rate"}:      `60`,
	{reflect.TypeFor[Scenario](), "budget"}:    `1000`,
	{reflect.TypeFor[Group](), "count"}:        `1`,
	{reflect.TypeFor[Group](), "mode"}:         `"looped"`,
	{reflect.TypeFor[Expectation](), "who"}:    `"all"`,
}

// isDefault reports whether leaving a field out of a file would mean the same.
func isDefault(owner reflect.Value, f *field, value reflect.Value) bool {
	if kind := value.Kind(); value.IsZero() || (kind == reflect.Slice || kind == reflect.Map) && value.Len() == 0 {
		return true
	}
	usual := f.usual
	if f.name == "default" {
		if key, isKey := reflect.TypeAssert[Key](owner); isKey {
			usual = key.zero()
		}
	}
	return usual != "" && string(MarshalPiece(value.Interface())) == usual
}

// Initial returns the value that the key begins with.
func (k Key) Initial() json.RawMessage {
	if k.Default != nil {
		return k.Default
	}
	return json.RawMessage(k.zero())
}

// zero is the file form of the value that a key has without a default.
func (k Key) zero() string {
	switch k.Type {
	case Bool:
		return "false"
	case Int, Float:
		return "0"
	case String:
		return `""`
	case Enum:
		if len(k.Values) > 0 {
			return string(appendString(nil, k.Values[0]))
		}
	case EntityList, VectorList:
		return "[]"
	default:
	}
	return "null"
}
