package web

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/examples"
	"github.com/espalier-bt/espalier/internal/editor/edit"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/internal/wire/wiretest"
	"github.com/espalier-bt/espalier/internal/workspace"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/sim"
)

var soakTime = flag.Duration("soak", 0, "run TestSoak for this long, such as 10m")

const (
	soakPages  = 20
	soakAgents = 10_000
)

// soak is the example crowd, grown to 10,000 agents, with pages that watch it, edit its tree, leave and come back.
type soak struct {
	address, run         string
	views, edits, visits atomic.Int64
	extent               atomic.Pointer[debugger.Extent]
}

// TestSoak wants memory to be flat once the recording has reached its cap. TestMain looks for leaked goroutines.
func TestSoak(t *testing.T) {
	if *soakTime == 0 {
		t.Skip("go test ./internal/web -run Soak -v -timeout 15m -soak 10m")
	}
	s := startSoak(t)
	ctx, stop := context.WithCancel(t.Context())
	var pages sync.WaitGroup
	defer pages.Wait()
	defer stop()
	for page := range soakPages {
		pages.Go(func() {
			for ctx.Err() == nil {
				if err := s.visit(ctx, page); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	var beside []int // the heap, without the recording
	var goroutines []int
	began := time.Now()
	for samples := time.Tick(*soakTime / 20); len(beside) < 20; {
		<-samples
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		e := s.extent.Load()
		beside, goroutines = append(beside, int(memory.HeapAlloc)-e.Bytes), append(goroutines, runtime.NumGoroutine())
		t.Logf("%4.0f s: heap %d MiB, recording %d of %d MiB, %d goroutines, frame %d, %d views, %d edits, %d connections",
			time.Since(began).Seconds(), memory.HeapAlloc>>20, e.Bytes>>20, e.Cap>>20, runtime.NumGoroutine(),
			e.Last.Frame, s.views.Load(), s.edits.Load(), s.visits.Load())
		if e.Bytes > e.Cap+e.Cap/10 {
			t.Error("the recording is past its cap")
		}
	}
	for what, samples := range map[string][]int{"memory": beside, "goroutines": goroutines} {
		if middle, end := slices.Max(samples[5:12]), slices.Min(samples[16:]); end > middle+middle/5 {
			t.Errorf("%s grew from %d to %d", what, middle, end)
		}
	}
}

func startSoak(t *testing.T) *soak {
	project := asset.NewProject(examples.Assets()...)
	crowd, others := asset.Clone(project.Scenario("crowd")), 0
	for _, group := range crowd.Agents[1:] {
		others += *group.Count
	}
	crowd.Frames, crowd.Agents[0].Count = 1_000_000, new(soakAgents-others)
	w, err := workspace.Open(workspace.Options{DB: filepath.Join(t.TempDir(), "soak.db"), Library: sim.Library(), Examples: project.With(crowd).All()})
	must(t, err)
	server := New(w, Options{})
	t.Cleanup(func() {
		server.Close()
		must(t, w.Close())
	})
	s := &soak{address: listen(t, server)}
	c := join(t, s.address, "starter")
	defer c.Close()
	_, err = wiretest.Call(c, wire.WatchRun, wire.Cursor{})
	must(t, err)
	_, err = wiretest.Call(c, wire.StartRun, wire.RunStart{Asset: crowd.Ref(), Speed: 1})
	must(t, err)
	for s.run == "" {
		view, err := wiretest.Next(c, wire.RunViews)
		if must(t, err); view != nil {
			s.run = view.Run.ID
			s.extent.Store(&view.Extent)
		}
	}
	return s
}

// visit is one connection, for up to a minute.
func (s *soak) visit(ctx context.Context, page int) error {
	c, snapshot, err := wiretest.Join(s.address, fmt.Sprint("page", page))
	if err != nil {
		return err
	}
	defer c.Close()
	s.visits.Add(1)
	c.Ignore = true
	if _, err := wiretest.Call(c, wire.WatchRun, wire.Cursor{Run: s.run, Agent: rand.IntN(soakAgents)}); err != nil {
		return err
	}
	if _, err := wiretest.Call(c, wire.ViewWorld, wire.WorldView{View: new(picture.View)}); err != nil {
		return err
	}
	for leave := time.Now().Add(rand.N(time.Minute)); ctx.Err() == nil && time.Now().Before(leave); {
		view, err := wiretest.Next(c, wire.RunViews)
		if err != nil || view == nil || view.Ended {
			return fmt.Errorf("the run was lost: %+v, %w", view, err)
		}
		s.views.Add(1)
		s.extent.Store(&view.Extent)
	}
	note := edit.Op{Op: edit.Set, Asset: asset.Ref{Kind: asset.KindTree, Name: "guard"}, Path: edit.Path{"nodes", "rest", "name"},
		Value: fmt.Appendf(nil, `"Rest %d"`, s.edits.Add(1))}
	_, err = wiretest.Call(c, wire.ApplyEdit, wire.Edit{Seq: snapshot.Applied + 1, Ops: []edit.Op{note}})
	return err
}
