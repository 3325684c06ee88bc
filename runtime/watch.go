package runtime

import (
	"math/bits"
	"unsafe"
)

// watches are an agent's bits for 64 watchers: observers, services, and the
// other parts that act without being the lane's cursor. The bits are in
// priority order, so a branch is a range of them.
type watches struct {
	// on: entered and not silenced. armed: a LowerPriority half that watches.
	on, armed uint64
	// noted is an armed observer's last result, and want is set while one waits to fire.
	noted, want uint64
	// changed: a key that it reads was written. stale: it needs a look for another reason.
	changed, stale uint64
}

func (w *watches) pending() uint64 { return (w.changed|w.stale)&(w.on|w.armed) | w.want }

func (w *watches) forget(bit uint64) {
	w.want &^= bit
	w.changed &^= bit
	w.stale &^= bit
}

func (c *Context) watches(group int) *watches {
	return (*watches)(unsafe.Pointer(c.word(c.program.watchesAt + int32(group)*watchWords)))
}

func (c *Context) watchOf(p *part) (*watches, uint64) {
	return c.watches(int(p.watch >> 6)), 1 << (p.watch & 63)
}

// span returns the bits from first up to end that lie in first's group.
func span(first, end int32) uint64 {
	mask := ^uint64(0) << (first & 63)
	if end < first|63+1 {
		mask &= 1<<(end&63) - 1
	}
	return mask
}

func nextGroup(bit int32) int32 { return bit | 63 + 1 }

func (c *Context) watching(p *part) bool {
	w, bit := c.watchOf(p)
	return w.on&bit != 0
}

func (c *Context) watchSelf(p *part) {
	w, bit := c.watchOf(p)
	w.on |= bit
	w.forget(bit)
	if p.due >= 0 {
		c.schedule(p)
	}
}

// schedule notes when a condition's result may next change with no key changing.
func (c *Context) schedule(p *part) {
	due := int64(never)
	if p.until != nil {
		if until := p.until(c); until > c.now {
			due = until
		}
	}
	if p.poll > 0 {
		due = min(due, c.now+p.poll)
	}
	*c.number(p.due) = due
}

// unsettle makes the next look include a watcher.
func (c *Context) unsettle(p *part) {
	w, bit := c.watchOf(p)
	w.stale |= bit
	c.alert = true
}

func (c *Context) silence(first, end int32) {
	for ; first < end; first = nextGroup(first) {
		w := c.watches(int(first >> 6))
		off := w.on & span(first, end)
		w.on &^= off
		w.want &^= off
	}
}

// disarm disarms the observers among the parts from first up to end.
func (c *Context) disarm(first, end int32, cause Cause) {
	var were uint64
	for bit, last := c.parts[first].watch, c.parts[end].watch; bit < last; bit = nextGroup(bit) {
		w := c.watches(int(bit >> 6))
		off := w.armed & span(bit, last)
		w.armed &^= off
		w.want &^= off
		were |= off
	}
	if were != 0 {
		c.emitRef(EventDisarmed, first, end, cause)
	}
}

// arm arms a stack's LowerPriority observers, after a result left it that came from a part.
func (c *Context) arm(top, from int32, how origin) {
	for at := top; !c.parts[at].isNode(); at++ {
		p := &c.parts[at]
		if !p.lower {
			continue
		}
		known := at == from && how != riseEnded
		c.armOne(at, p, !known && c.consult(at, p))
		// It noted false, but may have turned true during the abort.
		if known && how == riseFired && (!p.quick || c.holds(at, p)) {
			c.unsettle(p)
		}
	}
}

func (c *Context) armOne(at int32, p *part, result bool) {
	w, bit := c.watchOf(p)
	w.armed |= bit
	w.forget(bit)
	if w.noted &^= bit; result {
		w.noted |= bit
	}
	if p.due >= 0 {
		c.schedule(p)
	}
	c.emit(EventArmed, at, StatusOf(result))
}

// guardIn returns an Uninterruptible that is entered in the branch from a part down, or 0.
func (c *Context) guardIn(at int32) int32 {
	p := &c.parts[at]
	for bit := p.watch; bit < p.watchEnd; bit = nextGroup(bit) {
		group := int(bit >> 6)
		if on := c.program.groups[group].guards & c.watches(group).on & span(bit, p.watchEnd); on != 0 {
			return c.program.watchers[group<<6+bits.TrailingZeros64(on)]
		}
	}
	return 0
}

// runTimers runs the services that are due, and unsettles the other watchers that are.
func (c *Context) runTimers() {
	for group := range c.program.groups {
		info, w := &c.program.groups[group], c.watches(group)
		for active := info.timed & info.inPhase[c.phase] & (w.on | w.armed); active != 0; active &= active - 1 {
			at := c.program.watchers[group<<6+bits.TrailingZeros64(active)]
			switch p := &c.parts[at]; {
			case *c.number(p.due) > c.now:
			case p.run != nil:
				c.runService(at, p, false)
			default:
				c.unsettle(p)
			}
		}
	}
}

// nextWake returns when the agent next has something to do.
func (c *Context) nextWake() (wake int64, restless bool) {
	wake = never
	for group := range c.program.groups {
		w := c.watches(group)
		if w.pending() != 0 {
			return 0, true
		}
		for active := c.program.groups[group].timed & (w.on | w.armed); active != 0; active &= active - 1 {
			at := c.program.watchers[group<<6+bits.TrailingZeros64(active)]
			wake = min(wake, *c.number(c.parts[at].due))
		}
	}
	for i := range int32(len(c.program.lanes)) {
		if l := c.lane(i); l.ready {
			return 0, true
		} else if l.step != stepIdle {
			wake = min(wake, l.wake)
		}
	}
	return wake, false
}

func (c *Context) openService(at int32) {
	p := &c.parts[at]
	w, bit := c.watchOf(p)
	w.on |= bit
	if p.enter != nil {
		c.hook(at, p.enter)
	}
	if !p.keepsRunning || *c.number(p.due) <= c.now {
		c.runService(at, p, true)
	}
}

// runService runs a service. The word after its due time is when it last ran.
func (c *Context) runService(at int32, p *part, onEntry bool) {
	c.emit(EventService, at, Running)
	if c.at = at; onEntry {
		*c.number(p.due + 1) = -1
	}
	c.guard(p.run)
	c.faulted(at)
	due := p.until(c)
	c.faulted(at)
	*c.number(p.due), *c.number(p.due + 1) = due, c.now
	c.emitTimer(at, due)
}
