package runtime_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/playtest"
	"github.com/espalier-bt/espalier/internal/randomtree"
	"github.com/espalier-bt/espalier/runtime"
)

// witness is a task that logs a complaint when the engine breaks its lifecycle.
type witness struct{}

type witnessState struct {
	left, aborts int32
	running      bool
}

func (*witness) Start(c *runtime.Context, s *witnessState) runtime.Status {
	if *s != (witnessState{}) {
		c.Log("COMPLAINT: started with old state")
	}
	s.running, s.left = true, c.Rand().Int32N(5)
	return runtime.Running
}

func (*witness) Tick(c *runtime.Context, s *witnessState) runtime.Status {
	if !s.running || c.Aborting() != (s.aborts > 0) {
		c.Log("COMPLAINT: ticked out of turn")
	}
	if s.left--; s.left > 0 {
		return runtime.Running
	}
	s.running = false
	return runtime.StatusOf(c.Rand().IntN(2) == 0)
}

func (*witness) Abort(c *runtime.Context, s *witnessState) runtime.Status {
	if s.aborts++; s.aborts > 1 || !s.running {
		c.Log("COMPLAINT: told twice, or after the end")
	}
	c.Log("told")
	if s.running = c.Rand().IntN(2) == 0; s.running {
		return runtime.Running
	}
	return runtime.Succeeded
}

func witnessed() *runtime.Library {
	lib := runtime.NewLibrary()
	runtime.AddTask[witness, witnessState](lib, "test.Witness", "Witness")
	return lib
}

func eachRandomProject(t *testing.T, check func(t *testing.T, project *asset.Project, want string)) {
	t.Parallel()
	for seed := range randomtree.Seeds(25) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			project := randomtree.Project(seed, randomtree.Options{Task: "test.Witness"})
			check(t, project, playtest.Start(t, project, witnessed(), runtime.Options{}).Finish())
		})
	}
}

func sameTrace(t *testing.T, want, got string) {
	t.Helper()
	if want != got {
		t.Fatalf("-want +got:\n%.3000s", cmp.Diff(strings.Split(want, "\n"), strings.Split(got, "\n")))
	}
}

// ledger follows the events, and checks them against what the agents say of themselves.
type ledger struct {
	t       *testing.T
	entered map[int32][]int32
}

func (l *ledger) listen(b *runtime.Batch) {
	for _, e := range b.Events {
		open := l.entered[e.Agent]
		at := slices.Index(open, e.Part)
		switch {
		case e.Kind == runtime.EventBound && e.Cause == runtime.CauseReload, e.Kind == runtime.EventStopped && e.Cause == runtime.CauseForced:
			open = nil
		case e.Kind == runtime.EventEntered && at >= 0, e.Kind == runtime.EventExited && at < 0,
			(e.Kind == runtime.EventStopped || e.Kind == runtime.EventStarted) && len(open) > 0:
			l.t.Errorf("frame %d: %+v does not fit the entered parts %v", b.Frame, e, open)
		case e.Kind == runtime.EventEntered:
			open = append(open, e.Part)
		case e.Kind == runtime.EventExited:
			open = slices.Delete(open, at, at+1)
		}
		l.entered[e.Agent] = open
	}
}

func (l *ledger) check(play *playtest.Play) {
	for _, a := range play.World.Agents() {
		if said := slices.Sorted(slices.Values(l.entered[int32(a.ID())])); !slices.Equal(said, a.Active()) {
			l.t.Fatalf("frame %d, agent %d: the events say %v are entered, and the agent %v", play.World.Frame(), a.ID(), said, a.Active())
		}
	}
	if trace := play.Trace(); strings.Contains(trace, "COMPLAINT") || strings.Contains(trace, "panic") {
		l.t.Fatal(trace)
	}
}

func audit(t *testing.T, project *asset.Project) (*playtest.Play, *ledger) {
	play := playtest.Start(t, project, witnessed(), runtime.Options{})
	l := &ledger{t, map[int32][]int32{}}
	play.World.Listen(l.listen)
	return play, l
}

func TestEachEnterHasOneExitAndEachAbortIsToldOnce(t *testing.T) {
	eachRandomProject(t, func(t *testing.T, project *asset.Project, _ string) {
		play, l := audit(t, project)
		for !play.Over() {
			play.Tick()
			l.check(play)
		}
		if err := play.World.Do(asset.Cue{Stop: "safe"}); err != nil {
			t.Fatal(err)
		}
		for range 10 {
			play.Tick()
			l.check(play)
		}
		for _, a := range play.World.Agents() {
			if a.Running() {
				t.Errorf("agent %d still runs %v after a safe stop", a.ID(), a.Active())
			}
		}
	})
}

func TestSleepingChangesNothing(t *testing.T) {
	eachRandomProject(t, func(t *testing.T, project *asset.Project, want string) {
		play := playtest.Start(t, project, witnessed(), runtime.Options{})
		play.World.NeverSleep()
		sameTrace(t, want, play.Finish())
	})
}

