package check

import (
	"strconv"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/names"
)

func (s *survey) machine(m *asset.Machine) {
	states := make(map[string]*asset.State, len(m.States))
	for i := range m.States {
		if state := &m.States[i]; !state.Disabled && !state.Any {
			states[state.ID] = state
		}
	}
	if states[m.Initial] == nil {
		return // that is an error already
	}
	// A transition from any state is shadowed only if it is so in every state.
	fires, shadowedBy := make(map[*asset.Transition]bool), make(map[*asset.Transition]*asset.Transition)
	reached := map[string]bool{m.Initial: true}
	for queue := []*asset.State{states[m.Initial]}; len(queue) > 0; queue = queue[1:] {
		state := queue[0]
		if state.Final != "" {
			continue
		}
		exits := m.Exits(state.ID)
		if len(exits) == 0 && len(states) > 1 {
			s.warn(m.Ref(), state.ID, "dead-end", "nothing leads out of “%s”, so the machine stays there for good; add a transition, or make it final", names.StateLabel(state))
		}
		for i, exit := range exits {
			if shadowedBy[exit] = firstShadow(exits[:i], exit); shadowedBy[exit] != nil {
				continue
			}
			fires[exit] = true
			if to := states[exit.To]; to != nil && !reached[exit.To] {
				reached[exit.To], queue = true, append(queue, to)
			}
		}
		s.unclearExits(m, exits, states)
	}
	for i := range m.Transitions {
		if t := &m.Transitions[i]; !fires[t] && shadowedBy[t] != nil && states[shadowedBy[t].To] != nil {
			s.warn(m.Ref(), t.ID, "shadowed-transition", "this can never fire: whenever it could, the transition to “%s” has priority; narrow that one, or swap their targets",
				names.StateLabel(states[shadowedBy[t].To]))
		}
	}
	for i := range m.States {
		if state := &m.States[i]; states[state.ID] != nil && !reached[state.ID] {
			s.warn(m.Ref(), state.ID, "unreachable-state", "no transition that can fire leads from the initial state to “%s”; add one, or disable the state", names.StateLabel(state))
		}
	}
}

// firstShadow returns the first transition whose triggers hold whenever those of later do.
func firstShadow(earlier []*asset.Transition, later *asset.Transition) *asset.Transition {
	for _, t := range earlier {
		if (t.Expr == "" || t.Expr == "true" || t.Expr == later.Expr) && (t.Event == "" || t.Event == later.Event) &&
			(t.Result == "" || t.Result == later.Result || t.Result == "ended" && later.Result != "") && noLater(t.After, later.After) {
			return t
		}
	}
	return nil
}

func noLater(a, b *asset.Param) bool {
	if a == nil || b == nil {
		return a == nil
	}
	x, errA := strconv.ParseFloat(string(a.Value), 64)
	y, errB := strconv.ParseFloat(string(b.Value), 64)
	return a.String() == b.String() || errA == nil && errB == nil && x <= y
}

// unclearExits warns of targets that look like a column, but do not rank from top to bottom.
func (s *survey) unclearExits(m *asset.Machine, exits []*asset.Transition, states map[string]*asset.State) {
	for i := 1; i < len(exits); i++ {
		first, second := states[exits[i-1].To], states[exits[i].To]
		if first != nil && second != nil && exits[i-1].From == exits[i].From && second.X-first.X < unclearWithin && second.Y < first.Y {
			s.warn(m.Ref(), second.ID, "unclear-order", "“%s” is slightly left of “%s”, so the transition to it has priority though it is lower down; move them apart",
				names.StateLabel(first), names.StateLabel(second))
		}
	}
}
