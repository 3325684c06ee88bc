package asset

import (
	"reflect"

	"github.com/espalier-bt/espalier/internal/text"
)

// UnknownFields warns of each field of an asset that this version keeps without knowing it.
func UnknownFields(a Asset) Problems {
	var problems Problems
	var walk func(v reflect.Value, part string, named bool)
	walk = func(v reflect.Value, part string, named bool) {
		switch v.Kind() {
		case reflect.Pointer:
			walk(v.Elem(), part, named)
		case reflect.Slice:
			for i := 0; v.Type() != rawType && i < v.Len(); i++ {
				walk(v.Index(i), part, true)
			}
		case reflect.Struct:
			s := shapes[v.Type()]
			if s == nil || s.extra == nil {
				return
			}
			if named && s.id != nil {
				part = v.FieldByIndex(s.id).String()
			}
			for _, name := range sortedKeys(v.FieldByIndex(s.extra)) {
				if name.String() != schemaField && len(problems) < maxProblems {
					p := s.unknown(name.String())
					p.Asset, p.File, p.Part = a.Ref(), a.Head().File, part
					problems = append(problems, p)
				}
			}
			for _, index := range s.nested {
				walk(v.FieldByIndex(index), part, false)
			}
		default:
		}
	}
	walk(reflect.ValueOf(a), "", false)
	return problems
}

// schemaField is for text editors, and is kept without a word.
const schemaField = "$schema"

func (s *shape) unknown(name string) Problem {
	return Problem{
		Severity: Warning, Code: "unknown-field", Field: name, Subject: text.Closest(name, s.names),
		Message: "this version does not know this field, and keeps it as it is" + text.Hint(name, s.names),
	}
}
