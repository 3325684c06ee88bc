package racing

import (
	"math"

	"github.com/espalier-bt/espalier/sim/internal/plane"
	"github.com/espalier-bt/espalier/sim/racing/internal/circuit"
)

// steering is the three terms whose clamped sum is the steer. Each is from -1 to 1.
type steering struct{ heading, offset, rail float64 }

func (s steering) sum() float64 { return plane.Clamp(s.heading+s.offset+s.rail, -1, 1) }

// steer works out the terms for a car that wants a lane.
func (r *race) steer(m *circuit.Motion, lane int, tyres circuit.Tyres) steering {
	const (
		// The first two terms make a spring and its damper, which bring the car to its lane without overshoot.
		briskness = 2.6 // radians a second
		// offsetShare leaves the heading term the last word. In a bend, it is less by what the bend takes.
		offsetShare = 0.8
	)
	speed := max(m.Speed, 1)
	yaw, rate := tyres.Yaw(speed), min(briskness, speed/4.5)
	damping := plane.Clamp(speed/8, 1.4, 2) // a slow car may cut across more sharply
	headingGain, offsetGain := damping*rate/yaw, rate*rate/(yaw*speed)

	// In a bend, the lane's heading is taken as far ahead as the car is slow to turn.
	turning := speed * r.track.Curvature(m.Along+speed*0.55/tyres.Bite, m.Offset)
	laneHeading := m.Road + turning/tyres.Bite + turning/(yaw*headingGain)
	share := max(0.2, offsetShare-0.85*math.Abs(turning)/yaw)

	return steering{
		heading: plane.Clamp(headingGain*plane.Turn(m.Heading, laneHeading), -1, 1),
		offset:  plane.Clamp(offsetGain*(r.track.Offset(lane)-m.Offset), -share, share) * max(0, math.Cos(m.Heading-m.Road)),
		rail:    r.railTerm(m),
	}
}

// railTerm is full lock away from a rail that is near and getting nearer.
func (r *race) railTerm(m *circuit.Motion) float64 {
	const near, warning = 0.8, 0.3 // metres, and seconds
	side := math.Copysign(1, m.Offset)
	forward, across := m.Velocity()
	if gap := r.track.HalfWidth() - math.Abs(m.Offset) - m.Reach(); across*side > 0 && gap < near+across*side*warning {
		return -side * math.Copysign(1, forward)
	}
	return 0
}

// bendBraking is how hard a driver plans to brake for a bend.
const bendBraking = 14.0

// style is how a driver takes bends.
type style struct {
	// nerve is the share of the grip that is used.
	nerve float64
	// Bends up to this radius are drifted through.
	driftRadius float64
}

func (s style) drifts(bend circuit.Piece) bool { return math.Abs(bend.Curvature)*s.driftRadius >= 1 }

// entrySpeed is the most that a car may do now, to be slow enough for a bend at a distance.
func (s style) entrySpeed(bend circuit.Piece, offset, distance float64) float64 {
	grip := s.nerve * circuit.TyresFor(s.drifts(bend)).Grip
	return math.Sqrt(grip/math.Abs(bend.CurvatureAt(offset)) + 2*bendBraking*distance)
}

// work sets a car's controls to keep its lane, as fast as the bends ahead and its orders allow.
func (r *race) work(c *car, s style) {
	const (
		// pedalTime is how soon the pedals should make up a difference in speed.
		pedalTime = 0.12
		// A drift begins this long before its bend.
		driftLead = 0.2
	)
	m, d := &c.seen, &c.driver
	drifting := false
	for distance, bend := range r.track.Bends(m.Along, m.Offset, sight) {
		drifting = drifting || s.drifts(bend) && distance <= m.Speed*driftLead
		distance = max(0, distance-m.Speed*driftLead)
		d.keepBelow(min(s.entrySpeed(bend, m.Offset, distance), s.entrySpeed(bend, r.track.Offset(d.lane), distance)))
	}
	d.steering = r.steer(m, d.lane, circuit.TyresFor(drifting))
	if math.Abs(plane.Turn(m.Heading, m.Road)) > math.Pi/4 {
		const turningRound = 6 // m/s
		d.keepBelow(turningRound)
	}
	d.keepBelow(circuit.MaxSpeed)
	wanted := (d.limit - m.Speed) / pedalTime
	if braking := d.controls.Brake; braking > 0 { // by a Brake task, in this tick
		wanted = min(wanted, -(braking+0.1)*circuit.Braking)
	}
	d.controls = circuit.Controls{
		Steer:    d.steering.sum(),
		Throttle: plane.Clamp(wanted/circuit.Thrust+0.3, 0, 1),
		Brake:    plane.Clamp(-wanted/circuit.Braking-0.1, 0, 1),
		Drift:    drifting,
	}
}

// nextBend returns the radius of the tightest bend that a car is in or must
// soon slow down for, or 0; and how far it is to the first that would slow it.
func (r *race) nextBend(m *circuit.Motion) (radius, straight float64) {
	const notice = 0.6 // seconds
	careful := style{nerve: 0.65}
	straight = sight
	for distance, bend := range r.track.Bends(m.Along, m.Offset, sight) {
		if careful.entrySpeed(bend, m.Offset, 0) < circuit.TopSpeed*secondStagePower {
			straight = min(straight, distance)
		}
		distance = max(0, distance-m.Speed*notice)
		if (distance == 0 || careful.entrySpeed(bend, m.Offset, distance) < max(m.Speed, circuit.TopSpeed)) && (radius == 0 || 1/math.Abs(bend.Curvature) < radius) {
			radius = 1 / math.Abs(bend.Curvature)
		}
	}
	return radius, straight
}
