package runtime

// beginState runs the entry of a state that was just entered.
func (c *Context) beginState(l *lane, at int32, p *part) {
	rule := p.modes
	*c.number(rule.since), *c.word(rule.ended), *c.word(rule.machine) = c.now, 0, rule.mark
	for i := range rule.exits {
		e := &rule.exits[i]
		*c.word(e.heard), *c.number(e.deadline) = 0, 0
		if e.after != nil {
			deadline := c.after(Seconds(e.after.Get(c)))
			if c.faulted(e.at) {
				deadline = never
			}
			*c.number(e.deadline) = deadline
			c.emitTimer(e.at, deadline)
		}
	}
	if p.self {
		c.unsettle(p)
	}
	c.runActions(rule.onEnter)
	switch {
	case rule.final != Running:
		*c.word(rule.machine), l.status = 0, rule.final
		l.goTo(stepEnd, at)
	case p.first != 0:
		if rule.fill != nil {
			rule.fill(c)
		}
		l.goTo(stepTry, p.first)
	case p.start != nil:
		l.goTo(stepStart, at)
	default:
		l.at = at
		l.wait(stepParked, never)
	}
}

// runActions runs a whole list within one step, whatever the results.
func (c *Context) runActions(list []int32) {
	caller := c.at
	for _, at := range list {
		c.emit(EventEntered, at, Running)
		c.at = at
		result := Running
		if c.agent.forcing {
			result = c.forced(at)
		}
		if result == Running {
			result = c.runListed(&c.parts[at])
		}
		if c.faulted(at) {
			result = Failed
		}
		c.emit(EventExited, at, result)
	}
	c.at = caller
}

// endStateRun takes the result of a state's tree or machine, which runs again unless a transition fires.
func (c *Context) endStateRun(l *lane, p *part) {
	*c.word(p.modes.ended) = uint64(l.status)
	if p.self {
		c.unsettle(p)
	}
	c.repeat(l, p.first)
}

// lookAtState fires the first transition whose triggers all hold.
func (c *Context) lookAtState(at int32, rule *stateRule) bool {
	due := int64(never)
	for i := range rule.exits {
		e := &rule.exits[i]
		if deadline := *c.number(e.deadline); deadline > c.now {
			due = min(due, deadline)
			continue
		}
		if e.readsWorld {
			due = 0
		}
		if !c.triggered(rule, e) {
			continue
		}
		guard, lastFired := c.guardIn(at), c.word(rule.machine+1)
		if guard != 0 || *lastFired == c.pass {
			w, bit := c.watchOf(&c.parts[at])
			w.want |= bit
			if guard != 0 {
				c.noteHeld(e.at, guard, CauseUninterruptible)
			} else {
				c.noteHeld(e.at, c.parts[at].parent, CauseOncePerTick)
			}
			return false
		}
		*lastFired = c.pass
		c.emitRef(EventTransition, e.at, e.target, CauseNone)
		c.abort(c.laneOf(at), at, sequelState, e.target)
		return true
	}
	// An event or a result that moved nothing is spent.
	*c.word(rule.ended), *c.number(c.parts[at].due) = 0, due
	for i := range rule.exits {
		*c.word(rule.exits[i].heard) = 0
	}
	return false
}

func (c *Context) triggered(rule *stateRule, e *exit) bool {
	ended := Status(*c.word(rule.ended))
	switch {
	case e.event != "" && *c.word(e.heard) == 0,
		e.result != Running && (ended == Running || e.result != Aborted && e.result != ended):
		return false
	case e.test == nil:
		return true
	}
	result := e.test(c)
	return !c.faulted(e.at) && result
}
