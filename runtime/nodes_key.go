package runtime

import "github.com/espalier-bt/espalier/asset"

func addKeyTasks(lib *Library) {
	AddTask[set, NoState](lib, "Set", "Set {key} to {value}", Doc("Writes a value to a key, and succeeds."), AlsoService())
	addBuiltin[setOnAbort](lib, asset.RoleDecorator, "SetOnAbort", "If aborted, set {key} to {value}",
		"Writes a value to a key when its branch is aborted from above.")
	AddTask[clearKey, NoState](lib, "Clear", "Clear {key}", Doc("Makes a key false, zero, empty, its first value or unset."), AlsoService())
	AddTask[pickBest, NoState](lib, "PickBest", "Pick the best {key} of {list}",
		Doc("Writes the item with the highest score to a key; of equals, the first. With no item it clears the key and fails."), AlsoService())
}

type set struct {
	Key   Key[Value]   `doc:"The key to write." key:"write"`
	Value Param[Value] `doc:"What to write." like:"key" required:""`
}

func (n *set) prepare(b *binder) {
	fitted := Param[Value]{}
	fitted.take(b.convert("value", n.Value.source, n.Key.slot))
	n.Value = fitted
}

func (n *set) Start(c *Context, _ *NoState) Status {
	n.Key.Set(c, n.Value.Get(c))
	return Succeeded
}

type setOnAbort struct{ set }

func (n *setOnAbort) prepare(b *binder) {
	n.set.prepare(b)
	// Only an abort leaves a decorator with no result coming up through it.
	awaited := b.cell(1)
	b.part.enter = func(c *Context) { *c.word(awaited) = 1 }
	b.part.result = func(c *Context, result Status) Status {
		*c.word(awaited) = 0
		return result
	}
	b.part.leave = func(c *Context) {
		if *c.word(awaited) != 0 {
			*c.word(awaited) = 0
			n.Start(c, nil)
		}
	}
}

type clearKey struct {
	Key Key[Value] `doc:"The key to clear." key:"write"`
}

func (n *clearKey) Start(c *Context, _ *NoState) Status {
	n.Key.Clear(c)
	return Succeeded
}

// itemScore is an expression that is compiled once the type of "item" is known.
type itemScore struct {
	Param[float64]
	spec *asset.ParamType
}

func (p *itemScore) bind(_ *binder, spec *asset.ParamType) { p.spec = spec }

type pickBest struct {
	List  Key[Value] `doc:"The list to choose from." key:"read"`
	Key   Key[Value] `doc:"The key that takes the best item." key:"write"`
	Score itemScore  `doc:"An item's score, such as -distance(self, item)." expr:"" required:""`

	holds kind
}

func (n *pickBest) prepare(b *binder) {
	if n.holds = b.itemKind(n.List.slot, n.Key.slot, "key"); n.holds != kindNil {
		b.item = n.holds
		n.Score.take(b.param(n.Score.spec))
		b.item = kindNil
	}
}

func (n *pickBest) Start(c *Context, _ *NoState) Status {
	var best Value
	var highest float64
	for rest := n.List.Get(c).text; rest != ""; {
		c.item, rest = firstItem(n.holds, rest)
		if score := n.Score.Get(c); best.kind == kindNil || score > highest {
			best, highest = c.item, score
		}
	}
	n.Key.Set(c, best)
	return StatusOf(best.kind != kindNil)
}
