package btcpp

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
)

// An export is made from the parts as they are now, so that it holds every
// edit. To give back what was imported letter for letter, each part remembers
// both its element as it was in the file, and the element that an export made
// of it straight after the import. Whatever an export still makes the same has
// not been edited, and is written as it was in the file.

// origin is what a part remembers of its element.
type origin struct {
	element
	// Read is what an export made of the fresh import; nil if that was the same.
	Read *element `json:"read,omitempty"`
	// Guards are the conditions that were put on the children of a Switch.
	Guards []string `json:"guards,omitempty"`
	Remaps []remap  `json:"remaps,omitempty"`
}

// treeOrigin is what a tree remembers of its <BehaviorTree>.
type treeOrigin struct {
	Attrs attrs `json:"attrs,omitempty"`
	// Name is the name that the tree was given, to tell whether it has been renamed.
	Name  string `json:"name"`
	Order int    `json:"order"`
	// Root holds the attributes of <root>, on the tree that is the file's main one.
	Root  *attrs `json:"root,omitempty"`
	Empty bool   `json:"empty,omitempty"`
}

// fileOrigin is what belongs to no tree and no declared type.
type fileOrigin struct {
	Root attrs `json:"root,omitempty"`
	// Others are includes that could not be followed, and unknown elements.
	Others []*element `json:"others,omitempty"`
	// Models are the palette's entries for subtrees and built-in nodes.
	Models []modelOrigin `json:"models,omitempty"`
}

// remembered decodes a source's data, if this package wrote it and it is sound.
func remembered[T any](source *asset.Source) (*T, bool) {
	data := new(T)
	if source == nil || source.Format != Format || json.Unmarshal(source.Data, data) != nil || hasNullChild(source.Data) {
		return new(T), false
	}
	return data, true
}

// hasNullChild guards against a hand-edited source: nothing that we write is null.
func hasNullChild(data json.RawMessage) bool {
	var holdsNull func(value any) bool
	holdsNull = func(value any) bool {
		switch value := value.(type) {
		case []any:
			return slices.ContainsFunc(value, holdsNull)
		case map[string]any:
			for _, member := range value {
				if holdsNull(member) {
					return true
				}
			}
		}
		return value == nil
	}
	var value any
	return strings.Contains(string(data), "null") && (json.Unmarshal(data, &value) != nil || holdsNull(value))
}

// isCommon reports whether any node can have the attribute, so that it is no port.
func isCommon(name string) bool { return name == "name" || strings.HasPrefix(name, "_") }

// restore returns the element as it was in the file, with the edits made since.
// Its ports are open if the file's spelling can take ones that it did not have.
func (o *origin) restore(now *element, open bool) *element {
	read := o.Read
	if read == nil {
		read = &o.element
	}
	restored := restoreFrom(&o.element, read, now)
	respelled := now.Tag != read.Tag || !open && slices.ContainsFunc(restored.Attrs, func(a [2]string) bool {
		return !isCommon(a[0]) && !o.Attrs.has(a[0])
	})
	if respelled {
		kept := slices.DeleteFunc(restored.Attrs, func(a [2]string) bool { return !isCommon(a[0]) || now.Attrs.has(a[0]) })
		restored = &element{Tag: now.Tag, Attrs: slices.Concat(now.Attrs, kept)}
	}
	restored.Children, restored.comment = now.Children, now.comment
	return restored
}

// restoreFrom merges three ways: to what was in the file, it applies whatever
// differs between the export of the fresh import and the export now.
func restoreFrom(was, read, now *element) *element {
	restored := &element{Tag: was.Tag, Text: was.Text}
	if now.Tag != read.Tag {
		restored.Tag = now.Tag
	}
	if now.Text != read.Text {
		restored.Text = now.Text
	}
	unedited := func(name string) bool {
		return read.Attrs.has(name) == now.Attrs.has(name) && read.Attrs.get(name) == now.Attrs.get(name)
	}
	for _, a := range was.Attrs {
		if unedited(a[0]) {
			restored.Attrs.set(a[0], a[1])
		} else if value, ok := now.Attrs.lookup(a[0]); ok {
			restored.Attrs.set(a[0], value)
		}
	}
	for _, a := range now.Attrs {
		if !unedited(a[0]) {
			restored.Attrs.set(a[0], a[1])
		}
	}
	return restored
}

// seal notes in the origin what an export makes of the fresh import.
func (o *origin) seal(now *element) {
	same := now.Tag == o.Tag && len(now.Attrs) == len(o.Attrs) && !slices.ContainsFunc(now.Attrs, func(a [2]string) bool {
		return !slices.Contains(o.Attrs, a)
	})
	if !same {
		o.Read = &element{Tag: now.Tag, Attrs: now.Attrs}
	}
}
