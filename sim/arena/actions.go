package arena

import (
	"fmt"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

func addActions(lib *runtime.Library) {
	runtime.AddTask[attack, timer](lib, "arena.Attack", "Attack {target}", eachFrame, runtime.Doc(
		"Takes aim, then strikes once. Succeeds whether it hits or not. Fails if the target is down, out of range or behind a wall."))
	runtime.AddTask[pickUp, runtime.NoState](lib, "arena.PickUp", "Pick up {item}", runtime.Doc(
		"Takes an item that is within a metre. Of two agents that reach for it in one frame, the first in order gets it, and the other fails."))
	runtime.AddTask[makeNoise, runtime.NoState](lib, "arena.MakeNoise", "Make a noise", runtime.AlsoService(), runtime.Doc(
		"Makes a noise that others can hear."))
	runtime.AddTask[heal, timer](lib, "arena.Heal", "Heal by {amount}", eachFrame, runtime.Doc(
		"Gives the agent back some health, little by little."))
	runtime.AddTask[say, runtime.NoState](lib, "arena.Say", "Say {text}", runtime.AlsoService(), runtime.Doc(
		"Shows a few words over the agent in the World panel. Nobody hears them."))
}

// timer is the state of a task that takes a while.
type timer struct {
	due time.Duration
	// done is set once the task has given its order, and waits to see what came of it.
	done bool
}

type attack struct {
	Target  runtime.Param[runtime.Entity] `doc:"An agent, or a door." required:""`
	Damage  runtime.Param[float64]        `doc:"The health that a hit takes." default:"10" min:"0"`
	Range   runtime.Param[float64]        `doc:"The widest gap that it reaches across." default:"1.5" unit:"m" min:"0"`
	Seconds runtime.Param[float64]        `doc:"How long aiming takes." default:"0.5" unit:"s" min:"0"`
	Odds    runtime.Param[float64]        `doc:"The chance of a hit." default:"1" min:"0" max:"1"`
	Splash  runtime.Param[float64]        `doc:"Enemies this near the target are hit too." unit:"m" min:"0"`
	Noise   runtime.Param[float64]        `doc:"From how far it can be heard." unit:"m" min:"0"`
}

func (n *attack) Start(c *runtime.Context, s *timer) runtime.Status {
	s.due = actorOf(c).due(&n.Seconds)
	return n.Tick(c, s)
}

func (n *attack) Tick(c *runtime.Context, s *timer) runtime.Status {
	me := actorOf(c)
	victim, ok := me.entity(n.Target.Get(c))
	if b := me.world.body(victim); !ok || b != nil && !b.standing() || !me.within(target{entity: victim}, me.amount(&n.Range)) {
		return runtime.Failed
	}
	me.face(target{entity: victim})
	if me.orders.aimAt = victim; c.Now() < s.due {
		return runtime.Running
	}
	kind := actStrike
	if c.Rand().Float64() >= n.Odds.Get(c) {
		kind = actMiss
	}
	me.do(act{kind: kind, entity: victim, amount: me.amount(&n.Damage), splash: me.amount(&n.Splash)})
	me.sound(&n.Noise)
	return runtime.Succeeded
}

func (me actor) sound(reach *runtime.Param[float64]) {
	if amount := me.amount(reach); amount > 0 {
		me.do(act{kind: actNoise, amount: amount})
	}
}

type pickUp struct {
	Item runtime.Param[runtime.Entity] `doc:"What to take." required:""`
}

func (n *pickUp) Start(c *runtime.Context, _ *runtime.NoState) runtime.Status {
	me := actorOf(c)
	to, item := me.thingOf(&n.Item, itemThing)
	if item == nil || item.holder != nobody || !me.within(to, armsReach) {
		return runtime.StatusOf(item != nil && item.holder == me.agent)
	}
	me.do(act{kind: actTake, entity: to.entity})
	return runtime.Running
}

// Tick sees who got the item. While it is still loose, the world has yet to carry out the order.
func (n *pickUp) Tick(c *runtime.Context, s *runtime.NoState) runtime.Status { return n.Start(c, s) }

type makeNoise struct {
	Range runtime.Param[float64] `doc:"From how far it can be heard; half as far through walls." default:"10" unit:"m" min:"0"`
}

func (n *makeNoise) Start(c *runtime.Context, _ *runtime.NoState) runtime.Status {
	actorOf(c).sound(&n.Range)
	return runtime.Succeeded
}

type heal struct {
	Amount  runtime.Param[float64] `doc:"How much health, up to the body's full health." default:"50" min:"0"`
	Seconds runtime.Param[float64] `doc:"How long it takes." default:"1" unit:"s" min:"0"`
}

func (n *heal) Start(c *runtime.Context, s *timer) runtime.Status {
	me := actorOf(c)
	if s.due = me.due(&n.Seconds); s.due > c.Now() {
		return runtime.Running
	}
	me.do(act{kind: actHeal, amount: me.amount(&n.Amount)})
	return runtime.Succeeded
}

func (n *heal) Tick(c *runtime.Context, s *timer) runtime.Status {
	me := actorOf(c)
	spent := c.Delta() - max(c.Now()-s.due, 0)
	share := min(max(spent.Seconds(), 0)/max(me.amount(&n.Seconds), 1e-9), 1)
	if me.do(act{kind: actHeal, amount: me.amount(&n.Amount) * share}); c.Now() < s.due {
		return runtime.Running
	}
	return runtime.Succeeded
}

type say struct {
	Text    runtime.Param[string]  `doc:"The words; at most 60 letters are shown." required:""`
	Seconds runtime.Param[float64] `doc:"How long they are shown." default:"1.5" unit:"s" min:"0"`
}

func (n *say) Start(c *runtime.Context, _ *runtime.NoState) runtime.Status {
	me := actorOf(c)
	me.speech = speech{until: me.due(&n.Seconds).Seconds(), text: fmt.Sprintf("%.60s", n.Text.Get(c))}
	return runtime.Succeeded
}
