package asset

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// shape is how a struct appears in a file. The reader and the writer both follow
// it, because encoding/json neither keeps unknown fields nor lays out lines.
type shape struct {
	fields []field // in the order in which they are written
	names  []string
	nested [][]int // the indices of the fields that may hold structs
	extra  []int   // the index of Extra, or nil
	id     []int   // the index of what names an item in messages, or nil
}

type field struct {
	name     string
	index    []int
	optional bool
	// usual is the file form of a default that is not the zero value.
	usual string
	// rank puts short fields first, and lists, which take a line for each item, last.
	rank int
}

const (
	rankScalar = iota
	rankNested
	rankList
)

var (
	rawType   = reflect.TypeFor[json.RawMessage]()
	paramType = reflect.TypeFor[Param]()
	// shapes is never written after this.
	shapes = func() map[reflect.Type]*shape {
		all := make(map[reflect.Type]*shape)
		for _, kind := range Kinds() {
			addShapes(all, reflect.TypeOf(New(Ref{Kind: kind})))
		}
		addShapes(all, reflect.TypeFor[Ref]())
		return all
	}()
)

func addShapes(all map[reflect.Type]*shape, t reflect.Type) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || t == paramType || all[t] != nil {
		return
	}
	s := new(shape)
	all[t] = s
	for _, f := range reflect.VisibleFields(t) {
		name, option, _ := strings.Cut(f.Tag.Get("json"), ",")
		if f.Name == "Extra" {
			s.extra = f.Index
		}
		if name == "" || name == "-" {
			continue
		}
		if s.id == nil && (name == "id" || name == "name") {
			s.id = f.Index
		}
		s.fields = append(s.fields, field{name, f.Index, option != "", defaults[fieldOf{t, name}], rankOf(f.Type)})
		if kind := f.Type.Kind(); kind == reflect.Pointer || kind == reflect.Slice {
			s.nested = append(s.nested, f.Index)
		}
		addShapes(all, f.Type)
	}
	slices.SortStableFunc(s.fields, func(a, b field) int { return cmp.Compare(a.rank, b.rank) })
	for _, f := range s.fields {
		s.names = append(s.names, f.name)
	}
}

func rankOf(t reflect.Type) int {
	switch {
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Struct:
		return rankList
	case t.Kind() == reflect.Map, t == reflect.TypeFor[*Source]():
		return rankNested
	}
	return rankScalar
}

// Clone returns a copy of an asset, or of any piece of one, that shares nothing with it.
func Clone[T any](original T) T {
	detach(reflect.ValueOf(&original).Elem())
	return original
}

// detach replaces everything that v points to with a copy.
func detach(v reflect.Value) {
	if kind := v.Kind(); kind != reflect.Struct && (kind == reflect.String || v.IsZero()) {
		return
	}
	copyOf := func(v reflect.Value) reflect.Value {
		fresh := reflect.New(v.Type()).Elem()
		fresh.Set(v)
		detach(fresh)
		return fresh
	}
	switch v.Kind() {
	case reflect.Interface:
		v.Set(copyOf(v.Elem()))
	case reflect.Pointer:
		v.Set(copyOf(v.Elem()).Addr())
	case reflect.Struct:
		for i := range v.NumField() {
			detach(v.Field(i))
		}
	case reflect.Slice:
		fresh := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(fresh, v)
		v.Set(fresh)
		if v.Type() != rawType {
			for i := range v.Len() {
				detach(v.Index(i))
			}
		}
	case reflect.Map:
		if params, ok := reflect.TypeAssert[Params](v); ok { // most of a tree, and slow by reflection
			v.Set(reflect.ValueOf(params.clone()))
			return
		}
		fresh := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			fresh.SetMapIndex(key, copyOf(value))
		}
		v.Set(fresh)
	default:
	}
}

func (params Params) clone() Params {
	fresh := make(Params, len(params))
	for name, p := range params {
		p.Value = slices.Clone(p.Value)
		fresh[name] = p
	}
	return fresh
}
