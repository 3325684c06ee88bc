package racing

import (
	"iter"
	"math"

	"github.com/espalier-bt/espalier/sim/internal/plane"
	"github.com/espalier-bt/espalier/sim/racing/internal/circuit"
)

const (
	// sight is how far a driver sees along the track.
	sight = 180.0
	// elbowRoom is kept to each side of a car.
	elbowRoom = 0.35
	// A driver plans to brake at easyBraking, after reaction seconds.
	easyBraking = 16.0
	reaction    = 0.15
	// The gaps to keep at a standstill. Behind an obstacle there must be room to steer round it.
	carGap      = 2.0
	obstacleGap = 9.0
	// A car that moves sideways faster than this is taken to be changing lanes.
	laneChangeSpeed = 0.8
)

// contact is another car or an obstacle, in a car's own frame. The frame's
// forward axis follows the track, so that a bend does not look like a swerve.
type contact struct {
	// id counts the cars and then the obstacles.
	id           int
	ahead, still bool
	// gap is the clear road between the two, negative while they are alongside.
	gap float64
	// closing is how fast the gap shrinks.
	closing float64
	// offset is where it is across the track, and left and right bound where it is or soon will be.
	offset, left, right float64
	// inPath is set if the car would meet it by going on as it is, and inLine if it is already in line with it.
	inPath, inLine bool
	// safeSpeed is that from which the one behind could still stop if the one ahead did; tooNear says that it is faster.
	safeSpeed float64
	tooNear   bool
}

// threatens reports whether the car will run into it within the horizon, in
// seconds. One that is alongside, or ahead at the same speed, is no threat.
func (c *contact) threatens(horizon float64) bool {
	const noticeable = 0.2 // m/s
	return c.ahead && c.closing > noticeable && (c.tooNear || c.gap < c.closing*horizon) || c.ahead && c.inPath && c.gap < carGap
}

// blocks reports whether moving into its lane now would cut it up.
func (c *contact) blocks() bool {
	const warning = 1.5 // seconds
	return c.gap < carGap || c.tooNear || !c.ahead && c.gap < carGap+c.closing*warning
}

// around visits the cars and obstacles within reach of a car.
func (r *race) around(i int, reach float64) iter.Seq[contact] {
	return func(yield func(contact) bool) {
		me := &r.cars[i].seen
		if r.cars[i].status != racing {
			return
		}
		for j := range r.cars {
			other := &r.cars[j]
			if j == i || other.status != racing || math.Abs(r.track.Between(me.Along, other.seen.Along)) > reach {
				continue
			}
			if !yield(r.relate(me, j, &other.seen, false)) {
				return
			}
		}
		for k := range r.obstacles {
			o := &r.obstacles[k]
			if ahead := r.track.Between(me.Along, o.along); o.away > 0 || ahead < -circuit.CarLength || ahead > reach {
				continue
			}
			if !yield(r.relate(me, len(r.cars)+k, &circuit.Motion{Along: o.along, Offset: o.offset}, true)) {
				return
			}
		}
	}
}

func (r *race) relate(me *circuit.Motion, id int, other *circuit.Motion, still bool) contact {
	between := r.track.Between(me.Along, other.Along)
	// The inside of a bend is shorter than its centre line.
	distance := between - other.Offset*(r.track.Heading(me.Along+between)-me.Road)
	mySpeed, myDrift := me.Velocity()
	speed, drift := other.Velocity()
	c := contact{id: id, ahead: between > 0, still: still, offset: other.Offset, gap: math.Abs(distance) - circuit.CarLength}

	behind, before, standstill := mySpeed, speed, carGap
	if !c.ahead {
		behind, before = speed, mySpeed
	}
	if still {
		standstill = obstacleGap
	}
	before = max(before, 0)
	c.closing = behind - before
	c.safeSpeed = math.Sqrt(max(0, before*before+2*easyBraking*(c.gap-standstill-reaction*behind)))
	c.tooNear = behind > c.safeSpeed

	c.left, c.right = r.sweep(other, drift)
	left, right := r.sweep(me, myDrift)
	c.inPath = c.left < right+elbowRoom && left < c.right+elbowRoom
	c.inLine = math.Abs(other.Offset-me.Offset) < circuit.CarWidth
	return c
}

// sweep returns the strip of road that a car covers now and in the next moments.
func (r *race) sweep(m *circuit.Motion, drift float64) (left, right float64) {
	to := m.Offset
	if math.Abs(drift) > laneChangeSpeed {
		const moments = 0.9 // seconds
		// No further than the middle of the next lane, where it will probably stop.
		next := r.track.Offset(r.track.Lane(m.Offset + math.Copysign(0.55*circuit.LaneWidth, drift)))
		to = plane.Clamp(m.Offset+drift*moments, min(m.Offset, next), max(m.Offset, next))
	}
	return min(m.Offset, to) - m.Reach(), max(m.Offset, to) + m.Reach()
}
