package lab

import (
	"cmp"
	"context"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim"
)

const (
	// A fork runs for at least forkSeconds, and beyond that for as long as the
	// original did, but no more than forkWork agent-frames, so that a rerun stays quick.
	forkSeconds = 10
	forkWork    = 1_200_000
	// forkComment marks the cues of a [Change] among the recorded ones.
	forkComment = "changed in a fork"
)

// Fork is a recorded moment from which a simulation can be run again, any number of times.
type Fork struct {
	// At is the recorded step, and End the first frame that is not run.
	At  debugger.Moment
	End int

	scenario *asset.Scenario
	library  *runtime.Library
	from     debugger.Snapshot
	// place is where At stands in its frame.
	place asset.Cue
}

// Change is what a fork does differently. The zero value is nothing.
type Change struct {
	// Project takes the place of the assets at the fork's step, and of later edits.
	Project *asset.Project
	// Cues act at their frame and place, or at the fork's step if that is later.
	Cues []asset.Cue
}

// Rerun is one run of a fork.
type Rerun struct {
	// Recording begins at the snapshot before the fork's step.
	Recording *debugger.Recording
	// Start is the fork's step there, after what was changed at it.
	Start   int
	Figures []sim.Figure
}

// NewFork prepares to run on from a step. A nil library stands for that of the built-in worlds.
func NewFork(recording *debugger.Recording, step int, library *runtime.Library) (*Fork, error) {
	at, extent, scenario := recording.Moment(step), recording.Extent(), recording.Scenario()
	from, ok := recording.Snapshot(at.Step)
	if !ok || scenario == nil {
		return nil, errNotReplayable
	}
	frames := max(min(extent.Last.Frame+1-at.Frame, forkWork/max(extent.Agents, 1)), forkSeconds*scenario.Rate)
	f := &Fork{At: at, End: at.Frame + frames, scenario: scenario, library: library, from: from, place: recording.CueAfter(at.Step)}
	if extent.Last.Frame < scenario.Frames {
		f.End = min(f.End, scenario.Frames)
	}
	return f, nil
}

// Project returns the assets that were running at the fork's step.
func (f *Fork) Project() *asset.Project {
	project := f.from.Project
	for _, input := range f.from.Inputs {
		if input.Project != nil && input.Step <= f.At.Step {
			project = input.Project
		}
	}
	return project
}

func comparePlaces(a, b asset.Cue) int {
	return cmp.Or(cmp.Compare(a.Frame, b.Frame), cmp.Compare(a.Step, b.Step))
}

// inputs merges a change with what the designer did in the original.
func (f *Fork) inputs(change Change) []debugger.Input {
	inputs := slices.Clone(f.from.Inputs)
	if change.Project != nil {
		inputs = slices.DeleteFunc(inputs, func(i debugger.Input) bool { return i.Project != nil && i.Step > f.At.Step })
		if change.Project != f.Project() {
			inputs = append(inputs, debugger.Input{Cue: f.place, Project: change.Project})
		}
	}
	for _, cue := range change.Cues {
		if cue.Comment = forkComment; comparePlaces(cue, f.place) < 0 {
			cue.Frame, cue.Step = f.place.Frame, f.place.Step
		}
		inputs = append(inputs, debugger.Input{Cue: cue})
	}
	slices.SortStableFunc(inputs, func(a, b debugger.Input) int { return comparePlaces(a.Cue, b.Cue) })
	return inputs
}

// Run restores the world, and runs it to End with a change and with the recorded
// input. It fails if the change does not apply. Runs may go on at the same time.
func (f *Fork) Run(ctx context.Context, change Change) (*Rerun, error) {
	run, err := restore(f.scenario, f.from, f.library)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	// changed is the place in the fork's frame after what was changed there.
	world, changed := run.World(), f.place
	note := func(ours bool, err error) error {
		if ours && err != nil {
			fail(err)
		} else if ours && world.Frame() == changed.Frame {
			changed.Step = world.Step()
		}
		return err
	}
	d := Record(run, debugger.Options{
		Inputs: f.inputs(change),
		Do:     func(cue asset.Cue) error { return note(cue.Comment == forkComment, run.Do(cue)) },
		Reload: func(project *asset.Project) error { return note(project == change.Project, world.Reload(project)) },
	})
	for d.Poll(); run.Frame() < f.End && ctx.Err() == nil; d.Poll() {
		run.Tick()
	}
	_ = d.Close() // Only a file can fail.
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	end := d.Recording().AtFrame(changed.Frame).Step
	start := end - max(d.Recording().CueAfter(end).Step-changed.Step, 0)
	return &Rerun{Recording: d.Recording(), Start: start, Figures: run.Figures()}, nil
}
