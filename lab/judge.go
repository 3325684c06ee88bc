package lab

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim"
)

// judge follows one run, for its expectations and its coverage.
type judge struct {
	claims   []*claim
	programs map[int32]*program
	// running is each agent's present program.
	running []*program
	names   agentNames
	now     moment
	// undated are the frame's moments, which learn at its end how many events followed them.
	undated []*moment
}

// agentNames holds what the agents are called, by number.
type agentNames map[int]string

func (n agentNames) of(agent int) string { return cmp.Or(n[agent], fmt.Sprint("agent ", agent)) }

// moment is a place in the run: an event, or the end of a frame.
type moment struct {
	frame int
	time  time.Duration
	// event is the number of the frame's events up to and including this one, and later that of the rest.
	event, later int
}

// program is what the judge knows of a compiled program.
type program struct {
	*runtime.Program
	tallies   []tally
	falsified []bool
	// watchers are, for each part, the claims that name it.
	watchers [][]*claim
	// queries holds the claims that apply to the program, with their expressions if they have any.
	queries map[*claim]*runtime.Query
}

func newJudge(c *catalogue, expectations []asset.Expectation) *judge {
	j := &judge{programs: make(map[int32]*program), names: agentNames{}}
	for i := range expectations {
		j.claims = append(j.claims, newClaim(c, &expectations[i]))
	}
	return j
}

func (j *judge) learn(compiled *runtime.Program) {
	parts := compiled.Outline().Parts
	p := &program{compiled, make([]tally, len(parts)), make([]bool, len(parts)), make([][]*claim, len(parts)), make(map[*claim]*runtime.Query)}
	j.programs[compiled.ID()] = p
	for _, c := range j.claims {
		switch {
		case c.fault != "" || c.Type == figure:
		case c.Type == always || c.Type == eventually:
			if query, err := condition(compiled.Outline(), c.Expr); err == nil {
				p.queries[c] = query
			} else {
				c.unfit = err.Error()
			}
		default:
			for i := range parts {
				if slices.Contains(c.Parts, partRef(&parts[i])) {
					p.watchers[i], p.queries[c] = append(p.watchers[i], c), nil
				}
			}
		}
	}
}

// hear is the world's listener.
func (j *judge) hear(b *runtime.Batch) {
	for _, compiled := range b.Programs {
		if j.programs[compiled.ID()] == nil {
			j.learn(compiled)
		}
	}
	j.now.frame, j.now.time = b.Frame, b.Time
	for _, e := range b.Events {
		j.now.event++
		if e.Kind == runtime.EventBound {
			j.bind(int(e.Agent), j.programs[e.Ref])
		}
		if e.Kind == runtime.EventSpawned {
			j.names[int(e.Agent)] = b.Value(e).Text()
		}
		if e.Part < 0 || e.Cause == runtime.CauseRestated || e.Agent < 0 || int(e.Agent) >= len(j.running) {
			continue
		}
		p := j.running[e.Agent]
		p.count(e)
		for _, c := range p.watchers[e.Part] {
			if at := c.see(e, partRef(&p.Outline().Parts[e.Part]), j.now); at != nil {
				j.undated = append(j.undated, at)
			}
		}
	}
}

func (j *judge) bind(agent int, p *program) {
	for agent >= len(j.running) {
		j.running = append(j.running, nil)
	}
	j.running[agent] = p
	for c := range p.queries {
		c.include(agent)
	}
}

// endFrame looks at the expressions, and at the time limits.
func (j *judge) endFrame(run *sim.Run) {
	world := run.World()
	for _, at := range j.undated {
		at.later = j.now.event - at.event
	}
	j.undated, j.now = j.undated[:0], moment{frame: run.Frame() - 1, time: world.Now()}
	for _, c := range j.claims {
		if !c.inTime(j.now) {
			continue
		}
		c.last = j.now
		if c.Type != always && c.Type != eventually {
			continue
		}
		for _, agent := range world.Agents() {
			if s := c.open(agent.ID()); s != nil {
				if query := j.running[agent.ID()].queries[c]; query != nil {
					c.evaluate(s, query, agent, j.now)
				}
			}
		}
	}
}

func (j *judge) tallies() tallies {
	all := make(tallies)
	for _, p := range j.programs {
		p.addTo(all)
	}
	return all
}
