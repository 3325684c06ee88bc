package racing

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/internal/plane"
	"github.com/espalier-bt/espalier/sim/internal/stage"
	"github.com/espalier-bt/espalier/sim/racing/internal/circuit"
)

// The limits of a set-up.
const (
	maxRacers     = 100
	maxTraffic    = 100
	maxProps      = 500 // of obstacles, and of bottles
	maxCorners    = 200
	maxLaps       = 1000
	maxCoordinate = 10_000
)

const (
	// gridPitch is how far each car starts behind the one before.
	gridPitch = 6.0
	// Nothing is scattered this near to the start, on either side.
	clearStart = 110.0
	// powerSpread is how much engines differ, either way, by the seed.
	powerSpread = 0.035
)

// setup is a scenario's "setup".
type setup struct {
	Laps  int `json:"laps"`
	Lanes int `json:"lanes"`
	// Corners outline the track. The start line is Start metres after the first one's bend.
	Corners []struct {
		At     stage.Point `json:"at"`
		Radius float64     `json:"radius"`
	} `json:"corners"`
	Start float64 `json:"start"`
	// Viewer is where the grandstand is; by the start line when nil.
	Viewer *stage.Point `json:"viewer"`
	// Obstacles, Bottles and Traffic are how many the seed scatters.
	Obstacles int `json:"obstacles"`
	Bottles   int `json:"bottles"`
	Traffic   int `json:"traffic"`
	// ObstaclesAt and BottlesAt are placed besides those.
	ObstaclesAt []spot `json:"obstaclesAt"`
	BottlesAt   []spot `json:"bottlesAt"`
}

// spot is a place in a lane, Along metres after the start line.
type spot struct {
	Along float64 `json:"along"`
	Lane  int     `json:"lane"`
}

// team is a group's "body".
type team struct {
	Power float64       `json:"power"`
	Color picture.Color `json:"color"`
}

func usualSetup() setup {
	return setup{Laps: 3, Lanes: 5, Start: 70, Obstacles: 8, Bottles: 10, Traffic: 4}
}

// usualCorners make two long straights, two hairpins, and bends of every speed between.
var usualCorners = []circuit.Corner{
	{At: plane.Vec{X: 0, Y: 0}, Radius: 45}, {At: plane.Vec{X: 440, Y: 0}, Radius: 75},
	{At: plane.Vec{X: 440, Y: 230}, Radius: 28}, {At: plane.Vec{X: 384, Y: 230}, Radius: 28},
	{At: plane.Vec{X: 384, Y: 105}, Radius: 45}, {At: plane.Vec{X: 250, Y: 105}, Radius: 130},
	{At: plane.Vec{X: 140, Y: 230}, Radius: 120}, {At: plane.Vec{X: -110, Y: 230}, Radius: 28},
	{At: plane.Vec{X: -110, Y: 174}, Radius: 28}, {At: plane.Vec{X: 0, Y: 174}, Radius: 50},
}

func setupFields() []asset.ParamType {
	usual := usualSetup()
	whole := func(name string, usual, lo, hi int, comment string) asset.ParamType {
		field := stage.Number(name, float64(usual), float64(lo), float64(hi), "", comment)
		field.Type = asset.Int
		return field
	}
	return []asset.ParamType{
		whole("laps", usual.Laps, 1, maxLaps, "How many laps the race has."),
		whole("lanes", usual.Lanes, 1, maxLanes, "How wide the track is. Each lane is 4 m."),
		whole("obstacles", usual.Obstacles, 0, maxProps, "How many barrels the seed scatters."),
		whole("bottles", usual.Bottles, 0, maxProps, "How many nitro bottles the seed scatters."),
		whole("traffic", usual.Traffic, 0, maxTraffic, "How many slow cars keep to the outer lanes."),
	}
}

const leastPower, mostPower = 0.3, 1.5

func bodyFields() []asset.ParamType {
	return []asset.ParamType{stage.Number("power", 1, leastPower, mostPower, "", "Scales the engine's top speed and thrust.")}
}

func newRace(reader *stage.Reader, seed int64) *race {
	s := usualSetup()
	if !reader.Decode("setup", reader.Scenario.Setup, &s) {
		return nil
	}
	s.check(reader)
	if reader.Failed() {
		return nil
	}
	corners := usualCorners
	if s.Corners != nil {
		corners = nil
		for _, c := range s.Corners {
			corners = append(corners, circuit.Corner{At: plane.Vec(c.At), Radius: c.Radius})
		}
	}
	track, err := circuit.NewTrack(corners, s.Lanes, s.Start)
	if err != nil {
		reader.Fail("setup.corners", "%v", err)
		return nil
	}
	r := &race{track: track, laps: s.Laps, viewer: track.Point(0, -track.HalfWidth()-12), entities: map[runtime.Entity]int{}}
	if s.Viewer != nil {
		r.viewer = plane.Vec(*s.Viewer)
	}
	random := rand.New(rand.NewPCG(uint64(seed), 0x4ace)) //nolint:gosec // seeded on purpose
	r.scatter(s, random)
	r.lineUp(reader, random)
	r.addTraffic(s.Traffic, random)
	for entity := range r.entityCount() {
		name, _ := r.entity(entity)
		if _, taken := r.entities[name]; taken {
			reader.Fail("agents", "%q is the name of two cars or things; rename one, so that keys can tell them apart", name)
		}
		r.entities[name] = entity
	}
	return r
}

