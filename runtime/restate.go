package runtime

import (
	"math/bits"
	"slices"
)

// announce emits the agent's program, keys and settings.
func (c *Context) announce(cause Cause) {
	if !c.recording {
		return
	}
	c.emitRef(EventBound, -1, c.program.id, cause)
	if !slices.Contains(c.batch.Programs, c.program) {
		c.batch.Programs = append(c.batch.Programs, c.program)
	}
	for _, s := range c.program.slots {
		c.emitValue(Event{Kind: EventInitial, Part: -1, Key: s.index}, c.read(s))
	}
	for i, v := range c.program.settings.values[c.agent.variant] {
		c.emitValue(Event{Kind: EventTuned, Part: -1, Key: uint16(i), Cause: CauseRestated}, v)
	}
	if c.agent.forcing {
		from := len(c.batch.Events)
		for at := range int32(len(c.program.outline.Parts)) {
			if forced := c.forced(at); forced != Running {
				c.emit(EventForced, at, forced)
			}
		}
		c.markRestated(from)
	}
}

func (c *Context) markRestated(from int) {
	for i := from; i < len(c.batch.Events); i++ {
		c.batch.Events[i].Cause = CauseRestated
	}
}

// restateRun emits what is entered, being aborted, armed and due.
func (c *Context) restateRun() {
	if !c.recording || c.lane(0).step == stepIdle {
		return
	}
	defer c.markRestated(len(c.batch.Events))
	c.emit(EventStarted, -1, Running)
	// Lanes are in order, so each one's path can follow the last.
	for i, info := range c.program.lanes {
		l := c.lane(int32(i))
		if l.step == stepIdle {
			continue
		}
		from := len(c.batch.Events)
		for at := c.innermost(l); at >= info.root; at = c.parts[at].parent {
			if p := &c.parts[at]; p.isNode() && !p.hidden {
				c.emit(EventEntered, at, Running)
			}
		}
		slices.Reverse(c.batch.Events[from:])
		if l.step == stepAbortTick {
			c.emit(EventAborting, l.at, Running)
		}
	}
	for group, info := range c.program.groups {
		w := c.watches(group)
		for active := w.armed | w.on&info.timed; active != 0; active &= active - 1 {
			bit := active & -active
			at := c.program.watchers[group<<6+bits.TrailingZeros64(active)]
			if w.armed&bit != 0 {
				c.emit(EventArmed, at, StatusOf(w.noted&bit != 0))
			} else if p := &c.parts[at]; p.test == nil && p.op != opState && *c.number(p.due) != never {
				c.emitTimer(at, *c.number(p.due))
			}
		}
		for want := w.want; want != 0; want &= want - 1 {
			c.emitRef(EventHeld, c.program.watchers[group<<6+bits.TrailingZeros64(want)], -1, CauseNone)
		}
	}
	for _, at := range c.program.cooldowns {
		if until := c.parts[at].until(c); until > c.now && until != never {
			c.emitTimer(at, until)
		}
	}
}

// Restate fills a batch with events that say how every agent stands now, all
// with CauseRestated: a key frame, from which a listener can follow the events
// that come later. It first flushes those that came before. It may be called
// between ticks and during a pause; the batch's memory is used again.
func (w *World) Restate(into *Batch) {
	w.Flush()
	into.reset()
	c := &Context{world: w, now: w.now, recording: true, batch: *into}
	for _, a := range w.agents {
		if !a.gone {
			c.bind(a)
			c.emitValue(Event{Kind: EventSpawned, Part: -1}, ValueOf(a.name))
			c.announce(CauseRestated)
			c.restateRun()
		}
	}
	c.markRestated(0)
	*into = c.batch
	into.Frame, into.Time, into.Ends = w.frame, w.Now(), false
}
