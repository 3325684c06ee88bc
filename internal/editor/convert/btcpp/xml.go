package btcpp

import (
	"slices"

	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// attrs are an element's attributes in their order, each a name and a value.
type attrs [][2]string

func (as attrs) lookup(name string) (string, bool) {
	for _, a := range as {
		if a[0] == name {
			return a[1], true
		}
	}
	return "", false
}

func (as attrs) get(name string) string {
	value, _ := as.lookup(name)
	return value
}

func (as attrs) has(name string) bool {
	_, ok := as.lookup(name)
	return ok
}

func (as *attrs) set(name, value string) {
	if i := slices.IndexFunc(*as, func(a [2]string) bool { return a[0] == name }); i >= 0 {
		(*as)[i][1] = value
	} else {
		*as = append(*as, [2]string{name, value})
	}
}

// element is an XML element, as read, as kept in a source, and as written.
type element struct {
	Tag      string     `json:"tag"`
	Attrs    attrs      `json:"attrs,omitempty"`
	Text     string     `json:"text,omitempty"`
	Children []*element `json:"children,omitempty"`
	// comment is the XML comment that stands before the element.
	comment string
	at      draft.Place
	// remaps are the children of a call that were read as its ports.
	remaps []remap
}

func newElement(tag string, pairs ...string) *element {
	e := &element{Tag: tag}
	for pair := range slices.Chunk(pairs, 2) {
		e.Attrs.set(pair[0], pair[1])
	}
	return e
}

func (e *element) with(children ...*element) *element {
	e.Children = append(e.Children, children...)
	return e
}
