package lab

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/sim"
)

// progressEvery is the number of frames between two reports of progress.
const progressEvery = 64

// run plays one trial. Advance hears of each further share of it that is done.
func (l *Lab) run(ctx context.Context, t trial, advance func(share float64)) (*Result, tallies) {
	r := &Result{Scenario: t.scenario}
	left := 1.0
	defer func() { advance(left) }()
	scenario := l.Project.Scenario(t.scenario)
	if scenario == nil {
		r.Error = fmt.Sprintf("there is no scenario %q", t.scenario)
		return r, nil
	}
	j := newJudge(l.catalogue(), scenario.Expect)
	run, err := sim.New(l.Project, scenario, sim.Options{Seed: t.seed, Library: l.Library, Listen: j.hear})
	if err != nil {
		r.Error = err.Error()
		return r, nil
	}
	defer run.Close()
	for !run.Finished() && ctx.Err() == nil {
		run.Tick()
		j.endFrame(run)
		if share := progressEvery / float64(run.Scenario().Frames); run.Frame()%progressEvery == 0 {
			advance(share)
			left -= share
		}
	}
	if err := run.Err(); err != nil {
		r.Error = err.Error()
	}
	r.Seed, r.Figures = *run.Scenario().Seed, run.Figures()
	for _, c := range j.claims {
		r.Verdicts = append(r.Verdicts, c.verdict(r.Figures, j.names))
	}
	return r, j.tallies()
}

// Failure is a failed expectation in a recording.
type Failure struct {
	Verdict
	Recording *debugger.Recording
	// Step is the step of the recording at which it failed.
	Step int
}

// afterFailure is how many seconds a failure's recording goes on, to show what came of it.
const afterFailure = 2

// Reproduce runs a scenario with a seed, or with nil its own, and records it up to
// just after an expectation fails. Given "" for that id, it returns the first
// failure, and records them all.
func (l *Lab) Reproduce(ctx context.Context, scenario string, seed *int64, expectation string) (*Failure, error) {
	result, _ := l.run(ctx, trial{scenario, seed}, func(float64) {})
	failed := result.Failed()
	i := slices.IndexFunc(failed, func(v Verdict) bool { return expectation == "" || v.ID == expectation })
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case result.Error != "":
		return nil, errors.New(result.Error)
	case i < 0:
		return nil, errors.New("that no longer fails; run the tests again")
	}
	run, err := sim.New(l.Project, l.Project.Scenario(scenario), sim.Options{Seed: seed, Library: l.Library})
	if err != nil {
		return nil, err
	}
	defer run.Close()
	f, d := &Failure{Verdict: failed[i]}, Record(run, debugger.Options{})
	last := f.Frame + afterFailure*run.Scenario().Rate
	if expectation == "" {
		last += failed[len(failed)-1].Frame - f.Frame
	}
	for d.Poll() && !run.Finished() && run.Frame() <= last && ctx.Err() == nil {
		run.Tick()
		if l.Progress != nil && run.Frame()%progressEvery == 0 {
			l.Progress(float64(run.Frame()) / float64(last+1))
		}
	}
	f.Recording = d.Recording()
	f.Step = f.Recording.Moment(f.Recording.AtFrame(f.Frame).Step - f.later).Step
	return f, errors.Join(ctx.Err(), d.Close())
}

// Figures names the figures that a scenario's world gives.
func (l *Lab) Figures(scenario *asset.Scenario) ([]string, error) {
	run, err := sim.New(l.Project, scenario, sim.Options{Library: l.Library})
	if err != nil {
		return nil, err
	}
	defer run.Close()
	var names []string
	for _, f := range run.Figures() {
		names = append(names, f.Name)
	}
	return names, nil
}
