package sim

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/sim/internal/plane"
	"github.com/espalier-bt/espalier/sim/internal/stage"
)

// input is a designer's input, and the agents that it is for.
type input struct {
	picture.Input
	agents []int
}

// changesAgents reports whether a cue has anything for the runtime.
func changesAgents(cue asset.Cue) bool {
	return len(cue.Set)+len(cue.Tune)+len(cue.Subtrees)+len(cue.Force) > 0 || cue.Stop+cue.Start+cue.Event != "" || cue.Restart
}

// readInput reads a cue's input, with its numbers brought into range. With no agent it is for all that can be played.
func readInput(cue asset.Cue, world stage.World, agents int) (in input, err error) {
	decoder := json.NewDecoder(bytes.NewReader(cue.Input))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&in.Input) != nil {
		return in, fmt.Errorf(`%.60s is not an input; one looks like {"move": {"x": 1, "y": 0}} or {"throttle": 1}`, cue.Input)
	}
	in.Steer, in.Throttle, in.Brake = plane.Clamp(in.Steer, -1, 1), plane.Clamp(in.Throttle, 0, 1), plane.Clamp(in.Brake, 0, 1)
	if in.Move != nil {
		*in.Move = picture.Point(plane.Vec(*in.Move).Limit(1))
	}

	first, end := 0, agents
	if cue.Agent != nil {
		first, end = max(*cue.Agent, 0), min(*cue.Agent+1, agents)
	}
	for agent := first; agent < end; agent++ {
		if world.Playable(agent) {
			in.agents = append(in.agents, agent)
		}
	}
	switch {
	case in.agents != nil:
		return in, nil
	case cue.Agent != nil:
		return in, fmt.Errorf("agent %d takes no input: it is not playable", *cue.Agent)
	}
	return in, errors.New("no agent takes input: none is playable")
}
