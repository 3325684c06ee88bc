package debugger

import (
	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

func (x *explainer) explainAborting(node int32) {
	f := &x.parts[node]
	began := &f.aborter
	if !began.found() {
		began = &f.aborting
	}
	x.sayAborted(node, " was told to abort", began)
	for _, leaf := range x.leaves() {
		if told := &x.parts[leaf].aborting; x.program.holds(node, leaf) && told.found() {
			x.say(causeAborting, leaf, " needs time to abort, and has taken ", duration(x.now.Time-told.moment().Time), " so far")
		}
	}
}

// firings finish "… was aborted by the observer".
var firings = map[runtime.Cause]string{
	runtime.CauseSelf:          ", which turned false",
	runtime.CauseValue:         ", which starts its branch again when a value changes",
	runtime.CauseLowerPriority: ", which has a higher priority and wanted to run",
	runtime.CauseTimeLimit:     ", whose time ran out",
	runtime.CauseScore:         ", because another child scored higher",
	runtime.CauseTag:           ", because its tag was given another tree",
	runtime.CauseReactive:      ", because an earlier child gave another result",
}

// sayAborted follows an abort back to its cause.
func (x *explainer) sayAborted(node int32, what string, at *event) {
	by, start := &x.parts[node].aborter, x.words(node, what, x.when(at))
	switch parallel := x.parallelOver(node); {
	case by.found() && by.Kind == runtime.EventRequested:
		x.say(causeAborted, start, ", because the ", x.program.Asset.Kind, " was ", requestNames[by.Cause])
	case by.found() && by.Kind == runtime.EventTransition:
		x.say(causeAborted, start, ", because ", by.link(), " led from ", by.program.link(by.program.owner(by.Part)), " to ", by.program.link(by.Ref))
		x.sayTrigger(by)
	case by.found():
		x.say(causeAborted, start, " by ", by.link(), firings[by.Cause])
		x.sayTrigger(by)
	case parallel >= 0 && x.lastChild(parallel) >= 0:
		x.say(causeAborted, start, " by ", parallel, ", whose result was settled when ", x.outcome(x.lastChild(parallel)))
	case parallel >= 0:
		x.say(causeAborted, start, " by ", parallel, ", whose result was settled")
	case x.under(node, asset.TypeOnStop):
		x.say(causeAborted, start, ", because an On stop root runs for only one step")
	default:
		// Nothing else aborts without an event of its own.
		x.say(causeAborted, start, ", because its event root ended along with the tree")
	}
}

// under reports whether a node is, or is below, one of a type.
func (x *explainer) under(node int32, kind string) bool {
	for node >= 0 && x.program.Parts[node].Type != kind {
		node = x.program.above(node)
	}
	return node >= 0
}

// sayTrigger names the write that made an observer or a transition fire, and its writer.
func (x *explainer) sayTrigger(fired *event) {
	then := x.at(fired.step - 1)
	if then == nil || fired.program != x.program || fired.Kind == runtime.EventTransition && x.triggers(fired.Part).Expr == "" {
		return
	}
	f := &then.parts[fired.Part]
	watched := then.parts[x.program.owner(fired.Part)].entered.step
	if fired.Cause == runtime.CauseLowerPriority {
		watched = f.armedBy.step
	} else if fired.Kind == runtime.EventTransition || fired.Cause == runtime.CauseScore {
		watched = -1
	}
	values := then.reads(fired.Part)
	if fired.Cause == runtime.CauseScore || fired.Cause == runtime.CauseReactive {
		for i := fired.Part; i < max(fired.Ref, fired.Part+1); i++ {
			values = append(values, then.reads(i)...)
		}
	}
	if f.forced != runtime.Running {
		if !x.said(causeForced, fired.Part) {
			x.say(causeForced, fired.Part, " was forced to give the result “", f.forced, "”")
		}
	} else if !x.sayWritten(values, watched) && f.timer.found() && x.program.Parts[fired.Part].Role == asset.RoleCondition {
		x.say(causeCooldown, "The time of ", fired.Part, " had run out")
	}
	if f.held.found() && f.held.Ref >= 0 {
		x.say(causeClosed, fired.Part, " had been held back by ", f.held.Ref, " since", x.since(&f.held))
		x.sayWritten(then.reads(f.held.Ref), f.held.step)
	}
}

// explainNoInterrupt says why the conditions on the way to an idle node do not take the flow from what is running.
// The flow last turned away at turn.
func (x *explainer) explainNoInterrupt(way []int32, turn int32) {
	parent := x.program.above(way[0])
	if parent < 0 || x.program.Parts[parent].Concurrent {
		return
	}
	running := x.activeChild(parent)
	var conditions, observers []int32
	for _, node := range way {
		// What lies between the turn and the node that was asked about has a say only if it is watching.
		for _, c := range x.conditions(node) {
			if node <= turn || node == way[len(way)-1] || x.parts[c].armed {
				conditions = append(conditions, c)
			}
		}
	}
	for _, c := range conditions {
		if x.program.Parts[c].Aborts.LowerPriority() {
			observers = append(observers, c)
		}
	}
	switch kind := x.program.Parts[parent].Type; {
	case running < 0:
	case running < way[0]:
		if x.tried(way[0]) {
			x.say(causeSiblingRunning, running, ", which comes before ", way[0], " in ", parent, ", is running now, since", x.since(&x.parts[running].entered))
		}
		for _, c := range observers {
			x.say(causeOutOfScope, c, " can interrupt only what is to its right, and ", running, " is to its left")
		}
	case len(observers) > 0:
		for _, c := range observers {
			x.sayObserver(c, running)
		}
	case kind == "ReactiveSelector" || kind == "ReactiveSequence":
	case len(conditions) == 0 && kind == "Selector":
		x.say(causeNoAbortMode, way[len(way)-1], " has no condition that could interrupt ", running)
	case len(conditions) == 0:
		x.say(causeSiblingRunning, parent, " has gone on to ", running)
	default:
		for _, c := range conditions {
			var news phrases
			if changedSince(x.reads(c), x.parts[c].outcome.step) {
				news = x.weighed(c, "is now", x.reads(c), never)
			}
			x.say(causeNoAbortMode, c, " does not interrupt ", running, ", because it is not set to abort lower priorities", news)
		}
	}
}

// disarmings finish "… was disarmed, because".
var disarmings = map[runtime.Cause]string{
	runtime.CauseTried:         "its node was tried",
	runtime.CauseLowerPriority: "it, or an observer before it, fired",
	runtime.CauseAborted:       "a node above it was aborted",
	runtime.CauseRepeat:        "a loop above it began another run",
}

func (x *explainer) sayObserver(c, running int32) {
	f := &x.parts[c]
	left, cooling := x.remaining(c)
	switch {
	case f.held.found():
		x.sayHeld(c)
	case x.saySpared(c):
	case f.armed && cooling:
		x.say(causeCooldown, c, " does not interrupt ", running, ", because it has ", duration(left), " left")
	case f.armed && f.armedBy.Status() == runtime.Succeeded && changedSince(x.reads(c), f.armedBy.step):
		x.say(causeNoChange, c, " is watching, and can interrupt ", running, " when it next goes from false to true", x.weighed(c, "is", x.reads(c), never))
	case f.armed && f.armedBy.Status() == runtime.Succeeded:
		x.say(causeNoChange, c, " does not interrupt ", running, ": it was already true when it was armed", x.when(&f.armedBy),
			", and has not gone from false to true since")
	case f.armed && x.program.isClaim(c):
		x.say(causeStillFalse, c, " is watching, and can interrupt ", running, " once another agent lets go")
	case f.armed:
		x.say(causeStillFalse, c, " is watching, and can interrupt ", running, " once it turns true", x.weighed(c, "is", x.reads(c), never))
	case f.disarmed.found() && f.disarmed.Cause == runtime.CauseScope:
		x.say(causeOutOfScope, c, " cannot interrupt ", running, ": it stopped watching when its scope, ", x.scope(c), ", ended", x.when(&f.disarmed))
	case f.disarmed.found() && disarmings[f.disarmed.Cause] != "":
		x.say(causeNotArmed, c, " cannot interrupt ", running, ": it was disarmed", x.when(&f.disarmed), ", because ", disarmings[f.disarmed.Cause])
	default:
		x.say(causeNotArmed, c, " cannot interrupt ", running, ": it is not armed. It is armed only once ", x.program.owner(c), " has been tried and left behind")
	}
	x.sayForced(c)
}

// saySpared reports whether an observer has spared a task that is still running.
func (x *explainer) saySpared(c int32) bool {
	e := &x.parts[c].spared
	if !e.found() || e.Ref < 0 || !x.parts[e.Ref].active || x.parts[e.Ref].entered.step > e.step {
		return false
	}
	x.say(causeSameTask, c, " did not fire", x.when(e), ": that would only have come back to ", e.Ref, ", which ignores such restarts")
	return true
}

// scope returns the nearest scope above an observer.
func (x *explainer) scope(c int32) int32 {
	at := x.program.above(c)
	for at >= 0 && !x.program.Parts[at].Scope && x.program.above(at) >= 0 {
		at = x.program.above(at)
	}
	return at
}

// sayHeld is for an observer or a transition that would fire.
func (x *explainer) sayHeld(part int32) {
	held := &x.parts[part].held
	start := x.words(part, " has wanted to fire since", x.since(held), ", but ")
	switch {
	case held.Ref < 0 || held.Cause == runtime.CauseOncePerTick:
		x.say(causeNextTick, start, "must wait for the next tick")
	case held.Cause == runtime.CauseUninterruptible:
		x.say(causeUninterruptible, start, held.Ref, " on ", x.program.owner(held.Ref), " puts that off until its branch ends")
	default:
		if left, cooling := x.remaining(held.Ref); cooling {
			x.say(causeCooldown, start, held.Ref, " has ", duration(left), " left")
		} else {
			x.say(causeClosed, start, held.Ref, " is false", x.weighed(held.Ref, "is", x.reads(held.Ref), never))
		}
	}
	x.sayWritten(x.reads(part), -1)
}
