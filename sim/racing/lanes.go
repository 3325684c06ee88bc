package racing

import (
	"math"

	"github.com/espalier-bt/espalier/sim/racing/internal/circuit"
)

// maxLanes lets a set of lanes be one word.
const maxLanes = 16

// laneSet has a bit for each lane.
type laneSet int32

func (s laneSet) has(lane int) bool { return s&(1<<lane) != 0 }

// span returns the lanes from one to another, in either order.
func span(a, b int) laneSet { return 2<<max(a, b) - 1<<min(a, b) }

// scan is the one way in which a driver picks a lane. To get away from
// something, the lanes start free and hazards mark them taken; to get to
// something, they start taken and bottles mark them free.
type scan struct {
	taken laneSet
	// barred lanes cannot even be crossed.
	barred laneSet
}

// nearest searches outward from a lane for a free one, first on the side, -1 or 1, that is preferred.
func (s scan) nearest(from, side, lanes int) (int, bool) {
	for distance := range lanes {
		for _, lane := range [...]int{from + side*distance, from - side*distance} {
			if lane >= 0 && lane < lanes && !s.taken.has(lane) && s.canReach(from, lane) {
				return lane, true
			}
		}
	}
	return from, false
}

func (s scan) canReach(from, to int) bool { return s.barred&span(from, to)&^span(from, from) == 0 }

// pick searches from where a car is, preferring the side that its nose points to.
func (r *race) pick(m *circuit.Motion, s scan) (int, bool) {
	side := 1
	if math.Sin(m.Heading-m.Road) < 0 {
		side = -1
	}
	return s.nearest(r.track.Lane(m.Offset), side, r.track.Lanes)
}

// covered returns the lanes in whose middle a car would touch a strip of road.
func (r *race) covered(left, right float64) (lanes laneSet) {
	const room = circuit.CarWidth/2 + elbowRoom
	for lane := range r.track.Lanes {
		if middle := r.track.Offset(lane); left < middle+room && right > middle-room {
			lanes |= 1 << lane
		}
	}
	return lanes
}

// outlook is what a driver makes of the road.
type outlook struct {
	scan
	// hazard is the nearest thing that the car will hit on its way to and along its lane, or nobody.
	hazard int
	// safeSpeed lets it stop behind whatever is in its path.
	safeSpeed float64
}

// lookOut scans the lanes for obstacles and cars, horizon seconds ahead.
func (r *race) lookOut(i int, horizon float64) outlook {
	const (
		// Even from a standstill, a driver means to get going.
		leastSpeed = 8.0
		// creep is the speed at which a car edges round an obstacle.
		creep = 2.5
	)
	me, goal := &r.cars[i].seen, r.cars[i].driver.lane
	present := r.track.Lane(me.Offset)
	view, nearest := outlook{hazard: nobody, safeSpeed: circuit.MaxSpeed}, math.Inf(1)
	var walled laneSet
	for c := range r.around(i, sight) {
		var marks scan
		lanes := r.covered(c.left, c.right)
		if c.still {
			c.closing, c.tooNear = max(c.closing, leastSpeed), me.Speed > c.safeSpeed+2*creep
			if !lanes.has(goal) {
				c.safeSpeed = max(c.safeSpeed, creep)
			}
			if c.threatens(horizon) {
				walled |= lanes
			}
		}
		if c.threatens(horizon) {
			marks.taken = lanes
		}
		if c.blocks() && !c.inLine {
			marks.taken, marks.barred = lanes, lanes|r.beyond(me, &c)
		}
		view.taken, view.barred = view.taken|marks.taken, view.barred|marks.barred
		if c.ahead && c.inPath {
			view.safeSpeed = min(view.safeSpeed, c.safeSpeed)
		}
		endangers := c.inPath && c.threatens(horizon) || marks.taken.has(goal) || !marks.canReach(present, goal)
		if endangers && c.gap < nearest {
			view.hazard, nearest = c.id, c.gap
		}
	}
	if walled == span(0, r.track.Lanes-1) { // the only way is through
		view.safeSpeed = max(view.safeSpeed, creep)
	}
	return view
}

// beyond returns the next lane on the side where something is alongside.
func (r *race) beyond(me *circuit.Motion, c *contact) laneSet {
	present := r.track.Lane(me.Offset)
	if c.gap > carGap || r.track.Lane(c.offset) != present {
		return 0
	}
	if c.offset > me.Offset {
		return (2 << present) & span(0, r.track.Lanes-1)
	}
	return 1 << present >> 1
}

// lookForBottles scans the lanes for bottles that the car can still steer to,
// and returns the first one in the nearest lane that has any, or nobody.
func (r *race) lookForBottles(i int, reach float64) int {
	const sidewaysSpeed = 3.2 // m/s
	me := &r.cars[i].seen
	view := scan{taken: span(0, r.track.Lanes-1)}
	var nearest [maxLanes]struct {
		bottle int
		ahead  float64
	}
	for k := range r.bottles {
		b := &r.bottles[k]
		ahead, lane := r.track.Between(me.Along, b.along), r.track.Lane(b.offset)
		needed := max(0, math.Abs(b.offset-me.Offset)-bottleRadius) / sidewaysSpeed * me.Speed
		if b.away == 0 && ahead > needed && ahead < reach && (view.taken.has(lane) || ahead < nearest[lane].ahead) {
			view.taken &^= 1 << lane
			nearest[lane].bottle, nearest[lane].ahead = len(r.cars)+len(r.obstacles)+k, ahead
		}
	}
	lane, found := r.pick(me, view)
	if !found {
		return nobody
	}
	return nearest[lane].bottle
}

// rival returns the nearest racer ahead within reach, or nobody.
func (r *race) rival(i int, reach float64) int {
	rival := nobody
	for j := range r.racers {
		if ahead := r.track.Between(r.cars[i].seen.Along, r.cars[j].seen.Along); r.cars[j].status == racing && ahead > circuit.CarLength && ahead < reach {
			rival, reach = j, ahead
		}
	}
	return rival
}
