package sim

import (
	"slices"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/arena"
	"github.com/espalier-bt/espalier/sim/internal/codec"
	"github.com/espalier-bt/espalier/sim/internal/stage"
	"github.com/espalier-bt/espalier/sim/racing"
)

const emptyWorld = "empty"

// kinds lists the built-in worlds.
var kinds = []stage.Kind{
	{
		Name: emptyWorld, Comment: "No world at all: the agents have only their blackboards.", MaxAgents: runtime.MaxAgents,
		AddNodes: func(*runtime.Library) {},
		Open:     func(*stage.Reader, int64) stage.World { return void{} },
	},
	arena.Kind(),
	racing.Kind(),
}

func kindNamed(name string) *stage.Kind {
	if at := slices.IndexFunc(kinds, func(k stage.Kind) bool { return k.Name == name }); at >= 0 {
		return &kinds[at]
	}
	return nil
}

// Library returns a new library of the built-in nodes and those of every built-in world.
func Library() *runtime.Library {
	lib := runtime.NewLibrary()
	for _, kind := range kinds {
		kind.AddNodes(lib)
	}
	return lib
}

// World describes a built-in world.
type World struct {
	Name    string `json:"name"`
	Comment string `json:"comment"`
	// Setup and Body are the plain fields of a scenario's setup and of a group's body.
	Setup []asset.ParamType `json:"setup"`
	Body  []asset.ParamType `json:"body"`
}

// Worlds describes the built-in worlds.
func Worlds() []World {
	worlds := make([]World, len(kinds))
	for i, kind := range kinds {
		worlds[i] = World{kind.Name, kind.Comment, kind.Setup, kind.Body}
	}
	return worlds
}

// WorldFor names the world whose nodes a tree or a machine uses, or else "empty".
// Every world can run a scenario that has no set-up.
func WorldFor(project *asset.Project, ref asset.Ref) string {
	program, err := runtime.Compile(project, Library(), ref)
	if err != nil {
		return emptyWorld
	}
	world, _ := worldNeeded(program.Outline(), emptyWorld)
	return world
}

// worldNeeded returns the first part that belongs to another world than the given one, and that world.
func worldNeeded(outline *runtime.Outline, given string) (string, *runtime.Part) {
	for i := range outline.Parts {
		if space, _, ok := strings.Cut(outline.Parts[i].Type, "."); ok && space != given && space != emptyWorld && kindNamed(space) != nil {
			return space, &outline.Parts[i]
		}
	}
	return given, nil
}

// void is the empty world.
type void struct{}

func (void) Configure(*runtime.Options)                            {}
func (void) AfterPhase(*runtime.World, asset.Phase, time.Duration) {}
func (void) Over() bool                                            { return false }
func (void) Playable(int) bool                                     { return false }
func (void) Input(int, picture.Input)                              {}
func (void) Save(*codec.Codec)                                     {}
func (void) Load(*codec.Codec) func()                              { return func() {} }
func (void) Scenery() picture.Scenery                              { return picture.Scenery{} }
func (void) Draw(*picture.Canvas)                                  {}
func (void) Figures() []Figure                                     { return nil }
func (void) Things() []string                                      { return nil }
