package picture

import (
	"cmp"
	"math"
	"slices"
)

// The most that a fitted picture holds. A crowd costs about the bytes of the
// bodies that give way to it, so a picture of any number of agents is within
// twice a picture of ten.
const (
	maxBodies     = 20
	bodiesInCrowd = 8
	maxDots       = 320
	maxThings     = 200
	maxOverlay    = 200
	maxKept       = 4
)

// View is what a browser is looking at.
type View struct {
	// Area is the visible part of the world; all of it when empty.
	Area Rect `json:"area"`
	// Focus is where agents are shown in full when there are too many; the middle of Area when nil.
	Focus *Point `json:"focus,omitempty"`
	// Keep names entities that are wanted wherever they are, because keys point at them.
	Keep []string `json:"keep,omitempty"`
}

// Crowd is a sample of many agents, as dots.
type Crowd struct {
	// Count is the number of agents that the dots stand for.
	Count int    `json:"count"`
	Area  Rect   `json:"area"`
	Dots  []Dots `json:"dots"`
}

// Dots are a crowd's agents of one colour.
type Dots struct {
	Color Color `json:"color,omitempty"`
	// Points has two bytes for each: x and y, from 0 to 255 across the crowd's area.
	Points []byte `json:"points"`
}

// Fit cuts a picture to a view and to a fixed size, and rounds its numbers.
// The selected agent is always kept. Of too many others, those nearest the
// focus stay as they are and the rest become a [Crowd].
func (p Picture) Fit(view View, selected int) Picture {
	view.Keep = view.Keep[:min(len(view.Keep), maxKept)]
	fitted := Picture{Overlay: roundAll(p.Overlay[:min(len(p.Overlay), maxOverlay)]), Crowd: p.Crowd}

	things := view.rank(len(p.Things), func(i int) (*Shape, bool) { return &p.Things[i], false })
	things, _ = nearest(things, maxThings)
	for _, thing := range things {
		fitted.Things = append(fitted.Things, p.Things[thing.index].rounded())
	}

	bodies := view.rank(len(p.Bodies), func(i int) (*Shape, bool) {
		return &p.Bodies[i].Shape, p.Bodies[i].Agent == selected
	})
	if len(bodies) > maxBodies {
		var rest []ranked
		bodies, rest = nearest(bodies, bodiesInCrowd)
		fitted.Crowd = crowdOf(p.Bodies, rest)
	}
	for _, kept := range bodies {
		body := p.Bodies[kept.index]
		body.Shape, body.Extras = body.Shape.rounded(), roundAll(body.Extras)
		fitted.Bodies = append(fitted.Bodies, body)
	}
	return fitted
}

type ranked struct {
	index int
	// distance is from the focus, squared, or negative for what must be kept.
	distance float64
}

// rank lists the shapes that are in view or must be kept.
func (v *View) rank(count int, at func(int) (shape *Shape, keep bool)) []ranked {
	focus := v.Area.centre()
	if v.Focus != nil {
		focus = *v.Focus
	}
	list := make([]ranked, 0, count)
	for i := range count {
		shape, keep := at(i)
		box := shape.bounds()
		switch {
		case keep || shape.Entity != "" && slices.Contains(v.Keep, shape.Entity):
			list = append(list, ranked{i, -1})
		case v.Area.empty() || v.Area.touches(box):
			dx, dy := box.centre().X-focus.X, box.centre().Y-focus.Y
			list = append(list, ranked{i, dx*dx + dy*dy})
		}
	}
	return list
}

// nearest splits off the first n by distance. Both parts keep the order of drawing.
func nearest(list []ranked, n int) (near, rest []ranked) {
	if len(list) <= n {
		return list, nil
	}
	byDistance := func(a, b ranked) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.index, b.index))
	}
	best := make([]ranked, 0, n+1)
	for _, r := range list {
		if len(best) < n || byDistance(r, best[n-1]) < 0 {
			at, _ := slices.BinarySearchFunc(best, r, byDistance)
			best = slices.Insert(best, at, r)
			best = best[:min(len(best), n)]
		}
	}
	for _, r := range list {
		if byDistance(r, best[n-1]) <= 0 {
			near = append(near, r)
		} else {
			rest = append(rest, r)
		}
	}
	return near, rest
}

func crowdOf(bodies []Body, members []ranked) *Crowd {
	crowd := &Crowd{Count: len(members)}
	// The sample goes by a hash of the agent, so that the same agents are shown from one picture to the next.
	sample := make([]ranked, len(members))
	for i, member := range members {
		sample[i] = ranked{member.index, float64(uint32(bodies[member.index].Agent) * 2654435761)} //nolint:gosec // a hash
	}
	sample, _ = nearest(sample, maxDots)
	places := make([]Point, len(sample))
	for i, member := range sample {
		at := bodies[member.index].Shape.bounds().centre()
		places[i] = Point{round(at.X), round(at.Y)}
		if box := (Rect{math.Floor(places[i].X), math.Floor(places[i].Y), 1, 1}); i == 0 {
			crowd.Area = box
		} else {
			crowd.Area = crowd.Area.union(box)
		}
	}
	for i, member := range sample {
		color := bodies[member.index].Shape.Color
		group := slices.IndexFunc(crowd.Dots, func(d Dots) bool { return d.Color == color })
		if group < 0 {
			group, crowd.Dots = len(crowd.Dots), append(crowd.Dots, Dots{Color: color})
		}
		crowd.Dots[group].Points = append(crowd.Dots[group].Points,
			byte(math.Round((places[i].X-crowd.Area.X)/crowd.Area.Width*255)),
			byte(math.Round((places[i].Y-crowd.Area.Y)/crowd.Area.Height*255)))
	}
	return crowd
}
