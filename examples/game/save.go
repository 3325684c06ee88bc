package main

import (
	"encoding/json"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/lab"
)

type saved struct {
	State State
	World []byte
}

// Snapshot saves the game and its agents.
func (g *Game) Snapshot() ([]byte, error) {
	world, err := g.world.Snapshot()
	if err != nil {
		return nil, err
	}
	return json.Marshal(saved{g.State, world})
}

// revive makes a second copy of the game from a snapshot, for a fork.
func revive(project *asset.Project, snapshot []byte) (lab.Game, error) {
	var s saved
	if err := json.Unmarshal(snapshot, &s); err != nil {
		return nil, err
	}
	g, err := NewGame(project)
	if err != nil {
		return nil, err
	}
	g.State = s.State
	return g, g.world.Restore(s.World)
}
