// Package diff says what changed between two versions of an asset, in a designer's words.
package diff

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/flat"
	"github.com/espalier-bt/espalier/internal/editor/names"
)

// Kind is a kind of change.
type Kind string

// The kinds of change.
const (
	Added      Kind = "added"
	Removed    Kind = "removed"
	Changed    Kind = "changed"
	Reparented Kind = "reparented"
	Reordered  Kind = "reordered"
	// Moved is a move on the canvas that changes nothing.
	Moved Kind = "moved"
)

var kinds = []Kind{Reordered, Reparented, Added, Removed, Changed, Moved}

// Change is one difference.
type Change struct {
	Kind Kind `json:"kind"`
	// Part is an id or a key's name. It is empty for the asset itself.
	Part  string `json:"part,omitempty"`
	Field string `json:"field,omitempty"`
	// Text is a whole sentence.
	Text string `json:"text"`
}

// Compare lists the changes from one version to another, the weightiest kinds
// first. Either version may be nil.
func Compare(before, after asset.Asset, types names.Types) []Change {
	return compare(before, after, func(doc flat.Doc, key string) string { return doc.Describe(key, types) })
}

// CompareByLabel is Compare for a reader who has the canvas, and no use for ids.
func CompareByLabel(before, after asset.Asset, types names.Types) []Change {
	return compare(before, after, func(doc flat.Doc, key string) string { return doc.Call(key, types) })
}

func compare(before, after asset.Asset, describe func(flat.Doc, string) string) []Change {
	switch {
	case before == nil && after == nil:
		return nil
	case before == nil:
		return []Change{{Kind: Added, Text: "Added " + after.Ref().String()}}
	case after == nil:
		return []Change{{Kind: Removed, Text: "Removed " + before.Ref().String()}}
	}
	c := comparison{before: flat.Of(before), after: flat.Of(after), describe: describe, placed: make(map[string]bool)}
	c.orders(before, after)
	for _, key := range flat.Keys(c.before, c.after) {
		c.item(key)
	}
	slices.SortStableFunc(c.changes, func(a, b Change) int { return cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind)) })
	return c.changes
}

type comparison struct {
	before, after flat.Doc
	describe      func(doc flat.Doc, key string) string
	changes       []Change
	// placed holds the items whose move has been reported as mattering.
	placed map[string]bool
}

func (c *comparison) add(kind Kind, doc flat.Doc, key, field, format string, args ...any) {
	text := fmt.Sprintf(format, append([]any{c.describe(doc, key)}, args...)...)
	c.changes = append(c.changes, Change{kind, doc.Name(key), field, text})
}

// where says what an item hangs from.
func (c *comparison) where(doc flat.Doc, key string) string {
	switch item := doc[key]; {
	case item.Owner != "":
		return " on " + c.describe(doc, item.Owner)
	case item.List != "nodes":
		return ""
	case item.Text("parent") == "":
		return " with no parent"
	default:
		return " under " + c.describe(doc, item.Text("parent"))
	}
}

func (c *comparison) item(key string) {
	old, now := c.before[key], c.after[key]
	switch {
	case old == nil && c.before[now.Owner] != nil, old == nil && now.List == "decorators":
		c.add(Added, c.after, key, "", "Added %s%s", c.where(c.after, key))
	case now == nil && c.after[old.Owner] != nil, now == nil && old.List == "decorators":
		c.add(Removed, c.before, key, "", "Removed %s%s", c.where(c.before, key))
	case old != nil && now != nil:
		c.fields(key, old, now)
	}
}

func (c *comparison) fields(key string, old, now *flat.Item) {
	if old.Place != now.Place || now.List == "nodes" && old.Text("parent") != now.Text("parent") {
		c.placed[key] = true
		c.add(Reparented, c.after, key, "", "Moved %s: it was%s, and is now%s", c.where(c.before, key), c.where(c.after, key))
	}
	moved := false
	for _, field := range flat.Fields(old, now) {
		from, to := old.Fields[field], now.Fields[field]
		switch name := field.Name; {
		case from == to, name == "parent" && now.List == "nodes":
		case name == "x" || name == "y" || name == "width" || name == "height":
			moved = true
		case name == "disabled" && to != "":
			c.add(Changed, c.after, key, name, "Disabled %s")
		case name == "disabled":
			c.add(Changed, c.after, key, name, "Enabled %s")
		case from == "":
			c.add(Changed, c.after, key, field.String(), "Changed %s: %s is now %s", field, flat.Say(to))
		case to == "":
			c.add(Changed, c.after, key, field.String(), "Changed %s: %s is no longer %s", field, flat.Say(from))
		default:
			c.add(Changed, c.after, key, field.String(), "Changed %s: %s was %s, and is now %s", field, flat.Say(from), flat.Say(to))
		}
	}
	if moved && !c.placed[key] {
		c.add(Moved, c.after, key, "", "Moved %s on the canvas")
	}
}
