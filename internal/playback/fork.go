package playback

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/lab"
)

// fork runs a recorded moment on with the designer's changes. Each rerun is an
// ended run under the same id, which takes the place of the one before.
type fork struct {
	manager *Manager
	revive  lab.Revive
	point   *lab.Fork
	// control is the fork with no change. original is its recording, which may reach
	// further than the run that was forked, or else that run's if the two diverge.
	control  *lab.Rerun
	original *debugger.Recording

	mu     sync.Mutex
	run    *run
	start  int
	view   *wire.ForkView
	wanted wish
	// cancel ends the rerun that is under way.
	cancel context.CancelFunc
}

// wish is what a fork should be run with.
type wish struct {
	workspace *asset.Project
	cues      []asset.Cue
}

// openFork runs a fork with no change, to see whether it diverges, and then with the assets as they are now.
func (m *Manager) openFork(ctx context.Context, from *run, step int) (*fork, error) {
	point, err := lab.NewFork(from.recording, step, m.workspace.Library())
	if from.revive != nil {
		point, err = lab.NewGameFork(from.recording, step, from.revive)
	}
	if err != nil {
		return nil, err
	}
	control, err := runFork(ctx, point, lab.Change{})
	if err != nil {
		return nil, errors.New(firstProblem(err))
	}
	f := &fork{manager: m, revive: from.revive, point: point, control: control, original: control.Recording, cancel: func() {}}
	f.view = &wire.ForkView{Original: from.info.ID, At: point.At}
	if divergence, diverges := from.recording.Compare(control.Recording); diverges {
		f.view.Divergence, f.original = withoutSteps(divergence), from.recording
	}
	f.run, f.start = f.newRun(wire.RunInfo{Name: "Fork of " + from.read().name, Kind: wire.RunRecorded}, control), control.Start
	f.wanted.workspace = m.workspace.Project()
	f.rerun(ctx, f.wanted)
	return f, m.add(f.run, nil)
}

func (f *fork) newRun(info wire.RunInfo, rerun *lab.Rerun) *run {
	r := newRun(info, rerun.Recording, nil)
	r.fork, r.revive = f, f.revive
	return r
}

// change alters what is wanted, and if it did, runs the fork again in the background.
func (f *fork) change(alter func(*wish) bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !alter(&f.wanted) {
		return
	}
	f.cancel()
	view, wanted := *f.view, f.wanted
	view.Busy, view.Cues = true, wanted.cues
	ctx, cancel := context.WithCancel(f.manager.life)
	f.view, f.cancel = &view, cancel
	f.manager.inBackground(func() { f.rerun(ctx, wanted) })
}

func (f *fork) rerun(ctx context.Context, wanted wish) {
	project, edited := f.manager.overlay(f.point.Project(), wanted.workspace)
	rerun, err := runFork(ctx, f.point, lab.Change{Project: project, Cues: wanted.cues})
	var difference *debugger.Difference
	if err == nil {
		if found, differs := f.original.Compare(rerun.Recording); differs {
			difference = withoutSteps(found)
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if ctx.Err() != nil {
		return
	}
	view := *f.view
	f.view, view.Busy, view.Problem = &view, false, ""
	if err != nil {
		view.Problem = firstProblem(err)
		return
	}
	view.Reruns, view.Edited, view.Difference, view.Figures = view.Reruns+1, edited, difference, nil
	for i, figure := range rerun.Figures {
		if i < len(f.control.Figures) && f.control.Figures[i].Name == figure.Name {
			view.Figures = append(view.Figures, wire.ForkFigure{Name: figure.Name, Unit: figure.Unit, Original: f.control.Figures[i].Value, Fork: figure.Value})
		}
	}
	next := f.newRun(f.run.describe(), rerun)
	next.info.Started, next.notes.speed = f.run.info.Started, f.run.read().speed
	f.manager.replace(f.run, next)
	f.run, f.start = next, rerun.Start
}

// runFork keeps a world's fault from stopping the server.
func runFork(ctx context.Context, point *lab.Fork, change lab.Change) (rerun *lab.Rerun, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			slog.Error("panic: a fork", "fault", fault, "stack", string(debug.Stack()))
			err = fmt.Errorf("The world failed (%v); the server's log has the details.", fault)
		}
	}()
	return point.Run(ctx, change)
}

// overlay gives a recording's project the workspace's assets, and lists those that this changed.
// What the workspace lacks is kept, so that a recording from elsewhere forks too.
func (m *Manager) overlay(recorded, workspace *asset.Project) (*asset.Project, []asset.Ref) {
	var edited []asset.Ref
	for _, now := range workspace.All() {
		then := recorded.Get(now.Ref())
		if then != nil && then != now && now.Ref().Kind != asset.KindScenario && !bytes.Equal(asset.Marshal(then), asset.Marshal(now)) {
			edited = append(edited, now.Ref())
		}
	}
	for _, then := range recorded.All() {
		if now := m.presentName(then.Ref()); now.Kind != asset.KindScenario && workspace.Get(then.Ref()) == nil && workspace.Get(now) != nil {
			recorded, edited = recorded.Without(then.Ref()), append(edited, now)
		}
	}
	if edited == nil {
		return recorded, nil
	}
	return recorded.With(workspace.All()...), edited
}

// EditedSince reports whether a recording ran, at any time, on other assets than a project's.
func (m *Manager) EditedSince(recording *debugger.Recording, project *asset.Project) bool {
	first, _ := recording.Snapshot(0) // The project is given even where there is no snapshot.
	differs := func(then *asset.Project) bool {
		_, edited := m.overlay(then, project)
		return edited != nil
	}
	return differs(first.Project) || slices.ContainsFunc(first.Inputs, func(i debugger.Input) bool { return i.Project != nil && differs(i.Project) })
}

// withoutSteps takes the links to steps out of the original's side, since the cursor is in the fork.
func withoutSteps(d debugger.Difference) *debugger.Difference {
	for _, sentence := range d.Sides[0].Why.Sentences {
		for i := range sentence.Phrases {
			sentence.Phrases[i].Step = nil
		}
	}
	return &d
}

func (m *Manager) inBackground(work func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.closed {
		m.work.Go(work)
	}
}

func (m *Manager) replace(old, next *run) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := slices.Index(m.runs, old); i >= 0 {
		m.runs[i] = next
	}
}
