package asset

import "encoding/json"

// Types declares node types that have no Go code yet.
type Types struct {
	Header
	Types []NodeType `json:"types"`
}

// Ref names the asset.
func (t *Types) Ref() Ref { return Ref{KindTypes, t.Name} }

// Role is where in a tree a node type may stand.
type Role string

// The roles. A condition stands in a decorator stack, or alone as a task that
// succeeds if it is true.
const (
	RoleRoot      Role = "root"
	RoleComposite Role = "composite"
	RoleTask      Role = "task"
	RoleCondition Role = "condition"
	RoleDecorator Role = "decorator"
	RoleService   Role = "service"
)

// NodeType describes a type of node, whether it is built in, written in Go or
// declared in an asset. The palette, inspector, labels and checks all read it.
type NodeType struct {
	Name string `json:"name"`
	Role Role   `json:"role"`
	// Label is a sentence with {param} in place of each parameter that it shows.
	Label   string `json:"label,omitempty"`
	Comment string `json:"comment,omitempty"`
	// Service marks a task that also serves as a service.
	Service bool `json:"service,omitempty"`
	// Phase is the phase that the type needs, if any.
	Phase Phase `json:"phase,omitempty"`
	// Poll is how often, in seconds, an observing condition on the world is looked at.
	Poll    float64     `json:"poll,omitempty"`
	Params  []ParamType `json:"params,omitempty"`
	StandIn *StandIn    `json:"standIn,omitempty"`
	Source  *Source     `json:"source,omitempty"`
	Extra   Extra       `json:"-"`
}

// Access says how a node uses a parameter that names a key.
type Access string

// The kinds of access.
const (
	Reads       Access = "read"
	Writes      Access = "write"
	ReadsWrites Access = "readWrite"
)

// ParamType describes one parameter of a node type.
type ParamType struct {
	Name    string          `json:"name"`
	Type    Type            `json:"type"`
	Values  []string        `json:"values,omitempty"`
	Default json.RawMessage `json:"default,omitempty"`
	// Key is set for a parameter that names a key instead of giving a value.
	Key Access `json:"key,omitempty"`
	// Expr marks a parameter whose constant is the text of an expression.
	Expr bool `json:"expr,omitempty"`
	// Fixed marks a parameter that must be a constant.
	Fixed bool `json:"fixed,omitempty"`
	// Like names the key parameter whose type this one takes.
	Like     string   `json:"like,omitempty"`
	Required bool     `json:"required,omitempty"`
	Unit     string   `json:"unit,omitempty"`
	Min      *float64 `json:"min,omitempty"`
	Max      *float64 `json:"max,omitempty"`
	Comment  string   `json:"comment,omitempty"`
	Extra    Extra    `json:"-"`
}

// StandIn is how a declared type behaves until Go code takes over.
type StandIn struct {
	// Seconds is how long a task takes, plus or minus Deviation.
	Seconds      float64 `json:"seconds,omitempty"`
	Deviation    float64 `json:"deviation,omitempty"`
	AbortSeconds float64 `json:"abortSeconds,omitempty"`
	// Result is "succeeded" (the default), "failed" or "running" for a task. A
	// condition is false for "failed". A decorator forces it, if it is given.
	Result string `json:"result,omitempty"`
	// Odds, from 0 to 1, is the chance of success, in place of Result.
	Odds *float64 `json:"odds,omitempty"`
	// Writes are made when a task succeeds or a service runs. A name is one of
	// the type's key parameters, or else a key.
	Writes Params `json:"writes,omitempty"`
	// Like is the built-in composite that a composite acts as; Sequence by default.
	Like  string `json:"like,omitempty"`
	Extra Extra  `json:"-"`
}
