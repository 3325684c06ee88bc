package runtime_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

type noState = runtime.NoState

// script is a task whose methods are whatever the test's game says.
type script struct{}

type scripted struct {
	start, tick, abort func(*runtime.Context) runtime.Status
}

func (*script) Start(c *runtime.Context, _ *noState) runtime.Status {
	return c.Game().(*scripted).start(c)
}

func (*script) Tick(c *runtime.Context, _ *noState) runtime.Status {
	return c.Game().(*scripted).tick(c)
}

func (*script) Abort(c *runtime.Context, _ *noState) runtime.Status {
	if abort := c.Game().(*scripted).abort; abort != nil {
		return abort(c)
	}
	return runtime.Succeeded
}

func scriptLibrary() *runtime.Library {
	lib := runtime.NewLibrary()
	runtime.AddTask[script, noState](lib, "test.Script", "Script")
	return lib
}

const scriptNode = `"id": "task", "type": "test.Script"`

func scriptStage(t *testing.T, game *scripted, more ...string) *stage {
	return newStage(t, scriptLibrary(), runtime.Options{Game: game}, append(more, treeOf("main", "Sequence", scriptNode))...)
}

func keepRunning(*runtime.Context) runtime.Status { return runtime.Running }

func TestASleepingTaskIsGivenAllTheTime(t *testing.T) {
	s := scriptStage(t, &scripted{
		start: func(c *runtime.Context) runtime.Status { return c.Sleep(250 * time.Millisecond) },
		tick: func(c *runtime.Context) runtime.Status {
			c.Log(c.Delta().String())
			return runtime.Running
		},
	})
	s.expect(3, "start main; enter top; enter task")
	s.expect(2, "log 300ms; log 100ms")
}

func TestTheGameFinishesATaskFromAnyGoroutineUnlessItWasAborted(t *testing.T) {
	var tickets []runtime.Ticket
	s := scriptStage(t, &scripted{start: func(c *runtime.Context) runtime.Status {
		tickets = append(tickets, c.Await())
		return runtime.Running
	}})
	finish := func(i int, result runtime.Status) {
		var done sync.WaitGroup
		done.Go(func() { s.Finish(tickets[i], result) })
		done.Wait()
	}
	s.tick(3)
	ok(t, s.agent.Restart())
	s.tick(1)
	finish(0, runtime.Succeeded)
	s.expect(2, "")
	finish(1, runtime.Failed)
	s.expect(1, "exit task failed; exit top failed; finish failed")
}

func TestAPanicFailsOnlyItsNode(t *testing.T) {
	boom := func(*runtime.Context) runtime.Status { panic("boom") }
	const failure = "error task panic: boom; exit task failed; exit top failed; finish failed"
	scriptStage(t, &scripted{start: boom}).expect(2, "start main; enter top; enter task; "+failure)
	scriptStage(t, &scripted{start: keepRunning, tick: boom}).expect(3, "start main; enter top; enter task; "+failure)

	s := scriptStage(t, &scripted{start: keepRunning, abort: boom})
	s.tick(1)
	ok(t, s.agent.Stop())
	s.expect(1, "error task panic: boom; exit task aborted; exit top aborted; finish aborted")
}

func TestANodeStartsAnotherTreeOnceItsStepIsOver(t *testing.T) {
	s := scriptStage(t, &scripted{start: func(c *runtime.Context) runtime.Status {
		c.Start("other")
		c.Log("still here")
		return runtime.Succeeded
	}}, treeOf("other", "Selector", `"id": "idle", `+forever))
	s.expect(1, "start main; enter top; enter task; log still here; exit task succeeded; exit top aborted; finish aborted; start other; enter top; enter idle")
}

// hooks logs when its node becomes and ceases to be relevant.
type hooks struct{ Name string }

func (n *hooks) Enter(c *runtime.Context, _ *int) { c.Log("+" + n.Name) }

func (n *hooks) Leave(c *runtime.Context, _ *int) { c.Log("-" + n.Name) }

type counter struct{ hooks }

func (*counter) Run(c *runtime.Context, runs *int) {
	*runs++
	c.Log(fmt.Sprint(*runs))
}

type contrary struct{ hooks }

func (*contrary) Result(_ *runtime.Context, _ *int, result runtime.Status) runtime.Status {
	return runtime.StatusOf(result == runtime.Failed)
}

type backwards struct{ hooks }

