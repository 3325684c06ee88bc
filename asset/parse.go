package asset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/espalier-bt/espalier/internal/text"
)

// Parse reads a file that holds one asset or a bundle. The file's name is only
// for messages.
//
// An asset is returned only if all of it could be read; otherwise the problems
// hold an error. Whether it can run is not judged here, so a draft with unknown
// types or loose nodes parses.
func Parse(file string, data []byte) ([]Asset, Problems) {
	d := &decoder{file: file}
	if !d.open(data) {
		return nil, d.problems
	}
	if d.peek() != '{' {
		d.refuse("", "an object that holds an asset or a bundle")
		return nil, d.problems
	}
	var assets []Asset
	if top := d.lookAhead("format", "kind", "assets"); top["assets"] == nil || top["kind"] != nil {
		assets = d.asset(top)
	} else if d.supports(top["format"]) {
		assets = d.bundle()
	}
	assets, clashes := distinct(assets)
	return assets, append(d.problems, clashes...)
}

// UnmarshalPiece is the reverse of [MarshalPiece] for a piece of an asset. It
// takes a pointer to a zero value.
func UnmarshalPiece(data []byte, into any) error {
	d := &decoder{ids: make(map[string]int)}
	if d.open(data) {
		d.value(reflect.ValueOf(into).Elem(), "")
	}
	for i := range d.problems {
		d.problems[i].Line, d.problems[i].Column = 0, 0 // a piece is no place in a file
	}
	return d.problems.Err()
}

func tooLarge(file string) Problem {
	return Problem{Severity: Error, Code: "limit", File: file, Message: fmt.Sprintf("the file is larger than the limit of %d MiB", MaxFileBytes>>20)}
}

// open reports whether data is JSON within the limits, and makes it the decoder's text.
func (d *decoder) open(data []byte) bool {
	if len(data) > MaxFileBytes {
		d.problems = Problems{tooLarge(d.file)}
		return false
	}
	var err error
	d.data, err = text.Decode(data)
	switch {
	case err != nil || !utf8.Valid(d.data) || bytes.IndexByte(d.data, 0) >= 0:
		d.report(Error, firstBadByte(d.data), "encoding", "", "this is not UTF-8 text; save the file as UTF-8")
	case len(bytes.TrimSpace(d.data)) == 0:
		d.report(Error, 0, "syntax", "", "the file is empty")
	case !d.withinLimits():
	case !json.Valid(d.data):
		d.explainSyntax()
	}
	return d.errors == 0
}

func firstBadByte(data []byte) int {
	for at := 0; at < len(data); {
		r, size := utf8.DecodeRune(data[at:])
		if r == 0 || r == utf8.RuneError && size == 1 {
			return at
		}
		at += size
	}
	return 0
}

func (d *decoder) withinLimits() bool {
	depth, values, quoted := 0, 0, false
	for at := 0; at < len(d.data); at++ {
		switch b := d.data[at]; {
		case b == '\\':
			at++
		case b == '"':
			quoted = !quoted
		case quoted:
		case b == '{' || b == '[':
			if depth++; depth > maxNesting {
				d.report(Error, at, "limit", "", fmt.Sprintf("the JSON is nested deeper than the limit of %d levels", maxNesting))
				return false
			}
		case b == '}' || b == ']':
			depth--
		case b == ',':
			if values++; values > maxValues {
				d.report(Error, at, "limit", "", fmt.Sprintf("the file holds more than the limit of %d values", maxValues))
				return false
			}
		}
	}
	return true
}

func (d *decoder) explainSyntax() {
	if at := bytes.Index(d.data, []byte("<<<<<<< ")); at >= 0 && bytes.Contains(d.data[at:], []byte("\n>>>>>>> ")) {
		d.report(Error, at, "git-conflict", "", "the file holds git's conflict markers; settle them, or merge it again with `espalier merge`")
		return
	}
	err := json.Unmarshal(d.data, new(struct{}))
	at, cause := 0, err.Error()
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at = max(0, int(syntax.Offset)-1)
	}
	switch r, _ := utf8.DecodeRune(d.data[at:]); {
	case strings.Contains(cause, "unexpected end"):
		cause = "it ends too early, as if it was cut short"
	case (r == '}' || r == ']') && bytes.HasSuffix(bytes.TrimSpace(d.data[:at]), []byte(",")):
		cause = fmt.Sprintf("remove the comma before %q", r)
	case r == '/':
		cause = `it cannot hold comments; use a "comment" field`
	case r >= utf8.RuneSelf:
		cause = fmt.Sprintf("%q cannot stand here", r)
	}
	d.report(Error, at, "syntax", "", "this is not valid JSON: "+cause)
}

