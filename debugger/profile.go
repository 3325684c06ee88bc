package debugger

import (
	"cmp"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// ProfileRow sums up a part, over every use of its asset. Seconds is world time
// spent in it. A service's or a transition's entries are its runs, and an
// observer's aborts are those that it caused.
type ProfileRow struct {
	Part      asset.PartRef `json:"part"`
	Label     string        `json:"label"`
	Entries   int           `json:"entries"`
	Succeeded int           `json:"succeeded"`
	Failed    int           `json:"failed"`
	Aborted   int           `json:"aborted"`
	Blocked   int           `json:"blocked"`
	Seconds   float64       `json:"seconds"`
}

// Profile sums up all that the recording holds of one agent, or of all for -1.
// The parts that took the most time come first.
func (r *Recording) Profile(agent int) []ProfileRow {
	v := r.pin()
	defer r.unpin()
	rows := make(map[asset.PartRef]ProfileRow)
	for i := range v.count() {
		var sums tallies
		if agent < 0 {
			sums = v.piece(i).profile()
		} else {
			sums = v.piece(i).only(agent).profile()
		}
		for _, p := range slices.SortedFunc(maps.Keys(sums), func(a, b *program) int { return cmp.Compare(a.id, b.id) }) {
			for part, t := range sums[p] {
				if link := p.link(int32(part)); t != (tally{}) {
					rows[link.Ref()] = rows[link.Ref()].plus(link, t)
				}
			}
		}
	}
	return slices.SortedFunc(maps.Values(rows), func(a, b ProfileRow) int {
		return cmp.Or(cmp.Compare(b.Seconds, a.Seconds), cmp.Compare(b.Entries, a.Entries), compareRefs(a.Part, b.Part))
	})
}

func (row ProfileRow) plus(part Part, t tally) ProfileRow {
	row.Part, row.Label = part.Ref(), part.Label
	row.Entries += t.entries
	row.Succeeded += t.results[runtime.Succeeded]
	row.Failed += t.results[runtime.Failed]
	row.Aborted += t.results[runtime.Aborted]
	row.Blocked += t.blocked
	row.Seconds += t.spent.Seconds()
	return row
}

// profile tallies a piece, once for as long as it does not grow.
func (p *piece) profile() tallies {
	p.cache.Lock()
	sums, known := p.cache.profile, p.cache.profile != nil && p.cache.profiled == len(p.events)
	p.cache.Unlock()
	if known {
		return sums
	}
	c := newCensus(p, false)
	c.advance(p, p.end())
	for _, m := range c.all() {
		m.leaveAll(p.chunks[len(p.chunks)-1].time)
	}
	p.cache.Lock()
	defer p.cache.Unlock()
	p.cache.profile, p.cache.profiled = c.tallies, len(p.events)
	return c.tallies
}

// only returns a piece that holds one agent's events, under other step numbers.
func (p *piece) only(agent int) *piece {
	one := &piece{since: p.since, programs: p.programs, data: p.data, cache: new(pieceCache)}
	one.key.Data = p.key.Data
	for e := range p.restated(agent) {
		one.key.Events = append(one.key.Events, e.Event)
	}
	index := p.index(int32(agent))
	places := index.events[:index.upTo(len(p.events)-1)]
	for i, c := range p.chunks {
		c.event = int32(len(one.events))
		one.chunks = append(one.chunks, c)
		for ; len(places) > 0 && (i+1 == len(p.chunks) || places[0] < p.chunks[i+1].event); places = places[1:] {
			one.events = append(one.events, p.events[places[0]])
		}
	}
	return one
}
