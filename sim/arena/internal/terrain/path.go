package terrain

import (
	"slices"

	"github.com/espalier-bt/espalier/sim/internal/plane"
)

// The costs of a step. They are whole numbers so that ties break alike on every processor.
const (
	straightCost = 10
	diagonalCost = 14
)

// Path appends to path the corners of a short way between two points, the last
// of them being to. It reports false if [Grid.Reaches] would.
func (g *Grid) Path(path []plane.Vec, from, to plane.Vec) ([]plane.Vec, bool) {
	if !g.Reaches(from, to) {
		return path, false
	}
	if g.Clear(from, to) {
		return append(path, to), true
	}
	s, ok := g.searches.Get().(*search)
	if !ok {
		s = &search{tiles: make([]visit, len(g.solid))}
	}
	defer g.searches.Put(s)

	// Keep only the tiles past which the way cannot be cut short.
	way := s.run(g, g.tile(from), g.tile(to))
	last := from
	for _, tile := range way {
		next := plane.Vec{X: float64(tile%g.Width) + 0.5, Y: float64(tile/g.Width) + 0.5}
		if last != from && !g.Clear(from, next) {
			path, from = append(path, last), last
		}
		last = next
	}
	if g.Free(to) && last != to && !g.Clear(from, to) {
		path = append(path, last)
	}
	return append(path, to), true
}

// search is the memory of one A* search, kept for the next.
type search struct {
	round uint32
	tiles []visit
	open  queue
	way   []int
}

type visit struct {
	round  uint32
	closed bool
	cost   int
	from   int
}

// run returns the tiles from start to goal. The goal must be within reach.
func (s *search) run(g *Grid, start, goal int) []int {
	s.round++
	s.tiles[start] = visit{round: s.round, from: -1}
	s.open = append(s.open[:0], entry{tile: start})
	for len(s.open) > 0 {
		tile := s.open.pop()
		if tile == goal {
			break
		}
		if !s.tiles[tile].closed {
			s.tiles[tile].closed = true
			s.expand(g, tile, goal)
		}
	}
	s.way = s.way[:0]
	for tile := goal; tile >= 0; tile = s.tiles[tile].from {
		s.way = append(s.way, tile)
	}
	slices.Reverse(s.way)
	return s.way
}

var steps = [8][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}

func (s *search) expand(g *Grid, tile, goal int) {
	x, y, goalX, goalY := tile%g.Width, tile/g.Width, goal%g.Width, goal/g.Width
	for _, step := range steps {
		nx, ny, cost := x+step[0], y+step[1], s.tiles[tile].cost+straightCost
		if step[0] != 0 && step[1] != 0 {
			if g.Solid(nx, ny) || g.Solid(nx, y) || g.Solid(x, ny) {
				continue
			}
			cost += diagonalCost - straightCost
		} else if g.Solid(nx, ny) && (nx != goalX || ny != goalY) {
			continue
		}
		next := ny*g.Width + nx
		if seen := &s.tiles[next]; seen.round != s.round || cost < seen.cost {
			*seen = visit{round: s.round, cost: cost, from: tile}
			dx, dy := max(nx-goalX, goalX-nx), max(ny-goalY, goalY-ny)
			left := straightCost*max(dx, dy) + (diagonalCost-straightCost)*min(dx, dy)
			// Of equally good tiles the one nearest the goal goes first, which crosses open floor in a line.
			s.open.push(entry{int64(cost+left)<<24 + int64(left), next})
		}
	}
}

type entry struct {
	rank int64
	tile int
}

// queue is a binary heap. container/heap would allocate for each push.
type queue []entry

func (q *queue) push(e entry) {
	*q = append(*q, e)
	heap := *q
	for i := len(heap) - 1; i > 0 && heap[i].rank < heap[(i-1)/2].rank; i = (i - 1) / 2 {
		heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
	}
}

func (q *queue) pop() int {
	heap := *q
	top := heap[0]
	heap[0], heap = heap[len(heap)-1], heap[:len(heap)-1]
	for i, child := 0, 1; child < len(heap); i, child = child, 2*child+1 {
		if child+1 < len(heap) && heap[child+1].rank < heap[child].rank {
			child++
		}
		if heap[i].rank <= heap[child].rank {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	*q = heap
	return top.tile
}
