package debugger

import (
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// sayStateChosen says how a machine came to its present state.
func (x *explainer) sayStateChosen(state int32) {
	f := &x.parts[state]
	var last *event
	for _, from := range x.program.siblings(state) {
		for _, transition := range x.program.withRole(from, runtime.RoleTransition) {
			if e := &x.parts[transition].fired; e.found() && e.step < f.entered.step && (last == nil || e.step > last.step) {
				last = e
			}
		}
	}
	machine := x.program.above(state)
	switch {
	case last != nil && last.Ref == state && (machine < 0 || last.step > x.parts[machine].entered.step):
		x.sayFired(last)
	case !x.witnessed(state) || machine >= 0 && !x.witnessed(machine):
	case x.machine(state).Initial == x.program.Parts[state].ID:
		x.say(causeInitial, state, " is the initial state of ", x.program.Parts[state].Asset)
	case x.machine(state).Remember:
		x.say(causeInitial, "The ", x.program.Parts[state].Asset, " began in ", state, ", which it remembered")
	}
}

// machine returns the asset that a state or a transition is in.
func (x *explainer) machine(part int32) *asset.Machine {
	if m := x.program.project.Machine(x.program.Parts[part].Asset.Name); m != nil {
		return m
	}
	return new(asset.Machine)
}

// triggers returns a transition as it was drawn.
func (x *explainer) triggers(transition int32) asset.Transition {
	all := x.machine(transition).Transitions
	if at := slices.IndexFunc(all, func(t asset.Transition) bool { return t.ID == x.program.Parts[transition].ID }); at >= 0 {
		return all[at]
	}
	return asset.Transition{}
}

func (x *explainer) sayFired(e *event) {
	from, t := x.program.owner(e.Part), x.triggers(e.Part)
	var reasons []phrases
	if t.Expr != "" {
		reasons = append(reasons, x.words(t.Expr, " was true"))
	}
	if t.Event != "" {
		heard := x.view.latest(x.number, e.step, func(e *event) bool {
			return e.Kind == runtime.EventHeard && e.value().Text() == t.Event
		})
		reason := x.words("the event “", t.Event, "” came")
		if heard.found() && heard.Part >= 0 {
			reason = x.words(reason, " from ", heard.link())
		}
		reasons = append(reasons, reason)
	}
	if t.After != nil {
		reasons = append(reasons, x.words("its time had passed"))
	}
	if t.Result != "" {
		reasons = append(reasons, x.words("what ", from, " runs had ", t.Result))
	}
	if reasons == nil {
		reasons = append(reasons, x.words("it waits for nothing"))
	}
	x.say(causeTransition, "The transition ", e.Part, " led from ", from, " to ", e.Ref, x.when(e), ", because ", x.list(reasons))
	x.sayTrigger(e)
}

// sayOtherState says why a machine that is running is not in a state.
func (x *explainer) sayOtherState(state int32) {
	states := x.program.siblings(state)
	at := slices.IndexFunc(states, func(s int32) bool { return x.parts[s].active })
	if at < 0 {
		return
	}
	present := states[at]
	x.say(causeOtherState, "The ", x.program.Parts[state].Asset, " is in ", present, ", since", x.since(&x.parts[present].entered))
	ways := slices.DeleteFunc(x.program.withRole(present, runtime.RoleTransition), func(t int32) bool { return x.program.Parts[t].Target != state })
	if len(ways) == 0 {
		x.say(causeNoTransition, "No transition leads from ", present, " to ", state)
	}
	for _, transition := range ways {
		x.sayWaiting(transition, present)
	}
}

func (x *explainer) explainTransition(transition, from int32) {
	f, left := &x.parts[transition], &x.parts[from].aborter
	leaving := left.found() && left.Kind == runtime.EventTransition && left.program == x.program && x.program.owner(left.Part) == from
	if fired := x.lastFired(transition); fired != nil {
		x.sayFired(fired)
	}
	switch {
	case leaving && left.step == f.fired.step:
	case leaving && left.Part < transition:
		x.say(causeOutranked, left.Part, ", which comes before ", transition, ", left ", from, " first", x.when(left))
	case leaving:
		x.say(causeOtherState, transition, " was not ready when ", left.Part, " left ", from, x.when(left))
	case x.parts[from].active:
		x.sayWaiting(transition, from)
	default:
		x.say(causeOtherState, transition, " is looked at only in ", from)
		x.explainIdle(from)
	}
}

// lastFired returns a transition's latest firing, from whichever state it applies in, or nil.
func (x *explainer) lastFired(transition int32) (last *event) {
	for i := range x.parts {
		if e := &x.parts[i].fired; e.found() && x.program.Parts[i].Path == x.program.Parts[transition].Path && (last == nil || e.step > last.step) {
			last = e
		}
	}
	return last
}

// sayWaiting names each trigger that keeps a transition of the present state from firing.
func (x *explainer) sayWaiting(transition, from int32) {
	if x.parts[transition].held.found() {
		x.sayHeld(transition)
		return
	}
	t, said := x.triggers(transition), len(x.sentences)
	start := x.words("The transition ", transition, " to ", x.program.Parts[transition].Target, " waits ")
	if left, timed := x.remaining(transition); timed && left > 0 {
		x.say(causeWaitsForTime, start, "another ", duration(left))
	}
	if t.Result != "" {
		x.sayWaitsForResult(start, from, t.Result)
	}
	if t.Event != "" {
		x.say(causeWaitsForEvent, start, "for the event “", t.Event, "”")
	}
	if t.Expr != "" && !x.holds(transition, t.Expr) {
		x.say(causeWaitsForExpr, start, "until ", t.Expr, x.weighed(transition, "is", x.reads(transition), never))
	}
	if len(x.sentences) == said {
		x.say(causeNextTick, start, "only for the machine's next look at it")
	}
}

func (x *explainer) sayWaitsForResult(start phrases, state int32, wanted string) {
	for _, child := range x.program.children(state) {
		role := x.program.Parts[child].Role
		if role != asset.RoleComposite && role != asset.RoleRoot {
			continue
		}
		outcome := &x.parts[child].outcome
		switch {
		case x.parts[child].active || !x.tried(child):
			x.say(causeWaitsForResult, start, "until ", child, " has ", wanted)
		case outcome.Kind != runtime.EventExited || wanted != "ended" && wanted != outcome.Status().String():
			x.say(causeWaitsForResult, start, "until ", child, " has ", wanted, ", but ", x.outcome(child), x.when(outcome))
		}
		return
	}
	x.say(causeWaitsForResult, start, "until what ", state, " runs has ", wanted)
}

// holds reports whether an expression of a part's is known to be true.
func (x *explainer) holds(part int32, expr string) bool {
	c, err := newCondition(x.program, prefix(x.program.Parts[part].Path), expr)
	return err == nil && c.holds(&member{name: x.spawned.value().Text(), keys: valuesOf(x.keys), settings: valuesOf(x.settings)})
}

func valuesOf(events []event) []runtime.Value {
	values := make([]runtime.Value, len(events))
	for i := range events {
		values[i] = events[i].value()
	}
	return values
}
