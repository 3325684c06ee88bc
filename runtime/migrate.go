package runtime

import "slices"

// move is how agents get from one version of a program to the next.
type move struct {
	from, to *Program
	// same has each old part's place in the new program, or -1, and was the reverse.
	same, was []int32
	// stands is set for a part that may stay entered.
	stands []bool
	copies []cellCopy
}

type cellCopy struct{ from, to, words int32 }

func newMove(from, to *Program) *move {
	m := &move{from: from, to: to}
	type identity struct{ path, kind, under string }
	identify := func(o *Outline, at int) identity {
		p := &o.Parts[at]
		switch {
		case at == 0:
			return identity{}
		case p.Role == RoleTransition:
			return identity{p.Path, p.Type, o.Parts[p.Node].Path}
		}
		return identity{path: p.Path, kind: p.Type}
	}
	places := map[identity]int32{}
	for at := range to.outline.Parts {
		places[identify(&to.outline, at)] = int32(at) + 1
	}
	m.was = slices.Repeat([]int32{-1}, len(to.outline.Parts))
	for at := range from.outline.Parts {
		same := places[identify(&from.outline, at)] - 1
		if m.same = append(m.same, same); same >= 0 {
			m.was[same] = int32(at)
		}
	}
	m.stands = make([]bool, len(m.same))
	m.stands[0] = true
	for at := int32(1); int(at) < len(m.same); at++ {
		if p := &from.parts[at]; p.isNode() && m.nodeStands(at, p) {
			for each := p.top; each <= at; each++ {
				m.stands[each] = true
			}
		}
	}
	cells := map[string]cell{}
	for _, each := range from.cells {
		cells[each.name] = each
	}
	for _, each := range to.cells {
		if old, ok := cells[each.name]; ok {
			m.copies = append(m.copies, cellCopy{old.at, each.at, min(old.words, each.words)})
		}
	}
	return m
}

// nodeStands reports whether a node has the same stack in the same place and,
// if it keeps anything for each child, the same children.
func (m *move) nodeStands(at int32, old *part) bool {
	if m.same[at] < 0 {
		return false
	}
	now := &m.to.parts[m.same[at]]
	parent := m.from.parts[old.top].parent
	if !m.stands[parent] || m.same[parent] != m.to.parts[now.top].parent || old.op != now.op || old.stateWords != now.stateWords ||
		at-old.top != now.node-now.top || old.tickPhase != now.tickPhase || (old.start == nil) != (now.start == nil) {
		return false
	}
	for above := old.top; above < at; above++ {
		if m.same[above] != now.top+above-old.top {
			return false
		}
	}
	if old.op == opState {
		return (old.first == 0) == (now.first == 0) && old.modes.final == now.modes.final
	}
	if !old.forks() && (old.op != opChooser || old.dynamic) {
		return true
	}
	return slices.EqualFunc(old.children, now.children, func(a, b int32) bool {
		return m.same[m.from.parts[a].node] == m.to.parts[b].node
	})
}

// stack returns the new top of an old stack if its node is still under the same parent, or 0.
func (m *move) stack(at int32) int32 {
	old := &m.from.parts[at]
	node := m.same[old.node]
	if node < 0 {
		return 0
	}
	top := m.to.parts[node].top
	if m.to.parts[top].parent != m.same[m.from.parts[old.top].parent] {
		return 0
	}
	return top
}

// migrate gives the agent a block of the new program. All that is entered stands.
func (c *Context) migrate(m *move) {
	a := c.agent
	old := a.reader()
	before := a.block()
	values := make(map[string]Value, len(m.from.slots))
	for _, s := range m.from.slots {
		values[s.name] = c.read(s)
	}
	c.leaveLostServices(m)
	c.install(m.to, values)
	after := a.block()
	for _, each := range m.copies {
		copy(after[each.to:each.to+each.words], before[each.from:])
	}
	var unplaced []int32
	for i, info := range m.from.lanes {
		if l := *old.lane(int32(i)); l.step != stepIdle {
			number := int32(0)
			if i > 0 {
				number = m.to.parts[m.stack(info.root)].lane
			}
			if !m.moveLane(&l) {
				unplaced = append(unplaced, number)
			}
			*c.lane(number) = l
		}
	}
	recording := c.recording
	c.recording = false
	c.rewatch(m, &old)
	c.recording = recording
	a.reloading, a.held, c.alert = false, min(a.held, 1), true
	c.announce(CauseReload)
	c.restateRun()
	for _, number := range unplaced {
		l := c.lane(number)
		c.begin(l, l.at, &c.parts[l.at])
	}
	c.enterNewServices(m)
	c.unsettleDynamics()
}

