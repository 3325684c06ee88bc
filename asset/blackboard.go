package asset

import "encoding/json"

// Blackboard is a template of typed keys. Each agent holds its own values.
type Blackboard struct {
	Header
	Parent string `json:"parent,omitempty"`
	Keys   []Key  `json:"keys"`
}

// Ref names the blackboard.
func (b *Blackboard) Ref() Ref { return Ref{KindBlackboard, b.Name} }

// Type is the type of a key, a setting or a parameter.
type Type string

// The types of value.
const (
	Bool       Type = "bool"
	Int        Type = "int"
	Float      Type = "float"
	String     Type = "string"
	Enum       Type = "enum"
	Vector     Type = "vector"
	Entity     Type = "entity"
	EntityList Type = "entityList"
	VectorList Type = "vectorList"
)

// The types that only parameters have.
const (
	// Any is a value of any type.
	Any Type = "any"
	// Place is a vector, or an entity that stands for where it is.
	Place Type = "place"
	// TreeName and MachineName are constants that name another asset.
	TreeName    Type = "tree"
	MachineName Type = "machine"
)

// Key declares a blackboard key, a subtree's input or output, or a setting.
type Key struct {
	Name    string          `json:"name"`
	Type    Type            `json:"type"`
	Values  []string        `json:"values,omitempty"`
	Default json.RawMessage `json:"default,omitempty"`
	Shared  bool            `json:"shared,omitempty"`
	Comment string          `json:"comment,omitempty"`
	Extra   Extra           `json:"-"`
}

// Values are JSON values by the name of a key or a setting.
type Values map[string]json.RawMessage
