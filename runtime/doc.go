// Package runtime compiles behaviour trees and state machines, and runs them on
// agents. It is all that a game needs to link: it has no HTTP, no SQL, no wall
// clock and no package-level state.
//
// A game fills a [Library] with its own nodes, makes a [World] of its assets,
// spawns agents, and calls [World.Tick] once a frame:
//
//	lib := runtime.NewLibrary()
//	runtime.AddTask[MoveTo, moveState](lib, "game.MoveTo", "Move to {target}")
//	world, err := runtime.LoadWorld(assets, lib, runtime.Options{Game: game})
//	guards, err := world.Spawn(asset.Group{Name: "Guard", Tree: "guard"})
//	world.Tick(dt)
//
// # Your own nodes
//
// [AddTask], [AddCondition], [AddDecorator], [AddService] and [AddComposite] each
// take one struct, whose [Param], [Key] and [Store] fields are filled when a
// tree is compiled. A node sees its agent through a [Context]. It reads the game
// directly and changes it through [Effects], so that results do not depend on
// the number of workers.
//
// # From outside
//
// Between ticks the game writes keys with a [Handle], sends events, starts and
// stops agents, swaps in edited assets with [World.Reload], and saves and
// restores with [World.Snapshot]. [World.Finish] ends a task from any goroutine.
//
// # For tools
//
// [World.Listen] delivers every [Event]; an [Outline] says what their numbers
// mean, and a [Tracer] prints them. [World.SetBreak] pauses a tick between steps.
package runtime
