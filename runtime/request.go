package runtime

import (
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// request is a start, a stop or a restart.
type request struct {
	Cause  Cause
	Asset  asset.Ref `json:",omitzero"`
	Single bool      `json:",omitempty"`
	// KeepMode is set for a start that leaves the agent looped or single, as it was.
	KeepMode bool `json:",omitempty"`
}

func (a *Agent) ask(r request) {
	extra := a.more()
	extra.Requests = append(extra.Requests, r)
	a.asked = true
}

func (c *Context) ask(r request) {
	c.agent.ask(r)
	c.alert = true
}

// takeRequests lets the queued requests take effect, each in turn.
func (c *Context) takeRequests() {
	a := c.agent
	a.asked = false
	if a.fresh {
		a.fresh = false
		c.run()
	}
	if a.extra == nil {
		return
	}
	// Those that these give rise to wait until the step is over.
	count := len(a.extra.Requests)
	for i := range count {
		c.takeRequest(a.extra.Requests[i])
	}
	a.extra.Requests = slices.Delete(a.extra.Requests, 0, count)
}

func (c *Context) takeRequest(r request) {
	a := c.agent
	running := c.lane(0).step != stepIdle
	waiting := a.extra.Waiting.Cause == CauseStop || a.extra.Waiting.Cause == CauseStart
	switch {
	case r.Cause == CauseStart && running && !waiting && r.Asset == c.program.outline.Asset,
		r.Cause == CauseRestart && waiting,
		r.Cause != CauseStart && !running:
		return
	}
	c.emitRef(EventRequested, -1, 0, r.Cause)
	if r.Cause == CauseForced {
		c.halt()
		return
	}
	a.extra.Waiting = r
	if !running {
		c.carryOut()
		return
	}
	a.cut = a.cut || c.entered(c.mainTop())
	c.abort(c.lane(0), 1, sequelRequest, 0)
}

// mainTop returns the part whose result is the program's.
func (c *Context) mainTop() int32 {
	if roots := &c.parts[1]; roots.op == opRoots {
		for _, child := range roots.children {
			if c.parts[child].branch == branchMain {
				return child
			}
		}
	}
	return 1
}

// carryOut does what a request waited to do until the top node had exited.
func (c *Context) carryOut() {
	a := c.agent
	r := a.extra.Waiting
	a.extra.Waiting, c.alert = request{}, true
	if a.cut {
		a.cut = false
		c.emit(EventFinished, -1, Aborted)
	}
	*c.lane(0) = lane{}
	switch r.Cause {
	case CauseRestart:
		c.lane(0).goTo(stepTry, 1)
	case CauseStart:
		c.switchTo(r)
	default:
		c.emitRef(EventStopped, -1, 0, CauseStop)
	}
}

// halt is a forced stop.
func (c *Context) halt() {
	c.drop(0, int32(len(c.program.lanes)))
	for group := range c.program.groups {
		*c.watches(group) = watches{}
	}
	for _, site := range c.program.claims {
		*c.word(site.at) = 0
	}
	c.outbox.claimed = true
	c.agent.cut = false
	c.agent.more().Waiting = request{}
	c.emitRef(EventStopped, -1, 0, CauseForced)
}

// switchTo starts a tree or a machine with fresh node memory.
func (c *Context) switchTo(r request) {
	a, old := c.agent, c.program
	program, err := c.world.programs.forAgent(r.Asset, old.outline.Blackboard)
	if err != nil {
		c.Fail(err.Error())
		c.report(-1)
		c.emitRef(EventStopped, -1, 0, CauseStop)
		return
	}
	kept := map[string]Value(nil)
	if program.outline.Blackboard == old.outline.Blackboard {
		kept = c.boardValues()
	}
	if !r.KeepMode {
		a.single = r.Single
	}
	a.extra.Stores, a.reloading = nil, false
	c.install(program, kept)
	c.announce(CauseNone)
	c.run()
}

// run starts the agent's program.
func (c *Context) run() {
	c.emit(EventStarted, -1, Running)
	c.lane(0).goTo(stepTry, 1)
}

// finish takes the result that reaches the root.
func (c *Context) finish(l *lane) {
	if c.parts[1].op != opRoots {
		c.emit(EventFinished, -1, l.status)
		if !c.agent.single {
			c.repeat(l, 1)
			return
		}
	}
	*l = lane{}
	c.emit(EventStopped, -1, Running)
}

// Start starts a tree, or else a machine, for the node's own agent, once this step is over.
func (c *Context) Start(name string) {
	r, err := c.world.programs.startRequest(name, "")
	if err != nil {
		c.Fail(err.Error())
		return
	}
	c.ask(r)
}

// Stop stops the node's own agent safely, once this step is over.
func (c *Context) Stop() { c.ask(request{Cause: CauseStop}) }

// Restart restarts the node's own agent, once this step is over.
func (c *Context) Restart() { c.ask(request{Cause: CauseRestart}) }
