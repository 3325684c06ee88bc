package debugger

import (
	"github.com/espalier-bt/espalier/runtime"
)

const (
	// maxLevels is how far up an explanation follows the choices that led to a node.
	maxLevels = 8
	// maxSiblings is how many earlier siblings a sentence names.
	maxSiblings = 4
)

func (x *explainer) explainRunning(node int32) {
	f := &x.parts[node]
	if f.aborter.found() || f.aborting.found() {
		x.explainAborting(node)
		return
	}
	elapsed := duration(x.now.Time - f.entered.moment().Time)
	switch {
	case f.entered.dated() && f.entered.moment().Frame == x.now.Frame:
		x.say(causeRunning, node, " has just been entered,", x.when(&f.entered))
	case f.entered.dated():
		x.say(causeRunning, node, " has been running for ", elapsed, ", since ", stepPhrase(&f.entered))
	default:
		x.say(causeRunning, node, " has been running for at least ", elapsed, ", since before the recording's start")
	}
	x.sayForced(node)
	for at, level := node, 0; at >= 0 && level < maxLevels; at, level = x.program.above(at), level+1 {
		x.sayChosen(at, at == node)
		x.sayPassed(at)
	}
	if x.program.Parts[node].Role == runtime.RoleState {
		for _, transition := range x.program.withRole(node, runtime.RoleTransition) {
			x.sayWaiting(transition, node)
		}
	}
}

// sayChosen says how the flow came to an active node. What is plain to see is said only of the node that was asked about.
func (x *explainer) sayChosen(node int32, asked bool) {
	if x.program.Parts[node].Role == runtime.RoleState {
		x.sayStateChosen(node)
		return
	}
	if x.sayPulled(node) {
		return
	}
	parent, f := x.program.above(node), &x.parts[node]
	var before []phrases
	for _, sibling := range x.program.siblings(node) {
		if outcome := &x.parts[sibling].outcome; sibling != node && x.tried(sibling) && outcome.step < f.entered.step {
			before = append(before, x.outcome(sibling))
		}
	}
	switch {
	case x.editedIn(node):
		if asked {
			x.say(causeChosen, "It ran on through the edit", x.when(&x.bound))
		}
	case f.score.found():
		x.say(causeChosen, parent, " chose ", node, " by its score of ", shown(f.score.value()), x.rivals(node))
	case parent < 0 || x.program.holder(node) != parent:
		if asked {
			x.say(causeChosen, "It stands at the top of ", x.program.Parts[node].Asset)
		}
	case x.program.Parts[parent].Concurrent:
		if asked {
			x.say(causeChosen, parent, " runs its children together")
		}
	case len(before) > 0:
		x.say(causeChosen, parent, " came to ", node, " after ", x.list(before[max(len(before)-maxSiblings, 0):]))
	case asked && x.witnessed(parent):
		x.say(causeChosen, parent, " tried it first")
	}
}

// rivals lists the scores of a node's siblings.
func (x *explainer) rivals(node int32) phrases {
	var scores []phrases
	for _, sibling := range x.program.siblings(node) {
		if score := &x.parts[sibling].score; sibling != node && score.found() {
			scores = append(scores, x.words(shown(score.value()), " for ", sibling))
		}
	}
	if scores == nil {
		return nil
	}
	return x.words(", against ", x.list(scores))
}

// outcome is how a node's latest try ended, as a clause.
func (x *explainer) outcome(node int32) phrases {
	e := &x.parts[node].outcome
	if e.Kind == runtime.EventBlocked {
		return x.words(node, " was blocked by ", e.Part)
	}
	return x.words(node, " ", ended(e.Status()))
}

// sayPulled reports whether an observer at or below a node brought the flow back to it.
func (x *explainer) sayPulled(node int32) bool {
	f := &x.parts[node]
	first := node - int32(len(x.program.stack(node)))
	for i := first; i < x.program.Parts[node].End; i++ {
		fired := &x.parts[i].fired
		if !fired.found() || fired.Cause != runtime.CauseLowerPriority || fired.step > f.entered.step ||
			f.outcome.found() && f.outcome.step > fired.step {
			continue
		}
		if fired.Ref < 0 {
			x.say(causeInterrupted, i, " brought the flow back", x.when(fired))
		} else {
			x.say(causeInterrupted, i, " interrupted ", x.program.owner(fired.Ref), x.when(fired))
		}
		x.sayTrigger(fired)
		return true
	}
	return false
}

// sayPassed says what an active node's conditions saw, and why a change since has not aborted it.
func (x *explainer) sayPassed(node int32) {
	conditions, entered := x.conditions(node), &x.parts[node].entered
	if len(conditions) == 0 {
		return
	}
	then := x.at(entered.step)
	for _, c := range conditions {
		x.sayForced(c)
		if then != nil && entered.dated() {
			x.say(causePassed, c, " let ", node, " in", x.reading("was", then.reads(c)))
		}
		if x.parts[c].held.found() {
			x.sayHeld(c)
		} else if !x.saySpared(c) && !x.program.Parts[c].Aborts.Self() && changedSince(x.reads(c), entered.step) {
			x.say(causeNoAbortMode, c, " does not abort its own branch, so it has not been looked at since", x.reading("is now", x.reads(c)))
		}
	}
}

func changedSince(values []event, step int) bool {
	for _, e := range values {
		if e.dated() && e.Kind == runtime.EventSet && e.step > step {
			return true
		}
	}
	return false
}
