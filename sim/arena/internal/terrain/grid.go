// Package terrain is the arena's floor: one-metre tiles that are solid or free,
// lines of sight, ways around walls, and who stands near whom.
//
// Any number of goroutines may read a [Grid] while none changes it.
package terrain

import (
	"math"
	"sync"

	"github.com/espalier-bt/espalier/sim/internal/plane"
)

// Clearance is how far a walker's centre stays from walls.
const Clearance = 0.35

// Grid is a map of tiles. Everything outside it is solid.
type Grid struct {
	Width, Height int

	solid []bool
	// regions numbers the free tiles from 1, alike where they are joined.
	regions  []int32
	searches sync.Pool
}

// NewGrid makes a grid, and asks solid about each tile.
func NewGrid(width, height int, solid func(x, y int) bool) *Grid {
	g := &Grid{Width: width, Height: height, solid: make([]bool, width*height), regions: make([]int32, width*height)}
	for tile := range g.solid {
		g.solid[tile] = solid(tile%width, tile/width)
	}
	g.Survey()
	return g
}

// Solid reports whether a tile stops walkers and sight.
func (g *Grid) Solid(x, y int) bool {
	return x < 0 || y < 0 || x >= g.Width || y >= g.Height || g.solid[y*g.Width+x]
}

// Holds reports whether a point is on the map.
func (g *Grid) Holds(p plane.Vec) bool {
	return p.X >= 0 && p.Y >= 0 && p.X < float64(g.Width) && p.Y < float64(g.Height)
}

// Free reports whether a point is on a free tile.
func (g *Grid) Free(p plane.Vec) bool { return g.Holds(p) && !g.solid[g.tile(p)] }

// Set makes the tile under p solid or free, and reports whether that is a
// change. Call [Grid.Survey] after the last change.
func (g *Grid) Set(p plane.Vec, solid bool) bool {
	changed := g.solid[g.tile(p)] != solid
	g.solid[g.tile(p)] = solid
	return changed
}

func (g *Grid) tile(p plane.Vec) int { return int(p.Y)*g.Width + int(p.X) }

// Centre returns the middle of the tile under p.
func Centre(p plane.Vec) plane.Vec {
	return plane.Vec{X: math.Floor(p.X) + 0.5, Y: math.Floor(p.Y) + 0.5}
}

var sides = [4][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}

// Survey finds which tiles are joined, so that a way that does not exist is refused without a search.
func (g *Grid) Survey() {
	clear(g.regions)
	var region int32
	var stack []int
	for first, solid := range g.solid {
		if solid || g.regions[first] != 0 {
			continue
		}
		region++
		g.regions[first] = region
		for stack = append(stack, first); len(stack) > 0; {
			tile := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, side := range sides {
				x, y := tile%g.Width+side[0], tile/g.Width+side[1]
				if next := y*g.Width + x; !g.Solid(x, y) && g.regions[next] == 0 {
					g.regions[next] = region
					stack = append(stack, next)
				}
			}
		}
	}
}

// Reaches reports whether a walker can get to a point or, if that is on a
// solid tile such as a shut door, next to it.
func (g *Grid) Reaches(from, to plane.Vec) bool {
	if !g.Free(from) || !g.Holds(to) {
		return false
	}
	region := g.regions[g.tile(from)]
	if g.Free(to) {
		return g.regions[g.tile(to)] == region
	}
	for _, side := range sides {
		if x, y := int(to.X)+side[0], int(to.Y)+side[1]; !g.Solid(x, y) && g.regions[y*g.Width+x] == region {
			return true
		}
	}
	return false
}

// Cast follows a line, and returns the share of it, from 0 to 1, that lies before the first solid tile.
func (g *Grid) Cast(from, to plane.Vec) float64 {
	share, _, _ := g.cast(from, to)
	return share
}

func (g *Grid) cast(from, to plane.Vec) (share float64, x, y int) {
	if !g.Holds(from) {
		return 0, -1, -1
	}
	x, y = int(from.X), int(from.Y)
	stepX, nextX, eachX := crossings(from.X, to.X)
	stepY, nextY, eachY := crossings(from.Y, to.Y)
	for !g.Solid(x, y) {
		if share = min(nextX, nextY); !(share < 1) {
			return 1, x, y
		}
		if nextX < nextY {
			x, nextX = x+stepX, nextX+eachX
		} else {
			y, nextY = y+stepY, nextY+eachY
		}
	}
	return share, x, y
}

// crossings says, as shares of a line, where it first leaves its tile on one axis and how often after that.
func crossings(from, to float64) (step int, first, each float64) {
	switch span := to - from; {
	case span > 0:
		return 1, (math.Floor(from) + 1 - from) / span, 1 / span
	case span < 0:
		return -1, (math.Floor(from) - from) / span, -1 / span
	}
	return 0, math.Inf(1), 0
}

// Sees reports whether nothing solid lies between two points. A solid tile can itself be seen.
func (g *Grid) Sees(from, to plane.Vec) bool {
	share, x, y := g.cast(from, to)
	return share == 1 || g.Holds(to) && x == int(to.X) && y == int(to.Y)
}

// Clear reports whether a walker fits along the straight line between two points.
func (g *Grid) Clear(from, to plane.Vec) bool {
	shoulder := to.Sub(from).Unit().Side().Scale(Clearance - 0.05)
	return g.Cast(from.Add(shoulder), to.Add(shoulder)) == 1 && g.Cast(from.Sub(shoulder), to.Sub(shoulder)) == 1 && g.Free(to)
}

// Slide moves a walker by step, along any wall that it meets.
func (g *Grid) Slide(at, step plane.Vec) plane.Vec {
	// Pieces shorter than the clearance cannot carry the centre into a wall.
	pieces := 1 + int(step.Len()/(Clearance*0.7))
	step = step.Scale(1 / float64(pieces))
	for range pieces {
		if next := at.Add(step); g.Free(next) {
			at = g.standOff(next)
		}
	}
	return at
}

// standOff pushes a point on a free tile out to its clearance from the tiles around it.
func (g *Grid) standOff(p plane.Vec) plane.Vec {
	x, y := int(p.X), int(p.Y)
	// Only the tiles at the nearest corner are close enough to matter.
	dx, dy, corner := -1, -1, plane.Vec{X: float64(x), Y: float64(y)}
	if p.X-corner.X > 0.5 {
		dx, corner.X = 1, corner.X+1
	}
	if p.Y-corner.Y > 0.5 {
		dy, corner.Y = 1, corner.Y+1
	}
	if math.Abs(p.X-corner.X) < Clearance && g.Solid(x+dx, y) {
		p.X = corner.X - float64(dx)*Clearance
	}
	if math.Abs(p.Y-corner.Y) < Clearance && g.Solid(x, y+dy) {
		p.Y = corner.Y - float64(dy)*Clearance
	}
	if away := p.Sub(corner); away.Dot(away) < Clearance*Clearance && g.Solid(x+dx, y+dy) {
		p = corner.Add(away.Unit().Scale(Clearance))
	}
	return p
}
