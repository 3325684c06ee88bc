// Package behaviordesigner reads the trees of Behavior Designer from Unity's
// text files: assets, prefabs and scenes.
package behaviordesigner

import (
	"cmp"
	"maps"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// Format names this format in a source.
const Format = "behaviordesigner"

// Recognises reports whether a text is one of Unity's files.
func Recognises(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "%YAML") || strings.HasPrefix(text, "--- !u!") || strings.HasPrefix(text, "MonoBehaviour:")
}

type builder struct {
	*draft.Draft
	keys map[string]asset.Key
	tree *draft.Tree
	// binary is set for a tree whose fields cannot be read.
	binary bool
	// conditions are the leaves that an abort type makes observers of.
	conditions map[*draft.Node]bool
	depth      int
	err        error
}

// Read converts one file to a set of assets with this name.
func Read(text, name string) (*draft.Result, error) {
	behaviors, err := parse(text)
	if err != nil {
		return nil, err
	}
	b := &builder{Draft: draft.New(Format, name), keys: map[string]asset.Key{}, conditions: map[*draft.Node]bool{}}
	for _, source := range behaviors {
		source.name = cmp.Or(source.name, name)
		if b.behavior(source); cmp.Or(b.err, b.Err()) != nil {
			return nil, cmp.Or(b.err, b.Err())
		}
	}
	return b.Finish()
}

func (b *builder) behavior(source behavior) {
	for _, variable := range source.data.list("Variables") {
		key := b.key(variable, source.global)
		if own := variable.constant(); own != nil && string(own) != string(key.Default) {
			b.Note(draft.Approximated, draft.Place{}, key.Name, "it starts as %s in %s, but the trees of a file share one default here", own, source.name)
		}
	}
	root, detached := source.data.object("RootTask"), source.data.list("DetachedTasks")
	if root == nil && detached == nil && source.data["EntryTask"] == nil {
		switch {
		case source.external != "":
			b.Note(draft.Missing, draft.Place{}, source.name, "its tree is in the asset whose .meta file has the GUID %s; import that asset", source.external)
		case !source.global:
			b.Note(draft.Missing, draft.Place{}, source.name, "the behavior has no tasks in this file")
		}
		return
	}
	b.tree, b.binary = b.AddTree(source.name), source.binary
	b.tree.Comment = strings.TrimSpace(source.description + "\n" + source.data.object("EntryTask").object("NodeData").text("Comment"))
	if source.binary {
		b.Note(draft.Missing, draft.Place{Tree: b.tree.Name}, source.name,
			"it was saved in binary mode, which shows only its shape; save it as JSON in Behavior Designer's preferences to bring its values, variables and abort types too")
	}
	if root != nil {
		b.tree.Top = b.node(root, "")
	}
	for _, task := range detached {
		b.tree.Detached = append(b.tree.Detached, b.node(task, ""))
	}
}

// site is a task of the file, and the part that it becomes.
type site struct {
	object
	// parent is the type of the composite above it, here.
	parent   string
	children []object
	fields   map[string]field
	part     *asset.Part
	notes    []draft.Note
}

func (s *site) note(kind draft.Kind, message string) {
	s.notes = append(s.notes, draft.Note{Kind: kind, Message: message})
}

func (b *builder) node(task object, parent string) *draft.Node {
	if b.err = cmp.Or(b.err, b.Err()); b.depth == draft.MaxDepth {
		b.err = draft.ErrTooDeep
	}
	if b.err != nil {
		return new(draft.Node)
	}
	b.depth++
	defer func() { b.depth-- }()

	s := &site{object: task, parent: parent, children: task.list("Children")}
	s.fields = b.fields(s)
	n := b.builtin(s)
	if n == nil {
		n = b.standIn(s)
	}
	typ, data := cmp.Or(task.typeName(), "unnamed"), maps.Clone(task)
	delete(data, "Children")
	delete(data, "NodeData")
	s.part.Source, s.part.Comment = b.Origin(typ, data), task.object("NodeData").text("Comment")
	if name := task.text("Name"); !strings.EqualFold(strings.ReplaceAll(name, " ", ""), typ) {
		s.part.Name = name
	}
	n.Disabled = n.Disabled || task["Disabled"] == true || task.object("NodeData")["Disabled"] == true
	if task["Instant"] == false {
		s.note(draft.Approximated, "the next task starts at once, though this one was not Instant")
	}
	for _, note := range s.notes {
		b.Note(note.Kind, b.place(s), typ, "%s", note.Message)
	}
	return n
}

func (b *builder) place(s *site) draft.Place { return draft.Place{Tree: b.tree.Name, Part: s.part.ID} }

func (b *builder) standIn(s *site) *draft.Node {
	name := cmp.Or(s.typeName(), "unnamed")
	role := draft.GuessRole(name, len(s.children))
	if _, hasAbortType := s.fields["abortType"]; hasAbortType {
		role = asset.RoleComposite
	}
	t := b.Declare(name, role)
	params := asset.Params{}
	for name, f := range s.fields {
		params[name] = f.Param
	}
	delete(params, "abortType")
	var n *draft.Node
	switch role {
	case asset.RoleComposite:
		n = b.composite(s, t.Name, params)
	case asset.RoleDecorator:
		n = b.wrap(s, t.Name, params)
	default:
		n = b.task(s, t.Name, params)
		b.conditions[n] = role == asset.RoleCondition
	}
	switch name {
	case "HasReceivedEvent":
		t.StandIn.Result = "failed" // or the branch for a rare event would always run
	case "BehaviorTreeReference":
		s.note(draft.Missing, "it refers to other trees by their Unity GUIDs; import those, and put a RunBehavior in its place")
	}
	t.Used(b.place(s))
	return n
}

func (b *builder) task(s *site, typ string, params asset.Params) *draft.Node {
	n := b.Task(typ, params)
	s.part = &n.Part
	return n
}

func (b *builder) composite(s *site, typ string, params asset.Params) *draft.Node {
	n := b.Composite(typ, params)
	s.part = &n.Part
	for _, child := range s.children {
		n.Children = append(n.Children, b.node(child, typ))
	}
	b.observe(s, n)
	return n
}

func (b *builder) wrap(s *site, typ string, params asset.Params) *draft.Node {
	decorator := b.Decorator(typ, params)
	var n *draft.Node
	if len(s.children) > 0 {
		n = b.node(s.children[0], s.parent)
	}
	n, s.part = b.Decorate(b.tree, decorator, n)
	return n
}
