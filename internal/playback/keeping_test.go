package playback_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/editor/edit"
	"github.com/espalier-bt/espalier/internal/editor/names"
	"github.com/espalier-bt/espalier/internal/editor/refactor"
	"github.com/espalier-bt/espalier/internal/playback"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/internal/workspace"
	"github.com/espalier-bt/espalier/lab"
)

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got the error %v, want one with %q", err, text)
	}
}

func TestBreakpointsOutlastRenamesAndRestarts(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		s.breakOn("walk")
		s.breakOn("shout")
		must(t, s.RemoveBreakpoints([]string{"shout"}))
		must(t, s.workspace.Apply(workspace.Edit{Label: "Rename", Ops: []edit.Op{{Op: "rename", Asset: sentry, To: "watchman"}}}))
		s.restart()

		b := s.browse()
		kept := b.listed().Breakpoints
		want(t, "the breakpoints", fmt.Sprint(len(kept), kept[0].Part), "1 {tree watchman walk}")
		must(t, b.Start(wire.RunStart{Asset: asset.Ref{Kind: asset.KindTree, Name: "watchman"}, Speed: 1}))
		want(t, "the breakpoint that hit", b.soon().Stop.Breakpoint, "walk")
	})
}

func TestARunFollowsRenames(t *testing.T) {
	for _, source := range []asset.Ref{drill, sentry} {
		inBubble(t, func(t *testing.T, s *server) {
			b := s.browse()
			must(t, b.Start(wire.RunStart{Asset: source, Speed: 1}))
			b.after(time.Second)
			recording, err := b.Recording()
			must(t, err)
			want(t, "edited", s.EditedSince(recording, s.workspace.Project()), false)
			for _, ref := range []asset.Ref{sentry, drill, {Kind: asset.KindBlackboard, Name: "sentry"}} {
				ops, err := refactor.Rename(names.New(s.workspace.Project(), nil), names.Target{Kind: names.Sort(ref.Kind), Name: ref.Name}, "new")
				must(t, err)
				must(t, s.workspace.Apply(workspace.Edit{Label: "Rename", Ops: ops}))
			}
			view := b.after(7 * time.Second)
			want(t, "the run", fmt.Sprint(view.Stale, view.Run.Name, view.Run.Source, view.State.Asset), fmt.Sprint("new", source.Kind, " new tree new"))
			want(t, "edited", s.EditedSince(recording, s.workspace.Project()), true)

			l := lab.Lab{Project: s.workspace.Project()}
			_, _, err = l.Draft(t.Context(), recording, 0)
			must(t, err)
			for range 2 { // the second is a fork of a fork
				must(t, b.Fork(t.Context()))
				want(t, "the divergence", b.soon().Fork.Divergence, nil)
			}

			must(t, b.Watch(wire.Cursor{Run: view.Run.ID, Step: new(0)}))
			must(t, b.Fork(t.Context()))
			must(t, b.Seek(wire.Seek{Time: new(0.5)}))
			want(t, "the tree in a fork from before the rename", b.soon().State.Asset.Name, "new")
		})
	}
}

func TestAnExpressionIsCheckedBeforeAnyRun(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		must(t, s.workspace.Put("Test", &asset.Blackboard{
			Header: asset.Header{Name: "other"}, Keys: []asset.Key{{Name: "alarm", Type: asset.Vector}, {Name: "foe", Type: asset.Entity}},
		}))
		check := func(expr string) error { return s.CheckBreakpoint(debugger.Breakpoint{Expr: expr}) }
		must(t, check("alarm && laps > 1"))
		must(t, check("distance(alarm, alarm) < 1"))
		wantError(t, check("distance(self, foe) < 1"), "only on vectors")
		wantError(t, check("lapse > 1"), `did you mean "laps"`)
	})
}

func TestBreakpointsOfANewerVersionAreLeftAlone(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		must(t, s.workspace.Store().SaveBreakpoints(99, []byte("future")))
		s.restart()
		wantError(t, s.SetBreakpoints([]debugger.Breakpoint{{ID: "e", On: debugger.OnError}}), "upgrade")
		_, data, err := s.workspace.Store().Breakpoints()
		must(t, err)
		want(t, "what is saved", string(data), "future")
	})
}

