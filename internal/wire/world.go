package wire

import "github.com/espalier-bt/espalier/asset"

// The calls about the built-in worlds.
var (
	ListWorlds = method[None, []World]("world.list")
	// ListEntities gives the ids that a scenario's entity keys can hold: its things, then its first agents.
	ListEntities = method[asset.Ref, []string]("world.entities")
)

// World describes a built-in world, for the scenario editor.
type World struct {
	Name    string `json:"name"`
	Comment string `json:"comment"`
	// Setup and Body are the plain fields of a scenario's setup and of a group's body.
	Setup []asset.ParamType `json:"setup"`
	Body  []asset.ParamType `json:"body"`
}
