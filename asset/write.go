package asset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
)

// Marshal returns an asset's file in its canonical form, which is made for git:
// fields in a fixed order, nodes sorted by id, a line for each part and key,
// and defaults left out.
func Marshal(a Asset) []byte {
	w := writer{spaced: true}
	if t, ok := a.(*Tree); ok {
		w.out = make([]byte, 0, 256*len(t.Nodes)) // growing a large file step by step costs more than writing it
	}
	w.asset(a, 1, true)
	return append(w.out, '\n')
}

// MarshalBundle returns one file that holds the assets, in the order given.
func MarshalBundle(assets []Asset) []byte {
	w := writer{spaced: true, out: []byte("{\n  \"format\": " + strconv.Itoa(Format) + ",\n  \"assets\": [")}
	list := w.style(2)
	for i, a := range assets {
		w.out = list.separate(w.out, i)
		w.asset(a, 3, false)
	}
	return append(list.end(w.out, len(assets), ']'), "\n}\n"...)
}

// MarshalPiece returns the file form, on one line, of an asset or of any piece
// of one: a node, a list of keys, a parameter. Unlike [json.Marshal] it keeps
// unknown fields.
func MarshalPiece(piece any) json.RawMessage {
	var w writer
	if a, ok := piece.(Asset); ok {
		w.asset(a, 0, true)
	} else {
		w.value(reflect.ValueOf(piece), 0)
	}
	return w.out
}

// writer lays out documents. An indent of 0 keeps a value on one line.
type writer struct {
	out    []byte
	spaced bool
}

func (w *writer) style(indent int) style { return style{spaced: w.spaced, indent: indent} }

func (w *writer) asset(a Asset, indent int, alone bool) {
	s := w.style(indent)
	w.out = append(w.out, '{')
	count := 0
	if alone {
		w.out = strconv.AppendInt(s.name(s.separate(w.out, 0), "format"), Format, 10)
		count++
	}
	w.out = appendString(s.name(s.separate(w.out, count), "kind"), string(a.Ref().Kind))
	w.out = s.end(w.out, w.fields(reflect.ValueOf(a).Elem(), s, count+1, deeper(indent)), '}')
}

func deeper(indent int) int {
	if indent == 0 {
		return 0
	}
	return indent + 1
}

// fields writes a struct's members after the count that the object already has, and returns the new count.
func (w *writer) fields(v reflect.Value, s style, count, listIndent int) int {
	shape := shapes[v.Type()]
	write := func(name string, value reflect.Value, indent int) {
		w.out = s.name(s.separate(w.out, count), name)
		w.value(value, indent)
		count++
	}
	writeKnown := func(lists bool) {
		for i := range shape.fields {
			f := &shape.fields[i]
			if (f.rank == rankList) != lists {
				continue
			}
			switch value := v.FieldByIndex(f.index); {
			case f.optional && isDefault(v, f, value):
			case lists:
				write(f.name, value, listIndent)
			case value.Type() == rawType:
				write(f.name, value, deeper(s.indent))
			default:
				write(f.name, value, 0)
			}
		}
	}
	writeKnown(false)
	if shape.extra != nil {
		extra := v.FieldByIndex(shape.extra)
		for _, name := range sortedKeys(extra) {
			write(name.String(), extra.MapIndex(name), 0)
		}
	}
	writeKnown(true)
	return count
}

func sortedKeys(m reflect.Value) []reflect.Value {
	if m.Len() == 0 {
		return nil
	}
	keys := m.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return cmp.Compare(a.String(), b.String()) })
	return keys
}

func (w *writer) value(v reflect.Value, indent int) {
	switch v.Kind() {
	case reflect.String:
		w.out = appendString(w.out, v.String())
	case reflect.Bool:
		w.out = strconv.AppendBool(w.out, v.Bool())
	case reflect.Int, reflect.Int64:
		w.out = strconv.AppendInt(w.out, v.Int(), 10)
	case reflect.Float64:
		w.out = appendFloat(w.out, v.Float())
	case reflect.Pointer, reflect.Interface:
		w.value(v.Elem(), indent)
	case reflect.Slice:
		w.list(v, indent)
	case reflect.Map:
		if params, ok := reflect.TypeAssert[Params](v); ok { // most of a tree, and slow by reflection
			w.params(params)
			return
		}
		s := w.style(0)
		w.out = append(w.out, '{')
		for i, name := range sortedKeys(v) {
			w.out = s.name(s.separate(w.out, i), name.String())
			w.value(v.MapIndex(name), 0)
		}
		w.out = append(w.out, '}')
	case reflect.Struct:
		if p, ok := asParam(v); ok {
			w.param(p)
			return
		}
		w.out = append(w.out, '{')
		w.fields(v, w.style(0), 0, deeper(indent))
		w.out = append(w.out, '}')
	default:
		w.out = append(w.out, "null"...)
	}
}

func asParam(v reflect.Value) (Param, bool) {
	if v.Type() != paramType {
		return Param{}, false
	}
	return reflect.TypeAssert[Param](v)
}

func (w *writer) list(v reflect.Value, indent int) {
	if v.Type() == rawType {
		w.raw(v.Bytes(), indent)
		return
	}
	order := make([]int, v.Len())
	for i := range order {
		order[i] = i
	}
	switch v.Type().Elem() {
	case reflect.TypeFor[Node](), reflect.TypeFor[State](), reflect.TypeFor[Transition](), reflect.TypeFor[Box](): // their order means nothing
		id := shapes[v.Type().Elem()].id
		ids := make([]string, len(order))
		for i := range ids {
			ids[i] = v.Index(i).FieldByIndex(id).String()
		}
		slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(ids[a], ids[b]), a-b) })
	}
	s := w.style(indent)
	w.out = append(w.out, '[')
	for i, at := range order {
		w.out = s.separate(w.out, i)
		w.value(v.Index(at), indent)
	}
	w.out = s.end(w.out, len(order), ']')
}

func (w *writer) raw(value json.RawMessage, indent int) {
	if !json.Valid(value) {
		value = json.RawMessage("null")
	}
	w.out = w.style(indent).value(w.out, &cursor{data: value})
}

func (w *writer) params(params Params) {
	names := make([]string, 0, 8)
	for name := range params {
		names = append(names, name)
	}
	slices.Sort(names)
	s := w.style(0)
	w.out = append(w.out, '{')
	for i, name := range names {
		w.out = s.name(s.separate(w.out, i), name)
		w.param(params[name])
	}
	w.out = append(w.out, '}')
}

func (w *writer) param(p Param) {
	form, value := "expr", any(p.Expr)
	switch {
	case bytes.HasPrefix(p.Value, []byte("{")):
		form, value = "value", p.Value
	case p.Value != nil:
		w.raw(p.Value, 0)
		return
	case p.Key != "":
		form, value = "key", p.Key
	case p.Setting != "":
		form, value = "setting", p.Setting
	}
	w.out = w.style(0).name(append(w.out, '{'), form)
	w.value(reflect.ValueOf(value), 0)
	w.out = append(w.out, '}')
}