func (s *setup) check(reader *stage.Reader) {
	given := map[string]int{"laps": s.Laps, "lanes": s.Lanes, "obstacles": s.Obstacles, "bottles": s.Bottles, "traffic": s.Traffic}
	for _, field := range setupFields() {
		reader.Range("setup."+field.Name, float64(given[field.Name]), *field.Min, *field.Max)
	}
	reader.Range("setup.start", s.Start, 0, maxCoordinate)
	if len(s.Corners) > maxCorners || max(len(s.ObstaclesAt), len(s.BottlesAt)) > maxProps {
		reader.Fail("setup", "the limits are %d corners, and %d obstacles or bottles in a list", maxCorners, maxProps)
		return
	}
	for i, c := range s.Corners {
		field := fmt.Sprintf("setup.corners[%d]", i)
		reader.Range(field+".at", max(math.Abs(c.At.X), math.Abs(c.At.Y)), 0, maxCoordinate)
		reader.Range(field+".radius", c.Radius, 1, maxCoordinate)
	}
	if s.Viewer != nil {
		reader.Range("setup.viewer", max(math.Abs(s.Viewer.X), math.Abs(s.Viewer.Y)), 0, maxCoordinate)
	}
	for list, spots := range [][]spot{s.ObstaclesAt, s.BottlesAt} {
		for i, at := range spots {
			field := fmt.Sprintf("setup.%s[%d]", []string{"obstaclesAt", "bottlesAt"}[list], i)
			reader.Range(field+".lane", float64(at.Lane), 0, float64(s.Lanes-1))
			reader.Range(field+".along", at.Along, 0, maxCorners*maxCoordinate)
		}
	}
}

// spread returns n distances round the track, clear of the start: one somewhere in each equal stretch.
func (r *race) spread(n int, random *rand.Rand) []float64 {
	margin := min(clearStart, r.track.Length/4)
	stretch := (r.track.Length - 3*margin) / float64(n)
	distances := make([]float64, n)
	for i := range distances {
		distances[i] = 2*margin + stretch*(float64(i)+0.2+0.6*random.Float64())
	}
	return distances
}

// scatter places the obstacles and the bottles. Those that it draws keep off the traffic's lanes.
func (r *race) scatter(s setup, random *rand.Rand) {
	place := func(noun string, spots []spot, more int) []prop {
		for _, along := range r.spread(more, random) {
			lane := random.IntN(r.track.Lanes)
			if r.track.Lanes > 2 {
				lane = 1 + random.IntN(r.track.Lanes-2)
			}
			spots = append(spots, spot{along, lane})
		}
		props := make([]prop, len(spots))
		for i, at := range spots {
			offset := r.track.Offset(at.Lane)
			props[i] = prop{name: numbered(noun, i), along: at.Along, offset: offset, at: r.track.Point(at.Along, offset)}
		}
		return props
	}
	r.obstacles, r.bottles = place("barrel", s.ObstaclesAt, s.Obstacles), place("bottle", s.BottlesAt, s.Bottles)
}

var carColors = []picture.Color{picture.Red, picture.Blue, picture.Green, picture.Yellow, picture.Purple, picture.Orange, picture.Teal, "#e86aa6"}

// lineUp puts a car for each agent on the grid, in two staggered files.
func (r *race) lineUp(reader *stage.Reader, random *rand.Rand) {
	teams := make([]team, len(reader.Scenario.Agents))
	for i := range teams {
		field := fmt.Sprintf("agents[%d].body", i)
		teams[i].Power = 1
		reader.Decode(field, reader.Scenario.Agents[i].Body, &teams[i])
		reader.Range(field+".power", teams[i].Power, leastPower, mostPower)
	}
	for group, name := range stage.Agents(reader.Scenario) {
		i := len(r.cars)
		lane := r.track.Lane(float64(i%2*2-1) * circuit.LaneWidth)
		c := r.newCar(runtime.Entity(name), -gridPitch*float64(i+1), lane, 0)
		c.color = cmp.Or(teams[group].Color, carColors[i%len(carColors)])
		c.power = teams[group].Power * (1 + powerSpread*(2*random.Float64()-1))
		r.cars, r.ranking = append(r.cars, c), append(r.ranking, i)
	}
	if r.racers = len(r.cars); gridPitch*float64(r.racers) > r.track.Length/2 {
		reader.Fail("agents", "%d cars need a track of at least %v m", r.racers, 2*gridPitch*float64(r.racers))
	}
}

func (r *race) addTraffic(n int, random *rand.Rand) {
	for i, along := range r.spread(n, random) {
		c := r.newCar(numbered("traffic", i), along, i%2*(r.track.Lanes-1), trafficSpeed)
		c.color = picture.Grey
		r.cars = append(r.cars, c)
	}
}

func (r *race) newCar(name runtime.Entity, along float64, lane int, speed float64) car {
	const longAgo = -100
	motion := r.track.Place(along, r.track.Offset(lane), speed)
	return car{
		name: name, moved: motion, seen: motion, struckAt: longAgo, railedAt: longAgo, fetchedAt: longAgo,
		driver: driver{lane: lane, hazard: nobody},
	}
}
