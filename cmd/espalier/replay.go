package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/espalier-bt/espalier/debugger"
)

type replayCmd struct {
	File  string `arg:"" help:"A recording, from run --record or exported from the debugger."`
	Trace bool   `help:"Print the trace instead of a summary."`
}

// busiestParts is how many rows of the profile a summary has.
const busiestParts = 20

func (c *replayCmd) Run() error {
	recording, err := openRecording(c.File)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	if c.Trace {
		return errors.Join(recording.Trace(out), out.Flush())
	}
	extent := recording.Extent()
	if scenario := recording.Scenario(); scenario != nil {
		_, _ = fmt.Fprintf(out, "scenario %s: ", scenario.Name)
	}
	_, _ = fmt.Fprintf(out, "frames %d to %d (%.2f s), agents: %d, steps: %d\n\n", extent.First.Frame, extent.Last.Frame,
		extent.Last.Time-extent.First.Time, extent.Agents, extent.Last.Step-extent.First.Step+1)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "seconds\tentries\tsucceeded\tfailed\taborted\tblocked\tin\tid\tlabel")
	rows := recording.Profile(-1)
	for _, row := range rows[:min(len(rows), busiestParts)] {
		_, _ = fmt.Fprintf(table, "%.2f\t%d\t%d\t%d\t%d\t%d\t%s\t%s\t%q\n",
			row.Seconds, row.Entries, row.Succeeded, row.Failed, row.Aborted, row.Blocked, row.Part.Name, row.Part.ID, row.Label)
	}
	return errors.Join(table.Flush(), out.Flush())
}

// openRecording warns of a file that opens only in part.
func openRecording(path string) (*debugger.Recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	recording, err := debugger.Open(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if warning := recording.Warning(); warning != "" {
		fmt.Fprintf(os.Stderr, "%s: warning: %s\n", path, warning)
	}
	return recording, nil
}
