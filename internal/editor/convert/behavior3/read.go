// Package behavior3 reads the JSON of the behavior3 editor and its forks: a
// saved project, an exported project, one tree, flat or nested, or a palette.
package behavior3

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// Format names this format in a source.
const Format = "behavior3"

var roles = map[string]asset.Role{
	"action": asset.RoleTask, "condition": asset.RoleCondition, "decorator": asset.RoleDecorator, "composite": asset.RoleComposite,
}

type reader struct {
	*draft.Draft
	trees  map[id]*draft.Tree
	models map[string]model
}

// Read converts one file to a set of assets with this name.
func Read(text, name string) (*draft.Result, error) {
	f, err := parse(text)
	if err != nil {
		return nil, err
	}
	r := &reader{Draft: draft.New(Format, name), trees: map[id]*draft.Tree{}, models: map[string]model{}}
	r.addModels(f.CustomNodes)
	var builders []*builder
	for _, t := range f.Trees {
		r.addModels(t.CustomNodes)
		b := &builder{reader: r, source: t, tree: r.addTree(t, name), placed: map[id]bool{}}
		if builders = append(builders, b); r.Err() != nil {
			return nil, r.Err()
		}
	}
	r.Main = r.trees[f.SelectedTree]
	for _, b := range builders {
		if err := b.build(); err != nil {
			return nil, fmt.Errorf("tree %s: %w", b.tree.Name, err)
		}
	}
	return r.Finish()
}

func (r *reader) addModels(models []model) {
	for _, m := range models {
		if _, known := r.models[m.Name]; known || m.Name == "" {
			continue
		}
		r.models[m.Name] = m
		t := r.Declare(m.Name, cmp.Or(roles[m.Category], asset.RoleTask))
		t.Comment, t.Params = m.Description, m.params
		for _, name := range slices.Sorted(maps.Keys(m.Properties)) {
			if name != "" {
				t.Params = append(t.Params, asset.ParamType{Name: name, Default: draft.Scalar(m.Properties[name]).Value})
			}
		}
	}
}

// addTree declares a tree. Its properties become inputs, which a caller's properties fill.
func (r *reader) addTree(source tree, fallback string) *draft.Tree {
	t := r.AddTree(cmp.Or(source.Title, fallback))
	t.Comment = source.Description
	for _, name := range slices.Sorted(maps.Keys(source.Properties)) {
		value := draft.Scalar(source.Properties[name]).Value
		t.Inputs = append(t.Inputs, asset.Key{Name: r.KeyName(name), Type: draft.TypeOf(value), Default: value})
	}
	if source.ID != "" {
		r.trees[source.ID] = t
	}
	return t
}

// builder makes the nodes of one tree.
type builder struct {
	*reader
	source tree
	tree   *draft.Tree
	placed map[id]bool
}

// site is a node of the file, and the part that it becomes.
type site struct {
	*draft.Site
	node
	params asset.Params
	// polled is set where the parent starts the node again on every tick.
	polled bool
}

func (b *builder) build() error {
	if b.source.Root.id != "" {
		b.tree.Top = b.node(b.source.Root.id, false)
	}
	hasParent := map[id]bool{}
	for _, n := range b.source.Nodes {
		for _, child := range n.children() {
			hasParent[child] = true
		}
	}
	// The tops of loose branches come first; what is left then lies on a cycle.
	for _, onCycle := range []bool{false, true} {
		for _, loose := range slices.Sorted(maps.Keys(b.source.Nodes)) {
			if !b.placed[loose] && hasParent[loose] == onCycle {
				if n := b.node(loose, false); n != nil {
					b.tree.Detached = append(b.tree.Detached, n)
				}
			}
		}
	}
	return b.Err()
}

// node returns nil for a node that is missing or has its place already.
func (b *builder) node(which id, polled bool) *draft.Node {
	source, exists := b.source.Nodes[which]
	switch at := (draft.Place{Tree: b.tree.Name}); {
	case !exists:
		b.Note(draft.Missing, at, string(which), "this node is named as a child or as the root, but is not in the file")
		return nil
	case b.placed[which]:
		b.Note(draft.Approximated, at, cmp.Or(source.Title, source.Name), "the node has several parents, and stays only under the first")
		return nil
	}
	b.placed[which] = true
	s := &site{Site: b.Enter(b.tree), node: source, params: b.params(source), polled: polled}
	if s.Site == nil {
		return nil
	}
	n, typ := b.convert(s)
	n.Disabled = n.Disabled || source.Disabled
	if title := fill(source); draft.Identifier(strings.ToLower(title)) != draft.Identifier(strings.ToLower(source.Name)) {
		s.Part.Name = title
	}
	if source.Description != b.models[source.Name].Description {
		s.Part.Comment = source.Description
	}
	s.Leave(typ, map[string]any{"id": which, "properties": source.Properties})
	return n
}

