package runtime_test

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestTheRuntimeLinksNoServerOrDatabase(t *testing.T) {
	for _, pkg := range strings.Fields(string(must(exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output())(t))) {
		if pkg == "net" || strings.HasPrefix(pkg, "net/http") || strings.Contains(pkg, "sql") {
			t.Error("it links", pkg)
		}
	}
}

func TestNodesSpawnAndDespawnAndEffectsComeInAgentOrder(t *testing.T) {
	for _, workers := range []int{1, 4} {
		var order []int
		effects := runtime.NewEffects(func(by *runtime.Agent, doubled int) { order = append(order, doubled-by.ID()) })
		game := &scripted{start: func(c *runtime.Context) runtime.Status {
			effects.Queue(c, 2*c.Agent().ID())
			c.Spawn(asset.Group{Tree: "main"})
			c.Despawn(c.Agent())
			return runtime.Running
		}}
		world := runtime.NewWorld(projectOf(t, treeOf("main", "Sequence", scriptNode)), scriptLibrary(), runtime.Options{Game: game, Workers: workers})
		must(world.Spawn(asset.Group{Tree: "main", Count: new(20)}))(t)
		for range 3 {
			world.Tick(time.Second)
		}
		if len(order) != 60 || !slices.IsSorted(order) || len(world.Agents()) != 20 || world.Agent(59) != nil || world.Agent(60).ID() != 60 {
			t.Errorf("%d workers: effects came from %v, and %d agents are left", workers, order, len(world.Agents()))
		}
	}
}

func TestDespawningTellsTasksAndFreesTheirTokens(t *testing.T) {
	game := &scripted{start: keepRunning, tick: keepRunning, abort: func(c *runtime.Context) runtime.Status {
		c.Log("told")
		return runtime.Running
	}}
	s := newStage(t, scriptLibrary(), runtime.Options{Game: game}, treeOf("main", "Sequence", scriptNode+`, "decorators": [
		{"id": "retry", "type": "Loop", "params": {"until": "succeeded"}}, {"id": "turn", "type": "Claim", "params": {"token": "door"}}]`))
	second := must(s.Spawn(asset.Group{Tree: "main"}))(t)[0]
	s.tick(3)
	ok(t, s.Despawn(s.agent))
	if trace := s.tick(3); !strings.HasPrefix(trace, "log told") || len(second.Active()) != 2 {
		t.Errorf("the second agent has entered %v after: %s", second.Active(), trace)
	}
	wantError(t, s.agent.Stop(), "despawned")
}

func TestAClosedWorldLetsGoOfItsAgents(t *testing.T) {
	told := 0
	s := scriptStage(t, &scripted{start: keepRunning, abort: func(*runtime.Context) runtime.Status {
		told++
		return runtime.Succeeded
	}})
	s.tick(1)
	s.Close()
	_, err := s.Spawn(asset.Group{Tree: "main"})
	if wantError(t, err, "closed"); told != 1 || len(s.Agents()) != 0 || s.Texts() != 1 {
		t.Errorf("%d tasks were told; %d agents and %d texts are left", told, len(s.Agents()), s.Texts())
	}
}

func TestTextsThatNobodyHoldsAreReclaimed(t *testing.T) {
	world := runtime.NewWorld(projectOf(t, treeOf("main", "Sequence")), runtime.NewLibrary(), runtime.Options{})
	agent, key := must(world.Spawn(asset.Group{Tree: "main"}))(t)[0], runtime.NewHandle[string]("s")
	text := func(i int) string { return fmt.Sprint(strings.Repeat("x", 1000), i) }
	for i := range 5000 {
		ok(t, key.Set(agent, text(i)))
		world.Tick(time.Second)
	}
	if crowd, _ := agent.Value("crowd"); world.Texts() > 1100 || key.Get(agent) != text(4999) || crowd.String() != `["x","y"]` {
		t.Errorf("%d texts are held, and the list is %v", world.Texts(), crowd)
	}
}

func TestWritesFromOutsideAreChecked(t *testing.T) {
	s := newStage(t, nil, runtime.Options{}, treeOf("main", "Sequence"))
	wantError(t, s.agent.Set("gone", runtime.ValueOf(1)), `no key "gone"`)
	wantError(t, s.agent.Set("n", runtime.ValueOf(1.5)), "n cannot be 1.5: it is a whole number")
	wantError(t, s.agent.Set("mood", runtime.ValueOf("sad")), "one of calm, wary, angry")
	wantError(t, s.Do(asset.Cue{Start: "mian"}), `there is no tree "mian"`)
	wantError(t, s.Do(asset.Cue{Agent: new(3)}), "there is no agent 3")
	ok(t, s.agent.Set("f", runtime.ValueOf(2)))
	if got := s.value("f") + " " + s.value("n"); got != "2 7" {
		t.Error(got)
	}
}

