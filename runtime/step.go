package runtime

import "unsafe"

// take takes one step of a lane that is ready.
func (c *Context) take(l *lane) {
	switch l.step {
	case stepTry, stepRetry:
		c.try(l)
	case stepHand:
		c.handOver(l)
	case stepStart:
		c.startTask(l)
	case stepTick:
		c.tickTask(l)
	case stepAbortTick:
		c.tickAbort(l)
	case stepEnd:
		c.exit(l, l.at, l.status)
	case stepKick:
		c.kick(l)
	case stepGate:
		if c.passGate(l, l.at) {
			c.descend(l, l.at+1, false)
		}
	default:
		l.wait(l.step, never)
	}
}

func (c *Context) try(l *lane) {
	at := l.at
	if c.budget <= 0 {
		if c.budget == 0 {
			c.budget--
			c.emit(EventBudget, at, Running)
		}
		l.wait(l.step, 0)
		return
	}
	c.budget--
	if p := &c.parts[at]; p.arms {
		c.disarm(at, p.node, CauseTried)
	}
	c.descend(l, at, l.step == stepRetry)
}

// descend goes down a stack from a part, and enters the node unless it is blocked.
func (c *Context) descend(l *lane, at int32, retry bool) {
	for ; ; at++ {
		p := &c.parts[at]
		if p.stamp >= 0 && !retry {
			*c.word(p.stamp) = c.pass
		}
		retry = false
		if p.isNode() {
			c.enter(l, at, p)
			return
		}
		if p.test != nil && !c.holds(at, p) {
			c.block(l, at)
			return
		}
		if p.self {
			c.watchSelf(p)
		}
		if p.enter != nil {
			c.hook(at, p.enter)
		}
		if p.gate != nil && !c.passGate(l, at) {
			return
		}
	}
}

func (c *Context) block(l *lane, at int32) {
	c.emit(EventBlocked, at, Running)
	c.rise(l, at, c.parts[at].refusal, riseBlocked)
}

// passage is a gate's answer: a result to hand up, or one of these.
type passage uint8

const (
	passageWait    = passage(Running)
	passageOpen    = passage(Aborted) + 1
	passageBlocked = passageOpen + 1
)

// passGate reports whether a try may go on below an entered decorator.
func (c *Context) passGate(l *lane, at int32) bool {
	p := &c.parts[at]
	c.at, c.wake = at, 0
	answer := p.gate(c)
	if c.faulted(at) {
		answer = passageBlocked
	}
	switch answer {
	case passageOpen:
		return true
	case passageWait:
		l.at = at
		l.wait(stepGate, c.wake)
	case passageBlocked:
		c.leaveDecorator(at, p)
		c.block(l, at)
	default:
		c.leaveDecorator(at, p)
		c.rise(l, at, Status(answer), riseEnded)
	}
	return false
}

func (c *Context) enter(l *lane, at int32, p *part) {
	if !p.hidden {
		c.emit(EventEntered, at, Running)
	}
	l.at = at
	if p.busy {
		l.step = stepParked
		c.openNode(at, p)
	}
	if p.op == opTask {
		l.step, l.ready, l.target = stepStart, true, 0
		return
	}
	c.begin(l, at, p)
}

func (c *Context) openNode(at int32, p *part) {
	for above := p.top; above <= at; above++ {
		if reached := c.parts[above].reached; reached != nil {
			reached(c)
		}
	}
	if p.self {
		c.watchSelf(p)
	}
	if p.enter != nil {
		c.hook(at, p.enter)
	}
	for service := at + 1; service <= at+p.services; service++ {
		c.openService(service)
	}
}

// begin gives a composite that was just entered its first step.
func (c *Context) begin(l *lane, at int32, p *part) {
	if l.target <= at {
		l.target = 0
	}
	switch {
	case p.op == opState:
		c.beginState(l, at, p)
	case p.first == 0 && !p.dynamic:
		l.status = Failed
		l.goTo(stepEnd, at)
	case l.target != 0:
		l.goTo(stepTry, childToward(c.parts, at, l.target))
	case p.forks():
		c.beginFork(l, at, p)
	case p.choose != nil:
		if child, result := c.choose(at, p, -1, Running); result == Running {
			l.goTo(stepTry, child)
		} else {
			l.status = result
			l.goTo(stepEnd, at)
		}
	default:
		l.goTo(stepTry, p.first)
	}
}

