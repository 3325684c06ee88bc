// Package picture describes a world in plain shapes, which the World panel draws.
//
// A world reports its [Scenery] once, and what moves on a [Canvas] whenever it
// is asked. Lengths are in metres, x runs right and y down, and angles are in
// radians from the x axis towards the y axis.
package picture

import (
	"math"
	"slices"
)

// Kind is the form of a [Shape].
type Kind string

// The kinds of shape.
const (
	// Circle is centred on X, Y.
	Circle Kind = "circle"
	// Person is a circle that shows which way it faces.
	Person Kind = "person"
	// Box is centred on X, Y, is Length along Angle and Width across it.
	Box Kind = "box"
	// Car is a box that shows which end is its nose.
	Car Kind = "car"
	// Cone reaches Radius from X, Y, and opens Spread about Angle.
	Cone Kind = "cone"
	// Line joins Points. It is Width thick, or a hairline when that is 0.
	Line Kind = "line"
	// Arrow is a line with a head at its last point.
	Arrow Kind = "arrow"
	// Polygon encloses Points.
	Polygon Kind = "polygon"
	// Text is only a Label, at X, Y.
	Text Kind = "text"
	// Readout is a Label in the panel's corner, below the readouts before it. It has no place in the world.
	Readout Kind = "readout"
)

// Color is one of the names below, which suit both themes, or else "#rrggbb".
type Color string

// The named colours. The empty colour is that of text.
const (
	Ground Color = "ground"
	Wall   Color = "wall"
	Grey   Color = "grey"
	Blue   Color = "blue"
	Red    Color = "red"
	Green  Color = "green"
	Yellow Color = "yellow"
	Orange Color = "orange"
	Purple Color = "purple"
	Teal   Color = "teal"
)

// Shape is one thing to draw. Its [Kind] says which fields count.
type Shape struct {
	Kind   Kind    `json:"kind"`
	X      float64 `json:"x,omitempty"`
	Y      float64 `json:"y,omitempty"`
	Angle  float64 `json:"angle,omitempty"`
	Radius float64 `json:"radius,omitempty"`
	Spread float64 `json:"spread,omitempty"`
	Length float64 `json:"length,omitempty"`
	Width  float64 `json:"width,omitempty"`
	// Points are x, y, x, y and so on.
	Points []float64 `json:"points,omitempty"`
	Color  Color     `json:"color,omitempty"`
	// Fade runs from 0, solid, to 1, unseen.
	Fade float64 `json:"fade,omitempty"`
	// Hollow draws only the outline.
	Hollow bool   `json:"hollow,omitempty"`
	Dashed bool   `json:"dashed,omitempty"`
	Label  string `json:"label,omitempty"`
	// Gauge, if it is not 0, is shown as a bar above the shape, full at 1: health, or nitro.
	Gauge float64 `json:"gauge,omitempty"`
	// Entity is the id by which blackboards name this thing, so that keys can point at it.
	Entity string `json:"entity,omitempty"`
}

// Point is a place in the world.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Rect is an upright rectangle. X and Y are its top left corner.
type Rect struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

func (r Rect) empty() bool { return !(r.Width > 0 && r.Height > 0) }

func (r Rect) centre() Point { return Point{r.X + r.Width/2, r.Y + r.Height/2} }

func (r Rect) touches(o Rect) bool {
	return r.X <= o.X+o.Width && o.X <= r.X+r.Width && r.Y <= o.Y+o.Height && o.Y <= r.Y+r.Height
}

func (r Rect) union(o Rect) Rect {
	x, y := min(r.X, o.X), min(r.Y, o.Y)
	return Rect{x, y, max(r.X+r.Width, o.X+o.Width) - x, max(r.Y+r.Height, o.Y+o.Height) - y}
}

// bounds holds the whole shape, whichever way it is turned.
func (s *Shape) bounds() Rect {
	if len(s.Points) < 2 {
		reach := max(s.Radius, (s.Length+s.Width)/2)
		return Rect{s.X - reach, s.Y - reach, 2 * reach, 2 * reach}
	}
	box := Rect{X: s.Points[0], Y: s.Points[1]}
	for i := 2; i+1 < len(s.Points); i += 2 {
		box = box.union(Rect{X: s.Points[i], Y: s.Points[i+1]})
	}
	return Rect{box.X - s.Width/2, box.Y - s.Width/2, box.Width + s.Width, box.Height + s.Width}
}

// rounded returns a copy whose numbers are short and finite, as JSON needs them.
func (s Shape) rounded() Shape {
	for _, n := range []*float64{&s.X, &s.Y, &s.Angle, &s.Radius, &s.Spread, &s.Length, &s.Width, &s.Fade, &s.Gauge} {
		*n = round(*n)
	}
	s.Points = slices.Clone(s.Points)
	for i, n := range s.Points {
		s.Points[i] = round(n)
	}
	return s
}

func round(n float64) float64 {
	n = math.Round(n*100) / 100
	if math.IsNaN(n) || math.IsInf(n, 0) || n == 0 {
		return 0
	}
	return n
}

func roundAll(shapes []Shape) []Shape {
	var all []Shape
	for _, s := range shapes {
		all = append(all, s.rounded())
	}
	return all
}

// Scenery is the part of a world that never changes. It is sent to a browser once.
type Scenery struct {
	// Bounds is what the panel shows at first.
	Bounds Rect    `json:"bounds"`
	Shapes []Shape `json:"shapes,omitempty"`
}

// NewScenery makes scenery whose bounds just hold its shapes.
func NewScenery(shapes ...Shape) Scenery {
	scenery := Scenery{Shapes: roundAll(shapes)}
	for i := range scenery.Shapes {
		if box := scenery.Shapes[i].bounds(); i == 0 {
			scenery.Bounds = box
		} else {
			scenery.Bounds = scenery.Bounds.union(box)
		}
	}
	return scenery
}
