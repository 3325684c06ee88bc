package main

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/edit"
	"github.com/espalier-bt/espalier/internal/wire"
)

type declaration struct {
	from       reflect.Type
	file, text string
}

type generator struct {
	sources
	declared map[string]*declaration
}

// byHand are the types whose JSON form does not follow from their fields.
var byHand = map[reflect.Type]string{
	reflect.TypeFor[json.RawMessage](): "Json",
	reflect.TypeFor[asset.Param]():     "Param",
	reflect.TypeFor[wire.Document]():   "Asset",
	reflect.TypeFor[wire.None]():       "Record<string, never>",
	reflect.TypeFor[edit.Path]():       "readonly (string | number)[]",
	// A seed may use all 64 bits.
	reflect.TypeFor[*int64](): "number | bigint",
}

// typeOf returns the TypeScript for a type, and declares the named types in it.
func (g *generator) typeOf(t reflect.Type) string {
	if text, ok := byHand[t]; ok {
		return text
	}
	if !strings.HasPrefix(t.PkgPath(), module) {
		return g.shapeOf(t)
	}
	name, file := g.nameOf(t)
	if d := g.declared[name]; d != nil {
		if d.from != t {
			g.err = fmt.Errorf("%s and %s would both be called %s: rename one", d.from, t, name)
		}
		return name
	}
	d := &declaration{from: t, file: file}
	g.declared[name] = d
	doc, shape := comment(g.about(t).doc, ""), g.shapeOf(t)
	if t.Kind() == reflect.Struct && strings.HasPrefix(shape, "{") {
		d.text = fmt.Sprintf("%sexport interface %s %s\n", doc, name, shape)
	} else {
		d.text = fmt.Sprintf("%sexport type %s = %s;\n", doc, name, shape)
	}
	return name
}

// nameOf puts the package's name before a type's, except for the packages that the client is made of.
func (g *generator) nameOf(t reflect.Type) (name, file string) {
	switch pkg := path.Base(t.PkgPath()); pkg {
	case "wire":
		return t.Name(), g.about(t).file
	case "asset", "edit":
		return t.Name(), pkg
	default:
		return strings.ToUpper(pkg[:1]) + pkg[1:] + t.Name(), pkg
	}
}

func implements[I any](t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[I]())
}

func (g *generator) shapeOf(t reflect.Type) string {
	switch {
	case implements[encoding.TextMarshaler](t):
		return "string"
	case implements[json.Marshaler](t) && !strings.HasSuffix(t.PkgPath(), "/asset"):
		return "Json"
	}
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		return cmp.Or(strings.Join(g.about(t).values, " | "), "string")
	case reflect.Pointer:
		return g.typeOf(t.Elem()) + " | null"
	case reflect.Interface:
		return "unknown"
	case reflect.Map:
		return "Record<string, " + g.typeOf(t.Elem()) + ">"
	case reflect.Array:
		return "[" + strings.Join(slices.Repeat([]string{g.typeOf(t.Elem())}, t.Len()), ", ") + "]"
	case reflect.Slice:
		return g.listOf(t.Elem())
	case reflect.Struct:
		return "{\n" + kindField(t) + g.fieldsOf(t) + "}"
	default:
		return "number"
	}
}

func (g *generator) listOf(item reflect.Type) string {
	if item == reflect.TypeFor[byte]() {
		return "string"
	}
	if item.Kind() == reflect.Pointer {
		item = item.Elem()
	}
	text := g.typeOf(item)
	if strings.Contains(text, " ") {
		return "(" + text + ")[]"
	}
	return text + "[]"
}

// kindField gives an asset the fields that its writer adds.
func kindField(t reflect.Type) string {
	if a, ok := reflect.New(t).Interface().(asset.Asset); ok && strings.HasSuffix(t.PkgPath(), "/asset") {
		return fmt.Sprintf("  format?: number;\n  kind: '%s';\n", a.Ref().Kind)
	}
	return ""
}

func (g *generator) fieldsOf(t reflect.Type) string {
	var text strings.Builder
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		inner := field.Type
		if inner.Kind() == reflect.Pointer && byHand[inner] == "" {
			inner = inner.Elem()
		}
		switch {
		case name == "-":
		case field.Anonymous && name == "" && inner.Kind() == reflect.Struct:
			g.typeOf(inner)
			text.WriteString(g.fieldsOf(inner))
		case field.IsExported():
			mark, shape := "", field.Type
			if strings.Contains(options, "omit") {
				mark, shape = "?", inner
			}
			ts := field.Tag.Get("ts")
			if ts == "" {
				ts = g.typeOf(shape)
			}
			doc := comment(g.about(t).fields[field.Name], "  ")
			fmt.Fprintf(&text, "%s  %s%s: %s;\n", doc, cmp.Or(name, field.Name), mark, ts)
		}
	}
	return text.String()
}

func comment(doc, indent string) string {
	if doc == "" {
		return ""
	}
	return indent + "/** " + strings.ReplaceAll(strings.Join(strings.Fields(doc), " "), "*/", "* /") + " */\n"
}
