package btcpp

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// call is one use of a subtree.
type call struct {
	from, to *tree
	element  *element
}

// link ties a subtree's variable to one of its caller's.
type link struct {
	inner *variable
	outer string
	// implied is set when no port says so, and the two only share their name.
	implied bool
}

// callee returns the tree that an element runs, which is nil if the files do
// not hold it, and whether the element is a call at all.
func (r *reader) callee(from *tree, e *element) (*tree, bool) {
	id := typeName(e.Tag, e.Attrs)
	isCall := e.Tag == "SubTree" || e.Tag == "SubTreePlus"
	switch {
	case len(e.Children) > 0:
		return nil, false
	case isCall:
		id = e.Attrs.get("ID")
	case e.Tag != id || builtins[id].build != nil || r.models[id] != nil && r.models[id].Tag != "SubTree" || id == from.id:
		return nil, false // a tree's ID also serves as an element, unless a type has that name
	}
	candidates := r.byID[id]
	if len(candidates) == 0 {
		return nil, isCall
	}
	return candidates[max(0, slices.IndexFunc(candidates, func(t *tree) bool { return t.document == from.document }))], true
}

// shares reports whether a subtree sees its caller's variables under their own names.
func shares(e *element) bool {
	return slices.ContainsFunc([]string{"_autoremap", "__autoremap", "__shared_blackboard"}, func(name string) bool {
		return strings.EqualFold(e.Attrs.get(name), "true") || e.Attrs.get(name) == "1"
	})
}

func (r *reader) links(c call) []link {
	var links []link
	for _, a := range ports(c.element) {
		if outer, isKey := r.portKey(c.from, c.element, a); isKey {
			links = append(links, link{inner: c.to.variable(a[0]), outer: outer})
		}
	}
	if shares(c.element) {
		for _, v := range c.to.variables {
			if !c.element.Attrs.has(v.name) && !strings.HasPrefix(v.name, "_") {
				links = append(links, link{v, v.name, true})
			}
		}
	}
	return links
}

// runBehavior makes the node that runs a subtree.
func (b *builder) runBehavior(e *element, callee *tree) *draft.Node {
	n := b.Task("RunBehavior", draft.Params("tree", callee.Name))
	n.Map = asset.Params{}
	for _, link := range b.links(call{b.tree, callee, e}) {
		if callee.owns(link.inner) {
			outer, _ := b.key(link.outer)
			n.Map[b.KeyName(link.inner.name)] = asset.Param{Key: outer}
		}
	}
	for _, a := range ports(e) {
		if _, isKey := b.portKey(b.tree, e, a); isKey || a[1] == "" {
			continue
		}
		name, typ := b.reader.key(callee, a[0])
		value, fits := constantOf(a[1], typ)
		output := slices.IndexFunc(callee.Outputs, func(k asset.Key) bool { return k.Name == name })
		switch {
		case !fits:
			b.note(draft.Approximated, e, callee.id, "the port %s is used as %s, so the value %q is left out", a[0], typ, a[1])
		case output >= 0:
			callee.Outputs[output].Default = value.Value
			b.note(draft.Approximated, e, callee.id, "the subtree writes its port %s, so the value given for it became its default in every use", a[0])
		default:
			n.Map[name] = value
		}
	}
	return n
}

// constantOf reads a port's text as a constant of exactly one type.
func constantOf(text string, typ asset.Type) (asset.Param, bool) {
	value := constant(text, typ)
	got := draft.TypeOf(value.Value)
	return value, text != "" && !isKeyPort(text) && (got == typ || got == asset.Int && typ == asset.Float)
}
