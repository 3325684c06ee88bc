package arena

import (
	"slices"

	"github.com/espalier-bt/espalier/sim/internal/plane"
)

// nobody is in place of an agent's, a thing's or an entity's number.
const nobody = -1

type thingKind uint8

const (
	itemThing thingKind = iota
	placeThing
	doorThing
)

// kindTags are the tags that every thing of a kind has.
var kindTags = []string{"item", "place", "door"}

type doorState uint8

const (
	closed doorState = iota
	open
	locked
	broken
)

var doorStates = []string{"closed", "open", "locked", "broken"}

func (s doorState) shut() bool { return s == closed || s == locked }

// thing is an item, a named place or a door.
type thing struct {
	kind     thingKind
	name     string
	tags     []string
	heals    float64
	key      int
	strength float64

	at     plane.Vec
	holder int
	state  doorState
	health float64
}

func (t *thing) hasTag(tag string) bool {
	return tag == kindTags[t.kind] || slices.Contains(t.tags, tag) ||
		t.kind == doorThing && (tag == doorStates[t.state] || tag == "closed" && t.state == locked) ||
		t.kind == itemThing && tag == "taken" && t.holder != nobody
}

// body is an agent in the arena. While agents tick, any of them may read it,
// and only its own agent touches its mind and its orders.
type body struct {
	*squad
	name string
	home plane.Vec

	at     plane.Vec
	facing float64
	health float64
	// hurtBy is the agent that last hurt this one, at hurtAt.
	hurtBy int
	hurtAt float64
	// carried are the numbers of the items that it holds.
	carried []int
	hand    hand
	// strike and speech are kept a moment, to be drawn.
	strike strike
	speech speech

	mind   mind
	orders orders
}

func (b *body) standing() bool { return b.health > 0 }

func (b *body) revive() {
	b.at, b.health, b.hurtBy = b.home, b.Health, nobody
	b.mind = mind{patrol: nobody, focus: target{entity: nobody}}
	b.orders = orders{aimAt: nobody}
}

// hand is what a designer is doing with a body.
type hand struct {
	holding  bool
	steer    plane.Vec
	dropping bool
	dropAt   plane.Vec
	stamping bool
}

type strike struct {
	until  float64
	at     plane.Vec
	splash float64
	hit    bool
}

type speech struct {
	until float64
	text  string
}

// mind is what an agent's nodes keep between ticks.
type mind struct {
	// path has the corners that are left on the way to goal, planned at plannedAt.
	path      []plane.Vec
	goal      plane.Vec
	plannedAt float64
	// walkedAt is when the path was last followed.
	walkedAt float64
	// patrol is the last point of the route that was given out.
	patrol   int
	focused  bool
	focus    target
	sight    float64
	field    float64
	lookedAt float64
}

// orders are what an agent's nodes have asked for in this frame. They are carried
// out after all agents have ticked, in agent order, so workers change nothing.
// They last one frame: a node that is aborted or dropped leaves nothing behind.
type orders struct {
	// stride is the way to go in this frame, at no more than speed.
	stride  plane.Vec
	speed   float64
	turning bool
	turnTo  float64
	aimAt   int
	acts    []act
}

type actKind uint8

const (
	actStrike actKind = iota
	actMiss
	actNoise
	actTake
	actDoor
	actHeal
)

// act is one effect on the world.
type act struct {
	kind   actKind
	entity int
	// amount is damage, health, or the reach of a noise.
	amount float64
	splash float64
	// from and to are the states between which a door moves.
	from, to doorState
}

// target is a point, or an entity that is followed as it moves.
type target struct {
	// entity counts the agents first, and then the things.
	entity int
	at     plane.Vec
}

type noise struct {
	at     plane.Vec
	reach  float64
	maker  int
	madeAt float64
}

// tally counts what has happened, for the figures.
type tally struct {
	strikes, hits, downed, attackers, taken, opened, broken, noises int
}
