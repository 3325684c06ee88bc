package arena

import (
	"math"
	"slices"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/internal/plane"
)

func addConditions(lib *runtime.Library) {
	runtime.AddCondition[isAtLocation, runtime.NoState](lib, "arena.IsAtLocation", "Is at {target}", polled, runtime.Doc(
		"True where a MoveTo would have arrived."))
	runtime.AddCondition[doesPathExist, runtime.NoState](lib, "arena.DoesPathExist", "Has a way to {target}", polled, runtime.Doc(
		"True if there is a way that no wall or shut door blocks."))
	runtime.AddCondition[coneCheck, runtime.NoState](lib, "arena.ConeCheck", "{target} is in the cone", polled, runtime.Doc(
		"True if a point or an entity lies in a cone, by default that in front of the agent. Walls do not count."))
	runtime.AddCondition[keepInCone, bearing](lib, "arena.KeepInCone", "{target} stays in the cone", polled, runtime.Doc(
		"True while a point or an entity stays near the direction in which it lay when the branch was entered. Set it to abort self."))
	runtime.AddCondition[hasTag, runtime.NoState](lib, "arena.HasTag", "Has the tag {tag}", polled, runtime.Doc(
		"An agent has its body's tags, its team, standing or down, and the names and tags of what it holds. "+
			"A thing has its own tags, its kind, a door's state, and taken for an item that is held."))
}

type isAtLocation struct {
	Target runtime.Param[runtime.Vec] `doc:"Where." required:""`
	Within runtime.Param[float64]     `doc:"How close is close enough." default:"0.5" unit:"m" min:"0"`
}

func (n *isAtLocation) Test(c *runtime.Context, _ *runtime.NoState) bool {
	me := actorOf(c)
	to, ok := me.target(&n.Target)
	return ok && me.within(to, me.amount(&n.Within))
}

type doesPathExist struct {
	Target runtime.Param[runtime.Vec] `doc:"Where to." required:""`
	From   runtime.Param[runtime.Vec] `doc:"Where from; the agent if left empty."`
}

func (n *doesPathExist) Test(c *runtime.Context, _ *runtime.NoState) bool {
	me := actorOf(c)
	to, ok := me.target(&n.Target)
	from, known := me.placeOr(&n.From)
	return ok && known && me.canReach(from, to)
}

// cone is a direction, and the cosine of the widest angle from it.
type cone struct {
	axis   plane.Vec
	cosine float64
}

func coneOf(axis plane.Vec, degrees float64) cone {
	if degrees >= 360 {
		return cone{cosine: -1}
	}
	return cone{axis.Unit(), math.Cos(plane.Radians(degrees) / 2)}
}

func (c cone) holds(way plane.Vec) bool { return way.Dot(c.axis) >= c.cosine*way.Len()-1e-9 }

type coneCheck struct {
	Target runtime.Param[runtime.Vec] `doc:"What to look for." required:""`
	Angle  runtime.Param[float64]     `doc:"How wide the whole cone is." default:"90" unit:"°" min:"0" max:"360"`
	Range  runtime.Param[float64]     `doc:"How long the cone is; 0 for no end." unit:"m" min:"0"`
	From   runtime.Param[runtime.Vec] `doc:"The cone's tip; the agent if left empty."`
	Toward runtime.Param[runtime.Vec] `doc:"What the cone points at; if left empty, the way that the one at its tip faces."`
}

func (n *coneCheck) Test(c *runtime.Context, _ *runtime.NoState) bool {
	me := actorOf(c)
	to, ok := me.target(&n.Target)
	tip, _ := me.placeOr(&n.From)
	axis := plane.Heading(me.facing)
	if n.Toward.Given() {
		aim, _ := me.placeOr(&n.Toward)
		axis = aim.Sub(tip)
	} else if other, ok := me.world.entities[string(n.From.Entity(c))]; ok && me.world.body(other) != nil {
		axis = plane.Heading(me.world.bodies[other].facing)
	}
	way, reach := me.world.where(to).Sub(tip), me.amount(&n.Range)
	return ok && coneOf(axis, me.amount(&n.Angle)).holds(way) && (reach == 0 || way.Len() <= reach)
}

type keepInCone struct {
	Target runtime.Param[runtime.Vec] `doc:"What to watch." required:""`
	Angle  runtime.Param[float64]     `doc:"How wide the whole cone is." default:"90" unit:"°" min:"0" max:"360"`
	From   runtime.Param[runtime.Vec] `doc:"The cone's tip; the agent if left empty."`
}

// bearing is the way to a target when a branch was entered, and zero outside it.
type bearing struct{ way plane.Vec }

func (n *keepInCone) way(c *runtime.Context) plane.Vec {
	me := actorOf(c)
	to, _ := me.target(&n.Target)
	tip, _ := me.placeOr(&n.From)
	return me.world.where(to).Sub(tip)
}

func (n *keepInCone) Enter(c *runtime.Context, s *bearing) { s.way = n.way(c) }

func (n *keepInCone) Leave(_ *runtime.Context, s *bearing) { *s = bearing{} }

func (n *keepInCone) Test(c *runtime.Context, s *bearing) bool {
	way := n.way(c)
	return *s == bearing{} || coneOf(s.way, n.Angle.Get(c)).holds(way)
}

type hasTag struct {
	Tag    runtime.Param[string]         `doc:"The tag." required:""`
	Target runtime.Param[runtime.Entity] `doc:"Who or what; the agent itself if left empty."`
}

func (n *hasTag) Test(c *runtime.Context, _ *runtime.NoState) bool {
	me := actorOf(c)
	entity, ok := me.agent, true
	if n.Target.Given() {
		entity, ok = me.entity(n.Target.Get(c))
	}
	return ok && me.world.hasTag(entity, n.Tag.Get(c))
}

func (a *arena) hasTag(entity int, tag string) bool {
	b := a.body(entity)
	switch {
	case b == nil:
		return a.thing(entity).hasTag(tag)
	case tag == "standing" || tag == "down":
		return b.standing() == (tag == "standing")
	}
	return tag == b.Team || slices.Contains(b.Tags, tag) || slices.ContainsFunc(b.carried, func(item int) bool {
		return a.things[item].name == tag || slices.Contains(a.things[item].tags, tag)
	})
}
