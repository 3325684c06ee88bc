package debugger

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
)

// Options say how a world is recorded. All may be left out. The functions are
// called on the host's goroutine, from [Debugger.Poll].
type Options struct {
	// Cap is the most memory that the recording holds, in bytes; [DefaultCap] for 0.
	Cap int
	// File also gets the recording as the run goes, all of it whatever the cap.
	File io.Writer
	// Scenario is what is being run, with the seed that is used.
	Scenario *asset.Scenario
	// Snapshot saves the host between two frames, so that the run can be forked.
	Snapshot func() ([]byte, error)
	// Picture is for a host whose past cannot be played again. It is asked ten
	// times a second, and must not change what it has returned.
	Picture func() picture.Picture
	Scenery *picture.Scenery
	// Do and Reload take the place of the world's methods, for a host that has its own.
	Do     func(asset.Cue) error
	Reload func(*asset.Project) error
	// Inputs are played as the designer's, each when its frame and place come.
	Inputs []Input
}

// Status is what a [Debugger] is doing.
type Status struct {
	Paused bool `json:"paused"`
	// Stop is the latest stop, and Stops counts them, so that a new one can be told.
	Stop        Stop               `json:"stop"`
	Stops       int                `json:"stops"`
	Breakpoints []BreakpointStatus `json:"breakpoints"`
}

// Debugger records a world and stops it. Poll, Dump and Close are for the
// host's goroutine. The other methods are for any, and take effect in the next Poll.
type Debugger struct {
	host
	wake chan struct{}

	// lock is held only to hand over the queue and the breakpoints.
	lock   sync.Mutex
	queue  []command
	queued atomic.Bool
	wanted []Breakpoint
	closed bool
}

type command struct {
	run  func() error
	done chan error
}

// ErrClosed is the answer to a command that came too late.
var ErrClosed = errors.New("the run has ended; start another")

// dumpLength is how much of the past a dump holds.
const dumpLength = time.Minute

// Attach starts recording a world, between two of its frames. If the world is
// later restored from a snapshot, the recording begins anew there.
func Attach(world *runtime.World, options Options) *Debugger {
	if options.Do == nil {
		options.Do = world.Do
	}
	if options.Reload == nil {
		options.Reload = world.Reload
	}
	recording := &Recording{cap: cmp.Or(options.Cap, DefaultCap), header: header{options.Scenario, world.Project(), options.Scenery}}
	d := &Debugger{wake: make(chan struct{}, 1)}
	d.attach(world, options, recording)
	return d
}

// Recording returns what has been recorded, which goes on growing.
func (d *Debugger) Recording() *Recording { return d.recorder.Recording }

// Poll carries out the commands that are waiting, and reports whether the world
// may tick. The host calls it before every tick, and goes on calling it while paused.
func (d *Debugger) Poll() bool {
	d.settle()
	d.playInputs()
	if d.queued.Load() {
		for _, c := range d.take(false) {
			err := c.run()
			d.settle()
			c.done <- err
		}
	}
	return !d.status.Paused
}

func (d *Debugger) take(last bool) []command {
	d.lock.Lock()
	defer d.lock.Unlock()
	commands := d.queue
	d.queue, d.closed = nil, d.closed || last
	d.queued.Store(false)
	return commands
}

// Wake gets a value when a command is waiting, so that a paused host need not spin.
func (d *Debugger) Wake() <-chan struct{} { return d.wake }

// Do runs a function on the host's goroutine, which alone may touch the world. The channel gets its error.
func (d *Debugger) Do(run func() error) <-chan error {
	c := command{run, make(chan error, 1)}
	d.lock.Lock()
	defer d.lock.Unlock()
	if d.closed {
		c.done <- ErrClosed
		return c.done
	}
	d.queue = append(d.queue, c)
	d.queued.Store(true)
	select {
	case d.wake <- struct{}{}:
	default:
	}
	return c.done
}

func (d *Debugger) later(run func()) { d.Do(func() error { run(); return nil }) }

// Cue changes the run as the designer: it is recorded, so that a fork plays it again.
func (d *Debugger) Cue(cue asset.Cue) <-chan error {
	return d.Do(func() error { return d.input(Input{Cue: cue}) })
}

// Reload gives the agents edited assets, and records that. If they do not compile, nothing changes.
func (d *Debugger) Reload(project *asset.Project) <-chan error {
	return d.Do(func() error { return d.input(Input{Project: project}) })
}

// SetBreakpoints replaces all breakpoints. One that has not changed keeps its count.
func (d *Debugger) SetBreakpoints(breakpoints []Breakpoint) {
	enabled := slices.DeleteFunc(slices.Clone(breakpoints), func(b Breakpoint) bool { return b.Disabled })
	d.lock.Lock()
	d.wanted = enabled
	d.lock.Unlock()
	d.later(func() { d.setWatches(enabled) })
}

// Pause stops the world before its next tick.
func (d *Debugger) Pause() {
	d.later(func() { d.pause(Stop{Moment: d.Recording().Moment(never), Reason: Asked, Agent: -1}) })
}

// Resume lets the world run on to the next hit.
func (d *Debugger) Resume() { d.later(func() { d.resume(nil) }) }

// Move is [Recording.Move] with the debugger's breakpoints. A move that runs off
// the end of the recording goes on in the world: then it reports false, and its
// stop comes in a later [Status].
func (d *Debugger) Move(from int, move Move) (Stop, bool) {
	d.lock.Lock()
	wanted, closed := d.wanted, d.closed
	d.lock.Unlock()
	r := d.Recording()
	v := r.pin()
	defer r.unpin()
	from = v.clamp(from)
	g := v.aim(from, move)
	stop := v.move(from, g, carryOver(wanted, d.shown.Load().watches, never))
	if stop.Reason != AtEnd || closed {
		return stop, true
	}
	d.later(func() { d.resume(g) })
	return stop, false
}

// Status says whether the world is paused, and how the breakpoints have fared.
func (d *Debugger) Status() Status { return d.shown.Load().Status }

// Dump saves the last minute, up to the step that the world is in. It is meant
// for a deferred function that has recovered from a crash.
func (d *Debugger) Dump(out io.Writer) error {
	d.world.Flush()
	return d.Recording().SaveLast(out, dumpLength)
}

// Close leaves the world to run by itself, and ends Options.File. The recording stays readable.
func (d *Debugger) Close() error {
	if d.closed {
		return nil
	}
	d.settle()
	for _, c := range d.take(true) {
		c.done <- ErrClosed
	}
	return d.detach()
}
