package runtime

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"
	"unsafe"

	"github.com/espalier-bt/espalier/asset"
)

// never is the wake time of what waits for no clock. 0 is the next tick.
const never = math.MaxInt64

// Context is what a node sees of its agent and the world. It is valid only
// during the call that it is passed to.
type Context struct {
	// The agent at hand.
	agent   *Agent
	program *Program
	parts   []part
	mem     unsafe.Pointer

	// The tick at hand.
	now    int64
	pass   uint64
	phase  phase
	budget int
	// alert is set while an observer may have something to see, and by all else that the fast paths must stop for.
	alert     bool
	recording bool

	// The call at hand.
	at       int32
	wake     int64
	aborting bool
	// inTask is set while a fast path calls a task, and inGame while Detail.Distance runs.
	inTask, inGame bool
	fault          string
	// quiet hides the errors of conditions that are only being consulted.
	quiet bool
	item  Value
	query *Scope

	world  *World
	worker int
	batch  Batch
	outbox outbox
	random *rand.Rand
	// Scratch space, kept so that a tick allocates nothing.
	bytes     []byte
	scores    []float64
	rehearsed []int32
	held      []Event
	noWatches watches
}

func newContext(w *World, worker int) *Context {
	c := &Context{world: w, worker: worker}
	c.random = rand.New(agentSource{c})
	return c
}

type agentSource struct{ c *Context }

func (s agentSource) Uint64() uint64 { return s.c.agent.random.Uint64() }

func (c *Context) bind(a *Agent) {
	c.agent, c.mem = a, a.mem
	if c.program != a.program {
		c.program, c.parts = a.program, a.program.parts
	}
}

func (c *Context) word(at int32) *uint64 { return (*uint64)(unsafe.Add(c.mem, int(at)*8)) }

func (c *Context) number(at int32) *int64 { return (*int64)(unsafe.Add(c.mem, int(at)*8)) }

// Agent returns the agent that the node runs for.
func (c *Context) Agent() *Agent { return c.agent }

// Game returns [Options.Game]. With several workers, a node may only read it;
// changes go through [Effects] or [Context.Defer].
func (c *Context) Game() any { return c.world.options.Game }

// Now returns the world's clock.
func (c *Context) Now() time.Duration { return time.Duration(c.now) }

// Frame returns the number of the frame, from 0.
func (c *Context) Frame() int { return c.world.frame }

// Phase returns the phase that is running.
func (c *Context) Phase() asset.Phase { return phaseNames[c.phase] }

// Delta returns the time that the call stands for: since a task was last
// started or ticked, or a service last ran, and otherwise since the agent's
// last turn. In the fixed phase it is the length of a step.
func (c *Context) Delta() time.Duration {
	switch p, l := &c.parts[c.at], c.laneOf(c.at); {
	case c.phase == phaseFixed:
		return c.world.fixedStep
	case p.run != nil:
		if last := *c.number(p.due + 1); last >= 0 {
			return time.Duration(c.now - last)
		}
	case (l.step == stepTick || l.step == stepAbortTick) && (l.at == c.at || p.op == opListed):
		return time.Duration(c.now - l.last)
	}
	elapsed, _ := c.agent.Turn()
	return elapsed
}

// Rand returns the agent's own seeded generator.
func (c *Context) Rand() *rand.Rand { return c.random }

// Sleep makes a task that returns Running wait that long for its next Tick.
// It returns Running.
func (c *Context) Sleep(d time.Duration) Status {
	c.wake = c.after(d)
	return Running
}

func (c *Context) after(d time.Duration) int64 {
	return c.now + min(max(int64(d), 0), never-c.now)
}

// Aborting reports whether the task is being aborted.
func (c *Context) Aborting() bool { return c.aborting }

// Log writes a line to the trace.
func (c *Context) Log(text string) {
	if c.recording && c.fault == "" {
		c.emitValue(Event{Kind: EventLogged, Part: c.at}, ValueOf(text))
	}
}

