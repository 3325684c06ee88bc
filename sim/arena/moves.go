package arena

import (
	"math"
	"time"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/internal/plane"
)

func addMoves(lib *runtime.Library) {
	runtime.AddTask[moveTo, progress](lib, "arena.MoveTo", "Move to {target}", eachFrame, runtime.Doc(
		"Walks around walls to a point or an entity, and follows it if it moves. Fails if there is no way, or the agent is stuck."))
	runtime.AddTask[moveDirectly, progress](lib, "arena.MoveDirectlyToward", "Move straight to {target}", eachFrame, runtime.Doc(
		"Walks in a straight line, with no path. Fails if a wall holds the agent up."))
	runtime.AddTask[rotateToFace, runtime.NoState](lib, "arena.RotateToFace", "Turn to face {target}", eachFrame, runtime.Doc(
		"Turns until the agent faces a point or an entity."))
}

const (
	// A walker is stuck if it has covered less than a tenth of what it should have in this long.
	stuckAfter = 2 * time.Second
	// A path to a target that moves is planned at most this often, in seconds.
	replanEvery = 0.4
	// cornerReach is how near a corner of its path a walker turns to the next.
	cornerReach = 0.3
)

type move struct {
	Target runtime.Param[runtime.Vec] `doc:"Where to go." required:""`
	Within runtime.Param[float64]     `doc:"How close is close enough." default:"0.5" unit:"m" min:"0"`
	Speed  runtime.Param[float64]     `doc:"How fast; 0 is the body's own speed." unit:"m/s" min:"0" max:"50"`
}

// progress is where a walker was a while ago, and how far it has tried to go since.
type progress struct {
	since time.Duration
	from  plane.Vec
	tried float64
}

// arrival returns the target, and Running if there is still a way to go.
func (n *move) arrival(me actor) (target, runtime.Status) {
	to, ok := me.target(&n.Target)
	if !ok || me.within(to, me.amount(&n.Within)) {
		return to, runtime.StatusOf(ok)
	}
	return to, runtime.Running
}

// walk gives one frame's orders to go towards a point.
func (n *move) walk(me actor, s *progress, to plane.Vec) runtime.Status {
	speed := min(me.amount(&n.Speed), maxSpeed)
	if speed == 0 {
		speed = me.Speed
	}
	if me.c.Now()-s.since >= stuckAfter {
		if me.at.Dist(s.from) < min(s.tried/10, 0.3) && !me.hand.holding {
			return runtime.Failed
		}
		*s = progress{since: me.c.Now(), from: me.at}
	}
	s.tried += speed * me.c.Delta().Seconds()
	me.orders.stride, me.orders.speed, me.mind.walkedAt = to.Sub(me.at), speed, me.c.Now().Seconds()
	return runtime.Running
}

type moveTo struct{ move }

func (n *moveTo) Start(c *runtime.Context, s *progress) runtime.Status {
	me := actorOf(c)
	*s, me.mind.path = progress{since: c.Now(), from: me.at}, me.mind.path[:0]
	return n.Tick(c, s)
}

func (n *moveTo) Tick(c *runtime.Context, s *progress) runtime.Status {
	me := actorOf(c)
	to, status := n.arrival(me)
	if status != runtime.Running {
		return status
	}
	if !me.canReach(me.at, to) {
		return runtime.Failed
	}
	return n.walk(me, s, me.nextCorner(me.world.where(to)))
}

// Abort takes back the frame's step, in case the task has already asked for it.
func (n *move) Abort(c *runtime.Context, _ *progress) runtime.Status {
	me := actorOf(c)
	me.orders.stride, me.mind.path = plane.Vec{}, me.mind.path[:0]
	return runtime.Succeeded
}

// canReach reports whether there is a way to a target, or up to it if it is a shut door.
func (me actor) canReach(from plane.Vec, to target) bool {
	at := me.world.where(to)
	return !me.world.wall(int(at.X), int(at.Y)) && me.world.grid.Reaches(from, at)
}

// nextCorner keeps the agent's path to a goal that is within reach up to date, and returns where to head.
func (me actor) nextCorner(goal plane.Vec) plane.Vec {
	m, grid, now := &me.mind, me.world.grid, me.c.Now().Seconds()
	for len(m.path) > 1 && me.at.Dist(m.path[0]) < cornerReach {
		m.path = append(m.path[:0], m.path[1:]...)
	}
	stale := len(m.path) == 0
	if !stale && now-m.plannedAt >= replanEvery {
		// The goal may have moved, a door shut, or others pushed the agent behind a wall.
		m.plannedAt, stale = now, goal.Dist(m.goal) > 0.5 || !grid.Sees(me.at, m.path[0])
	}
	if stale {
		m.path, _ = grid.Path(m.path[:0], me.at, goal)
		m.goal, m.plannedAt = goal, now
	}
	if len(m.path) == 1 {
		m.path[0] = goal
	}
	return m.path[0]
}

type moveDirectly struct{ move }

func (n *moveDirectly) Start(c *runtime.Context, s *progress) runtime.Status {
	*s = progress{since: c.Now(), from: actorOf(c).at}
	return n.Tick(c, s)
}

func (n *moveDirectly) Tick(c *runtime.Context, s *progress) runtime.Status {
	me := actorOf(c)
	to, status := n.arrival(me)
	if status != runtime.Running {
		return status
	}
	me.mind.path = append(me.mind.path[:0], me.world.where(to))
	return n.walk(me, s, me.mind.path[0])
}

type rotateToFace struct {
	Target    runtime.Param[runtime.Vec] `doc:"What to face." required:""`
	Precision runtime.Param[float64]     `doc:"How far off is near enough." default:"5" unit:"°" min:"0" max:"180"`
}

func (n *rotateToFace) Start(c *runtime.Context, s *runtime.NoState) runtime.Status {
	return n.Tick(c, s)
}

func (n *rotateToFace) Tick(c *runtime.Context, _ *runtime.NoState) runtime.Status {
	me := actorOf(c)
	to, ok := me.target(&n.Target)
	if !ok {
		return runtime.Failed
	}
	if math.Abs(me.face(to)) <= plane.Radians(me.amount(&n.Precision))+1e-6 {
		return runtime.Succeeded
	}
	return runtime.Running
}
