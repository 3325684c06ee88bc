package runtime

// forkRule is what a parallel keeps and is given.
type forkRule struct {
	// tally is two words: the children that succeeded and that failed. For a
	// SimpleParallel the first is the main task's result.
	tally         int32
	delayed       bool
	succeed, fail *Param[int64]
	hopeless      bool
}

// decide returns a Parallel's result so far, or Running.
func (r *forkRule) decide(c *Context, succeeded, failed, children int64) Status {
	need := func(count int64) int64 {
		if count <= 0 {
			return children
		}
		return count
	}
	switch enough := need(r.succeed.Get(c)); {
	case succeeded >= enough:
		return Succeeded
	case failed >= need(r.fail.Get(c)), succeeded+failed == children, r.hopeless && children-failed < enough:
		return Failed
	}
	return Running
}

func (c *Context) launchLane(child int32) {
	l := c.laneOf(child)
	*l = lane{}
	l.goTo(stepTry, child)
}

func (c *Context) beginFork(l *lane, at int32, p *part) {
	l.at = at
	l.wait(stepParked, never)
	switch p.op {
	case opReactive:
		l.wait(stepKick, 0)
		c.launchLane(p.first)
	case opEachFrame:
		c.kick(l)
	case opRoots:
		for _, child := range p.children {
			if b := c.parts[child].branch; b != branchEvent && b != branchStop {
				c.launchLane(child)
			}
		}
	default:
		*c.word(p.fork.tally), *c.word(p.fork.tally + 1) = 0, 0
		for _, child := range p.children {
			if stamp := c.parts[child].stamp; stamp >= 0 {
				*c.word(stamp) = 0
			}
			c.launchLane(child)
		}
	}
}

// handToFork gives a fork the result of one of its lanes.
func (c *Context) handToFork(l *lane, at int32, p *part) {
	child, result := l.at, l.status
	*l = lane{}
	switch p.op {
	case opParallel:
		*c.number(p.fork.tally + int32(result-Succeeded))++
		result = p.fork.decide(c, *c.number(p.fork.tally), *c.number(p.fork.tally + 1), int64(len(p.children)))
		if c.faulted(at) {
			result = Failed
		}
	case opSimpleParallel:
		result = c.handToSimpleParallel(p, child, result)
	case opReactive:
		result = c.handToReactive(at, p, child, result)
	case opRoots:
		result = c.handToRoots(at, child, result)
	default:
		result = Running
	}
	if result != Running {
		c.closeFork(at, p, result)
	}
}

func (c *Context) handToSimpleParallel(p *part, child int32, result Status) Status {
	mainResult := c.word(p.fork.tally)
	if child != p.first {
		if *mainResult != 0 {
			return StatusOf(*mainResult == uint64(Succeeded))
		}
		c.repeat(c.laneOf(child), child)
		return Running
	}
	background := c.parts[child].next
	if background == 0 || !p.fork.delayed {
		return result
	}
	if l := c.laneOf(background); l.step == stepTry && l.at == background && *c.word(c.parts[background].stamp) != 0 {
		return result // It is between runs.
	}
	*mainResult = uint64(result)
	return Running
}

// closeFork aborts the children that are left, and exits once they have.
func (c *Context) closeFork(at int32, p *part, result Status) {
	for _, child := range p.children {
		c.hush(child)
	}
	if p.op == opRoots {
		c.silence(p.watch, p.watchEnd)
	}
	l := c.laneOf(at)
	l.status = result
	l.wait(stepClosing, never)
	if c.cutChildren(at) {
		c.exit(l, at, result)
	}
}

// kick is the step that EachFrame and the reactive composites take once a tick.
func (c *Context) kick(l *lane) {
	p := &c.parts[l.at]
	l.wait(stepKick, 0)
	if p.op == opEachFrame {
		for _, child := range p.children {
			if c.laneOf(child).step == stepIdle {
				c.launchLane(child)
			}
		}
		return
	}
	var running *lane
	count := 0
	for _, child := range p.children {
		if lane := c.laneOf(child); lane.step != stepIdle && lane.sequel != sequelJoin {
			running = lane
			count++
		}
	}
	if running == nil || running == c.laneOf(p.first) {
		return
	}
	running.probed = true
	// A second active child is last tick's look, which the budget held up.
	if count == 1 {
		c.resumeLane(p.first)
	}
}

// resumeLane makes a reactive composite's child the one that goes on.
func (c *Context) resumeLane(child int32) {
	switch l := c.laneOf(child); {
	case l.step == stepIdle:
		c.launchLane(child)
	case l.sequel == sequelJoin:
		l.sequel, l.target = sequelToward, child
	default:
		l.probed = false
	}
}

func (c *Context) handToReactive(at int32, p *part, child int32, result Status) Status {
	next, result := c.choose(at, p, c.parts[child].ordinal, result)
	if result == Running {
		c.resumeLane(next)
	}
	return result
}

// settleProbe aborts the running child of a reactive composite if another has taken over.
func (c *Context) settleProbe(l *lane, child int32) {
	l.probed = false
	parent := c.parts[child].parent
	for _, other := range c.parts[parent].children {
		rival := c.laneOf(other)
		if rival == l || rival.step == stepIdle || rival.sequel == sequelJoin {
			continue
		}
		if rival.ready || rival.step != stepTry || c.budget >= 0 {
			c.emitRef(EventFired, parent, child, CauseReactive)
			c.abort(l, child, sequelJoin, 0)
		}
		return
	}
}
