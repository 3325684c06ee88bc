// Package lab makes experiments on simulated runs: it tests a scenario's
// expectations, runs it over many seeds, measures coverage, and forks recordings.
package lab

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/names"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim"
)

// Lab tests the scenarios of a project.
type Lab struct {
	Project *asset.Project
	// Library is [sim.Library] if nil.
	Library *runtime.Library
	// Progress, if given, hears how much of a call is done, from 0 to 1, from one goroutine at a time.
	Progress func(done float64)
}

// Report is the outcome of some tests.
type Report struct {
	Results  []*Result  `json:"results"`
	Coverage []Coverage `json:"coverage"`
}

// Result is the outcome of one run of a scenario.
type Result struct {
	Scenario string `json:"scenario"`
	Seed     int64  `json:"seed"`
	// Error says why the scenario could not be run.
	Error string `json:"error,omitempty"`
	// Verdicts are in the order of the scenario's expectations.
	Verdicts []Verdict    `json:"verdicts"`
	Figures  []sim.Figure `json:"figures"`
}

// Verdict says whether an expectation held.
type Verdict struct {
	ID string `json:"id"`
	// Text is the expectation in words, and Message what happened instead.
	Text    string `json:"text"`
	Passed  bool   `json:"passed"`
	Message string `json:"message,omitempty"`
	// Agent, Part, Frame and Time, in seconds, say where it was decided.
	Agent int           `json:"agent"`
	Part  asset.PartRef `json:"part,omitzero"`
	Frame int           `json:"frame"`
	Time  float64       `json:"time"`

	// later is the number of the frame's events that came after the deciding one.
	later int
	// timed is set if Time is when something came about, not just the end of the run.
	timed bool
}

// Failed returns the verdicts that did not pass, the earliest first.
func (r *Result) Failed() []Verdict {
	failed := slices.DeleteFunc(slices.Clone(r.Verdicts), func(v Verdict) bool { return v.Passed })
	slices.SortStableFunc(failed, func(a, b Verdict) int { return cmp.Or(a.Frame-b.Frame, b.later-a.later) })
	return failed
}

// Passed reports whether the scenario ran and met every expectation.
func (r *Result) Passed() bool { return r.Error == "" && len(r.Failed()) == 0 }

// Tests names the scenarios that have expectations.
func (l *Lab) Tests() (scenarios []string) {
	for _, s := range asset.Each[*asset.Scenario](l.Project) {
		if len(s.Expect) > 0 {
			scenarios = append(scenarios, s.Name)
		}
	}
	return scenarios
}

// Test runs the named scenarios, or else all of [Lab.Tests], side by side. Its only error is the context's.
func (l *Lab) Test(ctx context.Context, scenarios ...string) (*Report, error) {
	if len(scenarios) == 0 {
		scenarios = l.Tests()
	}
	trials := make([]trial, len(scenarios))
	for i, name := range scenarios {
		trials[i].scenario = name
	}
	results, counted, err := l.runAll(ctx, trials)
	if err != nil {
		return nil, err
	}
	return &Report{results, l.catalogue().coverage(counted)}, nil
}

// T is the part of a [testing.T] that [Lab.Require] needs.
type T interface {
	Helper()
	Context() context.Context
	Errorf(format string, args ...any)
}

// Require is [Lab.Test] for go test. It reports each failure, and fails too if there is no test to run.
func (l *Lab) Require(t T, scenarios ...string) {
	t.Helper()
	report, err := l.Test(t.Context(), scenarios...)
	if err != nil || len(report.Results) == 0 {
		t.Errorf("no test was run: %v", cmp.Or(err, ErrNoTests))
		return
	}
	for _, r := range report.Results {
		if r.Error != "" {
			t.Errorf("scenario %s: %s", r.Scenario, r.Error)
		}
		for _, v := range r.Failed() {
			t.Errorf("scenario %s: expected that %s, but %s", r.Scenario, v.Text, v.Message)
		}
	}
}

// ErrNoTests says that a project has nothing to test.
var ErrNoTests = errors.New("no scenario has expectations; right-click a node in the editor and choose Expect")

func (l *Lab) library() *runtime.Library {
	if l.Library == nil {
		return sim.Library()
	}
	return l.Library
}

func (l *Lab) catalogue() *catalogue {
	return newCatalogue(names.New(l.Project, l.library().Types(l.Project)))
}
