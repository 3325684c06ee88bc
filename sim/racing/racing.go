// Package racing is a car race on a closed track with lanes, rails, obstacles,
// traffic and nitro. A tree drives each car with the controls that a player
// has. Play a scenario in it with package sim.
package racing

import (
	"fmt"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/internal/stage"
	"github.com/espalier-bt/espalier/sim/racing/internal/circuit"
)

// Kind is how package sim knows the race.
func Kind() stage.Kind {
	return stage.Kind{
		Name: "racing", Comment: "A closed track with lanes, rails, obstacles, traffic and nitro.",
		Setup: setupFields(), Body: bodyFields(), MaxAgents: maxRacers, AddNodes: addNodes,
		Open: func(r *stage.Reader, seed int64) stage.World { return newRace(r, seed) },
	}
}

// The level of detail. Within nearViewer a car thinks and moves on every frame;
// from farViewer on, once in slowestTurn, which is as slow as steering can bear.
const (
	nearViewer  = 80
	farViewer   = 400
	slowestTurn = time.Second / 12
)

// Configure says where entities are, and lets far cars think less often.
func (r *race) Configure(options *runtime.Options) {
	options.Locate = func(id runtime.Entity) (runtime.Vec, bool) {
		entity, ok := r.entities[id]
		if !ok {
			return runtime.Vec{}, false
		}
		_, at := r.entity(entity)
		return runtime.Vec{X: at.X, Y: at.Y}, true
	}
	options.Detail = &runtime.Detail{
		Near: nearViewer, Far: farViewer, Slowest: slowestTurn,
		Distance: func(a *runtime.Agent) float64 {
			if a.ID() >= r.racers {
				return 0
			}
			return r.cars[a.ID()].seen.At.Dist(r.viewer)
		},
	}
}

// AfterPhase moves the world once a frame, after the update.
func (r *race) AfterPhase(w *runtime.World, phase asset.Phase, dt time.Duration) {
	if phase != asset.PhaseUpdate {
		return
	}
	r.step(dt.Seconds(), func(car int) bool {
		agent := w.Agent(car)
		if agent == nil {
			return true
		}
		_, now := agent.Turn()
		return now || r.cars[car].owed > 2*slowestTurn.Seconds()
	})
	for i := range r.racers {
		if r.cars[i].status != removed {
			continue
		}
		if agent := w.Agent(i); agent != nil && agent.Running() {
			_ = agent.Stop() // It fails only for an agent that is gone.
		}
	}
}

// Over reports whether every car has left the track.
func (r *race) Over() bool {
	for i := range r.racers {
		if r.cars[i].status != removed {
			return false
		}
	}
	return r.racers > 0
}

// Playable is true of every car.
func (r *race) Playable(int) bool { return true }

// Input takes a car's controls from its tree, which goes on running, or hands them back.
func (r *race) Input(agent int, in picture.Input) {
	c := &r.cars[agent]
	if in.Release {
		c.hand, c.driver.lane = hand{}, r.track.Lane(c.seen.Offset)
		return
	}
	c.hand = hand{
		holding: true, nitro: in.Nitro, pressed: c.hand.pressed || in.Nitro && !c.hand.nitro,
		controls: circuit.Controls{Steer: in.Steer, Throttle: in.Throttle, Brake: in.Brake, Drift: in.Drift},
	}
}

// Things returns the names of the traffic, the obstacles and the bottles.
func (r *race) Things() []string {
	var names []string
	for entity := r.racers; entity < r.entityCount(); entity++ {
		name, _ := r.entity(entity)
		names = append(names, string(name))
	}
	return names
}

// Figures returns the results, and how often each behaviour was seen.
func (r *race) Figures() []stage.Figure {
	var done deeds
	home, gone := 0, 0
	for i := range r.racers {
		c := &r.cars[i]
		done.add(c.driver.deeds)
		if c.laps == r.laps {
			home++
		}
		if c.status == removed {
			gone++
		}
	}
	t := &r.tally
	count := func(name string, n int) stage.Figure { return stage.Figure{Name: name, Value: float64(n)} }
	return []stage.Figure{
		count("cars", r.racers),
		count("finished", home),
		{Name: "mean lap", Value: t.lapSeconds / float64(max(t.laps, 1)), Unit: "s"},
		{Name: "best lap", Value: t.bestLap, Unit: "s"},
		count("overtakes", t.overtakes),
		count("collisions", t.collisions),
		count("collisions on the way to a bottle", t.bottleCollisions),
		count("rail touches outside a drift", t.railTouches),
		count("rail touches in a drift", t.driftRailTouches),
		count("bends taken", t.bends),
		count("drifts", t.drifts),
		count("nitro boosts", t.boosts),
		count("nitro second stages", t.secondStages),
		count("dodges", done.dodges),
		count("bottles picked up", t.bottles),
		count("passes after tailing", done.passes),
		count("settings read", done.settingsRead),
		count("effects played", done.effects),
		count("stops", done.stops),
		count("cars removed", gone),
	}
}

func numbered(noun string, i int) runtime.Entity { return runtime.Entity(fmt.Sprint(noun, " ", i+1)) }
