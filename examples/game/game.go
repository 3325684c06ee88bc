package main

import (
	"encoding/json"
	"math"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
)

const (
	frame     = time.Second / 30
	fieldSize = 24.0
	penRadius = 3.0
	sheep     = 5
	dogSpeed  = 6.0
	dog       = 0 // The dog is the first agent.
)

var pen = runtime.Vec{X: fieldSize / 2, Y: fieldSize / 2}

// Game is a field, a dog and some sheep. A round is won when all are in the pen.
type Game struct {
	State
	world  *runtime.World
	places map[runtime.Entity]int
	steps  *runtime.Effects[runtime.Vec]
}

// State is all that a snapshot needs besides the world.
type State struct {
	// At is where each agent is.
	At     []runtime.Vec
	Rounds int
	// Steering is the player's hold on the dog, or nil while its tree has it.
	Steering *picture.Input
}

// NewGame starts a game on a project's trees.
func NewGame(project *asset.Project) (*Game, error) {
	g := &Game{places: map[runtime.Entity]int{}}
	g.steps = runtime.NewEffects(func(by *runtime.Agent, step runtime.Vec) {
		if by.ID() != dog || g.Steering == nil {
			g.move(by.ID(), step)
		}
	})
	g.world = runtime.NewWorld(project, library(), runtime.Options{Game: g, Locate: g.locate})
	for _, group := range []asset.Group{{Name: "Dog", Tree: "dog"}, {Name: "Sheep", Tree: "sheep", Count: new(sheep)}} {
		if _, err := g.world.Spawn(group); err != nil {
			return nil, err
		}
	}
	for _, agent := range g.world.Agents() {
		g.places[agent.Entity()] = agent.ID()
	}
	g.scatter()
	return g, nil
}

// World returns the game's agents.
func (g *Game) World() *runtime.World { return g.world }

// Tick plays one frame, or as much of it as the debugger lets it.
func (g *Game) Tick() runtime.Outcome {
	if g.world.Tick(frame) == runtime.Paused {
		return runtime.Paused
	}
	g.steerDog()
	if g.penned() == sheep {
		g.Rounds++
		g.scatter()
	}
	return runtime.Done
}

// Do takes the player's steering, and hands the rest of a cue to the world.
func (g *Game) Do(cue asset.Cue) error {
	if cue.Input != nil {
		var input picture.Input
		if err := json.Unmarshal(cue.Input, &input); err != nil {
			return err
		}
		if g.Steering = &input; input.Release {
			g.Steering = nil
		}
	}
	return g.world.Do(cue)
}

func (g *Game) steerDog() {
	var way runtime.Vec
	switch s := g.Steering; {
	case s == nil:
	case s.To != nil:
		way = runtime.Vec{X: s.To.X, Y: s.To.Y}.Sub(g.At[dog])
	case s.Move != nil:
		way = runtime.Vec{X: s.Move.X, Y: s.Move.Y}
	}
	g.move(dog, atMost(way, dogSpeed*frame.Seconds()))
}

func (g *Game) scatter() {
	g.At = []runtime.Vec{{X: 1, Y: 1}}
	for i := range sheep {
		sin, cos := math.Sincos(float64(g.Rounds) + 2*math.Pi*float64(i)/sheep)
		g.At = append(g.At, pen.Add(runtime.Vec{X: cos, Y: sin}.Scale(7)))
	}
}

// move keeps the sheep far enough from the fence for the dog to get behind them.
func (g *Game) move(agent int, step runtime.Vec) {
	reach := fieldSize / 2
	if agent != dog {
		reach -= 3
	}
	g.At[agent] = pen.Add(atMost(g.At[agent].Add(step).Sub(pen), reach))
}

func (g *Game) locate(e runtime.Entity) (runtime.Vec, bool) {
	agent, ok := g.places[e]
	return g.At[agent], ok
}

func (g *Game) inPen(agent int) bool { return g.At[agent].Sub(pen).Len() < penRadius }

func (g *Game) penned() (count int) {
	for agent := dog + 1; agent < len(g.At); agent++ {
		if g.inPen(agent) {
			count++
		}
	}
	return count
}

func atMost(v runtime.Vec, length float64) runtime.Vec {
	if v.Len() > length {
		return v.Scale(length / v.Len())
	}
	return v
}
