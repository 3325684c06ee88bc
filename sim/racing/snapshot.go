package racing

import (
	"errors"
	"math"
	"slices"

	"github.com/espalier-bt/espalier/sim/internal/codec"
	"github.com/espalier-bt/espalier/sim/racing/internal/circuit"
)

// Save writes all that can change.
func (r *race) Save(c *codec.Codec) { r.code(c, &r.state) }

// Load reads what Save wrote. The race changes only when commit is called.
func (r *race) Load(c *codec.Codec) (commit func()) {
	next := state{cars: slices.Clone(r.cars), obstacles: slices.Clone(r.obstacles), bottles: slices.Clone(r.bottles), ranking: slices.Clone(r.ranking)}
	r.code(c, &next)
	if ranked := slices.Compact(slices.Sorted(slices.Values(next.ranking))); len(ranked) != r.racers {
		c.Fail(errors.New("a car has two places in the race"))
	}
	for i := range next.cars {
		if car := &next.cars[i]; !r.isSound(&car.moved) || !r.isSound(&car.seen) || car.owed < 0 || !isInRange(car.hand.controls) || !isInRange(car.driver.controls) {
			c.Fail(errors.New("a car is off the track or too fast"))
		}
	}
	return func() { r.state = next }
}

func (r *race) isSound(m *circuit.Motion) bool {
	const stray = 100 // metres, more than a far car can be reckoned past a rail
	return m.Speed >= 0 && m.Speed <= circuit.MaxSpeed && math.Abs(m.Along) < 1e10 && math.Abs(m.Turning) < stray &&
		math.Abs(m.Offset) < stray && m.At.Dist(r.track.Point(m.Along, 0)) < stray
}

func isInRange(c circuit.Controls) bool {
	return math.Abs(c.Steer) <= 1 && min(c.Throttle, c.Brake) >= 0 && max(c.Throttle, c.Brake) <= 1
}

func (r *race) code(c *codec.Codec, s *state) {
	t := &s.tally
	c.Float(&s.now, &t.lapSeconds, &t.bestLap)
	c.Count(&t.collisions, &t.bottleCollisions, &t.overtakes, &t.railTouches, &t.driftRailTouches,
		&t.bends, &t.drifts, &t.bottles, &t.boosts, &t.secondStages, &t.laps)
	codec.Slice(c, &s.touches, func(t *touch) {
		c.Count(&t.a, &t.b)
		c.Float(&t.at)
	})
	for _, props := range [][]prop{s.obstacles, s.bottles} {
		for i := range props {
			c.Float(&props[i].away)
		}
	}
	for i := range s.cars {
		car := &s.cars[i]
		if codeMotion(c, &car.seen); i >= r.racers {
			continue
		}
		codec.Int(c, &s.ranking[i], 0, r.racers-1)
		r.codeRacer(c, car)
	}
}

func (r *race) codeRacer(c *codec.Codec, car *car) {
	if c.Float(&car.owed); car.owed != 0 {
		codeMotion(c, &car.moved)
	} else {
		car.moved = car.seen
	}
	codec.Int(c, &car.status, racing, removed)
	codec.Int(c, &car.laps, 0, r.laps)
	codec.Int(c, &car.tank.bottles, 0, tankSize)
	codec.Int(c, &car.tank.stage, 0, 2)
	c.Float(&car.tank.burnt, &car.lapBegan, &car.struckAt, &car.railedAt, &car.fetchedAt)
	c.Bool(&car.tank.spoiled, &car.inBend)
	codeControls(c, &car.applied)
	if codec.Optional(c, &car.hand) {
		c.Bool(&car.hand.holding, &car.hand.nitro, &car.hand.pressed)
		codeControls(c, &car.hand.controls)
	}

	d := &car.driver
	if codec.Optional(c, &d.orders) {
		codeControls(c, &d.controls)
		c.Float(&d.limit)
		c.Bool(&d.limited, &d.nitro, &d.fetching, &d.removal)
	}
	codec.Int(c, &d.lane, 0, r.track.Lanes-1)
	codec.Int(c, &d.hazard, nobody, r.entityCount()-1)
	codec.Int(c, &d.lanes.taken, 0, 1<<maxLanes-1)
	codec.Int(c, &d.lanes.barred, 0, 1<<maxLanes-1)
	c.Float(&d.steering.heading, &d.steering.offset, &d.steering.rail, &d.effectAt)
	c.String(&d.effect)
	c.Count(&d.dodges, &d.passes, &d.settingsRead, &d.effects, &d.stops)
}

func codeMotion(c *codec.Codec, m *circuit.Motion) {
	c.Vec(&m.At)
	c.Float(&m.Heading, &m.Slip, &m.Speed, &m.Turning, &m.Along, &m.Offset, &m.Road)
}

func codeControls(c *codec.Codec, controls *circuit.Controls) {
	c.Float(&controls.Steer, &controls.Throttle, &controls.Brake)
	c.Bool(&controls.Drift)
}
