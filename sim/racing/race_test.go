package racing_test

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim"
)

const second = 60 // frames

func example(t testing.TB) *asset.Project {
	t.Helper()
	project, problems := asset.LoadPath("../../examples/racing")
	if problems != nil {
		t.Fatal(problems)
	}
	return project
}

// edited returns the example with a change to its tree.
func edited(t testing.TB, change func(node func(id string) *asset.Node)) *asset.Project {
	t.Helper()
	project := example(t)
	tree := asset.Clone(project.Tree("racer"))
	change(func(id string) *asset.Node {
		return &tree.Nodes[slices.IndexFunc(tree.Nodes, func(n asset.Node) bool { return n.ID == id })]
	})
	return project.With(tree)
}

func blind(node func(string) *asset.Node)  { node("avoid").Disabled = true }
func greedy(node func(string) *asset.Node) { node("nitro").X = node("avoid").X - 1 }

func start(t testing.TB, project *asset.Project, scenario *asset.Scenario, options sim.Options) *sim.Run {
	t.Helper()
	run, err := sim.New(project, scenario, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(run.Close)
	return run
}

// play runs until a frame, or the end, and returns the figures.
func play(run *sim.Run, until int) map[string]float64 {
	for !run.Finished() && run.Frame() < until {
		run.Tick()
	}
	figures := map[string]float64{}
	for _, f := range run.Figures() {
		figures[f.Name] = f.Value
	}
	return figures
}

func draw(run *sim.Run, selected int) picture.Picture {
	canvas := picture.NewCanvas(selected)
	run.Draw(canvas)
	return canvas.Picture()
}

// TestRaces holds the example to its figures, on one seed; or on 20 with ESPALIER_ALL_SEEDS=1.
func TestRaces(t *testing.T) {
	t.Parallel()
	seeds := int64(1)
	if os.Getenv("ESPALIER_ALL_SEEDS") != "" {
		seeds = 20
	}
	var careful, withoutAvoidance, withNitroFirst, laps, loneLaps, overtakes float64
	for seed := int64(1); seed <= seeds; seed++ {
		whole := func(project *asset.Project, name string) map[string]float64 {
			return play(start(t, project, project.Scenario(name), sim.Options{Seed: &seed}), 1000*second)
		}
		race, lone := whole(example(t), "race"), whole(example(t), "solo")
		if race["finished"] != 8 || race["cars removed"] != 8 || race["mean lap"] > 1.15*lone["mean lap"] ||
			race["rail touches outside a drift"] > 0 || race["collisions on the way to a bottle"] > 0 {
			t.Errorf("seed %d, with a lone lap of %.1f s: %v", seed, lone["mean lap"], race)
		}
		for _, seen := range []string{
			"overtakes", "bends taken", "drifts", "nitro second stages", "dodges", "bottles picked up", "passes after tailing", "settings read", "effects played", "stops",
		} {
			if race[seen] == 0 {
				t.Errorf("seed %d has no %s", seed, seen)
			}
		}
		careful, overtakes = careful+race["collisions"], overtakes+race["overtakes"]
		laps, loneLaps = laps+race["mean lap"]/float64(seeds), loneLaps+lone["mean lap"]/float64(seeds)
		withoutAvoidance += whole(edited(t, blind), "race")["collisions"]
		withNitroFirst += whole(edited(t, greedy), "race")["collisions"]
	}
	t.Logf("%d seeds: mean lap %.2f s, alone %.2f s; %v overtakes; %v collisions, %v without avoidance, %v with nitro first",
		seeds, laps, loneLaps, overtakes, careful, withoutAvoidance, withNitroFirst)
	if careful > withoutAvoidance/10 || withNitroFirst < 2*careful+5*float64(seeds) {
		t.Error("avoidance, or its rank, makes too little difference")
	}
}

func TestTheFirstBottleIsBait(t *testing.T) {
	early := func(project *asset.Project) float64 {
		return play(start(t, project, project.Scenario("race"), sim.Options{}), 10*second)["collisions"]
	}
	if with, without := early(edited(t, greedy)), early(example(t)); with == 0 || without > 0 {
		t.Errorf("%v collisions with nitro first, and %v with avoidance first", with, without)
	}
}

func TestWorkersChangeNothing(t *testing.T) {
	t.Parallel()
	project := example(t)
	trace := func(workers int) string {
		var out strings.Builder
		play(start(t, project, project.Scenario("race"), sim.Options{Workers: workers, Listen: runtime.NewTracer(&out).Write}), 15*second)
		return out.String()
	}
	if one := trace(1); one != trace(4) || !strings.Contains(one, "enter drift") || strings.Contains(one, " error ") {
		t.Error("the traces differ, or are not those of a race")
	}
}

func snapshot(t testing.TB, run *sim.Run) []byte {
	t.Helper()
	data, err := run.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestARestoredRaceGoesOnTheSame(t *testing.T) {
	t.Parallel()
	project := edited(t, greedy) // so that there are collisions to restore too
	original, copied := start(t, project, project.Scenario("race"), sim.Options{}), start(t, project, project.Scenario("race"), sim.Options{})
	for frame := 0; frame < 18*second; frame += 97 {
		if err := copied.Restore(snapshot(t, original)); err != nil {
			t.Fatal(err)
		}
		want, got := play(original, frame), play(copied, frame)
		if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(draw(copied, 3), draw(original, 3)) || !bytes.Equal(snapshot(t, copied), snapshot(t, original)) {
			t.Fatalf("the copy has strayed by frame %d", frame)
		}
		play(copied, frame+5) // what it does meanwhile must leave no mark
	}
}

func FuzzRestore(f *testing.F) {
	project := example(f)
	scenario := asset.Clone(project.Scenario("race"))
	scenario.Agents = scenario.Agents[1:]
	run := start(f, project, scenario, sim.Options{})
	play(run, 8*second)
	f.Add(snapshot(f, run))
	f.Fuzz(func(t *testing.T, data []byte) {
		if run.Restore(data) != nil {
			return
		}
		play(run, run.Frame()+5)
		if _, err := json.Marshal(draw(run, 0).Fit(picture.View{}, 0)); err != nil {
			t.Fatal(err)
		}
	})
}

func TestADesignerCanDriveAndHandBack(t *testing.T) {
	project := example(t)
	run := start(t, project, project.Scenario("solo"), sim.Options{})
	give := func(input string) {
		if err := run.Do(asset.Cue{Input: json.RawMessage(input)}); err != nil {
			t.Fatal(err)
		}
	}
	before := draw(run, -1).Bodies[0].Shape
	give(`{"brake": 1}`)
	play(run, second)
	if body := draw(run, -1).Bodies[0]; !body.Held || body.Shape.X != before.X {
		t.Errorf("the tree drove a car that is held: %+v", body)
	}
	give(`{"throttle": 1, "steer": -1}`)
	if play(run, 5*second)["rail touches outside a drift"] == 0 {
		t.Error("full lock did not lead to the rail")
	}
	give(`{"release": true}`)
	if got := play(run, 70*second); got["best lap"] == 0 {
		t.Errorf("the tree did not get the car round: %v", got)
	}
}

func TestFarCarsThinkLessOften(t *testing.T) {
	project := example(t)
	turns := func(viewer string) (count int) {
		scenario := asset.Clone(project.Scenario("solo"))
		scenario.Setup = json.RawMessage(`{"viewer": ` + viewer + `}`)
		run := start(t, project, scenario, sim.Options{})
		for range 2 * second {
			run.Tick()
			if _, now := run.World().Agent(0).Turn(); now {
				count++
			}
		}
		if got := play(run, 60*second); got["best lap"] == 0 || got["rail touches outside a drift"] > 0 {
			t.Errorf("seen from %s: %v", viewer, got)
		}
		return count
	}
	if near, far := turns("[115, 0]"), turns("[5000, 0]"); near < 2*second-1 || far > near/4 {
		t.Errorf("%d turns when near, and %d when far", near, far)
	}
}

func TestTheOverlayShowsEachTermOfTheSteer(t *testing.T) {
	project := example(t)
	run := start(t, project, project.Scenario("race"), sim.Options{})
	play(run, second)
	var labels []string
	for _, shape := range draw(run, 0).Overlay {
		name, _, _ := strings.Cut(shape.Label, " ")
		labels = append(labels, name)
	}
	if got := strings.Join(strings.Fields(strings.Join(labels, " ")), " "); got != "heading offset rail steer place" {
		t.Errorf("the overlay says %q", got)
	}
}

func TestSetUps(t *testing.T) {
	project := example(t)
	for setup, want := range map[string]string{
		`{"lanes": 17}`: "setup.lanes: error: this is 17, and must be from 1 to the limit of 16",
		`{"bottlesAt": [{"along": 5, "lane": 5}]}`:                                                                   "setup.bottlesAt[0].lane",
		`{"corners": [{"at": [0, 0], "radius": 30}]}`:                                                                "at least 3 corners",
		`{"corners": [{"at": [0, 0], "radius": 30}, {"at": [40, 0], "radius": 30}, {"at": [0, 300], "radius": 30}]}`: "corners 0 and 1 are too close",
		`{"corners": [{"at": [0, 0], "radius": 30}, {"at": [400, 0], "radius": 5}, {"at": [0, 300], "radius": 30}]}`: "corner 1 needs a radius of at least 15.5 m",
	} {
		scenario := asset.Clone(project.Scenario("solo"))
		scenario.Setup = json.RawMessage(setup)
		if _, err := sim.New(project, scenario, sim.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}

	// The tree is not tuned to one track: here is a narrow one, the other way round.
	scenario := asset.Clone(project.Scenario("race"))
	scenario.Setup = json.RawMessage(`{"laps": 1, "lanes": 3, "obstacles": 2, "traffic": 1,
		"corners": [{"at": [0, 0], "radius": 20}, {"at": [0, 300], "radius": 60}, {"at": [300, 200], "radius": 30}]}`)
	if got := play(start(t, project, scenario, sim.Options{}), 100*second); got["finished"] != 8 || got["rail touches outside a drift"] > 0 {
		t.Error(got)
	}
}

func BenchmarkRace(b *testing.B) {
	project := example(b)
	for b.Loop() {
		run := start(b, project, project.Scenario("race"), sim.Options{})
		play(run, 1000*second)
		b.ReportMetric(float64(run.Frame())/second, "race-s/op")
	}
}