// Fail reports an error, which makes the node fail when it returns. It returns Failed.
func (c *Context) Fail(cause string) Status {
	if c.fault == "" {
		c.fault, c.alert = cause, true
	}
	return Failed
}

// Entities makes a list for a key.
func (c *Context) Entities(ids []Entity) EntityList {
	c.bytes = packEntities(c.bytes[:0], ids)
	return EntityList{c.intern()}
}

// Vecs makes a list for a key.
func (c *Context) Vecs(vecs []Vec) VecList {
	c.bytes = packVecs(c.bytes[:0], vecs...)
	return VecList{c.intern()}
}

// intern returns c.bytes as a string, which allocates only if it is new to the world.
func (c *Context) intern() string {
	if len(c.bytes) > MaxValueBytes {
		c.Fail(fmt.Sprintf("a text or a list may hold at most %d bytes", MaxValueBytes))
		return ""
	}
	if c.world == nil {
		return string(c.bytes)
	}
	return c.world.texts.share(c.bytes)
}

func (c *Context) locate(id string) Vec {
	defer c.rescue()
	var find func(Entity) (Vec, bool)
	if c.query != nil {
		find = c.query.Locate
	} else {
		find = c.world.options.Locate
	}
	if id == "" {
		c.Fail("the entity is not set")
		return NoVec()
	}
	if find != nil {
		if at, ok := find(Entity(id)); ok {
			return at
		}
	}
	c.Fail(id + " is nowhere in the world")
	return NoVec()
}

// Seconds converts seconds to the nearest nanosecond.
func Seconds(s float64) time.Duration {
	const limit = 9e18
	return time.Duration(math.Round(min(max(s*1e9, -limit), limit)))
}

// vary returns seconds, plus or minus a seeded deviation.
func (c *Context) vary(seconds, deviation float64) time.Duration {
	if deviation != 0 {
		seconds += float64(deviation * float64(2*c.random.Float64()-1))
	}
	return Seconds(seconds)
}

// rescue, when deferred, turns a node's panic into its error.
func (c *Context) rescue() {
	if cause := recover(); cause != nil {
		c.Fail(fmt.Sprint("panic: ", cause))
	}
}

// faulted reports and clears the error of the call that just returned.
func (c *Context) faulted(at int32) bool {
	if c.fault == "" {
		return false
	}
	c.report(at)
	return true
}

func (c *Context) report(at int32) {
	if c.recording && !c.quiet {
		c.emitValue(Event{Kind: EventError, Part: at}, ValueOf(c.fault))
	}
	c.fault = ""
}

// hook calls code that has no result, on behalf of a part.
func (c *Context) hook(at int32, call func(*Context)) {
	c.at = at
	c.guard(call)
	c.faulted(at)
}

func (c *Context) guard(call func(*Context)) {
	defer c.rescue()
	call(c)
}

func (c *Context) emit(kind EventKind, at int32, status Status) {
	if c.recording {
		c.batch.Events = append(c.batch.Events, Event{Agent: c.agent.id, Part: at, Kind: kind, Key: uint16(status)})
	}
}

func (c *Context) emitRef(kind EventKind, at, ref int32, cause Cause) {
	if c.recording {
		c.batch.Events = append(c.batch.Events, Event{Agent: c.agent.id, Part: at, Ref: ref, Kind: kind, Cause: cause})
	}
}

func (c *Context) emitValue(e Event, v Value) {
	if c.recording {
		e.Agent, e.Ref = c.agent.id, int32(len(c.batch.Data))
		c.batch.Data = v.pack(c.batch.Data)
		c.batch.Events = append(c.batch.Events, e)
	}
}

func (c *Context) emitTimer(at int32, due int64) {
	if c.recording {
		c.emitValue(Event{Kind: EventTimer, Part: at}, ValueOf(due))
	}
}
