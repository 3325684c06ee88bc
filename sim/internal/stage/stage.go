// Package stage is what a built-in world offers to the scenario player.
package stage

import (
	"cmp"
	"iter"
	"strconv"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/internal/codec"
)

// Kind is one kind of world. Its Name is a scenario's "world", and the namespace of its nodes.
type Kind struct {
	Name    string
	Comment string
	// Setup and Body describe the plain fields of a set-up and of a group's body, for the scenario editor.
	Setup, Body []asset.ParamType
	MaxAgents   int
	AddNodes    func(*runtime.Library)
	// Open lays out a world, with a body for each agent of the scenario, in
	// order. What it returns is not used if the reader has failed.
	Open func(r *Reader, seed int64) World
}

// World is a simulation that agents act in. Nodes reach it as [runtime.Context.Game].
type World interface {
	// Configure adds what the world needs to the runtime's options: Locate, and maybe Detail.
	Configure(*runtime.Options)
	// AfterPhase moves the world on.
	AfterPhase(w *runtime.World, phase asset.Phase, dt time.Duration)
	// Over reports whether there is no point in going on, as when a race is won.
	Over() bool

	// Playable reports whether a designer may take an agent over. Input is
	// called only for such agents, between frames, with numbers in range.
	Playable(agent int) bool
	Input(agent int, input picture.Input)

	// Save writes, between frames, all that can change. Load reads it, and changes nothing until commit is called.
	Save(*codec.Codec)
	Load(*codec.Codec) (commit func())

	Scenery() picture.Scenery
	Draw(*picture.Canvas)
	Figures() []Figure
	// Things returns the ids of the entities that are not agents.
	Things() []string
}

// Figure is a number that a world has measured.
type Figure struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	Unit  string  `json:"unit,omitempty"`
}

// Count returns the number of agents in a group.
func Count(group *asset.Group) int {
	if group.Count == nil {
		return 1
	}
	return *group.Count
}

// Agents yields each agent's group, by its place in the scenario, and the name that the runtime will give it.
func Agents(scenario *asset.Scenario) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		agent := 0
		for i := range scenario.Agents {
			group := &scenario.Agents[i]
			for n := range Count(group) {
				name := group.Name
				if name == "" {
					name = cmp.Or(group.Tree, group.Machine) + " " + strconv.Itoa(agent)
				} else if Count(group) > 1 {
					name += " " + strconv.Itoa(n+1)
				}
				if agent++; !yield(i, name) {
					return
				}
			}
		}
	}
}

// Number describes a numeric field for [Kind].
func Number(name string, usual, lo, hi float64, unit, comment string) asset.ParamType {
	return asset.ParamType{Name: name, Type: asset.Float, Default: asset.Constant(usual).Value, Min: &lo, Max: &hi, Unit: unit, Comment: comment}
}
