package racing

import (
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/internal/plane"
	"github.com/espalier-bt/espalier/sim/racing/internal/circuit"
)

// nobody stands for no car, obstacle or bottle.
const nobody = -1

// race is the world. While trees tick, a node reads any car's seen and status,
// and writes only its own car's driver; everything else changes in step.
type race struct {
	track  *circuit.Track
	laps   int
	viewer plane.Vec
	// racers is the number of cars that agents drive. They come first, and the traffic after them.
	racers int
	// entities numbers the cars, then the obstacles, then the bottles.
	entities map[runtime.Entity]int
	state
}

func (r *race) entityCount() int { return len(r.cars) + len(r.obstacles) + len(r.bottles) }

// entity returns the name and the place of an entity, or nothing for nobody.
func (r *race) entity(n int) (runtime.Entity, plane.Vec) {
	switch obstacle := n - len(r.cars); {
	case n == nobody:
		return "", plane.Vec{}
	case obstacle < 0:
		return r.cars[n].name, r.cars[n].seen.At
	case obstacle < len(r.obstacles):
		return r.obstacles[obstacle].name, r.obstacles[obstacle].at
	default:
		bottle := &r.bottles[obstacle-len(r.obstacles)]
		return bottle.name, bottle.at
	}
}

// state is all that can change.
type state struct {
	now       float64
	cars      []car
	obstacles []prop
	bottles   []prop
	// ranking lists the racers, the leader first.
	ranking []int
	touches []touch
	tally   tally
}

// touch is when two cars last touched.
type touch struct {
	a, b int
	at   float64
}

// tally counts what happened to all the cars.
type tally struct {
	collisions, bottleCollisions, overtakes int
	railTouches, driftRailTouches           int
	bends, drifts, bottles                  int
	boosts, secondStages                    int
	laps                                    int
	lapSeconds, bestLap                     float64
}

// prop is an obstacle or a bottle.
type prop struct {
	name          runtime.Entity
	along, offset float64
	at            plane.Vec
	// away is the time left until one that was hit or taken comes back.
	away float64
}

type status uint8

const (
	racing status = iota
	// finished cars roll on as ghosts, which nothing can hit.
	finished
	removed
)

type car struct {
	name  runtime.Entity
	color picture.Color
	// power is the engine's, about 1.
	power float64

	status status
	// moved is the car as it was last moved, owed seconds ago: a far car is moved
	// less often. In between, seen is where it is reckoned to be.
	moved, seen circuit.Motion
	owed        float64
	// applied are the controls that it was last moved with.
	applied circuit.Controls
	tank    tank

	laps                          int
	lapBegan                      float64
	struckAt, railedAt, fetchedAt float64
	inBend                        bool

	hand   hand
	driver driver
}

// hand is a designer's hold on a car.
type hand struct {
	holding  bool
	controls circuit.Controls
	// nitro is whether the key is down, and pressed whether it went down since the car last moved.
	nitro, pressed bool
}

// driver is what a car's tree does and intends.
type driver struct {
	orders
	// lane is the one to be in.
	lane int
	// steering and lanes are the last that were worked out, for the overlay.
	steering steering
	lanes    scan
	hazard   int
	effect   string
	effectAt float64
	deeds
}

// deeds count what a tree has done, for the figures.
type deeds struct{ dodges, passes, settingsRead, effects, stops int }

func (d *deeds) add(o deeds) {
	*d = deeds{d.dodges + o.dodges, d.passes + o.passes, d.settingsRead + o.settingsRead, d.effects + o.effects, d.stops + o.stops}
}

// orders last until the car has moved.
type orders struct {
	controls circuit.Controls
	// limit is the speed to keep below, if limited.
	limit                    float64
	limited                  bool
	nitro, fetching, removal bool
}

func (o *orders) keepBelow(speed float64) {
	if !o.limited || speed < o.limit {
		o.limit, o.limited = speed, true
	}
}

// Nitro comes in two stages. A press burns a bottle; a second press within the
// window goes on to the stronger stage, and one before it spoils the chance.
const (
	tankSize         = 2
	firstStage       = 1.5
	windowOpens      = 0.9
	windowCloses     = 1.25
	secondStage      = 1.4
	firstStagePower  = 1.22
	secondStagePower = 1.38
)

type tank struct {
	bottles int
	// stage is 0 when nothing burns, and burnt is how long this stage has.
	stage   int
	burnt   float64
	spoiled bool
}

func (t *tank) windowOpen() bool {
	return t.stage == 1 && !t.spoiled && t.burnt >= windowOpens && t.burnt <= windowCloses
}

// press reports whether it lit a stage.
func (t *tank) press() bool {
	switch {
	case t.stage == 0 && t.bottles > 0:
		*t = tank{bottles: t.bottles - 1, stage: 1}
	case t.windowOpen():
		t.stage, t.burnt = 2, 0
	default:
		t.spoiled = t.stage == 1
		return false
	}
	return true
}

// burn returns what the nitro multiplies the engine's power by.
func (t *tank) burn(dt float64) float64 {
	power, lasts := [...]float64{1, firstStagePower, secondStagePower}[t.stage], [...]float64{0, firstStage, secondStage}[t.stage]
	if t.burnt += dt; t.burnt >= lasts {
		*t = tank{bottles: t.bottles}
	}
	return power
}
