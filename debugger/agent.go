package debugger

import (
	"fmt"

	"github.com/espalier-bt/espalier/runtime"
)

// So many of an agent's events are read, at least, for what key frames leave
// out: last results and writers. An explanation is worth a longer wait.
const (
	recalled       = 20_000
	recalledForWhy = 200_000
)

// agent is one agent's state, worked out from its events.
type agent struct {
	number int
	now    Moment
	// from is the first step that was read, and bound gave the agent its program.
	from    int
	bound   event
	spawned event
	gone    bool
	program *program
	running bool
	// at is the latest event that stepping stops at, and stopped the latest stop.
	at, stopped event
	// budget is the latest time that the budget ran out.
	budget event
	// keys and settings hold the event that gave each its value.
	keys, settings []event
	// was holds each key's value before that.
	was   []event
	parts []partFacts
	// former and formerKeys hold, by path and by name, the facts from before a reload.
	former     map[string]*partFacts
	formerKeys map[string]*event
}

// partFacts are the latest events about a part.
type partFacts struct {
	active, armed bool
	entered       event
	// outcome is an exit or a block; for a service or a transition, its run.
	outcome event
	// aborter is what is aborting the part, or did. It is not found if a parent did, by ending.
	aborter, aborting event
	armedBy, disarmed event
	// spared is when the observer let a task with ignoreRestartSelf run on.
	spared          event
	held, wasHeld   event
	fired           event
	timer, score    event
	repeat, failure event
	forced          runtime.Status
	// saw holds the writes behind the values that a blocking condition read.
	saw []event
	// beforeEdit is how the part last ended in an earlier version of the program.
	beforeEdit *ending
}

// agentAt works out an agent's state after a step.
func (v *view) agentAt(number, step int) (*agent, error) { return v.recall(number, step, recalled) }

func (v *view) recall(number, step, events int) (*agent, error) {
	a := &agent{number: number, now: v.moment(step)}
	step = a.now.Step
	if int(int32(number)) == number && number >= 0 {
		start := v.pieceAt(step)
		for seen := 0; start > 0; start-- {
			p := v.piece(start)
			index := p.index(int32(number))
			if seen += index.upTo(step - p.first); seen >= events {
				break
			}
		}
		a.read(v, v.piece(start), step)
	}
	switch {
	case a.gone:
		return nil, fmt.Errorf("agent %d was removed before frame %d; pick an earlier step", number, a.now.Frame+1)
	case !a.spawned.found():
		return nil, fmt.Errorf("there is no agent %d in frame %d", number, a.now.Frame)
	}
	return a, nil
}

func (a *agent) read(v *view, from *piece, to int) {
	a.from = from.first
	for e := range from.restated(a.number) {
		a.apply(&e)
	}
	for e := range v.forward(a.number, from.first, to) {
		a.apply(&e)
	}
}

func (a *agent) apply(e *event) {
	if e.step >= 0 && traced(e.Event) {
		a.at = *e
	}
	switch e.Kind {
	case runtime.EventSpawned:
		*a = agent{number: a.number, now: a.now, spawned: *e}
	case runtime.EventDespawned:
		a.gone = true
	case runtime.EventBound:
		a.bind(e)
	case runtime.EventInitial:
		// A value that a new program took over still has its writer.
		a.keys[e.Key] = *e
		if kept := a.formerKeys[e.key()]; kept != nil && kept.value().Equal(e.value()) {
			a.keys[e.Key] = *kept
		}
	case runtime.EventSet:
		a.was[e.Key], a.keys[e.Key] = a.keys[e.Key], *e
	case runtime.EventTuned:
		a.settings[e.Key] = *e
	case runtime.EventStarted:
		a.running = true
		for i := range a.parts {
			kept := partFacts{forced: a.parts[i].forced}
			if e.Cause == runtime.CauseRestated {
				kept.beforeEdit = a.parts[i].beforeEdit
			}
			a.parts[i] = kept
		}
	case runtime.EventStopped:
		a.running, a.stopped = false, *e
		for i := range a.parts {
			a.parts[i].active, a.parts[i].armed = false, false
		}
	case runtime.EventRequested:
		a.abort(max(e.Part, 0), e)
	case runtime.EventHeld:
		a.hold(e)
	case runtime.EventBudget:
		a.budget = *e
	default:
		if e.Part >= 0 {
			a.applyToPart(e, &a.parts[e.Part])
		}
	}
}

func (a *agent) bind(e *event) {
	a.former, a.formerKeys, a.bound = nil, nil, *e
	parts := make([]partFacts, len(e.program.Parts))
	if a.program != nil && e.Cause == runtime.CauseReload {
		a.carryEndings(e.program, parts)
		a.former = make(map[string]*partFacts, len(a.parts))
		for i := range a.parts {
			a.former[a.program.Parts[i].Path] = &a.parts[i]
		}
		a.formerKeys = make(map[string]*event, len(a.keys))
		for i := range a.keys {
			a.formerKeys[a.program.Keys[i].Name] = &a.keys[i]
		}
	}
	a.program, a.parts = e.program, parts
	a.keys, a.was = make([]event, len(a.program.Keys)), make([]event, len(a.program.Keys))
	a.settings = make([]event, len(a.program.Settings))
}

