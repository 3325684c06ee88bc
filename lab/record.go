package lab

import (
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/sim"
)

// Record attaches a debugger to a simulation, so that its recording can be
// played again and forked. It fills in the options that the run can answer.
func Record(run *sim.Run, options debugger.Options) *debugger.Debugger {
	options.Scenario, options.Scenery, options.Snapshot = run.Scenario(), new(run.Scenery()), run.Snapshot
	if options.Do == nil {
		options.Do = run.Do
	}
	return debugger.Attach(run.World(), options)
}
