package lab

import (
	"errors"
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/editor/names"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim"
)

var errNotReplayable = errors.New("this recording cannot be played again, because it has no scenario or no snapshots")

// playerCap bounds the recording that a player makes only in order to play inputs.
const playerCap = 32 << 20

// Player shows a recorded simulation's world at any step, by playing it again
// from the snapshot before. It is for one goroutine.
type Player struct {
	recording *debugger.Recording
	library   *runtime.Library

	run *sim.Run
	// inputs plays the designer's inputs. It is nil if there are none.
	inputs *debugger.Debugger
	from   debugger.Snapshot
}

// NewPlayer returns a player. A nil library stands for that of the built-in worlds.
func NewPlayer(recording *debugger.Recording, library *runtime.Library) *Player {
	return &Player{recording: recording, library: library}
}

// Seek returns the world as a step saw it: as its frame began, or for a frame's
// last step as it ended. The run is good until the next call, and only for looking at.
func (p *Player) Seek(step int) (*sim.Run, error) {
	at := p.recording.Moment(step)
	from, ok := p.recording.Snapshot(at.Step)
	if !ok {
		return nil, errNotReplayable
	}
	frame := at.Frame
	if p.recording.AtFrame(frame).Step == at.Step {
		frame++
	}
	if p.run == nil || p.run.Frame() > frame || from.Step != p.from.Step || len(from.Inputs) != len(p.from.Inputs) {
		p.Close()
		run, err := restore(scenarioAt(p.recording, from.Step, from.Project), from.Project, from.Data, p.library)
		if err != nil {
			return nil, err
		}
		if p.run, p.from = run, from; len(from.Inputs) > 0 {
			p.inputs = debugger.Attach(run.World(), debugger.Options{Cap: playerCap, Do: run.Do, Inputs: from.Inputs})
		}
	}
	for p.run.Frame() < frame {
		if p.inputs != nil {
			p.inputs.Poll()
		}
		p.run.Tick()
	}
	return p.run, nil
}

// Close lets go of the world. A later Seek makes another.
func (p *Player) Close() {
	if p.inputs != nil {
		_ = p.inputs.Close() // Only a file can fail.
	}
	if p.run != nil {
		p.run.Close()
	}
	p.run, p.inputs = nil, nil
}

// scenarioAt returns a recording's scenario, or nil for a game. Where a project lacks
// what a group began with, because of a rename, the group gets what it runs at a step.
func scenarioAt(recording *debugger.Recording, step int, project *asset.Project) *asset.Scenario {
	if recording.Scenario() == nil {
		return nil
	}
	scenario, end := *recording.Scenario(), 0
	scenario.Agents = slices.Clone(scenario.Agents)
	for i := range scenario.Agents {
		group, agent := &scenario.Agents[i], end
		if end += names.GroupSize(group); project.Blackboard(group.Blackboard) == nil {
			group.Blackboard = ""
		}
		for ; agent < end && project.Tree(group.Tree) == nil && project.Machine(group.Machine) == nil; agent++ {
			switch state, _ := recording.State(agent, step); state.Asset.Kind { // One that has gone runs nothing.
			case asset.KindTree:
				group.Tree, group.Machine = state.Asset.Name, ""
			case asset.KindMachine:
				group.Tree, group.Machine = "", state.Asset.Name
			default:
			}
		}
	}
	return &scenario
}

func restore(scenario *asset.Scenario, project *asset.Project, snapshot []byte, library *runtime.Library) (*sim.Run, error) {
	if scenario == nil {
		return nil, errNotReplayable
	}
	run, err := sim.Resume(project, scenario, snapshot, sim.Options{Library: library, Endless: true})
	if err != nil {
		return nil, fmt.Errorf("the recording cannot be played again here: %w", err)
	}
	return run, nil
}
