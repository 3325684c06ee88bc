package playback_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/picture"
)

func TestWorldKeepsItsSpeed(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		b := s.browse()
		must(t, b.Start(wire.RunStart{Asset: sentry, Speed: 1}))
		for _, speed := range []float64{0.1, 1, 4} {
			must(t, b.SetSpeed(speed))
			before := b.after(time.Second).Moment.Time
			if passed := b.after(4*time.Second).Moment.Time - before; math.Abs(passed/4/speed-1) > 0.06 {
				t.Errorf("at %v times, 4 s took the world %v s on", speed, passed)
			}
		}
		if err := b.SetSpeed(math.NaN()); err == nil {
			t.Error("a speed that is not a number was taken")
		}
	})
}

func TestScenarioRunsToItsEnd(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		b := s.browse()
		must(t, b.Start(wire.RunStart{Asset: drill, Speed: flatOut}))
		view := b.soon()
		want(t, "ended", view.Ended && !view.Running && !view.Past, true)
		want(t, "the frame", view.Moment.Frame, 239)
		if err := b.Change(asset.Cue{Restart: true}); err == nil || !strings.Contains(err.Error(), "ended") {
			t.Errorf("changing an ended run gave %v", err)
		}
		sent, _ := b.sent()
		b.after(time.Second)
		later, _ := b.sent()
		want(t, "the number of views of a still run", later, sent)
	})
}

func TestHitSelectsItsAgentInEveryBrowser(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		s.breakOn("shout")
		first, second := s.browse(), s.browse()
		must(t, first.Start(wire.RunStart{Asset: drill, Speed: 1}))
		must(t, second.Watch(wire.Cursor{Run: first.soon().Run.ID, Agent: 2, Step: new(0)}))
		for _, b := range []*browser{first, second} {
			view := b.after(2 * time.Second)
			want(t, "the stop", fmt.Sprint(view.Stop.Reason, view.Cursor.Agent, view.Moment.Frame), fmt.Sprint(debugger.Hit, 1, 70))
			want(t, "the step", view.Entry.Kind+" "+view.Entry.Part.ID, "enter shout")
			want(t, "paused in the present", !view.Running && !view.Past, true)
		}
		must(t, first.Move(onward))
		want(t, "the other browser follows", second.after(time.Second).Moment.Frame > 100, true)
	})
}

func TestSteppingBackShowsThenAndNow(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		s.breakOn("walk")
		b := s.browse()
		must(t, b.Start(wire.RunStart{Asset: sentry, Speed: 1}))
		hit := b.soon()
		want(t, "laps", valueOf(hit, "laps"), "1")
		for range 3 {
			must(t, b.Move(debugger.Move{Stride: debugger.Into, Backward: true}))
		}
		view := b.soon()
		want(t, "laps then", valueOf(view, "laps"), "0")
		want(t, "laps now", string(view.Now[1].Value), "1")
		want(t, "the place in the frame", view.Nth, hit.Nth-3)

		must(t, b.Move(onward))
		view = b.soon()
		want(t, "the step that Continue returns to", view.Moment.Step, hit.Moment.Step)
		want(t, "past", view.Past, false)
	})
}

func TestContinueFromThePastReplaysAndThenRunsOn(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		b := s.browse()
		must(t, b.Start(wire.RunStart{Asset: sentry, Speed: 1}))
		b.after(2 * time.Second)
		must(t, b.Pause())
		end := b.soon().Moment
		must(t, b.Seek(wire.Seek{Time: new(0.0)}))
		must(t, b.Move(onward))
		view := b.after(time.Second)
		if !view.Replaying || view.Running || view.Extent.Last != end || math.Abs(view.Moment.Time-1) > 0.1 {
			t.Fatalf("after 1 s of replay: %+v", view)
		}
		view = b.after(2 * time.Second)
		want(t, "running live", view.Running && !view.Past && view.Moment.Time > 2.5, true)
	})
}

func TestScrubbingLeavesTheWorldRunning(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		b := s.browse()
		must(t, b.Start(wire.RunStart{Asset: sentry, Speed: 1}))
		b.after(time.Second)
		must(t, b.Seek(wire.Seek{Time: new(0.5)}))
		view := b.after(time.Second)
		want(t, "the frame", view.Moment.Frame, 30)
		want(t, "the world goes on", view.Running && view.Past && view.Extent.Last.Time > 1.9, true)

		// A browser that connects again sends the cursor that it had.
		again := s.browse()
		b.leave()
		must(t, again.Watch(view.Cursor))
		want(t, "the moment", again.soon().Moment, view.Moment)
	})
}

func TestStepDoesNotWaitForASlowWorld(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		s.breakOn("walk")
		b := s.browse()
		must(t, b.Start(wire.RunStart{Asset: sentry, Speed: 0.1}))
		b.soon()
		must(t, b.Move(debugger.Move{Stride: debugger.Over}))
		view := b.soon()
		want(t, "the step", fmt.Sprint(view.Entry.Kind, " ", view.Moment.Frame), "exit 30")
	})
}

func TestStalledBrowserHoldsNothingUp(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		b := s.browse()
		b.ViewWorld(&picture.View{})
		must(t, b.Start(wire.RunStart{Asset: sentry, Speed: 1}))
		stall := make(chan struct{})
		b.mu.Lock()
		b.stall = stall
		b.mu.Unlock()
		b.after(10 * time.Second)
		if views, _ := b.sent(); views > 3 {
			t.Errorf("%d views were made for a browser that took none", views)
		}
		close(stall)
		want(t, "the world kept time", b.soon().Moment.Time >= 10, true)
		_, sceneries := b.sent()
		want(t, "the times that scenery was sent", sceneries, 1)
	})
}

