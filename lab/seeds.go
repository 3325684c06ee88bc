package lab

import (
	"context"
	"errors"
	"fmt"
	goruntime "runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/espalier-bt/espalier/asset"
)

// MaxSeeds is the most seeds that one call of [Lab.Seeds] runs.
const MaxSeeds = 10_000

// Spread is how a scenario fared over many seeds.
type Spread struct {
	Seeds int `json:"seeds"`
	// Failures has the first failure of each seed that failed, by seed.
	Failures []SeedFailure `json:"failures"`
	// Expectations are in the scenario's order.
	Expectations []PassRate `json:"expectations"`
	// Measures are the world's figures, and then the times at which expectations were met.
	Measures []Measure `json:"measures"`
}

// SeedFailure is the first expectation that failed with a seed.
type SeedFailure struct {
	Seed int64 `json:"seed"`
	Verdict
}

// PassRate says with how many seeds an expectation held.
type PassRate struct {
	ID     string `json:"id"`
	Text   string `json:"text"`
	Passed int    `json:"passed"`
}

// Measure is a number that differs from seed to seed.
type Measure struct {
	Name string `json:"name"`
	Unit string `json:"unit,omitempty"`
	// Values are sorted. A seed that gave none is left out.
	Values []float64 `json:"values"`
	Mean   float64   `json:"mean"`
}

// Seeds runs a scenario with count seeds from first on, on all cores. The result
// does not depend on how many there are.
func (l *Lab) Seeds(ctx context.Context, scenario string, first int64, count int) (*Spread, error) {
	if count < 1 || count > MaxSeeds {
		return nil, fmt.Errorf("the number of seeds must be from 1 to the limit of %d", MaxSeeds)
	}
	trials := make([]trial, count)
	for i := range trials {
		trials[i] = trial{scenario, new(first + int64(i))}
	}
	results, _, err := l.runAll(ctx, trials)
	if err != nil {
		return nil, err
	}
	spread := &Spread{Seeds: count}
	for _, r := range results {
		if r.Error != "" {
			return nil, fmt.Errorf("seed %d: %s", r.Seed, r.Error)
		}
		spread.add(r)
	}
	for i := range spread.Measures {
		m := &spread.Measures[i]
		slices.Sort(m.Values)
		for _, v := range m.Values {
			m.Mean += v / float64(len(m.Values))
		}
	}
	return spread, nil
}

func (s *Spread) add(r *Result) {
	measure := func(name, unit string, value float64) {
		i := slices.IndexFunc(s.Measures, func(m Measure) bool { return m.Name == name })
		if i < 0 {
			i, s.Measures = len(s.Measures), append(s.Measures, Measure{Name: name, Unit: unit})
		}
		s.Measures[i].Values = append(s.Measures[i].Values, value)
	}
	for _, f := range r.Figures {
		measure(f.Name, f.Unit, f.Value)
	}
	for i, v := range r.Verdicts {
		if i == len(s.Expectations) {
			s.Expectations = append(s.Expectations, PassRate{ID: v.ID, Text: v.Text})
		}
		if v.Passed {
			s.Expectations[i].Passed++
		}
		if v.Passed && v.timed {
			measure("Time until "+v.Text, "s", v.Time)
		}
	}
	if failed := r.Failed(); len(failed) > 0 {
		s.Failures = append(s.Failures, SeedFailure{r.Seed, failed[0]})
	}
}

// Comparison is two versions of a project over the same seeds.
type Comparison struct {
	Before *Spread `json:"before,omitempty"`
	After  *Spread `json:"after"`
	// Fixed are the seeds that failed only before, and Broken those that fail only after.
	Fixed  []int64 `json:"fixed"`
	Broken []int64 `json:"broken"`
}

// Compare is [Lab.Seeds] for the lab's project, and for the same with some assets as they were before.
func (l *Lab) Compare(ctx context.Context, before []asset.Asset, scenario string, first int64, count int) (*Comparison, error) {
	var c Comparison
	// Both are held to today's scenario.
	before = slices.DeleteFunc(slices.Clone(before), func(a asset.Asset) bool { return a.Ref().Kind == asset.KindScenario })
	half := func(project *asset.Project, done float64) (*Spread, error) {
		own := Lab{Project: project, Library: l.Library}
		if l.Progress != nil {
			own.Progress = func(share float64) { l.Progress(done + share/2) }
		}
		return own.Seeds(ctx, scenario, first, count)
	}
	var err error
	if c.Before, err = half(l.Project.With(before...), 0); err != nil {
		return nil, fmt.Errorf("the earlier version: %w", err)
	}
	if c.After, err = half(l.Project, 0.5); err != nil {
		return nil, err
	}
	c.Fixed, c.Broken = failOnlyIn(c.Before, c.After), failOnlyIn(c.After, c.Before)
	return &c, nil
}

func failOnlyIn(this, other *Spread) (seeds []int64) {
	alsoFails := make(map[int64]bool)
	for _, f := range other.Failures {
		alsoFails[f.Seed] = true
	}
	for _, f := range this.Failures {
		if !alsoFails[f.Seed] {
			seeds = append(seeds, f.Seed)
		}
	}
	return seeds
}

// trial is a scenario with a seed, or with nil its own.
type trial struct {
	scenario string
	seed     *int64
}

// runAll runs trials side by side, and returns their results in order.
func (l *Lab) runAll(ctx context.Context, trials []trial) ([]*Result, tallies, error) {
	results, counted := make([]*Result, len(trials)), make(tallies)
	var lock sync.Mutex
	var done float64
	advance := func(share float64) {
		lock.Lock()
		defer lock.Unlock()
		if done += share / float64(len(trials)); l.Progress != nil {
			l.Progress(min(done, 1))
		}
	}
	var workers errgroup.Group
	workers.SetLimit(goruntime.GOMAXPROCS(0))
	shared := Lab{Project: l.Project, Library: l.library()}
	for i, t := range trials {
		if ctx.Err() != nil {
			break
		}
		workers.Go(func() error {
			result, own := shared.run(ctx, t, advance)
			lock.Lock()
			defer lock.Unlock()
			results[i] = result
			for ref, tally := range own {
				counted.add(ref, tally)
			}
			return nil
		})
	}
	return results, counted, errors.Join(workers.Wait(), ctx.Err())
}
