package debugger

import (
	"slices"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

// census follows where every agent is, and tallies what each part does.
type census struct {
	roster
	tallies tallies
	// It has read the steps from first to last.
	first, last int
}

// tallies are by program and part.
type tallies map[*program][]tally

type tally struct {
	entries, blocked int
	results          [4]int
	// spent lacks the time of the agents that are inside: it has their entry times taken off.
	spent time.Duration
}

// newCensus starts at a piece's key frame.
func newCensus(p *piece, values bool) *census {
	c := &census{roster: roster{values: values}, tallies: make(tallies), first: p.first, last: p.first - 1}
	key := p.key
	key.Time = p.since
	c.read(&key, p.programs, true)
	return c
}

// advance reads a piece's events up to a step.
func (c *census) advance(p *piece, to int) {
	for b := range p.batches(c.last+1, to) {
		c.read(b, p.programs, false)
	}
	c.last = max(c.last, min(to, p.end()-1))
}

func (c *census) read(b *runtime.Batch, programs map[int32]*program, key bool) {
	for _, e := range b.Events {
		if e.Agent < 0 {
			continue
		}
		m := c.member(e.Agent)
		switch e.Kind {
		case runtime.EventEntered:
			m.active = append(m.active, e.Part)
			m.tally[e.Part].spent -= b.Time
			if !key && e.Cause != runtime.CauseRestated {
				m.tally[e.Part].entries++
			}
		case runtime.EventExited:
			if at := slices.Index(m.active, e.Part); at >= 0 {
				m.active = slices.Delete(m.active, at, at+1)
				m.tally[e.Part].spent += b.Time
			}
			if m.tally[e.Part].results[e.Status()&3]++; e.Status() == runtime.Succeeded {
				m.progress = b.Time
			}
		case runtime.EventBlocked:
			m.tally[e.Part].blocked++
			m.tally[m.program.owner(e.Part)].blocked++
		case runtime.EventService:
			m.tally[e.Part].entries++
		case runtime.EventTransition:
			m.tally[e.Part].entries++
			m.flip(e.Part, b.Time)
		case runtime.EventFired:
			m.tally[e.Part].results[runtime.Aborted]++
			m.flip(e.Part, b.Time)
		case runtime.EventStarted:
			m.running, m.progress = true, b.Time
		case runtime.EventStopped:
			m.leaveAll(b.Time)
			m.running = false
		case runtime.EventSpawned, runtime.EventDespawned, runtime.EventBound:
			m.leaveAll(b.Time)
			if c.follow(m, e, b, programs); m.program != nil {
				m.tally, m.flipped, m.progress = c.tallies.of(m.program), 0, b.Time
			}
		case runtime.EventInitial, runtime.EventSet, runtime.EventTuned:
			c.follow(m, e, b, programs)
			m.progress = b.Time
		default:
		}
	}
}

func (t tallies) of(p *program) []tally {
	if t[p] == nil {
		t[p] = make([]tally, len(p.Parts))
	}
	return t[p]
}

func (m *member) leaveAll(now time.Duration) {
	for _, part := range m.active {
		m.tally[part].spent += now
	}
	m.active = m.active[:0]
}

func (m *member) flip(by int32, now time.Duration) {
	m.flips[m.flipped%flipCount], m.flipper, m.progress = now, by, now
	m.flipped++
}

// withCensus calls use with every agent as it was after a step.
func (r *Recording) withCensus(step int, use func(c *census, now time.Duration)) {
	r.censusLock.Lock()
	defer r.censusLock.Unlock()
	v := r.pin()
	defer r.unpin()
	at := v.moment(step)
	from := v.piece(v.pieceAt(v.atTime(at.Time - stuckAfter.Seconds()).Step))
	if from.first > at.Step {
		from = v.piece(v.pieceAt(at.Step))
	}
	if c := r.census; c == nil || c.first > from.first || c.last < from.first-1 || c.last > at.Step {
		r.census = newCensus(from, true)
	}
	for i := v.pieceAt(r.census.last + 1); i < v.count() && r.census.last < at.Step; i++ {
		r.census.advance(v.piece(i), at.Step)
	}
	p := v.piece(v.pieceAt(at.Step))
	use(r.census, p.chunks[p.chunkAt(at.Step-p.first)].time)
}
