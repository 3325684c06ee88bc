package debugger

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

const (
	pictureEvery = time.Second / 10
	// flushEvery is the most world time that a crash takes from Options.File.
	flushEvery = time.Second
)

// host is the part of a debugger that only the host's goroutine touches.
type host struct {
	world    *runtime.World
	options  Options
	unlisten func()
	recorder recorder
	file     *fileWriter
	fileErr  error
	// restored is set from when the world was restored until the recording begins anew.
	restored bool
	// pictured and flushed are the times of the last picture and the last flush.
	pictured, flushed time.Duration

	// pending are the inputs that are yet to be played.
	pending []Input

	watches []watch
	// matcher is nil with no breakpoints and no goal. It has seen the steps before matched.
	matcher *matcher
	matched int
	goal    *goal

	status Status
	// changed says that shown is out of date.
	changed bool
	shown   atomic.Pointer[shownStatus]
}

type shownStatus struct {
	Status
	watches []watch
}

func (h *host) attach(world *runtime.World, options Options, recording *Recording) {
	world.Flush()
	h.world, h.options, h.changed, h.pictured = world, options, true, -pictureEvery
	h.pending = options.Inputs
	h.recorder = recorder{Recording: recording, frame: -1, timed: options.Snapshot != nil}
	if options.File != nil {
		h.file = newFileWriter(options.File, &recording.header)
	}
	h.beginHere()
	h.unlisten = world.Listen(h.hear)
	h.show()
}

func (h *host) beginHere() {
	h.keyFrame()
	h.recorder.begin(h.world.Frame(), h.world.Now())
	h.recorder.publish(true)
}

// beginAnew is for a world that was restored, which no events lead up to.
func (h *host) beginAnew() {
	if h.file != nil {
		h.fileErr = cmp.Or(h.file.close(), fmt.Errorf("the recording's file ends where the world was restored to frame %d", h.world.Frame()))
	}
	r := &h.recorder
	h.recorder = recorder{Recording: r.Recording, frame: -1, timed: r.timed, firstStep: r.next()}
	h.file, h.restored, h.pictured = nil, false, h.world.Now()-pictureEvery
	h.beginHere()
	h.rematch()
}

func (h *host) detach() error {
	h.unlisten()
	h.world.SetBreak(nil)
	h.status.Paused, h.changed = false, true
	h.show()
	if h.file == nil {
		return h.fileErr
	}
	return h.file.close()
}

func (h *host) keyFrame() {
	var snapshot []byte
	if h.options.Snapshot != nil {
		// A piece with no snapshot is played again from the one before it.
		snapshot, _ = h.options.Snapshot()
	}
	h.recorder.start(h.world, snapshot)
}

// hear records a batch.
func (h *host) hear(b *runtime.Batch) {
	if h.restored = h.restored || b.Restored; h.restored {
		return
	}
	if h.matcher != nil {
		h.inspect(b, 0)
	}
	h.recorder.add(b)
	h.recorder.publish(!b.Ends)
}

// settle brings the recording and the status up to date with the world.
func (h *host) settle() {
	w, r := h.world, &h.recorder
	if w.Flush(); h.restored {
		h.beginAnew()
	}
	between := !w.Paused()
	if between && h.options.Picture != nil && w.Now()-h.pictured >= pictureEvery && len(r.open.events) > 0 {
		s := still{r.next() - 1, h.options.Picture()}
		r.open.pictures, r.open.extra, h.pictured = append(r.open.pictures, s), r.open.extra+s.bytes(), w.Now()
		r.republish()
	}
	r.makeRoom(r.open.bytes())
	if h.file != nil {
		if h.file.catchUp(r.open); w.Now()-h.flushed >= flushEvery {
			h.file.flush()
			h.flushed = w.Now()
		}
	}
	// A snapshot between two inputs of one frame would shift the count of its steps.
	if between && r.full(w.Now()) && (len(r.inputs) == 0 || r.inputs[len(r.inputs)-1].Cue.Frame < w.Frame()) {
		h.keyFrame()
	}
	if g := h.goal; g != nil && g.frame >= 0 && w.Frame() > g.frame {
		h.pause(Stop{Moment: r.Moment(never), Reason: Arrived, Agent: g.Agent})
	}
	if (h.matcher != nil) != h.mustInspect() {
		h.rematch()
	}
	h.show()
}

func (h *host) show() {
	if !h.changed {
		return
	}
	shown := &shownStatus{h.status, slices.Clone(h.watches)}
	for _, w := range h.watches {
		shown.Breakpoints = append(shown.Breakpoints, BreakpointStatus{w.ID, w.hits, w.problem})
	}
	h.shown.Store(shown)
	h.changed = false
}

func (h *host) input(input Input) error {
	r := &h.recorder
	input.Step, input.Cue.Frame, input.Cue.Step = r.next(), h.world.Frame(), 0
	if h.world.Paused() {
		input.Cue.Step = h.world.Step()
	}
	var err error
	if input.Project != nil {
		err = h.options.Reload(input.Project)
	} else {
		err = h.options.Do(input.Cue)
	}
	// A cue that failed in part has still changed the run.
	if h.world.Flush(); err == nil || r.next() > input.Step {
		if r.inputs = append(r.inputs, input); h.file != nil {
			h.file.input(input)
		}
		r.republish()
	}
	return err
}

