// Package debugger records a running world, stops it at breakpoints, and
// answers questions about its past.
//
// The host keeps its loop, and asks the [Debugger] before each tick:
//
//	d := debugger.Attach(world, debugger.Options{})
//	defer d.Close()
//	for playing {
//		if d.Poll() {
//			world.Tick(dt)
//		}
//	}
//
// Everything else is read from the [Recording], from any goroutine, and is the
// same for a live run and for a file. A reader never holds up the host.
package debugger
