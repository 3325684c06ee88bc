package debugger_test

import (
	"bytes"
	"errors"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
)

var counter = tree("main", `
top Sequence
	inner Sequence
		?again Loop
		add Set {'params':{'key':'count','value':{'expr':'count + 1'}}}`)

func TestTheOldestPartGoesFirst(t *testing.T) {
	const limit = 256 << 10
	h := start(t, 10, debugger.Options{Cap: limit}, counter)
	for frame := range 1500 {
		if h.runTo(frame); h.rec.Extent().Bytes > limit {
			t.Fatalf("in frame %d it holds %d bytes", frame, h.rec.Extent().Bytes)
		}
	}
	extent := h.rec.Extent()
	if extent.First.Frame == 0 || extent.Last.Frame != 1499 || extent.Bytes < limit/2 {
		t.Fatalf("the extent is %+v", extent)
	}
	first := h.state(9, 0)
	equal(t, "the count at the start", string(keyOf(first, "count").Value), strconv.Itoa(extent.First.Frame))
	equal(t, "the step that top began at", partOf(h.state(9, end), "top").Step, -1)
	why, err := h.rec.Why(9, end, "top")
	if err != nil || !strings.Contains(why.String(), "since before the recording's start") {
		t.Errorf("why gives %q, %v", why, err)
	}
}

func TestElapsedTimeReachesFarBack(t *testing.T) {
	h := one(t, "top Sequence\n\tinner Sequence\n\t\t?again Loop"+numbered("\n\t\tn# Finish", 40))
	h.runTo(1000)
	near(t, "the time in top", partOf(h.state(0, end), "top").Elapsed, 100)
}

// Under -race, this also shows that no buffer is reused while a reader has it.
func TestReadersSeeWholeStatesWhileBuffersAreReused(t *testing.T) {
	h := start(t, 10, debugger.Options{Cap: 64 << 10}, counter)
	h.runTo(0)
	var readers sync.WaitGroup
	done := make(chan struct{})
	for agent := range 2 {
		readers.Go(func() {
			for {
				select {
				case <-done:
					return
				default:
				}
				state, err := h.rec.State(agent, end)
				if got := string(keyOf(state, "count").Value); err != nil || got != strconv.Itoa(state.Frame+1) {
					t.Errorf("in frame %d the count is %s (%v)", state.Frame, got, err)
				}
				h.rec.Counts(end)
				h.rec.Profile(-1)
				h.rec.Steps(debugger.StepQuery{Agent: -1, To: end, Limit: 5})
			}
		})
	}
	h.runTo(1000)
	close(done)
	readers.Wait()
}

func TestAGameThatWritesBetweenFramesStillDropsItsPast(t *testing.T) {
	h := start(t, 10, debugger.Options{Cap: 64 << 10}, counter)
	for frame := range 500 {
		if err := h.world.Agent(0).Set("enemy", runtime.ValueOf(frame%2 == 0)); err != nil {
			t.Fatal(err)
		}
		h.Poll()
		h.world.Tick(tick)
	}
	if extent := h.rec.Extent(); extent.First.Frame == 0 {
		t.Errorf("the extent is %+v", extent)
	}
}

func TestLoadingASavedGameBeginsTheRecordingAnew(t *testing.T) {
	var file bytes.Buffer
	h := start(t, 2, debugger.Options{File: &file}, counter)
	h.runTo(9)
	saved, err := h.world.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	h.SetBreakpoints([]debugger.Breakpoint{{On: debugger.OnChange, Key: "enemy"}})
	h.runTo(30)
	if err := h.world.Restore(saved); err != nil {
		t.Fatal(err)
	}
	h.timeline = map[int]string{15: appears}
	h.runTo(20)
	equal(t, "the stop", h.line(h.Status().Stop), "15 enemy = true")
	equal(t, "the first frame", h.rec.Extent().First.Frame, 10)
	equal(t, "the count", string(keyOf(h.state(1, h.rec.AtFrame(12).Step), "count").Value), "13")
	if err := h.Close(); err == nil || open(t, file.Bytes()).Extent().Last.Frame != 30 {
		t.Errorf("the file does not end at the load (%v)", err)
	}
}

func TestADumpHoldsTheLastMinuteWithItsPictures(t *testing.T) {
	var h *host
	h = start(t, 30, debugger.Options{Picture: func() picture.Picture {
		return picture.Picture{Things: []picture.Shape{{Kind: picture.Circle, X: float64(h.world.Frame() - 1)}}}
	}}, counter)
	h.runTo(1200)
	var file bytes.Buffer
	if err := h.Dump(&file); err != nil {
		t.Fatal(err)
	}
	dump := open(t, file.Bytes())
	if extent := dump.Extent(); extent.First.Frame > 600 || extent.First.Frame < 400 || extent.Last.Frame != 1200 {
		t.Errorf("the extent is %+v", extent)
	}
	drawn, _ := dump.Picture(dump.AtFrame(900).Step)
	equal(t, "the picture's frame", drawn.Things[0].X, 900)
	_, forkable := dump.Snapshot(end)
	equal(t, "forkable", forkable, false)
}

func TestClosingLetsAPausedWorldGo(t *testing.T) {
	h := one(t, guard(""))
	h.SetBreakpoints([]debugger.Breakpoint{{On: debugger.OnEnter, Part: inMain("top")}})
	h.runTo(1)
	waiting := h.Cue(cue(t, appears))
	if err := h.Close(); err != nil {
		t.Fatal(err)
	}
	if !errors.Is(<-waiting, debugger.ErrClosed) || !errors.Is(<-h.Cue(cue(t, appears)), debugger.ErrClosed) {
		t.Error("a late command was not refused")
	}
	equal(t, "the rest of the frame", h.world.Tick(tick), runtime.Done)
	equal(t, "what the recording shows", partOf(h.state(0, end), "top").Status, "running")
}
