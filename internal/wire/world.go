package wire

import (
	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/sim"
)

// The calls about the built-in worlds.
var (
	ListWorlds = method[None, []sim.World]("world.list")
	// ListEntities gives the ids that a scenario's entity keys can hold: its things, then its first agents.
	ListEntities = method[asset.Ref, []string]("world.entities")
)
