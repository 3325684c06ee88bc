package main

import (
	"context"
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/lab"
)

// seedsListed is how many failing seeds are printed with their causes.
const seedsListed = 10

func (c *testCmd) manySeeds(ctx context.Context, scenarios []string) (err error) {
	var before *asset.Project
	if c.Against != "" {
		if before, err = loadProject(c.Against); err != nil {
			return err
		}
	}
	for _, scenario := range scenarios {
		comparison, done := new(lab.Comparison), c.watch(scenario)
		if before != nil {
			comparison, err = c.lab.Compare(ctx, before.All(), scenario, c.FirstSeed, *c.Seeds)
		} else {
			comparison.After, err = c.lab.Seeds(ctx, scenario, c.FirstSeed, *c.Seeds)
		}
		if done(); err != nil {
			return fmt.Errorf("scenario %s: %w", scenario, err)
		}
		after := comparison.After
		fmt.Println(passOrFail(len(after.Failures) == 0), scenario)
		if comparison.Before != nil {
			printSpread("Before: ", comparison.Before)
			printSpread("After: ", after)
			fmt.Printf("  fixed seeds: %v\n  broken seeds: %v\n", comparison.Fixed, comparison.Broken)
		} else {
			printSpread("", after)
		}
		suite := junitSuite{Name: scenario}
		for _, e := range after.Expectations {
			failure := ""
			if e.Passed < after.Seeds {
				failure = fmt.Sprintf("it failed with %d of %d seeds", after.Seeds-e.Passed, after.Seeds)
			}
			suite.addCase(e.Text, failure)
		}
		if len(after.Failures) > 0 {
			suite.attach(c.record(ctx, scenario, &after.Failures[0].Seed))
		}
		c.junit.add(suite)
	}
	return nil
}

func printSpread(side string, s *lab.Spread) {
	fmt.Printf("  %s%d of %d seeds passed\n", side, s.Seeds-len(s.Failures), s.Seeds)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, e := range s.Expectations {
		_, _ = fmt.Fprintf(table, "    %d/%d\t%s\n", e.Passed, s.Seeds, e.Text)
	}
	_ = table.Flush()
	if len(s.Measures) > 0 {
		_, _ = fmt.Fprintln(table, "    least\tmedian\tmean\tgreatest")
	}
	for _, m := range s.Measures {
		last := len(m.Values) - 1
		_, _ = fmt.Fprintf(table, "    %.4g\t%.4g\t%.4g\t%.4g\t%s %s\n", m.Values[0], m.Values[(last+1)/2], m.Mean, m.Values[last], m.Name, noteIf(m.Unit != "", m.Unit))
	}
	_ = table.Flush()
	var rest []int64
	for i, f := range s.Failures {
		if i < seedsListed {
			fmt.Printf("    seed %d: expected that %s, but %s\n", f.Seed, f.Text, f.Message)
		} else {
			rest = append(rest, f.Seed)
		}
	}
	if rest != nil {
		fmt.Println("    more seeds that fail:", rest)
	}
}
