package asset

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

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
	if top := d.lookAhead("format", "kind", "name", "assets"); top["assets"] == nil || top["kind"] != nil {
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
			for range d.items() {
				if d.peek() == '{' {
					assets = append(assets, d.asset(d.lookAhead("format", "kind", "name"))...)
				} else {
					d.refuse(name, "an asset")
				}
			}
		case name == "format" || name == schemaField || name == "comment":
			d.skip()
		default:
			d.report(Warning, at, "unknown-field", name, "a bundle has no such field, so it has no effect"+text.Hint(name, []string{"format", "assets"}))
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
	ref := a.Ref()
	if err := CheckName(ref.Name); err != nil {
		d.report(Error, cmp.Or(head["name"], &cursor{at: start}).at, "bad-name", "name", err.Error())
		ref = Ref{} // it may not be fit to print
	}
	// Format 1 has no optional features, so every entry is from a later version.
	for _, feature := range a.Head().Requires {
		d.report(Error, start, "newer-format", "requires", fmt.Sprintf("this needs the feature %q, which this version lacks; upgrade Espalier", feature))
	}
	if tree, ok := a.(*Tree); ok {
		d.strayParents(tree)
	}
	for i := before; i < len(d.problems); i++ {
		d.problems[i].Asset = ref
	}
	if d.errors > errorsBefore || d.errors > maxProblems {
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
