package main

import (
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

func library() *runtime.Library {
	lib := runtime.NewLibrary()
	runtime.AddTask[MoveTo, runtime.NoState](lib, "game.MoveTo", "Move to {target}")
	runtime.AddTask[PickGrass, runtime.NoState](lib, "game.PickGrass", "Pick grass into {spot}")
	runtime.AddCondition[InPen, runtime.NoState](lib, "game.InPen", "In the pen", runtime.Polled(time.Second/5))
	runtime.AddService[FindStrays, runtime.NoState](lib, "game.FindStrays", "Find {strays}")
	return lib
}

// MoveTo walks the agent to a point or an entity.
type MoveTo struct {
	Target runtime.Param[runtime.Vec] `doc:"Where to go." required:""`
	Speed  runtime.Param[float64]     `doc:"How fast." default:"2" unit:"m/s" min:"0"`
}

func (n *MoveTo) Start(c *runtime.Context, s *runtime.NoState) runtime.Status { return n.Tick(c, s) }

func (n *MoveTo) Tick(c *runtime.Context, _ *runtime.NoState) runtime.Status {
	game := c.Game().(*Game)
	way := n.Target.Get(c).Sub(game.At[c.Agent().ID()])
	if !way.IsSet() || way.Len() < 0.2 {
		return runtime.StatusOf(way.IsSet())
	}
	game.steps.Queue(c, atMost(way, n.Speed.Get(c)*c.Delta().Seconds()))
	return runtime.Running
}

// PickGrass chooses a spot nearby.
type PickGrass struct {
	Spot runtime.Key[runtime.Vec] `doc:"The key that takes the spot." key:"write"`
}

func (n *PickGrass) Start(c *runtime.Context, _ *runtime.NoState) runtime.Status {
	step := runtime.Vec{X: c.Rand().Float64()*2 - 1, Y: c.Rand().Float64()*2 - 1}
	n.Spot.Set(c, c.Game().(*Game).At[c.Agent().ID()].Add(step))
	return runtime.Succeeded
}

// InPen is true while the agent is in the pen.
type InPen struct{}

func (*InPen) Test(c *runtime.Context, _ *runtime.NoState) bool {
	return c.Game().(*Game).inPen(c.Agent().ID())
}

// FindStrays lists the sheep that are outside the pen.
type FindStrays struct {
	Strays runtime.Key[runtime.EntityList] `doc:"The key that takes the list." key:"write"`
}

func (n *FindStrays) Run(c *runtime.Context, _ *runtime.NoState) {
	game := c.Game().(*Game)
	var strays []runtime.Entity
	for _, agent := range game.world.Agents()[dog+1:] {
		if !game.inPen(agent.ID()) {
			strays = append(strays, agent.Entity())
		}
	}
	n.Strays.Set(c, c.Entities(strays))
}
