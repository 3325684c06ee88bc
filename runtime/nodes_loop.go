package runtime

import (
	"strings"

	"github.com/espalier-bt/espalier/asset"
)

func addLoops(lib *Library) {
	addBuiltin[loop](lib, asset.RoleDecorator, "Loop", "Loop", "Tries what is below it again, at most once a tick, and hands up the last result.")
	addBuiltin[conditionalLoop](lib, asset.RoleDecorator, "ConditionalLoop", "Loop while {expr}",
		"Tries what is below it again if an expression is true when a run ends. A blocked try ends it.")
	addBuiltin[forEach](lib, asset.RoleDecorator, "ForEach", "For each {item} in {list}",
		"Runs what is below it once for each item that a list had on entry. It succeeds at once for an empty list.")
}

type loop struct {
	Count   Param[int64]   `doc:"How many runs; 0 is no limit." min:"0" default:"0"`
	Until   string         `doc:"The result that ends it." values:"neither,succeeded,failed" default:"neither"`
	Timeout Param[float64] `doc:"How long after entry it stops repeating; 0 is never." unit:"s" min:"0" default:"0"`
}

func (n *loop) prepare(b *binder) {
	runs, until := b.cell(2), statusNamed(n.Until)
	entered := runs + 1
	b.part.op = opLoop
	b.part.enter = func(c *Context) { *c.number(runs), *c.number(entered) = 0, c.now }
	b.part.again = func(c *Context, result Status, blocked bool) bool {
		*c.number(runs)++
		count, timeout := n.Count.Get(c), int64(Seconds(n.Timeout.Get(c)))
		over := result == until || blocked && until != Succeeded ||
			count > 0 && *c.number(runs) >= count || timeout > 0 && c.now-*c.number(entered) >= timeout
		return !over
	}
}

type conditionalLoop struct {
	Expr Param[bool] `doc:"What must be true to run again." expr:"" required:""`
}

func (n *conditionalLoop) prepare(b *binder) {
	b.part.op = opLoop
	b.part.again = func(c *Context, _ Status, blocked bool) bool { return !blocked && n.Expr.Get(c) }
}

// itemKind returns what a list holds, having checked that a key can take it.
func (b *binder) itemKind(list, item *slot, field string) kind {
	holds := map[kind]kind{kindEntities: kindEntity, kindVectors: kindVector}[list.kind]
	if holds == kindNil {
		b.fail("wrong-type", "list", "the key %s holds %s, where a list is needed", list.name, list.kind.wanted())
	} else if item.kind != holds {
		b.fail("wrong-type", field, "the key %s holds %s, but an item of %s is %s", item.name, item.kind.wanted(), list.name, holds.wanted())
	}
	return holds
}

// firstItem splits a packed list into its first item and the rest.
func firstItem(holds kind, packed string) (Value, string) {
	if holds == kindVector {
		return ValueOf(VecList{packed}.At(0)), packed[vecBytes:]
	}
	id, rest, _ := strings.Cut(packed, entityEnd)
	return ValueOf(Entity(id)), rest
}

type forEach struct {
	List  Key[Value] `doc:"The list to go through." key:"read"`
	Item  Key[Value] `doc:"The key that takes each item." key:"write"`
	Until string     `doc:"The result that ends it early." values:"neither,succeeded,failed" default:"neither"`
}

func (n *forEach) prepare(b *binder) {
	holds, until := b.itemKind(n.List.slot, n.Item.slot, "item"), statusNamed(n.Until)
	list, done := b.cell(1), b.cell(1)
	b.program.handles = append(b.program.handles, list)
	advance := func(c *Context) bool {
		packed := c.world.texts.text(*c.word(list))
		if *c.word(done) >= uint64(len(packed)) {
			return false
		}
		item, rest := firstItem(holds, packed[*c.word(done):])
		*c.word(done) = uint64(len(packed) - len(rest))
		n.Item.Set(c, item)
		return true
	}
	b.part.op = opLoop
	b.part.gate = func(c *Context) passage {
		*c.word(list), *c.word(done) = *c.word(n.List.slot.at), 0
		if advance(c) {
			return passageOpen
		}
		return passage(Succeeded)
	}
	b.part.again = func(c *Context, result Status, _ bool) bool { return result != until && advance(c) }
	b.part.leave = func(c *Context) { *c.word(list) = 0 }
}
