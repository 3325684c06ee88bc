package asset

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/internal/text"
)

// decoder fills documents from valid JSON, and notes each problem with its place.
type decoder struct {
	cursor
	file     string
	problems Problems
	errors   int
	warnings int
	// verbatim is set within comments and other tools' data, whose accents stay as they are.
	verbatim bool
	// ids has the offset of each id in the present asset.
	ids map[string]int
}

func (d *decoder) report(severity Severity, at int, code, field, message string) *Problem {
	count := &d.warnings
	if severity == Error {
		count = &d.errors
	}
	if *count++; *count > maxProblems {
		return new(Problem)
	}
	line, column := text.Position(d.data, at)
	d.problems = append(d.problems, Problem{
		Severity: severity, Code: code, File: d.file, Line: line, Column: column, Field: field, Message: message,
	})
	return &d.problems[len(d.problems)-1]
}

// refuse skips the next value, and says what it should have been.
func (d *decoder) refuse(field, want string) {
	at := d.at
	found := []rune(string(d.skip()[:min(d.at-at, 120)]))
	switch {
	case found[0] == '{':
		found = []rune("an object")
	case found[0] == '[':
		found = []rune("a list")
	case len(found) > 30:
		found = append(found[:30], '…')
	}
	d.report(Error, at, "bad-value", field, fmt.Sprintf("this must be %s, not %s", want, string(found)))
}

func (d *decoder) style() style { return style{compose: !d.verbatim} }

func (d *decoder) raw() json.RawMessage { return d.style().value(nil, &d.cursor) }

// value reads the next value into v. A null leaves it unset.
func (d *decoder) value(v reflect.Value, field string) {
	first, kind := d.peek(), v.Kind()
	switch {
	case v.Type() == rawType:
		v.SetBytes(d.raw())
	case v.Type() == paramType:
		v.Set(reflect.ValueOf(d.param(field)))
	case first == 'n':
		d.skip()
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		d.value(v.Elem(), field)
	case kind == reflect.Struct && first == '{':
		d.object(v)
	case kind == reflect.Map && first == '{':
		d.entries(v)
	case kind == reflect.Slice && first == '[':
		d.list(v, field)
	case kind == reflect.String && first == '"':
		v.SetString(d.style().text(d.text()))
	case kind == reflect.Bool && (first == 't' || first == 'f'):
		v.SetBool(d.skip()[0] == 't')
	case v.CanInt() || v.CanFloat():
		d.number(v, field)
	default:
		d.refuse(field, map[reflect.Kind]string{
			reflect.Struct: "an object", reflect.Map: "an object", reflect.Slice: "a list",
			reflect.String: "text in quotes", reflect.Bool: "true or false",
		}[kind])
	}
}

func (d *decoder) number(v reflect.Value, field string) {
	at := d.at
	literal := string(d.skip())
	f, err := strconv.ParseFloat(literal, 64)
	want := ""
	switch {
	case err != nil:
		want = "a finite number"
	case v.CanFloat():
		v.SetFloat(f)
	case field == "x" || field == "y" || field == "width" || field == "height":
		if math.Abs(f) > maxCoordinate {
			want = fmt.Sprintf("within the limit of ±%d", maxCoordinate)
		}
		v.SetInt(int64(math.Round(f)))
	case f < 1 && (field == "rate" || field == "budget"): // 0 would pass for the default
		want = "at least 1"
	default:
		whole, err := strconv.ParseInt(string(style{}.value(nil, &cursor{d.data, at})), 10, 64)
		if err != nil || v.OverflowInt(whole) {
			want = "a whole number of at most 64 bits"
		}
		v.SetInt(whole)
	}
	if want != "" {
		d.at = at
		d.refuse(field, want)
	}
}

func (d *decoder) param(field string) Param {
	at := d.at
	var p Param
	if err := p.UnmarshalJSON(d.raw()); err != nil {
		d.report(Error, at, "bad-value", field, `a parameter is a constant, {"key": NAME}, {"expr": TEXT}, {"setting": NAME} or {"value": OBJECT}`)
	}
	return p
}

func (d *decoder) list(v reflect.Value, field string) {
	for range d.items() {
		switch {
		case d.errors > maxProblems:
			d.skip()
		case d.peek() == 'n':
			d.refuse(field, "an item of the list")
		default:
			v.Grow(1)
			v.SetLen(v.Len() + 1)
			d.value(v.Index(v.Len()-1), field)
		}
	}
}

func (d *decoder) entries(m reflect.Value) {
	for name, at := range d.members() {
		d.entry(m, d.style().text(name), at)
	}
}

func (d *decoder) entry(m reflect.Value, name string, at int) {
	if m.IsNil() {
		m.Set(reflect.MakeMap(m.Type()))
	}
	key, value := reflect.ValueOf(name), reflect.New(m.Type().Elem()).Elem()
	if m.MapIndex(key).IsValid() {
		d.repeated(name, at)
	}
	d.value(value, name)
	m.SetMapIndex(key, value)
}

func (d *decoder) repeated(name string, at int) {
	d.report(Error, at, "repeated-field", name, "this field is given twice; remove one")
}

func (d *decoder) object(v reflect.Value) {
	start, before, outer := d.at, len(d.problems), d.verbatim
	shape := shapes[v.Type()]
	_, isAsset := v.Addr().Interface().(Asset)
	var seen uint64
	for name, at := range d.members() {
		switch i := slices.Index(shape.names, name); {
		case isAsset && (name == "format" || name == "kind"):
			d.skip()
		case i < 0:
			d.unknown(v, shape, name, at)
		case seen&(1<<i) != 0:
			d.repeated(name, at)
			d.skip()
		default:
			seen |= 1 << i
			d.verbatim = outer || name == "comment" || name == "text" || name == "source"
			d.value(v.FieldByIndex(shape.fields[i].index), name)
		}
		d.verbatim = outer
	}
	if shape.id == nil || isAsset {
		return
	}
	id := v.FieldByIndex(shape.id).String()
	switch v.Addr().Interface().(type) {
	case *Node, *Decorator, *Service, *Part, *State, *Transition, *Box, *Expectation:
		d.claim(id, start)
	}
	for i := before; i < len(d.problems); i++ {
		if d.problems[i].Part == "" {
			d.problems[i].Part = id
		}
	}
}

func (d *decoder) unknown(v reflect.Value, shape *shape, name string, at int) {
	if shape.extra == nil {
		d.report(Error, at, "unknown-field", name, "there is no such field"+text.Hint(name, shape.names))
		d.skip()
		return
	}
	if name != schemaField && d.warnings < maxProblems {
		p := shape.unknown(name)
		d.report(p.Severity, at, p.Code, name, p.Message).Subject = p.Subject
	}
	d.verbatim = true
	d.entry(v.FieldByIndex(shape.extra), name, at)
}

func (d *decoder) claim(id string, at int) {
	if err := checkID(id); err != nil {
		d.report(Error, at, "bad-id", "id", err.Error())
	} else if first, taken := d.ids[id]; taken {
		line, _ := text.Position(d.data, first)
		d.report(Error, at, "duplicate-id", "id", fmt.Sprintf("duplicate id %q: it is also used on line %d; give one of them another", id, line))
	} else {
		d.ids[id] = at
	}
}
