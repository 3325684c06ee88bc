package debugger

import (
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/picture"
)

// Input is something that the designer did to the run: a cue, or an edit that reached it.
type Input struct {
	// Step is the first step after it.
	Step int
	// Cue has the frame, and the place in it, also for an edit.
	Cue asset.Cue
	// Project is the edited assets, or nil for a cue.
	Project *asset.Project
}

// Inputs returns what the designer did, in order. The first may be an edit from before the extent.
func (r *Recording) Inputs() []Input {
	defer r.unpin()
	return slices.Clone(r.pin().inputs)
}

// CueAfter returns an empty cue with the frame, and the place in it, that come right after a step.
func (r *Recording) CueAfter(step int) asset.Cue {
	v := r.pin()
	defer r.unpin()
	at := v.moment(step)
	begins := v.atFrame(at.Frame - 1)
	if begins.Frame < at.Frame {
		begins.Step++
	}
	return asset.Cue{Frame: at.Frame, Step: at.Step - begins.Step}
}

// follows reports whether the piece's key frame was taken after an input.
func (p *piece) follows(input *Input) bool {
	return input.Step < p.first || input.Cue.Frame < p.chunks[0].frame
}

// inputsFrom keeps the inputs from a piece on, after the edit that held when it began.
func inputsFrom(inputs []Input, p *piece) []Input {
	var kept []Input
	for _, input := range inputs {
		if !p.follows(&input) {
			kept = append(kept, input)
		} else if input.Project != nil {
			kept = append(kept[:0], input)
		}
	}
	return kept
}

// Snapshot is the host's own state between two frames.
type Snapshot struct {
	// Step is the first step after it, and Frame that step's frame.
	Step, Frame int
	Data        []byte
	// Project is the assets that the world was running, and Inputs all that came later.
	Project *asset.Project
	Inputs  []Input
}

// Snapshot returns the latest snapshot from before a step. It reports false if the host gave none.
func (r *Recording) Snapshot(step int) (Snapshot, bool) {
	v := r.pin()
	defer r.unpin()
	i := v.pieceAt(step)
	for i > 0 && v.piece(i).snapshot == nil {
		i--
	}
	p := v.piece(i)
	s := Snapshot{Step: p.first, Frame: p.chunks[0].frame, Data: p.snapshot, Project: r.header.project}
	for _, input := range v.inputs {
		if !p.follows(&input) {
			s.Inputs = append(s.Inputs, input)
		} else if input.Project != nil {
			s.Project = input.Project
		}
	}
	return s, p.snapshot != nil
}

// still is a game's picture of itself after a step.
type still struct {
	Step    int             `json:"step"`
	Picture picture.Picture `json:"picture"`
}

// shapeBytes is about the memory of one shape.
const shapeBytes = 256

func (s *still) bytes() int {
	shapes := 1 + len(s.Picture.Things) + len(s.Picture.Overlay)
	for i := range s.Picture.Bodies {
		shapes += 1 + len(s.Picture.Bodies[i].Extras)
	}
	return shapes * shapeBytes
}

// Picture returns the last picture that a game gave at or before the end of a step's frame.
func (r *Recording) Picture(step int) (picture.Picture, bool) {
	v := r.pin()
	defer r.unpin()
	step = v.atFrame(v.moment(step).Frame).Step
	for i := v.pieceAt(step); i >= 0; i-- {
		for _, s := range slices.Backward(v.piece(i).pictures) {
			if s.Step <= step {
				return s.Picture, true
			}
		}
	}
	return picture.Picture{}, false
}

// Scenery returns what a game gave as the background of its pictures, or nil.
func (r *Recording) Scenery() *picture.Scenery { return r.header.scenery }
