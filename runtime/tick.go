package runtime

// scan ticks the agents of a range that have something due.
func (c *Context) scan(first, end int) {
	w := c.world
	if w.options.Detail != nil || w.sleepless || c.phase != phaseUpdate {
		for place := first; place < end; place++ {
			if c.due(place) {
				c.tick(w.agents[place])
			}
		}
		return
	}
	now, agents := c.now, w.agents[first:end]
	for i, wake := range w.wake[first:end] {
		if wake <= now {
			c.tick(agents[i])
		}
	}
}

// due reports whether an agent ticks in this phase. It is asked once.
func (c *Context) due(place int) bool {
	w := c.world
	a := w.agents[place]
	switch {
	case a.gone:
		return false
	case c.phase != phaseUpdate:
		if a.program.phases&(1<<c.phase) == 0 || a.fresh {
			return false
		}
	case w.options.Detail != nil && !w.takeTurn(a):
		return false
	}
	return w.wake[place] <= c.now || w.sleepless
}

// tick is one whole tick of one agent.
func (c *Context) tick(a *Agent) {
	c.bind(a)
	if l := c.lane(0); c.program.plain && !a.restless && l.step == stepTick && l.wake <= c.now {
		// Nothing but the running task can have anything to do.
		c.alert = false
		status := c.callTick(l)
		if status == Running && !c.alert && !a.asked && c.fault == "" {
			l.last, l.wake, c.world.wake[a.place] = c.now, c.wake, c.wake
			return
		}
		c.budget = c.world.options.Budget
		c.afterTask(l, status)
	} else {
		c.beginTick()
	}
	for c.advance() {
		// Chain the steps of a single lane without going round the outer loop.
		for l := c.lane(0); c.program.plain && l.ready && !c.alert && !a.asked && c.mem == a.mem && l == c.lane(0); {
			c.take(l)
		}
	}
	c.endTick()
}

// beginTick readies the steps whose time has come, then takes requests and runs services.
func (c *Context) beginTick() {
	c.budget, c.alert = c.world.options.Budget, true
	for i := range int32(len(c.program.lanes)) {
		if l := c.lane(i); l.step != stepIdle && l.wake <= c.now && c.stepPhase(l) == c.phase {
			l.ready = true
		}
	}
	if c.agent.asked && c.phase == phaseUpdate {
		c.takeRequests()
	}
	if !c.program.plain {
		c.runTimers()
	}
}

// advance does the next thing in a tick, and reports whether there was one.
func (c *Context) advance() bool {
	a := c.agent
	if a.reloading && c.reload() {
		return true
	}
	if a.asked && c.phase == phaseUpdate {
		c.takeRequests()
		return true
	}
	if c.alert && c.look() {
		return true
	}
	l := c.nextLane(0, int32(len(c.program.lanes)), !c.program.phased())
	if l == nil {
		return c.alert && c.look()
	}
	c.take(l)
	return true
}

func (c *Context) endTick() {
	a := c.agent
	wake, restless := c.nextWake()
	if a.asked {
		wake = 0
	}
	a.restless = restless || a.asked || a.reloading
	c.world.wake[a.place] = wake
}