func TestACueInMidFrameActsWhereThePauseWas(t *testing.T) {
	tree := treeOf("main", "Sequence", `"id": "x", "type": "Finish"`, `"id": "y", "type": "Check", "params": {"expr": "a"}`)
	cue := asset.Cue{Set: asset.Values{"a": []byte("true")}}
	paused, replayed := newStage(t, nil, runtime.Options{}, tree), newStage(t, nil, runtime.Options{}, tree)
	paused.SetBreak(func(b *runtime.Batch, _ int) bool { return b.Events[len(b.Events)-1].Kind == runtime.EventExited })
	paused.Tick(0)
	cue.Step = paused.Step()
	ok(t, paused.Do(cue))
	paused.SetBreak(nil)
	replayed.Schedule(cue)
	const want = "start main; enter top; enter x; exit x succeeded; set a true; enter y; exit y succeeded; exit top succeeded; finish succeeded"
	paused.expect(1, want)
	replayed.expect(1, want)
}

func TestAHostCanDriveThePhasesItself(t *testing.T) {
	log := func(root string) []string {
		return []string{`"id": "` + root + `", "type": "` + root + `", "parent": ""`, `"id": "l` + root + `", "type": "Log", "parent": "` + root + `", "params": {"text": "` + root + `"}`}
	}
	s := newStage(t, nil, runtime.Options{}, treeOf("main", "Sequence", slices.Concat(log("OnUpdate"), log("OnFixedUpdate"), log("OnLateUpdate"), []string{`"id": "idle", ` + forever})...))
	for _, phase := range []asset.Phase{asset.PhaseUpdate, asset.PhaseFixed, asset.PhaseFixed, asset.PhaseFixed, asset.PhaseLate} {
		s.TickPhase(phase, time.Second)
	}
	if trace := s.tick(0); strings.Count(trace, "log OnFixedUpdate") != 3 || strings.Count(trace, "log On") != 5 || s.Frame() != 1 {
		t.Error(trace)
	}
}

// farWorld returns a world of agents at one distance, and how many ticked on each frame.
func farWorld(t testing.TB, agents int, detail runtime.Detail, distance float64) (perFrame []int, covered []time.Duration) {
	const frames = 600
	perFrame, covered = make([]int, frames), make([]time.Duration, agents)
	detail.Distance = func(*runtime.Agent) float64 { return distance }
	count := func(c *runtime.Context) runtime.Status {
		perFrame[c.Frame()]++
		if covered[c.Agent().ID()] += c.Delta(); covered[c.Agent().ID()] != c.Now() {
			t.Fatalf("agent %d was given %v of %v", c.Agent().ID(), covered[c.Agent().ID()], c.Now())
		}
		return runtime.Running
	}
	world := runtime.NewWorld(projectOf(t, treeOf("main", "Sequence", scriptNode)), scriptLibrary(), runtime.Options{Game: &scripted{start: count, tick: count}, Detail: &detail})
	must(world.Spawn(asset.Group{Tree: "main", Count: &agents}))(t)
	for range frames {
		world.Tick(time.Second / 60)
	}
	return perFrame, covered
}

func total(numbers []int) (sum float64) {
	for _, n := range numbers {
		sum += float64(n)
	}
	return sum
}

func TestSharingALoopVisitsEachNumberOnce(t *testing.T) {
	for _, workers := range []int{0, 2, 7, 1000} {
		world := runtime.NewWorld(projectOf(t), runtime.NewLibrary(), runtime.Options{Workers: workers})
		for _, count := range []int{0, 1, 129, 5000, 129} {
			visits := make([]int, count)
			world.Share(count, func(first, end int) {
				for i := first; i < end; i++ {
					visits[i]++
				}
			})
			if !slices.Equal(visits, slices.Repeat([]int{1}, count)) {
				t.Errorf("%d workers, %d numbers: %v", workers, count, visits)
			}
		}
		world.Close()
	}
}

func TestTheTickIntervalFollowsDistance(t *testing.T) {
	for distance, want := range map[float64]float64{0: 60, 10: 60, 255: 4, 500: 2, 9000: 2} {
		perFrame, _ := farWorld(t, 50, runtime.Detail{}, distance)
		if got := total(perFrame) / 50 / 10; got < want*0.9 || got > want*1.1 {
			t.Errorf("at %v m an agent ticks %v times a second, want %v", distance, got, want)
		}
	}
}

func TestJitterSpreadsFarAgentsOverTheFrames(t *testing.T) {
	perFrame, _ := farWorld(t, 10_000, runtime.Detail{}, 500)
	if busiest, mean := float64(slices.Max(perFrame)), total(perFrame)/float64(len(perFrame)); busiest > 1.3*mean {
		t.Errorf("the busiest frame ticks %v agents, and the mean is %v", busiest, mean)
	}
}

func BenchmarkDetail(b *testing.B) {
	for _, noJitter := range []bool{false, true} {
		b.Run(fmt.Sprint("jitter=", !noJitter), func(b *testing.B) {
			for b.Loop() {
				perFrame, _ := farWorld(b, 10_000, runtime.Detail{NoJitter: noJitter}, 500)
				b.ReportMetric(float64(slices.Max(perFrame))/total(perFrame)*float64(len(perFrame)), "busiest/mean")
			}
		})
	}
}
