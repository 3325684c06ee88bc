package arena

import (
	"math"

	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/sim/internal/plane"
)

const (
	rippleLife = 0.5
	maxRipples = 6
	// rayAngle is how finely the edge of what an agent sees follows the walls.
	rayAngle = math.Pi / 60
)

// Scenery returns the floor, the walls and the named places.
func (a *arena) Scenery() picture.Scenery {
	width, height := float64(a.grid.Width), float64(a.grid.Height)
	shapes := []picture.Shape{{Kind: picture.Box, X: width / 2, Y: height / 2, Length: width, Width: height, Color: picture.Ground}}
	shapes = append(shapes, a.wallBoxes()...)
	for i := range a.things {
		if t := &a.things[i]; t.kind == placeThing {
			shapes = append(shapes, picture.Shape{
				Kind: picture.Circle, X: t.at.X, Y: t.at.Y, Radius: 0.5, Color: picture.Grey, Hollow: true, Dashed: true, Entity: t.name,
			})
		}
	}
	scenery := picture.NewScenery(shapes...)
	scenery.Bounds = picture.Rect{Width: width, Height: height}
	return scenery
}

// wallBoxes covers the walls with few boxes: each run in a row, joined to the same run in the rows below.
func (a *arena) wallBoxes() []picture.Shape {
	var boxes []picture.Shape
	above := map[[2]int]int{}
	for y := range a.grid.Height {
		here := map[[2]int]int{}
		for x := 0; x < a.grid.Width; x++ {
			left := x
			for a.wall(x, y) {
				x++
			}
			if x == left {
				continue
			}
			run := [2]int{left, x}
			box, ok := above[run]
			if !ok {
				box = len(boxes)
				boxes = append(boxes, picture.Shape{Kind: picture.Box, X: float64(left+x) / 2, Y: float64(y), Length: float64(x - left), Color: picture.Wall})
			}
			boxes[box].Y += 0.5
			boxes[box].Width++
			here[run] = box
		}
		above = here
	}
	return boxes
}

// Draw reports the doors, items, noises and agents.
func (a *arena) Draw(canvas *picture.Canvas) {
	for i := range a.things {
		switch t := &a.things[i]; {
		case t.kind == doorThing:
			canvas.Thing(a.doorShape(t))
		case t.kind == itemThing && t.holder == nobody:
			canvas.Thing(itemShape(t, t.at))
		}
	}
	for _, n := range a.noises[max(0, len(a.noises)-maxRipples):] {
		if age := (a.now - n.madeAt) / rippleLife; age < 1 {
			canvas.Thing(picture.Shape{Kind: picture.Circle, X: n.at.X, Y: n.at.Y, Radius: n.reach * math.Sqrt(age), Hollow: true, Fade: 0.7 + 0.3*age})
		}
	}
	for i := range a.bodies {
		canvas.Body(a.drawBody(i))
	}
	if b := a.body(canvas.Selected()); b != nil && b.standing() {
		a.drawMind(canvas, b)
	}
}

func (a *arena) doorShape(door *thing) picture.Shape {
	shape := picture.Shape{Kind: picture.Box, X: door.at.X, Y: door.at.Y, Length: 1, Width: 0.4, Color: picture.Orange, Entity: door.name}
	if x, y := int(door.at.X), int(door.at.Y); a.wall(x, y-1) || a.wall(x, y+1) {
		shape.Length, shape.Width = shape.Width, shape.Length
	}
	switch door.state {
	case locked:
		shape.Color = picture.Red
	case open:
		shape.Hollow, shape.Dashed = true, true
	case broken:
		shape.Color, shape.Angle, shape.Fade = picture.Grey, 0.6, 0.6
	case closed:
	}
	if door.health < door.strength {
		shape.Gauge = door.health / door.strength
	}
	return shape
}

