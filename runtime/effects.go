package runtime

import (
	"cmp"
	"slices"
)

// outbox holds what one share of the agents wants done to the world, in agent order.
type outbox struct {
	effects  []effect
	shared   []sharedWrite
	messages []message
	// claimed is set when a token was asked for or let go.
	claimed bool
	// queues has this share's items for each Effects that it has used.
	queues map[any]any
}

// effect is a function, or an item in a typed queue.
type effect struct {
	call  func(*World)
	queue interface{ apply(item int) }
	item  int
}

// Defer calls a function once the phase is over, in agent order with all other
// effects. It may change anything. For what happens often, [Effects] allocates nothing.
func (c *Context) Defer(call func(*World)) {
	if c.fault == "" {
		c.outbox.effects = append(c.outbox.effects, effect{call: call})
	}
}

// Effects is a typed queue of changes to the game. Nodes read the game as the
// phase began and queue what they do to it, so the number of workers changes nothing.
type Effects[E any] struct {
	apply func(*Agent, E)
}

// NewEffects returns a queue whose effects are applied by a function, with the agent that queued each.
func NewEffects[E any](apply func(by *Agent, effect E)) *Effects[E] { return &Effects[E]{apply: apply} }

type effectQueue[E any] struct {
	of    *Effects[E]
	by    []*Agent
	items []E
}

func (q *effectQueue[E]) apply(item int) {
	q.of.apply(q.by[item], q.items[item])
	if item == len(q.items)-1 {
		clear(q.by)
		q.by, q.items = q.by[:0], q.items[:0]
	}
}

// Queue has an effect applied once the phase is over, in agent order.
func (fx *Effects[E]) Queue(c *Context, e E) {
	if c.fault != "" {
		return
	}
	q, ok := c.outbox.queues[fx].(*effectQueue[E])
	if !ok {
		q = &effectQueue[E]{of: fx}
		put(&c.outbox.queues, any(fx), any(q))
	}
	c.outbox.effects = append(c.outbox.effects, effect{queue: q, item: len(q.items)})
	q.by, q.items = append(q.by, c.agent), append(q.items, e)
}

func (w *World) applyEffects() {
	claimed := false
	// An effect may despawn an agent, whose tasks queue more in the host's context.
	for again := true; again; again = len(w.contexts[0].outbox.effects) > 0 {
		for _, c := range w.contexts {
			box := &c.outbox
			for i := 0; i < len(box.effects); i++ {
				if e := box.effects[i]; e.call != nil {
					e.call(w)
				} else {
					e.queue.apply(e.item)
				}
			}
			clear(box.effects)
			box.effects = box.effects[:0]
		}
	}
	for _, c := range w.contexts {
		box := &c.outbox
		for _, write := range box.shared {
			w.noteShared(write)
		}
		w.undelivered = append(w.undelivered, box.messages...)
		claimed = claimed || box.claimed
		box.shared, box.messages, box.claimed = box.shared[:0], box.messages[:0], false
	}
	if claimed {
		w.grantClaims()
	}
}

// deliver hands agents what others wrote and sent in the last frame. It comes
// before anything else that is done between frames.
func (w *World) deliver() {
	if !w.cursor.inFrame && len(w.unspread)+len(w.undelivered) > 0 {
		w.deliverNow()
	}
}

func (w *World) deliverNow() {
	for _, write := range w.unspread {
		w.spread(write, CauseShared)
	}
	for _, m := range w.undelivered {
		w.post(m)
	}
	w.unspread, w.undelivered = w.unspread[:0], w.undelivered[:0]
}

type sharedWrite struct {
	name  string
	value Value
}

// noteShared keeps the last write to each shared key, by name.
func (w *World) noteShared(write sharedWrite) {
	at, found := slices.BinarySearchFunc(w.unspread, write.name, func(held sharedWrite, name string) int {
		return cmp.Compare(held.name, name)
	})
	if found {
		w.unspread[at] = write
	} else {
		w.unspread = slices.Insert(w.unspread, at, write)
	}
}

// spread gives every agent a shared key's value.
func (w *World) spread(write sharedWrite, cause Cause) {
	w.shared[write.name] = write.value
	var program *Program
	var s *slot
	var v Value
	for _, a := range w.agents {
		if a.program != program {
			program, s = a.program, a.program.slotByName[write.name]
			if s != nil {
				var err error
				if v, err = s.fit(write.value); err != nil || !s.shared {
					s = nil
				}
			}
		}
		if s == nil || a.gone {
			continue
		}
		c := w.visit(a)
		if cause != CauseNone {
			c.change(s, &v, -1, cause)
			c.rouseIfAlert()
		} else if c.store(s, &v) {
			c.emitValue(Event{Kind: EventInitial, Part: -1, Key: s.index}, v)
		}
	}
}

// settleShared makes a new group's values for shared keys the world's.
func (w *World) settleShared(program *Program, values map[string]Value) {
	cause := CauseGame
	if w.pass == 0 {
		cause = CauseNone // Before the first frame they are initial values.
	}
	for _, s := range program.slots {
		held, known := w.shared[s.name]
		switch given, ok := values[s.name]; {
		case !s.shared:
		case ok && !given.Equal(held):
			w.spread(sharedWrite{s.name, given}, cause)
		case !known:
			w.shared[s.name] = s.initial
		}
	}
}