func TestUnwatchedSimulationWaits(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		b := s.browse()
		must(t, b.Start(wire.RunStart{Asset: sentry, Speed: 1}))
		cursor := b.after(time.Second).Cursor
		must(t, b.Watch(wire.Cursor{}))
		want(t, "the view", b.after(time.Minute), nil)
		must(t, b.Watch(cursor))
		view := b.soon()
		want(t, "it goes on from where it was", view.Running && view.Moment.Time < 1.2, true)
	})
}

func TestEditsReachTheAgentsOnceTheyCompile(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		b := s.browse()
		must(t, b.Start(wire.RunStart{Asset: sentry, Speed: 1}))
		first := b.soon()
		s.editNode("walk", func(n *asset.Node) { n.Type = "game.Missing" })
		view := b.after(time.Second)
		if !strings.Contains(view.Stale, "game.Missing") || statusOf(view, "walk") == "" || view.State.Version != first.State.Version {
			t.Fatalf("after a broken edit: %q, %+v", view.Stale, view.State)
		}
		s.editNode("walk", func(n *asset.Node) { n.Type, n.Name = "Wait", "Stroll" })
		view = b.after(time.Second)
		want(t, "the warning", view.Stale, "")

		recording, err := b.Recording()
		must(t, err)
		for version, name := range map[int]string{first.State.Version: "Walk", view.State.Version: "Stroll"} {
			want(t, name+" is in its version", strings.Contains(string(asset.Marshal(recording.Project(version).Tree("sentry"))), `"`+name+`"`), true)
		}
	})
}

func TestChangesAreMadeAndMistakesExplained(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		b := s.browse()
		want(t, "moving with no run fails", b.Move(onward) != nil, true)
		must(t, b.Start(wire.RunStart{Asset: sentry, Speed: 1}))
		must(t, b.Change(asset.Cue{Set: asset.Values{"health": json.RawMessage("5")}}))
		want(t, "Flee", statusOf(b.soon(), "flee"), "running")
		if err := b.Change(asset.Cue{Set: asset.Values{"mana": json.RawMessage("5")}}); err == nil || !strings.Contains(err.Error(), "mana") {
			t.Errorf("setting an unknown key gave %v", err)
		}

		s.editNode("walk", func(n *asset.Node) { n.Type = "game.Missing" })
		for ref, text := range map[asset.Ref]string{drill: "game.Missing", {Kind: asset.KindTree, Name: "gone"}: "gone"} {
			if err := b.Start(wire.RunStart{Asset: ref}); err == nil || !strings.Contains(err.Error(), text) {
				t.Errorf("running %v gave %v", ref, err)
			}
		}
		want(t, "the first run goes on", b.soon().Running, true)
	})
}

// However a designer steps, scrubs and pauses, the run comes out the same.
func TestWanderingLeavesTheRunUnchanged(t *testing.T) {
	strides := []debugger.Stride{debugger.Into, debugger.Over, debugger.Out, debugger.OutOfTree, debugger.OneFrame, debugger.Continue}
	inBubble(t, func(t *testing.T, s *server) {
		b := s.browse()
		b.ViewWorld(&picture.View{})
		outcome := func(random *rand.Rand, gestures int) string {
			s.breakOn("count")
			must(t, b.Start(wire.RunStart{Asset: drill, Speed: 2}))
			for range gestures {
				switch random.IntN(6) {
				case 0:
					must(t, b.Seek(wire.Seek{Agent: new(random.IntN(4)), Time: new(random.Float64() * 4)}))
				case 1:
					must(t, b.Pause())
				default:
					must(t, b.Move(debugger.Move{Stride: strides[random.IntN(len(strides))], Backward: random.IntN(3) == 0}))
				}
				if view := b.soon(); view.Moment.Step > view.Extent.Last.Step || view.Past != (view.Cursor.Step != nil) {
					t.Fatalf("the cursor is astray: %+v", view)
				}
			}
			must(t, s.RemoveBreakpoints([]string{"count"}))
			b.soon()
			must(t, b.Move(onward))
			want(t, "ended", b.after(5*time.Second).Ended, true)
			recording, err := b.Recording()
			must(t, err)
			query := debugger.StepQuery{Agent: -1, To: math.MaxInt, Limit: 1000, Unfolded: true, Kinds: []string{"enter", "exit", "set", "abort"}}
			var lines strings.Builder
			for _, line := range recording.Steps(query) {
				fmt.Fprintln(&lines, line.Frame, line.Agent, line.Text)
			}
			return lines.String()
		}
		plain := outcome(nil, 0)
		want(t, "something happened", strings.Contains(plain, "Swing"), true)
		for seed := range uint64(8) {
			want(t, fmt.Sprint("the run with seed ", seed), outcome(rand.New(rand.NewPCG(seed, 1)), 40), plain)
		}
	})
}

// On the real clock, so that the loop and the viewer that starts it meet in many orders.
func TestFirstFrameNeverEscapesABreakpoint(t *testing.T) {
	s := newServer(t)
	s.breakOn("top")
	viewer := s.NewViewer()
	defer viewer.Close()
	for range 200 {
		must(t, viewer.Start(wire.RunStart{Asset: drill, Speed: flatOut}))
		recording, err := viewer.Recording()
		must(t, err)
		for len(recording.Steps(debugger.StepQuery{To: math.MaxInt, Kinds: []string{"enter"}, Limit: 1})) == 0 {
			runtime.Gosched()
		}
		want(t, "the frame", recording.Extent().Last.Frame, 0)
		hits := recording.Steps(debugger.StepQuery{To: math.MaxInt, Kinds: []string{"hit"}})
		want(t, "the number of hits", len(hits), 1)
	}
}
