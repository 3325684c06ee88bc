package playback

import (
	"math"
	"time"

	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/wire"
)

// atEnd is the step of a cursor that follows the end of the recording.
const atEnd = math.MaxInt

// cursor is a place in a run. It is a plain value, so that a view can be made from a copy.
type cursor struct {
	run   *run
	agent int
	step  int
	// past is set when step is behind the world. A paused world may have recorded a
	// little beyond where it stopped, and all of that counts as the present.
	past bool
	// stop is what put the cursor on step, if a move or a hit did.
	stop     *debugger.Stop
	landings int
	// stops is how many of the world's stops the cursor has seen.
	stops  int
	replay replay
}

// replay takes a cursor through the past at the run's speed. It is zero when there is none.
type replay struct {
	// goal is the next hit of the breakpoints in list, or else the end.
	goal debugger.Stop
	list *[]debugger.Breakpoint
	// time is the world's, as of clock.
	time  float64
	clock time.Time
}

func (c *cursor) replaying() bool { return c.replay.list != nil }

func join(r *run, at wire.Cursor) cursor {
	status, _ := r.status()
	c := cursor{run: r, agent: max(at.Agent, 0), step: atEnd, stops: status.Stops}
	if at.Step != nil {
		c.put(*at.Step)
		c.landings++
	} else if stop := status.Stop; status.Paused && stop.Agent == c.agent {
		c.step, c.stop = stop.Step, &stop
	}
	return c
}

func (c *cursor) followEnd() { c.step, c.past, c.stop, c.replay = atEnd, false, nil, replay{} }

func (c *cursor) put(step int) {
	c.followEnd()
	status, running := c.run.status()
	extent := c.run.recording.Extent()
	c.step = min(max(step, extent.First.Step), extent.Last.Step)
	if status.Paused {
		c.past = c.step < status.Stop.Step
	} else {
		c.past = running || c.step < extent.Last.Step
	}
}

func (c *cursor) land(stop debugger.Stop) {
	c.put(stop.Step)
	c.stop = &stop
	if c.landings++; stop.Reason == debugger.Hit && stop.Agent >= 0 {
		c.agent = stop.Agent
	}
}

// catchUp lets the cursor know what the world has done since it last looked.
func (c *cursor) catchUp() {
	status, running := c.run.status()
	stopped := status.Stops != c.stops
	c.stops = status.Stops
	switch stop := status.Stop; {
	case stopped && status.Paused && stop.Reason == debugger.Hit,
		stopped && status.Paused && stop.Reason == debugger.Arrived && !c.past && stop.Agent == c.agent:
		c.land(stop)
	case !c.past && (stopped || running || c.run.ended() && c.step < c.run.recording.Extent().Last.Step):
		c.followEnd()
	}
}

func (c *cursor) seek(to wire.Seek) {
	if to.Agent != nil && max(*to.Agent, 0) != c.agent {
		c.agent, c.stop = max(*to.Agent, 0), nil
	}
	switch recording := c.run.recording; {
	case to.End, to.Time != nil && *to.Time >= recording.Extent().Last.Time:
		c.followEnd()
	case to.Step != nil:
		c.put(*to.Step)
		c.landings++
	case to.Time != nil:
		c.put(recording.AtTime(*to.Time).Step)
	}
}

func (c *cursor) pause() {
	c.replay = replay{}
	if _, running := c.run.status(); running {
		c.run.debugger.Pause()
		c.run.settle()
		c.catchUp()
	}
}

func (c *cursor) move(move debugger.Move, list *breakpoints) {
	if move.Backward && !c.past {
		c.pause()
	}
	move.Agent = c.agent
	from := c.run.recording.Moment(c.step)
	if move.Stride == debugger.Continue && !move.Backward && c.past {
		c.stop, c.replay = nil, replay{time: from.Time, clock: time.Now()}
		c.aim(list)
		c.play(list)
		return
	}
	c.jump(from.Step, move, list)
}

// jump makes a move in one go as far as it is recorded, and lets the world run on for the rest.
func (c *cursor) jump(from int, move debugger.Move, list *breakpoints) {
	r := c.run
	if r.ended() {
		c.land(r.recording.Move(from, move, list.all()))
		return
	}
	if stop, done := r.debugger.Move(from, move); done {
		c.land(stop)
		return
	}
	c.followEnd()
	if move.Stride != debugger.Continue && move.Stride != debugger.ToPart && r.simulation != nil {
		r.simulation.rush()
	}
	r.settle()
}

func (c *cursor) aim(list *breakpoints) {
	c.replay.list = list.list.Load()
	c.replay.goal = c.run.recording.Move(c.step, debugger.Move{Stride: debugger.Continue, Agent: c.agent}, *c.replay.list)
}

// play takes a replay on by the time that has passed.
func (c *cursor) play(list *breakpoints) {
	if !c.replaying() {
		return
	}
	if c.replay.list != list.list.Load() {
		c.aim(list)
	}
	speed, now := c.run.read().speed, time.Now()
	c.replay.time += now.Sub(c.replay.clock).Seconds() * speed
	c.replay.clock = now
	switch goal := c.replay.goal; {
	case speed > 0 && c.replay.time < goal.Time:
		c.step = max(c.step, c.run.recording.AtTime(c.replay.time).Step)
	case goal.Reason == debugger.Hit:
		c.land(goal)
	default:
		c.jump(goal.Step, debugger.Move{Stride: debugger.Continue, Agent: c.agent}, list)
	}
}
