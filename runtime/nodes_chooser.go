package runtime

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/espalier-bt/espalier/asset"
)

func addChoosers(lib *Library) {
	addBuiltin[randomSequence](lib, asset.RoleComposite, "RandomSequence", "Random sequence",
		"A Sequence in an order drawn on entry. A child with more weight tends to come earlier, and one with none comes last.")
	addBuiltin[randomSelector](lib, asset.RoleComposite, "RandomSelector", "Random selector",
		"A Selector in an order drawn on entry. A child with more weight tends to come earlier, and one with none comes last.")
	addBuiltin[utilitySelector](lib, asset.RoleComposite, "UtilitySelector", "Utility selector", "A Selector in falling order of its children's scores.")
}

// ranking is a composite that puts its children in an order of its own.
type ranking struct {
	order, count int32
	// numbers are the children's weights or scores.
	numbers []*Param[float64]
}

func (b *binder) newRanking(field string, of func(*asset.Node) *asset.Param, fallback float64, least *float64) *ranking {
	r := &ranking{count: int32(len(b.children))}
	r.order = b.cell((r.count + 1) / 2)
	own := b.source
	for _, child := range b.children {
		b.source = &child.Part // A problem is the child's.
		r.numbers = append(r.numbers, b.number(field, of(child), fallback, least))
	}
	b.source = own
	b.part.op, b.part.scope = opChooser, true
	return r
}

func (r *ranking) ranks(c *Context) []int32 {
	return unsafe.Slice((*int32)(unsafe.Pointer(c.word(r.order))), r.count)
}

func (r *ranking) read(c *Context) []float64 {
	c.scores = c.scores[:0]
	for _, number := range r.numbers {
		c.scores = append(c.scores, number.Get(c))
	}
	return c.scores
}

// sort orders the children by falling number, and from the left where those are equal.
func (r *ranking) sort(c *Context, numbers []float64) {
	ranks := r.ranks(c)
	for i := range ranks {
		ranks[i] = int32(i)
	}
	slices.SortStableFunc(ranks, func(a, b int32) int { return cmp.Compare(numbers[b], numbers[a]) })
}

// after returns the child that sort would put after another (-1 for the first), or -1. It keeps no order.
func (r *ranking) after(c *Context, last int) int {
	numbers, best := r.read(c), -1
	for i, number := range numbers {
		later := last < 0 || number < numbers[last] || number == numbers[last] && i > last
		if later && (best < 0 || number > numbers[best]) {
			best = i
		}
	}
	return best
}

func (r *ranking) next(c *Context, turn Turn, while Status) (int, Status) {
	ranks := r.ranks(c)
	turn.Last = slices.Index(ranks, int32(turn.Last))
	place, result := goOn(turn, while)
	return int(ranks[place]), result
}

func (b *binder) shuffle(while Status) {
	r := b.newRanking("weight", func(n *asset.Node) *asset.Param { return n.Weight }, 1, new(float64))
	b.part.choose = func(c *Context, turn Turn) (int, Status) {
		if turn.Last < 0 {
			r.draw(c)
		}
		return r.next(c, turn, while)
	}
}

// draw picks children one by one, each with a chance in proportion to its weight.
func (r *ranking) draw(c *Context) {
	weights, ranks := r.read(c), r.ranks(c)
	for i := range ranks {
		ranks[i] = int32(i)
	}
	for ; len(ranks) > 1; ranks = ranks[1:] {
		total := 0.0
		for _, child := range ranks {
			total += max(weights[child], 0)
		}
		pick, left := 0, float64(c.random.Float64()*total)
		for i, child := range ranks {
			if weights[child] > 0 && left >= 0 {
				pick, left = i, left-weights[child]
			}
		}
		chosen := ranks[pick]
		copy(ranks[1:], ranks[:pick])
		ranks[0] = chosen
	}
}

type randomSequence struct{}

func (*randomSequence) prepare(b *binder) { b.shuffle(Succeeded) }

type randomSelector struct{}

func (*randomSelector) prepare(b *binder) { b.shuffle(Failed) }

type utilitySelector struct {
	Interval Param[float64] `doc:"How often to score again while a child runs; 0 is never." unit:"s" min:"0" default:"0"`
	Margin   Param[float64] `doc:"By how much another child must beat the running one to take over." min:"0" default:"0"`

	ranking *ranking
	at, due int32
}

func (n *utilitySelector) prepare(b *binder) {
	n.ranking, n.at = b.newRanking("score", func(n *asset.Node) *asset.Param { return n.Score }, 0, nil), b.at
	n.due, b.part.foresee = -1, n.ranking.after
	if n.Interval.read != nil || n.Interval.value > 0 {
		b.watchSelf()
		n.due, b.part.look, b.deaf = b.timed(), n.look, true
	}
	b.part.choose = func(c *Context, turn Turn) (int, Status) {
		if turn.Last < 0 {
			n.ranking.sort(c, n.score(c))
		}
		return n.ranking.next(c, turn, Failed)
	}
}

func (n *utilitySelector) score(c *Context) []float64 {
	scores := n.ranking.read(c)
	for i, child := range c.parts[n.at].children {
		c.emitValue(Event{Kind: EventScored, Part: c.parts[child].node}, ValueOf(scores[i]))
	}
	if n.due >= 0 {
		*c.number(n.due) = never
		if interval := Seconds(n.Interval.Get(c)); interval > 0 {
			*c.number(n.due) = c.after(interval)
		}
	}
	return scores
}

// look hands over to the best child whose conditions pass, if it beats the running one by the margin.
func (n *utilitySelector) look(c *Context) bool {
	p, l := &c.parts[n.at], c.laneOf(n.at)
	if len(p.children) == 0 {
		return false
	}
	scores, margin := n.score(c), n.Margin.Get(c)
	inner := c.innermost(l)
	if c.faulted(n.at) || inner == n.at {
		return false
	}
	running := childToward(c.parts, n.at, inner)
	best, bar := -1, scores[c.parts[running].ordinal]+margin
	for i, child := range p.children {
		if child != running && scores[i] > bar && c.closedIn(child) == 0 {
			best, bar = i, scores[i]
		}
	}
	if best < 0 || l.sequel != sequelNone && l.upto == running {
		return false
	}
	if guard := c.guardIn(running); guard != 0 {
		c.emitRef(EventHeld, n.at, guard, CauseUninterruptible)
		return false
	}
	n.ranking.sort(c, scores)
	return c.interrupt(n.at, running, CauseScore, sequelToward, p.children[best])
}
