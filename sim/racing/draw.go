package racing

import (
	"fmt"
	"math"
	"slices"

	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/sim/internal/plane"
	"github.com/espalier-bt/espalier/sim/racing/internal/circuit"
)

const effectLife = 1.2 // seconds

// Scenery returns the road, its lanes, rails and kerbs, the start line and the grandstand.
func (r *race) Scenery() picture.Scenery {
	t := r.track
	lap := func(offset float64) picture.Shape {
		return picture.Shape{Kind: picture.Line, Points: t.Line(0, t.Length, offset)}
	}
	road := lap(0)
	road.Width, road.Color = 2*t.HalfWidth(), picture.Ground
	shapes := []picture.Shape{road}
	for lane := 1; lane < t.Lanes; lane++ {
		marking := lap(t.Offset(lane) - circuit.LaneWidth/2)
		marking.Color, marking.Dashed, marking.Fade = picture.Grey, true, 0.6
		shapes = append(shapes, marking)
	}
	for _, side := range []float64{-1, 1} {
		const thickness = 1
		rail := lap(side * (t.HalfWidth() + thickness/2.0))
		rail.Width, rail.Color = thickness, picture.Wall
		shapes = append(shapes, rail)
	}
	for distance, bend := range t.Bends(0, 0, t.Length) {
		inside := math.Copysign(t.HalfWidth()-0.4, bend.Curvature)
		shapes = append(shapes, picture.Shape{Kind: picture.Line, Points: t.Line(distance, distance+bend.Length, inside), Width: 0.6, Color: picture.Red, Dashed: true, Fade: 0.35})
	}
	for square := range int(2 * t.HalfWidth()) {
		at := t.Point(float64(square%2), float64(square)+0.5-t.HalfWidth())
		shapes = append(shapes, picture.Shape{Kind: picture.Box, X: at.X, Y: at.Y, Angle: t.Heading(0), Length: 1, Width: 1})
	}
	return picture.NewScenery(append(shapes,
		picture.Shape{Kind: picture.Box, X: r.viewer.X, Y: r.viewer.Y, Angle: t.Heading(0), Length: 40, Width: 10, Color: picture.Grey, Fade: 0.6},
		picture.Shape{Kind: picture.Text, X: r.viewer.X, Y: r.viewer.Y, Color: picture.Grey, Label: "grandstand"})...)
}

// Draw reports the barrels, the bottles and the cars.
func (r *race) Draw(canvas *picture.Canvas) {
	for i := range r.obstacles {
		o := &r.obstacles[i]
		barrel := picture.Shape{Kind: picture.Circle, X: o.at.X, Y: o.at.Y, Radius: obstacleRadius, Color: picture.Orange, Entity: string(o.name)}
		if o.away > 0 {
			barrel.Hollow, barrel.Fade = true, 0.6
		}
		canvas.Thing(barrel)
	}
	for i := range r.bottles {
		if b := &r.bottles[i]; b.away == 0 {
			canvas.Thing(picture.Shape{Kind: picture.Box, X: b.at.X, Y: b.at.Y, Angle: math.Pi / 4, Length: 1.5, Width: 1.5, Color: picture.Teal, Entity: string(b.name)})
		}
	}
	for i := range r.cars {
		switch c := &r.cars[i]; {
		case i >= r.racers:
			canvas.Thing(c.shape())
		case c.status != removed:
			canvas.Body(picture.Body{Agent: i, Control: picture.Drive, Held: c.hand.holding, Shape: c.shape(), Extras: r.trimmings(c)})
		}
	}
	if i := canvas.Selected(); i >= 0 && i < r.racers && r.cars[i].status != removed {
		r.drawLanes(canvas, &r.cars[i])
		r.drawSteering(canvas, i)
	}
}

func (c *car) shape() picture.Shape {
	shape := picture.Shape{
		Kind: picture.Car, X: c.seen.At.X, Y: c.seen.At.Y, Angle: plane.Turn(0, c.seen.Heading), Length: circuit.CarLength, Width: circuit.CarWidth,
		Color: c.color, Gauge: float64(c.tank.bottles) / tankSize, Entity: string(c.name),
	}
	if c.status == finished {
		shape.Fade = 0.6
	}
	return shape
}

// point returns a place in the car's frame: so far ahead of its middle, and so far to the right.
func (c *car) point(ahead, right float64) plane.Vec {
	nose := plane.Heading(c.seen.Heading)
	return c.seen.At.Add(nose.Scale(ahead)).Add(nose.Side().Scale(right))
}

