package playback

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/picture"
)

// Viewer is one browser's cursor. What its methods bring about is told by [Viewer.Serve].
type Viewer struct {
	manager      *Manager
	wake         chan struct{}
	catalogStale atomic.Bool

	mu     sync.Mutex
	cursor cursor
	world  *picture.View
}

// NewViewer makes a viewer that watches nothing. Close it when its browser has gone.
func (m *Manager) NewViewer() *Viewer {
	v := &Viewer{manager: m, wake: make(chan struct{}, 1)}
	v.catalogStale.Store(true)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.viewers[v] = struct{}{}
	return v
}

// Close leaves the run.
func (v *Viewer) Close() {
	v.enter(cursor{})
	v.manager.mu.Lock()
	defer v.manager.mu.Unlock()
	delete(v.manager.viewers, v)
}

func (v *Viewer) wakeUp() {
	select {
	case v.wake <- struct{}{}:
	default:
	}
}

func (v *Viewer) enter(next cursor) {
	defer v.wakeUp()
	v.mu.Lock()
	defer v.mu.Unlock()
	if next.run != nil {
		next.run.watch(+1, v.manager.breakpoints)
	}
	if v.cursor.run != nil {
		v.cursor.run.watch(-1, v.manager.breakpoints)
	}
	v.cursor = next
}

// with works on the cursor, once that has caught up with the world.
func (v *Viewer) with(work func(*cursor) error) error {
	defer v.wakeUp()
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.cursor.run == nil {
		return errNoRun
	}
	v.cursor.catchUp()
	return work(&v.cursor)
}

// Watch puts the cursor in a run or a saved recording, or with no run takes it out.
func (v *Viewer) Watch(at wire.Cursor) error {
	if at.Run == "" {
		v.enter(cursor{})
		return nil
	}
	r, err := v.manager.find(at.Run)
	if err != nil {
		return err
	}
	v.enter(join(r, at))
	return nil
}

// Start runs something and watches it. It ends the run that this viewer alone was watching.
func (v *Viewer) Start(start wire.RunStart) error {
	r, err := v.manager.simulate(start)
	if err != nil {
		return err
	}
	old, _ := v.watching()
	v.enter(cursor{run: r, step: atEnd})
	if old != nil && old.simulation != nil && !old.watched() {
		old.end()
	}
	return nil
}

// Stop ends a simulation for everyone who watches it, and leaves it.
func (v *Viewer) Stop() error {
	r, err := v.watching()
	if err != nil {
		return err
	}
	if r.simulation == nil {
		return errors.New("Only a run that was started here can be stopped.")
	}
	r.end()
	v.enter(cursor{})
	return nil
}

// Pause stops the world, and the cursor if it is playing through the past.
func (v *Viewer) Pause() error {
	return v.with(func(c *cursor) error {
		c.pause()
		return nil
	})
}

// Move steps or continues from the cursor, for its agent.
func (v *Viewer) Move(move debugger.Move) error {
	return v.with(func(c *cursor) error {
		c.move(move, v.manager.breakpoints)
		return nil
	})
}

// Seek moves the cursor, and leaves the world as it is.
func (v *Viewer) Seek(to wire.Seek) error {
	return v.with(func(c *cursor) error {
		c.seek(to)
		return nil
	})
}

// SetSpeed sets the speed of the run, for all who watch it.
func (v *Viewer) SetSpeed(speed float64) error {
	if err := checkSpeed(speed); err != nil {
		return err
	}
	return v.with(func(c *cursor) error {
		c.run.note(func(n *notes) { n.speed = speed })
		return nil
	})
}

// Change does something to the world now, and brings the cursor to the present to see it.
func (v *Viewer) Change(cue asset.Cue) error {
	r, err := v.watching()
	if err != nil {
		return err
	}
	if r.fork != nil {
		return v.changeFork(cue)
	}
	if r.ended() {
		return errEnded
	}
	before, _ := r.status()
	if err := r.await(r.debugger.Cue(cue)); err != nil {
		return errors.New(firstProblem(err))
	}
	return v.with(func(c *cursor) error {
		// The change may have led to a breakpoint already, and the cursor belongs there.
		if c.stops == before.Stops || c.stop == nil {
			c.followEnd()
		}
		return nil
	})
}

// ViewWorld says which part of the world to send pictures of, or with nil to send none.
func (v *Viewer) ViewWorld(view *picture.View) {
	defer v.wakeUp()
	v.mu.Lock()
	defer v.mu.Unlock()
	v.world = view
}

func (v *Viewer) watching() (*run, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.cursor.run == nil {
		return nil, errNoRun
	}
	return v.cursor.run, nil
}

// Recording returns the watched run's recording, to ask questions of.
func (v *Viewer) Recording() (*debugger.Recording, error) {
	r, err := v.watching()
	if err != nil {
		return nil, err
	}
	return r.recording, nil
}
