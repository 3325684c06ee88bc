package arena

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/sim/arena/internal/terrain"
	"github.com/espalier-bt/espalier/sim/internal/plane"
	"github.com/espalier-bt/espalier/sim/internal/stage"
)

// The limits of a set-up.
const (
	maxMapSide = 512
	maxThings  = 10_000
	maxTeams   = 16
	maxHealth  = 1e6
	maxSpeed   = 50
	minRadius  = 0.1
	maxRadius  = 1
	maxRespawn = 3600
)

// setup is a scenario's "setup".
type setup struct {
	// Map has a row of text for each metre: # is wall, and . or a space is floor.
	Map    []string     `json:"map"`
	Doors  []doorSetup  `json:"doors"`
	Items  []itemSetup  `json:"items"`
	Places []thingSetup `json:"places"`
	Routes []routeSetup `json:"routes"`
}

type thingSetup struct {
	Name    string       `json:"name"`
	Comment string       `json:"comment"`
	At      *stage.Point `json:"at"`
	Tags    []string     `json:"tags"`
}

type doorSetup struct {
	thingSetup
	State  string  `json:"state"`
	Key    string  `json:"key"`
	Health float64 `json:"health"`
}

type itemSetup struct {
	thingSetup
	Heals float64 `json:"heals"`
}

type routeSetup struct {
	Name    string        `json:"name"`
	Comment string        `json:"comment"`
	Points  []stage.Point `json:"points"`
}

// readSetup lays out the floor and the things on it, for the given number of agents.
func (a *arena) readSetup(r *stage.Reader, agents int) {
	var s setup
	if !r.Decode("setup", r.Scenario.Setup, &s) {
		return
	}
	if len(s.Map) == 0 {
		s.Map = defaultMap(agents)
	}
	if count := len(s.Doors) + len(s.Items) + len(s.Places) + len(s.Routes); count > maxThings {
		r.Fail("setup", "there are %d doors, items, places and routes, and the limit is %d", count, maxThings)
	}
	if a.readMap(r, s.Map); r.Failed() {
		return
	}
	for i, item := range s.Items {
		field := fmt.Sprintf("setup.items[%d]", i)
		r.Range(field+".heals", item.Heals, 0, maxHealth)
		a.addThing(r, field, item.thingSetup, thing{kind: itemThing, heals: item.Heals})
	}
	for i, place := range s.Places {
		a.addThing(r, fmt.Sprintf("setup.places[%d]", i), place, thing{kind: placeThing})
	}
	for i, door := range s.Doors {
		a.addDoor(r, fmt.Sprintf("setup.doors[%d]", i), door)
	}
	for i, route := range s.Routes {
		a.addRoute(r, fmt.Sprintf("setup.routes[%d]", i), route)
	}
	a.grid.Survey()
}

// defaultMap is a walled hall with pillars, large enough for the agents.
func defaultMap(agents int) []string {
	height := 8*min(2+int(math.Sqrt(float64(agents))/5), maxMapSide/12) + 1
	width := (height-1)/2*3 + 1
	rows := make([]string, height)
	for y := range rows {
		row := []byte(strings.Repeat(".", width))
		for x := range row {
			if x == 0 || y == 0 || x == width-1 || y == height-1 || x%8 == 4 && y%8 == 4 {
				row[x] = '#'
			}
		}
		rows[y] = string(row)
	}
	return rows
}

func (a *arena) readMap(r *stage.Reader, rows []string) {
	width := 0
	for y, row := range rows {
		width = max(width, len(row))
		if x := strings.IndexFunc(row, func(c rune) bool { return c != '#' && c != '.' && c != ' ' }); x >= 0 {
			r.Fail(fmt.Sprintf("setup.map[%d]", y), "column %d holds %q; use # for a wall and . for floor", x, []rune(row[x:])[0])
			return
		}
	}
	if width == 0 || width > maxMapSide || len(rows) > maxMapSide {
		r.Fail("setup.map", "the map is %d by %d metres, and each side must be from 1 to the limit of %d", width, len(rows), maxMapSide)
		return
	}
	a.rows = rows
	a.grid = terrain.NewGrid(width, len(rows), a.wall)
}

// wall reports whether a tile is a wall, and not floor or a door.
func (a *arena) wall(x, y int) bool {
	return y >= 0 && y < len(a.rows) && x >= 0 && x < len(a.rows[y]) && a.rows[y][x] == '#'
}

// onFloor checks that a point is on the map and not in a wall.
func (a *arena) onFloor(r *stage.Reader, field, what string, p stage.Point) bool {
	switch {
	case !a.grid.Holds(plane.Vec(p)):
		r.Fail(field, "%s is at %v, outside the map of %d by %d metres; move it in", what, p, a.grid.Width, a.grid.Height)
	case a.wall(int(p.X), int(p.Y)):
		r.Fail(field, "%s is at %v, inside a wall; move it or clear the wall", what, p)
	default:
		return true
	}
	return false
}

func (a *arena) addThing(r *stage.Reader, field string, s thingSetup, t thing) bool {
	_, taken := a.thingByName[s.Name]
	switch {
	case s.Name == "":
		r.Fail(field, "this needs a name, by which keys can point at it")
	case taken:
		r.Fail(field+".name", "two things are called %q; rename one", s.Name)
	case s.At == nil:
		r.Fail(field, "%q needs a place: \"at\": [x, y]", s.Name)
	case a.onFloor(r, field+".at", fmt.Sprintf("%q", s.Name), *s.At):
		t.name, t.at, t.tags, t.holder = s.Name, plane.Vec(*s.At), s.Tags, nobody
		a.thingByName[s.Name] = len(a.things)
		a.things = append(a.things, t)
		return true
	}
	return false
}

func (a *arena) addDoor(r *stage.Reader, field string, s doorSetup) {
	door := thing{kind: doorThing, key: nobody, strength: s.Health}
	if r.Range(field+".health", s.Health, 0, maxHealth); s.Health == 0 {
		door.strength = 100
	}
	door.health = door.strength
	if state := slices.Index(doorStates, s.State); state >= 0 {
		door.state = doorState(state) //nolint:gosec // one of four
	} else if s.State != "" {
		r.Fail(field+".state", "a door cannot be %q; use one of %s", s.State, strings.Join(doorStates, ", "))
	}
	if key, ok := a.thingByName[s.Key]; ok && a.things[key].kind == itemThing {
		door.key = key
	} else if s.Key != "" {
		r.Fail(field+".key", "there is no item called %q to unlock this door", s.Key)
	}
	if !a.addThing(r, field, s.thingSetup, door) {
		return
	}
	added := &a.things[len(a.things)-1]
	added.at = terrain.Centre(added.at)
	if a.doorways[added.at] {
		r.Fail(field+".at", "%q is on the same tile as another door; move one", s.Name)
	}
	a.doorways[added.at] = true
	a.grid.Set(added.at, added.state.shut())
}

func (a *arena) addRoute(r *stage.Reader, field string, s routeSetup) {
	if _, taken := a.routes[s.Name]; taken || s.Name == "" {
		r.Fail(field+".name", "each route needs a name of its own")
		return
	}
	if len(s.Points) == 0 {
		r.Fail(field+".points", "route %q needs at least one point", s.Name)
	}
	points := make([]plane.Vec, len(s.Points))
	for i, p := range s.Points {
		points[i] = plane.Vec(p)
		if !a.onFloor(r, field+".points", "a point of route "+s.Name, p) {
			break
		}
	}
	a.routes[s.Name] = points
}