// trimmings are a car's flame, skid marks, brake light, crash and effect.
func (r *race) trimmings(c *car) []picture.Shape {
	const tail, side = -circuit.CarLength / 2, circuit.CarWidth / 2
	var shapes []picture.Shape
	if stage := c.tank.stage; stage > 0 {
		flame := plane.Flatten(c.point(tail, -0.6), c.point(tail, 0.6), c.point(tail-3.5*float64(stage), 0))
		shapes = append(shapes, picture.Shape{Kind: picture.Polygon, Points: flame, Color: []picture.Color{picture.Orange, picture.Teal}[stage-1], Fade: 0.2})
	}
	if c.applied.Drift || math.Abs(c.seen.Slip) > 0.15 {
		for _, wheel := range []plane.Vec{c.point(tail, -side), c.point(tail, side)} {
			back := func(seconds float64) plane.Vec {
				return wheel.Sub(plane.Heading(c.seen.Course() - c.seen.Turning*seconds/2).Scale(c.seen.Speed * seconds))
			}
			shapes = append(shapes, picture.Shape{Kind: picture.Line, Points: plane.Flatten(wheel, back(0.2), back(0.4)), Width: 0.35, Fade: 0.65})
		}
	}
	if c.applied.Brake > 0.1 {
		shapes = append(shapes, picture.Shape{Kind: picture.Line, Points: plane.Flatten(c.point(tail-0.2, -side), c.point(tail-0.2, side)), Width: 0.4, Color: picture.Red})
	}
	ring := func(since float64, color picture.Color, label string) {
		if age := (r.now - since) / effectLife; age < 1 {
			shapes = append(shapes, picture.Shape{
				Kind: picture.Circle, X: c.seen.At.X, Y: c.seen.At.Y, Radius: 3 + 5*age, Hollow: true, Color: color, Fade: age, Label: label,
			})
		}
	}
	ring(c.struckAt, picture.Red, "crash")
	if c.driver.effect != "" {
		ring(c.driver.effectAt, picture.Yellow, c.driver.effect)
	}
	return shapes
}

// drawLanes shows the lane scan, the way to the chosen lane, and the hazard.
func (r *race) drawLanes(canvas *picture.Canvas, c *car) {
	const shown = 40 // metres
	m, d := &c.seen, &c.driver
	for lane := range r.track.Lanes {
		strip := picture.Shape{Kind: picture.Line, Points: r.track.Line(m.Along, m.Along+shown, r.track.Offset(lane)), Width: circuit.LaneWidth - 1, Color: picture.Green, Fade: 0.88}
		if d.lanes.taken.has(lane) {
			strip.Color, strip.Fade = picture.Red, 0.75
		}
		canvas.Overlay(strip)
	}
	way := append(plane.Flatten(m.At), r.track.Line(m.Along+shown/2, m.Along+shown, r.track.Offset(d.lane))...)
	canvas.Overlay(picture.Shape{Kind: picture.Arrow, Points: way, Color: picture.Blue})
	if _, at := r.entity(d.hazard); d.hazard != nobody {
		canvas.Overlay(picture.Shape{Kind: picture.Circle, X: at.X, Y: at.Y, Radius: 3.2, Hollow: true, Color: picture.Red})
	}
}

// drawSteering shows each term of the steer, and their sum, as an arrow to the side.
func (r *race) drawSteering(canvas *picture.Canvas, i int) {
	const fullLock, pitch = 8, 4 // metres
	const tooSmall = 0.04
	c := &r.cars[i]
	terms := c.driver.steering
	for row, term := range []struct {
		name  string
		value float64
		color picture.Color
	}{{"heading", terms.heading, picture.Blue}, {"offset", terms.offset, picture.Purple}, {"rail", terms.rail, picture.Red}, {"steer", c.applied.Steer, ""}} {
		canvas.Overlay(picture.Shape{Kind: picture.Readout, Color: term.color, Label: fmt.Sprintf("%s %+.2f", term.name, term.value)})
		if behind := -pitch * float64(row+1); math.Abs(term.value) > tooSmall {
			canvas.Overlay(picture.Shape{Kind: picture.Arrow, Points: plane.Flatten(c.point(behind, 0), c.point(behind, term.value*fullLock)), Color: term.color})
		}
	}
	canvas.Overlay(picture.Shape{
		Kind: picture.Readout, Label: fmt.Sprintf("place %d · lap %d of %d · %.0f km/h", slices.Index(r.ranking, i)+1, min(c.laps+1, r.laps), r.laps, c.seen.Speed*3.6),
	})
}
