// Package circuit is the physics of a race: a closed track, and cars that grip
// and slide on it. It knows nothing of who drives them.
package circuit

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"sort"

	"github.com/espalier-bt/espalier/sim/internal/plane"
)

const (
	// LaneWidth is in metres, like every length here.
	LaneWidth = 4.0
	// shoulder lies between the outer lanes and the rails.
	shoulder = 1.5
)

// Corner is a point of the track's outline, which a bend of this radius rounds off.
type Corner struct {
	At     plane.Vec
	Radius float64
}

// Piece is a straight or a bend of the centre line.
type Piece struct {
	Length float64
	// Curvature is 1 / radius, and positive for a bend to the right.
	Curvature float64
	start     float64
	from      plane.Vec
	heading   float64
}

// Track is a closed road. A place on it is a distance along the centre line,
// which goes on rising lap after lap, and an offset to the right of that line.
type Track struct {
	Lanes  int
	Length float64
	pieces []Piece
	// turn is the change of heading in one lap.
	turn  float64
	start float64
}

// NewTrack rounds off an outline. Distance 0 is start metres after the first corner's bend.
func NewTrack(corners []Corner, lanes int, start float64) (*Track, error) {
	t := &Track{Lanes: lanes, start: start}
	n := len(corners)
	if n < 3 {
		return nil, errors.New("a track needs at least 3 corners")
	}
	side := func(i int) plane.Vec { return corners[(i+1)%n].At.Sub(corners[i%n].At) }
	bend := func(i int) (angle, cut float64) {
		angle = plane.Turn(side(i+n-1).Angle(), side(i).Angle())
		return angle, corners[i%n].Radius * math.Tan(math.Abs(angle)/2)
	}
	heading := side(0).Angle()
	for i, corner := range corners {
		_, cutHere := bend(i)
		angle, cutNext := bend(i + 1)
		radius, straight := corners[(i+1)%n].Radius, side(i).Len()-cutHere-cutNext
		if least := t.HalfWidth() + LaneWidth; radius < least {
			return nil, fmt.Errorf("corner %d needs a radius of at least %v m for %d lanes", (i+1)%n, least, lanes)
		}
		if straight < -1e-6 || side(i).Len() < 1 {
			return nil, fmt.Errorf("corners %d and %d are too close for their radii; move them apart", i, (i+1)%n)
		}
		from := corner.At.Add(side(i).Unit().Scale(cutHere))
		t.add(Piece{Length: straight, from: from, heading: heading})
		t.add(Piece{
			Length: math.Abs(angle) * radius, Curvature: math.Copysign(1/radius, angle),
			from: from.Add(side(i).Unit().Scale(straight)), heading: heading,
		})
		heading += angle
	}
	t.turn = heading - side(0).Angle()
	return t, nil
}

func (t *Track) add(p Piece) {
	if p.Length > 1e-6 {
		p.start = t.Length
		t.pieces, t.Length = append(t.pieces, p), t.Length+p.Length
	}
}

// HalfWidth is the distance from the centre line to each rail.
func (t *Track) HalfWidth() float64 { return float64(t.Lanes)*LaneWidth/2 + shoulder }

// Offset returns the middle of a lane. Lane 0 is on the left.
func (t *Track) Offset(lane int) float64 { return (float64(lane) - float64(t.Lanes-1)/2) * LaneWidth }

// Lane returns the lane that is nearest to an offset.
func (t *Track) Lane(offset float64) int {
	return int(plane.Clamp(math.Round(offset/LaneWidth+float64(t.Lanes-1)/2), 0, float64(t.Lanes-1)))
}

// find returns the piece at a distance, how far into it that is, and the laps before it.
func (t *Track) find(along float64) (index int, into, laps float64) {
	along += t.start
	laps = math.Floor(along / t.Length)
	along -= laps * t.Length
	index = max(0, sort.Search(len(t.pieces), func(i int) bool { return t.pieces[i].start > along })-1)
	return index, along - t.pieces[index].start, laps
}

// Heading returns the track's direction. It does not wrap, so a difference is the turn between two places.
func (t *Track) Heading(along float64) float64 {
	i, into, laps := t.find(along)
	return t.pieces[i].heading + t.pieces[i].Curvature*into + laps*t.turn
}

// Point returns where a place on the track is.
func (t *Track) Point(along, offset float64) plane.Vec {
	i, into, _ := t.find(along)
	p := &t.pieces[i]
	forward := plane.Heading(p.heading + p.Curvature*into)
	if p.Curvature == 0 {
		return p.from.Add(forward.Scale(into)).Add(forward.Side().Scale(offset))
	}
	centre := p.from.Add(plane.Heading(p.heading).Side().Scale(1 / p.Curvature))
	return centre.Add(forward.Side().Scale(offset - 1/p.Curvature))
}

// Curvature returns that of the line which keeps an offset.
func (t *Track) Curvature(along, offset float64) float64 {
	i, _, _ := t.find(along)
	return t.pieces[i].CurvatureAt(offset)
}

// CurvatureAt returns that of the line which keeps an offset.
func (p Piece) CurvatureAt(offset float64) float64 {
	return p.Curvature / max(0.1, 1-p.Curvature*offset)
}

// Between returns the shortest way round from one distance to another.
func (t *Track) Between(from, to float64) float64 {
	return to - from - t.Length*math.Round((to-from)/t.Length)
}

// Bends visits the bends that begin within reach, each with the distance to
// it along the line that keeps an offset, which is 0 for the one underfoot.
func (t *Track) Bends(along, offset, reach float64) iter.Seq2[float64, Piece] {
	return func(yield func(float64, Piece) bool) {
		i, into, _ := t.find(along)
		distance := 0.0
		for range t.pieces {
			p := t.pieces[i]
			if distance > reach || p.Curvature != 0 && !yield(distance, p) {
				return
			}
			distance += (p.Length - into) * (1 - p.Curvature*offset)
			i, into = (i+1)%len(t.pieces), 0
		}
	}
}

// Line returns x, y, x, y and so on of the line that keeps an offset between two distances.
func (t *Track) Line(from, to, offset float64) []float64 {
	const bendStep = 0.06 // radians
	var points []float64
	for along := from; ; {
		p := t.Point(min(along, to), offset)
		if points = append(points, p.X, p.Y); along >= to {
			return points
		}
		i, into, _ := t.find(along)
		along += max(0.01, min(t.pieces[i].Length-into, bendStep/math.Abs(t.pieces[i].Curvature)))
	}
}
