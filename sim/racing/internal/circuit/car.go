package circuit

import (
	"math"

	"github.com/espalier-bt/espalier/sim/internal/plane"
)

// A car's size, and what it can do. Accelerations are in m/s².
const (
	CarLength = 4.4
	CarWidth  = 1.9
	// Braking is with the pedal right down.
	Braking = 28.0
	// TopSpeed is that of an engine of power 1, without nitro or a tow.
	TopSpeed = 40.0
	// MaxSpeed is more than any engine reaches.
	MaxSpeed = 120.0

	// Thrust is that of an engine of power 1, from a standstill.
	Thrust = 14.0

	coasting   = 1.0
	turnRadius = 5.0
	// oversteer is how much more turn full lock asks for than the tyres can give.
	oversteer = 1.25
	// scrub is the share of its speed that a car loses in a second, for each radian of slide.
	scrub = 0.45
	// maxSlip keeps a sliding car from spinning.
	maxSlip = 0.7
)

// Tyres say how a car holds the road.
type Tyres struct {
	// Grip is the most sideways acceleration.
	Grip float64
	// Bite is how quickly, per second, the car's course follows its nose.
	Bite float64
}

// TyresFor returns the tyres of a car that is rolling, or drifting: a drift
// lets the tail out, and so holds a tighter line.
func TyresFor(drifting bool) Tyres {
	if drifting {
		return Tyres{Grip: 27, Bite: 3.6}
	}
	return Tyres{Grip: 19, Bite: 14}
}

// Yaw returns the rate of turn at full lock.
func (t Tyres) Yaw(speed float64) float64 {
	return min(speed/turnRadius, oversteer*t.Grip/max(speed, 1))
}

// Controls are all that a driver has, whether a player or a tree.
type Controls struct {
	// Steer runs from -1, left, to 1, right. Throttle and Brake run from 0 to 1.
	Steer, Throttle, Brake float64
	Drift                  bool
}

// Motion is where a car is and how it moves.
type Motion struct {
	At plane.Vec
	// Heading is where the nose points, and Slip how far that is to the right of the car's course.
	Heading, Slip float64
	Speed         float64
	// Turning is the rate at which the course turns.
	Turning float64
	// Along and Offset are its place on the track, and Road the track's heading there.
	Along, Offset, Road float64
}

// Place puts a car on the track, facing the right way.
func (t *Track) Place(along, offset, speed float64) Motion {
	road := t.Heading(along)
	return Motion{At: t.Point(along, offset), Heading: road, Speed: speed, Along: along, Offset: offset, Road: road}
}

// Course is the direction in which the car moves.
func (m *Motion) Course() float64 { return m.Heading - m.Slip }

// Velocity returns the car's speed along the track, and across it to the right.
func (m *Motion) Velocity() (forward, across float64) {
	v := plane.Heading(m.Course() - m.Road).Scale(m.Speed)
	return v.X, v.Y
}

// Reach is how far the car's body extends to each side, across the track.
func (m *Motion) Reach() float64 {
	return CarWidth/2 + (CarLength-CarWidth)/2*math.Abs(math.Sin(m.Heading-m.Road))
}

// Drive moves a car for dt seconds. Power scales its top speed and its thrust.
func (t *Track) Drive(m *Motion, c Controls, power, dt float64) {
	tyres := TyresFor(c.Drift)
	yaw := c.Steer * tyres.Yaw(m.Speed)
	// The course closes on the nose, as fast as the grip allows.
	settled := yaw / tyres.Bite
	slip := settled + (m.Slip-settled)*math.Exp(-tyres.Bite*dt)
	most := tyres.Grip / max(m.Speed, 1) * dt
	turn := plane.Clamp(m.Slip+yaw*dt-slip, -most, most)
	course := m.Course() + turn
	slip = plane.Clamp(m.Slip+yaw*dt-turn, -maxSlip, maxSlip)

	ratio := m.Speed / (TopSpeed * power)
	push := c.Throttle*Thrust*power*power*(1-ratio*ratio) - (1-c.Throttle)*coasting - c.Brake*Braking - scrub*math.Abs(slip)*m.Speed
	speed := plane.Clamp(m.Speed+push*dt, 0, MaxSpeed)

	m.At = m.At.Add(plane.Heading(course - turn/2).Scale((m.Speed + speed) / 2 * dt))
	m.Heading, m.Slip, m.Speed, m.Turning = course+slip, slip, speed, turn/dt
	t.locate(m)
}

