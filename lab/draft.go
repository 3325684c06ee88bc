package lab

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim"
)

// mostSuggested is how many expectations of one sort a draft suggests.
const mostSuggested = 6

// Draft turns a recording into a scenario that plays it again: the same seed and
// length, with what the designer did as its timeline. Its expectations are
// suggestions, from what one agent does when that is played with the lab's project.
func (l *Lab) Draft(ctx context.Context, recording *debugger.Recording, agent int) (*asset.Scenario, []Verdict, error) {
	scenario := asset.Clone(scenarioAt(recording, math.MaxInt, l.Project))
	if scenario == nil {
		return nil, nil, errors.New("this is the recording of a game, which cannot be played again as a test")
	}
	if recording.Extent().First.Frame > 0 && len(recording.Inputs()) > 0 {
		return nil, nil, errors.New("the start of this run is no longer recorded, so what you did then cannot be played again")
	}
	scenario.Frames, scenario.Expect, scenario.Comment, scenario.File = recording.Extent().Last.Frame+1, nil, "", ""
	if scenario.FixedRate == scenario.Rate {
		scenario.FixedRate = 0
	}
	for _, input := range recording.Inputs() {
		if input.Project == nil {
			scenario.Timeline = append(scenario.Timeline, input.Cue)
		}
	}
	story := &story{agent: int32(agent), programs: make(map[int32]*runtime.Outline), seen: make(map[asset.PartRef]bool)}
	run, err := sim.New(l.Project, scenario, sim.Options{Library: l.Library, Listen: story.hear})
	if err != nil {
		return nil, nil, err
	}
	defer run.Close()
	for !run.Finished() && ctx.Err() == nil {
		run.Tick()
	}
	scenario.Expect = append(story.suggest(), aboutFigures(run.Figures())...)
	for i := range scenario.Expect {
		scenario.Expect[i].ID = asset.NewID()
	}
	own := Lab{Project: l.Project.With(scenario), Library: l.Library, Progress: l.Progress}
	report, err := own.Test(ctx, scenario.Name)
	if err != nil {
		return nil, nil, err
	}
	return scenario, report.Results[0].Verdicts, nil
}

// story is what one agent did for the first time.
type story struct {
	agent    int32
	programs map[int32]*runtime.Outline
	outline  *runtime.Outline
	seen     map[asset.PartRef]bool
	firsts   []first
	// ending is how the first task to end did so.
	ending *asset.Expectation
}

type first struct {
	part    asset.PartRef
	seconds float64
}

func isStep(p *runtime.Part) bool { return p.Role == asset.RoleTask || p.Role == runtime.RoleState }

func (s *story) hear(b *runtime.Batch) {
	for _, p := range b.Programs {
		s.programs[p.ID()] = p.Outline()
	}
	for _, e := range b.Events {
		switch {
		case e.Agent != s.agent:
		case e.Kind == runtime.EventBound:
			s.outline = s.programs[e.Ref]
		case e.Kind == runtime.EventEntered:
			if part := &s.outline.Parts[e.Part]; !s.seen[partRef(part)] {
				if s.seen[partRef(part)] = true; isStep(part) {
					s.firsts = append(s.firsts, first{partRef(part), b.Time.Seconds()})
				}
			}
		case e.Kind == runtime.EventExited && s.ending == nil && s.outline.Parts[e.Part].Role == asset.RoleTask:
			s.ending = &asset.Expectation{Type: result, Parts: []asset.PartRef{partRef(&s.outline.Parts[e.Part])}, Result: e.Status().String()}
		}
	}
}

func (s *story) suggest() (all []asset.Expectation) {
	var inOrder []asset.PartRef
	count := min(len(s.firsts), mostSuggested)
	for i := range count {
		f := s.firsts[i*(len(s.firsts)-1)/max(count-1, 1)] // spread over the whole run
		inOrder = append(inOrder, f.part)
		// Half as long again, and a second, so that tuning does not break the test.
		all = append(all, asset.Expectation{Type: entered, Parts: []asset.PartRef{f.part}, Within: math.Ceil(f.seconds*1.5 + 1)})
	}
	if len(inOrder) > 1 {
		all = slices.Insert(all, 0, asset.Expectation{Type: order, Parts: inOrder})
	}
	if s.ending != nil {
		all = append(all, *s.ending)
	}
	all = append(all, s.avoided()...)
	for i := range all {
		all[i].Agent = new(int(s.agent))
	}
	return all
}

// avoided suggests the topmost branches that the agent never took.
func (s *story) avoided() (all []asset.Expectation) {
	parts := cmp.Or(s.outline, new(runtime.Outline)).Parts
	for i := 0; i < len(parts) && len(all) < mostSuggested/2; i++ {
		if p := &parts[i]; (isStep(p) || p.Role == asset.RoleComposite) && !s.seen[partRef(p)] {
			s.seen[partRef(p)] = true
			all = append(all, asset.Expectation{Type: never, Parts: []asset.PartRef{partRef(p)}})
			i = int(p.End) - 1
		}
	}
	return all
}

// aboutFigures allows each figure a quarter either way.
func aboutFigures(figures []sim.Figure) (all []asset.Expectation) {
	for _, f := range figures[:min(len(figures), mostSuggested)] {
		slack := math.Abs(f.Value) / 4
		all = append(all, asset.Expectation{Type: figure, Figure: f.Name, Min: new(math.Floor(f.Value - slack)), Max: new(math.Ceil(f.Value + slack))})
	}
	return all
}
