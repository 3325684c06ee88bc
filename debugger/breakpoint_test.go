package debugger_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/debugger"
)

// patrol has something for each kind of breakpoint.
var patrol = []string{tree("main", `
top Selector
	~sense Set {'interval':0.2,'params':{'key':'count','value':{'expr':'count + 1'}}}
	chase RunBehavior {'params':{'tree':'hunt'}}
		?seen Blackboard {'aborts':'both','params':{'key':'enemy'}}
	steps Sequence
		hello Log {'params':{'text':'hello'}}
		rest StandIn {'params':{'result':'running','abortSeconds':0.2}}`),
	tree("hunt", `
moves Sequence
	aim Wait {'params':{'seconds':0.1}}
	divide Check {'params':{'expr':'1 % (count - count) == 0'}}`),
	`{'kind':'settings','name':'tuning','settings':[{'name':'enough','type':'int','default':3}]}`,
}

func startPatrol(t *testing.T, agents int) *host {
	h := start(t, agents, debugger.Options{}, patrol...)
	h.timeline = map[int]string{3: appears, 8: vanishes}
	return h
}

// stops continues to the end of a frame, and words each stop.
func (h *host) stops(frame int) (lines []string) {
	for !h.runTo(frame) {
		stop := h.Status().Stop
		for done := true; done; stop, done = h.Move(stop.Step, debugger.Move{Stride: debugger.Continue}) {
			lines = append(lines, fmt.Sprintf("%d/%s", stop.Agent, h.line(stop)))
		}
	}
	return lines
}

func TestBreakpointsHitTheSameStepsLiveAndBackward(t *testing.T) {
	inHunt := inMain("aim")
	inHunt.Name = "hunt"
	for name, c := range map[string]struct {
		debugger.Breakpoint
		agents int
		want   string
	}{
		"enter":                 {Breakpoint: debugger.Breakpoint{On: debugger.OnEnter, Part: inMain("rest")}, want: "0/0 Entered rest, 0/6 Entered rest"},
		"enter a decorator":     {Breakpoint: debugger.Breakpoint{On: debugger.OnEnter, Part: inMain("seen")}, want: "0/5 Entered chase"},
		"inside a subtree":      {Breakpoint: debugger.Breakpoint{On: debugger.OnEnter, Part: inHunt}, want: "0/5 Entered aim"},
		"exit with a result":    {Breakpoint: debugger.Breakpoint{On: debugger.OnExit, Part: inMain("chase"), Result: "failed"}, want: "0/6 chase failed"},
		"exit with another":     {Breakpoint: debugger.Breakpoint{On: debugger.OnExit, Part: inMain("chase"), Result: "succeeded"}},
		"a latent abort, once":  {Breakpoint: debugger.Breakpoint{On: debugger.OnAbort, Part: inMain("rest")}, want: "0/3 rest began to abort"},
		"an aborted composite":  {Breakpoint: debugger.Breakpoint{On: debugger.OnAbort, Part: inMain("steps")}, want: "0/5 steps was aborted"},
		"an observer's abort":   {Breakpoint: debugger.Breakpoint{On: debugger.OnAbort, Part: inMain("seen")}, want: "0/3 seen aborted steps"},
		"a blocked node":        {Breakpoint: debugger.Breakpoint{On: debugger.OnBlocked, Part: inMain("chase")}, want: "0/0 chase was blocked by seen"},
		"a service, with a key": {Breakpoint: debugger.Breakpoint{On: debugger.OnService, Part: inMain("sense"), Expr: "count == 2"}, want: "0/4 Ran sense"},
		"a hit count":           {Breakpoint: debugger.Breakpoint{On: debugger.OnService, Part: inMain("sense"), HitCount: 4}, want: "0/6 Ran sense, 0/8 Ran sense"},
		"one agent":             {Breakpoint: debugger.Breakpoint{On: debugger.OnBlocked, Part: inMain("seen"), Agents: []int{2}}, agents: 3, want: "2/0 chase was blocked by seen"},
		"a key, for each agent": {Breakpoint: debugger.Breakpoint{On: debugger.OnChange, Key: "enemy", Expr: "enemy"}, agents: 2, want: "0/3 enemy = true, 1/3 enemy = true"},
		"turning true":          {Breakpoint: debugger.Breakpoint{On: debugger.OnTrue, Expr: "count >= settings.enough"}, want: "0/4 count = 3"},
		"an error":              {Breakpoint: debugger.Breakpoint{On: debugger.OnError}, want: "0/6 "},
		"switched off":          {Breakpoint: debugger.Breakpoint{On: debugger.OnEnter, Part: inMain("rest"), Disabled: true}},
	} {
		t.Run(name, func(t *testing.T) {
			list := []debugger.Breakpoint{c.Breakpoint}
			live := startPatrol(t, max(c.agents, 1))
			live.SetBreakpoints(list)
			forward := live.stops(9)
			if got := strings.Join(forward, ", "); got != c.want && (c.On != debugger.OnError || len(forward) != 1 || !strings.HasPrefix(got, c.want)) {
				t.Errorf("it stops at %q, want %q", got, c.want)
			}

			later := startPatrol(t, max(c.agents, 1))
			later.runTo(9)
			later.SetBreakpoints(list)
			var backward []string
			for stop := (debugger.Stop{Moment: later.rec.Moment(end)}); ; {
				if stop, _ = later.Move(stop.Step, debugger.Move{Stride: debugger.Continue, Backward: true}); stop.Reason != debugger.Hit {
					equal(t, "the last reason", stop.Reason, debugger.AtStart)
					break
				}
				backward = slices.Insert(backward, 0, fmt.Sprintf("%d/%s", stop.Agent, later.line(stop)))
			}
			equal(t, "the way back", strings.Join(backward, ", "), strings.Join(forward, ", "))
			equal(t, "the trace", traceOf(t, live.rec), traceOf(t, later.rec))
		})
	}
}

