package main

import (
	"fmt"

	"github.com/espalier-bt/espalier/picture"
)

var scenery = picture.NewScenery(
	picture.Shape{Kind: picture.Circle, X: pen.X, Y: pen.Y, Radius: fieldSize/2 + 0.5, Color: picture.Ground},
	picture.Shape{Kind: picture.Circle, X: pen.X, Y: pen.Y, Radius: penRadius, Color: picture.Green, Fade: 0.7},
)

// Draw shows the game in the World panel.
func (g *Game) Draw(canvas *picture.Canvas) {
	canvas.Thing(picture.Shape{Kind: picture.Text, X: pen.X, Y: 0, Label: g.score()})
	for i, agent := range g.world.Agents() {
		body := picture.Body{Agent: i, Shape: picture.Shape{
			Kind: picture.Circle, X: g.At[i].X, Y: g.At[i].Y, Radius: 0.45, Entity: string(agent.Entity()),
		}}
		if i == dog {
			body.Control, body.Held, body.Shape.Color = picture.Walk, g.Steering != nil, picture.Orange
		}
		canvas.Body(body)
	}
}

func (g *Game) score() string {
	return fmt.Sprintf("Round %d: %d of %d in the pen", g.Rounds+1, g.penned(), sheep)
}
