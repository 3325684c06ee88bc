package racing

import (
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/internal/plane"
)

// drive works the controls for a tick.
func drive(c *runtime.Context, how style) runtime.Status {
	s, ok := seatOf(c)
	if !ok {
		return runtime.Failed
	}
	how.nerve = plane.Clamp(how.nerve, 0.05, 2)
	s.work(s.car, how)
	return runtime.Running
}

type followTrack struct {
	Nerve runtime.Param[float64] `default:"0.72" min:"0.05" max:"2" doc:"The share of the tyres' grip to use in a bend. Above 1, the car slides off."`
}

func (n *followTrack) Start(c *runtime.Context, state *none) runtime.Status { return n.Tick(c, state) }

func (n *followTrack) Tick(c *runtime.Context, _ *none) runtime.Status {
	return drive(c, style{nerve: n.Nerve.Get(c)})
}

type drift struct {
	followTrack
	Radius runtime.Param[float64] `default:"80" min:"0" unit:"m" doc:"The widest bend to drift through."`
}

func (n *drift) Start(c *runtime.Context, state *none) runtime.Status { return n.Tick(c, state) }

func (n *drift) Tick(c *runtime.Context, _ *none) runtime.Status {
	return drive(c, style{nerve: n.Nerve.Get(c), driftRadius: n.Radius.Get(c)})
}

type fireNitro struct{}

func (*fireNitro) Start(c *runtime.Context, _ *none) runtime.Status {
	s, ok := seatOf(c)
	if !ok {
		return runtime.Failed
	}
	s.driver.nitro = true
	trial := s.tank // the real one takes the press when the car moves
	return runtime.StatusOf(trial.press())
}

type brake struct {
	Speed runtime.Param[float64] `default:"0" min:"0" unit:"m/s" doc:"The speed to slow to."`
	Force runtime.Param[float64] `default:"0.5" min:"0" max:"1" doc:"How far down the pedal goes."`
}

func (n *brake) Start(c *runtime.Context, state *none) runtime.Status { return n.Tick(c, state) }

func (n *brake) Tick(c *runtime.Context, _ *none) runtime.Status {
	s, ok := seatOf(c)
	if !ok {
		return runtime.Failed
	}
	if s.seen.Speed <= n.Speed.Get(c) {
		s.driver.stops++
		return runtime.Succeeded
	}
	s.driver.controls.Throttle, s.driver.controls.Brake = 0, plane.Clamp(n.Force.Get(c), 0, 1)
	return runtime.Running
}

type readSetting struct {
	Setting string           `values:"laps,lanes,cars,length" default:"laps" doc:"Which one. The length of a lap is in whole metres."`
	Key     runtime.Key[int] `key:"write" doc:"Where to put it."`
}

func (n *readSetting) Start(c *runtime.Context, _ *none) runtime.Status {
	s, ok := seatOf(c)
	if !ok {
		return runtime.Failed
	}
	s.driver.settingsRead++
	n.Key.Set(c, map[string]int{"laps": s.race.laps, "lanes": s.track.Lanes, "cars": s.racers, "length": int(s.track.Length)}[n.Setting])
	return runtime.Succeeded
}

type playEffect struct {
	Effect string `values:"sparks,horn,confetti" default:"sparks" doc:"Which one."`
}

func (n *playEffect) Start(c *runtime.Context, _ *none) runtime.Status {
	s, ok := seatOf(c)
	if !ok {
		return runtime.Failed
	}
	s.driver.effect, s.driver.effectAt = n.Effect, s.now
	s.driver.effects++
	return runtime.Succeeded
}

type retire struct{}

// Start does not end, so that a looped tree does not begin again before the race stops it.
func (*retire) Start(c *runtime.Context, _ *none) runtime.Status {
	if s, ok := seatOf(c); ok {
		s.driver.removal = true
	}
	return runtime.Running
}

func (*retire) Tick(*runtime.Context, *none) runtime.Status { return runtime.Running }
