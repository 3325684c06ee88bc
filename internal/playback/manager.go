// Package playback holds the runs that browsers watch: simulations on the
// server's own goroutines, games that keep their loop, and opened recordings.
//
// A [Manager] owns the runs, the breakpoints and the saved recordings. Each
// browser has a [Viewer], whose cursor reads a run's recording; watching live
// is having that cursor at the end. No viewer can hold up a world.
package playback

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/internal/workspace"
	"github.com/espalier-bt/espalier/lab"
)

// MaxRuns is how many runs and opened recordings are held. The one that has
// gone unwatched for longest makes room for the next.
const MaxRuns = 6

var (
	errGone     = errors.New("That run is no longer kept. Runs end with the server; save a recording to keep one.")
	errNoRun    = errors.New("Nothing is running. Press Run first.")
	errEnded    = errors.New("This run has ended, so it cannot be changed. Run it again.")
	errStopping = errors.New("The server is stopping.")
)

// Manager is safe for concurrent use.
type Manager struct {
	workspace   *workspace.Workspace
	breakpoints *breakpoints
	unsubscribe func()
	work        sync.WaitGroup
	// life ends when the manager is closed.
	life context.Context
	stop context.CancelFunc

	mu      sync.Mutex
	closed  bool
	runs    []*run
	viewers map[*Viewer]struct{}
	// project is the one that the last edit left.
	project *asset.Project
	// renames holds old and new names, in order.
	renames [][2]asset.Ref
}

// New makes a manager for a workspace. Close it before the workspace.
func New(w *workspace.Workspace) *Manager {
	m := &Manager{workspace: w, project: w.Project(), viewers: map[*Viewer]struct{}{}}
	m.life, m.stop = context.WithCancel(context.Background())
	m.breakpoints = loadBreakpoints(w.Store())
	m.unsubscribe = w.Subscribe(m.edited)
	return m
}

// Close ends the simulations, and lets the games run on.
func (m *Manager) Close() {
	m.unsubscribe()
	m.stop()
	m.mu.Lock()
	runs := m.runs
	m.runs, m.closed = nil, true
	m.mu.Unlock()
	for _, r := range runs {
		r.end()
	}
	m.work.Wait()
}

// edited is called while edits wait, so it only hands work to others.
func (m *Manager) edited(project *asset.Project) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if from, to, found := renameIn(m.project, project); found {
		m.followRename(from, to)
	}
	for _, r := range m.runs {
		r.reload(project)
	}
	before := m.project
	if m.project = project; m.breakpoints.follow(before, project) {
		m.work.Go(m.breakpointsMoved)
	}
}

// Attach offers a game's world to browsers, which open it by themselves. Saved
// edits reach it through its debugger. Breakpoints hold only while a browser
// watches, and a pause lifts soon after the last one has gone. With revive,
// which may be nil, a game whose debugger has snapshots can be forked.
func (m *Manager) Attach(name string, d *debugger.Debugger, revive lab.Revive) (detach func(), err error) {
	r := newRun(wire.RunInfo{Name: name, Kind: wire.RunGame}, d.Recording(), d)
	r.revive = revive
	if err := m.add(r, nil); err != nil {
		return nil, err
	}
	return func() {
		r.end()
		m.announce()
	}, nil
}

// Open offers a recording to browsers, and returns the id that they watch it by.
func (m *Manager) Open(name string, recording *debugger.Recording) (string, error) {
	r := newRun(wire.RunInfo{Name: name, Kind: wire.RunRecorded}, recording, nil)
	return r.info.ID, m.add(r, nil)
}

// add lists a run and starts its loop, if it has one. Its world gets the latest project, unless it was made from that.
func (m *Manager) add(r *run, madeFrom *asset.Project) error {
	defer m.announce()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed {
		return errStopping
	}
	if err := m.makeRoom(); err != nil {
		return err
	}
	r.work = &m.work
	m.runs = append(m.runs, r)
	if project := m.workspace.Project(); project != madeFrom {
		r.reload(project)
	}
	if r.simulation != nil {
		m.work.Go(r.simulation.loop)
	}
	return nil
}

func (m *Manager) makeRoom() error {
	if len(m.runs) < MaxRuns {
		return nil
	}
	oldest, since := -1, time.Time{}
	for i, r := range m.runs {
		if left, idle := r.idleSince(); idle && (oldest < 0 || left.Before(since)) {
			oldest, since = i, left
		}
	}
	if oldest < 0 {
		return fmt.Errorf("The limit of %d runs and recordings open at once has been reached. Stop one in another page.", MaxRuns)
	}
	m.runs[oldest].end()
	m.runs = slices.Delete(m.runs, oldest, oldest+1)
	return nil
}

func (m *Manager) held(id string) *run {
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := slices.IndexFunc(m.runs, func(r *run) bool { return r.info.ID == id }); i >= 0 {
		return m.runs[i]
	}
	return nil
}

// find returns a run, opening it if it is a saved recording.
func (m *Manager) find(id string) (*run, error) {
	if r := m.held(id); r != nil {
		return r, nil
	}
	if number, saved := savedNumber(id); saved {
		return m.openSaved(number)
	}
	return nil, errGone
}

// announce tells every viewer that the catalog has changed.
func (m *Manager) announce() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for v := range m.viewers {
		v.catalogStale.Store(true)
		v.wakeUp()
	}
}

func (m *Manager) catalog() (wire.RunCatalog, error) {
	catalog := wire.RunCatalog{Breakpoints: m.breakpoints.all()}
	m.mu.Lock()
	for _, r := range m.runs {
		if _, saved := savedNumber(r.info.ID); !saved {
			catalog.Runs = append(catalog.Runs, r.describe())
		}
	}
	m.mu.Unlock()
	stored, err := m.workspace.Store().Recordings()
	for _, s := range stored {
		catalog.Saved = append(catalog.Saved, wire.SavedRecording{ID: savedID(s.ID), Name: s.Name, Bytes: s.Size, Saved: s.Created})
	}
	return catalog, err
}

func (m *Manager) drop(id string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.runs = slices.DeleteFunc(m.runs, func(r *run) bool { return r.info.ID == id })
}
