package runtime

import "github.com/espalier-bt/espalier/asset"

func addTasks(lib *Library) {
	AddTask[wait, NoState](lib, "Wait", "Wait {seconds}", Doc("Succeeds after a time."))
	AddTask[logLine, NoState](lib, "Log", "Log {text}", Doc("Writes a line to the log, and succeeds."), AlsoService())
	AddTask[check, NoState](lib, "Check", "Check {expr}", Doc("Succeeds at once if an expression is true, and fails otherwise."))
	AddTask[finishWith, NoState](lib, "Finish", "Finish as {result}", Doc("Ends at once with a result."))
	AddTask[standIn, NoState](lib, "StandIn", "Stand-in", Doc("Stands in for an action of the game's: it takes a time, and ends with a result."))
}

// pause makes a task sleep, and reports false if there is no time to wait.
func (c *Context) pause(seconds, deviation float64) bool {
	d := c.vary(seconds, deviation)
	if d <= 0 || c.fault != "" {
		return false
	}
	c.Sleep(d)
	return true
}

type wait struct {
	Seconds   Param[float64] `doc:"How long to wait." unit:"s" min:"0" default:"1"`
	Deviation Param[float64] `doc:"How much the time varies, either way." unit:"s" min:"0" default:"0"`
}

func (n *wait) Start(c *Context, _ *NoState) Status {
	if c.pause(n.Seconds.Get(c), n.Deviation.Get(c)) {
		c.emitTimer(c.at, c.wake)
		return Running
	}
	return Succeeded
}

// anyText is a text parameter that also takes a key or an expression of another type.
type anyText struct{ Param[string] }

func (p *anyText) bind(b *binder, spec *asset.ParamType) {
	loose := *spec
	loose.Type = asset.Any
	if o := b.param(&loose); o != nil && o.kind != kindNil {
		p.take(o.asText())
	}
}

type logLine struct {
	Text anyText `doc:"What to write."`
}

func (n *logLine) Start(c *Context, _ *NoState) Status {
	c.Log(n.Text.Get(c))
	return Succeeded
}

type check struct {
	Expr Param[bool] `doc:"What must be true." expr:"" required:""`
}

func (n *check) Start(c *Context, _ *NoState) Status { return StatusOf(n.Expr.Get(c)) }

type finishWith struct {
	Result Param[string] `doc:"The result." values:"succeeded,failed" default:"succeeded"`
}

func (n *finishWith) Start(c *Context, _ *NoState) Status {
	return StatusOf(n.Result.Get(c) == "succeeded")
}

type standIn struct {
	Result       Param[string]  `doc:"How it ends; running never does." values:"succeeded,failed,running" default:"succeeded"`
	Seconds      Param[float64] `doc:"How long it takes." unit:"s" min:"0" default:"0"`
	AbortSeconds Param[float64] `doc:"How long an abort takes." unit:"s" min:"0" default:"0"`
}

func (n *standIn) Start(c *Context, s *NoState) Status {
	if n.Result.Get(c) != "running" && c.pause(n.Seconds.Get(c), 0) {
		return Running
	}
	return n.Tick(c, s)
}

func (n *standIn) Tick(c *Context, _ *NoState) Status {
	if c.aborting {
		return Succeeded
	}
	c.wake = never
	return statusNamed(n.Result.Get(c))
}

func (n *standIn) Abort(c *Context, _ *NoState) Status {
	if c.pause(n.AbortSeconds.Get(c), 0) {
		return Running
	}
	return Succeeded
}
