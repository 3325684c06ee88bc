package playback_test

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/sim"
)

// game owns its loop, and counts the frames that it draws and those that its world ticks.
type game struct{ drawn, ticked atomic.Int64 }

func playGame(t *testing.T, s *server) (*game, func()) {
	project := s.workspace.Project()
	world, err := sim.New(project, project.Scenario("drill"), sim.Options{Endless: true})
	must(t, err)
	d := debugger.Attach(world.World(), debugger.Options{})
	detach, err := s.Attach("My game", d, nil)
	must(t, err)

	g, quit, over := &game{}, make(chan struct{}), make(chan struct{})
	go func() {
		defer close(over)
		defer world.Close()
		for {
			select {
			case <-quit:
				return
			case <-time.After(time.Second / 60):
			}
			if g.drawn.Add(1); d.Poll() {
				world.Tick()
				g.ticked.Add(1)
			}
		}
	}()
	t.Cleanup(func() {
		close(quit)
		<-over
	})
	return g, detach
}

func (g *game) runsFor(d time.Duration) bool {
	before := g.ticked.Load()
	time.Sleep(d)
	return g.ticked.Load() > before
}

func TestGameIsPausedOnlyWhileWatched(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		s.breakOn("walk")
		g, _ := playGame(t, s)
		time.Sleep(time.Second)
		want(t, "running with no browser", g.runsFor(time.Second), true)

		b := s.browse()
		found := b.listed().Runs[0]
		want(t, "the kind", found.Kind, wire.RunGame)
		must(t, b.Watch(wire.Cursor{Run: found.ID}))
		hit := b.after(time.Second)
		want(t, "the breakpoint that hit", hit.Stop.Breakpoint, "walk")
		drawn := g.drawn.Load()
		want(t, "running at a breakpoint", g.runsFor(time.Second), false)
		want(t, "its own loop goes on", g.drawn.Load() > drawn, true)
		wantError(t, b.Stop(), "started here")

		b.leave()
		want(t, "running while the page reloads", g.runsFor(time.Second), false)
		b = s.browse()
		must(t, b.Watch(hit.Cursor))
		want(t, "the step after the reload", b.after(10*time.Second).Moment, hit.Moment)

		b.leave()
		time.Sleep(5 * time.Second)
		want(t, "running once the browser has gone", g.runsFor(time.Second), true)
	})
}

func TestGameGetsEditsUntilItIsDetached(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		g, detach := playGame(t, s)
		b := s.browse()
		must(t, b.Watch(wire.Cursor{Run: b.listed().Runs[0].ID}))
		s.editNode("flee", func(n *asset.Node) { n.Decorators = nil })
		want(t, "Flee", statusOf(b.after(time.Second), "flee"), "running")

		must(t, b.Pause())
		want(t, "running when paused", g.runsFor(time.Second), false)
		detach()
		want(t, "running when detached", g.runsFor(time.Second), true)
		want(t, "what is left", b.soon().Run.Kind, wire.RunRecorded)
	})
}
