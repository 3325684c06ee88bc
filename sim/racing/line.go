package racing

import (
	"math"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/racing/internal/circuit"
)

// The tasks here choose a line: a lane, and maybe a speed to keep below. They
// touch no control. A task that works the wheel runs beside them, to their right.

type keepLane struct{}

func (*keepLane) Start(c *runtime.Context, _ *none) runtime.Status {
	if s, ok := seatOf(c); ok {
		const settling = 0.4 // seconds
		_, across := s.seen.Velocity()
		s.driver.lane = s.track.Lane(s.seen.Offset + across*settling)
	}
	return runtime.Running
}

func (*keepLane) Tick(*runtime.Context, *none) runtime.Status { return runtime.Running }

type dodge struct {
	Horizon runtime.Param[float64] `default:"2.8" min:"0" unit:"s" doc:"How far ahead a lane must be clear."`
}

func (n *dodge) Start(c *runtime.Context, state *none) runtime.Status {
	if s, ok := seatOf(c); ok {
		s.driver.dodges++
	}
	return n.Tick(c, state)
}

func (n *dodge) Tick(c *runtime.Context, _ *none) runtime.Status {
	s, ok := seatOf(c)
	if !ok {
		return runtime.Failed
	}
	view, d := s.lookOut(s.number, n.Horizon.Get(c)), &s.driver
	// A lane that is still good is kept, or the car would waver between two.
	if view.taken.has(d.lane) || !view.canReach(s.track.Lane(s.seen.Offset), d.lane) {
		d.lane, _ = s.pick(&s.seen, view.scan)
	}
	d.lanes = view.scan
	d.keepBelow(view.safeSpeed)
	return runtime.Running
}

type fetchBottle struct {
	Bottle runtime.Param[runtime.Entity] `required:"" doc:"The bottle."`
}

func (n *fetchBottle) Start(c *runtime.Context, state *none) runtime.Status { return n.Tick(c, state) }

func (n *fetchBottle) Tick(c *runtime.Context, _ *none) runtime.Status {
	s, ok := seatOf(c)
	if !ok {
		return runtime.Failed
	}
	number := s.entities[n.Bottle.Get(c)] - len(s.cars) - len(s.obstacles)
	if number < 0 {
		return runtime.Failed
	}
	bottle := &s.bottles[number]
	if bottle.away > 0 || s.track.Between(s.seen.Along, bottle.along) < 0 {
		return runtime.Succeeded
	}
	s.driver.lane, s.driver.fetching = s.track.Lane(bottle.offset), true
	return runtime.Running
}

// chase is what a task remembers of the car that it is after.
type chase struct {
	rival int
	// close is how long it has been close behind.
	close float64
}

// lostAt is the gap at which a car has got away.
const lostAt = 50.0

func (ch *chase) begin(c *runtime.Context, rival runtime.Entity) {
	ch.rival = nobody
	if s, ok := seatOf(c); ok {
		if number, known := s.entities[rival]; known && number != s.number {
			ch.rival = number
		}
	}
}

// find returns the rival as the car sees it, unless it is lost.
func (ch *chase) find(c *runtime.Context) (seat, contact, bool) {
	s, ok := seatOf(c)
	if !ok || ch.rival < 0 || ch.rival >= len(s.cars) || s.cars[ch.rival].status != racing {
		return s, contact{}, false
	}
	rival := s.relate(&s.seen, ch.rival, &s.cars[ch.rival].seen, false)
	return s, rival, rival.gap < lostAt
}

type tail struct {
	Rival   runtime.Param[runtime.Entity] `required:"" doc:"The car to follow."`
	Gap     runtime.Param[float64]        `default:"16" min:"0" unit:"m" doc:"How near counts as close behind."`
	Seconds runtime.Param[float64]        `default:"1" min:"0" unit:"s" doc:"How long to stay there."`
}

func (n *tail) Start(c *runtime.Context, ch *chase) runtime.Status {
	ch.begin(c, n.Rival.Get(c))
	return n.Tick(c, ch)
}

func (n *tail) Tick(c *runtime.Context, ch *chase) runtime.Status {
	s, rival, ok := ch.find(c)
	if !ok || !rival.ahead {
		return runtime.Failed
	}
	d, lane := &s.driver, s.track.Lane(rival.offset)
	if !d.lanes.taken.has(lane) && d.lanes.canReach(s.track.Lane(s.seen.Offset), lane) {
		d.lane = lane
	}
	if rival.inPath {
		const margin = 1 // m/s, so that the rival does not become a hazard
		d.keepBelow(rival.safeSpeed - margin)
	}
	if rival.gap < n.Gap.Get(c) {
		ch.close += c.Delta().Seconds()
	}
	if ch.close >= n.Seconds.Get(c) {
		return runtime.Succeeded
	}
	return runtime.Running
}

type overtake struct {
	Rival runtime.Param[runtime.Entity] `required:"" doc:"The car to pass."`
}

func (n *overtake) Start(c *runtime.Context, ch *chase) runtime.Status {
	ch.begin(c, n.Rival.Get(c))
	return n.Tick(c, ch)
}

func (*overtake) Tick(c *runtime.Context, ch *chase) runtime.Status {
	s, rival, ok := ch.find(c)
	switch {
	case !ok:
		return runtime.Failed
	case !rival.ahead && rival.gap > 0:
		s.driver.passes++
		return runtime.Succeeded
	}
	d, theirs := &s.driver, s.track.Lane(rival.offset)
	if math.Abs(s.track.Offset(d.lane)-rival.offset) < circuit.LaneWidth/2 {
		// Only the lanes right beside the rival's will do.
		beside := d.lanes
		beside.taken |= ^(1<<theirs<<1 | 1<<theirs>>1)
		if lane, found := s.pick(&s.seen, beside); found {
			d.lane = lane
		}
	}
	if rival.ahead && rival.inLine {
		d.keepBelow(rival.safeSpeed)
	}
	return runtime.Running
}
