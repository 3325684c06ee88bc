package lab

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim"
)

const (
	// A fork runs for at least forkSeconds, and beyond that for as long as the
	// original did, but no more than forkWork agent-frames, so that a rerun stays quick.
	forkSeconds = 10
	forkWork    = 1_200_000
	// The frames in a second are measured, or else usualRate.
	usualRate, maxRate = 60, 1000
	// forkComment marks the cues of a [Change] among the recorded ones.
	forkComment = "changed in a fork"
)

// Game is a copy of a game, which a fork runs beside the real one. It may also have
// the method Figures() []sim.Figure, and a Close() that takes the place of its world's.
type Game interface {
	World() *runtime.World
	// Tick runs one frame, or resumes one for which it returned Paused.
	Tick() runtime.Outcome
	Do(asset.Cue) error
	Snapshot() ([]byte, error)
	Draw(*picture.Canvas)
}

// Revive makes a copy of a game from its assets and one of its snapshots. It is
// called on other goroutines than the game's, so the copy must share nothing that changes.
type Revive func(project *asset.Project, snapshot []byte) (Game, error)

// Fork is a recorded moment from which a run can be played on, any number of times.
type Fork struct {
	// At is the recorded step, and End the first frame that is not run.
	At  debugger.Moment
	End int

	scenario *asset.Scenario
	scenery  *picture.Scenery
	revive   Revive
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

// NewFork prepares to run a simulation on from a step. A nil library stands for that of the built-in worlds.
func NewFork(recording *debugger.Recording, step int, library *runtime.Library) (*Fork, error) {
	if recording.Scenario() == nil {
		return nil, errNotReplayable
	}
	f, err := NewGameFork(recording, step, nil)
	if err != nil {
		return nil, err
	}
	f.scenario = scenarioAt(recording, f.from.Step, f.from.Project)
	f.revive = func(project *asset.Project, snapshot []byte) (Game, error) {
		return restore(f.scenario, project, snapshot, library)
	}
	return f, nil
}

// NewGameFork is [NewFork] for a game that gave its debugger snapshots.
func NewGameFork(recording *debugger.Recording, step int, revive Revive) (*Fork, error) {
	at, extent, scenario := recording.Moment(step), recording.Extent(), recording.Scenario()
	from, ok := recording.Snapshot(at.Step)
	if !ok {
		return nil, errNotReplayable
	}
	rate := usualRate
	if length := extent.Last.Time - extent.First.Time; length > 0 {
		rate = int(min(math.Round(float64(extent.Last.Frame-extent.First.Frame)/length), maxRate))
	}
	frames := max(min(extent.Last.Frame+1-at.Frame, forkWork/max(extent.Agents, 1)), forkSeconds*rate)
	f := &Fork{
		At: at, End: at.Frame + frames,
		scenario: scenario, scenery: recording.Scenery(), revive: revive, from: from, place: recording.CueAfter(at.Step),
	}
	if scenario != nil && extent.Last.Frame < scenario.Frames {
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
	game, err := f.revive(f.from.Project, f.from.Data)
	if err != nil {
		return nil, err
	}
	if closer, ok := game.(interface{ Close() }); ok {
		defer closer.Close()
	} else {
		defer game.World().Close()
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	// changed is the place in the fork's frame after what was changed there.
	world, changed := game.World(), f.place
	note := func(ours bool, err error) error {
		if ours && err != nil {
			fail(err)
		} else if ours && world.Frame() == changed.Frame {
			changed.Step = world.Step()
		}
		return err
	}
	d := debugger.Attach(world, debugger.Options{
		Scenario: f.scenario, Scenery: f.scenery, Snapshot: game.Snapshot, Picture: f.painter(game), Inputs: f.inputs(change),
		Do:     func(cue asset.Cue) error { return note(cue.Comment == forkComment, game.Do(cue)) },
		Reload: func(project *asset.Project) error { return note(project == change.Project, world.Reload(project)) },
	})
	for d.Poll(); world.Frame() < f.End && ctx.Err() == nil; d.Poll() {
		game.Tick()
	}
	_ = d.Close() // Only a file can fail.
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	end := d.Recording().AtFrame(changed.Frame).Step
	start := end - max(d.Recording().CueAfter(end).Step-changed.Step, 0)
	rerun := &Rerun{Recording: d.Recording(), Start: start}
	if measured, ok := game.(interface{ Figures() []sim.Figure }); ok {
		rerun.Figures = measured.Figures()
	}
	return rerun, nil
}

// painter returns what draws a game for its recording. A simulation needs none, since a [Player] can show it.
func (f *Fork) painter(game Game) func() picture.Picture {
	if f.scenario != nil {
		return nil
	}
	return func() picture.Picture {
		canvas := picture.NewCanvas(-1)
		game.Draw(canvas)
		return canvas.Picture()
	}
}
