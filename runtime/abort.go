package runtime

// abort aborts the branch from a part down. What follows waits until all of it has exited.
func (c *Context) abort(l *lane, upto int32, then sequel, target int32) {
	c.hush(upto)
	l.upto, l.sequel, l.target = upto, then, target
	c.cut(l)
}

// hush silences a branch's services and observers.
func (c *Context) hush(at int32) {
	if p := &c.parts[at]; p.watch != p.watchEnd {
		c.silence(p.watch, p.watchEnd)
		c.disarm(p.node, p.end, CauseAborted)
	}
}

// cut tells the lane's running tasks, and unwinds it unless one needs time.
func (c *Context) cut(l *lane) {
	switch {
	case l.step == stepAbortTick:
		return
	case l.step == stepTick:
		l.verdict, l.ticket = Running, 0
		if c.tellAbort(l.at) {
			c.emit(EventAborting, l.at, Running)
			l.last = c.now
			l.wait(stepAbortTick, c.wake)
			return
		}
	case l.step > stepHeld && c.parts[l.at].forks():
		if !c.cutChildren(l.at) {
			l.wait(stepClosing, never)
			return
		}
	}
	c.unwind(l)
}

// cutChildren aborts a fork's lanes, and reports whether they have all exited.
func (c *Context) cutChildren(fork int32) bool {
	for _, child := range c.parts[fork].children {
		if l := c.laneOf(child); l.step != stepIdle {
			l.upto, l.sequel, l.probed = child, sequelJoin, false
			c.cut(l)
		}
	}
	return c.childrenIdle(fork)
}

func (c *Context) childrenIdle(fork int32) bool {
	for _, child := range c.parts[fork].children {
		if c.laneOf(child).step != stepIdle {
			return false
		}
	}
	return true
}

// completeAbort unwinds a lane whose latent abort is over, and the forks that waited for it.
func (c *Context) completeAbort(l *lane) {
	for l.sequel == sequelJoin {
		fork := c.parts[l.upto].parent
		c.unwind(l)
		if l = c.laneOf(fork); l.step != stepClosing || !c.childrenIdle(fork) {
			return
		}
		if l.sequel == sequelNone {
			c.exit(l, fork, l.status)
			return
		}
	}
	c.unwind(l)
}

// unwind leaves what is entered, innermost first, and then does the sequel.
func (c *Context) unwind(l *lane) {
	upto, then := l.upto, l.sequel
	for at := c.innermost(l); at >= upto; at = c.parts[at].parent {
		switch p := &c.parts[at]; {
		case !p.isNode():
			c.leaveDecorator(at, p)
		case at == upto && then == sequelState:
			c.leaveNode(at, p, Succeeded)
		default:
			c.leaveNode(at, p, Aborted)
		}
	}
	l.sequel = sequelNone
	switch then {
	case sequelRefuse:
		c.rise(l, upto, c.parts[upto].refusal, riseFired)
	case sequelRetry:
		l.goTo(stepRetry, upto)
	case sequelToward, sequelState:
		l.goTo(stepTry, childToward(c.parts, c.parts[upto].parent, l.target))
	case sequelChoose:
		parent := c.parts[upto].parent
		c.begin(l, parent, &c.parts[parent])
	case sequelRequest:
		c.carryOut()
	case sequelHold:
		l.at = upto
		l.wait(stepHeld, never)
	default:
		*l = lane{}
	}
}

// drop empties lanes at once, telling no node.
func (c *Context) drop(first, end int32) {
	for i := first; i < end; i++ {
		*c.lane(i) = lane{}
	}
}
