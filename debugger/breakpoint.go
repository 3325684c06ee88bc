package debugger

import (
	"fmt"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// Trigger is what a breakpoint waits for.
type Trigger string

// The triggers. A transition is entered when it fires.
const (
	OnEnter   Trigger = "enter"
	OnExit    Trigger = "exit"
	OnAbort   Trigger = "abort"
	OnBlocked Trigger = "blocked"
	OnService Trigger = "service"
	OnChange  Trigger = "change"
	OnTrue    Trigger = "true"
	OnError   Trigger = "error"
	OnBudget  Trigger = "budget"
)

// Breakpoint stops the world, or logs, when something happens.
type Breakpoint struct {
	ID string  `json:"id"`
	On Trigger `json:"on"`
	// Part is the node, decorator, service, state or transition, in every use of its asset.
	Part asset.PartRef `json:"part,omitzero"`
	// Result narrows OnExit to "succeeded", "failed" or "aborted".
	Result string `json:"result,omitempty"`
	// Key is what OnChange watches.
	Key string `json:"key,omitempty"`
	// Expr must hold for a hit. For OnTrue, it must just have become true.
	Expr string `json:"expr,omitempty"`
	// HitCount skips the hits before this one.
	HitCount int `json:"hitCount,omitempty"`
	// Agents is empty for all.
	Agents  []int `json:"agents,omitempty"`
	LogOnly bool  `json:"logOnly,omitempty"`
	// Message is what a hit logs. {key} stands for that key's value.
	Message  string `json:"message,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`
}

// BreakpointStatus is how a breakpoint has fared since it was set.
type BreakpointStatus struct {
	ID   string `json:"id"`
	Hits int    `json:"hits"`
	// Problem says why the breakpoint cannot hit.
	Problem string `json:"problem,omitempty"`
}

// sameHits reports whether two breakpoints hit at the same steps.
func (b *Breakpoint) sameHits(o *Breakpoint) bool {
	return b.ID == o.ID && b.On == o.On && b.Part == o.Part && b.Result == o.Result && b.Key == o.Key &&
		b.Expr == o.Expr && b.HitCount == o.HitCount && slices.Equal(b.Agents, o.Agents)
}

// watch is an enabled breakpoint with its count.
type watch struct {
	Breakpoint
	hits int
	// since is the step from which hits are counted, and reached the step of the hit that met HitCount.
	since, reached int
	// fits is set once the breakpoint has suited some program; until then, problem says why not.
	fits    bool
	problem string
}

// rule is a breakpoint as it applies to one part, or one key, of one program.
type rule struct {
	watch *watch
	kinds uint64
	// part and key are -1 for any.
	part, key int32
	// condition is nil if there is none.
	condition *condition
}

// kinds returns the kinds of event that can hit.
func (b *Breakpoint) kinds() uint64 {
	switch b.On {
	case OnEnter, OnService:
		return 1<<runtime.EventEntered | 1<<runtime.EventService | 1<<runtime.EventTransition
	case OnExit:
		return 1 << runtime.EventExited
	case OnAbort:
		return 1<<runtime.EventFired | 1<<runtime.EventAborting | 1<<runtime.EventExited
	case OnBlocked:
		return 1 << runtime.EventBlocked
	case OnChange:
		return 1 << runtime.EventSet
	case OnTrue:
		return 1<<runtime.EventSet | 1<<runtime.EventTuned
	case OnError:
		return 1 << runtime.EventError
	case OnBudget:
		return 1 << runtime.EventBudget
	}
	return 0
}

// rules works out where a breakpoint applies in a program.
func (w *watch) rules(p *program) ([]rule, error) {
	if w.kinds() == 0 {
		return nil, fmt.Errorf("%q is not something to break on; use enter, exit, abort, blocked, service, change, true, error or budget", w.On)
	}
	if w.On == OnTrue && strings.TrimSpace(w.Expr) == "" {
		return nil, fmt.Errorf("there is no expression to watch; give one, such as health < 20")
	}
	var rules []rule
	add := func(kinds uint64, part, key int32, path string) (err error) {
		r := rule{watch: w, kinds: kinds, part: part, key: key}
		if strings.TrimSpace(w.Expr) != "" {
			r.condition, err = newCondition(p, prefix(path), w.Expr)
		}
		rules = append(rules, r)
		return err
	}
	if w.On == OnChange {
		for i, key := range p.Keys {
			if key.Name == w.Key || strings.HasSuffix(key.Name, "/"+w.Key) {
				if err := add(w.kinds(), none, int32(i), key.Name); err != nil {
					return nil, err
				}
			}
		}
		if rules == nil {
			return nil, fmt.Errorf("there is no key %q; pick one of the blackboard's", w.Key)
		}
		return rules, nil
	}
	if w.Part == (asset.PartRef{}) || w.On == OnTrue {
		err := add(w.kinds(), none, none, "")
		return rules, err
	}
	for i := range p.Parts {
		if !p.is(int32(i), w.Part) {
			continue
		}
		kinds, parts := w.targets(p, int32(i))
		for _, part := range parts {
			if err := add(kinds, part, none, p.Parts[i].Path); err != nil {
				return nil, err
			}
		}
	}
	return rules, nil
}

// targets returns the parts whose events stand for one's. A decorator is entered
// and left with its node, and a node is blocked by its decorators.
func (b *Breakpoint) targets(p *program, part int32) (kinds uint64, parts []int32) {
	role := p.Parts[part].Role
	decorator := role == asset.RoleCondition || role == asset.RoleDecorator
	switch {
	case b.On == OnBlocked && !decorator:
		return b.kinds(), p.stack(part)
	case b.On == OnAbort && decorator && (role == asset.RoleCondition || p.Parts[part].Type == "TimeLimit"):
		return 1 << runtime.EventFired, []int32{part}
	case b.On == OnAbort && !decorator && role != asset.RoleService:
		return b.kinds() &^ (1 << runtime.EventFired), []int32{part}
	case b.On == OnExit || b.On == OnAbort || b.On == OnEnter && decorator:
		if role != runtime.RoleTransition {
			part = p.owner(part)
		}
	}
	return b.kinds(), []int32{part}
}

// describe words a hit.
func (w *watch) describe(e *event, value runtime.Value, m *member) string {
	if w.Message == "" {
		if w.On == OnTrue {
			return w.Expr + " became true"
		}
		return wordEvent(e, value)
	}
	pairs := make([]string, 0, 2*len(m.keys))
	for i, value := range m.keys {
		if hole := "{" + m.program.Keys[i].Name + "}"; strings.Contains(w.Message, hole) {
			pairs = append(pairs, hole, shown(value))
		}
	}
	return strings.NewReplacer(pairs...).Replace(w.Message)
}
