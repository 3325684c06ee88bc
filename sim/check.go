package sim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim/internal/stage"
)

// The limits of a scenario.
const (
	maxRate   = 10_000
	maxFrames = 1_000_000_000
	maxBudget = 10_000_000
)

// Check returns what is wrong with each of a project's scenarios: its numbers,
// its set-up, its agents and its timeline. Faults in trees are [runtime.Check]'s to report.
func Check(project *asset.Project, lib *runtime.Library) asset.Problems {
	var problems asset.Problems
	for _, scenario := range asset.Each[*asset.Scenario](project) {
		reader := &stage.Reader{Scenario: withDefaults(scenario, nil)}
		open(reader)
		rehearse(reader, project, lib)
		problems = append(problems, slices.DeleteFunc(reader.Problems, func(p asset.Problem) bool { return p.Asset != scenario.Ref() })...)
	}
	return problems
}

// Entities returns, up to a limit, the ids that entity keys can hold in a scenario: its things, then its agents.
func Entities(scenario *asset.Scenario, limit int) []string {
	var ids []string
	if world := open(&stage.Reader{Scenario: withDefaults(scenario, nil)}); world != nil {
		ids = world.Things()
	}
	for _, name := range stage.Agents(scenario) {
		if len(ids) >= limit {
			break
		}
		ids = append(ids, name)
	}
	return ids[:min(len(ids), limit)]
}

func withDefaults(scenario *asset.Scenario, seed *int64) *asset.Scenario {
	s := *scenario
	s.Seed = new(*cmp.Or(seed, s.Seed, new(int64(1))))
	s.World, s.Rate, s.Frames, s.Budget = cmp.Or(s.World, emptyWorld), cmp.Or(s.Rate, 60), cmp.Or(s.Frames, 600), cmp.Or(s.Budget, 1000)
	s.FixedRate = cmp.Or(s.FixedRate, s.Rate)
	return &s
}

func agentCount(scenario *asset.Scenario) (count int) {
	for i := range scenario.Agents {
		count += min(max(stage.Count(&scenario.Agents[i]), 0), runtime.MaxAgents+1)
	}
	return count
}

// open checks a scenario by itself, and lays out its world. It returns nil if that cannot be done.
func open(r *stage.Reader) stage.World {
	s := r.Scenario
	r.Range("rate", float64(s.Rate), 1, maxRate)
	if s.FixedRate != s.Rate {
		r.Range("fixedRate", float64(s.FixedRate), 1, maxRate)
	}
	r.Range("frames", float64(s.Frames), 1, maxFrames)
	r.Range("budget", float64(s.Budget), 1, maxBudget)
	kind := kindNamed(s.World)
	if kind == nil {
		var names []string
		for _, k := range kinds {
			names = append(names, k.Name)
		}
		r.Fail("world", "there is no world %q; use one of %s", s.World, strings.Join(names, ", "))
		return nil
	}
	for i := range s.Agents {
		if stage.Count(&s.Agents[i]) < 0 {
			r.Fail(fmt.Sprintf("agents[%d].count", i), "the number of agents cannot be below 0")
		}
	}
	agents := agentCount(s)
	if agents > kind.MaxAgents {
		r.Fail("agents", "there are too many agents: the limit in this world is %d", kind.MaxAgents)
	}
	if r.Failed() {
		return nil
	}
	world := kind.Open(r, *s.Seed)
	if r.Failed() {
		return nil
	}
	for i, cue := range s.Timeline {
		field := fmt.Sprintf("timeline[%d]", i)
		switch {
		case cue.Frame < 0 || cue.Step < 0:
			r.Fail(field, "frames and steps count from 0")
		case cue.Agent != nil && (*cue.Agent < 0 || *cue.Agent >= agents):
			r.Fail(field+".agent", "there is no agent %d: the scenario has %d, counted from 0", *cue.Agent, agents)
		case len(cue.Input) > 0:
			if _, err := readInput(cue, world, agents); err != nil {
				r.Fail(field+".input", "%v", err)
			}
		}
	}
	return world
}

// rehearse tries the groups and the timeline on a world that has one agent for
// each tree that may run, so that a misspelt key is refused before the run begins.
func rehearse(r *stage.Reader, project *asset.Project, lib *runtime.Library) {
	world := runtime.NewWorld(project, lib, runtime.Options{})
	defer world.Close()
	complete := true
	try := func(field string, group asset.Group) {
		group.Count = nil
		agents, err := world.Spawn(group)
		if err != nil {
			complete = false
			blame(r, project, field, err)
		} else if needed, part := worldNeeded(agents[0].Program().Outline(), r.Scenario.World); part != nil {
			r.Warn("wrong-world", field, "%v uses %s, which fails unless the scenario's world is %q", part.Asset, part.Type, needed)
		}
	}
	for i, group := range r.Scenario.Agents {
		try(fmt.Sprintf("agents[%d]", i), group)
	}
	started := map[string]bool{"": true}
	for i, cue := range r.Scenario.Timeline {
		if field := fmt.Sprintf("timeline[%d].start", i); started[cue.Start] {
			continue
		} else if project.Tree(cue.Start) == nil && project.Machine(cue.Start) != nil {
			try(field, asset.Group{Machine: cue.Start})
		} else {
			try(field, asset.Group{Tree: cue.Start})
		}
		started[cue.Start] = true
	}
	for i, cue := range r.Scenario.Timeline {
		// A part in a dynamic subtree, whose path has a colon, may not be there until the game sets its tag.
		cue.Agent, cue.Force = nil, maps.Clone(cue.Force)
		maps.DeleteFunc(cue.Force, func(path, _ string) bool { return strings.Contains(path, ":") })
		if complete && changesAgents(cue) {
			blame(r, project, fmt.Sprintf("timeline[%d]", i), world.Do(cue))
		}
	}
}

// blame notes an error as a field's, unless it says by itself which asset is at fault.
func blame(r *stage.Reader, project *asset.Project, field string, err error) {
	if err == nil {
		return
	}
	problems, ok := errors.AsType[asset.Problems](err)
	if !ok {
		r.Fail(field, "%v", err)
	}
	for _, p := range problems {
		if project.Get(p.Asset) == nil {
			r.Fail(field, "%s", p.Message)
		} else if !slices.Contains(r.Problems, p) {
			r.Problems = append(r.Problems, p)
		}
	}
}
