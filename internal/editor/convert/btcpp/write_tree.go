package btcpp

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// treeWriter makes the elements of one tree.
type treeWriter struct {
	*writer
	tree *asset.Tree
	// children holds only the nodes that are enabled.
	children map[string][]*asset.Node
	depth    int
}

// exported is a part's element while conditions may still be folded into it.
type exported struct {
	*element
	part   *asset.Part
	origin *origin
}

func (w *writer) tree(t *asset.Tree) *element {
	tw := &treeWriter{writer: w, tree: t, children: t.Children()}
	for id, siblings := range tw.children {
		tw.children[id] = slices.DeleteFunc(siblings, func(n *asset.Node) bool { return n.Disabled })
	}
	o := treeOriginOf(t)
	e := &element{Tag: "BehaviorTree", Attrs: slices.Clone(o.Attrs), comment: t.Comment}
	if e.Attrs.has("_description") {
		e.comment = ""
		e.Attrs.set("_description", t.Comment)
	}
	if e.Attrs.has("ID") {
		e.Attrs.set("ID", w.id(t))
	}
	w.noteKeys(t)
	for _, row := range t.Outline() {
		if !row.Live {
			w.Note(draft.Missing, draft.Place{Tree: t.Name, Part: row.ID}, t.Name, "parts that are disabled or unconnected are left out")
		}
	}
	for _, n := range tw.children[""] {
		if n.IsEventRoot() {
			tw.refusePart(&n.Part, errors.New("a tree has only one root there"))
		}
		if n.Type == asset.TypeRoot && len(tw.children[n.ID]) > 0 && e.Children == nil {
			e.with(tw.top(tw.children[n.ID][0], o.Empty)...)
		}
	}
	return e
}

// top leaves out the Sequence that an import put above a top that was no plain composite.
func (w *treeWriter) top(n *asset.Node, wasEmpty bool) []*element {
	children := w.children[n.ID]
	if _, imported := remembered[treeOrigin](w.tree.Source); imported && n.Type == "Sequence" && isBare(n) {
		if len(children) == 1 {
			n = children[0]
		} else if len(children) == 0 && wasEmpty {
			return nil
		}
	} else if len(n.Decorators) > 0 && !w.isCalled() {
		w.Note(draft.Missing, draft.Place{Tree: w.tree.Name, Part: n.ID}, w.tree.Name, "the top node's decorators do nothing, and are left out")
		return []*element{w.finish(w.stack(n, nil))}
	}
	return []*element{w.finish(w.stack(n, n.Decorators))}
}

func (w *treeWriter) isCalled() bool {
	return slices.ContainsFunc(asset.Each[*asset.Tree](w.project), func(t *asset.Tree) bool { return slices.Contains(callees(t), w.tree.Name) })
}

func (w *treeWriter) refusePart(p *asset.Part, reason error) {
	message := p.Type
	if p.Name != "" {
		message += " " + strconv.Quote(p.Name)
	}
	message += " has no equivalent in BehaviorTree.CPP"
	if !errors.Is(reason, errNoEquivalent) {
		message += ": " + reason.Error()
	}
	w.refuse(w.tree, p.ID, "%s", message)
}

// start begins a part's element, or refuses the part.
func (w *treeWriter) start(p *asset.Part, e *element, err error) *exported {
	if err != nil {
		w.refusePart(p, err)
		e = newElement("Refused")
	}
	x := &exported{element: e, part: p}
	if o, ok := remembered[origin](p.Source); ok {
		x.origin = o
	}
	if p.Name != "" {
		e.Attrs = slices.Insert(e.Attrs, 0, [2]string{"name", p.Name})
	}
	if x.origin != nil && x.origin.Attrs.get("_description") != "" {
		e.Attrs.set("_description", p.Comment)
	} else {
		e.comment = p.Comment
	}
	return x
}

// finish gives an imported part its own spelling back.
func (w *treeWriter) finish(x *exported) *element {
	switch {
	case x.origin == nil:
		return x.element
	case w.sealing:
		x.origin.seal(x.element)
		x.part.Source.Data = draft.JSON(x.origin)
		return x.element
	}
	open := strings.Contains(x.part.Type, ".") || x.Tag == "SubTree" && x.origin.Attrs.has("ID")
	return w.upgrade(x, x.origin.restore(x.element, open))
}

// stack makes the element of a node under these of its decorators.
func (w *treeWriter) stack(n *asset.Node, decorators []asset.Decorator) *exported {
	x := w.node(n)
	for i := range slices.Backward(decorators) {
		switch d := &decorators[i]; {
		case d.Disabled || foldPrecondition(d, x):
		case d.Type == "SetOnAbort":
			x = w.setOnAbort(d, x)
		default:
			x = w.decorator(d, w.finish(x))
		}
	}
	return x
}

func (w *treeWriter) node(n *asset.Node) *exported {
	for i := range n.Services {
		if s := &n.Services[i]; !s.Disabled {
			w.refusePart(&s.Part, errors.New("there are no services there"))
		}
	}
	if w.depth++; w.depth > maxExportDepth {
		return w.start(&n.Part, nil, errTooDeep)
	}
	defer func() { w.depth-- }()
	children := w.children[n.ID]
	var first *exported
	if name, code := w.postcondition(n); code != "" {
		first = w.stack(children[0], children[0].Decorators)
		if first.origin != nil && first.origin.Attrs.get(name) != "" && !first.Attrs.has(name) {
			first.Attrs.set(name, code)
			return first
		}
	}
	if x := w.composed(n); x != nil {
		return x
	}
	e, err := w.nodeElement(n)
	x := w.start(&n.Part, e, err)
	for i, child := range children {
		if i > 0 || first == nil {
			first = w.stack(child, child.Decorators)
		}
		x.with(w.finish(first))
	}
	return x
}

