package edit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// object is a JSON object. Its values are objects, lists, strings, booleans,
// json.Numbers, nil for null, or a nodeSet.
type object = map[string]any

// nodeSet stands for a tree's list of nodes, by id. Their order means nothing,
// and many ops on a large tree then take linear time.
type nodeSet map[string]any

func (s nodeSet) MarshalJSON() ([]byte, error) { return json.Marshal(s.list()) }

func (s nodeSet) list() []any {
	list := make([]any, 0, len(s))
	for _, id := range sortedKeys(s, nil) {
		list = append(list, s[id])
	}
	return list
}

// absent stands for no value, since nil is null.
type absent struct{}

func isAbsent(value any) bool {
	_, is := value.(absent)
	return is
}

func decode(raw json.RawMessage) (any, error) {
	if len(raw) == 0 {
		return absent{}, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	var value any
	err := decoder.Decode(&value)
	return value, err
}

func encode(value any) json.RawMessage {
	if isAbsent(value) {
		return nil
	}
	raw, _ := json.Marshal(value) // it was decoded from JSON
	return raw
}

// fileForm returns a copy of an asset that ops can work on.
func fileForm(a asset.Asset) object {
	value, _ := decode(asset.MarshalPiece(a)) // the writer's output is JSON
	doc, _ := value.(object)
	return doc
}

// parse is the reverse of fileForm.
func parse(ref asset.Ref, doc object) (asset.Asset, error) {
	doc["kind"], doc["name"] = string(ref.Kind), ref.Name
	assets, problems := asset.Parse("", encode(doc))
	for _, p := range problems {
		if p.Severity == asset.Error {
			p.Line, p.Column = 0, 0 // the designer has no file to look at
			return nil, errors.New(p.String())
		}
	}
	if len(assets) != 1 {
		return nil, fmt.Errorf("%s cannot be read", ref)
	}
	return assets[0], nil
}

// keyOf returns what a path calls a list item: its id, or else its name.
func keyOf(item any) (string, bool) {
	fields, _ := item.(object)
	if id, ok := fields["id"].(string); ok {
		return id, true
	}
	name, ok := fields["name"].(string)
	return name, ok
}

// position returns the place in a list that a step of a path names, or -1.
func position(list []any, step any) int {
	var at int
	switch step := step.(type) {
	case string:
		return slices.IndexFunc(list, func(item any) bool {
			key, ok := keyOf(item)
			return ok && key == step
		})
	case int:
		at = step
	case float64:
		at = int(max(-1, min(step, float64(len(list)))))
	}
	if at < 0 || at >= len(list) {
		return -1
	}
	return at
}

func fieldName(step any) string {
	if name, ok := step.(string); ok {
		return name
	}
	return fmt.Sprint(step)
}

func field(fields object, name string) any {
	if value, ok := fields[name]; ok {
		return value
	}
	return absent{}
}

func read(value any, path ...any) any {
	for _, step := range path {
		switch parent := value.(type) {
		case object:
			value = field(parent, fieldName(step))
		case nodeSet:
			value = field(parent, fieldName(step))
		case []any:
			at := position(parent, step)
			if at < 0 {
				return absent{}
			}
			value = parent[at]
		default:
			return absent{}
		}
	}
	return value
}

// listFields are the lists that the file form leaves out when they are empty,
// and that must not be taken for a missing object when their last item has gone.
var listFields = map[string]bool{
	"decorators": true, "services": true, "boxes": true, "inputs": true, "outputs": true,
	"transitions": true, "onEnter": true, "onUpdate": true, "onExit": true,
	"timeline": true, "expect": true, "variants": true, "conflicts": true,
}

// write puts value at path, in place, and returns the parent. It fails if a
// list item on the way is missing.
func write(parent any, path Path, value any) (any, bool) {
	if len(path) == 0 {
		return value, true
	}
	step := path[0]
	old := read(parent, step)
	next, ok := write(old, path[1:], value)
	if !ok {
		return nil, false
	}
	switch parent := parent.(type) {
	case nodeSet:
		id, named := keyOf(next)
		if _, taken := parent[id]; isAbsent(old) || !isAbsent(next) && (!named || taken && id != step) {
			return nil, false
		}
		delete(parent, fieldName(step))
		if named {
			parent[id] = next
		}
		return parent, true
	case []any:
		at := position(parent, step)
		if at < 0 {
			return nil, false
		}
		if isAbsent(next) {
			return slices.Delete(parent, at, at+1), true
		}
		parent[at] = next
		return parent, true
	case object:
		if isAbsent(old) && len(path) > 1 && listFields[fieldName(step)] {
			return nil, false
		}
		if parent[fieldName(step)] = next; isAbsent(next) {
			delete(parent, fieldName(step))
		}
		return parent, true
	}
	if isAbsent(next) {
		return parent, true
	}
	return object{fieldName(step): next}, true
}

// equal compares numbers by value, because a browser writes 1.0 as 1.
func equal(a, b any) bool {
	switch a := a.(type) {
	case nodeSet:
		return equal(a.list(), b)
	case object:
		b, ok := b.(object)
		if !ok || len(a) != len(b) {
			return false
		}
		for name, value := range a {
			if !equal(value, field(b, name)) {
				return false
			}
		}
		return true
	case []any:
		b, ok := b.([]any)
		return ok && slices.EqualFunc(a, b, equal)
	case json.Number:
		b, ok := b.(json.Number)
		return ok && (a == b || sameNumber(a, b))
	}
	return a == b
}

func sameNumber(a, b json.Number) bool {
	if m, err := a.Int64(); err == nil {
		if n, err := b.Int64(); err == nil {
			return m == n
		}
	}
	x, errX := a.Float64()
	y, errY := b.Float64()
	return errX == nil && errY == nil && x == y
}

func sortedKeys[M ~map[string]any](a, b M) []string {
	keys := make([]string, 0, len(a))
	for _, m := range []M{a, b} {
		for key := range m {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
