package runtime_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// Reload is a task that takes a time, and then fills a key.
type Reload struct {
	Seconds runtime.Param[float64] `doc:"How long it takes." default:"1" unit:"s"`
	Ammo    runtime.Key[int]       `doc:"The key to fill." key:"write"`
}

func (n *Reload) Start(c *runtime.Context, _ *runtime.NoState) runtime.Status {
	return c.Sleep(runtime.Seconds(n.Seconds.Get(c)))
}

func (n *Reload) Tick(c *runtime.Context, _ *runtime.NoState) runtime.Status {
	n.Ammo.Set(c, 6)
	return runtime.Succeeded
}

var assets = fstest.MapFS{"gunner.json": {Data: []byte(`{"format": 1, "assets": [
  {"kind": "blackboard", "name": "gunner", "keys": [{"name": "ammo", "type": "int", "default": 6}]},
  {"kind": "tree", "name": "gunner", "blackboard": "gunner", "nodes": [
    {"id": "root", "type": "Root"},
    {"id": "top", "type": "Selector", "parent": "root"},
    {"id": "reload", "type": "game.Reload", "parent": "top", "x": -100, "params": {"ammo": "ammo"},
     "decorators": [{"id": "empty", "type": "Expression", "aborts": "lowerPriority", "params": {"expr": "ammo == 0"}}]},
    {"id": "aim", "type": "StandIn", "parent": "top", "x": 100, "params": {"result": "running"}}]}]}`)}}

func newGunnerWorld() (*runtime.World, *runtime.Agent) {
	lib := runtime.NewLibrary()
	runtime.AddTask[Reload, runtime.NoState](lib, "game.Reload", "Reload {ammo}")
	world, err := runtime.LoadWorld(assets, lib, runtime.Options{})
	if err != nil {
		log.Fatal(err)
	}
	agents, err := world.Spawn(asset.Group{Tree: "gunner"})
	if err != nil {
		log.Fatal(err)
	}
	return world, agents[0]
}

// A game adds a task, loads its assets, writes a key and ticks.
func Example() {
	lib := runtime.NewLibrary()
	runtime.AddTask[Reload, runtime.NoState](lib, "game.Reload", "Reload {ammo}")
	world, err := runtime.LoadWorld(assets, lib, runtime.Options{})
	if err != nil {
		log.Fatal(err)
	}
	world.Listen(runtime.NewTracer(os.Stdout).Write)
	agents, err := world.Spawn(asset.Group{Tree: "gunner"})
	if err != nil {
		log.Fatal(err)
	}

	world.Tick(0)
	if err := runtime.NewHandle[int]("ammo").Set(agents[0], 0); err != nil {
		log.Fatal(err)
	}
	world.Tick(time.Second)
	// Output:
	// 0 0 start gunner
	// 0 0 enter top
	// 0 0 blocked reload empty
	// 0 0 enter aim
	// 1 0 set ammo 0
	// 1 0 abort empty
	// 1 0 exit aim aborted
	// 1 0 enter reload
}

func ExampleWorld_Snapshot() {
	world, gunner := newGunnerWorld()
	ammo := runtime.NewHandle[int]("ammo")
	saved, err := world.Snapshot()
	if err != nil {
		log.Fatal(err)
	}
	_ = ammo.Set(gunner, 2)
	if err := world.Restore(saved); err != nil {
		log.Fatal(err)
	}
	fmt.Println(ammo.Get(gunner))
	// Output: 6
}

// The host owns the loop, so a pause never blocks it.
func ExampleWorld_SetBreak() {
	world, gunner := newGunnerWorld()
	parts := gunner.Program().Outline().Parts
	world.SetBreak(func(b *runtime.Batch, _ int) bool { return b.Events[len(b.Events)-1].Kind == runtime.EventEntered })
	for world.Tick(time.Second) == runtime.Paused {
		active := gunner.Active()
		fmt.Println("paused in", parts[active[len(active)-1]].Path)
	}
	// Output:
	// paused in top
	// paused in aim
}
