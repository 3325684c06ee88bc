package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/lab"
)

type testCmd struct {
	Path       string `arg:"" help:"A bundle or a project folder."`
	Scenario   string `placeholder:"NAME" help:"Run only this scenario."`
	JUnit      string `name:"junit" placeholder:"FILE" help:"Write the results as JUnit XML."`
	Recordings string `placeholder:"DIR" default:"espalier-failures" help:"Where the recording of each failed scenario goes (${default})."`
	Coverage   bool   `xor:"seeds" help:"List each part that was not fully exercised."`
	Seeds      *int   `xor:"seeds" placeholder:"N" help:"Run each scenario with this many seeds."`
	FirstSeed  int64  `placeholder:"S" default:"1" help:"The first of those seeds."`
	Against    string `placeholder:"PATH" help:"Compare, over the same seeds, with the assets as they are there."`

	lab   *lab.Lab
	junit junitReport
}

func (c *testCmd) Run(ctx context.Context) error {
	if c.Seeds != nil && (*c.Seeds < 1 || *c.Seeds > lab.MaxSeeds) {
		return usageError(fmt.Sprintf("--seeds must be from 1 to the limit of %d", lab.MaxSeeds))
	}
	if c.Against != "" && c.Seeds == nil {
		return usageError("--against needs --seeds")
	}
	project, err := loadProject(c.Path)
	if err != nil {
		return err
	}
	c.lab = &lab.Lab{Project: project}
	scenarios := c.lab.Tests()
	if c.Scenario != "" {
		chosen, err := choose[*asset.Scenario](project, asset.KindScenario, c.Scenario)
		if err != nil {
			return err
		}
		scenarios = []string{chosen.Name}
	}
	if len(scenarios) == 0 || c.Seeds == nil && len(project.Scenario(scenarios[0]).Expect) == 0 {
		return lab.ErrNoTests
	}
	run := c.once
	if c.Seeds != nil {
		run = c.manySeeds
	}
	if err := run(ctx, scenarios); err != nil {
		return err
	}
	if c.JUnit != "" {
		if err := c.junit.save(c.JUnit); err != nil {
			return err
		}
	}
	if c.junit.Failures+c.junit.Errors > 0 {
		return errReported
	}
	return nil
}

// watch shows progress until done is called.
func (c *testCmd) watch(title string) (done func()) {
	const steps = 1000
	bar := newProgress(title, steps)
	c.lab.Progress = func(share float64) { bar.set(int(share * steps)) }
	return func() {
		c.lab.Progress = nil
		bar.end()
	}
}

func passOrFail(passed bool) string {
	if passed {
		return "PASS"
	}
	return "FAIL"
}

func (c *testCmd) once(ctx context.Context, scenarios []string) error {
	done := c.watch("Testing")
	report, err := c.lab.Test(ctx, scenarios...)
	if done(); err != nil {
		return err
	}
	failed := 0
	for _, r := range report.Results {
		fmt.Println(passOrFail(r.Passed()), r.Scenario)
		suite := junitSuite{Name: r.Scenario}
		if !r.Passed() {
			failed++
		}
		if r.Error != "" {
			fmt.Println(" ", strings.ReplaceAll(r.Error, "\n", "\n  "))
			suite.addError(r.Error)
			c.junit.add(suite)
			continue
		}
		for _, v := range r.Verdicts {
			if suite.addCase(v.Text, v.Message); v.Passed {
				fmt.Println("  ok  ", v.Text)
			} else {
				fmt.Printf("  FAIL %s (%s)\n       %s\n", v.Text, v.ID, v.Message)
			}
		}
		if !r.Passed() {
			suite.attach(c.record(ctx, r.Scenario, nil))
		}
		c.junit.add(suite)
	}
	printCoverage(report.Coverage, c.Coverage)
	fmt.Printf("\n%d passed, %d failed\n", len(report.Results)-failed, failed)
	return ctx.Err()
}

// record saves a recording of a scenario's failures. A fault in that must not
// hide the results, so it is only reported.
func (c *testCmd) record(ctx context.Context, scenario string, seed *int64) (file string) {
	file = filepath.Join(c.Recordings, scenario+".esprec")
	failure, err := c.lab.Reproduce(ctx, scenario, seed, "")
	if err == nil {
		err = writeFile(file, failure.Recording.Save)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "espalier: the failure of %s was not recorded: %v\n", scenario, err)
		return ""
	}
	fmt.Printf("  recorded in %s: see agent %d, frame %d\n", file, failure.Agent, failure.Frame)
	return file
}

func printCoverage(coverage []lab.Coverage, gaps bool) {
	fmt.Println("\nCoverage")
	for _, c := range coverage {
		var shares []string
		for i, share := range []lab.Share{c.Nodes, c.Conditions, c.Observers, c.Transitions} {
			if share.Of > 0 {
				shares = append(shares, fmt.Sprintf("%d/%d %s", share.Covered, share.Of, [...]string{"nodes ran", "conditions went both ways", "observers fired", "transitions fired"}[i]))
			}
		}
		fmt.Printf("  %v: %s\n", c.Asset, strings.Join(shares, ", "))
		for _, part := range c.Parts {
			if gaps && len(part.Gaps) > 0 {
				fmt.Printf("    %s “%s”: never %s\n", part.ID, part.Label, strings.Join(part.Gaps, ", never "))
			}
		}
	}
}

// writeFile makes a file, and its folder.
func writeFile(name string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
