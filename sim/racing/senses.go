package racing

import "github.com/espalier-bt/espalier/runtime"

type watchHazards struct {
	Hazard  runtime.Key[runtime.Entity] `key:"write" doc:"What the car would hit, or unset."`
	Horizon runtime.Param[float64]      `default:"2.8" min:"0" unit:"s" doc:"How far ahead to look."`
}

func (n *watchHazards) Run(c *runtime.Context, _ *none) {
	if s, ok := seatOf(c); ok {
		view := s.lookOut(s.number, n.Horizon.Get(c))
		s.driver.lanes, s.driver.hazard = view.scan, view.hazard
		n.Hazard.Set(c, s.named(view.hazard))
	}
}

type watchBottles struct {
	Bottle runtime.Key[runtime.Entity] `key:"write" doc:"The bottle to go for, or unset."`
	Reach  runtime.Param[float64]      `default:"110" min:"0" unit:"m" doc:"How far ahead to look."`
}

func (n *watchBottles) Run(c *runtime.Context, _ *none) {
	if s, ok := seatOf(c); ok {
		n.Bottle.Set(c, s.named(s.lookForBottles(s.number, n.Reach.Get(c))))
	}
}

type watchRivals struct {
	Rival runtime.Key[runtime.Entity] `key:"write" doc:"The nearest racer ahead, or unset."`
	Reach runtime.Param[float64]      `default:"35" min:"0" unit:"m" doc:"How far ahead to look."`
}

func (n *watchRivals) Run(c *runtime.Context, _ *none) {
	if s, ok := seatOf(c); ok {
		n.Rival.Set(c, s.named(s.rival(s.number, n.Reach.Get(c))))
	}
}

type watchTrack struct {
	BendRadius   runtime.Key[float64]   `key:"write" optional:"" doc:"The radius of the bend that the car is in or is coming to, or 0."`
	LongStraight runtime.Key[bool]      `key:"write" optional:"" doc:"Whether there is room to go flat out."`
	Room         runtime.Param[float64] `default:"120" min:"0" max:"180" unit:"m" doc:"How long a straight must be to count."`
}

func (n *watchTrack) Run(c *runtime.Context, _ *none) {
	if s, ok := seatOf(c); ok {
		radius, straight := s.nextBend(&s.seen)
		n.BendRadius.Set(c, radius)
		n.LongStraight.Set(c, straight >= n.Room.Get(c))
	}
}

type watchGauges struct {
	Lap         runtime.Key[int]  `key:"write" optional:"" doc:"The lap that the car is on, from 1."`
	Bottles     runtime.Key[int]  `key:"write" optional:"" doc:"The nitro bottles in the tank, which holds two."`
	NitroWindow runtime.Key[bool] `key:"write" optional:"" doc:"Whether a press would now light the nitro's second stage."`
}

func (n *watchGauges) Run(c *runtime.Context, _ *none) {
	if s, ok := seatOf(c); ok {
		n.Lap.Set(c, s.car.laps+1)
		n.Bottles.Set(c, s.tank.bottles)
		n.NitroWindow.Set(c, s.tank.windowOpen())
	}
}
