package debugger_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/playtest"
	"github.com/espalier-bt/espalier/internal/randomtree"
	"github.com/espalier-bt/espalier/runtime"
)

// everywhere stops at every kind of step that a breakpoint can.
var everywhere = []debugger.Breakpoint{
	{On: debugger.OnEnter}, {On: debugger.OnExit}, {On: debugger.OnAbort}, {On: debugger.OnBlocked}, {On: debugger.OnError}, {On: debugger.OnBudget},
}

// record plays a project in tiny pieces, most of which the cap drops, and opens the file that was written meanwhile.
func record(t *testing.T, project *asset.Project, breakpoints []debugger.Breakpoint, paused func(*runtime.World, int)) (*debugger.Recording, string) {
	t.Helper()
	var file bytes.Buffer
	play := playtest.Start(t, project, runtime.NewLibrary(), runtime.Options{})
	d := debugger.Attach(play.World, debugger.Options{Cap: 8 << 10, File: &file})
	d.SetBreakpoints(breakpoints)
	for !play.Over() {
		if !d.Poll() {
			paused(play.World, d.Recording().Moment(end).Step)
			d.Resume()
			continue
		}
		play.Tick()
	}
	if err := d.Close(); err != nil {
		t.Fatal(err)
	}
	r := open(t, file.Bytes())
	equal(t, "the warning", r.Warning(), "")
	return r, play.Trace()
}

func TestReplayEqualsRunForEveryConformanceCase(t *testing.T) {
	ours, _ := filepath.Glob("../conformance/*/*.json")
	shared, _ := filepath.Glob("../../shared/conformance/random/*.json")
	if len(ours) == 0 {
		t.Fatal("no cases were found")
	}
	for _, path := range append(ours, shared...) {
		project, problems := asset.LoadPath(path)
		if err := problems.Err(); err != nil {
			t.Fatal(err)
		}
		r, want := record(t, project, nil, nil)
		if diff := cmp.Diff(want, traceOf(t, r)); diff != "" {
			t.Errorf("%s: -run +replay:\n%s", path, diff)
		}
	}
}

// liveFacts reads an agent's memory, and pastFacts the recording.
func liveFacts(w *runtime.World, a *runtime.Agent) (facts []string) {
	outline := a.Program().Outline()
	for _, part := range a.Active() {
		facts = append(facts, "in "+outline.Parts[part].Path)
	}
	var key runtime.Batch
	w.Restate(&key)
	for _, e := range key.Events {
		switch {
		case int(e.Agent) != a.ID():
		case e.Kind == runtime.EventArmed:
			facts = append(facts, "armed "+outline.Parts[e.Part].Path)
		case e.Kind == runtime.EventInitial:
			facts = append(facts, outline.Keys[e.Key].Name+" = "+key.Value(e).String())
		}
	}
	slices.Sort(facts)
	return facts
}

func pastFacts(state debugger.State) (facts []string) {
	for _, part := range state.Parts {
		if part.Status == "running" || part.Status == "aborting" {
			facts = append(facts, "in "+part.Path)
		}
		if part.Armed {
			facts = append(facts, "armed "+part.Path)
		}
	}
	for _, key := range state.Keys {
		facts = append(facts, key.Key+" = "+string(key.Value))
	}
	slices.Sort(facts)
	return facts
}

func TestSeekingShowsWhatWasLiveAndBreakingChangesNothing(t *testing.T) {
	type sample struct {
		step, agent int
		facts       []string
	}
	for seed := range randomtree.Seeds(12) {
		project := randomtree.Project(seed, randomtree.Options{})
		var samples []sample
		r, trace := record(t, project, everywhere, func(w *runtime.World, step int) {
			a := w.Agents()[step%len(w.Agents())]
			samples = append(samples, sample{step, a.ID(), liveFacts(w, a)})
		})
		if want := playtest.Start(t, project, runtime.NewLibrary(), runtime.Options{}).Finish(); trace != want || traceOf(t, r) != want {
			t.Fatalf("seed %d: breaking changed the trace:\n%s", seed, cmp.Diff(want, traceOf(t, r)))
		}
		for i := 0; i < len(samples); i += 1 + len(samples)/100 {
			state, err := r.State(samples[i].agent, samples[i].step)
			if diff := cmp.Diff(samples[i].facts, pastFacts(state)); err != nil || diff != "" {
				t.Fatalf("seed %d, step %d of frame %d: %v -live +past:\n%s", seed, samples[i].step, state.Frame, err, diff)
			}
		}
	}
}

func TestEveryPartHasAnExplanationThatFitsItsState(t *testing.T) {
	for seed := range randomtree.Seeds(6) {
		project := randomtree.Project(seed, randomtree.Options{})
		r, _ := record(t, project, nil, nil)
		last := r.Moment(end).Step
		for step := last / 7; step <= last; step += 1 + last/4 {
			state, err := r.State(0, step)
			if err != nil {
				t.Fatal(err)
			}
			program, err := runtime.Compile(project, runtime.NewLibrary(), state.Asset)
			if err != nil {
				t.Fatal(err)
			}
			for _, part := range program.Outline().Parts {
				why, err := r.Why(0, step, part.Path)
				if err := checkExplanation(why, err, partOf(state, part.Path), part.Role); err != nil {
					t.Fatalf("seed %d, step %d, %s: %v in\n%s", seed, step, part.Path, err, why)
				}
			}
		}
	}
}

func checkExplanation(why debugger.Explanation, err error, state debugger.PartState, role asset.Role) error {
	if err != nil || len(why.Sentences) == 0 {
		return fmt.Errorf("no explanation (%w)", err)
	}
	saysRunning := false
	for _, s := range why.Sentences {
		saysRunning = saysRunning || s.Cause == "running"
		if text := s.String(); strings.Contains(text, "  ") || strings.Contains(text, " .") || strings.Contains(text, " ,") || strings.HasPrefix(text, " ") {
			return fmt.Errorf("a gap in %q", text)
		}
		if text := s.String(); s.Cause == "aborted" && !strings.Contains(text, " by ") && !strings.Contains(text, "because") {
			return fmt.Errorf("no cause in %q", text)
		}
	}
	if (role == asset.RoleTask || role == asset.RoleComposite) && saysRunning != (state.Status == "running") {
		return fmt.Errorf("the status is %q", state.Status)
	}
	return nil
}