// composed returns the one element that an import made this composite of, if it still fits.
func (w *treeWriter) composed(n *asset.Node) *exported {
	o, imported := remembered[origin](n.Source)
	children := w.children[n.ID]
	if !imported {
		return nil
	}
	if code := scriptOf(children); n.Source.Type == "Script" && n.Type == "Sequence" && code != "" {
		return w.start(&n.Part, newElement("Script", "code", code), nil)
	}
	guarded := func(child *asset.Node, guard string) bool {
		return len(child.Decorators) > 0 && !child.Decorators[0].Disabled && !child.Decorators[0].Invert && text(child.Decorators[0].Params["expr"]) == guard
	}
	if n.Type != "ReactiveSelector" || o.Guards == nil || !slices.EqualFunc(children, o.Guards, guarded) {
		return nil
	}
	x := w.start(&n.Part, newElement(n.Source.Type), nil)
	for _, child := range children {
		x.with(w.finish(w.stack(child, child.Decorators[1:])))
	}
	return x
}

func (w *treeWriter) decorator(d *asset.Decorator, below *element) *exported {
	if !w.isCondition(d.Type) {
		e, err := w.decoratorElement(&d.Part)
		x := w.start(&d.Part, e, err)
		holder := x.element
		if len(holder.Children) > 0 { // it takes two elements to say
			holder = holder.Children[0]
		}
		holder.with(below)
		return x
	}
	switch {
	case d.Aborts.LowerPriority():
		return w.start(&d.Part, nil, errors.New("nothing there aborts lower priority; use a ReactiveSelector above it"))
	case d.Notify == "value":
		return w.start(&d.Part, nil, errors.New("nothing there restarts a branch when a value changes"))
	}
	if t, err := conditionTerm(d); err == nil && !d.Aborts.Self() {
		otherwise := "FAILURE"
		if d.Type == "When" {
			otherwise = "SUCCESS"
		}
		return w.start(&d.Part, newElement("Precondition", "if", t.script(), "else", otherwise).with(below), nil)
	}
	// Otherwise the condition becomes a node of its own, before the branch.
	tag, asked := "Sequence", *d
	if d.Type == "When" {
		tag, asked.Invert = "Fallback", !d.Invert
	}
	if d.Aborts.Self() {
		tag = "Reactive" + tag
	}
	return &exported{element: newElement(tag).with(w.condition(&asked), below)}
}

func (w *treeWriter) isCondition(typ string) bool {
	if t := w.types[typ]; t != nil {
		return t.Role == asset.RoleCondition
	}
	return slices.Contains([]string{"Expression", "When", "Blackboard", "CompareKeys", "All", "Any"}, typ)
}

// condition makes a leaf, or a composite of leaves, that succeeds when the condition holds.
func (w *treeWriter) condition(d *asset.Decorator) *element {
	var e *element
	t, err := conditionTerm(d)
	switch group := map[string]string{"All": "Sequence", "Any": "Fallback"}[d.Type]; {
	case err == nil:
		return w.start(&d.Part, newElement("ScriptCondition", "code", t.script()), nil).element
	case group != "":
		e, err = newElement(group), nil
		for i := range d.Decorators {
			if !d.Decorators[i].Disabled {
				e.with(w.condition(&d.Decorators[i]))
			}
		}
	case errors.Is(err, errNoEquivalent):
		e, err = w.custom(&d.Part)
	}
	if e = w.start(&d.Part, e, err).element; d.Invert {
		return newElement("Inverter").with(e)
	}
	return e
}

// custom makes the element of a type that is not built in, and notes it for the palette.
func (w *treeWriter) custom(p *asset.Part) (*element, error) {
	t := w.types[p.Type]
	switch {
	case !strings.Contains(p.Type, "."):
		return nil, errNoEquivalent
	case t == nil:
		return nil, errors.New("its type is not declared")
	}
	name := exportedName(t)
	e := newElement(name)
	switch other := w.used[name]; {
	case standsForSubtree(t):
		e = newElement("SubTree", "ID", shortName(t.Name))
	case t.Source == nil && builtins[name].build != nil:
		return nil, errors.New("a built-in node has its name there; rename the type")
	case other != nil && other != t && t.Source == nil && other.Source == nil:
		return nil, errors.New(other.Name + " would have the same name there; rename one of them")
	case other == nil || t.Source != nil && t.Source.Data != nil:
		w.used[name] = t
	}
	if !xmlName.MatchString(e.Tag) {
		e = newElement(modelOf(t).Tag, "ID", name)
	}
	order := func(name string) int {
		return slices.IndexFunc(t.Params, func(p asset.ParamType) bool { return p.Name == name })
	}
	for _, name := range slices.SortedFunc(maps.Keys(p.Params), func(a, b string) int { return cmp.Or(order(a)-order(b), cmp.Compare(a, b)) }) {
		value := p.Params[name]
		if i := order(name); i >= 0 && t.Params[i].Key != "" {
			value = asset.Param{Key: keyName(value)}
		}
		if err := setPort(e, name, value); err != nil {
			return nil, err
		}
	}
	return e, nil
}
