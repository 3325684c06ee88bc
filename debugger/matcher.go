package debugger

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/runtime"
)

// matcher finds breakpoints' hits in events. The live run and the search of the
// past both use it, so they agree.
type matcher struct {
	roster
	watches []*watch
	kinds   uint64
	plans   map[*program][]rule
	matched []*watch
}

// newMatcher starts from a key frame.
func newMatcher(watches []*watch, key *runtime.Batch, programs map[int32]*program) *matcher {
	m := &matcher{watches: watches, kinds: rosterKinds, plans: make(map[*program][]rule)}
	for _, w := range watches {
		m.kinds |= w.kinds()
		m.values = m.values || w.Expr != "" || strings.Contains(w.Message, "{")
	}
	for _, e := range key.Events {
		e.Cause = runtime.CauseRestated
		m.match(e, key, programs)
	}
	return m
}

func (m *matcher) plan(p *program) []rule {
	rules, known := m.plans[p]
	if known {
		return rules
	}
	for _, w := range m.watches {
		switch more, err := w.rules(p); {
		case err == nil && len(more) > 0:
			rules, w.fits, w.problem = append(rules, more...), true, ""
		case err != nil && !w.fits:
			w.problem = err.Error()
		}
	}
	m.plans[p] = rules
	return rules
}

// match returns the breakpoints that an event meets, hit counts aside. The next call reuses the slice.
func (m *matcher) match(e runtime.Event, b *runtime.Batch, programs map[int32]*program) []*watch {
	if m.kinds>>e.Kind&1 == 0 {
		return nil
	}
	agent := m.member(e.Agent)
	m.matched = m.matched[:0]
	news := e.Cause != runtime.CauseRestated
	// Those that were true already are noted first, since they cannot become so.
	if news && (e.Kind == runtime.EventSet || e.Kind == runtime.EventTuned) {
		for _, r := range agent.rules {
			if r.watch.On == OnTrue && r.condition.holds(agent) {
				m.matched = append(m.matched, r.watch)
			}
		}
	}
	already := len(m.matched)
	if m.follow(agent, e, b, programs); e.Kind == runtime.EventBound {
		agent.rules = m.plan(agent.program)
	}
	told := agent.noteAbort(e)
	for i := range agent.rules {
		if r := &agent.rules[i]; news && r.meets(e, told) && !slices.Contains(m.matched, r.watch) &&
			(r.condition == nil || r.condition.holds(agent)) {
			m.matched = append(m.matched, r.watch)
		}
	}
	return m.matched[already:]
}

// noteAbort reports whether the event ends a latent abort, whose beginning was the hit.
func (m *member) noteAbort(e runtime.Event) bool {
	switch at := slices.Index(m.told, e.Part); {
	case e.Kind == runtime.EventAborting && at < 0:
		m.told = append(m.told, e.Part)
	case (e.Kind == runtime.EventExited || e.Kind == runtime.EventEntered) && at >= 0:
		m.told = slices.Delete(m.told, at, at+1)
		return true
	}
	return false
}

func (r *rule) meets(e runtime.Event, told bool) bool {
	w := r.watch
	switch {
	case r.kinds>>e.Kind&1 == 0, r.part >= 0 && r.part != e.Part, r.key >= 0 && r.key != int32(e.Key):
		return false
	case len(w.Agents) > 0 && !slices.Contains(w.Agents, int(e.Agent)):
		return false
	case w.On == OnService:
		return e.Kind == runtime.EventService
	case e.Kind != runtime.EventExited:
		return true
	case w.On == OnAbort:
		return e.Status() == runtime.Aborted && !told
	}
	return w.Result == "" || w.Result == e.Status().String()
}

// scan calls found for each match in a piece, up to a step, until it returns false.
func (p *piece) scan(watches []*watch, to int, found func(w *watch, step int, agent int32) bool) {
	m := newMatcher(watches, &p.key, p.programs)
	for b, first := range p.batches(p.first, to) {
		for i, e := range b.Events {
			for _, w := range m.match(e, b, p.programs) {
				if !found(w, first+i, e.Agent) {
					return
				}
			}
		}
	}
}