func (h *host) inputDue() bool {
	if len(h.pending) == 0 {
		return false
	}
	cue, frame := &h.pending[0].Cue, h.world.Frame()
	return cue.Frame < frame || cue.Frame == frame && cue.Step <= h.world.Step()
}

func (h *host) playInputs() {
	// An input from the middle of a frame waits until that frame is under way.
	for h.inputDue() && (h.pending[0].Cue.Step == 0 || h.pending[0].Cue.Frame < h.world.Frame() || h.world.Paused()) {
		input := h.pending[0]
		h.pending = h.pending[1:]
		// One that no longer applies, because the run has gone another way, is left out.
		_ = h.input(input)
		h.settle()
	}
}

// pause keeps the first of several stops in one step; a move from it finds the others.
func (h *host) pause(stop Stop) {
	if !h.status.Paused {
		h.status.Paused, h.status.Stop, h.goal, h.changed = true, stop, nil, true
		h.status.Stops++
	}
}

func (h *host) resume(g *goal) {
	h.status.Paused, h.goal, h.changed = false, g, true
}

func (h *host) setWatches(breakpoints []Breakpoint) {
	h.watches, h.changed = carryOver(breakpoints, h.watches, h.recorder.next()), true
	h.rematch()
}

// carryOver gives breakpoints the counts that they have, or else starts them at a step.
func carryOver(breakpoints []Breakpoint, counted []watch, step int) []watch {
	watches := make([]watch, len(breakpoints))
	for i, b := range breakpoints {
		watches[i] = watch{Breakpoint: b, since: step, reached: never}
		if at := slices.IndexFunc(counted, func(w watch) bool { return w.sameHits(&b) }); at >= 0 {
			watches[i].hits, watches[i].since, watches[i].reached = counted[at].hits, counted[at].since, counted[at].reached
		}
	}
	return watches
}

func (h *host) mustInspect() bool {
	return len(h.watches) > 0 || h.goal != nil && h.goal.match != nil ||
		len(h.pending) > 0 && h.pending[0].Cue.Step > 0 && h.pending[0].Cue.Frame <= h.world.Frame()
}

// rematch looks at every step from now on, or at none if there is nothing to look for.
func (h *host) rematch() {
	if !h.mustInspect() {
		h.matcher = nil
		h.world.SetBreak(nil)
		return
	}
	watches := make([]*watch, len(h.watches))
	for i := range watches {
		watches[i] = &h.watches[i]
	}
	key := new(runtime.Batch)
	h.world.Restate(key)
	h.recorder.learn(key.Programs)
	h.matcher, h.matched = newMatcher(watches, key, h.recorder.open.programs), h.recorder.next()
	h.world.SetBreak(h.inspect)
}

// inspect looks at the events of a batch that it has not seen, and reports whether the world must pause.
func (h *host) inspect(b *runtime.Batch, _ int) bool {
	if h.restored {
		return false
	}
	r := &h.recorder
	r.begin(b.Frame, b.Time)
	first := r.next()
	for i := max(h.matched-first, 0); i < len(b.Events); i++ {
		e := b.Events[i]
		if e.Kind == runtime.EventBound {
			r.learn(b.Programs)
			h.changed = true
		}
		watches := h.matcher.match(e, b, r.open.programs)
		if len(watches) > 0 || h.goal != nil && h.goal.match != nil && int(e.Agent) == h.goal.Agent {
			h.consider(&event{Event: e, step: first + i, program: h.matcher.member(e.Agent).program}, b, watches)
		}
	}
	h.matched = first + len(b.Events)
	return h.status.Paused || h.inputDue()
}

// consider counts an event's hits, and pauses if one of them, or the goal, says so.
func (h *host) consider(e *event, b *runtime.Batch, watches []*watch) {
	stop := Stop{Moment: Moment{e.step, b.Frame, b.Time.Seconds()}, Agent: int(e.Agent), Part: e.link()}
	for _, w := range watches {
		w.hits++
		if h.changed = true; w.hits < w.HitCount {
			continue
		}
		w.reached = min(w.reached, e.step)
		open, text := h.recorder.open, w.describe(e, b.Value(e.Event), h.matcher.member(e.Agent))
		open.hits, open.extra = append(open.hits, hit{e.step, w.ID, text, w.LogOnly}), open.extra+hitBytes+len(text)
		if !w.LogOnly && stop.Reason == "" && (h.goal == nil || h.goal.heeds(e.Agent)) {
			stop.Reason, stop.Breakpoint = Hit, w.ID
		}
	}
	if g := h.goal; stop.Reason == "" && g != nil && g.match != nil && int(e.Agent) == g.Agent && g.match(e) {
		stop.Reason = Arrived
	}
	if stop.Reason != "" {
		h.pause(stop)
	}
}
