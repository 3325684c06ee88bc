package runtime

import (
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

func addCooldowns(lib *Library) {
	addBuiltin[cooldown](lib, asset.RoleCondition, "Cooldown", "Cooldown {seconds}", "False for a time after its branch was last left, if the node was entered.")
	addBuiltin[tagCooldown](lib, asset.RoleCondition, "TagCooldown", "Cooldown {tag}",
		"False while the agent's cooldown of that name runs. It starts that cooldown as a Cooldown does.")
	addBuiltin[setsCooldown](lib, asset.RoleDecorator, "SetsCooldown", "Then cool {tag} for {seconds}",
		"Starts the agent's cooldown of that name when its branch is left, if the node was entered.")
	AddTask[setCooldown, NoState](lib, "SetCooldown", "Cool {tag} for {seconds}", Doc("Starts the agent's cooldown of that name; 0 ends it."))
}

// cooler is where an agent keeps the end of a cooldown.
type cooler struct {
	end     int32
	readers []int32
}

func (b *binder) coolerFor(tag string) *cooler {
	if b.coolers[tag] == nil {
		put(&b.coolers, tag, &cooler{end: b.reserve("#cooldown#"+tag, 1)})
	}
	return b.coolers[tag]
}

func (k *cooler) start(c *Context, seconds float64) {
	if c.fault != "" {
		return
	}
	*c.number(k.end) = c.after(Seconds(seconds))
	for _, at := range k.readers {
		c.emitTimer(at, *c.number(k.end))
		if p := &c.parts[at]; p.op == opDecorator && (p.self || p.lower) {
			c.unsettle(p)
		}
	}
}

// guard makes the part false while the cooldown runs.
func (k *cooler) guard(b *binder) {
	k.readers = append(k.readers, b.at)
	if !slices.Contains(b.program.cooldowns, b.at) {
		b.program.cooldowns = append(b.program.cooldowns, b.at)
	}
	b.part.until = func(c *Context) int64 { return *c.number(k.end) }
	b.part.test = func(c *Context) bool { return c.now >= *c.number(k.end) }
}

// startOnLeaving makes the part start the cooldown when it is left.
func (k *cooler) startOnLeaving(b *binder, seconds *Param[float64]) {
	reached := b.cell(1)
	// A cooldown does not observe the keys that say how long it is.
	b.uses.reads, b.uses.settings = nil, nil
	b.part.reached = func(c *Context) { *c.word(reached) = 1 }
	b.part.leave = func(c *Context) {
		if *c.word(reached) != 0 {
			*c.word(reached) = 0
			k.start(c, seconds.Get(c))
		}
	}
}

type cooldown struct {
	Seconds Param[float64] `doc:"How long it stays false." unit:"s" min:"0" default:"1"`
}

func (n *cooldown) prepare(b *binder) {
	own := &cooler{end: b.cell(1)}
	own.guard(b)
	own.startOnLeaving(b, &n.Seconds)
}

type tagged struct {
	Tag     string         `doc:"The cooldown's name." required:""`
	Seconds Param[float64] `doc:"How long the cooldown lasts." unit:"s" min:"0" default:"1"`
}

type tagCooldown struct{ tagged }

func (n *tagCooldown) prepare(b *binder) {
	shared := b.coolerFor(n.Tag)
	if shared.guard(b); n.Seconds.read != nil || n.Seconds.value > 0 {
		shared.startOnLeaving(b, &n.Seconds)
	}
}

type setsCooldown struct{ tagged }

func (n *setsCooldown) prepare(b *binder) { b.coolerFor(n.Tag).startOnLeaving(b, &n.Seconds) }

type setCooldown struct {
	tagged
	cooler *cooler
}

func (n *setCooldown) prepare(b *binder) { n.cooler = b.coolerFor(n.Tag) }

func (n *setCooldown) Start(c *Context, _ *NoState) Status {
	n.cooler.start(c, n.Seconds.Get(c))
	return Succeeded
}