// choose asks a composite for the child to try, or for its result.
func (c *Context) choose(at int32, p *part, last int32, result Status) (int32, Status) {
	c.at = at
	child, result := p.choose(c, Turn{Children: len(p.children), Last: int(last), Result: result})
	if result == Running && (child < 0 || child >= len(p.children)) {
		c.Fail("it chose a child that it does not have")
	}
	if c.faulted(at) {
		return 0, Failed
	}
	if result != Running {
		return 0, StatusOf(result == Succeeded)
	}
	return p.children[child], Running
}

func (c *Context) handOver(l *lane) {
	child := &c.parts[l.at]
	at := child.parent
	switch p := &c.parts[at]; p.op {
	case opSequence, opSelector:
		if child.next != 0 && (l.status == Succeeded) == (p.op == opSequence) {
			l.goTo(stepTry, child.next)
			return
		}
		c.exit(l, at, l.status)
	case opSubtree, opMachine:
		c.exit(l, at, l.status)
	case opChooser:
		if next, result := c.choose(at, p, child.ordinal, l.status); result == Running {
			l.goTo(stepTry, next)
		} else {
			c.exit(l, at, result)
		}
	case opRoot:
		c.finish(l)
	case opState:
		c.endStateRun(l, p)
	default:
		c.handToFork(l, at, p)
	}
}

// repeat makes a part the lane's next try, in the next tick if it was tried in this one.
func (c *Context) repeat(l *lane, at int32) {
	c.emit(EventRepeat, at, Running)
	l.step, l.at, l.target, l.wake = stepTry, at, 0, 0
	l.ready = *c.word(c.parts[at].stamp) != c.pass
}

func (c *Context) exit(l *lane, at int32, result Status) {
	c.leaveNode(at, &c.parts[at], result)
	c.rise(l, at, result, riseEnded)
}

func (c *Context) leaveNode(at int32, p *part, result Status) {
	if p.busy {
		c.closeNode(at, p)
	}
	if !p.hidden {
		c.emit(EventExited, at, result)
	}
}

func (c *Context) closeNode(at int32, p *part) {
	if p.self || p.services > 0 {
		c.silence(p.watch, p.watchEnd)
	}
	for service := at + 1; service <= at+p.services; service++ {
		if leave := c.parts[service].leave; leave != nil {
			c.hook(service, leave)
		}
	}
	if p.leave != nil {
		c.hook(at, p.leave)
	}
	if p.scope {
		c.disarm(at, p.end, CauseScope)
	}
}

func (c *Context) leaveDecorator(at int32, p *part) {
	if p.self {
		w, bit := c.watchOf(p)
		w.on &^= bit
		w.want &^= bit
	}
	if p.leave != nil {
		c.hook(at, p.leave)
	}
}

// origin says what sent a result up a stack.
type origin uint8

const (
	riseEnded origin = iota
	riseBlocked
	riseFired
)

// rise takes a result from a part that was just left up through the decorators above it.
func (c *Context) rise(l *lane, from int32, result Status, how origin) {
	top := c.parts[from].top
	for at := from - 1; at >= top; at-- {
		p := &c.parts[at]
		if p.op == opLoop {
			c.at = at
			if again := p.again(c, result, how == riseBlocked); c.faulted(at) {
				result = Failed
			} else if again {
				c.disarm(p.node, p.end, CauseRepeat)
				c.repeat(l, at+1)
				return
			}
		}
		if turned := p.turned[result]; turned != Running {
			result = turned
		} else if p.result != nil {
			c.at = at
			result = StatusOf(p.result(c, result) == Succeeded)
			if c.faulted(at) {
				result = Failed
			}
		}
		c.leaveDecorator(at, p)
	}
	l.step, l.at, l.status, l.ready, l.target = stepHand, top, result, true, 0
	if c.parts[top].arms {
		c.arm(top, from, how)
	}
}

func (c *Context) taskState(p *part) unsafe.Pointer { return unsafe.Pointer(c.word(p.state)) }
