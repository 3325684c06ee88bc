package terrain

import (
	"iter"

	"github.com/espalier-bt/espalier/sim/internal/plane"
)

// Index finds the numbered things that are near a point. A square of it holds
// only so many, so a search costs no more in a packed room than in a full one.
type Index struct {
	size          float64
	capacity      int32
	columns, rows int
	squares       []square
	entries       []member
}

type square struct{ last, count int32 }

type member struct{ id, square, previous int32 }

// NewIndex covers a grid with squares of the given size and capacity.
func NewIndex(g *Grid, size int, capacity int32) *Index {
	columns, rows := g.Width/size+1, g.Height/size+1
	return &Index{size: float64(size), capacity: capacity, columns: columns, rows: rows, squares: make([]square, columns*rows)}
}

// Reset empties the index.
func (x *Index) Reset() {
	for _, entry := range x.entries {
		x.squares[entry.square] = square{}
	}
	x.entries = x.entries[:0]
}

// Add puts a thing in, unless its square is full. The point must be on the grid.
func (x *Index) Add(id int, at plane.Vec) {
	number := int(at.Y/x.size)*x.columns + int(at.X/x.size)
	if s := &x.squares[number]; s.count < x.capacity {
		x.entries = append(x.entries, member{int32(id), int32(number), s.last}) //nolint:gosec // bounded by the arena's limits
		s.last, s.count = int32(len(x.entries)), s.count+1                      //nolint:gosec // the same
	}
}

// Near yields the things in every square that lies within reach of a point.
func (x *Index) Near(at plane.Vec, reach float64) iter.Seq[int] {
	return func(yield func(int) bool) {
		left, right := x.span(at.X, reach, x.columns)
		top, bottom := x.span(at.Y, reach, x.rows)
		for row := top; row <= bottom; row++ {
			for _, s := range x.squares[row*x.columns+left : row*x.columns+right+1] {
				for i := s.last; i > 0; i = x.entries[i-1].previous {
					if !yield(int(x.entries[i-1].id)) {
						return
					}
				}
			}
		}
	}
}

func (x *Index) span(middle, reach float64, count int) (first, last int) {
	reach, limit := max(reach, 0), float64(count-1)
	return int(plane.Clamp((middle-reach)/x.size, 0, limit)), int(plane.Clamp((middle+reach)/x.size, 0, limit))
}
