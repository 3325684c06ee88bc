package playback

import (
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/lab"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
)

// painter makes one viewer's pictures of the world: from the live world, from
// what a game recorded, or by playing a simulation again up to the cursor.
type painter struct {
	library *runtime.Library
	show    func(wire.Scenery)

	run *run
	// player is made when the past is first asked for.
	player     *lab.Player
	hasScenery bool
}

func (p *painter) close() {
	if p.player != nil {
		p.player.Close()
	}
	p.player, p.hasScenery = nil, false
}

// paint adds the picture to a view, after sending the run's scenery if it has yet to go.
func (p *painter) paint(s *sight, view *wire.RunView) {
	if p.run != s.cursor.run {
		p.close()
		p.run = s.cursor.run
	}
	if p.run == nil {
		return
	}
	if !p.hasScenery {
		p.hasScenery = true
		p.show(wire.Scenery{Run: p.run.info.ID, Scenery: p.scenery(view.Moment.Step)})
	}
	if s.world == nil {
		return
	}
	if whole, drawn := p.draw(view); drawn {
		fitted := whole.Fit(*s.world, view.Cursor.Agent)
		view.Picture = &fitted
	}
}

func (p *painter) scenery(step int) picture.Scenery {
	if scenery := p.run.recording.Scenery(); scenery != nil {
		return *scenery
	}
	if p.run.recording.Scenario() != nil {
		if world, err := p.replayer().Seek(step); err == nil {
			return world.Scenery()
		}
	}
	return picture.Scenery{}
}

func (p *painter) replayer() *lab.Player {
	if p.player == nil {
		p.player = lab.NewPlayer(p.run.recording, p.library)
	}
	return p.player
}

func (p *painter) draw(view *wire.RunView) (picture.Picture, bool) {
	r := p.run
	if r.recording.Scenario() == nil {
		return r.recording.Picture(view.Moment.Step)
	}
	if r.simulation != nil && !view.Past {
		canvas := picture.NewCanvas(view.Cursor.Agent)
		draw := func() error {
			r.simulation.world.Draw(canvas)
			return nil
		}
		if r.await(r.debugger.Do(draw)) == nil {
			return canvas.Picture(), true
		}
	}
	// A recording whose nodes this program lacks cannot be played again, and has no picture.
	world, err := p.replayer().Seek(view.Moment.Step)
	if err != nil {
		return picture.Picture{}, false
	}
	canvas := picture.NewCanvas(view.Cursor.Agent)
	world.Draw(canvas)
	return canvas.Picture(), true
}
