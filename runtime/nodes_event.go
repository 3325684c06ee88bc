package runtime

func addEventTasks(lib *Library) {
	AddTask[waitUntil, NoState](lib, "WaitUntil", "Wait until {expr}", Doc("Succeeds as soon as an expression is true."))
	AddTask[waitForEvent, NoState](lib, "WaitForEvent", "Wait for {event}", Doc("Succeeds when a named event arrives, and keeps its payload in a key."))
	AddTask[sendEvent, NoState](lib, "SendEvent", "Send {event}",
		Doc("Sends a named event. The agent itself hears it at once, and others before the next frame."), AlsoService())
}

// waiting returns the lane of a task that has started and not yet been ended, or nil.
func (c *Context) waiting(at int32) *lane {
	if l := c.laneOf(at); l.at == at && l.step == stepTick && l.verdict == Running {
		return l
	}
	return nil
}

type waitUntil struct {
	Expr Param[bool] `doc:"What to wait for." expr:"" required:""`
}

func (n *waitUntil) prepare(b *binder) {
	at := b.at
	b.watchSelf()
	if b.uses.world {
		b.part.poll = int64(worldPoll)
		b.timed()
	}
	b.part.look = func(c *Context) bool {
		if p := &c.parts[at]; p.due >= 0 {
			c.schedule(p)
		}
		if l := c.waiting(at); l != nil {
			if met := n.Expr.Get(c); c.faulted(at) {
				l.end(Failed)
			} else if met {
				l.end(Succeeded)
			}
		}
		return false
	}
}

func (n *waitUntil) Start(c *Context, _ *NoState) Status {
	if n.Expr.Get(c) {
		return Succeeded
	}
	return c.Sleep(never)
}

type waitForEvent struct {
	Event   string     `doc:"The event's name." required:""`
	Payload Key[Value] `doc:"The key that takes the payload, which must be of its type." key:"write" optional:""`
}

func (n *waitForEvent) prepare(b *binder) {
	at := b.at
	b.listen(n.Event)
	b.waits = true
	b.part.hear = func(c *Context, payload Value) {
		if l := c.waiting(at); l != nil {
			n.Payload.Set(c, payload)
			l.end(StatusOf(c.fault == ""))
			c.alert = true
		}
	}
}

func (*waitForEvent) Start(c *Context, _ *NoState) Status { return c.Sleep(never) }

type sendEvent struct {
	Event   string        `doc:"The event's name." required:""`
	To      string        `doc:"Who hears it." values:"self,agent,all" default:"self"`
	Agent   Param[Entity] `doc:"The agent, if it is sent to one."`
	Payload Param[Value]  `doc:"A value that goes with it."`
}

func (n *sendEvent) prepare(b *binder) {
	if n.To == "agent" && !n.Agent.given {
		b.fail("missing-param", "agent", "SendEvent needs the agent to send to")
	}
}

func (n *sendEvent) Start(c *Context, _ *NoState) Status {
	switch payload := n.Payload.Get(c); n.To {
	case "all":
		c.Broadcast(n.Event, payload)
	case "agent":
		c.Send(n.Agent.Get(c), n.Event, payload)
	default:
		c.Send(c.agent.name, n.Event, payload)
	}
	return Succeeded
}
