package arena

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/internal/plane"
)

func addPoints(lib *runtime.Library) {
	runtime.AddTask[randomPoint, runtime.NoState](lib, "arena.RandomPoint", "Pick a random {key}", runtime.Doc(
		"Writes a random point that the agent can walk to. Fails if it finds none."))
	runtime.AddTask[nextPatrolPoint, runtime.NoState](lib, "arena.NextPatrolPoint", "Next patrol point to {key}", runtime.Doc(
		"Writes the next point of a route, going round and round from the nearest. Fails if the agent has no route."))
	runtime.AddTask[locate, runtime.NoState](lib, "arena.Locate", "Note where {target} is", runtime.AlsoService(), runtime.Doc(
		"Writes the place where an entity is now."))
	runtime.AddTask[find, runtime.NoState](lib, "arena.Find", "Find {tag}", runtime.AlsoService(), runtime.Doc(
		"Looks up the doors, places and loose items that have a tag, seen or not. Fails if there are none."))
}

type randomPoint struct {
	Key    runtime.Key[runtime.Vec]   `doc:"Gets the point." key:"write"`
	Around runtime.Param[runtime.Vec] `doc:"The middle of the circle; the agent itself if left empty."`
	Radius runtime.Param[float64]     `doc:"How far from the middle." default:"5" unit:"m" min:"0"`
}

func (n *randomPoint) Start(c *runtime.Context, _ *runtime.NoState) runtime.Status {
	me := actorOf(c)
	middle, ok := me.placeOr(&n.Around)
	if !ok {
		return runtime.Failed
	}
	grid := me.world.grid
	radius := min(me.amount(&n.Radius), float64(grid.Width+grid.Height))
	for range 64 {
		at := middle.Add(plane.Heading(c.Rand().Float64() * 2 * math.Pi).Scale(radius * math.Sqrt(c.Rand().Float64())))
		if grid.Free(at) && grid.Reaches(me.at, at) {
			n.Key.Set(c, rounded(grid.Slide(at, plane.Vec{})))
			return runtime.Succeeded
		}
	}
	return runtime.Failed
}

// rounded makes a point that reads well on a blackboard.
func rounded(p plane.Vec) runtime.Vec {
	return runtime.Vec{X: math.Round(p.X*100) / 100, Y: math.Round(p.Y*100) / 100}
}

type nextPatrolPoint struct {
	Key   runtime.Key[runtime.Vec] `doc:"Gets the point." key:"write"`
	Route runtime.Param[string]    `doc:"The route's name; that of the agent's body if left empty."`
}

func (n *nextPatrolPoint) Start(c *runtime.Context, _ *runtime.NoState) runtime.Status {
	me := actorOf(c)
	name := cmp.Or(n.Route.Get(c), me.Route)
	route, ok := me.world.routes[name]
	if name == "" {
		return runtime.Failed
	} else if !ok {
		return c.Fail(fmt.Sprintf("the scenario has no route called %q", name))
	}
	if me.mind.patrol == nobody {
		nearest := slices.MinFunc(route, func(a, b plane.Vec) int { return cmp.Compare(me.at.Dist(a), me.at.Dist(b)) })
		me.mind.patrol = slices.Index(route, nearest)
	} else {
		me.mind.patrol = (me.mind.patrol + 1) % len(route)
	}
	n.Key.Set(c, vec(route[me.mind.patrol]))
	return runtime.Succeeded
}

type locate struct {
	Target runtime.Param[runtime.Vec] `doc:"Whose place to note; the agent's own if left empty."`
	Key    runtime.Key[runtime.Vec]   `doc:"Gets the place." key:"write"`
}

func (n *locate) Start(c *runtime.Context, _ *runtime.NoState) runtime.Status {
	at, ok := actorOf(c).placeOr(&n.Target)
	if ok {
		n.Key.Set(c, rounded(at))
	}
	return runtime.StatusOf(ok)
}

type find struct {
	Tag     runtime.Param[string]           `doc:"A tag from the set-up, a kind (door, item, place) or a door's state (open, closed, locked, broken)." required:""`
	Range   runtime.Param[float64]          `doc:"How far to look; 0 is everywhere." unit:"m" min:"0"`
	Nearest runtime.Key[runtime.Entity]     `doc:"Gets the nearest one." key:"write" optional:""`
	All     runtime.Key[runtime.EntityList] `doc:"Gets the nearest eight, in order." key:"write" optional:""`
}

func (n *find) Start(c *runtime.Context, _ *runtime.NoState) runtime.Status {
	me := actorOf(c)
	tag, found := n.Tag.Get(c), shortlist{reach: cmp.Or(me.amount(&n.Range), farthest)}
	for i := range me.world.things {
		if t := &me.world.things[i]; t.holder == nobody && t.hasTag(tag) {
			found.offer(t.name, me.at.Dist(t.at))
		}
	}
	found.write(c, n.Nearest, n.All)
	return runtime.StatusOf(found.count > 0)
}

// shortlist keeps the few nearest of the entities that it is offered, in order.
type shortlist struct {
	// reach is the distance past which an entity cannot get in.
	reach     float64
	count     int
	ids       [8]runtime.Entity
	distances [8]float64
}

func (s *shortlist) offer(name string, distance float64) {
	if distance > s.reach {
		return
	}
	at := min(s.count, len(s.ids)-1)
	for ; at > 0 && s.distances[at-1] > distance; at-- {
		s.ids[at], s.distances[at] = s.ids[at-1], s.distances[at-1]
	}
	s.ids[at], s.distances[at] = runtime.Entity(name), distance
	if s.count = min(s.count+1, len(s.ids)); s.count == len(s.ids) {
		s.reach = s.distances[s.count-1]
	}
}

func (s *shortlist) write(c *runtime.Context, nearest runtime.Key[runtime.Entity], all runtime.Key[runtime.EntityList]) {
	nearest.Set(c, s.ids[0])
	if all.Given() {
		all.Set(c, c.Entities(s.ids[:s.count]))
	}
}
