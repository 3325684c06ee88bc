// Package sim plays scenarios in the built-in worlds. A run is deterministic:
// the same assets, seed and cues give the same events, on any number of workers.
package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/internal/stage"
)

// Options change how a scenario is played. All may be left out.
type Options struct {
	// Seed takes the place of the scenario's.
	Seed *int64
	// Workers is the number of cores that tick agents.
	Workers int
	// Library is [Library] by default.
	Library *runtime.Library
	// Endless makes the run go on past the scenario's last frame.
	Endless bool
	// Listen gets every event, from before the agents are spawned.
	Listen func(*runtime.Batch)
}

// Figure is a number that a world has measured: a Name, a Value and maybe a Unit.
type Figure = stage.Figure

// Run is a scenario being played. One goroutine uses it.
type Run struct {
	scenario *asset.Scenario
	world    *runtime.World
	stage    stage.World
	endless  bool
	// timeline has the scenario's cues by frame, and in the file's order within one.
	timeline []asset.Cue
	// waiting are the inputs given in mid-frame. They act once the frame is over,
	// so that it does not matter in which phase it was paused.
	waiting []input
	err     error
}

// New spawns a scenario's agents in its world. An error in the assets is an [asset.Problems].
func New(project *asset.Project, scenario *asset.Scenario, options Options) (*Run, error) {
	return newRun(project, scenario, options, false)
}

// Resume goes on with a run from its snapshot. The project is as it was then, so after an
// edit it may lack keys, parts, variants and subtrees that the scenario began with.
func Resume(project *asset.Project, scenario *asset.Scenario, snapshot []byte, options Options) (*Run, error) {
	r, err := newRun(project, scenario, options, true)
	if err != nil {
		return nil, err
	}
	if err := r.Restore(snapshot); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func newRun(project *asset.Project, scenario *asset.Scenario, options Options, resuming bool) (*Run, error) {
	scenario = withDefaults(scenario, options.Seed)
	if options.Library == nil {
		options.Library = Library()
	}
	reader := &stage.Reader{Scenario: scenario}
	r := &Run{scenario: scenario, stage: open(reader), endless: options.Endless}
	if !resuming && !reader.Failed() && slices.ContainsFunc(scenario.Timeline, changesAgents) {
		rehearse(reader, project, options.Library)
	}
	if reader.Failed() {
		return nil, reader.Problems.Err()
	}

	settings := runtime.Options{
		Seed: *scenario.Seed, Budget: scenario.Budget, Workers: options.Workers, FixedRate: scenario.FixedRate, Game: r.stage,
		AfterPhase: func(phase asset.Phase, dt time.Duration) { r.stage.AfterPhase(r.world, phase, dt) },
	}
	r.stage.Configure(&settings)
	r.world = runtime.NewWorld(project, options.Library, settings)
	if options.Listen != nil {
		r.world.Listen(options.Listen)
	}
	for i, group := range scenario.Agents {
		if resuming {
			group.Values, group.Variant, group.Subtrees = nil, "", nil // The snapshot has them.
		}
		if _, err := r.world.Spawn(group); err != nil {
			r.Close()
			blame(reader, project, fmt.Sprintf("agents[%d]", i), err)
			return nil, reader.Problems.Err()
		}
	}
	r.timeline = slices.Clone(scenario.Timeline)
	slices.SortStableFunc(r.timeline, func(a, b asset.Cue) int { return cmp.Compare(a.Frame, b.Frame) })
	return r, nil
}

// World returns the runtime's world. Tick it only through the run.
func (r *Run) World() *runtime.World { return r.world }

// Scenario returns what is being played, with its defaults and the seed in use filled in.
func (r *Run) Scenario() *asset.Scenario { return r.scenario }

// Frame returns the number of the frame that is paused, or else of the next.
func (r *Run) Frame() int { return r.world.Frame() }

// Finished reports whether the scenario's frames have run, or its world has come to its own end.
func (r *Run) Finished() bool {
	return !r.endless && !r.world.Paused() && (r.Frame() >= r.scenario.Frames || r.stage.Over())
}

// Err returns the error of the first timeline entry that could not be carried out. The run goes on without it.
func (r *Run) Err() error { return r.err }

// Tick plays the timeline's entries for the next frame, and runs that frame.
// After Paused, the next call resumes it.
func (r *Run) Tick() runtime.Outcome {
	frame := r.Frame()
	if !r.world.Paused() {
		r.playTimeline(frame)
	}
	if r.world.Tick(r.timeOf(frame)-r.world.Now()) == runtime.Paused {
		return runtime.Paused
	}
	for _, in := range r.waiting {
		r.give(in)
	}
	r.waiting = r.waiting[:0]
	return runtime.Done
}

// timeOf counts from the start, so that rounding does not add up.
func (r *Run) timeOf(frame int) time.Duration {
	rate := r.scenario.Rate
	return time.Duration(frame/rate)*time.Second + time.Duration(frame%rate)*time.Second/time.Duration(rate)
}

func (r *Run) playTimeline(frame int) {
	from := func(frame int) int {
		at, _ := slices.BinarySearchFunc(r.timeline, frame, func(c asset.Cue, frame int) int { return cmp.Compare(c.Frame, frame) })
		return at
	}
	cues := r.timeline[from(frame):from(frame+1)]
	// Scheduling comes first: it makes the world count events, and those of the other cues count too.
	for _, cue := range cues {
		if cue.Step > 0 && changesAgents(cue) {
			r.world.Schedule(cue)
		}
	}
	for _, cue := range cues {
		var err error
		if cue.Step == 0 {
			err = r.Do(cue)
		} else {
			err = r.steer(cue, true)
		}
		if err != nil && r.err == nil {
			r.err = fmt.Errorf("%v: the timeline's entry for frame %d: %w", r.scenario.Ref(), frame, err)
		}
	}
}

// Do carries out a cue now, whatever its Frame and Step say. Its input is a
// [picture.Input]; given during a pause, that acts from the next frame on.
func (r *Run) Do(cue asset.Cue) error {
	err := r.steer(cue, r.world.Paused())
	if changesAgents(cue) {
		err = errors.Join(err, r.world.Do(cue))
	}
	return err
}

func (r *Run) steer(cue asset.Cue, midFrame bool) error {
	if len(cue.Input) == 0 {
		return nil
	}
	in, err := readInput(cue, r.stage, agentCount(r.scenario))
	switch {
	case err != nil:
	case midFrame:
		r.waiting = append(r.waiting, in)
	default:
		r.give(in)
	}
	return err
}

func (r *Run) give(in input) {
	for _, agent := range in.agents {
		r.stage.Input(agent, in.Input)
	}
}

// Scenery returns the part of the world that never changes. The empty world's has no bounds.
func (r *Run) Scenery() picture.Scenery { return r.stage.Scenery() }

// Draw reports the world as it is now.
func (r *Run) Draw(canvas *picture.Canvas) { r.stage.Draw(canvas) }

// Figures returns what the world has measured so far.
func (r *Run) Figures() []Figure { return r.stage.Figures() }

// Close lets go of the world.
func (r *Run) Close() { r.world.Close() }
