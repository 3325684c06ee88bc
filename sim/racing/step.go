package racing

import (
	"math"
	"slices"

	"github.com/espalier-bt/espalier/sim/internal/plane"
	"github.com/espalier-bt/espalier/sim/racing/internal/circuit"
)

const (
	// longestStep keeps the physics sound at a low frame rate.
	longestStep  = 0.1
	trafficSpeed = 15.0

	obstacleRadius = 0.8
	bottleRadius   = 1.0
	obstacleAway   = 6.0
	bottleAway     = 3.0
	// An obstacle comes back only when no car is this near, so that it never falls on one.
	obstacleClearance = 130.0

	// A car within towReach of the one ahead gains this much power in its slipstream.
	towReach = 25.0
	towPower = 1.06

	// Touches less than contactPause apart are one.
	contactPause = 0.5
	// A collision is on the way to a bottle until fetchMemory after the car gave the bottle up.
	fetchMemory = 0.3
	// The scramble off the grid is not overtaking.
	gridSeconds = 6.0
)

// step moves the world on. Of the racers, it moves only those whose turn it is.
func (r *race) step(dt float64, hasTurn func(car int) bool) {
	if dt <= 0 {
		return
	}
	r.now += dt
	r.touches = slices.DeleteFunc(r.touches, func(t touch) bool { return r.now-t.at > contactPause })
	for i := range r.cars {
		c := &r.cars[i]
		switch c.owed += dt; {
		case c.status == removed:
			c.owed = 0
		case i >= r.racers:
			r.cruise(i)
		case c.hand.holding || hasTurn(i):
			r.drive(i)
		default:
			c.seen = r.track.Reckon(c.seen, dt)
		}
	}
	for i := range r.racers {
		if r.cars[i].status == racing {
			r.collide(i)
			r.collect(&r.cars[i])
			r.time(&r.cars[i])
		}
	}
	r.restock(dt)
	r.rank()
}

// drive moves a racer through the time that it is owed, by its controls.
func (r *race) drive(i int) {
	c := &r.cars[i]
	var given orders
	given, c.driver.orders = c.driver.orders, given
	if c.hand.holding {
		given.controls, given.nitro, given.fetching, c.hand.pressed = c.hand.controls, c.hand.pressed, false, false
	}
	if given.nitro && c.tank.press() {
		if c.tank.stage == 1 {
			r.tally.boosts++
		} else {
			r.tally.secondStages++
		}
	}
	if given.fetching {
		c.fetchedAt = r.now
	}
	if given.removal {
		c.status = removed
	}
	if given.controls.Drift && !c.applied.Drift {
		r.tally.drifts++
	}
	power, steps := c.power*r.tow(i), math.Ceil(min(c.owed, 10)/longestStep)
	for range int(steps) {
		dt := min(c.owed/steps, longestStep)
		r.track.Drive(&c.moved, given.controls, power*c.tank.burn(dt), dt)
		if r.track.Rail(&c.moved) {
			r.touchRail(c, given.controls.Drift)
		}
	}
	c.seen, c.owed, c.applied = c.moved, 0, given.controls
}

func (r *race) touchRail(c *car, drifting bool) {
	switch {
	case r.now-c.railedAt < contactPause:
	case drifting:
		r.tally.driftRailTouches++
	default:
		r.tally.railTouches++
	}
	c.railedAt = r.now
}

func (r *race) tow(i int) float64 {
	me := &r.cars[i].seen
	for j := range r.racers {
		other := &r.cars[j]
		if ahead := r.track.Between(me.Along, other.seen.Along); other.status == racing && ahead > circuit.CarLength && ahead < towReach &&
			math.Abs(other.seen.Offset-me.Offset) < circuit.CarWidth {
			return towPower
		}
	}
	return 1
}

// cruise moves a car of the traffic along its lane, behind whatever is in it.
func (r *race) cruise(i int) {
	const pickUp = 4 // m/s²
	c := &r.cars[i]
	speed := min(trafficSpeed, c.seen.Speed+pickUp*c.owed)
	for other := range r.around(i, 3*trafficSpeed) {
		if other.ahead && other.inPath && !other.still {
			speed = min(speed, other.safeSpeed)
		}
	}
	m := &c.seen
	c.moved = r.track.Place(m.Along+speed*c.owed/(1-m.Offset*r.track.Curvature(m.Along, 0)), m.Offset, speed)
	c.seen, c.owed = c.moved, 0
}

