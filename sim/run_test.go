package sim_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/examples"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim"
)

var (
	project = asset.NewProject(examples.Assets()...)
	library = sim.Library()
)

// traced is a run with its trace.
type traced struct {
	*sim.Run
	trace bytes.Buffer
}

func start(t testing.TB, project *asset.Project, scenario *asset.Scenario, workers int) *traced {
	t.Helper()
	r := new(traced)
	var err error
	if r.Run, err = sim.New(project, scenario, sim.Options{Library: library, Workers: workers, Listen: runtime.NewTracer(&r.trace).Write}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

// until runs up to a frame, and returns the trace since it was last asked.
func (r *traced) until(frame int) string {
	for r.Frame() < frame {
		r.Tick()
	}
	defer r.trace.Reset()
	return r.trace.String()
}

func (r *traced) picture() picture.Picture {
	canvas := picture.NewCanvas(0)
	r.Draw(canvas)
	return canvas.Picture()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// steered is the intruder scenario, with a designer's input in its timeline.
func steered() *asset.Scenario {
	scenario := asset.Clone(project.Scenario("intruder"))
	scenario.Timeline = []asset.Cue{
		{Frame: 700, Input: json.RawMessage(`{"release": true}`)},
		{Frame: 400, Input: json.RawMessage(`{"move": {"x": 0, "y": 1}, "noise": true}`)},
	}
	return scenario
}

func TestWorkersChangeNothing(t *testing.T) {
	for name, frames := range map[string]int{"intruder": 1500, "boss": 900, "crowd": 40} {
		one, four := start(t, project, project.Scenario(name), 1), start(t, project, project.Scenario(name), 4)
		if one.until(frames) != four.until(frames) || !reflect.DeepEqual(one.picture(), four.picture()) {
			t.Errorf("%s differs on 1 and 4 workers", name)
		}
	}
}

func TestARestoredRunGoesOnAsTheOriginalDid(t *testing.T) {
	for _, scenario := range []*asset.Scenario{steered(), project.Scenario("door"), project.Scenario("boss")} {
		original, copied := start(t, project, scenario, 1), start(t, project, scenario, 1)
		for frame := 0; frame < 1200; frame += 97 {
			// The copy is well ahead, so that whatever a snapshot leaves out shows.
			copied.until(frame + 150)
			if err := copied.Restore(must(original.Snapshot())); err != nil {
				t.Fatal(err)
			}
			if want, got := original.until(frame+97), copied.until(frame+97); got != want {
				t.Fatalf("%s from frame %d:\n%s\nwant:\n%s", scenario.Name, frame, got, want)
			}
			if !reflect.DeepEqual(original.picture(), copied.picture()) || !slices.Equal(original.Figures(), copied.Figures()) {
				t.Fatalf("%s looks different after frame %d", scenario.Name, frame)
			}
		}
	}
}

func TestCuesGivenAtAPausePlayAgainFromTheTimeline(t *testing.T) {
	live, scenario := start(t, project, project.Scenario("intruder"), 1), asset.Clone(project.Scenario("intruder"))
	pauses := 0
	live.World().SetBreak(func(*runtime.Batch, int) bool { return true })
	for live.Frame() < 300 {
		if live.Tick() == runtime.Done {
			continue
		}
		if pauses++; pauses%41 != 0 {
			continue
		}
		cue := asset.Cue{Frame: live.Frame(), Step: live.World().Step()}
		if pauses%2 == 0 {
			cue.Input = fmt.Appendf(nil, `{"move": {"x": %d, "y": 1}}`, pauses%3-1)
		} else {
			cue.Agent, cue.Set = new(pauses%5), asset.Values{"noise": fmt.Appendf(nil, `[%d, 7.5, 0]`, 2+pauses%20)}
		}
		if err := live.Do(cue); err != nil {
			t.Fatal(err)
		}
		scenario.Timeline = append(scenario.Timeline, cue)
	}
	again := start(t, project, scenario, 4)
	if len(scenario.Timeline) < 5 || again.until(400) != live.until(400) || !reflect.DeepEqual(again.picture(), live.picture()) {
		t.Errorf("a run with these cues differs from the live one: %s", asset.MarshalPiece(scenario.Timeline))
	}
}

func TestARunEndsAtItsLastFrameUnlessItIsEndless(t *testing.T) {
	scenario := &asset.Scenario{Rate: 7, Frames: 22}
	run, endless := must(sim.New(project, scenario, sim.Options{})), must(sim.New(project, scenario, sim.Options{Endless: true}))
	for !run.Finished() {
		run.Tick()
		endless.Tick()
	}
	if run.Frame() != 22 || run.World().Now() != 3e9 || endless.Finished() {
		t.Errorf("ended before frame %d, at %v", run.Frame(), run.World().Now())
	}
}

func TestAnyTreeRunsAloneInTheWorldThatItNeeds(t *testing.T) {
	plain, _ := asset.Parse("", []byte(`{"format": 1, "kind": "tree", "name": "plain", "nodes": [
		{"id": "root", "type": "Root", "x": 0, "y": 0}, {"id": "top", "type": "Sequence", "parent": "root", "x": 0, "y": 9}]}`))
	if got := sim.WorldFor(project.With(plain...), plain[0].Ref()); got != "empty" {
		t.Errorf("a tree of built-ins needs %q", got)
	}
	scenario := &asset.Scenario{World: sim.WorldFor(project, project.Tree("guard").Ref()), Agents: []asset.Group{{Tree: "guard"}}}
	if trace := start(t, project, scenario, 1).until(600); !strings.Contains(trace, "exit toPost succeeded") || strings.Contains(trace, "error") {
		t.Errorf("the guard does not patrol:\n%s", trace)
	}
}

func TestEntitiesAreNamedAsTheRuntimeNamesThem(t *testing.T) {
	scenario := asset.Clone(project.Scenario("door"))
	scenario.Agents = []asset.Group{{Name: "One", Tree: "door"}, {Name: "Pair", Tree: "door", Count: new(2)}, {Tree: "door", Count: new(2)}}
	want := []string{"brassKey", "kitchen", "study", "cellar", "kitchenDoor", "studyDoor", "cellarDoor"}
	for _, agent := range start(t, project, scenario, 1).World().Agents() {
		want = append(want, string(agent.Entity()))
	}
	if got := sim.Entities(scenario, 100); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCheckNamesWhatIsWrongWithAScenario(t *testing.T) {
	for fields, want := range map[string]string{
		`"world": "moon"`: `world: error: there is no world "moon"; use one of empty, arena`,
		`"rate": 20000`:   `rate: error: this is 20000, and must be from 1 to the limit of 10000`,
		`"world": "arena", "agents": [{"tree": "door", "count": 2000000}]`:                                   `the limit in this world is 100000`,
		`"agents": [{"tree": "door"}]`:                                                                       `agents[0]: warning: tree door uses arena.MoveTo`,
		`"world": "arena", "agents": [{"tree": "dor"}]`:                                                      `agents[0]: error: `,
		`"world": "arena", "agents": [{"tree": "door", "values": {"room": 3}}]`:                              `agents[0]: error: values: room: `,
		`"world": "arena", "agents": [{"tree": "door"}], "timeline": [{"frame": 1, "agent": 1}]`:             `timeline[0].agent: error: there is no agent 1`,
		`"world": "arena", "agents": [{"tree": "door"}], "timeline": [{"frame": 1, "start": "none"}]`:        `timeline[0].start: error: `,
		`"world": "arena", "agents": [{"tree": "door"}], "timeline": [{"frame": 1, "input": {"x": 1}}]`:      `timeline[0].input: error: {"x":1} is not an input`,
		`"world": "arena", "agents": [{"tree": "door"}], "timeline": [{"frame": 1, "input": {}}]`:            `none is playable`,
		`"world": "arena", "agents": [{"tree": "door"}], "timeline": [{"frame": 1, "set": {"alarm": true}}]`: `timeline[0]: error: `,
		`"world": "arena", "agents": [{"tree": "door"}], "timeline": [{"force": {"gone": "failed"}}]`:        `timeline[0]: error: tree door has no task or condition "gone"`,
	} {
		assets, problems := asset.Parse("bad.json", []byte(`{"format": 1, "kind": "scenario", "name": "bad", `+fields+`}`))
		problems = append(problems, sim.Check(asset.NewProject(append(assets, project.Tree("door"), project.Blackboard("visitor"))...), library)...)
		if len(problems) != 1 || !strings.Contains(problems.Error(), want) {
			t.Errorf("%s: want one problem with %q, got:\n%v", fields, want, problems)
		}
	}
}

func TestATreeThatCannotRunIsNamedAsTheCause(t *testing.T) {
	bare := &asset.Tree{Header: asset.Header{Name: "bare"}}
	_, err := sim.New(project.With(bare), &asset.Scenario{Agents: []asset.Group{{Tree: "bare"}}}, sim.Options{})
	if err == nil || !strings.HasPrefix(err.Error(), "tree bare: ") {
		t.Errorf("got %v", err)
	}
}

func TestABadSnapshotIsRefusedAndChangesNothing(t *testing.T) {
	run := start(t, project, project.Scenario("intruder"), 1)
	early := must(run.Snapshot())
	run.until(400)
	before := must(run.Snapshot())
	newer := bytes.Replace(early, []byte("run\n\x01"), []byte("run\n\x02"), 1)
	for want, snapshot := range map[string][]byte{
		"not a snapshot":       []byte("hello"),
		"upgrade":              newer,
		"cut short":            early[:len(early)-9],
		"of another scenario":  must(start(t, project, project.Scenario("door"), 1).Snapshot()),
		`of the world "empty"`: must(start(t, project, &asset.Scenario{}, 1).Snapshot()),
	} {
		if err := run.Restore(snapshot); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
	if !bytes.Equal(must(run.Snapshot()), before) {
		t.Error("the run changed")
	}
}

func TestADamagedSnapshotIsRefusedOrRuns(t *testing.T) {
	run, random := start(t, project, steered(), 1), rand.New(rand.NewPCG(5, 6))
	run.until(420)
	good, taken := must(run.Snapshot()), 0
	for range 1000 {
		damaged := slices.Clone(good)
		damaged[random.IntN(len(damaged))] ^= 1 << random.IntN(8)
		if run.Restore(damaged) == nil {
			taken++
			for range 5 {
				run.Tick()
			}
			must(json.Marshal(run.picture().Fit(picture.View{}, 0)))
		}
	}
	if taken == 0 || taken == 1000 {
		t.Errorf("%d of 1000 were taken, so one of the two outcomes was never tried", taken)
	}
}

func FuzzRestore(f *testing.F) {
	scenario := steered()
	seed := start(f, project, scenario, 1)
	for _, frame := range []int{0, 420, 900} {
		seed.until(frame)
		f.Add(must(seed.Snapshot()))
	}
	f.Fuzz(func(t *testing.T, snapshot []byte) {
		if run := start(t, project, scenario, 1); run.Restore(snapshot) == nil {
			for range 30 {
				run.Tick()
			}
			must(json.Marshal(run.picture().Fit(picture.View{}, 0)))
		}
	})
}

// BenchmarkCrowd plays all of the crowd scenario on one core. Real time is 1 times real time.
func BenchmarkCrowd(b *testing.B) {
	seconds := 0.0
	for b.Loop() {
		run := must(sim.New(project, project.Scenario("crowd"), sim.Options{Library: library}))
		for !run.Finished() {
			run.Tick()
		}
		seconds += run.World().Now().Seconds()
	}
	b.ReportMetric(seconds/b.Elapsed().Seconds(), "×real-time")
}

// BenchmarkWorkers plays the crowd, whose guards see, find paths and fight, with one worker and with two.
// The ceiling is what the machine gives to two runs that share nothing.
func BenchmarkWorkers(b *testing.B) {
	var one, two, apart time.Duration
	timeSecond := func(runs ...*sim.Run) time.Duration {
		began := time.Now()
		var playing sync.WaitGroup
		for _, run := range runs {
			playing.Go(func() {
				for i := 0; i < 60 && !run.Finished(); i++ {
					run.Tick()
				}
			})
		}
		playing.Wait()
		return time.Since(began)
	}
	for b.Loop() {
		var runs []*sim.Run
		for _, workers := range []int{1, 2, 1, 1} {
			runs = append(runs, must(sim.New(project, project.Scenario("crowd"), sim.Options{Library: library, Workers: workers})))
		}
		// They take turns, so that a busy machine slows all alike.
		for !runs[0].Finished() {
			one += timeSecond(runs[0])
			two += timeSecond(runs[1])
			apart += timeSecond(runs[2], runs[3])
		}
	}
	b.ReportMetric(float64(one)/float64(two), "speed-up")
	b.ReportMetric(2*float64(one)/float64(apart), "ceiling")
}

// BenchmarkSnapshot saves a run ten seconds in, and restores it.
func BenchmarkSnapshot(b *testing.B) {
	for _, name := range []string{"intruder", "crowd"} {
		b.Run(name, func(b *testing.B) {
			run := start(b, project, project.Scenario(name), 1)
			run.until(600)
			var snapshot []byte
			for b.Loop() {
				snapshot = must(run.Snapshot())
				if err := run.Restore(snapshot); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(snapshot)), "bytes")
		})
	}
}
