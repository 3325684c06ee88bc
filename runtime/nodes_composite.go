package runtime

import "github.com/espalier-bt/espalier/asset"

func addComposites(lib *Library) {
	add := asset.RoleComposite
	addBuiltin[sequence](lib, add, "Sequence", "Sequence", "Runs its children in order, until one fails.")
	addBuiltin[selector](lib, add, "Selector", "Selector", "Runs its children in order, until one succeeds.")
	AddComposite[sequenceWithMemory, int32](lib, "SequenceWithMemory", "Sequence with memory",
		Doc("A Sequence that goes on from the child at which it last failed or was aborted."))
	addBuiltin[reactiveSequence](lib, add, "ReactiveSequence", "Reactive sequence",
		"A Sequence that tries the earlier children again on every tick, and aborts the running one if they do not all succeed.")
	addBuiltin[reactiveSelector](lib, add, "ReactiveSelector", "Reactive selector",
		"A Selector that tries the earlier children again on every tick, and aborts the running one if they do not all fail.")
	addBuiltin[ifThenElse](lib, add, "IfThenElse", "If, then, else",
		"Runs its second child if the first succeeds, and otherwise its third. It fails if that child is missing.")
}

type scoped struct {
	Scope bool `doc:"Observers below it stop watching when it ends."`
}

type sequence struct{ scoped }

func (n *sequence) prepare(b *binder) { b.part.op, b.part.scope = opSequence, n.Scope }

type selector struct{ scoped }

func (n *selector) prepare(b *binder) { b.part.op, b.part.scope = opSelector, n.Scope }

// goOn is the rule of a Sequence (while children have succeeded) and of a Selector (while they have failed).
func goOn(turn Turn, while Status) (int, Status) {
	if turn.Last >= 0 && (turn.Result != while || turn.Last+1 == turn.Children) {
		return 0, turn.Result
	}
	return turn.Last + 1, Running
}

type sequenceWithMemory struct{ scoped }

func (n *sequenceWithMemory) prepare(b *binder) { b.part.scope = n.Scope }

func (*sequenceWithMemory) Next(_ *Context, place *int32, turn Turn) (int, Status) {
	if turn.Last < 0 {
		return min(int(*place), turn.Children-1), Running
	}
	next, result := goOn(turn, Succeeded)
	if *place = int32(next); result == Failed {
		*place = int32(turn.Last)
	}
	return next, result
}

type reactiveSequence struct{}

func (*reactiveSequence) prepare(b *binder) {
	b.part.op = opReactive
	b.part.choose = func(_ *Context, turn Turn) (int, Status) { return goOn(turn, Succeeded) }
}

type reactiveSelector struct{}

func (*reactiveSelector) prepare(b *binder) {
	b.part.op = opReactive
	b.part.choose = func(_ *Context, turn Turn) (int, Status) { return goOn(turn, Failed) }
}

type ifThenElse struct {
	Reactive bool `doc:"Try the first child again on every tick, and change over when its result changes."`
}

func (n *ifThenElse) prepare(b *binder) {
	if len(b.children) > 3 {
		b.fail("too-many-children", "", "IfThenElse takes a test and at most two branches")
	}
	if b.part.op, b.part.scope = opChooser, true; n.Reactive {
		b.part.op = opReactive
	}
	b.part.choose = func(_ *Context, turn Turn) (int, Status) {
		switch branch := int(turn.Result); {
		case turn.Last < 0:
			return 0, Running
		case turn.Last > 0:
			return 0, turn.Result
		case branch < turn.Children: // Succeeded is 1, and Failed 2.
			return branch, Running
		}
		return 0, Failed
	}
}
