package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim"
)

const errorsShown = 5

// summary counts a run's events.
type summary struct {
	run     *sim.Run
	counts  [math.MaxUint8 + 1]int
	results [runtime.Aborted + 1]int
	// errors has the first of each different error, and lines how each is shown.
	errors, lines []string
}

func (s *summary) hear(batch *runtime.Batch) {
	for _, e := range batch.Events {
		s.counts[e.Kind]++
		if e.Kind == runtime.EventFinished {
			s.results[e.Status()]++
		} else if e.Kind == runtime.EventError && len(s.errors) < errorsShown {
			s.noteError(batch, e)
		}
	}
}

func (s *summary) noteError(batch *runtime.Batch, e runtime.Event) {
	text := "error " + batch.Value(e).Text()
	if agent := s.run.World().Agent(int(e.Agent)); agent != nil {
		text = agent.Program().Outline().TraceLine(batch, e)
	}
	if !slices.Contains(s.errors, text) {
		s.errors = append(s.errors, text)
		s.lines = append(s.lines, fmt.Sprintf("frame %d, agent %d: %s", batch.Frame, e.Agent, text))
	}
}

func (s *summary) print(out io.Writer, took time.Duration) {
	scenario, world := s.run.Scenario(), s.run.World()
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	// Errors in writing come out when out is flushed.
	row := func(name, format string, args ...any) {
		_, _ = fmt.Fprintf(table, "%s\t%s\n", name, strings.TrimSpace(fmt.Sprintf(format, args...)))
	}
	seconds := float64(s.run.Frame()) / float64(scenario.Rate)
	running := 0
	for _, agent := range world.Agents() {
		if agent.Running() {
			running++
		}
	}
	row("scenario", "%s, in the world %s, with seed %d", scenario.Name, scenario.World, *scenario.Seed)
	row("frames", "%d at %d Hz: %s s", s.run.Frame(), scenario.Rate, shortNumber(seconds))
	row("took", "%v: %s times real time", took.Round(time.Millisecond), shortNumber(seconds/max(took.Seconds(), 1e-6)))
	row("agents", "%d, with %d still running", s.counts[runtime.EventSpawned], running)
	row("trees ended", "%d succeeded, %d failed, %d aborted", s.results[runtime.Succeeded], s.results[runtime.Failed], s.results[runtime.Aborted])
	row("nodes entered", "%d", s.counts[runtime.EventEntered])
	row("aborts", "%d", s.counts[runtime.EventFired])
	if spent := s.counts[runtime.EventBudget]; spent > 0 {
		row("budget spent", "%d times", spent)
	}
	row("errors", "%d", s.counts[runtime.EventError])
	for _, line := range s.lines {
		row("", "%s", line)
	}
	for _, figure := range s.run.Figures() {
		row(figure.Name, "%s %s", shortNumber(figure.Value), figure.Unit)
	}
	_ = table.Flush()
}

func shortNumber(n float64) string { return strconv.FormatFloat(math.Round(n*100)/100, 'f', -1, 64) }
