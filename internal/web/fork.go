package web

import (
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/playback"
	"github.com/espalier-bt/espalier/internal/wire"
)

func (s *Server) forkMethods() {
	handleSlow(s, wire.ForkRun, func(c *conn, _ wire.None) (wire.None, error) {
		return wire.None{}, c.viewer().Fork(c.ctx)
	})
	steer(s, wire.UndoForkChange, func(v *playback.Viewer, p wire.ForkChange) error { return v.UndoForkChange(p.Index) })
	handleSlow(s, wire.OriginalTimeline, func(c *conn, q debugger.TimelineQuery) (debugger.Timeline, error) {
		return c.viewer().OriginalTimeline(q)
	})
}
