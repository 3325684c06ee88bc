package web

import (
	"context"
	"fmt"
	"sync"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/lab"
)

// testCalls are a connection's long calls to the lab, which are cancelled together.
type testCalls struct {
	mu     sync.Mutex
	ctx    context.Context
	cancel context.CancelFunc
}

// testContext returns the context of the present calls, after ending the earlier ones if asked to.
func (c *conn) testContext(afresh bool) context.Context {
	t := &c.tests
	t.mu.Lock()
	defer t.mu.Unlock()
	if afresh && t.ctx != nil {
		t.cancel()
	}
	if afresh || t.ctx == nil {
		t.ctx, t.cancel = context.WithCancel(c.ctx)
	}
	return t.ctx
}

// experiment answers a long call with a lab that reports its progress.
func experiment[P, R any](s *Server, m wire.Method[P, R], answer func(context.Context, *conn, *lab.Lab, P) (R, error)) {
	handleSlow(s, m, func(c *conn, p P) (R, error) {
		ctx, shown := c.testContext(false), 0.0
		return answer(ctx, c, &lab.Lab{Project: s.workspace.Project(), Library: s.workspace.Library(), Progress: func(done float64) {
			if done-shown >= 0.005 && ctx.Err() == nil {
				shown = done
				pushLatest(c, wire.TestProgress, func() float64 { return done })
			}
		}}, p)
	})
}

func (s *Server) testMethods() {
	handle(s, wire.CancelTests, func(c *conn, _ wire.None) (wire.None, error) {
		c.testContext(true)
		return wire.None{}, nil
	})
	experiment(s, wire.RunTests, func(ctx context.Context, _ *conn, l *lab.Lab, scenarios []string) (*lab.Report, error) {
		return l.Test(ctx, scenarios...)
	})
	experiment(s, wire.RunSeeds, s.runSeeds)
	experiment(s, wire.OpenFailure, s.openFailure)
	experiment(s, wire.DraftTest, func(ctx context.Context, c *conn, l *lab.Lab, at wire.Cursor) (wire.TestDraft, error) {
		recording, err := c.viewer().Recording()
		if err != nil {
			return wire.TestDraft{}, err
		}
		scenario, verdicts, err := l.Draft(ctx, recording, at.Agent)
		return wire.TestDraft{Scenario: wire.Document{Asset: scenario}, Verdicts: verdicts, Edited: s.playback.EditedSince(recording, l.Project)}, err
	})
	handle(s, wire.ListFigures, func(_ *conn, name string) ([]string, error) {
		l := lab.Lab{Project: s.workspace.Project(), Library: s.workspace.Library()}
		scenario := l.Project.Scenario(name)
		if scenario == nil {
			return nil, fmt.Errorf("there is no scenario %q", name)
		}
		return l.Figures(scenario)
	})
}

// revised returns the asset of a revision, under the name that it has now, or nothing for 0.
func (s *Server) revised(id int64) ([]asset.Asset, error) {
	if id == 0 {
		return nil, nil
	}
	_, a, err := s.workspace.Store().Revision(id)
	if err != nil {
		return nil, err
	}
	return []asset.Asset{a}, nil
}

func (s *Server) runSeeds(ctx context.Context, _ *conn, l *lab.Lab, p wire.SeedRange) (*lab.Comparison, error) {
	before, err := s.revised(p.Before)
	if err != nil {
		return nil, err
	}
	after, err := s.revised(p.After)
	if err != nil {
		return nil, err
	}
	if l.Project = l.Project.With(after...); before != nil {
		return l.Compare(ctx, before, p.Scenario, p.First, p.Count)
	}
	spread, err := l.Seeds(ctx, p.Scenario, p.First, p.Count)
	return &lab.Comparison{After: spread}, err
}

func (s *Server) openFailure(ctx context.Context, _ *conn, l *lab.Lab, p wire.FailureChoice) (wire.Cursor, error) {
	revised, err := s.revised(p.Revision)
	if err != nil {
		return wire.Cursor{}, err
	}
	l.Project = l.Project.With(revised...)
	failure, err := l.Reproduce(ctx, p.Scenario, p.Seed, p.Expectation)
	if err != nil {
		return wire.Cursor{}, err
	}
	id, err := s.playback.Open(fmt.Sprintf("%s, seed %d", p.Scenario, *failure.Recording.Scenario().Seed), failure.Recording)
	return wire.Cursor{Run: id, Agent: failure.Agent, Step: &failure.Step}, err
}