func (*backwards) Next(_ *runtime.Context, _ *int, turn runtime.Turn) (int, runtime.Status) {
	switch turn.Last {
	case -1:
		return turn.Children - 1, runtime.Running
	case 0:
		return 0, turn.Result
	}
	return turn.Last - 1, runtime.Running
}

func TestDecoratorsServicesAndCompositesInGo(t *testing.T) {
	lib := runtime.NewLibrary()
	runtime.AddService[counter, int](lib, "test.Counter", "Count")
	runtime.AddDecorator[contrary, int](lib, "test.Contrary", "Contrary")
	runtime.AddComposite[backwards, int](lib, "test.Backwards", "Backwards")
	s := newStage(t, lib, runtime.Options{}, treeOf("main", "Sequence",
		`"id": "back", "type": "test.Backwards", "params": {"name": "c"}, "decorators": [{"id": "d", "type": "test.Contrary", "params": {"name": "d"}}],
		 "services": [{"id": "s", "type": "test.Counter", "interval": 0.1, "params": {"name": "s"}}]`,
		`"id": "x", "type": "Wait", "parent": "back", "params": {"seconds": 0.1}`, `"id": "y", "type": "Finish", "parent": "back"`))
	s.expect(1, "start main; enter top; log +d; enter back; log +c; log +s; service s; log 1; enter y; exit y succeeded; enter x")
	s.expect(1, "service s; log 2; exit x succeeded; log -s; log -c; exit back succeeded; log -d; exit top failed; finish failed")
}

type sky struct {
	night bool
	looks int
}

type isNight struct{}

func (*isNight) Test(c *runtime.Context, _ *noState) bool {
	s := c.Game().(*sky)
	s.looks++
	return s.night
}

func TestAConditionOnTheWorldIsPolledAtItsInterval(t *testing.T) {
	lib, game := runtime.NewLibrary(), &sky{}
	runtime.AddCondition[isNight, noState](lib, "test.IsNight", "It is night", runtime.Polled(time.Second))
	s := newStage(t, lib, runtime.Options{Game: game}, treeOf("main", "Selector",
		`"id": "sleep", `+forever+`, "decorators": [{"id": "night", "type": "test.IsNight", "aborts": "both"}]`, `"id": "work", `+forever))
	s.tick(1)
	game.night = true
	if s.expect(9, ""); game.looks != 1 {
		t.Errorf("it was looked at %d times within its interval", game.looks)
	}
	s.expect(1, "abort night; exit work aborted; enter sleep")
}

func TestAGoNodeTakesOverFromItsDeclaration(t *testing.T) {
	const declared = `{"kind": "types", "name": "game", "types": [{"name": "test.Script", "role": "task", "standIn": {"result": "failed"}}]}`
	newStage(t, nil, runtime.Options{}, declared, treeOf("main", "Sequence", scriptNode)).
		expect(1, "start main; enter top; enter task; exit task failed; exit top failed; finish failed")
	scriptStage(t, &scripted{start: keepRunning}, declared).expect(1, "start main; enter top; enter task")
}

type pathState struct {
	Legs struct{ Points []runtime.Vec }
}

type withPointers struct{}

func (*withPointers) Start(*runtime.Context, *pathState) runtime.Status { return runtime.Succeeded }

type wrongTick struct{ script }

func (*wrongTick) Tick(*runtime.Context) {}

type wrongField struct {
	script
	Points []int
}

func TestADeclarationThatCannotWorkIsRefusedWithAdvice(t *testing.T) {
	for want, add := range map[string]func(*runtime.Library){
		"pathState.Legs.Points ([]runtime.Vec). State is copied": func(l *runtime.Library) { runtime.AddTask[withPointers, pathState](l, "t.A", "") },
		"method Tick of t.A would never be called":               func(l *runtime.Library) { runtime.AddTask[wrongTick, noState](l, "t.A", "") },
		"field Points of t.A":                                    func(l *runtime.Library) { runtime.AddTask[wrongField, noState](l, "t.A", "") },
		"needs a namespace, such as game.Jump":                   func(l *runtime.Library) { runtime.AddTask[script, noState](l, "Jump", "") },
		"added twice":                                            func(l *runtime.Library) { runtime.AddTask[script, noState](l, "test.Script", "") },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %s, want %s", got, want)
				}
			}()
			add(scriptLibrary())
		}()
	}
}
