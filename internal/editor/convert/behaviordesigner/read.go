// Package behaviordesigner reads the trees of Behavior Designer from Unity's
// text files: assets, prefabs and scenes.
package behaviordesigner

import (
	"cmp"
	"maps"
	"regexp"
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
		if b.behavior(source); b.Err() != nil {
			return nil, b.Err()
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
		case source.binary:
			b.Note(draft.Missing, draft.Place{}, source.name, "its variables were saved in binary mode; save them as JSON in Behavior Designer's preferences to bring them")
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
	*draft.Site
	object
	// parent is the type of the composite above it, here.
	parent   string
	children []object
	fields   map[string]field
}

func (b *builder) node(task object, parent string) *draft.Node {
	s := &site{Site: b.Enter(b.tree), object: task, parent: parent, children: task.list("Children")}
	if s.Site == nil {
		return new(draft.Node)
	}
	s.fields = b.fields(s)
	n := b.builtin(s)
	if n == nil {
		n = b.standIn(s)
	}
	typ, data := cmp.Or(task.typeName(), "unnamed"), maps.Clone(task)
	delete(data, "Children")
	delete(data, "NodeData")
	s.Part.Comment = task.object("NodeData").text("Comment")
	if name := task.text("Name"); !strings.EqualFold(strings.ReplaceAll(name, " ", ""), typ) {
		s.Part.Name = name
	}
	n.Disabled = n.Disabled || task["Disabled"] == true || task.object("NodeData")["Disabled"] == true
	if task["Instant"] == false {
		s.Note(draft.Approximated, "the next task starts at once, though this one was not Instant")
	}
	s.Leave(typ, data)
	return n
}

// conditionNamespace is the only sign in the file that a game's task is a conditional one, besides its name.
var conditionNamespace = regexp.MustCompile(`(^|\.)Condition(al)?s?\.`)

func (b *builder) standIn(s *site) *draft.Node {
	name := cmp.Or(s.typeName(), "unnamed")
	role := draft.GuessRole(name, len(s.children))
	if _, hasAbortType := s.fields["abortType"]; hasAbortType {
		role = asset.RoleComposite
	} else if role == asset.RoleTask && conditionNamespace.MatchString(s.fullType()) {
		role = asset.RoleCondition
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
		n = s.Task(t.Name, params)
		b.conditions[n] = role == asset.RoleCondition
	}
	switch name {
	case "HasReceivedEvent":
		t.StandIn.Result = "failed" // or the branch for a rare event would always run
	case "BehaviorTreeReference":
		s.Note(draft.Missing, "it refers to other trees by their Unity GUIDs; import those, and put a RunBehavior in its place")
	}
	t.Used(s.Place())
	return n
}

func (b *builder) composite(s *site, typ string, params asset.Params) *draft.Node {
	n := s.Composite(typ, params)
	for _, child := range s.children {
		n.Children = append(n.Children, b.node(child, typ))
	}
	b.observe(s, n)
	return n
}

func (b *builder) wrap(s *site, typ string, params asset.Params) *draft.Node {
	return s.Decorate(typ, params, func() *draft.Node {
		if len(s.children) == 0 {
			return nil
		}
		return b.node(s.children[0], s.parent)
	})
}
