// Package edit changes assets by small operations on their file form, and
// finds the operations that turn one project into another.
package edit

import (
	"encoding/json"

	"github.com/espalier-bt/espalier/asset"
)

// Verb says what an [Op] does.
type Verb string

// The verbs.
const (
	// Set gives the field or list item at Path a Value, making the objects on
	// the way. With no Value it removes the field.
	Set Verb = "set"
	// Insert puts Value in the list at Path, at Index or else at the end.
	Insert Verb = "insert"
	// Remove takes out the list item at Path.
	Remove Verb = "remove"
	// Create makes the asset from Value.
	Create Verb = "create"
	// Delete deletes the asset.
	Delete Verb = "delete"
	// Rename gives the asset the name To. It does not touch the asset's uses.
	Rename Verb = "rename"
)

// Path leads into an asset's file form. A string names a field, or the list
// item with that id (or else name); a number is a position in a list.
type Path []any

// Op is one step of an edit. An edit is a list of them, over any assets.
type Op struct {
	Op    Verb            `json:"op"`
	Asset asset.Ref       `json:"asset"`
	Path  Path            `json:"path,omitempty"`
	Index *int            `json:"index,omitempty"`
	Value json.RawMessage `json:"value,omitempty"`
	To    string          `json:"to,omitempty"`
	If    *Guard          `json:"if,omitempty"`
}

// Guard makes an op give way to later work: it is skipped unless what it would
// replace or remove is still Value. Every op of an undo has one.
type Guard struct {
	Value json.RawMessage `json:"value,omitempty"`
}
