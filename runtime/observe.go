package runtime

import "math/bits"

// holds returns a condition's result, with invert and errors taken into account.
func (c *Context) holds(at int32, p *part) bool {
	if p.quick && !c.agent.forcing {
		return (*c.word(p.quickAt) == p.quickWord) != p.invert
	}
	return c.test(at, p)
}

func (c *Context) test(at int32, p *part) bool {
	if c.agent.forcing {
		if forced := c.forced(at); forced != Running {
			return forced == Succeeded
		}
	}
	c.at = at
	result := p.test(c) != p.invert
	return !c.faulted(at) && result
}

// consult is holds for a condition that is not being tried, whose errors are nobody's news.
func (c *Context) consult(at int32, p *part) bool {
	c.quiet = true
	result := c.holds(at, p)
	c.quiet = false
	return result
}

// closedIn returns the first false condition of a stack, or 0.
func (c *Context) closedIn(top int32) int32 {
	for at := top; !c.parts[at].isNode(); at++ {
		if p := &c.parts[at]; p.test != nil && !c.consult(at, p) {
			return at
		}
	}
	return 0
}

// look lets the first watcher that wants to fire do so, and reports whether one did.
func (c *Context) look() bool {
	c.alert, c.held = false, c.held[:0]
	for group := range c.program.groups {
		w := c.watches(group)
		for due := w.pending() & c.program.groups[group].inPhase[c.phase]; due != 0; due &= due - 1 {
			bit := due & -due
			at := c.program.watchers[group<<6+bits.TrailingZeros64(due)]
			changed := w.changed&bit != 0
			w.changed &^= bit
			w.stale &^= bit
			if c.lookAt(at, w, bit, changed) {
				// No sum is 1, so the next look tells who is still held.
				c.alert, c.agent.held = true, min(c.agent.held, 1)
				return true
			}
		}
		c.alert = c.alert || w.want != 0
	}
	if len(c.held) > 0 || c.agent.held != 0 {
		c.tellHeld()
	}
	return false
}

func (c *Context) lookAt(at int32, w *watches, bit uint64, changed bool) bool {
	p := &c.parts[at]
	wanted := w.want&bit != 0
	w.want &^= bit
	if p.look != nil {
		c.at = at
		return p.look(c)
	}
	result := c.holds(at, p)
	if p.due >= 0 {
		c.schedule(p)
	}
	if w.on&bit != 0 {
		if !result {
			return c.fireSelf(at, CauseSelf)
		}
		return p.notifyValue && (changed || wanted) && c.fireValue(at)
	}
	was := w.noted&bit != 0
	if !result {
		w.noted &^= bit
		return false
	}
	w.noted |= bit
	return (wanted || !was || p.notifyValue && changed) && c.fireLower(at, p)
}

// hold keeps a watcher's wish to fire for a later look. It returns false.
func (c *Context) hold(watcher, by int32, cause Cause) bool {
	w, bit := c.watchOf(&c.parts[watcher])
	w.want |= bit
	c.noteHeld(watcher, by, cause)
	return false
}

func (c *Context) noteHeld(at, by int32, cause Cause) {
	c.held = append(c.held, Event{Part: at, Ref: by, Cause: cause})
}

// tellHeld reports who is held back by what, unless that is as it was at the last look.
func (c *Context) tellHeld() {
	var sum uint32
	for _, e := range c.held {
		sum = (sum*31+uint32(e.Part))*2654435761 + uint32(e.Ref) | 1<<31
	}
	if sum != c.agent.held {
		if c.agent.held != 0 {
			c.emitRef(EventHeld, -1, -1, CauseNone)
		}
		c.agent.held = sum
		for _, e := range c.held {
			c.emitRef(EventHeld, e.Part, e.Ref, e.Cause)
		}
	}
}

func (c *Context) fireSelf(at int32, cause Cause) bool {
	return c.interrupt(at, at, cause, sequelRefuse, 0)
}

// interrupt aborts a branch on a watcher's behalf, unless an Uninterruptible is in it.
func (c *Context) interrupt(watcher, branch int32, cause Cause, then sequel, target int32) bool {
	if guard := c.guardIn(branch); guard != 0 {
		return c.hold(watcher, guard, CauseUninterruptible)
	}
	c.emitRef(EventFired, watcher, branch, cause)
	c.abort(c.laneOf(branch), branch, then, target)
	return true
}

func (c *Context) fireValue(at int32) bool {
	if c.program.rehearses && c.guardIn(at) == 0 && c.rehearse(at, at, at, 0) {
		return false
	}
	return c.interrupt(at, at, CauseValue, sequelRetry, 0)
}

func (c *Context) fireLower(at int32, p *part) bool {
	way := p.top
	for {
		if closed := c.closedIn(way); closed != 0 {
			return c.hold(at, closed, CauseClosed)
		}
		parent := c.parts[way].parent
		if c.entered(parent) {
			break
		}
		way = c.parts[parent].top
	}
	ancestor := c.parts[way].parent
	l := c.laneOf(ancestor)
	active := int32(-1)
	if inner := c.innermost(l); inner != ancestor {
		active = childToward(c.parts, ancestor, inner)
		if guard := c.guardIn(active); guard != 0 {
			return c.hold(at, guard, CauseUninterruptible)
		}
		if c.program.rehearses && c.rehearse(at, active, way, p.top) {
			return false
		}
	}
	c.emitRef(EventFired, at, active, CauseLowerPriority)
	c.disarm(p.top, c.parts[ancestor].end, CauseLowerPriority)
	if active < 0 {
		l.target = p.top
		l.goTo(stepTry, way)
	} else {
		c.abort(l, active, sequelToward, p.top)
	}
	return true
}