func itemShape(item *thing, at plane.Vec) picture.Shape {
	shape := picture.Shape{Kind: picture.Box, X: at.X, Y: at.Y, Length: 0.4, Width: 0.4, Angle: math.Pi / 4, Color: picture.Yellow, Entity: item.name}
	if item.heals > 0 {
		shape.Color, shape.Angle = picture.Green, 0
	}
	return shape
}

func (a *arena) drawBody(agent int) picture.Body {
	b := &a.bodies[agent]
	drawn := picture.Body{Agent: agent, Shape: picture.Shape{
		Kind: picture.Person, X: b.at.X, Y: b.at.Y, Angle: b.facing, Radius: b.Radius, Color: b.Color, Entity: b.name,
	}}
	if !b.standing() {
		drawn.Shape.Kind, drawn.Shape.Hollow, drawn.Shape.Fade = picture.Circle, true, 0.4
		return drawn
	}
	if b.Playable {
		drawn.Control, drawn.Held = picture.Walk, b.hand.holding
	}
	if b.hand.dropping && a.grid.Free(b.hand.dropAt) {
		drawn.Shape.X, drawn.Shape.Y = b.hand.dropAt.X, b.hand.dropAt.Y
	}
	if b.health < b.Health {
		drawn.Shape.Gauge = max(b.health/b.Health, 0.01)
	}
	if s := b.strike; a.now < s.until {
		shot := picture.Shape{Kind: picture.Line, Points: plane.Flatten(b.at, s.at), Color: b.Color}
		if shot.Dashed = !s.hit; s.hit {
			drawn.Extras = append(drawn.Extras, picture.Shape{Kind: picture.Circle, X: s.at.X, Y: s.at.Y, Radius: max(s.splash, 0.7), Color: b.Color, Fade: 0.7})
		}
		drawn.Extras = append(drawn.Extras, shot)
	}
	for n, item := range b.carried[:min(len(b.carried), 3)] {
		if t := &a.things[item]; t.heals == 0 {
			drawn.Extras = append(drawn.Extras, itemShape(t, b.at.Sub(plane.Heading(b.facing+0.7*float64(n)).Scale(b.Radius+0.15))))
		}
	}
	if a.now < b.speech.until {
		drawn.Extras = append(drawn.Extras, picture.Shape{Kind: picture.Text, X: b.at.X, Y: b.at.Y - b.Radius - 0.4, Label: b.speech.text})
	}
	return drawn
}

// drawMind shows what an agent can see, its route, the way it is going and what it keeps its eyes on.
func (a *arena) drawMind(canvas *picture.Canvas, b *body) {
	m := &b.mind
	if m.sight > 0 && a.now-m.lookedAt < 1.5 {
		edge, rays := []plane.Vec{b.at}, 1+int(plane.Clamp(m.field, 0, 2*math.Pi)/rayAngle)
		for ray := range rays + 1 {
			reach := plane.Heading(b.facing + m.field*(float64(ray)/float64(rays)-0.5)).Scale(m.sight)
			edge = append(edge, b.at.Add(reach.Scale(a.grid.Cast(b.at, b.at.Add(reach)))))
		}
		canvas.Overlay(picture.Shape{Kind: picture.Polygon, Points: plane.Flatten(edge...), Color: picture.Yellow, Fade: 0.84})
	}
	if route := a.routes[b.Route]; len(route) > 1 {
		canvas.Overlay(picture.Shape{Kind: picture.Polygon, Points: plane.Flatten(route...), Color: picture.Grey, Hollow: true, Dashed: true, Fade: 0.6})
	}
	if len(m.path) > 0 && a.now-m.walkedAt < 0.1 && !b.hand.holding {
		canvas.Overlay(picture.Shape{Kind: picture.Arrow, Points: append(plane.Flatten(b.at), plane.Flatten(m.path...)...), Color: picture.Yellow})
	}
	if m.focused {
		canvas.Overlay(picture.Shape{Kind: picture.Line, Points: plane.Flatten(b.at, a.where(m.focus)), Color: picture.Orange, Dashed: true})
	}
}
