package lab_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/examples"
	"github.com/espalier-bt/espalier/internal/assettest"
	"github.com/espalier-bt/espalier/internal/randomtree"
	"github.com/espalier-bt/espalier/lab"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/sim"
)

// session is a designer watching a simulation.
type session struct {
	*debugger.Debugger
	t   testing.TB
	run *sim.Run
}

func watch(t testing.TB, project *asset.Project, scenario string, frames int) *session {
	t.Helper()
	s := asset.Clone(project.Scenario(scenario))
	if frames > 0 {
		s.Frames = frames
	}
	run, err := sim.New(project, s, sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(run.Close)
	return &session{lab.Record(run, debugger.Options{}), t, run}
}

// play runs to the end. Before each tick, and at each pause, the designer may act.
func (s *session) play(act func(paused bool)) *debugger.Recording {
	for free := s.Poll(); !s.run.Finished(); free = s.Poll() {
		if act != nil {
			act(!free)
		}
		if !free {
			s.Resume()
		} else if s.Poll() {
			s.run.Tick()
		}
	}
	if err := s.Close(); err != nil {
		s.t.Fatal(err)
	}
	return s.Recording()
}

func runFork(t testing.TB, r *debugger.Recording, step int, change lab.Change) *lab.Rerun {
	t.Helper()
	fork, err := lab.NewFork(r, step, nil)
	if err != nil {
		t.Fatal(err)
	}
	rerun, err := fork.Run(t.Context(), change)
	if err != nil {
		t.Fatal(err)
	}
	return rerun
}

func traceOf(t testing.TB, r *debugger.Recording) string {
	t.Helper()
	var out strings.Builder
	if err := r.Trace(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func reopened(t testing.TB, r *debugger.Recording) *debugger.Recording {
	t.Helper()
	var file bytes.Buffer
	if err := r.Save(&file); err != nil {
		t.Fatal(err)
	}
	r, err := debugger.Open(&file)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func requireSame(t *testing.T, original *debugger.Recording, rerun *lab.Rerun) {
	t.Helper()
	if difference, differs := original.Compare(rerun.Recording); differs {
		t.Fatalf("the fork differs: %+v", difference)
	}
	if !strings.HasSuffix(traceOf(t, original), traceOf(t, rerun.Recording)) || rerun.Recording.Extent().Last.Frame != original.Extent().Last.Frame {
		t.Fatal("the fork's trace is not the end of the original's")
	}
}

func drawn(run *sim.Run) picture.Picture {
	canvas := picture.NewCanvas(0)
	run.Draw(canvas)
	// The world may reuse what it drew with.
	return canvas.Picture().Fit(picture.View{}, 0)
}

func TestAnUnchangedForkEqualsTheOriginalInEachWorld(t *testing.T) {
	project := asset.NewProject(examples.Assets()...)
	for scenario, steering := range map[string]struct {
		agent int
		input string
	}{
		"intruder": {5, `{"move": {"x": 0.3, "y": 1}, "noise": true}`},
		"race":     {0, `{"steer": 0.4, "throttle": 1}`},
	} {
		t.Run(scenario, func(t *testing.T) {
			s := watch(t, project, scenario, 500)
			pictures := make(map[int]picture.Picture)
			original := s.play(func(bool) {
				switch frame := s.run.Frame(); frame {
				case 200, 350:
					s.Cue(asset.Cue{Agent: &steering.agent, Input: json.RawMessage(steering.input)})
				case 260, 400:
					s.Cue(asset.Cue{Agent: &steering.agent, Input: json.RawMessage(`{"release": true}`)})
				case 1, 250, 300, 301, 450:
					pictures[frame-1] = drawn(s.run)
				}
			})
			if len(original.Inputs()) != 4 {
				t.Fatalf("%d inputs were recorded", len(original.Inputs()))
			}
			original = reopened(t, original)
			for _, frame := range []int{150, 330} {
				rerun := runFork(t, original, original.AtFrame(frame).Step, lab.Change{})
				requireSame(t, original, rerun)
				if diff := cmp.Diff(s.run.Figures(), rerun.Figures); diff != "" {
					t.Errorf("the figures differ:\n%s", diff)
				}
			}

			player := lab.NewPlayer(original, nil)
			defer player.Close()
			for _, frame := range []int{449, 0, 249, 299, 300} {
				run, err := player.Seek(original.AtFrame(frame).Step)
				if err != nil {
					t.Fatal(err)
				}
				if diff := cmp.Diff(pictures[frame], drawn(run)); diff != "" {
					t.Errorf("the picture of frame %d differs:\n%s", frame, diff)
				}
			}
		})
	}
}

func TestAnUnchangedForkEqualsTheOriginalOnRandomTrees(t *testing.T) {
	for seed := range randomtree.Seeds(15) {
		project := randomtree.Project(seed, randomtree.Options{})
		s := watch(t, project, "run", 90)
		s.SetBreakpoints([]debugger.Breakpoint{{On: debugger.OnEnter}})
		pauses := 0
		original := s.play(func(paused bool) {
			if !paused {
				return
			}
			switch pauses++; pauses {
			case 7, 8, 45, 90, 150:
				s.Cue(asset.Cue{Set: asset.Values{"a": asset.Constant(pauses%3 == 0).Value}})
			case 20, 120:
				s.Cue(asset.Cue{Restart: true})
			case 30, 110:
				s.Reload(project.With(mirrored(project.Tree("main"), pauses == 30)))
			}
		})
		for _, share := range []int{1, 3} {
			t.Logf("seed %d", seed)
			requireSame(t, original, runFork(t, original, original.Extent().Last.Step*share/4, lab.Change{}))
		}
	}
}

// mirrored returns a copy of a tree, in which the top node's children may have changed sides.
func mirrored(tree *asset.Tree, swap bool) *asset.Tree {
	tree = asset.Clone(tree)
	children := tree.Children()
	for _, root := range children[""] {
		if root.Type == asset.TypeRoot && swap {
			for _, child := range children[children[root.ID][0].ID] {
				child.X = -child.X
			}
		}
	}
	return tree
}

func sentry(t testing.TB) *asset.Project {
	return assettest.Project(t, `{'kind':'blackboard','name':'b','keys':[{'name':'enemy','type':'bool'}]}`,
		`{'kind':'scenario','name':'run','rate':10,'frames':100,'agents':[{'tree':'main','count':2}]}`,
		`{'kind':'tree','name':'main','blackboard':'b','nodes':[{'id':'root','type':'Root','x':0,'y':0},
		{'id':'top','type':'Selector','parent':'root','x':0,'y':0},
		{'id':'chase','name':'chase','type':'Wait','parent':'top','x':-9,'y':0,'params':{'seconds':1},
		 'decorators':[{'id':'seen','name':'seen','type':'Blackboard','aborts':'both','params':{'key':'enemy'}}]},
		{'id':'rest','name':'rest','type':'Wait','parent':'top','x':-5,'y':0,'params':{'seconds':2}},
		{'id':'nap','name':'nap','type':'Wait','parent':'top','x':5,'y':0,'params':{'seconds':2}}]}`)
}

func TestAForkFindsWhereAChangeFirstMatters(t *testing.T) {
	project := sentry(t)
	original := watch(t, project, "run", 0).play(nil)
	step, before := original.AtFrame(55).Step, traceOf(t, original)
	for name, c := range map[string]struct {
		change       lab.Change
		agent, frame int
		// was and is are each side's step, then words of its explanation.
		was, is [2]string
	}{
		"a value": {lab.Change{Cues: []asset.Cue{{Agent: new(1), Set: asset.Values{"enemy": json.RawMessage("true")}}}},
			1, 55, [2]string{"", "enemy is false"}, [2]string{"seen aborted rest", "fired in frame 55"}},
		"a forced result": {lab.Change{Cues: []asset.Cue{{Frame: 70, Force: map[string]string{"rest": "failed"}}}},
			0, 70, [2]string{"", "has been running"}, [2]string{"rest failed", "forced"}},
		"an edit": {lab.Change{Project: project.With(mirrored(project.Tree("main"), true))},
			0, 60, [2]string{"chase was blocked by seen", "enemy was false"}, [2]string{"Entered nap", "tried “nap” first"}},
	} {
		t.Run(name, func(t *testing.T) {
			rerun := runFork(t, original, step, c.change)
			d, differs := original.Compare(rerun.Recording)
			if !differs || d.Agent != c.agent || d.Frame != c.frame {
				t.Fatalf("the difference is %+v", d)
			}
			for i, want := range [][2]string{c.was, c.is} {
				if side := d.Sides[i]; side.Text != want[0] || !strings.Contains(side.Why.String(), want[1]) {
					t.Errorf("side %d is %q, because %s", i, side.Text, side.Why)
				}
			}
			if at := rerun.Recording.Moment(rerun.Start); at.Frame != 55 {
				t.Errorf("the fork starts at %+v", at)
			}
		})
	}
	if traceOf(t, original) != before {
		t.Error("the original changed")
	}
}

func TestAForkActsBetweenTwoStepsOfAFrame(t *testing.T) {
	original := watch(t, sentry(t), "run", 0).play(nil)
	rest := asset.PartRef{Kind: asset.KindTree, Name: "main", ID: "rest"}
	entered := original.Move(original.AtFrame(55).Step, debugger.Move{Stride: debugger.ToPart, Part: rest}, nil)
	rerun := runFork(t, original, entered.Step, lab.Change{Cues: []asset.Cue{{Set: asset.Values{"enemy": json.RawMessage("true")}}}})
	if want := "60 0 enter rest\n60 0 set enemy true\n60 1 set enemy true\n60 0 abort seen\n"; !strings.Contains(traceOf(t, rerun.Recording), want) {
		t.Errorf("the trace is\n%s", traceOf(t, rerun.Recording))
	}
}

func TestARunReplaysAfterAnEditRemovesWhatItsScenarioNames(t *testing.T) {
	assets := func(key, part, variant, job string) *asset.Project {
		return assettest.Project(t, strings.NewReplacer("KEY", key, "PART", part, "VARIANT", variant, "JOB", job).Replace(`{'assets':[
{'kind':'blackboard','name':'b','keys':[{'name':'KEY','type':'int'}]},
{'kind':'settings','name':'knobs','settings':[{'name':'pace','type':'int'}],'variants':[{'name':'VARIANT'}]},
{'kind':'tree','name':'JOB','nodes':[{'id':'root','type':'Root'},{'id':'top','type':'Sequence','parent':'root'},{'id':'w','type':'Wait','parent':'top'}]},
{'kind':'tree','name':'main','blackboard':'b','nodes':[{'id':'root','type':'Root'},{'id':'top','type':'Sequence','parent':'root'},
 {'id':'PART','type':'Wait','parent':'top'},{'id':'job','type':'RunBehaviorDynamic','parent':'top','x':200,'params':{'tag':'job'}}]},
{'kind':'scenario','name':'run','frames':500,'agents':[{'tree':'main','variant':'VARIANT','values':{'KEY':1},'subtrees':{'job':'JOB'}}],
 'timeline':[{'frame':1,'set':{'KEY':2}},{'frame':2,'force':{'PART':'succeeded'}}]}]}`))
	}
	for name, edited := range map[string]*asset.Project{
		"key": assets("m", "rest", "elite", "dig"), "part": assets("n", "nap", "elite", "dig"),
		"variant": assets("n", "rest", "boss", "dig"), "subtree": assets("n", "rest", "elite", "mine"),
	} {
		t.Run(name, func(t *testing.T) {
			s := watch(t, assets("n", "rest", "elite", "dig"), "run", 0)
			var reloaded <-chan error
			original := s.play(func(bool) {
				if s.run.Frame() == 10 && reloaded == nil {
					reloaded = s.Reload(edited)
				}
			})
			if err := <-reloaded; err != nil {
				t.Fatal(err)
			}
			late := original.AtFrame(400).Step
			player := lab.NewPlayer(original, nil)
			defer player.Close()
			if _, err := player.Seek(late); err != nil {
				t.Fatal(err)
			}
			requireSame(t, original, runFork(t, original, late, lab.Change{}))
		})
	}
}

func TestAForkThatCannotRunSaysWhy(t *testing.T) {
	project := sentry(t)
	fork, err := lab.NewFork(watch(t, project, "run", 0).play(nil), 20, nil)
	if err != nil {
		t.Fatal(err)
	}
	broken := asset.Clone(project.Tree("main"))
	broken.Nodes[1].Type = "Nonsense"
	for want, change := range map[string]lab.Change{
		"Nonsense": {Project: project.With(broken)},
		"nothing":  {Cues: []asset.Cue{{Set: asset.Values{"nothing": json.RawMessage("1")}}}},
	} {
		if _, err := fork.Run(t.Context(), change); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want it to name %s", err, want)
		}
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := fork.Run(cancelled, lab.Change{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gives %v", err)
	}
}

func TestAForkFindsWhereARecordingDiverges(t *testing.T) {
	s := watch(t, sentry(t), "run", 0)
	original := s.play(func(bool) {
		// A write that goes past the debugger is not played again, like another processor's rounding.
		if s.run.Frame() == 77 {
			if err := s.run.Do(asset.Cue{Agent: new(1), Set: asset.Values{"enemy": json.RawMessage("true")}}); err != nil {
				t.Fatal(err)
			}
		}
	})
	d, diverges := original.Compare(runFork(t, original, original.AtFrame(60).Step, lab.Change{}).Recording)
	if !diverges || d.Frame != 77 || d.Agent != 1 {
		t.Errorf("the divergence is %+v", d)
	}
}

// BenchmarkFork forks as far from a snapshot as can be, edits the guards' tree, runs 10 s, and finds the first difference.
func BenchmarkFork(b *testing.B) {
	const at, length = 899, 600
	project := asset.NewProject(examples.Assets()...)
	original := watch(b, project, "intruder", at+length).play(nil)
	change := lab.Change{Project: project.With(mirrored(project.Tree("guard"), true))}
	for b.Loop() {
		if _, differs := original.Compare(runFork(b, original, original.AtFrame(at).Step, change).Recording); !differs {
			b.Fatal("the edit made no difference")
		}
	}
}

// BenchmarkRecordingSize reports what the default recording holds of 30 s of a scenario.
func BenchmarkRecordingSize(b *testing.B) {
	const seconds = 30
	project := asset.NewProject(examples.Assets()...)
	for _, scenario := range []string{"intruder", "crowd", "race"} {
		b.Run(scenario, func(b *testing.B) {
			var recording *debugger.Recording
			for b.Loop() {
				recording = watch(b, project, scenario, seconds*60).play(nil)
			}
			var file bytes.Buffer
			if err := recording.Save(&file); err != nil {
				b.Fatal(err)
			}
			extent := recording.Extent()
			held := extent.Last.Time - extent.First.Time
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(extent.Bytes)/held/float64(extent.Agents), "B/agent-second")
			b.ReportMetric(float64(file.Len())/held/float64(extent.Agents), "file-B/agent-second")
			b.ReportMetric(float64(extent.Cap)/float64(extent.Bytes)*held/60, "minutes-in-cap")
		})
	}
}