// convert makes the node, points the site at its part, and returns the name of its type in the file.
func (b *builder) convert(s *site) (*draft.Node, string) {
	if len(s.children()) == 0 {
		if callee := b.trees[id(s.Name)]; callee != nil {
			return b.runBehavior(s, callee), "SubTree"
		}
		if s.Category == "tree" || uuid.MatchString(s.Name) {
			n := s.Task(b.Declare(cmp.Or(s.Title, s.Name), asset.RoleTask).Name, s.params)
			b.Note(draft.Missing, s.Place(), cmp.Or(s.Title, s.Name), "the subtree is not in the file, so a stand-in takes its place; export the whole project, or import the subtree and put a RunBehavior there")
			return n, "SubTree"
		}
	}
	if n := b.builtin(s); n != nil {
		return n, s.Name
	}
	return b.standIn(s), cmp.Or(s.Name, "unnamed")
}

func (b *builder) standIn(s *site) *draft.Node {
	children := len(s.children())
	role := draft.GuessRole(s.Name, children)
	switch said := roles[cmp.Or(s.Category, b.models[s.Name].Category)]; {
	case said == asset.RoleComposite || len(s.Children) > 0 && said != asset.RoleDecorator:
		role = asset.RoleComposite
	case children == 0 && (said == asset.RoleTask || said == asset.RoleCondition):
		role = said
	}
	t := b.Declare(cmp.Or(s.Name, "unnamed"), role)
	if s.polled {
		t.StandIn.Seconds = 0 // or it would never let the later children run
	}
	var n *draft.Node
	switch role {
	case asset.RoleComposite:
		n = b.composite(s, t.Name, s.params)
	case asset.RoleDecorator:
		n = b.wrap(s, t.Name, s.params)
	default:
		n = s.Task(t.Name, s.params)
	}
	t.Used(s.Place())
	return n
}

func (b *builder) composite(s *site, typ string, params asset.Params) *draft.Node {
	n := s.Composite(typ, params)
	children := s.children()
	for i, which := range children {
		if child := b.node(which, s.polled || strings.HasPrefix(typ, "Reactive") && i < len(children)-1); child != nil {
			n.Children = append(n.Children, child)
			if weight, ok := b.params(b.source.Nodes[which])["weight"]; ok && s.Name == "random_weighted" && draft.IsNumber(b.typeOf(weight)) {
				child.Weight = &weight
			}
		}
	}
	return n
}

func (b *builder) wrap(s *site, typ string, params asset.Params) *draft.Node {
	return s.Decorate(typ, params, func() *draft.Node {
		if children := s.children(); len(children) > 0 {
			return b.node(children[0], s.polled)
		}
		return nil
	})
}

func (b *builder) runBehavior(s *site, callee *draft.Tree) *draft.Node {
	n := s.Task("RunBehavior", draft.Params("tree", callee.Name))
	n.Map = asset.Params{}
	for _, name := range slices.Sorted(maps.Keys(s.params)) {
		key, typ := b.KeyName(name), b.typeOf(s.params[name])
		i := slices.IndexFunc(callee.Inputs, func(k asset.Key) bool { return k.Name == key })
		switch {
		case i < 0 && len(callee.Inputs) == draft.MaxParams:
			b.Fail(draft.ErrTooManyParams)
		case i < 0:
			callee.Inputs = append(callee.Inputs, asset.Key{Name: key, Type: typ})
		case callee.Inputs[i].Type != typ && (callee.Inputs[i].Type != asset.Float || typ != asset.Int):
			s.Note(draft.Approximated, fmt.Sprintf("the subtree's %s is of type %s, so the %s given for it is left out", name, callee.Inputs[i].Type, typ))
			continue
		}
		n.Map[key] = s.params[name]
	}
	return n
}

var (
	uuid        = regexp.MustCompile(`^(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	template    = regexp.MustCompile(`^\{\{([^{}]+)\}\}$`)
	placeholder = regexp.MustCompile(`<[^<>]+>`)
)

// params reads a node's properties. {{name}} is the tree's property of that name.
func (b *builder) params(n node) asset.Params {
	params := asset.Params{}
	for _, given := range []properties{n.Parameters, n.Properties} {
		for name, raw := range given {
			param := draft.Scalar(raw)
			text, _ := param.Text()
			if match := template.FindStringSubmatch(text); match != nil && b.source.Properties[match[1]] != nil {
				param = asset.Param{Key: b.KeyName(match[1])}
			}
			params[name] = param
		}
	}
	delete(params, "")
	return params
}

func (b *builder) typeOf(p asset.Param) asset.Type {
	if i := slices.IndexFunc(b.tree.Inputs, func(k asset.Key) bool { return k.Name == p.Key }); i >= 0 {
		return b.tree.Inputs[i].Type
	}
	return draft.TypeOf(p.Value)
}

// fill returns a node's title as the editor shows it, with each <property> filled in.
func fill(n node) string {
	const longest = 100
	return placeholder.ReplaceAllStringFunc(cmp.Or(n.Title, n.Name), func(marker string) string {
		value := n.Properties[marker[1:len(marker)-1]]
		if value == nil || len(value) > longest {
			return marker
		}
		text := string(value)
		_ = json.Unmarshal(value, &text) // only a string needs its quotes taken off
		return text
	})
}