func TestBreakpointLimits(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		var most []debugger.Breakpoint
		for i := range playback.MaxBreakpoints {
			most = append(most, debugger.Breakpoint{ID: fmt.Sprint(i), On: debugger.OnError})
		}
		must(t, s.SetBreakpoints(most))
		wantError(t, s.SetBreakpoints([]debugger.Breakpoint{{ID: "more", On: debugger.OnError}}), "limit of 1000")
		long := debugger.Breakpoint{ID: "0", On: debugger.OnTrue, Expr: strings.Repeat("x", playback.MaxBreakpointBytes)}
		wantError(t, s.SetBreakpoints([]debugger.Breakpoint{long}), "limit of 16 KiB")
		want(t, "the number kept", len(s.browse().listed().Breakpoints), playback.MaxBreakpoints)
	})
}

func TestSavedRecordingOpensAfterARestart(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		b := s.browse()
		must(t, b.Start(wire.RunStart{Asset: drill, Speed: flatOut}))
		b.soon()
		must(t, b.Seek(wire.Seek{Agent: new(1), Time: new(1.3)}))
		live := b.soon()
		id, err := s.Save(live.Run.ID, "  the  alarm ")
		must(t, err)
		s.restart()

		b = s.browse()
		wantError(t, b.Watch(live.Cursor), "no longer kept")
		want(t, "its name", b.listed().Saved[0].Name, "the alarm")
		must(t, b.Watch(wire.Cursor{Run: id, Agent: 1, Step: live.Cursor.Step}))
		view := b.soon()
		want(t, "the moment", view.Moment, live.Moment)
		want(t, "Aim", statusOf(view, "attack/aim"), "running")

		s.breakOn("shout")
		must(t, b.Move(debugger.Move{Stride: debugger.Continue, Backward: true}))
		want(t, "the frame of the previous hit", b.soon().Stop.Frame, 70)

		must(t, s.Rename(id, "警报"))
		want(t, "its new name", b.soon().Run.Name, "警报")
		wantError(t, s.Rename(id, " "), "needs a name")
		must(t, s.Delete(id))
		want(t, "the number saved", len(b.listed().Saved), 0)
		wantError(t, b.Watch(wire.Cursor{Run: id}), "deleted")
	})
}

func TestExportAndImport(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		b := s.browse()
		must(t, b.Start(wire.RunStart{Asset: drill, Speed: flatOut}))
		_, file, err := s.Export(b.soon().Run.ID)
		must(t, err)

		elsewhere := newServer(t)
		_, err = elsewhere.Import("notes", []byte("not a recording"))
		wantError(t, err, "recording")
		tester := elsewhere.browse()
		for data, cut := range map[string]bool{string(file): false, string(file[:len(file)-3]): true} {
			id, err := elsewhere.Import("from a tester", []byte(data))
			must(t, err)
			must(t, tester.Watch(wire.Cursor{Run: id}))
			view := tester.soon()
			want(t, "whether it warns", view.Warning != "", cut)
			want(t, "it holds the run", cut || view.Moment.Frame == 239, true)
		}
		want(t, "the number saved", len(tester.listed().Saved), 2)
	})
}

func TestOldRunsMakeRoom(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		b := s.browse()
		var ids []string
		for range playback.MaxRuns + 1 {
			must(t, b.Start(wire.RunStart{Asset: sentry, Speed: 1}))
			ids = append(ids, b.soon().Run.ID)
		}
		wantError(t, b.Watch(wire.Cursor{Run: ids[0]}), "no longer kept")
		for _, id := range ids[1:] {
			other := s.browse()
			must(t, other.Watch(wire.Cursor{Run: id}))
			want(t, "whether it ended", other.soon().Ended, id != ids[len(ids)-1])
		}
		wantError(t, b.Start(wire.RunStart{Asset: sentry, Speed: 1}), "limit of 6")
	})
}
