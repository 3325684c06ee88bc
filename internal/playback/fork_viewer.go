package playback

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/wire"
)

// MaxForkChanges is how many values and forced results one fork may hold.
const MaxForkChanges = 100

var errNoFork = errors.New("No fork is open.")

// Fork forks the watched run at the cursor, and watches the fork. The run stays as it is, paused.
func (v *Viewer) Fork(ctx context.Context) error {
	var from cursor
	if err := v.with(func(c *cursor) error {
		c.pause()
		from = *c
		return nil
	}); err != nil {
		return err
	}
	f, err := v.manager.openFork(ctx, from.run, from.step)
	if err != nil {
		return err
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	f.mu.Lock()
	defer f.mu.Unlock()
	// The browser may have gone, or turned to something else, meanwhile.
	if ctx.Err() == nil && v.cursor.run == from.run {
		v.cursor.moveTo(f.run)
		v.cursor.put(f.start)
		v.wakeUp()
	}
	return nil
}

// moveTo takes the cursor to a fork's run, which has no world to give breakpoints to.
func (c *cursor) moveTo(r *run) {
	r.watch(+1, nil)
	c.run.watch(-1, nil)
	*c = cursor{run: r, agent: c.agent}
}

// followFork reruns the watched fork after an edit, and keeps the cursor at its
// moment in the latest rerun. It returns nil if no fork is watched.
func (c *cursor) followFork(project *asset.Project) *wire.ForkView {
	if c.run == nil || c.run.fork == nil {
		return nil
	}
	f := c.run.fork
	f.change(func(w *wish) bool {
		edited := w.workspace != project
		w.workspace = project
		return edited
	})
	f.mu.Lock()
	defer f.mu.Unlock()
	if old := *c; f.run != old.run {
		step := f.start
		if frame := old.run.recording.Moment(old.step).Frame; frame > f.point.At.Frame {
			step = f.run.recording.AtFrame(frame).Step
		}
		c.moveTo(f.run)
		c.put(step)
		c.landings = old.landings
	}
	return f.view
}

// changeFork adds a change at the cursor.
func (v *Viewer) changeFork(cue asset.Cue) error {
	if cue.Input != nil {
		return errors.New("A fork plays the recorded steering again. Go back to the original run to steer.")
	}
	return v.withFork(func(c *cursor, w *wish) error {
		if len(w.cues) >= MaxForkChanges {
			return fmt.Errorf("The limit of %d changes in a fork has been reached. Take one back, or fork this fork.", MaxForkChanges)
		}
		place := c.run.recording.CueAfter(c.step)
		if cue.Frame, cue.Step = place.Frame, place.Step; cue.Frame < c.run.fork.point.At.Frame {
			cue.Frame, cue.Step = c.run.fork.point.At.Frame, 0
		}
		w.cues = append(slices.Clone(w.cues), cue)
		return nil
	})
}

// UndoForkChange takes back one of the watched fork's changes.
func (v *Viewer) UndoForkChange(index int) error {
	return v.withFork(func(_ *cursor, w *wish) error {
		if index < 0 || index >= len(w.cues) {
			return errors.New("That change has been taken back already.")
		}
		w.cues = slices.Delete(slices.Clone(w.cues), index, index+1)
		return nil
	})
}

func (v *Viewer) withFork(alter func(*cursor, *wish) error) error {
	return v.with(func(c *cursor) (err error) {
		if c.run.fork == nil {
			return errNoFork
		}
		c.run.fork.change(func(w *wish) bool {
			err = alter(c, w)
			return err == nil
		})
		return err
	})
}

// OriginalTimeline lays out the run that the watched fork left.
func (v *Viewer) OriginalTimeline(q debugger.TimelineQuery) (debugger.Timeline, error) {
	r, err := v.watching()
	if err != nil || r.fork == nil {
		return debugger.Timeline{}, errNoFork
	}
	return r.fork.original.Timeline(q), nil
}

// forkable reports whether a run can be forked at a step.
func (r *run) forkable(step int) bool {
	_, saved := r.recording.Snapshot(step)
	return saved && (r.revive != nil || r.recording.Scenario() != nil)
}

// originalStep returns the step of the original whose picture goes with one of the fork's.
func (f *fork) originalStep(recording *debugger.Recording, at debugger.Moment) int {
	if recording.AtFrame(at.Frame).Step != at.Step {
		at.Frame--
	}
	return f.original.AtFrame(at.Frame).Step
}
