package runtime

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/espalier-bt/espalier/asset"
)

// parameter is a field that the compiler fills.
type parameter interface {
	describe(spec *asset.ParamType, tag reflect.StructTag)
	bind(b *binder, spec *asset.ParamType)
}

// declare derives a node type from the fields of T.
func declare[T any](lib *Library, role asset.Role, name, label string, options []Option, wire func(*binder, *T)) {
	t := &nodeType{NodeType: asset.NodeType{Name: name, Role: role, Label: label}}
	var fields, stores [][]int
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		switch {
		case !field.IsExported() || field.Anonymous:
		case reflect.PointerTo(field.Type).Implements(reflect.TypeFor[sideStore]()):
			stores = append(stores, field.Index)
		default:
			fields = append(fields, field.Index)
			t.Params = append(t.Params, describeField(name, field))
		}
	}
	t.build = func(b *binder) {
		node := new(T)
		value := reflect.ValueOf(node).Elem()
		before := b.errors
		for i, index := range fields {
			bindField(b, value.FieldByIndex(index), &t.Params[i])
		}
		for i, index := range stores {
			value.FieldByIndex(index).Addr().Interface().(sideStore).name(fmt.Sprint(b.path, "#", name, "#", i))
		}
		wire(b, node)
		if builtin, ok := any(node).(preparer); ok && b.errors == before {
			builtin.prepare(b)
		}
	}
	lib.add(t, options)
}

var plainTypes = map[reflect.Kind]asset.Type{
	reflect.Bool: asset.Bool, reflect.Int: asset.Int, reflect.Int64: asset.Int,
	reflect.Float64: asset.Float, reflect.String: asset.String,
}

func describeField(typeName string, field reflect.StructField) asset.ParamType {
	refuse := func(format string, args ...any) {
		panic(fmt.Sprintf("espalier: field %s of %s: ", field.Name, typeName) + fmt.Sprintf(format, args...))
	}
	tag := field.Tag
	name := []rune(field.Name)
	name[0] = unicode.ToLower(name[0])
	spec := asset.ParamType{Name: string(name), Comment: tag.Get("doc"), Unit: tag.Get("unit"), Like: tag.Get("like")}
	_, spec.Required = tag.Lookup("required")
	if given := tag.Get("name"); given != "" {
		spec.Name = given
	}
	if p, ok := reflect.New(field.Type).Interface().(parameter); ok {
		p.describe(&spec, tag)
	} else if spec.Type, spec.Fixed = plainTypes[field.Type.Kind()], true; spec.Type == "" {
		refuse("a parameter is a runtime.Param, a runtime.Key, or a plain bool, int, float64 or string; unexport other fields")
	}
	if values := tag.Get("values"); values != "" {
		spec.Type, spec.Values = asset.Enum, strings.Split(values, ",")
	}
	if named := asset.Type(tag.Get("asset")); named != "" {
		spec.Type = named
	}
	for bound, into := range map[string]**float64{"min": &spec.Min, "max": &spec.Max} {
		if text := tag.Get(bound); text != "" {
			limit, err := strconv.ParseFloat(text, 64)
			if err != nil {
				refuse("%s %q is not a number", bound, text)
			}
			*into = &limit
		}
	}
	if text, ok := tag.Lookup("default"); ok {
		k := paramKind(spec.Type)
		spec.Default, spec.Required = json.RawMessage(text), false
		if spec.Key != "" || spec.Expr || k == kindString || k == kindEnum || k == kindEntity {
			spec.Default = asset.Constant(text).Value
		} else if _, err := parseAs(k, nil, spec.Default); err != nil && k != kindNil {
			refuse("default %v", err)
		}
	}
	return spec
}

func bindField(b *binder, field reflect.Value, spec *asset.ParamType) {
	if p, ok := field.Addr().Interface().(parameter); ok {
		p.bind(b, spec)
		return
	}
	o := b.param(spec)
	if o == nil || o.constant == nil {
		return
	}
	switch v := *o.constant; field.Kind() {
	case reflect.Bool:
		field.SetBool(v.Bool())
	case reflect.Float64:
		field.SetFloat(v.Float())
	case reflect.String:
		field.SetString(v.text)
	default:
		field.SetInt(v.Int())
	}
}

// stateWords returns the size of S, having checked that a block can hold it
// and that T's optional methods take it.
func stateWords[T, S any](typeName string) int32 {
	state := reflect.TypeFor[S]()
	if path, found := findPointer(state, state.Name()); found {
		panic(fmt.Sprintf("espalier: the state of %s holds a pointer in %s. State is copied as plain memory: "+
			"keep numbers and arrays in it, and put strings, slices and maps in a key or in a runtime.Store field of the node", typeName, path))
	}
	for _, name := range []string{"Tick", "Abort", "Enter", "Leave"} {
		method, ok := reflect.TypeFor[*T]().MethodByName(name)
		if !ok {
			continue
		}
		want := reflect.TypeFor[func(*T, *Context, *S) Status]()
		if name == "Enter" || name == "Leave" {
			want = reflect.TypeFor[func(*T, *Context, *S)]()
		}
		if method.Type != want {
			panic(fmt.Sprintf("espalier: method %s of %s would never be called: it must be %v", name, typeName, want))
		}
	}
	return int32((state.Size() + 7) / 8)
}

func findPointer(t reflect.Type, path string) (string, bool) {
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			if at, found := findPointer(field.Type, path+"."+field.Name); found {
				return at, true
			}
		}
	case reflect.Array:
		return findPointer(t.Elem(), path)
	case reflect.Pointer, reflect.UnsafePointer, reflect.String, reflect.Slice, reflect.Map, reflect.Chan, reflect.Func, reflect.Interface:
		return fmt.Sprintf("%s (%v)", path, t), true
	}
	return "", false
}
