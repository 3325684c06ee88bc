package runtime

import "github.com/espalier-bt/espalier/asset"

// Outline describes a compiled program as plain data, so that a recording can
// be explained where the game's code is not at hand.
type Outline struct {
	// Asset is the tree or machine that the program runs.
	Asset      asset.Ref `json:"asset"`
	Blackboard string    `json:"blackboard,omitempty"`
	// Parts are in the order in which they run, with subtrees and machines in
	// place: a node's decorators, the node, its services, its children; or a
	// state, its transitions, its actions, its tree. Part 0 is the root.
	Parts []Part `json:"parts"`
	// Keys are the blackboard's, then the inputs and outputs that trees hold for themselves.
	Keys     []KeyInfo `json:"keys,omitempty"`
	Settings []KeyInfo `json:"settings,omitempty"`
}

// The roles that only the parts of a program have.
const (
	RoleState      asset.Role = "state"
	RoleTransition asset.Role = "transition"
	// RoleAction is a task in a state's list.
	RoleAction asset.Role = "action"
)

// Part is one part of a program. A tree that is used twice has its parts twice,
// and a transition from any state stands under each state.
type Part struct {
	// Path is the part's name in the trace, and ID its id in Asset.
	Path  string    `json:"path"`
	ID    string    `json:"id,omitempty"`
	Asset asset.Ref `json:"asset"`
	Type  string    `json:"type"`
	// Label is the part's name, or else its type's sentence.
	Label string `json:"label"`
	// Role is asset.RoleRoot for the parts that no event enters or exits: part 0,
	// the holder of a tree's event roots, and a machine that no RunMachine runs.
	// An event root, a RunBehavior and a RunMachine are composites here, and a
	// condition that stands alone is a task.
	Role asset.Role `json:"role"`
	// Parent is -1 for part 0. A decorator is the parent of what it wraps.
	Parent int32 `json:"parent"`
	// End is the first part that is not below this one.
	End int32 `json:"end"`
	// Node is the node whose stack or list the part is in; for a node, itself.
	Node int32 `json:"node"`
	// Caller is the node or state that runs the part's asset, or -1.
	Caller int32        `json:"caller"`
	Aborts asset.Aborts `json:"aborts,omitempty"`
	// NotifyValue is set for an observer with notify: value.
	NotifyValue bool `json:"notifyValue,omitempty"`
	// Scope is set for a node whose exit disarms the observers below it.
	Scope bool `json:"scope,omitempty"`
	// Concurrent is set for a node whose children may be active together.
	Concurrent bool `json:"concurrent,omitempty"`
	// Target is the state that a transition leads to.
	Target int32 `json:"target,omitempty"`
	// Reads and Writes are places in Keys.
	Reads  []int `json:"reads,omitempty"`
	Writes []int `json:"writes,omitempty"`
	// Settings are those that it reads, as places in the outline's.
	Settings []int `json:"settings,omitempty"`
}

// KeyInfo describes a key or a setting of a program.
type KeyInfo struct {
	// Name is a path for a subtree's own key, such as "chase/target".
	Name   string     `json:"name"`
	Type   asset.Type `json:"type"`
	Values []string   `json:"values,omitempty"`
	Shared bool       `json:"shared,omitempty"`
}
