package playback

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/lab"
)

const (
	// liftDelay is how long a game stays paused with nobody watching: enough to reload the page.
	liftDelay = 3 * time.Second
	// hostPatience is how long a call waits for a world's loop. A game's may be stopped altogether.
	hostPatience = 5 * time.Second
)

var errHostBusy = errors.New("The world's loop is not answering. The change will be made when it runs again.")

// run is a recording, and the world that is adding to it, if there still is one.
type run struct {
	// info does not change, but for what describe says.
	info      wire.RunInfo
	recording *debugger.Recording
	// debugger is nil for a recording, and simulation for a game too.
	debugger   *debugger.Debugger
	simulation *simulation
	// fork is set for a fork's run, and revive for a game that can be forked.
	fork   *fork
	revive lab.Revive
	work   *sync.WaitGroup
	// life ends when the world does.
	life   context.Context
	cancel context.CancelFunc

	mu       sync.Mutex
	notes    notes
	watchers int
	left     time.Time
	lift     *time.Timer
	// reloading is set while the world has yet to take a project. next waits behind it.
	reloading bool
	next      *asset.Project
}

// notes are what a view says of a run, besides what its debugger does.
type notes struct {
	name           string
	source         asset.Ref
	speed          float64
	stale, warning string
}

func newRun(info wire.RunInfo, recording *debugger.Recording, d *debugger.Debugger) *run {
	info.ID, info.Started = cmp.Or(info.ID, asset.NewID()), time.Now().UnixMilli()
	r := &run{info: info, recording: recording, debugger: d, left: time.Now()}
	r.notes = notes{name: info.Name, source: info.Source, speed: 1, warning: recording.Warning()}
	r.life, r.cancel = context.WithCancel(context.Background())
	if d == nil {
		r.cancel()
	}
	return r
}

func (r *run) ended() bool { return r.life.Err() != nil }

func (r *run) end() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.info.Kind == wire.RunGame && !r.ended() {
		r.release()
	}
	r.cancel()
}

// release lets a game run as if there were no debugger.
func (r *run) release() {
	if r.lift != nil {
		r.lift.Stop()
	}
	r.debugger.SetBreakpoints(nil)
	r.debugger.Resume()
}

func (r *run) read() notes {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.notes
}

func (r *run) note(change func(*notes)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.notes)
}

func (r *run) describe() wire.RunInfo {
	info, notes := r.info, r.read()
	info.Name, info.Source = notes.name, notes.source
	if info.Kind == wire.RunGame && r.ended() {
		info.Kind = wire.RunRecorded
	}
	return info
}

// status is the debugger's, with an ended world counted as neither paused nor running.
func (r *run) status() (status debugger.Status, running bool) {
	if r.debugger == nil {
		return status, false
	}
	status = r.debugger.Status()
	if r.ended() {
		status.Paused = false
		return status, false
	}
	return status, !status.Paused
}

// watch counts a viewer that comes or goes.
func (r *run) watch(by int, list *breakpoints) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.watchers += by
	r.left = time.Now()
	if r.lift != nil {
		r.lift.Stop()
	}
	if r.watchers == 0 && r.info.Kind == wire.RunGame && !r.ended() {
		r.lift = time.AfterFunc(liftDelay, r.liftIfAlone)
	}
	r.armLocked(list)
}

func (r *run) liftIfAlone() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.watchers == 0 && !r.ended() {
		r.release()
	}
}

// arm gives a watched world the breakpoints, which also wakes its loop.
func (r *run) arm(list *breakpoints) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.armLocked(list)
}

func (r *run) armLocked(list *breakpoints) {
	if r.watchers > 0 && !r.ended() {
		r.debugger.SetBreakpoints(list.all())
	}
}

func (r *run) watched() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.watchers > 0
}

// idleSince says when the last viewer left a run that may be dropped. A live game may not.
func (r *run) idleSince() (time.Time, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.left, r.watchers == 0 && (r.info.Kind != wire.RunGame || r.ended())
}

// reload hands the world a project, and returns at once. Edits that come faster than it takes them are merged.
func (r *run) reload(project *asset.Project) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ended() {
		return
	}
	if r.reloading {
		r.next = project
		return
	}
	r.reloading = true
	done := r.debugger.Reload(project)
	r.work.Go(func() {
		for done != nil {
			select {
			case <-r.life.Done():
				return
			case err := <-done:
				done = r.reloaded(err)
			}
		}
	})
}

func (r *run) reloaded(err error) (next <-chan error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.notes.stale = ""; err != nil && !errors.Is(err, debugger.ErrClosed) {
		r.notes.stale = firstProblem(err)
	}
	if r.reloading = r.next != nil; r.reloading {
		next, r.next = r.debugger.Reload(r.next), nil
	}
	return next
}

// await waits for the answer of the world's loop.
func (r *run) await(done <-chan error) error {
	timer := time.NewTimer(hostPatience)
	defer timer.Stop()
	select {
	case err := <-done:
		return err
	case <-r.life.Done():
		return errEnded
	case <-timer.C:
		return errHostBusy
	}
}

// settle waits until the world's status shows all that was asked of it so far.
func (r *run) settle() {
	// A loop that does not answer has nothing new to show.
	_ = r.await(r.debugger.Do(func() error { return nil }))
}
