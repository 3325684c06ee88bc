package web

import (
	"sync"

	"github.com/espalier-bt/espalier/internal/playback"
	"github.com/espalier-bt/espalier/internal/wire"
)

// watcher is a connection's cursor in the runs, made when it is first needed.
type watcher struct {
	made, serving sync.Once
	viewer        *playback.Viewer
}

func (c *conn) viewer() *playback.Viewer {
	c.watcher.made.Do(func() { c.watcher.viewer = c.server.playback.NewViewer() })
	return c.watcher.viewer
}

// leaveRuns is called once the connection's calls have all returned.
func (c *conn) leaveRuns() {
	if c.watcher.viewer != nil {
		c.watcher.viewer.Close()
	}
}

func (c *conn) serveViews() {
	screen := playback.Screen{
		Catalog: func(catalog wire.RunCatalog) {
			pushLatest(c, wire.RunCatalogs, func() wire.RunCatalog { return catalog })
		},
		Scenery: func(scenery wire.Scenery) { pushLatest(c, wire.RunScenery, func() wire.Scenery { return scenery }) },
		View:    c.showView,
	}
	serve := func() error {
		c.viewer().Serve(c.ctx, screen)
		return nil
	}
	c.watcher.serving.Do(func() {
		c.work.Go(func() {
			// A recording that cannot be shown is left, so that the page goes on working.
			for c.server.contain("a view of a run", serve) != nil {
				_ = c.viewer().Watch(wire.Cursor{}) // leaving cannot fail
			}
		})
	})
}

// showView waits until the view is being written, so that no more are made for a stalled browser.
func (c *conn) showView(view *wire.RunView) {
	taken := make(chan struct{})
	pushLatest(c, wire.RunViews, func() *wire.RunView {
		close(taken)
		return view
	})
	select {
	case <-taken:
	case <-c.ctx.Done():
	}
}
