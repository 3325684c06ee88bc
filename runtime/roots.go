package runtime

import (
	"cmp"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// branch says which of a tree's roots a lane belongs to.
type branch uint8

const (
	branchStart branch = iota + 1
	branchMain
	branchEachFrame
	branchEvent
	branchStop
)

func addRoots(lib *Library) {
	addBuiltin[root](lib, asset.RoleRoot, asset.TypeRoot, "Root", "Where the tree starts. It takes one composite.")
	addBuiltin[root](lib, asset.RoleRoot, asset.TypeOnStart, "On start", "Runs its children in order, once, when the tree starts.")
	addBuiltin[root](lib, asset.RoleRoot, asset.TypeOnStop, "On stop", "Runs its children in order, within one step, when the tree ends or is aborted.")
	addBuiltin[eachFrame](lib, asset.RoleRoot, asset.TypeOnUpdate, "On update", "Ticks every child in order on every frame.")
	addBuiltin[eachFrame](lib, asset.RoleRoot, asset.TypeOnFixedUpdate, "On fixed step", "Ticks every child in order on every fixed-rate step.")
	addBuiltin[eachFrame](lib, asset.RoleRoot, asset.TypeOnLateUpdate, "On late update", "Ticks every child in order after all agents' updates.")
	addBuiltin[onEvent](lib, asset.RoleRoot, asset.TypeOnEvent, "On {event}", "Runs its children in order when a named event arrives.")
}

type root struct{}

func (*root) prepare(b *binder) { b.part.op = opSequence }

type onEvent struct {
	Event   string     `doc:"The event's name." required:""`
	Payload Key[Value] `doc:"The key that takes the event's payload." key:"write" optional:""`
}

func (n *onEvent) prepare(b *binder) {
	top, again := b.part.top, b.cell(1)
	b.part.op = opSequence
	b.listen(n.Event)
	b.part.hear = func(c *Context, payload Value) {
		if !c.watching(&c.parts[c.parts[top].parent]) {
			return
		}
		n.Payload.Set(c, payload)
		if c.laneOf(top).step != stepIdle {
			*c.word(again) = 1
			return
		}
		*c.word(again), c.alert = 0, true
		c.launchLane(top)
	}
	b.parts[top].rerun = again
}

// addRoots adds a hidden fork that holds a tree's main branch and event roots, in the order in which they run.
func (c *compiler) addRoots(s *scope, top *asset.Node, events []*asset.Node, where site) {
	b := c.newPart(s, &asset.Part{Type: "Roots", Name: s.asset.Ref().Name}, asset.RoleRoot, where)
	defer c.close(b)
	c.adopt(where.parent, b.at)
	p, at := b.part, b.at
	p.op, p.hidden, p.scope = opRoots, true, true
	p.leave = func(c *Context) { c.runStopRoots(at) }
	b.watchSelf()
	where.parent = at

	branchOf := func(n *asset.Node) branch {
		return cmp.Or(map[string]branch{
			asset.TypeOnStart: branchStart, asset.TypeOnStop: branchStop, asset.TypeOnEvent: branchEvent,
			asset.TypeOnUpdate: branchEachFrame, asset.TypeOnFixedUpdate: branchEachFrame, asset.TypeOnLateUpdate: branchEachFrame,
		}[n.Type], branchMain)
	}
	if top != nil {
		events = append(slices.Clone(events), top)
	}
	rank := func(n *asset.Node) branch { return min(branchOf(n), branchEachFrame) }
	slices.SortStableFunc(events, func(a, b *asset.Node) int { return cmp.Compare(rank(a), rank(b)) })
	for _, n := range events {
		first, own := int32(len(c.parts)), where
		switch n.Type {
		case asset.TypeOnFixedUpdate:
			own.phase = phaseFixed
		case asset.TypeOnLateUpdate:
			own.phase = phaseLate
		}
		if n == top {
			c.addTop(s, n, own)
			c.stamp(first)
		} else {
			c.addNode(s, n, own, lowerRefused)
		}
		if int(first) < len(c.parts) {
			c.parts[first].branch = branchOf(n)
		}
	}
}

// handToRoots takes the result of one of a tree's branches, and returns the tree's if it is over.
func (c *Context) handToRoots(at, child int32, result Status) Status {
	switch p := &c.parts[child]; {
	case p.branch == branchEvent && *c.word(p.rerun) != 0:
		*c.word(p.rerun) = 0
		c.launchLane(child)
	case p.branch != branchMain:
	case at != 1:
		return result
	default:
		c.emit(EventFinished, -1, result)
		if c.agent.single {
			return result
		}
		c.repeat(c.laneOf(child), child)
	}
	return Running
}

// runStopRoots runs each OnStop as far as it goes within this step, and aborts the rest of it.
func (c *Context) runStopRoots(at int32) {
	// The holder is already exiting, and must not be woken by these lanes' ends.
	holder := c.laneOf(at)
	budget, step := c.budget, holder.step
	holder.step = stepParked
	for _, child := range c.parts[at].children {
		p := &c.parts[child]
		if p.branch != branchStop {
			continue
		}
		end := c.program.lanes[p.lane].end
		c.budget = c.world.options.Budget
		c.launchLane(child)
		for l := c.nextLane(p.lane, end, true); l != nil; l = c.nextLane(p.lane, end, true) {
			c.take(l)
		}
		if l := c.lane(p.lane); l.step != stepIdle {
			c.abort(l, child, sequelJoin, 0)
			c.abandon(p.lane, end)
		}
	}
	c.budget, holder.step = budget, step
}

// abandon ends the latent aborts in some lanes without waiting for them.
func (c *Context) abandon(first, end int32) {
	for i := first; i < end; i++ {
		if l := c.lane(i); l.step == stepAbortTick {
			c.completeAbort(l)
		}
	}
}
