package arena

import (
	"fmt"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/internal/plane"
	"github.com/espalier-bt/espalier/sim/internal/stage"
)

func addNodes(lib *runtime.Library) {
	for _, add := range []func(*runtime.Library){addMoves, addPoints, addActions, addDoorActions, addConditions, addSenses} {
		add(lib)
	}
}

var (
	// eachFrame is for tasks that give orders on every frame.
	eachFrame = runtime.NeedsPhase(asset.PhaseUpdate)
	polled    = runtime.Polled(100 * time.Millisecond)
)

const (
	// armsReach is the gap across which an agent can pick up an item or work a door.
	armsReach = 1
	// farthest bounds the coordinates and amounts that parameters give, far outside any map.
	farthest = 1e6
)

// actor is the agent that a node runs for.
type actor struct {
	*body
	c     *runtime.Context
	world *arena
	agent int
}

// actorOf finds a node's agent in the arena. Anywhere else the node fails, and
// meanwhile gets an arena of its own, so that nodes need not each check.
func actorOf(c *runtime.Context) actor {
	a, _ := c.Game().(*arena)
	agent := c.Agent().ID()
	if a == nil || agent >= len(a.bodies) {
		c.Fail(`this node needs a scenario whose world is "arena"`)
		a, agent = newArena(&stage.Reader{Scenario: &asset.Scenario{Agents: make([]asset.Group, 1)}}, 0), 0
	}
	return actor{&a.bodies[agent], c, a, agent}
}

func vec(p plane.Vec) runtime.Vec { return runtime.Vec{X: p.X, Y: p.Y} }

// amount reads a parameter that cannot be negative.
func (me actor) amount(p *runtime.Param[float64]) float64 {
	return plane.Clamp(p.Get(me.c), 0, farthest)
}

// due returns the time that is a parameter's seconds from now.
func (me actor) due(seconds *runtime.Param[float64]) time.Duration {
	return me.c.Now() + runtime.Seconds(me.amount(seconds))
}

// entity numbers an entity. If there is none, the node fails.
func (me actor) entity(id runtime.Entity) (int, bool) {
	entity, ok := me.world.entities[string(id)]
	if id == "" {
		me.c.Fail("the entity is not set")
	} else if !ok {
		me.c.Fail(fmt.Sprintf("%s is nowhere in the world", id))
	}
	return entity, ok
}

// thingOf reads a parameter that must name a thing of one kind. If it does not, the node fails.
func (me actor) thingOf(p *runtime.Param[runtime.Entity], kind thingKind) (target, *thing) {
	id := p.Get(me.c)
	entity, ok := me.entity(id)
	if t := me.world.thing(entity); ok && t != nil && t.kind == kind {
		return target{entity: entity}, t
	}
	me.c.Fail(fmt.Sprintf("%s is no %s", id, kindTags[kind]))
	return target{}, nil
}

// target reads a point or an entity. If it is unset, the node fails.
func (me actor) target(p *runtime.Param[runtime.Vec]) (target, bool) {
	if id := p.Entity(me.c); id != "" {
		entity, ok := me.entity(id)
		return target{entity: entity}, ok
	}
	at := p.Get(me.c)
	if !at.IsSet() {
		me.c.Fail("the place is not set")
		return target{entity: nobody}, false
	}
	return target{nobody, plane.Vec{X: plane.Clamp(at.X, -farthest, farthest), Y: plane.Clamp(at.Y, -farthest, farthest)}}, true
}

// placeOr reads a point or an entity's place, or for a parameter that was left empty gives the agent's own.
func (me actor) placeOr(p *runtime.Param[runtime.Vec]) (plane.Vec, bool) {
	if !p.Given() {
		return me.at, true
	}
	to, ok := me.target(p)
	return me.world.where(to), ok
}

// gap is the distance to a target: edge to edge for an agent or a door, which cannot be stood on.
func (me actor) gap(to target) float64 {
	distance := me.at.Dist(me.world.where(to))
	if other := me.world.body(to.entity); other != nil {
		return distance - me.Radius - other.Radius
	}
	if t := me.world.thing(to.entity); t != nil && t.kind == doorThing {
		return distance - me.Radius - 0.5
	}
	return distance
}

// within reports whether a target is no further than a gap, with no wall between.
func (me actor) within(to target, gap float64) bool {
	const slack = 0.01
	return me.gap(to) <= gap+slack && me.world.grid.Sees(me.at, me.world.where(to))
}

// face turns the agent towards a target in this frame, and returns the angle that is left.
func (me actor) face(to target) float64 {
	way := me.world.where(to).Sub(me.at)
	if way == (plane.Vec{}) {
		return 0
	}
	me.orders.turning, me.orders.turnTo = true, way.Angle()
	return plane.Turn(me.facing, me.orders.turnTo)
}

func (me actor) do(a act) { me.orders.acts = append(me.orders.acts, a) }
