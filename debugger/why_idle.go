package debugger

import (
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// explainIdle follows the way down to a node that is not running, to where the flow last turned away from it.
func (x *explainer) explainIdle(node int32) {
	way := []int32{node}
	for up := x.program.above(node); up >= 0 && !x.parts[up].active; up = x.program.above(up) {
		way = append(way, up)
	}
	slices.Reverse(way)
	if !x.running {
		x.sayStopped()
	}
	if x.sayComing(way) {
		return
	}
	turn := way[0]
	for _, below := range way[1:] {
		if !x.tried(turn) || x.parts[turn].outcome.Kind == runtime.EventBlocked {
			break
		}
		turn = below
	}
	if turn != node {
		x.say(causeNeverReached, node, " was not reached, because it is below ", turn)
	}
	switch {
	case x.tried(turn):
		x.sayOutcome(turn)
	case x.running || turn != way[0]:
		x.sayUntried(turn)
	}
	if outcome := &x.parts[node].outcome; turn != node || !x.tried(node) {
		if outcome.found() {
			x.earlier(func() { x.sayOutcome(node) })
		} else {
			x.sayNever(node)
		}
	}
	if !x.running {
		return
	}
	if x.program.Parts[way[0]].Role == runtime.RoleState {
		x.sayOtherState(way[0])
	} else {
		x.explainNoInterrupt(way, turn)
	}
}

// sayComing reports whether an observer on the way has fired, and only waits for what it cut off.
func (x *explainer) sayComing(way []int32) bool {
	parent := x.program.above(way[0])
	if parent < 0 || !x.running {
		return false
	}
	running := x.activeChild(parent)
	if running < 0 {
		return false
	}
	fired := &x.parts[running].aborter
	if !fired.found() || fired.Kind != runtime.EventFired || fired.program != x.program || !slices.Contains(way, x.program.owner(fired.Part)) {
		return false
	}
	x.sayTrigger(fired)
	x.say(causeAborting, fired.Part, " fired", x.when(fired), ", and waits for ", running, " to finish aborting")
	x.sayForced(fired.Part)
	return true
}

// sayNever looks further back than the state does.
func (x *explainer) sayNever(node int32) {
	path := x.program.Parts[node].Path
	last := x.view.latest(x.number, x.now.Step, func(e *event) bool {
		return e.Kind == runtime.EventEntered && e.program.Parts[e.Part].Path == path
	})
	switch first := x.view.moment(0).Frame; {
	case last.found():
		x.say(causeEnded, node, " was last entered", x.when(&last))
	case first > 0:
		x.say(causeNeverReached, node, " has not been entered since frame ", first, ", where this recording begins")
	default:
		x.say(causeNeverReached, node, " has never been entered in this recording")
	}
}

// sayOutcome says how a node's latest try ended.
func (x *explainer) sayOutcome(node int32) {
	f := &x.parts[node]
	switch e := &f.outcome; {
	case e.Kind == runtime.EventBlocked:
		x.sayBlocked(node, e)
	case x.program.Parts[node].Role == runtime.RoleState && f.aborter.Kind == runtime.EventTransition && f.aborter.program == x.program && e.Status() != runtime.Aborted:
		x.sayFired(&f.aborter)
	case e.Status() == runtime.Aborted:
		x.sayAborted(node, " was aborted", e)
	default:
		x.say(causeEnded, node, " ran, and ", e.Status(), x.when(e), x.recast(node))
		x.sayForced(node)
		x.sayError(node, f.entered.step)
		if last := x.lastChild(node); last >= 0 && x.program.Parts[last].Role != runtime.RoleState {
			x.say(causeEnded, "That was after ", x.outcome(last))
		}
	}
	if f.repeat.found() && f.repeat.step > f.outcome.step && x.running && x.tried(node) {
		if parent := x.program.above(node); parent < 0 || x.parts[parent].active && x.activeChild(parent) < 0 {
			x.say(causeNextTick, node, " will be tried again on the next tick")
		}
	}
}

func (x *explainer) sayBlocked(node int32, e *event) {
	f := &x.parts[e.Part]
	if left := seconds(f.timer.value().Int()) - e.moment().Time; f.timer.found() && f.timer.step < e.step && left > 0 && f.forced == runtime.Running {
		x.say(causeCooldown, node, " was blocked", x.when(e), " by ", e.Part, ", which had ", duration(left), " left")
		return
	}
	if x.program.isClaim(e.Part) && f.forced == runtime.Running && f.failure.step < e.step-1 {
		x.say(causeBlocked, node, " was blocked", x.when(e), " by ", e.Part, ", because other agents held all of its places")
		return
	}
	x.say(causeBlocked, node, " was blocked", x.when(e), " by ", e.Part, x.weighed(e.Part, "was", f.saw, e.step))
	x.sayForced(e.Part)
	x.sayError(e.Part, e.step-1)
	x.sayWritten(f.saw, -1)
}

// lastChild returns the child whose own end came last in a node's latest run, or none.
func (x *explainer) lastChild(node int32) int32 {
	last := none
	for _, child := range x.program.children(node) {
		outcome := &x.parts[child].outcome
		if x.program.enterable(child) && x.tried(child) && (last < 0 || outcome.step > x.parts[last].outcome.step) &&
			(outcome.Status() != runtime.Aborted || !x.program.Parts[node].Concurrent) {
			last = child
		}
	}
	return last
}

func (x *explainer) activeChild(node int32) int32 {
	for _, child := range x.program.children(node) {
		if x.parts[child].active {
			return child
		}
	}
	return none
}

// sayUntried says why a node has not been tried in its parent's latest run.
func (x *explainer) sayUntried(node int32) {
	part, parent := &x.program.Parts[node], x.program.above(node)
	switch budget := x.overBudget(node); {
	case budget != nil:
		x.say(causeBudget, node, " waits for the next tick, because the budget ran out", x.when(budget))
	case part.Role == runtime.RoleState && (parent < 0 || x.parts[parent].active):
	case (&asset.Node{Part: asset.Part{Type: part.Type}}).IsEventRoot():
		x.say(causeNeverReached, node, " runs only when its event comes")
	case parent < 0:
		x.say(causeNeverReached, node, " has not been tried yet")
	case !x.parts[parent].active:
		x.sayParentEnded(node, parent)
	case part.Role == runtime.RoleAction:
		x.say(causeNeverReached, "The turn of ", node, " has not come in this stay in ", parent)
	default:
		x.sayPassedOver(node, parent)
	}
}

// overBudget returns the event that put off a node's try in this frame, or nil.
func (x *explainer) overBudget(node int32) *event {
	if e := &x.budget; e.found() && e.program == x.program && x.program.owner(e.Part) == node && e.moment().Frame == x.now.Frame {
		return e
	}
	return nil
}

func (x *explainer) sayParentEnded(node, parent int32) {
	end, last := &x.parts[parent].outcome, x.lastChild(parent)
	switch {
	case end.Status() == runtime.Aborted || last < 0:
		x.say(causeNeverReached, parent, " ended before the turn of ", node)
		x.sayOutcome(parent)
	case last < node || !x.program.inOrder(parent):
		x.say(causeSiblingEnded, x.outcome(last), x.when(&x.parts[last].outcome), ", which ended ", parent, " before the turn of ", node)
	case !x.witnessed(parent):
		x.say(causeSkipped, "The last run of ", parent, " was already past ", node, " where this explanation begins")
	default:
		x.say(causeSkipped, "In the last run of ", parent, ", an observer brought the flow in to the right of ", node)
	}
}

// sayPassedOver is for a node whose parent is running.
func (x *explainer) sayPassedOver(node, parent int32) {
	active, f := x.activeChild(parent), &x.parts[node]
	switch last := x.lastChild(parent); {
	case active < 0 && last >= 0 && x.parts[last].repeat.step > x.parts[last].outcome.step:
		x.say(causeSiblingRunning, last, ", which comes before ", node, " in ", parent, ", is between two runs of its loop")
	case active < 0 || x.program.Parts[parent].Concurrent:
		x.say(causeNeverReached, parent, " has not come to ", node, " yet")
	case f.score.found() && x.parts[active].score.found():
		x.say(causeSiblingRunning, active, " is running, with a score of ", shown(x.parts[active].score.value()),
			" against ", shown(f.score.value()), " for ", node)
	case active < node:
		x.say(causeSiblingRunning, active, ", which comes before ", node, " in ", parent, ", is still running, since",
			x.since(&x.parts[active].entered))
	case x.witnessed(parent) && x.sayPulled(active):
		x.say(causeSkipped, "So ", parent, " began at ", active, ", to the right of ", node)
	case x.editedIn(parent):
		x.say(causeSkipped, parent, " is running ", active, ", and has not gone back to ", node, " since the edit", x.when(&x.bound))
	case !x.witnessed(parent):
		x.say(causeSkipped, parent, " is running ", active, ", and went past ", node, " earlier than this explanation reaches")
	default:
		x.say(causeSkipped, parent, " went to ", active, " without trying ", node)
	}
}

func (x *explainer) since(e *event) phrases {
	if !e.dated() {
		return x.words(" before the recording's start")
	}
	return x.words(" ", stepPhrase(e))
}
