package debugger

import (
	"iter"
	"math"

	"github.com/espalier-bt/espalier/runtime"
)

// event is a recorded event with what is needed to read it. The zero event is none.
type event struct {
	runtime.Event
	// step is -1 for an event of a key frame.
	step    int
	piece   *piece
	program *program
}

func (e *event) found() bool { return e.piece != nil }

// dated reports whether the event happened at its step, and is not just restated there.
func (e *event) dated() bool { return e.found() && e.step >= 0 && e.Cause != runtime.CauseRestated }

func (e *event) moment() Moment {
	if !e.found() {
		return Moment{}
	}
	if e.step < 0 {
		return e.piece.moment(e.piece.first)
	}
	return e.piece.moment(e.step)
}

func (e *event) value() runtime.Value {
	switch {
	case !e.found():
		return runtime.Value{}
	case e.step < 0:
		return e.piece.key.Value(e.Event)
	}
	b := runtime.Batch{Data: e.piece.data[e.piece.chunks[e.piece.chunkAt(e.step-e.piece.first)].data:]}
	return b.Value(e.Event)
}

func (e *event) link() Part { return e.program.link(e.Part) }

// key returns the name of the key that an EventSet or EventInitial is about, or of an EventTuned's setting.
func (e *event) key() string {
	if e.Kind == runtime.EventTuned {
		return "settings." + e.program.Settings[e.Key].Name
	}
	return e.program.Keys[e.Key].Name
}

func (e *event) agentName() string { return e.piece.summary().names[e.Agent] }

// traced reports whether stepping stops at the event.
func traced(e runtime.Event) bool {
	const kinds = 1<<runtime.EventStarted | 1<<runtime.EventFinished | 1<<runtime.EventEntered | 1<<runtime.EventExited |
		1<<runtime.EventBlocked | 1<<runtime.EventFired | 1<<runtime.EventService | 1<<runtime.EventSet |
		1<<runtime.EventLogged | 1<<runtime.EventError | 1<<runtime.EventBudget | 1<<runtime.EventTransition
	return uint64(kinds)>>e.Kind&1 != 0 && e.Cause != runtime.CauseRestated
}

// backward visits an agent's events from a step back to the recording's start.
func (v *view) backward(agent, from int) iter.Seq[event] {
	return func(yield func(event) bool) {
		for i := v.pieceAt(from); i >= 0; i-- {
			p := v.piece(i)
			index := p.index(int32(agent))
			for n := index.upTo(min(from, p.end()-1)-p.first) - 1; n >= 0; n-- {
				at := index.events[n]
				if !yield(event{p.events[at], p.first + int(at), p, index.programAt(at)}) {
					return
				}
			}
		}
	}
}

// forward visits an agent's events from one step to another, both included.
func (v *view) forward(agent, from, to int) iter.Seq[event] {
	return func(yield func(event) bool) {
		for i := v.pieceAt(from); i < v.count() && v.piece(i).first <= to; i++ {
			p := v.piece(i)
			index := p.index(int32(agent))
			for _, at := range index.events[index.upTo(from-p.first-1):] {
				step := p.first + int(at)
				if step > to || step >= p.end() || !yield(event{p.events[at], step, p, index.programAt(at)}) {
					return
				}
			}
		}
	}
}

// restated visits what the key frame of a piece says of an agent.
func (p *piece) restated(agent int) iter.Seq[event] {
	return func(yield func(event) bool) {
		index := p.index(int32(agent))
		for _, at := range index.key {
			if !yield(event{p.key.Events[at], -1, p, index.bindings[0].program}) {
				return
			}
		}
	}
}

// latest returns an agent's last event at or before a step that matches.
func (v *view) latest(agent, step int, match func(*event) bool) event {
	var e event
	for e = range v.backward(agent, step) {
		if match(&e) {
			return e
		}
	}
	return event{}
}

// eventAt returns the event of a step.
func (v *view) eventAt(step int) event {
	p := v.piece(v.pieceAt(step))
	e := event{Event: p.events[step-p.first], step: step, piece: p}
	if e.Agent >= 0 {
		index := p.index(e.Agent)
		e.program = index.programAt(int32(step - p.first))
	}
	return e
}

// batches visits the batches of a piece, cut to the steps from one to another,
// each with the step of its first event.
func (p *piece) batches(from, to int) iter.Seq2[*runtime.Batch, int] {
	return func(yield func(*runtime.Batch, int) bool) {
		to = min(to, math.MaxInt-1)
		var b runtime.Batch
		for i := max(p.chunkAt(from-p.first), 0); i < len(p.chunks); i++ {
			var first int
			if b, first = p.batch(i); first > to {
				return
			}
			b.Events = b.Events[:min(len(b.Events), to-first+1)]
			skip := min(max(from-first, 0), len(b.Events))
			if b.Events = b.Events[skip:]; !yield(&b, first+skip) {
				return
			}
		}
	}
}
