package layout

import (
	"image"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// Tidy lays out a tree in place: parents centred above their children, a row for
// each depth, and loose branches to the right. The first root stays where it is.
//
// Siblings keep the order that their positions give them, so a new tree only
// needs rising values of X. Given ids, Tidy lays out just what is below those nodes.
func Tidy(t *asset.Tree, ids ...string) {
	frames := func() []image.Rectangle {
		all := make([]image.Rectangle, len(t.Nodes))
		for i := range t.Nodes {
			all[i] = frame(t.Nodes[i].X, t.Nodes[i].Y, Height(&t.Nodes[i]))
		}
		return all
	}
	followWith(t.Boxes, frames, func() {
		tops := forest(t)
		if len(ids) == 0 {
			arrange(tops)
			return
		}
		chosen := make(map[string]bool, len(ids))
		for _, id := range ids {
			chosen[id] = true
		}
		arrangeChosen(tops, chosen)
	})
}

type branch struct {
	node     *asset.Node
	children []*branch
	offset   int // from the parent's centre
}

// forest follows the outline, which visits each node once even in a broken draft.
func forest(t *asset.Tree) []*branch {
	path := []*branch{{}}
	for _, row := range t.Outline() {
		if row.Part == &row.Node.Part {
			b, parent := &branch{node: row.Node}, path[row.Depth]
			parent.children = append(parent.children, b)
			path = append(path[:row.Depth+1], b)
		}
	}
	return path[0].children
}

func arrangeChosen(branches []*branch, chosen map[string]bool) {
	for _, b := range branches {
		if chosen[b.node.ID] {
			arrange([]*branch{b})
		} else {
			arrangeChosen(b.children, chosen)
		}
	}
}

func arrange(tops []*branch) {
	if len(tops) == 0 {
		return
	}
	pack(tops)
	centre, y := tops[0].node.X-tops[0].offset, tops[0].node.Y
	for _, b := range tops {
		b.node.X = centre + b.offset
	}
	for row := tops; len(row) > 0; {
		var below []*branch
		tallest := 0
		for _, b := range row {
			b.node.Y, tallest = y, max(tallest, Height(b.node))
			for _, child := range b.children {
				child.node.X = b.node.X + child.offset
			}
			below = append(below, b.children...)
		}
		row, y = below, y+tallest+Gap
	}
}

// contour is the leftmost and rightmost centre at each depth of some branches.
// The deepest level comes first, so that a parent is appended, and shift is
// added to every value, so that moving them costs nothing.
type contour struct {
	levels [][2]int
	shift  int
}

func (c contour) at(depth int) *[2]int { return &c.levels[len(c.levels)-1-depth] }

// pack pushes siblings as close together as their branches allow, and returns
// their contour around the middle of the row (Reingold and Tilford's method).
func pack(siblings []*branch) contour {
	var all contour
	for i, b := range siblings {
		own := pack(b.children)
		own.levels = append(own.levels, [2]int{-own.shift, -own.shift})
		if i == 0 {
			all = own
			continue
		}
		shared := min(len(all.levels), len(own.levels))
		for depth := range shared {
			b.offset = max(b.offset, all.at(depth)[1]+all.shift+Pitch-own.at(depth)[0]-own.shift)
		}
		own.shift += b.offset
		deeper := slices.MaxFunc([]contour{all, own}, func(p, q contour) int { return len(p.levels) - len(q.levels) })
		for depth := range shared {
			*deeper.at(depth) = [2]int{all.at(depth)[0] + all.shift - deeper.shift, own.at(depth)[1] + own.shift - deeper.shift}
		}
		all = deeper
	}
	if len(siblings) > 0 {
		middle := siblings[len(siblings)-1].offset / 2
		for _, b := range siblings {
			b.offset -= middle
		}
		all.shift -= middle
	}
	return all
}
