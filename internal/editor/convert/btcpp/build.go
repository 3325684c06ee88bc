package btcpp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// builder makes the nodes of one tree.
type builder struct {
	*reader
	tree *tree
}

// site is an element, and what its parent makes of it.
type site struct {
	*element
	kind string
	// skipFails is set where the parent goes on after a failure, as it does after a skip.
	skipFails bool
	// polled is set where the parent starts the node again on every tick.
	polled bool
}

// piece is what an element becomes: a node, or a decorator for its one child.
type piece struct {
	node      *draft.Node
	decorator asset.Decorator
	guards    []string
}

func (b *builder) build() {
	for i, e := range b.tree.element.Children {
		if n := b.node(site{element: e}); i == 0 {
			b.tree.Top = n
		} else {
			b.tree.Detached = append(b.tree.Detached, n)
			b.note(draft.Approximated, e, b.tree.Name, "a tree has one top node; the others are left unconnected")
		}
	}
}

func (b *builder) note(kind draft.Kind, e *element, subject, format string, args ...any) {
	b.Note(kind, b.place(e), subject, format, args...)
}

func (b *builder) place(e *element) draft.Place {
	at := e.at
	at.Tree = b.tree.Name
	return at
}

func (b *builder) key(variable string) (string, asset.Type) { return b.reader.key(b.tree, variable) }

func (b *builder) node(s site) *draft.Node {
	if b.Err() != nil {
		return b.Task("Finish", nil) // Finish reports the limit
	}
	s.kind = typeName(s.Tag, s.Attrs)
	p := b.piece(s)
	part := &p.decorator.Part
	if p.node != nil {
		part = &p.node.Part
	}
	part.Name, part.Comment = s.Attrs.get("name"), cmp.Or(s.Attrs.get("_description"), s.comment)
	part.Source = b.Origin(s.kind, origin{element: element{Tag: s.Tag, Attrs: s.Attrs, Text: s.Text}, Guards: p.guards, Remaps: s.remaps})
	b.Locate(s.at, b.tree.Name, part.ID)
	n := p.node
	if n == nil {
		below := s
		below.element, below.skipFails = s.Children[0], s.skipFails != (part.Type == "Invert")
		n = b.node(below).Wrap(p.decorator)
	}
	return b.withPreconditions(s, b.withPostconditions(s, b.withOnHalted(s, n)))
}

func (b *builder) piece(s site) piece {
	if callee, isCall := b.callee(b.tree, s.element); callee != nil {
		return piece{node: b.runBehavior(s.element, callee)}
	} else if isCall {
		id := s.Attrs.get("ID")
		b.note(draft.Missing, s.element, id, "the subtree is in none of the files, so a stand-in takes its place; import them together to run it")
		t := b.Declare(id, asset.RoleTask)
		t.Source.Type = "SubTree"
		return piece{node: b.Task(t.Name, b.params(s, t))}
	}
	if builtin := builtins[s.kind]; builtin.build != nil && len(s.Children) >= builtin.least && len(s.Children) <= builtin.most {
		p, err := builtin.build(b, s)
		if err == nil {
			b.noteUnread(s, builtin.ports)
			return p
		}
		b.note(draft.Approximated, s.element, s.kind, "a stand-in takes its place, because %v", err)
	}
	return b.standIn(s)
}

func (b *builder) noteUnread(s site, read string) {
	for _, a := range ports(s.element) {
		if a[1] != "" && !slices.Contains(strings.Fields(read), a[0]) && !strings.HasPrefix(a[0], "case_") {
			b.note(draft.Approximated, s.element, s.kind, "%s does nothing here; it is only kept for an export", a[0])
		}
	}
}

func (b *builder) standIn(s site) piece {
	t := b.Declare(s.kind, b.role(s))
	t.Used(b.place(s.element))
	if s.polled {
		t.StandIn.Seconds = 0 // or it would never let the later children run
	}
	switch params := b.params(s, t); t.Role {
	case asset.RoleDecorator:
		return piece{decorator: b.Decorator(t.Name, params)}
	case asset.RoleComposite:
		return piece{node: b.composite(s, t.Name, params, t.StandIn.Like)}
	default:
		return piece{node: b.Task(t.Name, params)}
	}
}

