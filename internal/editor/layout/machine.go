package layout

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// TidyMachine lays out a machine in place, in columns by distance from the
// initial state. A transition's priority follows the place of its target, so a
// state goes further right where that is needed to keep the priorities.
func TidyMachine(m *asset.Machine) {
	frames := func() []image.Rectangle {
		all := make([]image.Rectangle, len(m.States))
		for i := range m.States {
			all[i] = frame(m.States[i].X, m.States[i].Y, stateHeight(&m.States[i]))
		}
		return all
	}
	followWith(m.Boxes, frames, func() {
		for i, column := range columns(m) {
			height := -stateGap
			for _, s := range column {
				height += stateHeight(s) + stateGap
			}
			y := -height / 2
			for _, s := range column {
				s.X, s.Y = i*(nodeWidth+stateGap), y
				y += stateHeight(s) + stateGap
			}
		}
	})
}

func columns(m *asset.Machine) [][]*asset.State {
	sources, targets := make(map[string][]string), make(map[string][]string)
	for _, t := range m.Transitions {
		sources[t.To], targets[t.From] = append(sources[t.To], t.From), append(targets[t.From], t.To)
	}
	distance := map[string]int{m.Initial: 0}
	for queue := []string{m.Initial}; len(queue) > 0; queue = queue[1:] {
		for _, to := range targets[queue[0]] {
			if _, seen := distance[to]; !seen {
				distance[to] = distance[queue[0]] + 1
				queue = append(queue, to)
			}
		}
	}
	states := make([]*asset.State, len(m.States))
	for i := range m.States {
		states[i] = &m.States[i]
	}
	slices.SortFunc(states, func(a, b *asset.State) int {
		return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y), cmp.Compare(a.ID, b.ID))
	})
	byRank := make(map[int][]*asset.State)
	lastTarget := make(map[string]int) // by source, the rank of its latest target
	for _, s := range states {
		rank := distance[s.ID]
		for _, from := range sources[s.ID] {
			rank = max(rank, lastTarget[from])
		}
		for _, from := range sources[s.ID] {
			lastTarget[from] = rank
		}
		byRank[rank] = append(byRank[rank], s)
	}
	var all [][]*asset.State
	for _, rank := range slices.Sorted(maps.Keys(byRank)) {
		all = append(all, byRank[rank])
	}
	return all
}