func TestABreakpointPausesInMidTickBeforeTheTaskStarts(t *testing.T) {
	h := startPatrol(t, 2)
	h.SetBreakpoints([]debugger.Breakpoint{{ID: "b", On: debugger.OnEnter, Part: inMain("hello")}})
	if h.runTo(5) || h.Poll() || !h.world.Paused() {
		t.Fatal("the world is not paused")
	}
	stop := h.Status().Stop
	equal(t, "the stop", stop, debugger.Stop{Moment: h.rec.Moment(end), Reason: debugger.Hit, Part: h.state(0, end).At, Breakpoint: "b"})
	if trace := traceOf(t, h.rec); !strings.HasSuffix(trace, "0 0 enter hello\n") {
		t.Errorf("the world went on:\n%s", trace)
	}
	h.Resume()
	h.runTo(5)
	equal(t, "the next agent", h.Status().Stop.Agent, 1)
}

func TestAHitCountRunsFromWhenItWasSet(t *testing.T) {
	h := startPatrol(t, 1)
	h.runTo(3)
	third := debugger.Breakpoint{ID: "third", On: debugger.OnService, Part: inMain("sense"), HitCount: 3}
	h.SetBreakpoints([]debugger.Breakpoint{third})
	h.runTo(5)
	h.SetBreakpoints([]debugger.Breakpoint{{ID: "other", On: debugger.OnBudget}, third})
	h.runTo(20)
	equal(t, "the stop", h.line(h.Status().Stop), "8 Ran sense")
	equal(t, "the count", h.Status().Breakpoints[1], debugger.BreakpointStatus{ID: "third", Hits: 3})
	stop, _ := h.Move(h.Status().Stop.Step, debugger.Move{Stride: debugger.Continue, Backward: true})
	equal(t, "the hit before", stop.Reason, debugger.AtStart)
}

func TestASpentBudgetAndATransitionCanStop(t *testing.T) {
	h := one(t, "top Sequence"+numbered("\n\tn# Finish", 60))
	h.SetBreakpoints([]debugger.Breakpoint{{On: debugger.OnBudget}})
	equal(t, "the stops", strings.Join(h.stops(0), ", "), "0/0 The tick's budget ran out before n50")

	h = start(t, 1, debugger.Options{}, boss, fight)
	h.timeline = map[int]string{2: appears}
	see, state := inMain("see"), inMain("fight")
	see.Kind, state.Kind = "machine", "machine"
	h.SetBreakpoints([]debugger.Breakpoint{{ID: "a", On: debugger.OnEnter, Part: see}, {ID: "b", On: debugger.OnEnter, Part: state}})
	equal(t, "the stops", strings.Join(h.stops(5), ", "), "0/2 Went from idle to fight, 0/2 Entered fight")
}

func TestALogOnlyBreakpointLogsAndGoesOn(t *testing.T) {
	h := startPatrol(t, 1)
	h.SetBreakpoints([]debugger.Breakpoint{{On: debugger.OnEnter, Part: inMain("rest"), LogOnly: true, Message: "resting at {count}"}})
	if !h.runTo(9) {
		t.Fatal("it paused")
	}
	var lines []string
	for _, entry := range h.rec.Steps(debugger.StepQuery{Agent: -1, To: end, Kinds: []string{"hit", "log"}}) {
		lines = append(lines, entry.Text)
	}
	equal(t, "the log", strings.Join(lines, ", "), "hello, resting at 1, hello, resting at 4")
}

