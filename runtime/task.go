package runtime

import "unsafe"

func (c *Context) startTask(l *lane) {
	at := l.at
	p := &c.parts[at]
	l.verdict, l.ticket = Running, 0
	c.at, c.wake = at, 0
	c.afterTask(l, c.callStart(at, p))
}

func (c *Context) callStart(at int32, p *part) Status {
	if c.agent.forcing {
		if forced := c.forced(at); forced != Running {
			return forced
		}
	}
	for i := range p.stateWords {
		*c.word(p.state + i) = 0
	}
	return c.guardStart(p)
}

func (c *Context) guardStart(p *part) Status {
	defer c.rescue()
	return p.start.Start(c, c.taskState(p))
}

func (c *Context) tickTask(l *lane) { c.afterTask(l, c.callTick(l)) }

func (c *Context) callTick(l *lane) Status {
	p := &c.parts[l.at]
	switch {
	case l.verdict != Running:
		return l.verdict
	case p.tick == nil:
		return Succeeded
	}
	c.at, c.wake = l.at, 0
	return c.guardTick(p)
}

func (c *Context) guardTick(p *part) Status {
	defer c.rescue()
	return p.tick.Tick(c, c.taskState(p))
}

func (c *Context) afterTask(l *lane, status Status) {
	if c.faulted(l.at) || status > Failed {
		status = Failed
	}
	if status == Running {
		l.last = c.now
		l.wait(stepTick, c.wake)
		l.ready = l.verdict != Running
		return
	}
	l.ticket = 0
	c.exit(l, l.at, status)
}

// tellAbort tells a running task that it is aborted, and reports whether it needs time.
func (c *Context) tellAbort(at int32) bool {
	p := &c.parts[at]
	if p.abort == nil {
		return false
	}
	c.at, c.wake, c.aborting = at, 0, true
	status := c.guardAbort(p)
	c.aborting = false
	return !c.faulted(at) && status == Running
}

func (c *Context) guardAbort(p *part) Status {
	defer c.rescue()
	return p.abort.Abort(c, c.taskState(p))
}

func (c *Context) tickAbort(l *lane) {
	c.aborting = true
	status := c.callTick(l)
	c.aborting = false
	if !c.faulted(l.at) && status == Running {
		l.last = c.now
		l.wait(stepAbortTick, c.wake)
		return
	}
	l.ticket = 0
	c.completeAbort(l)
}

// instant makes a task of a function that needs no state.
type instant func(*Context) Status

func (f instant) Start(c *Context, _ unsafe.Pointer) Status { return f(c) }

func (f instant) Tick(c *Context, _ unsafe.Pointer) Status { return f(c) }

// forced returns the result that a designer has given a part, or Running.
func (c *Context) forced(at int32) Status {
	return c.agent.extra.Forced[c.program.outline.Parts[at].Path]
}

// Ticket lets the game finish a task later. It is plain data, and stays good
// across a snapshot.
type Ticket struct {
	Agent  int
	Serial uint32
}

// Await puts a task that returns Running to sleep until [World.Finish] is
// given the ticket. A later Sleep in the same call sets a time limit, at which
// the task is ticked.
func (c *Context) Await() Ticket {
	c.wake, c.alert = never, true
	c.agent.tickets = max(c.agent.tickets+1, 1)
	if l := c.laneOf(c.at); l.at == c.at {
		l.ticket = c.agent.tickets
	}
	return Ticket{int(c.agent.id), c.agent.tickets}
}

type finishing struct {
	Ticket Ticket
	Result Status
}

// Finish ends an awaiting task on its agent's next tick. It may be called from
// any goroutine, and does nothing if that run of the task is over or was aborted.
func (w *World) Finish(ticket Ticket, result Status) {
	w.finishMu.Lock()
	defer w.finishMu.Unlock()
	if !w.closed {
		w.finishes = append(w.finishes, finishing{ticket, StatusOf(result == Succeeded)})
	}
}

func (w *World) deliverFinishes() {
	w.finishMu.Lock()
	defer w.finishMu.Unlock()
	for _, f := range w.finishes {
		a := w.Agent(f.Ticket.Agent)
		if a == nil || f.Ticket.Serial == 0 {
			continue
		}
		c := w.visit(a)
		for i := range int32(len(c.program.lanes)) {
			if l := c.lane(i); l.ticket == f.Ticket.Serial && (l.step == stepTick || l.step == stepAbortTick) {
				l.ticket = 0
				l.end(f.Result)
				a.rouse()
			}
		}
	}
	w.finishes = w.finishes[:0]
}