func (a *agent) applyToPart(e *event, f *partFacts) {
	switch e.Kind {
	case runtime.EventEntered:
		f.active, f.entered, f.aborter, f.aborting = true, *e, event{}, event{}
		if former := a.former[e.link().Path]; former != nil && former.active && e.Cause == runtime.CauseRestated {
			f.entered, f.aborter, f.aborting = former.entered, former.aborter, former.aborting
		}
		for _, d := range a.program.stack(e.Part) {
			a.parts[d].outcome, a.parts[d].beforeEdit = event{}, nil
		}
	case runtime.EventExited:
		f.active, f.outcome = false, *e
	case runtime.EventBlocked:
		f.outcome, f.saw = *e, f.saw[:0]
		for _, key := range a.program.Parts[e.Part].Reads {
			f.saw = append(f.saw, a.keys[key])
		}
		a.parts[a.program.owner(e.Part)].outcome = *e
	case runtime.EventFired:
		f.fired, f.held = *e, event{}
		a.abort(e.Ref, e)
	case runtime.EventTransition:
		f.outcome, f.fired, f.held = *e, *e, event{}
		a.abort(a.program.owner(e.Part), e)
	case runtime.EventAborting:
		if !f.aborting.found() {
			f.aborting = *e
		}
	case runtime.EventService:
		f.outcome = *e
	case runtime.EventArmed:
		f.armed, f.armedBy, f.held = true, *e, event{}
	case runtime.EventDisarmed:
		for i := e.Part; i < e.Ref; i++ {
			if f := &a.parts[i]; f.armed {
				f.armed, f.disarmed, f.held = false, *e, event{}
			}
		}
	case runtime.EventTimer:
		f.timer = *e
	case runtime.EventError:
		f.failure = *e
	case runtime.EventScored:
		f.score = *e
	case runtime.EventForced:
		f.forced = e.Status()
	case runtime.EventRepeat:
		a.parts[a.program.owner(e.Part)].repeat = *e
	default:
	}
}

// hold notes who is held back. The world sends the whole list anew, after an event with no part.
func (a *agent) hold(e *event) {
	if e.Part < 0 {
		for i := range a.parts {
			f := &a.parts[i]
			f.held, f.wasHeld = event{}, f.held
		}
		return
	}
	f := &a.parts[e.Part]
	if e.Cause == runtime.CauseSameTask {
		f.spared = *e
	} else if f.held = *e; f.wasHeld.found() && f.wasHeld.Event == e.Event {
		f.held = f.wasHeld
	}
}

// abort notes what is aborting the branch that starts at a part.
func (a *agent) abort(branch int32, by *event) {
	if branch < 0 {
		return
	}
	for i := branch; i < a.program.Parts[branch].End; i++ {
		if a.parts[i].active {
			a.parts[i].aborter = *by
		}
	}
}

// date finds the events that began what is going on, where only a key frame told of it.
func (a *agent) date(v *view) {
	wanted := make(map[runtime.Event]*event)
	var before int
	for i := range a.parts {
		f := &a.parts[i]
		for _, e := range []*event{&f.entered, &f.aborting} {
			if f.active && e.found() && e.step < 0 {
				wanted[runtime.Event{Kind: e.Kind, Part: e.Part}], before = e, e.piece.first
			}
		}
	}
	// An index is not worth building here: the search may cross all that is left of the recording.
	for i := v.pieceAt(before) - 1; i >= 0 && len(wanted) > 0; i-- {
		if !v.piece(i).findLatest(int32(a.number), wanted) {
			return
		}
	}
}

// findLatest fills in, and strikes off, the wanted events. It returns false where the agent's program changed.
func (p *piece) findLatest(agent int32, wanted map[runtime.Event]*event) bool {
	var kinds uint64
	var lastPart int32
	narrow := func() {
		kinds, lastPart = 1<<runtime.EventBound, none
		for e := range wanted {
			kinds, lastPart = kinds|1<<e.Kind, max(lastPart, e.Part)
		}
	}
	narrow()
	for at := len(p.events) - 1; at >= 0 && len(wanted) > 0; at-- {
		e := &p.events[at]
		if e.Part > lastPart || e.Agent != agent || kinds>>e.Kind&1 == 0 {
			continue
		}
		if e.Kind == runtime.EventBound {
			return false
		}
		key := runtime.Event{Kind: e.Kind, Part: e.Part}
		if into := wanted[key]; into != nil {
			*into = event{*e, p.first + at, p, into.program}
			delete(wanted, key)
			narrow()
		}
	}
	return true
}

// leaves returns the active parts that have nothing active below them.
func (a *agent) leaves() []int32 {
	var leaves []int32
	for i := range a.parts {
		if !a.parts[i].active {
			continue
		}
		if last := len(leaves) - 1; last >= 0 && a.program.holds(leaves[last], int32(i)) {
			leaves = leaves[:last]
		}
		leaves = append(leaves, int32(i))
	}
	return leaves
}

// cutOffBy returns the part that aborted one: an observer, a transition, or the
// parallel whose result was settled. It returns none for a request.
func (a *agent) cutOffBy(part int32) Part {
	if by := &a.parts[part].aborter; by.found() {
		return by.link()
	}
	return a.program.link(a.parallelOver(part))
}

// parallelOver returns the nearest node above a part that runs children
// together and was not itself cut off along with it.
func (a *agent) parallelOver(part int32) int32 {
	for i := a.program.above(part); i >= 0; i = a.program.above(i) {
		if f := &a.parts[i]; a.program.Parts[i].Concurrent && (f.active || f.outcome.Status() != runtime.Aborted) {
			return i
		}
	}
	return none
}
