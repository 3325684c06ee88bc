package runtime

// message is a named event on its way to other agents.
type message struct {
	name    string
	payload Value
	// to is empty for all agents but the sender.
	to   Entity
	from int32
}

// Send sends a named event, with a payload that may be nil. The node's own
// agent hears it at once, and another before the next frame. Only what is
// waiting for the event then hears it.
func (c *Context) Send(to Entity, event string, payload Value) {
	switch {
	case c.fault != "":
	case to == "":
		c.Fail("there is nobody to send " + event + " to")
	case to == c.agent.name:
		c.hear(event, payload, c.at)
	default:
		c.outbox.messages = append(c.outbox.messages, message{event, payload, to, c.agent.id})
	}
}

// Broadcast is [Context.Send] to every agent, the node's own included.
func (c *Context) Broadcast(event string, payload Value) {
	if c.fault == "" {
		c.hear(event, payload, c.at)
		c.outbox.messages = append(c.outbox.messages, message{event, payload, "", c.agent.id})
	}
}

// Send lets the agent hear a named event, with a payload that may be nil.
func (a *Agent) Send(event string, payload Value) error {
	c, err := a.open()
	if err == nil {
		c.hear(event, payload, -1)
		c.rouseIfAlert()
	}
	return err
}

func (w *World) post(m message) {
	receivers := w.agents
	if m.to != "" {
		a := w.Named(m.to)
		if a == nil {
			return
		}
		receivers = w.agents[a.place : a.place+1]
	}
	for _, a := range receivers {
		if !a.gone && a.id != m.from {
			c := w.visit(a)
			c.hear(m.name, m.payload, -1)
			c.rouseIfAlert()
		}
	}
}

func (c *Context) hear(event string, payload Value, sender int32) {
	c.emitValue(Event{Kind: EventHeard, Part: sender}, ValueOf(event))
	caller := c.at
	for _, at := range c.program.listeners[event] {
		c.at = at
		c.parts[at].hear(c, payload)
		c.faulted(at)
	}
	c.at = caller
}
