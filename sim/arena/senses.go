package arena

import (
	"iter"
	"math"
	"slices"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/internal/plane"
)

func addSenses(lib *runtime.Library) {
	runtime.AddService[see, runtime.NoState](lib, "arena.See", "Look for enemies", runtime.Doc(
		"Writes which standing agents of other teams are in the agent's cone of sight, with no wall or shut door between."))
	runtime.AddService[hear, heard](lib, "arena.Hear", "Listen for {noise}", runtime.Doc(
		"Writes where the latest new noise came from. The key keeps it until the tree clears it."))
	runtime.AddService[feel, heard](lib, "arena.Feel", "Check {health}", runtime.Doc(
		"Writes the agent's health, and who has just hurt it."))
	runtime.AddService[focus, runtime.NoState](lib, "arena.Focus", "Keep facing {target}", runtime.Doc(
		"Keeps the agent turned to a point or an entity while the branch runs, whichever way it walks."))
}

// enemiesNear yields the standing agents of other teams in the squares around a
// point. Of a packed square it yields only some, which bounds the cost.
func (a *arena) enemiesNear(team int, at plane.Vec, reach float64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for other, index := range a.byTeam {
			if other == team {
				continue
			}
			for agent := range index.Near(at, reach) {
				if !yield(agent) {
					return
				}
			}
		}
	}
}

type see struct {
	Enemies  runtime.Key[runtime.EntityList] `doc:"Gets the nearest eight in sight, in order." key:"write" optional:""`
	Nearest  runtime.Key[runtime.Entity]     `doc:"Gets the nearest in sight, or is unset." key:"write" optional:""`
	LastSeen runtime.Key[runtime.Vec]        `doc:"Gets where the nearest is, and keeps that once it is out of sight." key:"write" optional:""`
	Range    runtime.Param[float64]          `doc:"How far the agent sees." default:"10" unit:"m" min:"0"`
	Angle    runtime.Param[float64]          `doc:"How wide the whole cone is." default:"110" unit:"°" min:"0" max:"360"`
	Tag      runtime.Param[string]           `doc:"If given, only enemies with this tag count."`
}

func (n *see) Run(c *runtime.Context, _ *runtime.NoState) {
	me := actorOf(c)
	a, tag, angle := me.world, n.Tag.Get(c), min(me.amount(&n.Angle), 360)
	seen, view := shortlist{reach: me.amount(&n.Range)}, coneOf(plane.Heading(me.facing), angle)
	me.mind.sight, me.mind.field, me.mind.lookedAt = seen.reach, plane.Radians(angle), c.Now().Seconds()
	for agent := range a.enemiesNear(me.team, me.at, seen.reach) {
		other := &a.bodies[agent]
		way := other.at.Sub(me.at)
		// The line of sight costs most, so it comes last.
		if squared := way.Dot(way); squared <= seen.reach*seen.reach && view.holds(way) &&
			(tag == "" || a.hasTag(agent, tag)) && a.grid.Sees(me.at, other.at) {
			seen.offer(other.name, math.Sqrt(squared))
		}
	}
	seen.write(c, n.Nearest, n.Enemies)
	if seen.count > 0 && n.LastSeen.Given() {
		n.LastSeen.Set(c, rounded(a.bodies[a.entities[string(seen.ids[0])]].at))
	}
}

// heard is the time of the first of the world's steps that a service has yet to notice.
type heard struct{ from float64 }

// catchUp returns that time, and moves it past the last step.
func (s *heard) catchUp(a *arena) float64 {
	from := s.from
	s.from = a.now + 1e-9
	if a.now == 0 {
		s.from = 0 // The first step is at time 0 too, and may be still to come.
	}
	return from
}

type hear struct {
	Noise    runtime.Key[runtime.Vec]    `doc:"Gets where it came from." key:"write"`
	Maker    runtime.Key[runtime.Entity] `doc:"Gets who made it." key:"write" optional:""`
	From     string                      `doc:"Whose noises count." values:"enemies,anyone" default:"enemies"`
	Keenness runtime.Param[float64]      `doc:"Multiplies the range of every noise." default:"1" min:"0"`
}

func (n *hear) Run(c *runtime.Context, s *heard) {
	me := actorOf(c)
	a, keenness := me.world, me.amount(&n.Keenness)
	from := s.catchUp(a)
	for _, noise := range slices.Backward(a.noises) {
		if noise.madeAt < from {
			return
		}
		maker := &a.bodies[noise.maker]
		if noise.maker == me.agent || maker.team == me.team && n.From != "anyone" {
			continue
		}
		if distance, reach := me.at.Dist(noise.at), noise.reach*keenness; distance <= reach/2 || distance <= reach && a.grid.Sees(me.at, noise.at) {
			n.Noise.Set(c, rounded(noise.at))
			n.Maker.Set(c, runtime.Entity(maker.name))
			return
		}
	}
}

type feel struct {
	Health   runtime.Key[float64]        `doc:"Gets the agent's health." key:"write"`
	Attacker runtime.Key[runtime.Entity] `doc:"Gets who has hurt it since the last run, and keeps that." key:"write" optional:""`
}

func (n *feel) Run(c *runtime.Context, s *heard) {
	me := actorOf(c)
	n.Health.Set(c, math.Round(me.health*100)/100)
	if from := s.catchUp(me.world); me.hurtBy != nobody && me.hurtAt >= from {
		n.Attacker.Set(c, runtime.Entity(me.world.bodies[me.hurtBy].name))
	}
}

type focus struct {
	Target runtime.Param[runtime.Vec] `doc:"What to face. While it is unset, the agent looks where it goes." required:""`
}

func (n *focus) Run(c *runtime.Context, _ *runtime.NoState) {
	me := actorOf(c)
	me.mind.focused = false
	if at, ok := n.Target.Try(c); ok && at.IsSet() {
		me.mind.focus, me.mind.focused = me.target(&n.Target)
	}
}

func (n *focus) Leave(c *runtime.Context, _ *runtime.NoState) { actorOf(c).mind.focused = false }
