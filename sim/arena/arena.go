// Package arena is a top-down world of walls, doors, items and teams, with
// pathfinding, sight and hearing. Play a scenario in it with package sim.
package arena

import (
	"fmt"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/arena/internal/terrain"
	"github.com/espalier-bt/espalier/sim/internal/plane"
	"github.com/espalier-bt/espalier/sim/internal/stage"
)

const maxAgents = 100_000

// Kind is how package sim knows the arena.
func Kind() stage.Kind {
	return stage.Kind{
		Name: "arena", Comment: "Walls, doors, items and teams, with pathfinding, sight and hearing.",
		Body: bodyFields(), MaxAgents: maxAgents, AddNodes: addNodes,
		Open: func(r *stage.Reader, seed int64) stage.World { return newArena(r, seed) },
	}
}

// arena is the world. Its entities are numbered: the agents first, and then the things.
type arena struct {
	rows     []string
	routes   map[string][]plane.Vec
	teams    []string
	entities map[string]int
	// thingByName and doorways serve only to read the set-up.
	thingByName map[string]int
	doorways    map[plane.Vec]bool
	// widest is the largest radius of a body.
	widest float64

	state

	// These follow from the state.
	grid   *terrain.Grid
	byTeam []*terrain.Index

	// These last for one step.
	crush      *terrain.Index
	poses      []pose
	aimedAt    []int
	fallen     []int
	doorsMoved bool
}

// state is what a snapshot holds.
type state struct {
	// now is in seconds, and is the time of the last step.
	now    float64
	bodies []body
	things []thing
	noises []noise
	tally  tally
}

// The sizes, in metres, and the capacities of the squares in which agents are looked for.
const (
	sightSquare, sightCapacity = 4, 16
	crushSquare, crushCapacity = 1, 6
)

func newArena(r *stage.Reader, seed int64) *arena {
	a := &arena{
		routes: map[string][]plane.Vec{}, entities: map[string]int{},
		thingByName: map[string]int{}, doorways: map[plane.Vec]bool{},
	}
	agents := 0
	for i := range r.Scenario.Agents {
		agents += stage.Count(&r.Scenario.Agents[i])
	}
	if a.readSetup(r, agents); !r.Failed() {
		a.bodies = make([]body, 0, agents)
		a.populate(r, seed)
	}
	if r.Failed() {
		return a
	}
	a.nameEntities(r)
	for range a.teams {
		a.byTeam = append(a.byTeam, terrain.NewIndex(a.grid, sightSquare, sightCapacity))
	}
	a.crush = terrain.NewIndex(a.grid, crushSquare, crushCapacity)
	a.poses, a.aimedAt = make([]pose, agents), make([]int, agents)
	a.reindex()
	return a
}

func (a *arena) nameEntities(r *stage.Reader) {
	for i := range a.things {
		a.entities[a.things[i].name] = len(a.bodies) + i
	}
	agent := 0
	for group, name := range stage.Agents(r.Scenario) {
		if _, taken := a.entities[name]; taken {
			r.Fail(fmt.Sprintf("agents[%d].name", group), "%q is the name of another agent or thing too; rename one, so that keys can tell them apart", name)
			return
		}
		a.entities[name], a.bodies[agent].name = agent, name
		a.widest = max(a.widest, a.bodies[agent].Radius)
		agent++
	}
}

// body returns an entity's body, or nil.
func (a *arena) body(entity int) *body {
	if entity < 0 || entity >= len(a.bodies) {
		return nil
	}
	return &a.bodies[entity]
}

// thing returns an entity as a thing, or nil.
func (a *arena) thing(entity int) *thing {
	if entity < len(a.bodies) {
		return nil
	}
	return &a.things[entity-len(a.bodies)]
}

// where returns a target's place now. An item that is held is where its holder is.
func (a *arena) where(to target) plane.Vec {
	if b := a.body(to.entity); b != nil {
		return b.at
	}
	switch t := a.thing(to.entity); {
	case t == nil:
		return to.at
	case t.holder != nobody:
		return a.bodies[t.holder].at
	default:
		return t.at
	}
}

// Configure lets expressions and parameters ask where entities are.
func (a *arena) Configure(options *runtime.Options) {
	options.Locate = func(id runtime.Entity) (runtime.Vec, bool) {
		entity, ok := a.entities[string(id)]
		if !ok {
			return runtime.Vec{}, false
		}
		return vec(a.where(target{entity: entity})), true
	}
}

// AfterPhase moves the world once a frame, after the update. An agent that falls
// has its tree stopped, which lets go of its claims, and one that respawns has it started.
func (a *arena) AfterPhase(w *runtime.World, phase asset.Phase, dt time.Duration) {
	if phase != asset.PhaseUpdate {
		return
	}
	a.now = w.Now().Seconds()
	for i := range a.bodies {
		b := &a.bodies[i]
		// A forced stop tells no service that it is over.
		b.mind.focused = b.mind.focused && w.Agent(i) != nil && w.Agent(i).Running()
		if b.Respawn > 0 && !b.standing() && a.now >= b.hurtAt+b.Respawn {
			b.revive()
			// A tree that no longer compiles leaves the body idle, and the editor says why.
			_ = w.Do(asset.Cue{Agent: new(i), Start: b.runs(), Mode: b.group.Mode})
		}
	}
	a.step(w, dt.Seconds())
	for _, agent := range a.fallen {
		_ = w.Do(asset.Cue{Agent: &agent, Stop: "safe"}) // It fails only for an agent that is gone.
	}
	a.fallen = a.fallen[:0]
}

// Over is always false: the scenario's frames say when to stop.
func (a *arena) Over() bool { return false }

// Playable reports whether the agent's body says so.
func (a *arena) Playable(agent int) bool { return a.bodies[agent].Playable }

// Input takes an agent's legs from its tree, which goes on running, or hands them back.
func (a *arena) Input(agent int, input picture.Input) {
	hand := &a.bodies[agent].hand
	hand.holding, hand.steer = !input.Release, plane.Vec{}
	hand.stamping = hand.stamping || input.Noise
	if input.Move != nil {
		hand.steer = plane.Vec(*input.Move)
	}
	if input.To != nil && a.grid.Free(plane.Vec(*input.To)) {
		hand.dropping, hand.dropAt = true, plane.Vec(*input.To)
	}
}

// Things returns the names of the items, places and doors.
func (a *arena) Things() []string {
	names := make([]string, len(a.things))
	for i := range a.things {
		names[i] = a.things[i].name
	}
	return names
}

// Figures returns the counts of what has happened, and who is left standing.
func (a *arena) Figures() []stage.Figure {
	var figures []stage.Figure
	add := func(name string, count int) {
		figures = append(figures, stage.Figure{Name: name, Value: float64(count)})
	}
	standing := make([]int, len(a.teams))
	for i := range a.bodies {
		if b := &a.bodies[i]; b.standing() {
			standing[b.team]++
		}
	}
	for team, name := range a.teams {
		add(name+" standing", standing[team])
	}
	add("attacks", a.tally.strikes)
	add("hits", a.tally.hits)
	add("downed", a.tally.downed)
	add("most attackers", a.tally.attackers)
	add("noises", a.tally.noises)
	add("items taken", a.tally.taken)
	add("doors opened", a.tally.opened)
	add("doors broken", a.tally.broken)
	return figures
}