// collide settles a racer's contacts with obstacles, and with the cars after it in the list.
func (r *race) collide(i int) {
	const keptSpeed = 0.45
	c := &r.cars[i]
	for k := range r.obstacles {
		if o := &r.obstacles[k]; o.away == 0 && c.seen.Touches(o.at, obstacleRadius) {
			o.away = obstacleAway
			c.seen.Speed *= keptSpeed
			r.strike(c, true)
		}
	}
	for j := i + 1; j < len(r.cars); j++ {
		other := &r.cars[j]
		overlap := c.seen.Overlap(&other.seen)
		if other.status != racing || overlap == (plane.Vec{}) {
			continue
		}
		velocity := func(m *circuit.Motion) plane.Vec { return plane.Heading(m.Course()).Scale(m.Speed) }
		normal := overlap.Unit()
		kick := normal.Scale(max(0, velocity(&other.seen).Sub(velocity(&c.seen)).Dot(normal)))
		if j < r.racers {
			const share = 0.6 // a little more than half, so that they bounce
			r.track.Shove(&other.seen, overlap.Scale(-0.5), kick.Scale(-share))
			overlap, kick = overlap.Scale(0.5), kick.Scale(share)
			c.fetchedAt = max(c.fetchedAt, other.fetchedAt)
			r.strike(other, false)
		}
		r.track.Shove(&c.seen, overlap, kick)
		r.strike(c, r.touch(i, j))
	}
}

// touch notes that two cars touch, and reports whether that is a new collision.
func (r *race) touch(a, b int) bool {
	i := slices.IndexFunc(r.touches, func(t touch) bool { return t.a == a && t.b == b })
	if i < 0 {
		r.touches = append(r.touches, touch{a, b, r.now})
	} else {
		r.touches[i].at = r.now
	}
	return i < 0
}

// strike takes a car as it is seen for the truth, since that is what was hit.
func (r *race) strike(c *car, counts bool) {
	c.moved, c.owed, c.struckAt = c.seen, 0, r.now
	if counts {
		r.tally.collisions++
		if r.now-c.fetchedAt < fetchMemory {
			r.tally.bottleCollisions++
		}
	}
}

func (r *race) collect(c *car) {
	for k := range r.bottles {
		if b := &r.bottles[k]; b.away == 0 && c.tank.bottles < tankSize && c.seen.Touches(b.at, bottleRadius) {
			b.away = bottleAway
			c.tank.bottles++
			r.tally.bottles++
		}
	}
}

// time counts a car's bends and laps.
func (r *race) time(c *car) {
	inBend := r.track.Curvature(c.seen.Along, 0) != 0
	if c.inBend && !inBend {
		r.tally.bends++
	}
	if c.inBend = inBend; c.seen.Along < float64(c.laps+1)*r.track.Length {
		return
	}
	lap, t := r.now-c.lapBegan, &r.tally
	if t.laps == 0 || lap < t.bestLap {
		t.bestLap = lap
	}
	t.laps, t.lapSeconds = t.laps+1, t.lapSeconds+lap
	if c.laps, c.lapBegan = c.laps+1, r.now; c.laps == r.laps {
		c.status = finished
	}
}

func (r *race) restock(dt float64) {
	for k := range r.bottles {
		r.bottles[k].away = max(0, r.bottles[k].away-dt)
	}
	for k := range r.obstacles {
		if o := &r.obstacles[k]; o.away > dt {
			o.away -= dt
		} else if o.away > 0 && !r.isApproached(o) {
			o.away = 0
		}
	}
}

func (r *race) isApproached(o *prop) bool {
	for i := range r.racers {
		c := &r.cars[i]
		if ahead := r.track.Between(c.seen.Along, o.along); c.status == racing && ahead > -circuit.CarLength && ahead < obstacleClearance {
			return true
		}
	}
	return false
}

// rank lets a car take a place once it is a whole length ahead.
func (r *race) rank() {
	for place := 1; place < len(r.ranking); place++ {
		leader, chaser := &r.cars[r.ranking[place-1]], &r.cars[r.ranking[place]]
		if leader.laps < r.laps && chaser.status != removed && chaser.seen.Along > leader.seen.Along+circuit.CarLength {
			r.ranking[place-1], r.ranking[place] = r.ranking[place], r.ranking[place-1]
			if r.now > gridSeconds && leader.status == racing {
				r.tally.overtakes++
			}
		}
	}
}