// role takes the word of the palette or the element, if the node's children bear it out.
func (b *builder) role(s site) asset.Role {
	said, guessed := roles[s.Tag], draft.GuessRole(s.kind, len(s.Children))
	if model := b.models[s.kind]; model != nil {
		said = cmp.Or(roles[model.Tag], said)
	}
	switch {
	case said == asset.RoleComposite || said == "" && b.parents[s.kind]:
		return asset.RoleComposite
	case len(s.Children) == 0 && (said == asset.RoleTask || said == asset.RoleCondition):
		return said
	}
	return guessed
}

// composite makes a composite with the element's children. It goes through them as the built-in does.
func (b *builder) composite(s site, typ string, params asset.Params, builtin string) *draft.Node {
	n := b.Composite(typ, params)
	for i, child := range s.Children {
		n.Children = append(n.Children, b.node(site{
			element:   child,
			skipFails: strings.HasSuffix(builtin, "Selector"),
			polled:    strings.HasPrefix(builtin, "Reactive") && i < len(s.Children)-1,
		}))
	}
	return n
}

func (b *builder) params(s site, t *draft.Type) asset.Params {
	params := asset.Params{}
	for _, a := range ports(s.element) {
		var declared asset.ParamType
		if i := slices.IndexFunc(t.Params, func(p asset.ParamType) bool { return p.Name == a[0] }); i >= 0 {
			declared = t.Params[i]
		}
		variable, isKey := b.portKey(b.tree, s.element, a)
		switch {
		case isKey && declared.Key != "":
			name, _ := b.key(variable)
			params[a[0]] = asset.Constant(name)
		case isKey:
			name, _ := b.key(variable)
			params[a[0]] = asset.Param{Key: name}
		case a[1] != "":
			params[a[0]] = constant(a[1], declared.Type)
		}
	}
	return params
}

// ports returns the attributes that are a node's own.
func ports(e *element) attrs {
	namesType := e.Tag == "SubTree" || e.Tag == "SubTreePlus" || roles[e.Tag] != ""
	return slices.DeleteFunc(slices.Clone(e.Attrs), func(a [2]string) bool { return isCommon(a[0]) || a[0] == "ID" && namesType })
}

// portKey returns the variable that a port names. One that can only name a variable needs no braces.
func (r *reader) portKey(t *tree, e *element, port [2]string) (string, bool) {
	if name, ok := keyPort(port[0], port[1]); ok {
		return name, true
	}
	kind := typeName(e.Tag, e.Attrs)
	if _, isCall := r.callee(t, e); isCall {
		return port[1], port[1] != "" && t.document.legacy() && e.Tag != "SubTreePlus"
	}
	return port[1], port[1] != "" && writes(kind, port[0], r.models[kind].port(port[0]))
}

// writes reports whether a type writes the key that it is given for a port.
func writes(kind, name string, port *element) bool {
	return kind == "SetBlackboard" && name == "output_key" || kind == "UnsetBlackboard" && name == "key" || port != nil && accesses[port.Tag] != ""
}

// portTerm returns a port as a variable or a value.
func portTerm(e *element, port string) *term {
	if name, ok := keyPort(port, e.Attrs.get(port)); ok {
		return &term{op: opKey, text: name}
	}
	return literal(e.Attrs.get(port))
}

// keyTerm returns a port that can only name a variable.
func keyTerm(e *element, port string) *term {
	if t := portTerm(e, port); t.op == opKey {
		return t
	}
	return &term{op: opKey, text: e.Attrs.get(port)}
}

// translate returns a script's term as one of our expressions, of a type.
func (b *builder) translate(t *term, typ asset.Type) (*term, error) {
	tr := translator{key: b.key}
	translated := tr.as(t, typ)
	return translated, tr.err
}

func (b *builder) condition(code string) (*term, error) {
	t, err := scripts.parseValue(code)
	if err != nil {
		return nil, err
	}
	return b.translate(t, asset.Bool)
}

// assignments makes a Set of each statement.
func (b *builder) assignments(statements []statement) ([]*draft.Node, error) {
	var nodes []*draft.Node
	for _, s := range statements {
		if s.key == "" {
			continue // a value that nothing takes
		}
		key, typ := b.key(s.key)
		value, err := b.translate(s.value, typ)
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, b.Task("Set", draft.Params("key", key, "value", param(value))))
	}
	if nodes == nil {
		return nil, errAssignsNothing
	}
	return nodes, nil
}

func (b *builder) script(code string) ([]*draft.Node, error) {
	statements, err := scripts.parse(code)
	if err != nil {
		return nil, err
	}
	return b.assignments(statements)
}
