package runtime

import "unsafe"

// hop is a stack in the form that sprint reads: a task, a Sequence or a
// Selector with nothing but one simple condition above it. Most stacks are so.
type hop struct {
	next, parent, first *hop
	start               starter
	// lower and self are the condition's bit if it has that half, and below the bits that the node's exit disarms.
	lower, self, below uint64
	word               uint64
	top, node, end     int32
	stamp, at          int32
	state, stateWords  int32
	// fast is unset for a stack that is not of that form.
	fast, guarded, invert bool
	// goesOn is the result on which the parent tries the next child.
	goesOn Status
}

// planHops fills the program's hops, by the top of each stack.
func (p *Program) planHops() {
	if len(p.groups) > 1 || p.phased() {
		return
	}
	p.hops = make([]*hop, len(p.parts))
	stacks := 0
	for at := range p.outline.Parts {
		stacks += int(boolBits(p.parts[at].isNode()))
	}
	hops := make([]hop, 0, stacks)
	for at := range int32(len(p.outline.Parts)) {
		if p.parts[at].isNode() {
			hops = append(hops, p.planHop(at))
			h := &hops[len(hops)-1]
			p.hops[h.top], p.hops[at] = h, h
		}
	}
	for i := 1; i < len(hops); i++ {
		h := &hops[i]
		top, parent := &p.parts[h.top], &p.parts[p.parts[h.top].parent]
		if parent.op == opSequence || parent.op == opSelector {
			h.parent, h.goesOn = p.hops[top.parent], StatusOf(parent.op == opSequence)
			if top.next != 0 {
				h.next = p.hops[top.next]
			}
		}
		if first := p.parts[h.node].first; first != 0 {
			h.first = p.hops[first]
		}
	}
}

func (p *Program) planHop(at int32) hop {
	node := &p.parts[at]
	top := &p.parts[node.top]
	h := hop{top: node.top, node: at, end: node.end, stamp: top.stamp, start: node.start, state: node.state, stateWords: node.stateWords}
	h.fast = (node.op == opTask || (node.op == opSequence || node.op == opSelector) && node.first != 0) &&
		!node.self && node.services == 0 && node.enter == nil && node.leave == nil && node.reached == nil
	if node.scope && node.watch != node.watchEnd {
		h.below = span(node.watch, node.watchEnd)
	}
	if top != node {
		h.fast = h.fast && node.top+1 == at && top.quick && top.refusal == Failed
		h.guarded, h.at, h.word, h.invert = true, top.quickAt, top.quickWord, top.invert
		h.lower, h.self = boolBits(top.lower)<<top.watch, boolBits(top.self)<<top.watch
	}
	return h
}

// hopOf returns the hop from which a lane can sprint, or nil.
func (c *Context) hopOf(l *lane, ended Status) *hop {
	if c.program.hops == nil || c.agent.forcing || l.target != 0 && l.target != l.at {
		return nil
	}
	h := c.program.hops[l.at]
	if ended != Running && h.fast || (l.step == stepTry || l.step == stepHand) && h != nil && h.top == l.at {
		return h
	}
	return nil
}

// sprint takes one or more steps of a lane that is ready, or whose task has just
// ended, while no observer has anything to see. It does what take does, with the
// cursor in registers; a property test holds the two to the same events. Its
// caller recovers from a task's panic.
func (c *Context) sprint(l *lane, ended Status) {
	h, status, mem, recording := c.hopOf(l, ended), l.status, c.mem, c.recording
	if h == nil && ended != Running {
		c.afterTask(l, ended)
		return
	} else if h == nil {
		c.take(l)
		return
	}
	w := &c.noWatches
	if len(c.program.groups) > 0 {
		w = c.watches(0)
		w.changed, w.stale = 0, 0
	}
	l.target = 0
	if ended != Running {
		status, l.ticket, l.ready = ended, 0, true
		goto exit
	}
	if l.step == stepHand {
		goto handOver
	}

try:
	if !h.fast || c.budget <= 0 {
		l.step, l.at = stepTry, h.top
		c.try(l)
		return
	}
	c.budget--
	if h.stamp >= 0 {
		*c.word(h.stamp) = c.pass
	}
	if h.guarded {
		if recording && w.armed&h.lower != 0 {
			c.emitRef(EventDisarmed, h.top, h.node, CauseTried)
		}
		if (*(*uint64)(unsafe.Add(mem, int(h.at)*8)) == h.word) == h.invert {
			w.armed |= h.lower
			w.noted &^= h.lower
			if status = Failed; recording {
				c.emit(EventBlocked, h.top, Running)
				if h.lower != 0 {
					c.emit(EventArmed, h.top, Failed)
				}
			}
			goto handOver
		}
		w.armed &^= h.lower
		w.on |= h.self
	}
	if recording {
		c.emit(EventEntered, h.node, Running)
	}
	if h.first != nil {
		h = h.first
		goto try
	}
	l.step, l.at, l.verdict, c.at, c.wake = stepStart, h.node, Running, h.node, 0
	for i := range h.stateWords {
		*c.word(h.state + i) = 0
	}
	c.inTask = true
	status = h.start.Start(c, unsafe.Add(mem, int(h.state)*8))
	c.inTask = false
	if status == Running && !c.alert {
		l.step, l.ready, l.last, l.wake = stepTick, false, c.now, c.wake
		return
	}
	if status > Failed || c.alert {
		c.afterTask(l, status)
		return
	}

exit:
	if w.armed&h.below != 0 {
		w.armed &^= h.below
		c.emitRef(EventDisarmed, h.node, h.end, CauseScope)
	}
	if recording {
		c.emit(EventExited, h.node, status)
	}
	if h.guarded {
		w.on &^= h.self
		if h.lower != 0 {
			holds := (*(*uint64)(unsafe.Add(mem, int(h.at)*8)) == h.word) != h.invert
			w.armed |= h.lower
			if w.noted &^= h.lower; holds {
				w.noted |= h.lower
			}
			c.emit(EventArmed, h.top, StatusOf(holds))
		}
	}

handOver:
	if status == h.goesOn && h.next != nil {
		h = h.next
		goto try
	}
	if h.parent != nil && h.parent.fast {
		h = h.parent
		goto exit
	}
	l.step, l.at, l.status = stepHand, h.top, status
	c.handOver(l)
}
