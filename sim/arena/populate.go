package arena

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/sim/arena/internal/terrain"
	"github.com/espalier-bt/espalier/sim/internal/plane"
	"github.com/espalier-bt/espalier/sim/internal/stage"
)

// squad is a group's "body": what its agents have in common.
type squad struct {
	Team string `json:"team"`
	// At lists spawn points, which the agents take in turn.
	At []stage.Point `json:"at"`
	// Area is [x, y, width, height], over which agents are scattered if there is no At.
	Area []float64 `json:"area"`
	// Facing is in degrees, and random when nil.
	Facing  *float64      `json:"facing"`
	Health  float64       `json:"health"`
	Speed   float64       `json:"speed"`
	Radius  float64       `json:"radius"`
	Route   string        `json:"route"`
	Tags    []string      `json:"tags"`
	Color   picture.Color `json:"color"`
	Respawn float64       `json:"respawn"`
	// Playable lets a designer drag and steer the agents.
	Playable bool `json:"playable"`

	team  int
	group *asset.Group
}

// runs names the tree or the machine that the squad starts with.
func (s *squad) runs() string { return cmp.Or(s.group.Tree, s.group.Machine) }

// bodyFields describes the fields of a squad that are not set on the map.
func bodyFields() []asset.ParamType {
	colors := []string{ownTeams}
	for _, color := range teamColors {
		colors = append(colors, string(color))
	}
	return []asset.ParamType{
		{Name: "team", Type: asset.String, Comment: "Agents of other teams are enemies. By default it is the group's name."},
		{Name: "color", Type: asset.Enum, Values: colors, Comment: "By default each team has its own."},
		stage.Number("health", usualSquad.Health, 1, maxHealth, "", "At 0 the agent falls, and its tree stops."),
		stage.Number("speed", usualSquad.Speed, 0, maxSpeed, "m/s", "For moves that give no speed of their own."),
		stage.Number("radius", usualSquad.Radius, minRadius, maxRadius, "m", "How much room the agent takes among others."),
		stage.Number("respawn", 0, 0, maxRespawn, "s", "How long after falling the agent starts again; 0 for never."),
		{Name: "playable", Type: asset.Bool, Comment: "You can drag and steer the agent in the World panel."},
	}
}

var usualSquad = squad{Health: 100, Speed: 2, Radius: 0.4}

// ownTeams is the colour that stands for that of the squad's team.
const ownTeams = "team"

var teamColors = []picture.Color{picture.Blue, picture.Red, picture.Green, picture.Purple, picture.Orange, picture.Teal, picture.Grey}

// populate gives each agent of the scenario a body.
func (a *arena) populate(r *stage.Reader, seed int64) {
	random := rand.New(rand.NewPCG(uint64(seed), 0xa7e4a)) //nolint:gosec // seeded on purpose
	for i := range r.Scenario.Agents {
		field := fmt.Sprintf("agents[%d].body", i)
		s := a.readSquad(r, field, &r.Scenario.Agents[i])
		if r.Failed() {
			continue
		}
		for n := range stage.Count(s.group) {
			at, ok := a.spawnPoint(s, n, random)
			if !ok {
				r.Fail(field+".area", "there is no floor here to put the agents on")
				break
			}
			facing := (random.Float64()*2 - 1) * math.Pi
			if s.Facing != nil {
				facing = plane.Turn(0, plane.Radians(*s.Facing))
			}
			a.bodies = append(a.bodies, body{squad: s, home: a.grid.Slide(at, plane.Vec{}), facing: facing})
			a.bodies[len(a.bodies)-1].revive()
		}
	}
}

func (a *arena) readSquad(r *stage.Reader, field string, group *asset.Group) *squad {
	s := new(usualSquad)
	s.group = group
	if !r.Decode(field, group.Body, s) {
		return nil
	}
	r.Range(field+".health", s.Health, 1, maxHealth)
	r.Range(field+".speed", s.Speed, 0, maxSpeed)
	r.Range(field+".radius", s.Radius, minRadius, maxRadius)
	r.Range(field+".respawn", s.Respawn, 0, maxRespawn)
	if s.Facing != nil {
		r.Range(field+".facing", *s.Facing, -360, 360)
	}
	for _, p := range s.At {
		if a.onFloor(r, field+".at", "a spawn point", p) && !a.grid.Free(plane.Vec(p)) {
			r.Fail(field+".at", "a spawn point is at %v, in a shut door; move it", p)
		}
	}
	if s.Area != nil && (len(s.Area) != 4 || s.Area[2] <= 0 || s.Area[3] <= 0) {
		r.Fail(field+".area", "this should be [x, y, width, height], with a width and a height above 0")
	}
	if _, ok := a.routes[s.Route]; !ok && s.Route != "" {
		r.Fail(field+".route", "the set-up has no route called %q", s.Route)
	}

	s.Team = cmp.Or(s.Team, group.Name, s.runs())
	if s.team = slices.Index(a.teams, s.Team); s.team < 0 {
		if len(a.teams) == maxTeams {
			r.Fail(field+".team", "%q is one team too many: the limit is %d", s.Team, maxTeams)
			return nil
		}
		s.team, a.teams = len(a.teams), append(a.teams, s.Team)
	}
	if s.Color == "" || s.Color == ownTeams {
		s.Color = teamColors[s.team%len(teamColors)]
	}
	return s
}

// spawnPoint places a squad's nth agent.
func (a *arena) spawnPoint(s *squad, n int, random *rand.Rand) (plane.Vec, bool) {
	if len(s.At) > 0 {
		return plane.Vec(s.At[n%len(s.At)]), true
	}
	width, height := float64(a.grid.Width), float64(a.grid.Height)
	from, to := plane.Vec{}, plane.Vec{X: width, Y: height}
	if s.Area != nil {
		from = plane.Vec{X: plane.Clamp(s.Area[0], 0, width), Y: plane.Clamp(s.Area[1], 0, height)}
		to = plane.Vec{X: plane.Clamp(s.Area[0]+s.Area[2], 0, width), Y: plane.Clamp(s.Area[1]+s.Area[3], 0, height)}
	}
	for range 50 {
		if p := (plane.Vec{X: from.X + random.Float64()*(to.X-from.X), Y: from.Y + random.Float64()*(to.Y-from.Y)}); a.grid.Free(p) {
			return p, true
		}
	}
	// An area that is nearly all wall: join the agent before, or look at every tile once.
	if n > 0 {
		return a.bodies[len(a.bodies)-1].home, true
	}
	for y := from.Y; y < to.Y; y++ {
		for x := from.X; x < to.X; x++ {
			if p := terrain.Centre(plane.Vec{X: x, Y: y}); a.grid.Free(p) {
				return p, true
			}
		}
	}
	return plane.Vec{}, false
}
