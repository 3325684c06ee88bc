package draft

import "github.com/espalier-bt/espalier/asset"

// Site is a node of the file while it is read: the part that it becomes, and what to report of it.
type Site struct {
	// Part is set by Task, Composite or Decorate.
	Part  *asset.Part
	draft *Draft
	tree  *Tree
	notes []Note
}

// Enter begins a node below the one that is being read, or returns nil once the
// draft has passed a limit. [Site.Leave] ends it.
func (d *Draft) Enter(t *Tree) *Site {
	if d.depth == MaxDepth {
		d.Fail(ErrTooDeep)
	}
	if d.Err() != nil {
		return nil
	}
	d.depth++
	return &Site{draft: d, tree: t}
}

// Leave gives the part its origin, and reports its notes.
func (s *Site) Leave(typ string, data any) {
	s.draft.depth--
	s.Part.Source = s.draft.Origin(typ, data)
	for _, note := range s.notes {
		s.draft.Note(note.Kind, s.Place(), typ, "%s", note.Message)
	}
}

// Note keeps a note until the node has its part.
func (s *Site) Note(kind Kind, message string) {
	s.notes = append(s.notes, Note{Kind: kind, Message: message})
}

// Place is where the part is.
func (s *Site) Place() Place { return Place{Tree: s.tree.Name, Part: s.Part.ID} }

// Task makes the node a task.
func (s *Site) Task(typ string, params asset.Params) *Node {
	n := s.draft.Task(typ, params)
	s.Part = &n.Part
	return n
}

// Composite makes the node a composite, with no children yet.
func (s *Site) Composite(typ string, params asset.Params) *Node {
	n := s.draft.Composite(typ, params)
	s.Part = &n.Part
	return n
}

// Decorate makes the node a decorator, and returns the child that carries it.
// A child that is nil is reported, and replaced by one that fails.
func (s *Site) Decorate(typ string, params asset.Params, child func() *Node) *Node {
	decorator := s.draft.Decorator(typ, params)
	n := child()
	if n == nil {
		n = s.draft.Task("Finish", Params("result", "failed"))
		s.Note(Approximated, "it has no child, so it stands on one that fails")
	}
	s.Part = &n.Wrap(decorator).Decorators[0].Part
	return n
}
