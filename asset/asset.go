// Package asset holds Espalier's documents (trees, machines, blackboards, node
// types, settings and scenarios), their JSON form, and the one ordering rule.
//
// Assets are treated as immutable once they are in a [Project]: an edit makes
// a new asset, so compiled programs and recordings can keep the old one.
package asset

import "encoding/json"

// Kind names a kind of asset, as in NAME.KIND.json.
type Kind string

// The kinds of asset.
const (
	KindTree       Kind = "tree"
	KindMachine    Kind = "machine"
	KindBlackboard Kind = "blackboard"
	KindTypes      Kind = "types"
	KindSettings   Kind = "settings"
	KindScenario   Kind = "scenario"
)

// Kinds returns every kind of asset.
func Kinds() []Kind {
	return []Kind{KindTree, KindMachine, KindBlackboard, KindTypes, KindSettings, KindScenario}
}

// New returns an empty asset, or nil for an unknown kind.
func New(ref Ref) Asset {
	head := Header{Name: ref.Name}
	switch ref.Kind {
	case KindTree:
		return &Tree{Header: head}
	case KindMachine:
		return &Machine{Header: head}
	case KindBlackboard:
		return &Blackboard{Header: head}
	case KindTypes:
		return &Types{Header: head}
	case KindSettings:
		return &Settings{Header: head}
	case KindScenario:
		return &Scenario{Header: head}
	}
	return nil
}

// Ref names one asset of a project.
type Ref struct {
	Kind Kind   `json:"kind"`
	Name string `json:"name"`
}

func (r Ref) String() string { return string(r.Kind) + " " + r.Name }

// FileName is the name under which the asset is saved: NAME.KIND.json.
func (r Ref) FileName() string { return r.Name + "." + string(r.Kind) + ".json" }

// Asset is a [*Tree], [*Machine], [*Blackboard], [*Types], [*Settings] or [*Scenario].
type Asset interface {
	Ref() Ref
	Head() *Header
}

// Extra keeps the fields that this version does not know, so that saving loses nothing.
type Extra map[string]json.RawMessage

// Header is what every asset has.
type Header struct {
	Name     string   `json:"name"`
	Comment  string   `json:"comment,omitempty"`
	Requires []string `json:"requires,omitempty"`
	Source   *Source  `json:"source,omitempty"`
	// Conflicts are what a merge could not decide.
	Conflicts []Conflict `json:"conflicts,omitempty"`
	Extra     Extra      `json:"-"`
	// File is where the asset was read from, for messages. It is not saved.
	File string `json:"-"`
}

// Head returns the header itself.
func (h *Header) Head() *Header { return h }

// Source is the origin of something that was converted from another tool's file.
type Source struct {
	// Type is the type's name in that tool, without a namespace.
	Type   string `json:"type,omitempty"`
	Format string `json:"format,omitempty"`
	// Data is whatever the converter needs to write the original again.
	Data  json.RawMessage `json:"data,omitempty"`
	Extra Extra           `json:"-"`
}

// Conflict is a disagreement that a merge left for a designer to settle.
type Conflict struct {
	ID string `json:"id"`
	// Part is the id or the name of what is in dispute, if it is not the asset itself.
	Part    string `json:"part,omitempty"`
	Message string `json:"message"`
	// Path is the item in dispute, and then the field, unless all of it is.
	Path []string `json:"path"`
	// Base, Ours and Theirs are the value on each side, and nil where it is absent.
	Base   json.RawMessage `json:"base,omitempty"`
	Ours   json.RawMessage `json:"ours,omitempty"`
	Theirs json.RawMessage `json:"theirs,omitempty"`
	Extra  Extra           `json:"-"`
}