// moveLane renumbers a lane. If the part at its cursor is gone and nothing
// follows from it, it leaves the cursor at the parent and reports false.
func (m *move) moveLane(l *lane) bool {
	target := int32(0)
	if l.target != 0 && m.same[m.from.parts[l.target].node] >= 0 {
		target = m.to.parts[m.same[m.from.parts[l.target].node]].top
	}
	if l.sequel != sequelNone {
		l.upto = m.same[l.upto]
		parent := m.to.parts[l.upto].parent
		toward := l.sequel == sequelToward || l.sequel == sequelState
		if l.sequel == sequelHold || toward && (target <= parent || target >= m.to.parts[parent].end) {
			l.sequel, target = sequelRetry, 0
		}
	} else if l.step != stepTry || !m.leadsTo(l.at, target) {
		target = 0
	}
	l.target = target
	old := &m.from.parts[l.at]
	switch parent := &m.from.parts[max(old.parent, 0)]; {
	case l.step > stepHeld || l.at != old.top:
		l.at = m.same[l.at]
	case m.stack(l.at) != 0:
		if l.at = m.stack(l.at); l.step == stepHeld {
			l.goTo(stepTry, l.at)
		}
	case parent.op == opSequence || parent.op == opSelector:
		next := old.next
		for next != 0 && m.stack(next) == 0 {
			next = m.from.parts[next].next
		}
		if next != 0 {
			l.goTo(stepTry, m.stack(next))
		} else {
			l.goTo(stepEnd, m.same[old.parent])
			l.status = StatusOf(parent.op == opSequence)
		}
	default:
		l.goTo(stepParked, m.same[old.parent])
		if parent.op == opState {
			l.goTo(stepTry, m.to.parts[l.at].first)
			return true
		}
		return false
	}
	return true
}

// leadsTo reports whether a part of the new program lies in what was an old stack's branch.
func (m *move) leadsTo(at, target int32) bool {
	top := m.stack(at)
	return top != 0 && top <= target && target < m.to.parts[top].end
}

// live reports whether a part is entered and not being aborted.
func (c *Context) live(at int32) bool {
	l := c.laneOf(at)
	return c.entered(at) && (l.sequel == sequelNone || at < l.upto)
}

// rewatch sets the watches of the new program from what is entered and what was armed.
func (c *Context) rewatch(m *move, old *Context) {
	for _, at := range c.program.watchers {
		p := &c.parts[at]
		w, bit := c.watchOf(p)
		var before watches
		if was := m.was[at]; was >= 0 && old.parts[was].watch != old.parts[was+1].watch {
			held, oldBit := old.watchOf(&old.parts[was])
			spread := func(bits uint64) uint64 { return bit * boolBits(bits&oldBit != 0) }
			before = watches{armed: spread(held.armed), noted: spread(held.noted), want: spread(held.want), changed: spread(held.changed)}
		}
		switch {
		case p.run != nil:
			if c.live(p.node) {
				w.on |= bit
			}
			continue
		case p.self && c.live(at):
			w.on |= bit
		case !p.lower || !c.passed(p.top):
			continue
		case before.armed != 0:
			w.armed, w.noted = w.armed|bit, w.noted|before.noted
		case c.parts[c.parts[p.top].parent].dynamic:
			continue // The trees that a tag can hold are not to the left of each other.
		case c.live(c.parts[p.top].parent) && !(m.was[at] >= 0 && old.parts[m.was[at]].lower && old.passed(old.parts[m.was[at]].top)):
			// It is new on the left of what runs, and takes over if it is true.
			w.armed |= bit
		default:
			continue
		}
		w.want, w.changed = w.want|before.want, w.changed|before.changed
		if p.test != nil || p.op == opState || p.op == opTask {
			w.stale |= bit
		}
	}
}

// passed reports whether the flow has gone past a stack, within a scope that is still entered.
func (c *Context) passed(top int32) bool {
	l := c.laneOf(top)
	flow := l.at
	if l.step == stepTry {
		flow = max(flow, l.target)
	}
	if l.step == stepIdle || flow < c.parts[top].end && (l.at != top || l.step != stepHand) {
		return false
	}
	at := c.parts[top].parent
	for ; !c.entered(at); at = c.parts[c.parts[at].top].parent {
		if c.parts[at].scope {
			return false
		}
	}
	return c.live(at)
}

func (c *Context) leaveLostServices(m *move) {
	for _, at := range c.program.watchers {
		if p := &c.parts[at]; p.run != nil && p.leave != nil && c.entered(p.node) &&
			(m.same[at] < 0 || m.to.parts[m.same[at]].node != m.same[p.node]) {
			c.hook(at, p.leave)
		}
	}
}

func (c *Context) enterNewServices(m *move) {
	for _, at := range c.program.watchers {
		if p := &c.parts[at]; p.run != nil && p.enter != nil && c.entered(p.node) &&
			(m.was[at] < 0 || m.from.parts[m.was[at]].node != m.was[p.node]) {
			c.hook(at, p.enter)
		}
	}
}
