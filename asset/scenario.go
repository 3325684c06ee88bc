package asset

import "encoding/json"

// Scenario says which agents run in which world, and what happens to them.
// Empty or zero fields take the defaults of the file format.
type Scenario struct {
	Header
	World string `json:"world,omitempty"`
	// Seed is 1 when nil.
	Seed *int64 `json:"seed,omitempty"`
	Rate int    `json:"rate,omitempty"`
	// FixedRate is the number of fixed steps a second; Rate by default.
	FixedRate int `json:"fixedRate,omitempty"`
	Frames    int `json:"frames,omitempty"`
	Budget    int `json:"budget,omitempty"`
	// Setup is the world's own description of its map or track.
	Setup    json.RawMessage `json:"setup,omitempty"`
	Agents   []Group         `json:"agents"`
	Timeline []Cue           `json:"timeline,omitempty"`
	Expect   []Expectation   `json:"expect,omitempty"`
}

// Ref names the scenario.
func (s *Scenario) Ref() Ref { return Ref{KindScenario, s.Name} }

// Group is a number of like agents.
type Group struct {
	Name    string `json:"name,omitempty"`
	Comment string `json:"comment,omitempty"`
	// The agents run Tree, or else Machine.
	Tree    string `json:"tree,omitempty"`
	Machine string `json:"machine,omitempty"`
	// Blackboard, if given, is used instead of the tree's own.
	Blackboard string `json:"blackboard,omitempty"`
	// Count is 1 when nil.
	Count *int `json:"count,omitempty"`
	// Mode is "looped" (the default) or "single".
	Mode    string `json:"mode,omitempty"`
	Variant string `json:"variant,omitempty"`
	Values  Values `json:"values,omitempty"`
	// Subtrees are the trees that RunBehaviorDynamic runs, by tag.
	Subtrees map[string]string `json:"subtrees,omitempty"`
	// Body is the world's own description of the agents: team, spawn point, car.
	Body  json.RawMessage `json:"body,omitempty"`
	Extra Extra           `json:"-"`
}

// Cue is something done to a run from outside: by a scenario's timeline, or by
// a designer in the debugger.
type Cue struct {
	Frame int `json:"frame"`
	// Step, if not 0, puts the cue in mid-frame, after that many of the frame's events.
	Step int `json:"step,omitempty"`
	// Agent is nil for every agent.
	Agent   *int   `json:"agent,omitempty"`
	Comment string `json:"comment,omitempty"`
	Set     Values `json:"set,omitempty"`
	// Stop is "safe" or "forced".
	Stop string `json:"stop,omitempty"`
	// Start names a tree, or else a machine.
	Start   string `json:"start,omitempty"`
	Mode    string `json:"mode,omitempty"`
	Restart bool   `json:"restart,omitempty"`
	// Event is sent with Payload.
	Event   string          `json:"event,omitempty"`
	Payload json.RawMessage `json:"payload,omitempty"`
	// Tune changes settings of Variant, or their base values if it is empty.
	Tune     Values            `json:"tune,omitempty"`
	Variant  string            `json:"variant,omitempty"`
	Subtrees map[string]string `json:"subtrees,omitempty"`
	// Force gives tasks and conditions, by path, the result "succeeded" or
	// "failed" until it is lifted with "".
	Force map[string]string `json:"force,omitempty"`
	// Input is for the world: a designer's steering, for one.
	Input json.RawMessage `json:"input,omitempty"`
	Extra Extra           `json:"-"`
}