// supports reports whether the format, if one is given, can be read.
func (d *decoder) supports(format *cursor) bool {
	if format == nil {
		return true
	}
	at := format.at
	var version float64
	switch err := json.Unmarshal(format.skip(), &version); {
	case err == nil && version == Format:
		return true
	case err == nil && version > Format:
		d.report(Error, at, "newer-format", "format", fmt.Sprintf("this is format %v, and this version reads format %d; upgrade Espalier", version, Format))
	default:
		d.report(Error, at, "bad-value", "format", fmt.Sprintf("this must be the number %d", Format))
	}
	return false
}

func (d *decoder) bundle() []Asset {
	var assets []Asset
	for name, at := range d.members() {
		switch {
		case name == "assets" && d.peek() != '[':
			d.refuse(name, "a list")
		case name == "assets":
			for i := range d.items() {
				switch {
				case i == MaxItems:
					d.report(Error, d.at, "limit", name, fmt.Sprintf("the bundle holds more than the limit of %d assets", MaxItems))
					return nil
				case d.peek() != '{':
					d.refuse(name, "an asset")
				default:
					assets = append(assets, d.asset(d.lookAhead("format", "kind"))...)
				}
			}
		case name == "format" || name == schemaField || name == "comment":
			d.skip()
		default:
			d.report(Warning, at, "unknown-field", name, "a bundle has no such field, so it is ignored"+text.Hint(name, []string{"format", "assets"}))
			d.skip()
		}
	}
	return assets
}

// asset reads the next object, and returns it unless it has an error.
func (d *decoder) asset(head map[string]*cursor) []Asset {
	start, before, errorsBefore := d.at, len(d.problems), d.errors
	var a Asset
	if d.supports(head["format"]) {
		a = d.ofKind(head["kind"])
	}
	if a == nil {
		d.skip()
		return nil
	}
	d.ids = make(map[string]int)
	d.object(reflect.ValueOf(a).Elem())
	a.Head().File = d.file
	if err := CheckName(a.Head().Name); err != nil {
		d.report(Error, start, "bad-name", "name", err.Error())
	}
	// Format 1 has no optional features, so every entry is from a later version.
	for _, feature := range a.Head().Requires {
		d.report(Error, start, "newer-format", "requires", fmt.Sprintf("this needs the feature %q, which this version lacks; upgrade Espalier", feature))
	}
	if tree, ok := a.(*Tree); ok {
		d.strayParents(tree)
	}
	for i := before; i < len(d.problems); i++ {
		d.problems[i].Asset = a.Ref()
	}
	if d.errors > errorsBefore || d.errors > maxProblems || d.objects > maxObjects {
		return nil
	}
	return []Asset{a}
}

// strayParents warns of a mistyped parent, which would otherwise drop a branch in silence.
func (d *decoder) strayParents(tree *Tree) {
	for i := range tree.Nodes {
		n := &tree.Nodes[i]
		if _, known := d.ids[n.Parent]; !known && n.Parent != "" && d.warnings < maxProblems {
			hint := ""
			if d.warnings < maxHints {
				hint = text.Hint(n.Parent, slices.Sorted(maps.Keys(d.ids)))
			}
			d.report(Warning, d.ids[n.ID], "unconnected", "parent", fmt.Sprintf("there is no node %q, so this one never runs%s", n.Parent, hint)).Part = n.ID
		}
	}
}

func (d *decoder) ofKind(kind *cursor) Asset {
	var names []string
	for _, k := range Kinds() {
		names = append(names, string(k))
	}
	if kind == nil || kind.peek() != '"' {
		d.report(Error, d.at, "not-an-asset", "", `this is not an Espalier asset: it needs a "kind" (`+strings.Join(names, ", ")+"); `espalier convert` reads other tools' files")
		return nil
	}
	at, name := kind.at, kind.text()
	a := New(Ref{Kind: Kind(name)})
	if a == nil {
		d.report(Error, at, "unknown-kind", "kind", fmt.Sprintf("%q is not a kind of asset (%s)%s", name, strings.Join(names, ", "), text.Hint(name, names)))
	}
	return a
}

// distinct drops, with an error, each asset whose name an earlier one has.
func distinct(assets []Asset) (kept []Asset, problems Problems) {
	taken := make(map[Ref]*Header, len(assets))
	for _, a := range assets {
		folded := Ref{a.Ref().Kind, FoldName(a.Ref().Name)}
		first := taken[folded]
		if first == nil {
			taken[folded] = a.Head()
			kept = append(kept, a)
			continue
		}
		problems = append(problems, Problem{
			Severity: Error, Code: "duplicate-name", File: a.Head().File, Asset: a.Ref(),
			Message: fmt.Sprintf("duplicate name: %s already has a %s called %q, and names must differ by more than case; rename one", first.File, folded.Kind, first.Name),
		})
	}
	return kept, problems
}
