package runtime

import (
	"fmt"
	"unsafe"
)

// scan ticks the agents of a range that have something due.
func (c *Context) scan(first, end int) {
	for first < end {
		first = c.scanUntilPanic(first, end)
	}
}

// scanUntilPanic returns where to go on. One recovery here spares the fast
// paths a deferred call around each task.
func (c *Context) scanUntilPanic(first, end int) (next int) {
	defer func() {
		if cause := recover(); cause != nil {
			if c.inGame {
				panic(cause)
			}
			c.recoverTick(cause)
			next = int(c.agent.place) + 1
		}
	}()
	w := c.world
	if w.options.Detail == nil && !w.sleepless && c.phase == phaseUpdate {
		c.scanAwake(w.agents[first:end], w.wake[first:end])
		return end
	}
	for place := first; place < end; place++ {
		if c.due(place) {
			c.bind(w.agents[place])
			c.beginTick()
			c.finishTick()
		}
	}
	return end
}

// recoverTick deals with a panic in an agent's tick. If a task's, the task fails
// and the tick is finished with the slow steps. Any other means that the agent's
// memory is not sound, as after a forged snapshot, and only that agent stops.
func (c *Context) recoverTick(cause any) {
	c.fault, c.quiet, c.aborting = fmt.Sprint("panic: ", cause), false, false
	if !c.inTask {
		c.report(-1)
		c.halt()
		c.endTick()
		return
	}
	c.inTask = false
	defer func() {
		if cause := recover(); cause != nil {
			c.recoverTick(cause)
		}
	}()
	l := c.laneOf(c.at)
	if l.step == stepTick {
		c.budget = c.world.options.Budget
	}
	c.afterTask(l, Failed)
	for c.advance() {
	}
	c.endTick()
}

func (c *Context) scanAwake(agents []*Agent, wakes []int64) {
	c.alert = false
	var ahead lookahead
	for i := 0; i < len(wakes); i++ {
		if wakes[i] > c.now {
			if i = ahead.next(agents, wakes, i, c.now); i == len(wakes) {
				return
			}
		}
		a := agents[i]
		if c.bind(a); a.restless || !c.program.plain {
			c.beginTick()
			c.finishTick()
			c.alert = false
			continue
		}
		// Nothing but the one lane can have anything to do.
		l := c.lane(0)
		if l.step != stepTick {
			l.ready, c.budget = true, c.world.options.Budget
			wakes[i] = c.finishPlain(l)
			continue
		}
		status := Succeeded
		if p := &c.parts[l.at]; p.tick != nil {
			c.at, c.wake, c.inTask = l.at, 0, true
			status = p.tick.Tick(c, unsafe.Add(a.mem, int(p.state)*8))
			if c.inTask = false; status == Running && !c.alert {
				if l.last = c.now; c.wake != l.wake {
					l.wake, wakes[i] = c.wake, c.wake
				}
				continue
			}
		}
		c.budget = c.world.options.Budget
		if status-Succeeded <= 1 && !c.alert {
			c.sprint(l, status)
		} else {
			c.afterTask(l, status)
		}
		wakes[i] = c.finishPlain(l)
	}
}

// finishPlain is finishTick for a program with one lane and no timers. It returns the wake time.
func (c *Context) finishPlain(l *lane) int64 {
	for l.ready && !c.alert {
		c.sprint(l, Running)
	}
	switch {
	case c.alert:
		c.finishTick()
		c.alert = false
		return c.world.wake[c.agent.place]
	case l.step == stepIdle:
		return never
	}
	return l.wake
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
	case w.options.Detail != nil:
		c.inGame = true
		mine := w.takeTurn(a)
		if c.inGame = false; !mine {
			return false
		}
	}
	return w.wake[place] <= c.now || w.sleepless
}

// beginTick readies the steps whose time has come, then takes requests and runs services.
func (c *Context) beginTick() {
	c.budget, c.alert = c.world.options.Budget, true
	for i := range int32(len(c.program.lanes)) {
		if l := c.lane(i); l.wake <= c.now && l.step != stepIdle && (c.program.plain || c.stepPhase(l) == c.phase) {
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

// finishTick takes all the steps that are left in a tick.
func (c *Context) finishTick() {
	for {
		l, acted := c.nextStep()
		switch {
		case l != nil && !c.alert && !c.agent.reloading:
			c.sprint(l, Running)
		case l != nil:
			c.take(l)
		case !acted:
			c.endTick()
			return
		}
	}
}

// advance does the next thing in a tick, and reports whether there was one.
func (c *Context) advance() bool {
	l, acted := c.nextStep()
	if l != nil {
		c.take(l)
	}
	return acted || l != nil
}

// nextStep acts on a reload, a request or an observer, or else returns the lane that is to step, if any.
func (c *Context) nextStep() (l *lane, acted bool) {
	a := c.agent
	if a.reloading && c.reload() {
		return nil, true
	}
	if a.asked && c.phase == phaseUpdate {
		c.takeRequests()
		return nil, true
	}
	if c.alert && c.look() {
		return nil, true
	}
	if c.program.plain {
		if l = c.lane(0); l.ready {
			return l, false
		}
		return nil, false
	}
	// Choosing may abort a reactive composite's child, whose hooks may write.
	l = c.nextLane(0, int32(len(c.program.lanes)), !c.program.phased())
	return l, l == nil && c.alert && c.look()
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
