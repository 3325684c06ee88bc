package asset

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Blackboard is a template of typed keys. Each agent holds its own values.
type Blackboard struct {
	Header
	Parent string `json:"parent,omitempty"`
	Keys   []Key  `json:"keys"`
}

// Ref names the blackboard.
func (b *Blackboard) Ref() Ref { return Ref{KindBlackboard, b.Name} }

// Keys returns a blackboard's keys, those of its ancestors first. The name ""
// has none. A missing blackboard or a cycle of parents is an error, returned
// with the keys that could be found.
func (p *Project) Keys(blackboard string) ([]Key, error) {
	var chain []string
	var lists [][]Key
	var err error
	seen := make(map[string]bool)
	for name := blackboard; name != "" && err == nil; {
		board := p.Blackboard(name)
		switch {
		case board == nil:
			err = fmt.Errorf("there is no blackboard %q", name)
		case seen[name]:
			err = fmt.Errorf("blackboards inherit from each other in a cycle: %s → %s", strings.Join(chain, " → "), name)
		default:
			seen[name] = true
			chain, lists = append(chain, name), append(lists, board.Keys)
			name = board.Parent
		}
	}
	slices.Reverse(lists)
	return slices.Concat(lists...), err
}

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
	// External says that the game or the world writes the key, though no node does.
	External bool   `json:"external,omitempty"`
	Comment  string `json:"comment,omitempty"`
	Extra    Extra  `json:"-"`
}

// Values are JSON values by the name of a key or a setting.
type Values map[string]json.RawMessage
