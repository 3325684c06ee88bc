package arena

import (
	"github.com/espalier-bt/espalier/runtime"
)

func addDoorActions(lib *runtime.Library) {
	runtime.AddTask[openDoor, timer](lib, "arena.OpenDoor", "Open {door}", eachFrame, runtime.Doc(
		"Opens a door that is within a metre. Fails if it is locked."))
	runtime.AddTask[closeDoor, timer](lib, "arena.CloseDoor", "Close {door}", eachFrame, runtime.Doc(
		"Closes a door that is within a metre. Fails if it is broken, or someone stands in it."))
	runtime.AddTask[unlockDoor, timer](lib, "arena.UnlockDoor", "Unlock {door}", eachFrame, runtime.Doc(
		"Unlocks a door that is within a metre. Fails unless the agent holds its key."))
	runtime.AddTask[lockDoor, timer](lib, "arena.LockDoor", "Lock {door}", eachFrame, runtime.Doc(
		"Locks a closed door that is within a metre. Fails unless the agent holds its key."))
	runtime.AddTask[smashDoor, timer](lib, "arena.SmashDoor", "Smash {door}", eachFrame, runtime.Doc(
		"Strikes a door that is within a metre until it breaks."))
}

// doorWork moves a door from one state to another.
type doorWork struct {
	Door    runtime.Param[runtime.Entity] `doc:"Which door." required:""`
	Seconds runtime.Param[float64]        `doc:"How long the attempt takes." default:"0.5" unit:"s" min:"0"`
}

func (n *doorWork) Start(c *runtime.Context, s *timer) runtime.Status {
	me := actorOf(c)
	s.due = me.due(&n.Seconds)
	to, door := me.thingOf(&n.Door, doorThing)
	if door == nil || !me.within(to, armsReach) {
		return runtime.Failed
	}
	return runtime.Running
}

// work succeeds once the door is as wanted, whoever made it so.
func (n *doorWork) work(c *runtime.Context, s *timer, from, to doorState, wanted func(doorState) bool) runtime.Status {
	me := actorOf(c)
	at, door := me.thingOf(&n.Door, doorThing)
	switch {
	case door != nil && wanted(door.state):
		return runtime.Succeeded
	case door == nil || s.done || !me.within(at, armsReach):
		return runtime.Failed
	}
	if me.face(at); c.Now() < s.due {
		return runtime.Running
	}
	hasKey := door.key != nobody && me.world.things[door.key].holder == me.agent
	if door.state != from || (from == locked || to == locked) && !hasKey {
		return runtime.Failed
	}
	me.do(act{kind: actDoor, entity: at.entity, from: from, to: to})
	s.done = true
	return runtime.Running
}

type (
	openDoor   struct{ doorWork }
	closeDoor  struct{ doorWork }
	unlockDoor struct{ doorWork }
	lockDoor   struct{ doorWork }
)

func (n *openDoor) Tick(c *runtime.Context, s *timer) runtime.Status {
	return n.work(c, s, closed, open, func(state doorState) bool { return !state.shut() })
}

func (n *closeDoor) Tick(c *runtime.Context, s *timer) runtime.Status {
	return n.work(c, s, open, closed, doorState.shut)
}

func (n *unlockDoor) Tick(c *runtime.Context, s *timer) runtime.Status {
	return n.work(c, s, locked, closed, func(state doorState) bool { return state != locked })
}

func (n *lockDoor) Tick(c *runtime.Context, s *timer) runtime.Status {
	return n.work(c, s, closed, locked, func(state doorState) bool { return state == locked })
}

type smashDoor struct {
	Door    runtime.Param[runtime.Entity] `doc:"Which door." required:""`
	Damage  runtime.Param[float64]        `doc:"Of each blow. A door has 100 health unless the set-up says otherwise." default:"25" min:"0"`
	Seconds runtime.Param[float64]        `doc:"How long each blow takes." default:"0.6" unit:"s" min:"0"`
	Noise   runtime.Param[float64]        `doc:"From how far a blow can be heard." default:"10" unit:"m" min:"0"`
}

func (n *smashDoor) Start(c *runtime.Context, s *timer) runtime.Status {
	s.due = actorOf(c).due(&n.Seconds)
	return n.Tick(c, s)
}

func (n *smashDoor) Tick(c *runtime.Context, s *timer) runtime.Status {
	me := actorOf(c)
	at, door := me.thingOf(&n.Door, doorThing)
	if door == nil || door.state == broken || !me.within(at, armsReach) {
		return runtime.StatusOf(door != nil && door.state == broken)
	}
	if me.face(at); c.Now() >= s.due {
		me.do(act{kind: actStrike, entity: at.entity, amount: me.amount(&n.Damage)})
		me.sound(&n.Noise)
		s.due = me.due(&n.Seconds)
	}
	return runtime.Running
}