func TestWorkersChangeNothing(t *testing.T) {
	eachRandomProject(t, func(t *testing.T, project *asset.Project, want string) {
		sameTrace(t, want, playtest.Start(t, project, witnessed(), runtime.Options{Workers: 4}).Finish())
	})
}

func TestPausingAtEveryStepChangesNothing(t *testing.T) {
	eachRandomProject(t, func(t *testing.T, project *asset.Project, want string) {
		play := playtest.Start(t, project, witnessed(), runtime.Options{})
		play.World.SetBreak(func(*runtime.Batch, int) bool { return true })
		if play.Tick() != runtime.Paused {
			t.Fatal("it did not pause")
		}
		sameTrace(t, want, play.Finish())
	})
}

func TestTheFastPathsSendTheSameEvents(t *testing.T) {
	eachRandomProject(t, func(t *testing.T, project *asset.Project, _ string) {
		var streams [2]runtime.Batch
		for i := range streams {
			play := playtest.Start(t, project, witnessed(), runtime.Options{})
			play.World.Listen(func(b *runtime.Batch) {
				for _, e := range b.Events {
					streams[i].Append(b, e)
				}
			})
			if i == 1 {
				play.World.SetBreak(func(*runtime.Batch, int) bool { return false })
			}
			play.Finish()
		}
		if !slices.Equal(streams[0].Events, streams[1].Events) {
			t.Fatalf("-fast +stepwise:\n%.3000s", cmp.Diff(streams[0].Events, streams[1].Events))
		}
	})
}

func TestRestoringIntoANewWorldChangesNothing(t *testing.T) {
	eachRandomProject(t, func(t *testing.T, project *asset.Project, want string) {
		play, got := playtest.Start(t, project, witnessed(), runtime.Options{}), ""
		for !play.Over() {
			play.Tick()
			got += play.Trace()
			if play.World.Frame()%7 == 0 {
				saved := must(play.World.Snapshot())(t)
				play = playtest.Start(t, project, witnessed(), runtime.Options{})
				play.Restore(saved)
				if again := must(play.World.Snapshot())(t); string(again) != string(saved) {
					t.Fatal("a restored world saves as other bytes")
				}
			}
		}
		sameTrace(t, want, got)
	})
}

func TestReloadingACopyChangesNothing(t *testing.T) {
	eachRandomProject(t, func(t *testing.T, project *asset.Project, want string) {
		play := playtest.Start(t, project, witnessed(), runtime.Options{})
		for !play.Over() {
			play.Tick()
			if play.World.Frame()%5 == 0 {
				if err := play.World.Reload(project.With(asset.Clone(project.Tree("main")), asset.Clone(project.Blackboard("board")))); err != nil {
					t.Fatal(err)
				}
			}
		}
		if diff := cmp.Diff(playtest.Comparable(want), playtest.Comparable(play.Trace())); diff != "" {
			t.Fatalf("%.3000s", diff)
		}
	})
}

// mutate makes one random edit, which may not compile.
func mutate(r *rand.Rand, project *asset.Project) *asset.Project {
	if r.IntN(4) == 0 {
		m := asset.Clone(asset.Each[*asset.Machine](project)[r.IntN(2)])
		s := &m.States[r.IntN(len(m.States))]
		[]func(){
			func() { s.Disabled = !s.Disabled },
			func() { s.X = r.IntN(1000) },
			func() { s.Tree, s.Machine, s.OnUpdate, s.Final = "leaf", "", nil, "" },
			func() { s.Tree, s.Machine = "", "" },
			func() { m.Transitions[r.IntN(len(m.Transitions))].Disabled = true },
		}[r.IntN(5)]()
		return project.With(m)
	}
	tree := asset.Clone(asset.Each[*asset.Tree](project)[r.IntN(3)])
	n, other := &tree.Nodes[r.IntN(len(tree.Nodes))], &tree.Nodes[r.IntN(len(tree.Nodes))]
	[]func(){
		func() { n.Disabled = !n.Disabled },
		func() { n.X = r.IntN(1000) },
		func() { n.Parent = other.ID },
		func() { n.Decorators, other.Decorators = other.Decorators, n.Decorators },
		func() { n.Services, other.Services = other.Services, n.Services },
		func() { n.Type, n.Params = other.Type, other.Params },
		func() { slices.Reverse(n.Decorators) },
	}[r.IntN(7)]()
	return project.With(tree)
}

func TestAnyEditAtAnyStepKeepsTheLifecycle(t *testing.T) {
	eachRandomProject(t, func(t *testing.T, project *asset.Project, want string) {
		r := rand.New(rand.NewPCG(uint64(len(want)), 1))
		play, l := audit(t, project)
		play.World.SetBreak(func(*runtime.Batch, int) bool { return r.IntN(150) == 0 })
		for !play.Over() {
			play.Tick()
			if edited := mutate(r, project); r.IntN(4) == 0 && runtime.Check(edited, play.World.Library()).Err() == nil {
				if project = edited; play.World.Reload(project) != nil {
					t.Fatal("a project with no errors was refused")
				}
			}
			play.World.Flush()
			l.check(play)
		}
	})
}
