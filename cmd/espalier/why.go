package main

import "fmt"

type whyCmd struct {
	File  string `arg:"" help:"A recording, from run --record or exported from the debugger."`
	Agent int    `help:"The agent's number, from 0." placeholder:"N"`
	Frame *int   `help:"The frame at whose end to ask; the last by default." placeholder:"F"`
	Node  string `required:"" help:"The id of a node, decorator, service, state or transition, or its path as in the trace." placeholder:"ID"`
}

func (c *whyCmd) Run() error {
	recording, err := openRecording(c.File)
	if err != nil {
		return err
	}
	extent := recording.Extent()
	at := extent.Last
	if c.Frame != nil {
		if *c.Frame < extent.First.Frame || *c.Frame > extent.Last.Frame {
			return fmt.Errorf("%s has no frame %d; it holds frames %d to %d", c.File, *c.Frame, extent.First.Frame, extent.Last.Frame)
		}
		at = recording.AtFrame(*c.Frame)
	}
	explanation, err := recording.Why(c.Agent, at.Step, c.Node)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	_, err = fmt.Println(explanation)
	return err
}
