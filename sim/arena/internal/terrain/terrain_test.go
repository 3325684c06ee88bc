package terrain_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/sim/arena/internal/terrain"
	"github.com/espalier-bt/espalier/sim/internal/plane"
)

func grid(rows ...string) *terrain.Grid {
	return terrain.NewGrid(len(rows[0]), len(rows), func(x, y int) bool { return rows[y][x] == '#' })
}

func at(x, y float64) plane.Vec { return plane.Vec{X: x, Y: y} }

func TestWallsHideWhatIsBehindThemButNotThemselves(t *testing.T) {
	g := grid(
		"..#..",
		".....",
	)
	eye := at(0.5, 0.5)
	if g.Sees(eye, at(4.5, 0.5)) || !g.Sees(eye, at(2.5, 0.5)) || !g.Sees(at(0.5, 1.5), at(4.5, 1.5)) || g.Sees(eye, at(-3, 0.5)) {
		t.Error("wrong line of sight")
	}
	if got := g.Cast(eye, at(3.5, 0.5)); got != 0.5 {
		t.Errorf("the ray went %v of its way", got)
	}
}

func TestAShutDoorCanBeReachedButNotPassed(t *testing.T) {
	g := grid(
		"..#..",
		".....",
		"..#..",
	)
	from, door, beyond := at(0.5, 0.5), at(2.5, 1.5), at(4.5, 0.5)
	if !g.Reaches(from, beyond) {
		t.Error("no way through the open door")
	}
	g.Set(door, true)
	g.Survey()
	if _, ok := g.Path(nil, from, beyond); ok {
		t.Error("found a way through the shut door")
	}
	if path, ok := g.Path(nil, from, door); !ok || !slices.Equal(path, []plane.Vec{at(1.5, 1.5), door}) {
		t.Errorf("the way to the door is %v", path)
	}
}

func TestEveryPathCanBeWalked(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	walked := 0
	for range 400 {
		g := terrain.NewGrid(20, 20, func(int, int) bool { return random.IntN(10) < 3 })
		from := g.Slide(at(random.Float64()*20, random.Float64()*20), plane.Vec{})
		to := g.Slide(at(random.Float64()*20, random.Float64()*20), plane.Vec{})
		path, ok := g.Path(nil, from, to)
		if !ok || !g.Free(to) {
			continue
		}
		walked++
		walker := from
		for _, corner := range path {
			for range 400 {
				if walker = g.Slide(walker, corner.Sub(walker).Limit(0.1)); !g.Free(walker) {
					t.Fatalf("walked into a wall at %v", walker)
				}
			}
			if walker.Dist(corner) > 0.05 {
				t.Fatalf("stuck at %v on the way from %v along %v", walker, from, path)
			}
		}
	}
	if walked < 100 {
		t.Errorf("only %d paths were tried", walked)
	}
}

func TestALongStepDoesNotPassAWall(t *testing.T) {
	if got := grid("..#..").Slide(at(0.5, 0.5), at(4, 0)); got.X > 2-terrain.Clearance {
		t.Errorf("got to %v", got)
	}
}

func TestAPackedSquareCostsNoMoreThanAFullOne(t *testing.T) {
	index := terrain.NewIndex(terrain.NewGrid(20, 20, func(int, int) bool { return false }), 4, 8)
	for id := range 1000 {
		index.Add(id, at(1, 1))
	}
	index.Add(1000, at(5, 1))
	index.Add(1001, at(19, 19))
	if got := slices.Collect(index.Near(at(3, 1), 2)); len(got) != 9 || !slices.Contains(got, 1000) {
		t.Errorf("found %v", got)
	}
	index.Reset()
	if got := slices.Collect(index.Near(at(3, 1), 100)); got != nil {
		t.Errorf("found %v after a reset", got)
	}
}
