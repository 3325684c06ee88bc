package runtime

import (
	"slices"
	"time"

	"github.com/espalier-bt/espalier/asset"
)

// clock is where a world is in time.
type clock struct {
	// frame is the frame that is running, or else the next.
	frame int
	now   int64
	// pass counts the phases that were run, and fixedSteps the fixed ones that Tick made.
	pass             uint64
	fixedSteps       int64
	delta, fixedStep time.Duration
}

// cursor is where a frame stands, so that it can be resumed.
type cursor struct {
	inFrame, inPhase bool
	phase            phase
	// place is the agent to tick next. If within is set it has begun, and has this much budget left.
	place  int
	within bool
	budget int
}

// maxFixedSteps keeps a long frame from making the next one longer still.
const maxFixedSteps = 1000

// Frame returns the number of the frame that is running or paused, or else of the next.
func (w *World) Frame() int { return w.frame }

// Step returns the number of events that the frame has had. It counts only while events are made.
func (w *World) Step() int { return w.sent + len(w.contexts[0].batch.Events) }

// Now returns the world's clock.
func (w *World) Now() time.Duration { return time.Duration(w.now) }

// Paused reports whether the last tick returned Paused.
func (w *World) Paused() bool { return w.cursor.inPhase && !w.busy }

// Tick moves the clock on by dt and runs one frame: the update, the fixed steps
// that are due, and the late phase. After Paused, the next call resumes that
// frame, and ignores dt.
func (w *World) Tick(dt time.Duration) Outcome {
	for {
		next, step := asset.PhaseUpdate, dt
		if w.cursor.inFrame && !w.cursor.inPhase {
			next, step = w.nextPhase()
		}
		if w.TickPhase(next, step) == Paused {
			return Paused
		}
		if !w.cursor.inFrame {
			return Done
		}
	}
}

func (w *World) nextPhase() (asset.Phase, time.Duration) {
	rate := int64(w.options.FixedRate)
	timeOf := func(step int64) int64 { return step/rate*1e9 + step%rate*1e9/rate }
	w.fixedSteps = max(w.fixedSteps, w.now/1e9*rate+w.now%1e9*rate/1e9-maxFixedSteps)
	if timeOf(w.fixedSteps) > w.now {
		return asset.PhaseLate, 0
	}
	w.fixedSteps++
	return asset.PhaseFixed, time.Duration(timeOf(w.fixedSteps) - timeOf(w.fixedSteps-1))
}

// TickPhase runs one phase, for a host that orders them itself. The update
// opens a frame and moves the clock on by dt; a fixed step is dt long; the late
// phase ends the frame. After Paused, the next call resumes the paused phase,
// whatever it is given.
func (w *World) TickPhase(which asset.Phase, dt time.Duration) Outcome {
	if w.busy {
		panic("espalier: a world cannot be ticked from inside its own tick")
	}
	if !w.cursor.inPhase {
		w.openPhase(phase(max(slices.Index(phaseNames[:], which), 0)), max(dt, 0))
	}
	if !w.runPhase() {
		w.Flush()
		return Paused
	}
	w.cursor.inPhase = false
	w.applyEffects()
	if after := w.options.AfterPhase; after != nil {
		dt = w.delta
		if w.cursor.phase == phaseFixed {
			dt = w.fixedStep
		}
		after(phaseNames[w.cursor.phase], dt)
	}
	if w.cursor.phase == phaseLate {
		w.endFrame()
	}
	return Done
}

func (w *World) openPhase(p phase, dt time.Duration) {
	switch p {
	case phaseUpdate:
		if w.cursor.inFrame {
			w.endFrame()
		}
		w.now, w.delta = w.now+int64(dt), dt
		w.contexts[0].now = w.now
		w.deliver()
		w.deliverFinishes()
	case phaseFixed:
		w.fixedStep = dt
	}
	w.pass++
	w.cursor = cursor{inFrame: true, inPhase: true, phase: p}
}

func (w *World) endFrame() {
	w.playScheduled(true)
	if w.breaker != nil {
		w.showBreaker() // The frame is over, so the host stops by itself if it wants to.
	}
	w.flush(w.contexts[0], true)
	w.cursor, w.sent = cursor{}, 0
	w.frame++
	if w.despawned > 0 {
		w.compact()
	}
	w.texts.sweep(w.agents)
}

// agentsAShare is the fewest agents that are worth handing to another worker.
const agentsAShare = 2

// runPhase ticks the agents from the cursor on, and reports whether it reached the end.
func (w *World) runPhase() bool {
	host := w.contexts[0]
	host.now, host.pass, host.phase = w.now, w.pass, w.cursor.phase
	if w.cursor.phase != phaseUpdate && w.programs.phases.Load()&(1<<w.cursor.phase) == 0 {
		return true
	}
	w.busy = true
	defer func() { w.busy = false }()
	switch shares := w.shares(len(w.agents) / agentsAShare); {
	case w.stepwise() || w.cursor.within:
		return w.runStepwise()
	case shares > 1 && w.cursor.place == 0:
		w.runShares(shares)
	default:
		host.scan(w.cursor.place, len(w.agents))
	}
	return true
}

// runShares ticks runs of neighbouring agents on several goroutines. Each run
// has its own events and effects, which are joined in order.
func (w *World) runShares(shares int) {
	host := w.contexts[0]
	for len(w.contexts) < shares {
		w.contexts = append(w.contexts, newContext(w, len(w.contexts)))
	}
	for _, c := range w.contexts[1:] {
		c.now, c.pass, c.phase, c.recording = host.now, host.pass, host.phase, host.recording
	}
	w.crew.run(w.options.Workers, shares, len(w.agents), func(share, first, end int) { w.contexts[share].scan(first, end) })
	for _, c := range w.contexts {
		w.flush(c, false)
	}
}

// runStepwise ticks the agents one step at a time, stopping where the breaker says.
func (w *World) runStepwise() bool {
	c, at := w.contexts[0], &w.cursor
	if w.checkpoint() {
		return false
	}
	for ; at.place < len(w.agents); at.place++ {
		a := w.agents[at.place]
		if a.gone || !at.within && !c.due(at.place) {
			at.within = false
			continue
		}
		c.bind(a)
		if !at.within {
			c.beginTick()
			at.within, at.budget = true, c.budget
		}
		for more := true; more; {
			if w.checkpoint() {
				return false
			}
			// Changes from outside may have used the context, or replaced the block.
			c.bind(a)
			c.budget, c.alert = at.budget, true
			more = !a.gone && c.advanceSafely()
			at.budget = c.budget
		}
		if at.within = false; !a.gone {
			c.endTick()
		}
	}
	return !w.checkpoint()
}

func (c *Context) advanceSafely() bool {
	defer func() {
		if cause := recover(); cause != nil {
			c.recoverTick(cause)
		}
	}()
	return c.advance()
}

// checkpoint is a place between steps. It reports whether to pause there.
func (w *World) checkpoint() bool {
	if w.breaker != nil && w.showBreaker() {
		return true
	}
	w.busy = false
	played := w.playScheduled(false)
	w.busy = true
	return played && w.breaker != nil && w.showBreaker()
}

func (w *World) showBreaker() bool {
	b, from := &w.contexts[0].batch, w.seen
	if from >= len(b.Events) {
		return false
	}
	b.Frame, b.Time, b.Ends, w.seen = w.frame, w.Now(), false, len(b.Events)
	return w.breaker(b, from)
}
