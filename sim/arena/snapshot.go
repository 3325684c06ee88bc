package arena

import (
	"errors"
	"slices"

	"github.com/espalier-bt/espalier/sim/internal/codec"
	"github.com/espalier-bt/espalier/sim/internal/plane"
)

// Save writes all that can change.
func (a *arena) Save(c *codec.Codec) { a.state.code(c) }

// Load reads what Save wrote. The arena changes only when commit is called.
func (a *arena) Load(c *codec.Codec) (commit func()) {
	next := state{bodies: slices.Clone(a.bodies), things: slices.Clone(a.things)}
	next.code(c)
	for i := range next.bodies {
		if b := &next.bodies[i]; !a.grid.Holds(b.at) || b.orders.speed < 0 || b.orders.speed > maxSpeed || b.hand.steer.Len() > 1.001 {
			c.Fail(errors.New("an agent is off the map or too fast"))
		}
	}
	return func() {
		a.state = next
		moved := false
		for i := range a.things {
			if t := &a.things[i]; t.kind == doorThing {
				moved = a.grid.Set(t.at, t.state.shut()) || moved
			}
		}
		if moved {
			a.grid.Survey()
		}
		a.reindex()
	}
}

func (s *state) code(c *codec.Codec) {
	lastBody := len(s.bodies) - 1
	c.Float(&s.now)
	t := &s.tally
	c.Count(&t.strikes, &t.hits, &t.downed, &t.attackers, &t.taken, &t.opened, &t.broken, &t.noises)
	for i := range s.things {
		switch t := &s.things[i]; t.kind {
		case itemThing:
			c.Vec(&t.at)
			codec.Int(c, &t.holder, nobody, lastBody)
		case doorThing:
			c.Float(&t.health)
			codec.Int(c, &t.state, closed, broken)
		case placeThing:
		}
	}
	for i := range s.bodies {
		s.codeBody(c, &s.bodies[i])
	}
	codec.Slice(c, &s.noises, func(n *noise) {
		c.Vec(&n.at)
		c.Float(&n.reach, &n.madeAt)
		codeNumber(c, &n.maker, len(s.bodies))
	})
}

// codeNumber codes an index into a list of the given length.
func codeNumber(c *codec.Codec, n *int, length int) {
	if codec.Int(c, n, nobody, length-1); *n == nobody {
		c.Fail(errors.New("it names an agent or an item that is not there"))
	}
}

func (s *state) codeBody(c *codec.Codec, b *body) {
	lastEntity := len(s.bodies) + len(s.things) - 1
	c.Vec(&b.at)
	c.Float(&b.facing, &b.health, &b.hurtAt)
	codec.Int(c, &b.hurtBy, nobody, len(s.bodies)-1)
	codec.Slice(c, &b.carried, func(item *int) { codeNumber(c, item, len(s.things)) })

	if codec.Optional(c, &b.hand) {
		c.Bool(&b.hand.holding, &b.hand.dropping, &b.hand.stamping)
		c.Vec(&b.hand.steer, &b.hand.dropAt)
	}
	if codec.Optional(c, &b.strike) {
		c.Float(&b.strike.until, &b.strike.splash)
		c.Vec(&b.strike.at)
		c.Bool(&b.strike.hit)
	}
	if codec.Optional(c, &b.speech) {
		c.Float(&b.speech.until)
		c.String(&b.speech.text)
	}

	m := &b.mind
	codec.Slice(c, &m.path, func(corner *plane.Vec) { c.Vec(corner) })
	c.Vec(&m.goal, &m.focus.at)
	c.Float(&m.plannedAt, &m.walkedAt, &m.sight, &m.field, &m.lookedAt)
	c.Bool(&m.focused)
	codec.Int(c, &m.patrol, nobody, 1<<30)
	codec.Int(c, &m.focus.entity, nobody, lastEntity)

	o := &b.orders
	c.Vec(&o.stride)
	c.Float(&o.speed, &o.turnTo)
	c.Bool(&o.turning)
	codec.Int(c, &o.aimAt, nobody, lastEntity)
	codec.Slice(c, &o.acts, func(act *act) {
		codec.Int(c, &act.kind, actStrike, actHeal)
		codec.Int(c, &act.entity, nobody, lastEntity)
		c.Float(&act.amount, &act.splash)
		codec.Int(c, &act.from, closed, broken)
		codec.Int(c, &act.to, closed, broken)
	})
}
