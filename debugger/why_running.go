package debugger

import (
	"slices"

	"github.com/espalier-bt/espalier/runtime"
)

// maxLevels is how far up an explanation follows the choices that led to a node.
const maxLevels = 8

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
	var way []int32
	for at := node; at >= 0 && len(way) < maxLevels; at = x.program.above(at) {
		way = append(way, at)
	}
	// From the top down is the order in which it happened.
	for _, at := range slices.Backward(way) {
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
	var before []int32
	for _, sibling := range x.program.siblings(node) {
		// One to the right was cut off by an observer, and is no step on the way here.
		if outcome := &x.parts[sibling].outcome; (sibling < node || sibling > node && !x.program.inOrder(parent)) && x.tried(sibling) && outcome.step < f.entered.step {
			before = append(before, sibling)
		}
	}
	switch {
	case x.editedIn(node):
		if asked {
			x.say(causeChosen, node, " ran on through the edit", x.when(&x.bound))
		}
	case f.score.found():
		x.say(causeChosen, parent, " chose ", node, " by its score of ", shown(f.score.value()), x.rivals(node))
	case parent < 0 || x.program.holder(node) != parent:
		if asked {
			x.say(causeChosen, node, " stands at the top of ", x.program.Parts[node].Asset)
		}
	case x.program.Parts[parent].Concurrent:
		if asked {
			x.say(causeChosen, parent, " runs its children together")
		}
	case len(before) > 0:
		x.say(causeChosen, parent, " came to ", node, " after ", x.outcomes(before))
	case asked && x.witnessed(parent):
		x.say(causeChosen, parent, " tried ", node, " first")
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
		x.sayTrigger(fired)
		if fired.Ref < 0 {
			x.say(causeInterrupted, i, " brought the flow back", x.when(fired))
		} else {
			x.say(causeInterrupted, i, " interrupted ", x.program.owner(fired.Ref), x.when(fired))
		}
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
		// An observer that has just brought the flow here has had its one key named.
		fired := &x.parts[c].fired
		told := fired.dated() && fired.moment().Frame >= entered.moment().Frame-1 && fired.step < entered.step &&
			x.said(causeInterrupted, c) && len(x.reads(c))+len(x.settingsRead(c, entered.step)) <= 1
		if then != nil && entered.dated() && !told {
			x.say(causePassed, c, " let ", node, " in", x.weighed(c, "was", then.reads(c), entered.step))
		}
		if x.parts[c].held.found() {
			x.sayHeld(c)
		} else if !x.saySpared(c) && !x.program.Parts[c].Aborts.Self() && !x.program.isClaim(c) && changedSince(x.reads(c), entered.step) {
			x.say(causeNoAbortMode, c, " does not abort its own branch, so it has not been looked at since", x.reading("is now", x.reads(c)))
		}
	}
}

// said reports whether there is a sentence of a cause that begins with a part.
func (x *explainer) said(cause Cause, part int32) bool {
	return slices.ContainsFunc(x.sentences, func(s Sentence) bool { return s.Cause == cause && s.Phrases[0].Part == x.program.link(part) })
}

func changedSince(values []event, step int) bool {
	for _, e := range values {
		if e.dated() && e.Kind == runtime.EventSet && e.step > step {
			return true
		}
	}
	return false
}
