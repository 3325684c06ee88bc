package arena

import (
	"slices"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/arena/internal/terrain"
	"github.com/espalier-bt/espalier/sim/internal/plane"
)

const (
	stampReach = 12
	// A noise can be heard for noiseLife seconds, while it is among the last maxNoises.
	noiseLife  = 2
	maxNoises  = 256
	strikeLife = 0.2
)

// step carries out the frame's orders.
func (a *arena) step(w *runtime.World, dt float64) {
	a.noises = slices.DeleteFunc(a.noises, func(n noise) bool { return a.now-n.madeAt > noiseLife })
	for i := range a.bodies {
		if b := &a.bodies[i]; !b.standing() {
			b.orders = orders{aimAt: nobody}
		}
	}
	a.countAttackers()
	for i := range a.bodies {
		b := &a.bodies[i]
		for _, act := range b.orders.acts {
			a.perform(i, act)
		}
		a.obeyHand(i)
	}
	if a.doorsMoved {
		a.grid.Survey()
		a.doorsMoved = false
	}
	a.noises = slices.Delete(a.noises, 0, max(0, len(a.noises)-maxNoises))
	a.moveAll(w, dt)
	a.reindex()
}

// obeyHand does what a designer has asked to be done once.
func (a *arena) obeyHand(agent int) {
	b := &a.bodies[agent]
	if b.hand.dropping && b.standing() && a.grid.Free(b.hand.dropAt) {
		b.at, b.mind.path, b.orders.stride = a.grid.Slide(b.hand.dropAt, plane.Vec{}), nil, plane.Vec{}
	}
	if b.hand.stamping && b.standing() {
		a.makeNoise(agent, b.at, stampReach)
	}
	b.hand.dropping, b.hand.stamping = false, false
}

func (a *arena) countAttackers() {
	clear(a.aimedAt)
	for i := range a.bodies {
		if victim := a.bodies[i].orders.aimAt; a.body(victim) != nil {
			a.aimedAt[victim]++
			a.tally.attackers = max(a.tally.attackers, a.aimedAt[victim])
		}
	}
}

// reindex notes where each team's standing agents are, for sight.
func (a *arena) reindex() {
	for _, index := range a.byTeam {
		index.Reset()
	}
	for i := range a.bodies {
		if b := &a.bodies[i]; b.standing() {
			a.byTeam[b.team].Add(i, b.at)
		}
	}
}

// perform does one act of an agent. An agent that falls in this frame still does
// what it began in it, so that being early in the order is no advantage in a fight.
func (a *arena) perform(actor int, act act) {
	b, t := &a.bodies[actor], a.thing(act.entity)
	switch act.kind {
	case actStrike, actMiss:
		a.strike(actor, act)
	case actNoise:
		a.makeNoise(actor, b.at, act.amount)
	case actHeal:
		b.heal(act.amount)
	case actTake:
		if t != nil && t.kind == itemThing && t.holder == nobody && b.standing() {
			t.holder, b.carried = actor, append(b.carried, act.entity-len(a.bodies))
			b.heal(t.heals)
			a.tally.taken++
		}
	case actDoor:
		if t != nil && t.kind == doorThing && t.state == act.from {
			a.moveDoor(t, act.to)
		}
	}
}

func (b *body) heal(amount float64) {
	if b.standing() {
		b.health = min(b.health+max(amount, 0), b.Health)
	}
}

func (a *arena) makeNoise(maker int, at plane.Vec, reach float64) {
	a.noises = append(a.noises, noise{at, reach, maker, a.now})
	a.tally.noises++
}

func (a *arena) strike(attacker int, act act) {
	b, at := &a.bodies[attacker], a.where(target{entity: act.entity})
	b.strike = strike{until: a.now + strikeLife, at: at, splash: act.splash, hit: act.kind == actStrike}
	a.tally.strikes++
	if act.kind == actMiss {
		return
	}
	a.tally.hits++
	a.hurt(attacker, act.entity, act.amount)
	if act.splash > 0 {
		for other := range a.enemiesNear(b.team, at, act.splash) {
			if to := a.bodies[other].at; other != act.entity && at.Dist(to) <= act.splash && a.grid.Sees(at, to) {
				a.hurt(attacker, other, act.amount)
			}
		}
	}
}

func (a *arena) hurt(attacker, victim int, damage float64) {
	if door := a.thing(victim); door != nil && door.kind == doorThing && door.state != broken {
		if door.health = max(door.health-damage, 0); door.health == 0 {
			a.moveDoor(door, broken)
		}
	}
	b := a.body(victim)
	if b == nil || !b.standing() {
		return
	}
	b.health, b.hurtBy, b.hurtAt = max(b.health-damage, 0), attacker, a.now
	if b.standing() {
		return
	}
	a.tally.downed++
	a.fallen = append(a.fallen, victim)
	for _, item := range b.carried {
		// What heals was used up when it was taken.
		if t := &a.things[item]; t.heals == 0 {
			t.holder, t.at = nobody, b.at
		}
	}
	b.carried = nil
}

// moveDoor changes a door's state. A door does not shut on someone who stands in it.
func (a *arena) moveDoor(door *thing, to doorState) {
	if to.shut() && !door.state.shut() {
		for i := range a.bodies {
			if b := &a.bodies[i]; terrain.Centre(b.at) == door.at || terrain.Centre(b.home) == door.at && b.Respawn > 0 {
				return
			}
		}
	}
	switch to {
	case open:
		a.tally.opened++
	case broken:
		a.tally.broken++
	case closed, locked:
	}
	door.state = to
	a.doorsMoved = a.grid.Set(door.at, to.shut()) || a.doorsMoved
}
