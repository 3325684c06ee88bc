package debugger_test

import (
	"fmt"
	"log"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/runtime"
)

// A plain loop runs to a breakpoint, asks why, and steps back.
func Example() {
	assets, _ := asset.Parse("guard.tree.json", []byte(`{"format": 1, "kind": "tree", "name": "guard", "nodes": [
		{"id": "root", "type": "Root", "x": 0, "y": 0},
		{"id": "round", "type": "Sequence", "name": "Round", "parent": "root", "x": 0, "y": 100},
		{"id": "look", "type": "Wait", "name": "Look", "parent": "round", "x": -100, "y": 200, "params": {"seconds": 1}},
		{"id": "walk", "type": "Wait", "name": "Walk", "parent": "round", "x": 100, "y": 200, "params": {"seconds": 3}}]}`))
	world := runtime.NewWorld(asset.NewProject(assets...), runtime.NewLibrary(), runtime.Options{})
	if _, err := world.Spawn(asset.Group{Tree: "guard"}); err != nil {
		log.Fatal(err)
	}

	d := debugger.Attach(world, debugger.Options{})
	defer d.Close()
	d.SetBreakpoints([]debugger.Breakpoint{{On: debugger.OnEnter, Part: asset.PartRef{Kind: asset.KindTree, Name: "guard", ID: "walk"}}})
	for d.Poll() {
		world.Tick(time.Second / 10)
	}

	stop := d.Status().Stop
	why, _ := d.Recording().Why(stop.Agent, stop.Step, "walk")
	fmt.Println(why)
	back, _ := d.Move(stop.Step, debugger.Move{Stride: debugger.Into, Backward: true})
	fmt.Println("One step back:", back.Part.Label)
	// Output:
	// “Walk” has just been entered, in frame 10.
	// “Round” came to “Walk” after “Look” succeeded.
	// One step back: Look
}
