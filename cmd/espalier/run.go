package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/lab"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim"
)

const (
	maxWorkers = 1024
	treeFrames = 600
)

type runCmd struct {
	Path     string `arg:"" help:"An asset file, a bundle or a project folder."`
	Scenario string `xor:"what" help:"The scenario to run, if there are several." placeholder:"NAME"`
	Tree     string `xor:"what" help:"Run this tree instead, on one agent in the empty world." placeholder:"NAME"`
	Frames   *int   `help:"Run this many frames, in place of the scenario's; with --tree, 600 by default." placeholder:"N"`
	Trace    bool   `help:"Print the trace, and no summary."`
	Workers  int    `help:"How many cores tick the agents. The trace is the same on any number." default:"1" placeholder:"N"`
	Seed     *int64 `help:"Use this seed in place of the scenario's." placeholder:"N"`
	Record   string `help:"Write a recording, for replay, why and the debugger." placeholder:"FILE"`
}

func (c *runCmd) Run(ctx context.Context) error {
	if c.Workers < 1 || c.Workers > maxWorkers {
		return usageError(fmt.Sprintf("--workers must be from 1 to %d", maxWorkers))
	}
	if c.Frames != nil && *c.Frames < 1 {
		return usageError("--frames must be at least 1")
	}
	project, err := loadProject(c.Path)
	if err != nil {
		return err
	}
	scenario, err := c.scenario(project)
	if err != nil {
		return err
	}

	out := bufio.NewWriterSize(os.Stdout, 1<<16)
	tracer, summary := runtime.NewTracer(out), new(summary)
	options := sim.Options{Seed: c.Seed, Workers: c.Workers, Listen: summary.hear}
	if c.Trace {
		options.Listen = tracer.Write
	}
	run, err := sim.New(project, scenario, options)
	if err != nil {
		return err
	}
	defer run.Close()
	summary.run = run

	tick, finish := func() { run.Tick() }, func() error { return nil }
	if c.Record != "" {
		if tick, finish, err = recordTo(c.Record, run); err != nil {
			return err
		}
	}

	began := time.Now()
	bar := newProgress(scenario.Name, run.Scenario().Frames)
	for !run.Finished() && ctx.Err() == nil && tracer.Err() == nil {
		tick()
		if !c.Trace {
			bar.set(run.Frame())
		}
	}
	bar.end()
	if !c.Trace {
		summary.print(out, time.Since(began))
	}
	if !run.Finished() && ctx.Err() != nil {
		err = fmt.Errorf("stopped after %d of %d frames", run.Frame(), run.Scenario().Frames)
	}
	return errors.Join(out.Flush(), run.Err(), finish(), err)
}

// scenario returns the one that the flags name or describe.
func (c *runCmd) scenario(project *asset.Project) (scenario *asset.Scenario, err error) {
	switch {
	case c.Tree != "":
		tree, err := choose[*asset.Tree](project, asset.KindTree, c.Tree)
		if err != nil {
			return nil, err
		}
		scenario = &asset.Scenario{Header: asset.Header{Name: tree.Name}, Frames: treeFrames, Agents: []asset.Group{{Tree: tree.Name}}}
	case c.Scenario == "" && asset.Each[*asset.Scenario](project) == nil:
		return nil, errors.New("the project has no scenario; make one in the editor, or run one tree with --tree NAME")
	default:
		if scenario, err = choose[*asset.Scenario](project, asset.KindScenario, c.Scenario); err != nil {
			return nil, err
		}
	}
	if c.Frames != nil {
		scenario = asset.Clone(scenario)
		scenario.Frames = *c.Frames
	}
	return scenario, nil
}

// recordTo returns what ticks a run while recording it, and what ends the file.
func recordTo(path string, run *sim.Run) (tick func(), finish func() error, err error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, nil, err
	}
	d := lab.Record(run, debugger.Options{File: file})
	tick = func() {
		d.Poll()
		run.Tick()
	}
	finish = func() error {
		if err := errors.Join(d.Close(), file.Close()); err != nil {
			return fmt.Errorf("%s holds only a part of the run: %w", path, err)
		}
		return nil
	}
	return tick, finish, nil
}
