package runtime

import "unsafe"

// lane is a line of control in an agent's block. The main lane starts at the
// root, and each child of a parallel has another. What is entered follows from
// the cursor, so parts need no flags of their own.
type lane struct {
	// wake is when the step becomes ready, and last when the task last ran.
	wake, last int64
	at         int32
	// upto is the top of the branch that is being aborted.
	upto int32
	// target is the stack that an observer pulls the flow toward, or 0.
	target int32
	ticket uint32
	step   step
	status Status
	sequel sequel
	ready  bool
	// probed marks a reactive composite's running child while earlier ones are looked at again.
	probed bool
	// verdict ends the running task without ticking it.
	verdict Status
}

// step is what a lane does next.
type step uint8

const (
	stepIdle step = iota
	// In these the part at the cursor is not entered; its parent is.
	stepTry
	stepRetry // a try that is no new run
	stepHand
	stepHeld // until a reload is carried out
	// In these it is entered.
	stepGate
	stepStart
	stepTick
	stepAbortTick
	stepEnd // with status, in a step of its own
	stepParked
	stepKick    // a composite that looks at its children on every tick
	stepClosing // until the aborted children have exited
	stepCount
)

// sequel is what follows an abort, once the branch has exited.
type sequel uint8

const (
	sequelNone sequel = iota
	sequelRefuse
	sequelRetry
	sequelToward
	sequelState
	sequelChoose
	sequelJoin
	sequelRequest
	sequelHold
	sequelCount
)

func (c *Context) lane(i int32) *lane {
	return (*lane)(unsafe.Pointer(c.word(c.program.lanesAt + i*laneWords)))
}

func (c *Context) laneOf(at int32) *lane { return c.lane(c.parts[at].lane) }

// innermost returns the deepest entered part on the way to the cursor.
func (c *Context) innermost(l *lane) int32 {
	if l.step <= stepHeld {
		return c.parts[l.at].parent
	}
	return l.at
}

func (c *Context) entered(at int32) bool {
	l := c.laneOf(at)
	if l.step == stepIdle {
		return false
	}
	inner := c.innermost(l)
	return at <= inner && inner < c.parts[at].end
}

func (l *lane) goTo(step step, at int32) { l.step, l.at, l.ready = step, at, true }

func (l *lane) wait(step step, wake int64) { l.step, l.wake, l.ready = step, wake, false }

// end makes a running task end in its next step.
func (l *lane) end(result Status) { l.verdict, l.ready = result, true }

// nextLane returns the lane, of those from first up to end, whose step comes
// first in order. Lanes are numbered in that order.
func (c *Context) nextLane(first, end int32, anyPhase bool) *lane {
	for i := first; i < end; i++ {
		l := c.lane(i)
		if l.step == stepIdle {
			i = c.program.lanes[i].end - 1
			continue
		}
		if l.probed {
			c.settleProbe(l, c.program.lanes[i].root)
		}
		if l.ready && (anyPhase || c.stepPhase(l) == c.phase) {
			return l
		}
	}
	return nil
}

func (c *Context) stepPhase(l *lane) phase {
	if l.step == stepStart || l.step == stepTick {
		return c.parts[l.at].tickPhase
	}
	return c.parts[l.at].phase
}
