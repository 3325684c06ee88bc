package asset

import "iter"

// Machine is a state machine whose states hold trees, machines or actions.
type Machine struct {
	Header
	Blackboard string `json:"blackboard,omitempty"`
	Initial    string `json:"initial,omitempty"`
	// Remember makes the machine begin in the state that it was last aborted in.
	Remember    bool         `json:"remember,omitempty"`
	States      []State      `json:"states"`
	Transitions []Transition `json:"transitions,omitempty"`
	Boxes       []Box        `json:"boxes,omitempty"`
}

// Ref names the machine.
func (m *Machine) Ref() Ref { return Ref{KindMachine, m.Name} }

// State is one mode of a machine. It holds at most one of Tree, Machine and OnUpdate.
type State struct {
	ID       string `json:"id"`
	Name     string `json:"name,omitempty"`
	Comment  string `json:"comment,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`
	X        int    `json:"x"`
	Y        int    `json:"y"`
	// Any marks the stand-in for every state: it is never entered, and its
	// transitions apply in all the others.
	Any bool `json:"any,omitempty"`
	// Final is "succeeded" or "failed" for a state that ends the machine.
	Final   string `json:"final,omitempty"`
	Tree    string `json:"tree,omitempty"`
	Machine string `json:"machine,omitempty"`
	Map     Params `json:"map,omitempty"`
	// Phase is when OnUpdate runs; empty is the machine's own phase.
	Phase    Phase  `json:"phase,omitempty"`
	OnEnter  []Part `json:"onEnter,omitempty"`
	OnUpdate []Part `json:"onUpdate,omitempty"`
	OnExit   []Part `json:"onExit,omitempty"`
	Extra    Extra  `json:"-"`
}

// Actions visits the state's own actions: those on entry, on each frame, then on exit.
func (s *State) Actions() iter.Seq[*Part] {
	return func(yield func(*Part) bool) {
		for _, list := range [][]Part{s.OnEnter, s.OnUpdate, s.OnExit} {
			for i := range list {
				if !yield(&list[i]) {
					return
				}
			}
		}
	}
}

// Transition leads from one state to another when all its triggers hold.
// One with no trigger fires as soon as it may.
type Transition struct {
	ID       string `json:"id"`
	From     string `json:"from"`
	To       string `json:"to"`
	Name     string `json:"name,omitempty"`
	Comment  string `json:"comment,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`
	Expr     string `json:"expr,omitempty"`
	Event    string `json:"event,omitempty"`
	// After is the least time in the state, in seconds.
	After *Param `json:"after,omitempty"`
	// Result is "succeeded", "failed" or "ended" (either): how the state's tree or machine ended.
	Result string `json:"result,omitempty"`
	Extra  Extra  `json:"-"`
}

// Phase is a part of a frame.
type Phase string

// The phases, in the order in which a frame runs them.
const (
	PhaseUpdate Phase = "update"
	PhaseFixed  Phase = "fixed"
	PhaseLate   Phase = "late"
)
