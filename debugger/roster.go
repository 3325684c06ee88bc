package debugger

import (
	"iter"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

// member is the little that is followed of every agent at once.
type member struct {
	name           string
	program        *program
	keys, settings []runtime.Value

	// rules and told are for breakpoints: told holds the tasks in a latent abort.
	rules []rule
	told  []int32

	// The rest is for a census.
	running  bool
	active   []int32
	tally    []tally
	progress time.Duration
	flips    [flipCount]time.Duration
	flipped  int
	flipper  int32
}

const rosterPage = 1024

// roster holds agents by number, in pages, because a game's numbers only ever rise.
type roster struct {
	pages [][]member
	// values says whether keys and settings are followed.
	values bool
}

func (r *roster) member(agent int32) *member {
	page := int(agent / rosterPage)
	if page >= len(r.pages) {
		r.pages = slices.Grow(r.pages, page+1-len(r.pages))[:page+1]
	}
	members, at := r.pages[page], int(agent%rosterPage)
	if at >= len(members) {
		members = slices.Grow(members, at+1-len(members))[:at+1]
		r.pages[page] = members
	}
	return &members[at]
}

// all visits the agents that have a program.
func (r *roster) all() iter.Seq2[int, *member] {
	return func(yield func(int, *member) bool) {
		for page, members := range r.pages {
			for i := range members {
				if members[i].program != nil && !yield(page*rosterPage+i, &members[i]) {
					return
				}
			}
		}
	}
}

// follow applies the events that say what an agent is and what it holds.
func (r *roster) follow(m *member, e runtime.Event, b *runtime.Batch, programs map[int32]*program) {
	switch e.Kind {
	case runtime.EventSpawned:
		*m = member{name: b.Value(e).Text()}
	case runtime.EventDespawned:
		*m = member{}
	case runtime.EventBound:
		m.program, m.told = programs[e.Ref], nil
		if r.values {
			m.keys, m.settings = make([]runtime.Value, len(m.program.Keys)), make([]runtime.Value, len(m.program.Settings))
		}
	case runtime.EventInitial, runtime.EventSet:
		if r.values {
			m.keys[e.Key] = b.Value(e)
		}
	case runtime.EventTuned:
		if r.values {
			m.settings[e.Key] = b.Value(e)
		}
	default:
	}
}

// rosterKinds are the kinds that follow needs.
const rosterKinds = 1<<runtime.EventSpawned | 1<<runtime.EventDespawned | 1<<runtime.EventBound |
	1<<runtime.EventInitial | 1<<runtime.EventSet | 1<<runtime.EventTuned
