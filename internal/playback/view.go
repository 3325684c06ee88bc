package playback

import (
	"context"
	"reflect"
	"time"

	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/picture"
)

const (
	// viewInterval is the time between two views of a run that is going.
	viewInterval = time.Second / 30
	// viewShare is the inverse of the share of a core that one viewer may take.
	viewShare = 4
	// maxFrameSteps is how far back an agent's steps in one frame are counted.
	maxFrameSteps = 500
)

// Screen takes a viewer's news to its browser. View may wait until the browser
// is ready for more; nothing is made for it meanwhile, and nothing else waits.
type Screen struct {
	Catalog func(wire.RunCatalog)
	Scenery func(wire.Scenery)
	View    func(*wire.RunView)
}

// sight is all that a view is made from. While it stays the same, none is sent.
type sight struct {
	cursor cursor
	world  *picture.View
	extent debugger.Extent
	status debugger.Status
	notes  notes
	fork   *wire.ForkView

	running, ended bool
}

func (s *sight) same(other *sight) bool {
	return s.cursor == other.cursor && s.world == other.world && s.extent == other.extent && s.notes == other.notes && s.fork == other.fork &&
		s.running == other.running && s.ended == other.ended && reflect.DeepEqual(s.status, other.status)
}

// Serve sends news until ctx ends, beginning with how things stand.
func (v *Viewer) Serve(ctx context.Context, screen Screen) {
	painter := painter{library: v.manager.workspace.Library(), show: screen.Scenery}
	defer painter.close()
	var shown *sight
	for ctx.Err() == nil {
		if v.catalogStale.Swap(false) {
			// A list of recordings that cannot be read is empty, and saving one says why.
			catalog, _ := v.manager.catalog()
			screen.Catalog(catalog)
		}
		began, now := time.Now(), v.look()
		var cost time.Duration
		if shown == nil || !now.same(shown) {
			view := now.view()
			painter.paint(now, view)
			cost, shown = time.Since(began), now
			screen.View(view)
		}
		var next <-chan time.Time
		if now.cursor.run != nil {
			next = time.After(max(viewInterval, viewShare*cost) - time.Since(began))
		}
		select {
		case <-ctx.Done():
		case <-v.wake:
		case <-next:
		}
	}
}

func (v *Viewer) look() *sight {
	v.mu.Lock()
	defer v.mu.Unlock()
	fork := v.cursor.followFork(v.manager.workspace.Project())
	r := v.cursor.run
	if r == nil {
		return &sight{}
	}
	v.cursor.play(v.manager.breakpoints)
	s := &sight{world: v.world, notes: r.read(), fork: fork}
	// A stop that comes after the status is read must not show as a pause with the cursor elsewhere.
	s.status, s.running = r.status()
	// A fork has run already, but can still be changed.
	s.ended = !s.running && !s.status.Paused && fork == nil
	v.cursor.catchUp()
	s.cursor, s.extent = v.cursor, r.recording.Extent()
	return s
}

func (s *sight) view() *wire.RunView {
	c := &s.cursor
	if c.run == nil {
		return nil
	}
	recording := c.run.recording
	view := &wire.RunView{
		Run: c.run.describe(), Cursor: wire.Cursor{Run: c.run.info.ID, Agent: c.agent}, Extent: s.extent,
		Speed: s.notes.speed, Stale: s.notes.stale, Warning: s.notes.warning,
		Running: s.running, Ended: s.ended, Replaying: c.replaying(), Past: c.past,
		Stop: c.stop, Landings: c.landings, Breakpoints: s.status.Breakpoints,
		Moment: recording.Moment(min(c.step, s.extent.Last.Step)),
	}
	view.Before = s.status.Paused && !c.past && view.Moment.Frame > s.status.Stop.Frame
	view.Fork, view.Forkable = s.fork, c.run.forkable(view.Moment.Step)
	if state, err := recording.State(c.agent, view.Moment.Step); err == nil {
		view.State = &state
	}
	if c.past {
		view.Cursor.Step = &view.Moment.Step
		now, _ := recording.State(c.agent, s.extent.Last.Step) // an agent that has gone has no keys
		for _, key := range now.Keys {
			view.Now = append(view.Now, key.KeyValue)
		}
	}
	if c.step != atEnd && !c.replaying() {
		view.Entry, view.Nth, view.Of = stepInFrame(recording, c.agent, view.Moment)
	}
	return view
}

// stepInFrame returns the agent's step at a moment, if it has one then, and its place among those of the frame.
func stepInFrame(recording *debugger.Recording, agent int, at debugger.Moment) (entry *debugger.Entry, nth, of int) {
	query := debugger.StepQuery{Agent: agent, To: recording.AtFrame(at.Frame).Step, Limit: maxFrameSteps, Unfolded: true}
	for _, line := range recording.Steps(query) {
		if line.Frame != at.Frame || line.Kind == "hit" {
			continue
		}
		if of++; line.Step == at.Step {
			entry, nth = &line, of
		}
	}
	if entry == nil {
		return nil, 0, 0
	}
	return entry, nth, of
}
