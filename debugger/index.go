package debugger

import (
	"maps"
	"slices"
	"sort"
	"sync"

	"github.com/espalier-bt/espalier/runtime"
)

// indexedAgents is how many agents' indices a piece keeps.
const indexedAgents = 16

// pieceCache holds what readers have worked out. The host never touches it.
type pieceCache struct {
	sync.Mutex
	agents  map[int32]*agentIndex
	summary *pieceSummary
	// profile covers the first profiled events.
	profile  tallies
	profiled int
}

// agentIndex says where one agent's events are in a piece.
type agentIndex struct {
	key, events []int32
	// bindings are the places in events from which a program holds; -1 for the key frame's.
	bindings []binding
	scanned  int
}

type binding struct {
	from    int32
	program *program
}

// index finds an agent's events, scanning only what no reader has scanned yet.
func (p *piece) index(agent int32) agentIndex {
	p.cache.Lock()
	defer p.cache.Unlock()
	index := p.cache.agents[agent]
	if index == nil {
		if len(p.cache.agents) >= indexedAgents || p.cache.agents == nil {
			p.cache.agents = make(map[int32]*agentIndex)
		}
		index = &agentIndex{key: appendPlaces(nil, p.key.Events, 0, agent), bindings: []binding{{from: -1}}}
		for _, at := range index.key {
			if e := p.key.Events[at]; e.Kind == runtime.EventBound {
				index.bindings[0].program = p.programs[e.Ref]
			}
		}
		p.cache.agents[agent] = index
	}
	if index.scanned < len(p.events) {
		known := len(index.events)
		index.events = appendPlaces(index.events, p.events, index.scanned, agent)
		index.scanned = len(p.events)
		for _, at := range index.events[known:] {
			if e := &p.events[at]; e.Kind == runtime.EventBound {
				index.bindings = append(index.bindings, binding{at, p.programs[e.Ref]})
			}
		}
	}
	return *index
}

// appendPlaces is bound by memory, so it reads four stretches at once, which the processor fetches side by side.
func appendPlaces(places []int32, events []runtime.Event, from int, agent int32) []int32 {
	var found [4][]int32
	size := (len(events) - from) / len(found)
	a, b, c, d := events[from:][:size], events[from+size:][:size], events[from+2*size:][:size], events[from+3*size:][:size]
	for i := range a {
		if a[i].Agent != agent && b[i].Agent != agent && c[i].Agent != agent && d[i].Agent != agent {
			continue
		}
		for n := range found {
			if at := from + n*size + i; events[at].Agent == agent {
				found[n] = append(found[n], int32(at))
			}
		}
	}
	for _, stretch := range found {
		places = append(places, stretch...)
	}
	for at := from + len(found)*size; at < len(events); at++ {
		if events[at].Agent == agent {
			places = append(places, int32(at))
		}
	}
	return places
}

// upTo returns how many of the agent's events are at or before a place.
func (x *agentIndex) upTo(place int) int {
	return sort.Search(len(x.events), func(i int) bool { return int(x.events[i]) > place })
}

func (x *agentIndex) programAt(place int32) *program { return programAt(x.bindings, place) }

func programAt(bindings []binding, place int32) *program {
	i := len(bindings) - 1
	if bindings[i].from > place {
		i = sort.Search(i, func(i int) bool { return bindings[i].from > place }) - 1
	}
	return bindings[i].program
}

// pieceSummary says which kinds of event a piece holds, and which names and programs its agents had.
type pieceSummary struct {
	kinds           [len(kindNames)]bool
	initial         map[int32]*program
	later           map[int32][]binding
	names           map[int32]string
	agents, scanned int
}

func (s *pieceSummary) hasAny(kinds *[len(kindNames)]bool) bool {
	for kind, wanted := range kinds {
		if wanted && s.kinds[kind] {
			return true
		}
	}
	return false
}

func (s *pieceSummary) bindings(agent int32) []binding {
	return append([]binding{{-1, s.initial[agent]}}, s.later[agent]...)
}

func (p *piece) summary() *pieceSummary {
	p.cache.Lock()
	defer p.cache.Unlock()
	known := p.cache.summary
	if known != nil && known.scanned >= len(p.events) {
		return known
	}
	s := &pieceSummary{initial: make(map[int32]*program), later: make(map[int32][]binding), names: make(map[int32]string)}
	if known != nil {
		s.kinds, s.initial, s.agents, s.scanned = known.kinds, known.initial, known.agents, known.scanned
		s.names = known.names
		for agent, bindings := range known.later {
			s.later[agent] = slices.Clip(bindings)
		}
	} else {
		for _, e := range p.key.Events {
			if e.Kind == runtime.EventBound {
				s.initial[e.Agent], s.agents = p.programs[e.Ref], max(s.agents, int(e.Agent)+1)
			}
			if e.Kind == runtime.EventSpawned {
				s.names[e.Agent] = p.key.Value(e).Text()
			}
		}
	}
	sharesNames := known != nil
	for ; s.scanned < len(p.events); s.scanned++ {
		e := &p.events[s.scanned]
		if s.kinds[e.Kind] = true; e.Kind == runtime.EventBound {
			s.agents = max(s.agents, int(e.Agent)+1)
			s.later[e.Agent] = append(s.later[e.Agent], binding{int32(s.scanned), p.programs[e.Ref]})
		} else if e.Kind == runtime.EventSpawned {
			if sharesNames {
				s.names, sharesNames = maps.Clone(s.names), false
			}
			s.names[e.Agent] = (&event{Event: *e, step: p.first + s.scanned, piece: p}).value().Text()
		}
	}
	p.cache.summary = s
	return s
}
