package runtime

// rehearse searches from a part with conditions only. If that leads back to a
// running task with ignoreRestartSelf in the branch that the observer would
// abort, it arms what a real search would, and reports true.
func (c *Context) rehearse(observer, branch, from, target int32) bool {
	c.rehearsed = c.rehearsed[:0]
	task, result := c.rehearseStack(from, target)
	if target != 0 && task == 0 {
		task, _ = c.rehearseSiblings(from, result)
	}
	if task < branch || task >= c.parts[branch].end || !c.parts[task].keepsRunning {
		return false
	}
	if l := c.laneOf(task); l.at != task || l.step != stepTick {
		return false
	}
	c.emitRef(EventHeld, observer, task, CauseSameTask)
	for _, at := range c.rehearsed {
		if at > 0 {
			c.arm(at, 0, riseEnded)
		} else {
			c.disarm(-at, c.parts[-at].end, CauseScope)
		}
	}
	return true
}

// unforeseeable stands for the first task when only a real search can tell.
const unforeseeable = -1

// rehearseStack returns the first task that a try would reach, or else 0 and its result.
// It notes in c.rehearsed each stack that a result leaves, and, negated, each scope.
func (c *Context) rehearseStack(from, target int32) (task int32, result Status) {
	at := from
	for ; !c.parts[at].isNode(); at++ {
		if p := &c.parts[at]; p.test != nil && !c.consult(at, p) {
			result = p.refusal
			break
		}
	}
	if p := &c.parts[at]; result == Running {
		if task, result = c.rehearseNode(at, p, target); task != 0 {
			return task, Running
		}
		if p.scope {
			c.rehearsed = append(c.rehearsed, -at)
		}
	}
	for at--; at >= from; at-- {
		if turned := c.parts[at].turned[result]; turned != Running {
			result = turned
		}
	}
	if c.parts[from].arms {
		c.rehearsed = append(c.rehearsed, from)
	}
	return 0, result
}

func (c *Context) rehearseNode(at int32, p *part, target int32) (int32, Status) {
	child := p.first
	switch {
	case p.op == opTask:
		return at, Running
	case child == 0 && p.op != opState:
		return 0, Failed
	case p.foresee != nil:
		return c.rehearseChooser(at, p)
	case p.op == opParallel:
		return c.rehearseParallel(at, p)
	case p.choose != nil, p.op >= opMachine && p.op != opSimpleParallel:
		return unforeseeable, Running
	case target > at:
		child = childToward(c.parts, at, target)
	}
	task, result := c.rehearseStack(child, target)
	if task != 0 {
		return task, Running
	}
	if background := c.parts[child].next; p.op == opSimpleParallel && p.fork.delayed && background != 0 {
		task, _ = c.rehearseStack(background, 0)
		return task, result
	}
	return c.rehearseSiblings(child, result)
}

// rehearseSiblings goes on in a Sequence or a Selector after a child's result.
func (c *Context) rehearseSiblings(child int32, result Status) (task int32, _ Status) {
	op := c.parts[c.parts[child].parent].op
	for task == 0 && (op == opSequence && result == Succeeded || op == opSelector && result == Failed) {
		if child = c.parts[child].next; child == 0 {
			break
		}
		task, result = c.rehearseStack(child, 0)
	}
	return task, result
}

// rehearseChooser goes through a Selector that has an order of its own.
func (c *Context) rehearseChooser(at int32, p *part) (task int32, result Status) {
	for child := -1; ; {
		c.at, c.quiet = at, true
		child = p.foresee(c, child)
		faulted := c.faulted(at)
		if c.quiet = false; faulted || child < 0 {
			return 0, Failed
		}
		if task, result = c.rehearseStack(p.children[child], 0); result != Failed {
			return task, result
		}
	}
}

func (c *Context) rehearseParallel(at int32, p *part) (int32, Status) {
	var tally [3]int64
	for _, child := range p.children {
		task, result := c.rehearseStack(child, 0)
		if task != 0 {
			return task, Running
		}
		tally[result]++
		if result = p.fork.decide(c, tally[Succeeded], tally[Failed], int64(len(p.children))); c.faulted(at) {
			break
		} else if result != Running {
			return 0, result
		}
	}
	return 0, Failed
}