// Reckon returns where a car will be if it keeps its speed and its turn.
func (t *Track) Reckon(m Motion, dt float64) Motion {
	m.At = m.At.Add(plane.Heading(m.Course() + m.Turning*dt/2).Scale(m.Speed * dt))
	m.Heading += m.Turning * dt
	t.locate(&m)
	return m
}

// locate finds the car's place on the track, starting from its last one.
func (t *Track) locate(m *Motion) {
	for range 4 {
		m.Road = t.Heading(m.Along)
		forward, away := plane.Heading(m.Road), m.At.Sub(t.Point(m.Along, 0))
		m.Offset = away.Dot(forward.Side())
		ahead := away.Dot(forward) / max(0.2, 1-t.Curvature(m.Along, 0)*m.Offset)
		if m.Along += ahead; math.Abs(ahead) < 0.01 {
			return
		}
	}
}

// Rail keeps a car between the rails, and reports whether it touched one.
func (t *Track) Rail(m *Motion) bool {
	room := t.HalfWidth() - m.Reach()
	if math.Abs(m.Offset) <= room {
		return false
	}
	side := math.Copysign(1, m.Offset)
	m.Offset = side * room
	m.At = t.Point(m.Along, m.Offset)
	// The rail takes the speed that went into it, and turns the car along itself.
	if forward, across := m.Velocity(); across*side > 0 {
		m.Heading, m.Slip, m.Turning = m.Road, 0, 0
		if m.Speed = max(0.9*math.Abs(forward), min(m.Speed, 2)); forward < 0 {
			m.Heading += math.Pi
		}
	}
	return true
}

// spine returns the ends of the line that a car's body lies within half its width of.
func (m *Motion) spine() (tail, nose plane.Vec) {
	half := plane.Heading(m.Heading).Scale((CarLength - CarWidth) / 2)
	return m.At.Sub(half), m.At.Add(half)
}

// nearest returns the point of the car's spine that is nearest to p.
func (m *Motion) nearest(p plane.Vec) plane.Vec {
	tail, nose := m.spine()
	spine := nose.Sub(tail)
	return tail.Add(spine.Scale(plane.Clamp(p.Sub(tail).Dot(spine)/spine.Dot(spine), 0, 1)))
}

// Touches reports whether the car's body reaches a round thing.
func (m *Motion) Touches(p plane.Vec, radius float64) bool {
	return m.At.Dist(p) < CarLength+radius && m.nearest(p).Dist(p) < CarWidth/2+radius
}

// Overlap returns the shortest move that takes a car out of another, or zero if they do not touch.
func (m *Motion) Overlap(other *Motion) plane.Vec {
	if between := m.At.Sub(other.At); between.Dot(between) > CarLength*CarLength {
		return plane.Vec{}
	}
	theirs := other.nearest(m.nearest(other.nearest(m.At)))
	apart := m.nearest(theirs).Sub(theirs)
	if apart.Len() < 1e-6 {
		return plane.Heading(m.Road).Side().Scale(CarWidth)
	}
	return apart.Unit().Scale(max(0, CarWidth-apart.Len()))
}

// Shove moves a car that was hit, and changes its velocity.
func (t *Track) Shove(m *Motion, move, kick plane.Vec) {
	m.At = m.At.Add(move)
	v := plane.Heading(m.Course()).Scale(m.Speed).Add(kick)
	if m.Speed = plane.Clamp(v.Dot(plane.Heading(m.Heading)), 0, MaxSpeed); m.Speed > 1 {
		m.Slip = plane.Clamp(plane.Turn(v.Angle(), m.Heading), -maxSlip, maxSlip)
	}
	t.locate(m)
}
