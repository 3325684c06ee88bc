// Package guardbench is the guard workload: a looped Selector of eight
// Sequences of four actions, and the same behaviour as a plain switch.
package guardbench

import (
	"fmt"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// The workload's usual size.
const (
	Agents = 10_000
	Frames = 600
	Rate   = 60
)

const (
	branches   = 8
	actions    = 4
	calmFrames = 60
	busyFrames = 10
)

// Variant is what the actions do.
type Variant string

// The variants.
const (
	Calm    Variant = "calm"
	Busy    Variant = "busy"
	Instant Variant = "instant"
)

// Tally is what the tree and the floor must agree on.
type Tally struct{ Checksum, Counter uint64 }

func (t *Tally) started(agent, frame, action int) {
	t.Checksum += uint64(agent+1) * uint64(frame*branches*actions+action+1)
}

// modes gives agents their new modes.
type modes struct {
	seeds  []uint32
	period int
}

func newModes(v Variant, agents int) modes {
	m := modes{seeds: make([]uint32, agents), period: 30}
	if v == Calm {
		m.period = 300
	}
	for a := range m.seeds {
		m.seeds[a] = uint32(a)
	}
	return m
}

// first returns the first agent that gets a new mode before a frame; every period-th after it does too.
func (m *modes) first(frame int) int { return (m.period - frame%m.period) % m.period }

func (m *modes) next(agent int) uint32 {
	m.seeds[agent] = m.seeds[agent]*1664525 + 1013904223
	return m.seeds[agent] >> 29
}

// Tree runs the workload on the runtime.
type Tree struct {
	Tally
	World  *runtime.World
	agents []*runtime.Agent
	mode   *runtime.Handle[int64]
	modes  modes
}

type action struct {
	Number int
}

func (n *action) start(c *runtime.Context) *Tally {
	t := c.Game().(*Tally)
	t.started(c.Agent().ID(), c.Frame(), n.Number)
	return t
}

type calmAction struct{ action }

func (n *calmAction) Start(c *runtime.Context, _ *runtime.NoState) runtime.Status {
	n.start(c)
	return c.Sleep(calmFrames * time.Second / Rate)
}

type busyAction struct{ action }

func (n *busyAction) Start(c *runtime.Context, _ *int32) runtime.Status {
	n.start(c)
	return runtime.Running
}

func (*busyAction) Tick(c *runtime.Context, ticks *int32) runtime.Status {
	c.Game().(*Tally).Counter++
	if *ticks++; *ticks == busyFrames {
		return runtime.Succeeded
	}
	return runtime.Running
}

type instantAction struct{ action }

func (n *instantAction) Start(c *runtime.Context, _ *runtime.NoState) runtime.Status {
	n.start(c).Counter++
	return runtime.Succeeded
}

// Library returns the library that has the actions.
func Library() *runtime.Library {
	lib := runtime.NewLibrary()
	runtime.AddTask[calmAction, runtime.NoState](lib, "bench.calm", "Sleep")
	runtime.AddTask[busyAction, int32](lib, "bench.busy", "Count")
	runtime.AddTask[instantAction, runtime.NoState](lib, "bench.instant", "Count once")
	return lib
}

// Project returns the tree "guard" and its blackboard.
func Project(v Variant) *asset.Project {
	tree := &asset.Tree{Header: asset.Header{Name: "guard"}, Blackboard: "guard", Nodes: []asset.Node{
		{Part: asset.Part{ID: "root", Type: asset.TypeRoot}},
		{Part: asset.Part{ID: "top", Type: "Selector"}, Parent: "root"},
	}}
	for i := range branches {
		branch := asset.Node{Part: asset.Part{ID: fmt.Sprint("branch", i), Type: "Sequence"}, Parent: "top", X: i}
		if i < branches-1 {
			branch.Decorators = []asset.Decorator{{Aborts: asset.AbortsBoth, Part: asset.Part{
				ID: fmt.Sprint("mode", i), Type: "Blackboard",
				Params: asset.Params{"key": asset.Constant("mode"), "op": asset.Constant("=="), "value": asset.Constant(i)},
			}}}
		}
		tree.Nodes = append(tree.Nodes, branch)
		for j := range actions {
			number := i*actions + j
			tree.Nodes = append(tree.Nodes, asset.Node{Parent: branch.ID, X: j, Part: asset.Part{
				ID: fmt.Sprint("action", number), Type: "bench." + string(v), Params: asset.Params{"number": asset.Constant(number)},
			}})
		}
	}
	return asset.NewProject(tree, &asset.Blackboard{Header: asset.Header{Name: "guard"}, Keys: []asset.Key{{Name: "mode", Type: asset.Int}}})
}

// NewTree spawns the agents. Prepare, which may be nil, sees the world first, to listen to it.
func NewTree(v Variant, agents int, prepare func(*runtime.World)) *Tree {
	t := &Tree{mode: runtime.NewHandle[int64]("mode"), modes: newModes(v, agents)}
	t.World = runtime.NewWorld(Project(v), Library(), runtime.Options{Game: &t.Tally})
	if prepare != nil {
		prepare(t.World)
	}
	var err error
	if t.agents, err = t.World.Spawn(asset.Group{Tree: "guard", Count: &agents}); err != nil {
		panic(err)
	}
	return t
}

// Frame writes the new modes and ticks.
func (t *Tree) Frame() {
	frame := t.World.Frame()
	for a := t.modes.first(frame); a < len(t.agents); a += t.modes.period {
		if err := t.mode.Set(t.agents[a], int64(t.modes.next(a))); err != nil {
			panic(err)
		}
	}
	t.World.Tick(time.Duration(frame)*time.Second/Rate - t.World.Now())
}
