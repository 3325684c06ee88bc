package debugger

import (
	"math"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// Stride is how far a [Move] goes.
type Stride string

// The strides.
const (
	Into      Stride = "into"
	Over      Stride = "over"
	Out       Stride = "out"
	OutOfTree Stride = "outOfTree"
	OneFrame  Stride = "frame"
	ToPart    Stride = "part"
	Continue  Stride = "continue"
)

// Move is one stepping command.
type Move struct {
	Stride   Stride        `json:"stride"`
	Backward bool          `json:"backward,omitempty"`
	Agent    int           `json:"agent"`
	Part     asset.PartRef `json:"part,omitzero"`
}

// Reason says why a move ended.
type Reason string

// The reasons.
const (
	Arrived Reason = "arrived"
	Hit     Reason = "hit"
	Asked   Reason = "asked"
	AtStart Reason = "start"
	AtEnd   Reason = "end"
)

// Stop is where a move ended, or the world paused.
type Stop struct {
	Moment
	Reason Reason `json:"reason"`
	// Agent is -1 when the stop is not about one.
	Agent      int    `json:"agent"`
	Part       Part   `json:"part,omitzero"`
	Breakpoint string `json:"breakpoint,omitempty"`
}

// never is a step that no run reaches.
const never = math.MaxInt

// goal is where a move is headed. One with neither a match nor a frame waits only for a breakpoint.
type goal struct {
	Move
	match func(*event) bool
	// frame is the frame whose end is wanted, or -1.
	frame int
}

// heeds reports whether an agent's hits end the move. Stepping stays with its own agent.
func (g *goal) heeds(agent int32) bool { return g.Stride == Continue || int(agent) == g.Agent }

// Move finds where a move from a step ends. It ends early at a hit of one of the
// breakpoints, whenever they were set: of any agent for [Continue], else of its own.
func (r *Recording) Move(from int, move Move, breakpoints []Breakpoint) Stop {
	v := r.pin()
	defer r.unpin()
	var watches []watch
	for _, b := range breakpoints {
		watches = append(watches, watch{Breakpoint: b, since: never})
	}
	from = v.clamp(from)
	return v.move(from, v.aim(from, move), watches)
}

func (v *view) aim(from int, move Move) *goal {
	g := &goal{Move: move, frame: -1}
	switch move.Stride {
	case Continue:
	case OneFrame:
		switch at := v.moment(from); {
		case move.Backward:
			g.frame = max(at.Frame-1, -1)
		case v.beforeTick(at):
			g.frame = at.Frame
		default:
			g.frame = at.Frame + 1
		}
	case ToPart:
		g.match = func(e *event) bool { return reaches(e, move.Part) }
	case Over, Out, OutOfTree:
		g.match = v.edge(from, move)
	default:
	}
	if g.match == nil && move.Stride != Continue && move.Stride != OneFrame {
		g.match = func(e *event) bool { return traced(e.Event) || e.Kind == runtime.EventDespawned }
	}
	return g
}

// beforeTick reports whether a step is a change made between two frames, which
// belongs to the later one although the clock has not moved yet.
func (v *view) beforeTick(at Moment) bool {
	previous := v.atFrame(at.Frame - 1)
	unfinished := v.atFrame(at.Frame).Step > at.Step || at.Step == v.lastStep() && v.midFrame
	return unfinished && previous.Frame < at.Frame && previous.Time == at.Time
}

// reaches reports whether an event enters or runs a part.
func reaches(e *event, part asset.PartRef) bool {
	switch {
	case e.Cause == runtime.CauseRestated:
		return false
	case e.Kind == runtime.EventEntered:
		return e.program.is(e.Part, part) ||
			slices.ContainsFunc(e.program.stack(e.Part), func(d int32) bool { return e.program.is(d, part) })
	}
	return (e.Kind == runtime.EventService || e.Kind == runtime.EventTransition) && e.program.is(e.Part, part)
}

// edge matches the exit, or going backward the entry, of the node that a move
// steps over or out of. It returns nil where there is no such node.
func (v *view) edge(from int, move Move) func(*event) bool {
	a, err := v.agentAt(move.Agent, from)
	if err != nil || a.program == nil {
		return nil
	}
	wanted, opposite := runtime.EventExited, runtime.EventEntered
	if move.Backward {
		wanted, opposite = opposite, wanted
	}
	node := a.innermost()
	onNode := a.at.program == a.program && (a.at.Kind == runtime.EventEntered || a.at.Kind == runtime.EventExited)
	switch {
	case move.Stride == Over && onNode && a.at.Kind == opposite && (!move.Backward || a.at.step == from):
		node = a.at.Part
	case move.Stride == Over:
		return nil
	case move.Stride == Out && onNode && a.at.step == from:
		node = a.program.above(a.at.Part)
	case move.Stride == OutOfTree && node >= 0:
		node = a.outermost(node, onNode && a.at.step == from)
	}
	if node < 0 {
		return nil
	}
	path := a.program.Parts[node].Path
	return func(e *event) bool {
		return e.Kind == wanted && e.Cause != runtime.CauseRestated && e.link().Path == path ||
			e.Kind == runtime.EventStopped || e.Kind == runtime.EventDespawned
	}
}

// innermost returns the active node around the agent's latest step, or none.
func (a *agent) innermost() int32 {
	node := none
	if a.at.program == a.program && a.at.Part >= 0 {
		node = a.program.owner(a.at.Part)
	} else if leaves := a.leaves(); len(leaves) > 0 {
		node = leaves[0]
	}
	for node >= 0 && !a.parts[node].active {
		node = a.program.above(node)
	}
	return node
}

// outermost returns the node that runs the tree or machine that the agent is in, or else the top node.
func (a *agent) outermost(node int32, onNode bool) int32 {
	if onNode {
		node = a.at.Part
	}
	if caller := a.program.Parts[node].Caller; caller >= 0 {
		return caller
	}
	for a.program.above(node) >= 0 {
		node = a.program.above(node)
	}
	return node
}

func (v *view) move(from int, g *goal, watches []watch) Stop {
	stop := v.arrive(from, g)
	lo, hi := from+1, stop.Step
	if g.Backward {
		lo, hi = stop.Step, from-1
	}
	if step, id := v.findHit(lo, hi, g, watches); id != nil {
		stop = v.stopAt(step, Hit)
		stop.Breakpoint = *id
	}
	return stop
}

// arrive finds where a move ends if no breakpoint is in its way.
func (v *view) arrive(from int, g *goal) Stop {
	if g.match != nil {
		events := v.forward(g.Agent, from+1, never)
		if g.Backward {
			events = v.backward(g.Agent, from-1)
		}
		var e event
		for e = range events {
			if g.match(&e) {
				return v.stopAt(e.step, Arrived)
			}
		}
	}
	first, last := v.moment(v.firstStep()), v.moment(v.lastStep())
	switch {
	case g.frame >= first.Frame && (g.frame < last.Frame || g.frame == last.Frame && !v.midFrame):
		return Stop{Moment: v.atFrame(g.frame), Reason: Arrived, Agent: g.Agent}
	case g.Backward:
		return Stop{Moment: first, Reason: AtStart, Agent: -1}
	}
	return Stop{Moment: last, Reason: AtEnd, Agent: -1}
}

func (v *view) stopAt(step int, reason Reason) Stop {
	e := v.eventAt(step)
	return Stop{Moment: e.moment(), Reason: reason, Agent: int(e.Agent), Part: e.link()}
}

// findHit returns the first hit between two steps, or the last for a backward move, and its breakpoint's id.
func (v *view) findHit(lo, hi int, g *goal, all []watch) (at int, id *string) {
	var watches []*watch
	for _, w := range all {
		if !w.Disabled && !w.LogOnly {
			watches = append(watches, &w)
		}
	}
	if lo > hi || watches == nil {
		return 0, nil
	}
	counted := make(map[*watch]int)
	for _, w := range watches {
		if w.HitCount > 1 && w.since > lo {
			counted[w] = v.nthMatch(*w, min(hi, w.since-1))
		}
	}
	first, last := v.pieceAt(lo), v.pieceAt(hi)
	for n := 0; n <= last-first && id == nil; n++ {
		p := v.piece(first + n)
		if g.Backward {
			p = v.piece(last - n)
		}
		p.scan(watches, hi, func(w *watch, step int, agent int32) bool {
			// Hits count from when the breakpoint was set, and before that from the recording's start.
			early := w.HitCount > 1 && (step >= w.since && step < w.reached || step < w.since && step < counted[w])
			if step < lo || early || !g.heeds(agent) || id != nil && step == at {
				return true
			}
			at, id = step, &w.ID
			return g.Backward
		})
	}
	return at, id
}

// nthMatch returns the step at which a breakpoint's hit count is met, or never.
func (v *view) nthMatch(w watch, to int) int {
	at, hits := never, 0
	for i := 0; i <= v.pieceAt(to) && at == never; i++ {
		v.piece(i).scan([]*watch{&w}, to, func(_ *watch, step int, _ int32) bool {
			if hits++; hits == w.HitCount {
				at = step
			}
			return at == never
		})
	}
	return at
}
