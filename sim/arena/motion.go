package arena

import (
	"math"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/internal/plane"
)

const (
	turnSpeed = 2.2 * math.Pi // radians a second
	// steerSpeed is that of an agent that a designer steers: enough to outrun a guard, just.
	steerSpeed = 4.5
	// jostleSpeed is how fast bodies that overlap by a quarter move apart.
	jostleSpeed = 4
)

// pose is where a body will stand after this step, and the way that it will face.
type pose struct {
	at     plane.Vec
	facing float64
}

// moveAll moves each body by where all stood before the step, so that workers can share them.
func (a *arena) moveAll(w *runtime.World, dt float64) {
	a.crush.Reset()
	for i := range a.bodies {
		if b := &a.bodies[i]; b.standing() {
			a.crush.Add(i, b.at)
		}
	}
	w.Share(len(a.bodies), func(first, end int) { a.plan(first, end, dt) })
	for i := range a.bodies {
		b := &a.bodies[i]
		b.at, b.facing = a.poses[i].at, a.poses[i].facing
	}
}

// plan works out the poses of a run of bodies, and uses up their orders.
func (a *arena) plan(first, end int, dt float64) {
	for i := first; i < end; i++ {
		b := &a.bodies[i]
		if a.poses[i] = (pose{b.at, b.facing}); b.standing() {
			a.poses[i] = a.move(b, a.jostle(i), dt)
		}
		b.orders = orders{aimAt: nobody, acts: b.orders.acts[:0]}
	}
}

// jostle returns how a body is pushed by those that it overlaps.
func (a *arena) jostle(i int) plane.Vec {
	b, push := &a.bodies[i], plane.Vec{}
	for j := range a.crush.Near(b.at, b.Radius+a.widest) {
		away, room := b.at.Sub(a.bodies[j].at), b.Radius+a.bodies[j].Radius
		if i == j || away.Dot(away) >= room*room {
			continue
		}
		direction := away.Unit()
		if direction == (plane.Vec{}) {
			direction = plane.Heading(float64(i))
		}
		// A little to one side, so that two who meet head on pass each other.
		push = push.Add(direction.Add(direction.Side().Scale(0.3)).Scale(4 * (1 - away.Len()/room)))
	}
	return push.Limit(1)
}

func (a *arena) move(b *body, push plane.Vec, dt float64) pose {
	stride := b.orders.stride.Limit(b.orders.speed * dt)
	if b.hand.holding {
		stride = b.hand.steer.Scale(steerSpeed * dt)
	}
	// Others can slow a walker but not stop it, or two would block a doorway for good.
	push = push.Scale(min(jostleSpeed*dt, b.Radius/4))
	if excess := -push.Dot(stride.Unit()) - stride.Len()*0.7; excess > 0 {
		push = push.Add(stride.Unit().Scale(excess))
	}
	at := b.at
	if step := stride.Add(push); step != (plane.Vec{}) {
		at = a.grid.Slide(at, step)
	}

	var want float64
	switch {
	case b.orders.turning && !b.hand.holding:
		want = b.orders.turnTo
	case b.mind.focused && !b.hand.holding:
		want = a.where(b.mind.focus).Sub(at).Angle()
	case stride != plane.Vec{}:
		want = stride.Angle()
	default:
		return pose{at, b.facing}
	}
	return pose{at, plane.Turn(0, b.facing+plane.Clamp(plane.Turn(b.facing, want), -turnSpeed*dt, turnSpeed*dt))}
}
