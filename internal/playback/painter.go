package playback

import (
	"github.com/espalier-bt/espalier/debugger"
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
	// past draws the run's recording, and ghosts the original of a fork.
	past, ghosts pastPainter
	hasScenery   bool
}

// pastPainter draws a recording's world.
type pastPainter struct {
	recording *debugger.Recording
	player    *lab.Player
}

func (p *painter) close() {
	p.past.close()
	p.ghosts.close()
}

func (p *pastPainter) close() {
	if p.player != nil {
		p.player.Close()
	}
	*p = pastPainter{}
}

// paint adds the picture to a view, after sending the run's scenery if it has yet to go.
func (p *painter) paint(s *sight, view *wire.RunView) {
	if p.run != s.cursor.run {
		p.close()
		p.run, p.hasScenery = s.cursor.run, false
	}
	if p.run == nil {
		return
	}
	if !p.hasScenery {
		p.hasScenery = true
		p.show(wire.Scenery{Run: p.run.info.ID, Scenery: p.scenery()})
	}
	if s.world == nil {
		return
	}
	if whole, drawn := p.draw(view); drawn {
		fitted := whole.Fit(*s.world, view.Cursor.Agent)
		view.Picture = &fitted
	}
	if fork := p.run.fork; fork != nil && view.Moment.Frame <= fork.original.Moment(atEnd).Frame {
		if whole, drawn := p.ghosts.draw(fork.original, p.library, fork.originalStep(p.run.recording, view.Moment), -1); drawn {
			view.Ghosts = new(picture.Picture{Bodies: whole.Bodies}.Fit(*s.world, view.Cursor.Agent))
		}
	}
}

func (p *painter) scenery() picture.Scenery {
	if scenery := p.run.recording.Scenery(); scenery != nil {
		return *scenery
	}
	return picture.Scenery{}
}

func (p *painter) draw(view *wire.RunView) (picture.Picture, bool) {
	r := p.run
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
	return p.past.draw(r.recording, p.library, view.Moment.Step, view.Cursor.Agent)
}

func (p *pastPainter) draw(recording *debugger.Recording, library *runtime.Library, step, agent int) (picture.Picture, bool) {
	if recording.Scenario() == nil {
		return recording.Picture(step)
	}
	if p.recording != recording {
		p.close()
		p.recording, p.player = recording, lab.NewPlayer(recording, library)
	}
	// A recording whose nodes this program lacks cannot be played again, and has no picture.
	world, err := p.player.Seek(step)
	if err != nil {
		return picture.Picture{}, false
	}
	canvas := picture.NewCanvas(agent)
	world.Draw(canvas)
	return canvas.Picture(), true
}
