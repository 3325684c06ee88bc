package asset

// Tree is a behaviour tree: a flat list of nodes whose layout is their order.
type Tree struct {
	Header
	Blackboard string `json:"blackboard,omitempty"`
	// Inputs are keys of the tree's own, which a caller fills. They are read-only.
	Inputs []Key `json:"inputs,omitempty"`
	// Outputs are keys of the tree's own, which a caller may map to its keys.
	Outputs []Key  `json:"outputs,omitempty"`
	Nodes   []Node `json:"nodes"`
	Boxes   []Box  `json:"boxes,omitempty"`
}

// Ref names the tree.
func (t *Tree) Ref() Ref { return Ref{KindTree, t.Name} }

// Part is what nodes, decorators, services and actions have in common.
type Part struct {
	ID       string  `json:"id"`
	Type     string  `json:"type"`
	Name     string  `json:"name,omitempty"`
	Comment  string  `json:"comment,omitempty"`
	Disabled bool    `json:"disabled,omitempty"`
	Params   Params  `json:"params,omitempty"`
	Source   *Source `json:"source,omitempty"`
	Extra    Extra   `json:"-"`
}

// Node is a root, a composite or a task. X is its centre and Y its top edge.
type Node struct {
	Part
	Parent            string `json:"parent,omitempty"`
	X                 int    `json:"x"`
	Y                 int    `json:"y"`
	IgnoreRestartSelf bool   `json:"ignoreRestartSelf,omitempty"`
	// Weight counts under a random composite, and Score under a UtilitySelector.
	Weight *Param `json:"weight,omitempty"`
	Score  *Param `json:"score,omitempty"`
	// Map fills the inputs and outputs of the tree that the node runs.
	Map        Params      `json:"map,omitempty"`
	Decorators []Decorator `json:"decorators,omitempty"`
	Services   []Service   `json:"services,omitempty"`
}

// Aborts says what a condition interrupts when it changes. Empty is nothing.
type Aborts string

// The abort modes.
const (
	AbortsNone          Aborts = "none"
	AbortsSelf          Aborts = "self"
	AbortsLowerPriority Aborts = "lowerPriority"
	AbortsBoth          Aborts = "both"
)

// Self reports whether the mode aborts the condition's own branch.
func (a Aborts) Self() bool { return a == AbortsSelf || a == AbortsBoth }

// LowerPriority reports whether the mode aborts branches to the right.
func (a Aborts) LowerPriority() bool { return a == AbortsLowerPriority || a == AbortsBoth }

// Decorator is one entry of the stack above a node.
type Decorator struct {
	Part
	Invert bool   `json:"invert,omitempty"`
	Aborts Aborts `json:"aborts,omitempty"`
	// Notify is "result" (the default) or "value".
	Notify string `json:"notify,omitempty"`
	// Decorators are the conditions of an All or an Any.
	Decorators []Decorator `json:"decorators,omitempty"`
}

// Service runs at intervals while its node is entered.
type Service struct {
	Part
	// Interval is in seconds, 0.5 when nil.
	Interval  *Param `json:"interval,omitempty"`
	Deviation *Param `json:"deviation,omitempty"`
	// RunOnEntry is true when nil.
	RunOnEntry *bool `json:"runOnEntry,omitempty"`
}

// Box is a comment box on the canvas. X and Y are its top left corner.
type Box struct {
	ID     string `json:"id"`
	Text   string `json:"text,omitempty"`
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Extra  Extra  `json:"-"`
}

// The types of node that have no parent: the main root and the event roots.
const (
	TypeRoot          = "Root"
	TypeOnStart       = "OnStart"
	TypeOnStop        = "OnStop"
	TypeOnUpdate      = "OnUpdate"
	TypeOnFixedUpdate = "OnFixedUpdate"
	TypeOnLateUpdate  = "OnLateUpdate"
	TypeOnEvent       = "OnEvent"
)

// IsEventRoot reports whether the node starts a branch of its own beside the main root.
func (n *Node) IsEventRoot() bool {
	switch n.Type {
	case TypeOnStart, TypeOnStop, TypeOnUpdate, TypeOnFixedUpdate, TypeOnLateUpdate, TypeOnEvent:
		return true
	}
	return false
}
