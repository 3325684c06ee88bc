package btcpp

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// The first releases of version 3 tie a subtree's ports to keys with <remap>
// children. They are read as the attributes that replaced them, and an export
// makes children of those again.

// foldRemaps turns the <remap> children of the calls in and below an element into attributes.
func (r *reader) foldRemaps(e *element) {
	isCall := e.Tag == "SubTree" || e.Tag == "SubTreePlus" || r.byID[e.Tag] != nil
	if !isCall || slices.ContainsFunc(e.Children, func(child *element) bool { return child.Tag != "remap" }) {
		for _, child := range e.Children {
			r.foldRemaps(child)
		}
		return
	}
	if len(e.Attrs)+len(e.Children) > draft.MaxParams {
		r.Fail(draft.ErrTooManyParams)
		return
	}
	for _, child := range e.Children {
		port, key := remapped(child)
		folded := xmlName.MatchString(port) && !isCommon(port) && port != "ID" && !e.Attrs.has(port) && isKeyPort(key)
		if folded {
			e.Attrs.set(port, key)
		} else {
			r.Note(draft.Approximated, child.at, "<remap>", "internal=%q external=%q is only kept for an export, because it does not tie a new port to a key",
				port, child.Attrs.get("external"))
		}
		e.remaps = append(e.remaps, remap{child, folded})
		e.comment = strings.TrimSpace(e.comment + "\n" + child.comment)
	}
	e.Children = nil
}

// remap is a <remap> as it was in the file.
type remap struct {
	Element *element `json:"element"`
	// Folded is unset for one that no attribute can say.
	Folded bool `json:"folded,omitempty"`
}

// remapped returns a <remap> as an attribute's name and value.
func remapped(e *element) (port, key string) {
	if key = e.Attrs.get("external"); !isKeyPort(key) {
		key = "{" + key + "}"
	}
	return e.Attrs.get("internal"), key
}

// unfoldRemaps is the way back. A port that has been given a constant since stays an attribute.
func unfoldRemaps(call *element, remaps []remap) {
	for _, was := range remaps {
		if was.Element == nil {
			continue // a source that was edited by hand
		}
		child := *was.Element
		if port, key := remapped(&child); was.Folded {
			now, isKey := keyPort(port, call.Attrs.get(port))
			if !isKey {
				continue
			}
			if call.Attrs.get(port) != key {
				child.Attrs = slices.Clone(child.Attrs)
				child.Attrs.set("external", now)
			}
			call.Attrs = slices.DeleteFunc(call.Attrs, func(a [2]string) bool { return a[0] == port })
		}
		call.with(&child)
	}
}