func TestABreakpointThatCannotHitSaysWhy(t *testing.T) {
	h := startPatrol(t, 1)
	h.SetBreakpoints([]debugger.Breakpoint{
		{On: debugger.OnEnter, Part: inMain("rest"), Expr: "cuont > 1"}, {On: debugger.OnChange, Key: "nothing"}, {On: "hover"}, {On: debugger.OnTrue},
	})
	if !h.runTo(9) {
		t.Fatal("it paused")
	}
	for i, want := range []string{"cuont", `no key "nothing"`, `"hover"`, "no expression"} {
		if got := h.Status().Breakpoints[i].Problem; !strings.Contains(got, want) {
			t.Errorf("the problem %q does not name %s", got, want)
		}
	}
}

func TestSteppingIsTheSameLiveAndInThePast(t *testing.T) {
	type step struct {
		debugger.Move
		want string
	}
	forward := func(stride debugger.Stride, want string) step { return step{debugger.Move{Stride: stride}, want} }
	back := func(stride debugger.Stride, want string) step {
		return step{debugger.Move{Stride: stride, Backward: true}, want}
	}
	steps := []step{
		forward(debugger.Into, "0 Started tree main"), forward(debugger.Into, "0 Entered top"), forward(debugger.Into, "0 Ran sense"),
		forward(debugger.Into, "0 count = 1"), back(debugger.Into, "0 Ran sense"),
		{debugger.Move{Stride: debugger.ToPart, Part: inMain("hello")}, "0 Entered hello"},
		forward(debugger.Over, "0 hello succeeded"), back(debugger.Over, "0 Entered hello"), forward(debugger.Out, "5 steps was aborted"),
		back(debugger.Over, "0 Entered steps"), {debugger.Move{Stride: debugger.ToPart, Part: inMain("chase")}, "5 Entered chase"},
		forward(debugger.Into, "5 Entered moves"), forward(debugger.Into, "5 Entered aim"), back(debugger.Out, "5 Entered moves"),
		forward(debugger.Into, "5 Entered aim"), forward(debugger.OutOfTree, "6 chase failed"),
		back(debugger.Into, "6 moves failed"), back(debugger.OutOfTree, "5 Entered chase"),
		{debugger.Move{Stride: debugger.ToPart, Part: inMain("rest"), Backward: true}, "0 Entered rest"},
	}
	for _, recorded := range []int{-1, 12} {
		h := startPatrol(t, 2)
		h.runTo(recorded)
		h.Pause()
		h.Poll()
		move := func(from int, m debugger.Move) debugger.Stop {
			stop, done := h.Move(from, m)
			if !done {
				h.runTo(100)
				stop = h.Status().Stop
			}
			return stop
		}
		var at debugger.Stop
		for _, s := range steps {
			at = move(at.Step, s.Move)
			if got := h.line(at); got != s.want || at.Agent != 0 {
				t.Fatalf("with %d frames recorded, %+v stops at %q of agent %d, want %q", recorded, s.Move, got, at.Agent, s.want)
			}
		}
		for frame := 1; frame < 10; frame++ {
			at = move(at.Step, debugger.Move{Stride: debugger.OneFrame})
			equal(t, "a frame on", at.Moment, h.rec.AtFrame(frame))
		}
		equal(t, "a frame back", move(at.Step, debugger.Move{Stride: debugger.OneFrame, Backward: true}).Moment, h.rec.AtFrame(8))
	}
}

func TestTheNextFrameAfterAChangeIsTheOneThatItOpened(t *testing.T) {
	h := startPatrol(t, 1)
	h.runTo(1)
	h.Pause()
	h.must(h.Cue(cue(t, `{'set':{'armed':true}}`)))
	changed, next := h.rec.Moment(end).Step, debugger.Move{Stride: debugger.OneFrame}
	h.Move(changed, next)
	h.runTo(100)
	equal(t, "the frames run", h.world.Frame(), 3)
	equal(t, "the same move in the past", h.rec.Move(changed, next, nil).Moment, h.rec.AtFrame(2))
}

func TestSteppingStopsOnlyAtItsOwnAgentsBreakpoints(t *testing.T) {
	h := startPatrol(t, 2)
	h.runTo(9)
	list := []debugger.Breakpoint{{On: debugger.OnAbort, Part: inMain("rest")}}
	from := h.rec.Move(0, debugger.Move{Stride: debugger.ToPart, Agent: 1, Part: inMain("steps")}, list)
	stop := h.rec.Move(from.Step, debugger.Move{Stride: debugger.Over, Agent: 1}, list)
	equal(t, "the stop", fmt.Sprint(stop.Reason, " ", stop.Agent, " ", h.line(stop)), "hit 1 3 rest began to abort")
}
