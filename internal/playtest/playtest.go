// Package playtest plays a project's scenario on a bare runtime, for tests.
package playtest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// Failer is the part of a test that a play needs.
type Failer interface {
	Helper()
	Fatal(args ...any)
}

// Play is a scenario in progress.
type Play struct {
	World    *runtime.World
	Scenario *asset.Scenario
	t        Failer
	tracer   *runtime.Tracer
	trace    strings.Builder
}

// Start spawns the agents of the project's first scenario.
func Start(t Failer, project *asset.Project, lib *runtime.Library, options runtime.Options) *Play {
	t.Helper()
	s := asset.Each[*asset.Scenario](project)[0]
	options.Seed, options.Budget, options.FixedRate = 1, s.Budget, cmp.Or(s.FixedRate, s.Rate)
	if s.Seed != nil {
		options.Seed = *s.Seed
	}
	p := &Play{World: runtime.NewWorld(project, lib, options), Scenario: s, t: t}
	p.tracer = runtime.NewTracer(&p.trace)
	p.World.Listen(p.tracer.Write)
	for _, group := range s.Agents {
		if _, err := p.World.Spawn(group); err != nil {
			t.Fatal(err)
		}
	}
	return p
}

// Restore goes on from a snapshot.
func (p *Play) Restore(snapshot []byte) {
	p.t.Helper()
	if err := p.World.Restore(snapshot); err != nil {
		p.t.Fatal(err)
	}
	var keyFrame runtime.Batch
	p.World.Restate(&keyFrame)
	p.tracer.Write(&keyFrame)
}

// Over reports whether the scenario has had all its frames.
func (p *Play) Over() bool { return p.World.Frame() >= p.Scenario.Frames }

// Tick plays the next frame with its cues, or resumes a paused one.
func (p *Play) Tick() runtime.Outcome {
	p.t.Helper()
	frame := p.World.Frame()
	for _, cue := range p.Scenario.Timeline {
		if cue.Frame == frame && !p.World.Paused() {
			if err := p.World.Do(cue); err != nil {
				p.t.Fatal(err)
			}
		}
	}
	now := time.Duration(frame) * time.Second / time.Duration(cmp.Or(p.Scenario.Rate, 60))
	return p.World.Tick(now - p.World.Now())
}

// Trace returns the trace since it was last asked for.
func (p *Play) Trace() string {
	defer p.trace.Reset()
	return p.trace.String()
}

// Finish plays to the end, and returns the trace.
func (p *Play) Finish() string {
	p.t.Helper()
	for !p.Over() {
		p.Tick()
	}
	return p.Trace()
}

// Comparable returns the lines of a trace that conformance compares, agent by agent.
func Comparable(trace string) []string {
	compared := []string{"start", "finish", "enter", "exit", "blocked", "abort", "service", "set", "log", "transition"}
	lines := slices.DeleteFunc(strings.Split(trace, "\n"), func(line string) bool {
		fields := strings.Fields(line)
		return len(fields) < 3 || !slices.Contains(compared, fields[2])
	})
	agent := func(line string) int {
		number, _ := strconv.Atoi(strings.Fields(line)[1])
		return number
	}
	slices.SortStableFunc(lines, func(a, b string) int { return agent(a) - agent(b) })
	return lines
}
