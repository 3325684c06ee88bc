package debugger_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/assettest"
	"github.com/espalier-bt/espalier/internal/randomtree"
)

const fileHead = "ESPALIER RECORDING\x1a"

func open(t testing.TB, file []byte) *debugger.Recording {
	t.Helper()
	r, err := debugger.Open(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func save(t testing.TB, r *debugger.Recording) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := r.Save(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// eventful records a run with hits, a designer's cue, an edit and snapshots.
func eventful(t testing.TB, file io.Writer, frames int) *host {
	snapshot := func() ([]byte, error) { return []byte("snapshot"), nil }
	h := start(t, 2, debugger.Options{File: file, Snapshot: snapshot}, patrol...)
	h.SetBreakpoints([]debugger.Breakpoint{{On: debugger.OnEnter, Part: inMain("rest"), LogOnly: true}})
	h.runTo(2)
	h.must(h.Cue(cue(t, appears)))
	h.runTo(6)
	h.must(h.Reload(h.world.Project().With(assettest.Project(t, tree("hunt", "moves Sequence\n\tswing Finish")).All()...)))
	h.runTo(frames)
	return h
}

// answers asks every kind of question about a step.
func answers(r *debugger.Recording, agent, step int) []any {
	state, _ := r.State(agent, step)
	table, _ := r.Agents(debugger.AgentQuery{Step: step, Expr: "count >= 0"})
	picture, _ := r.Picture(step)
	all := []any{
		state, table, picture, r.Counts(step), r.Profile(-1), r.Profile(agent), r.History(agent, "alarm", 0, step, 0), r.History(agent, "enemy", 0, step, 0),
		r.Steps(debugger.StepQuery{Agent: agent, To: step}), r.Steps(debugger.StepQuery{Agent: -1, To: step}), r.CueAfter(step),
		r.Timeline(debugger.TimelineQuery{Agent: agent, To: state.Time, Keys: []string{"count"}}),
	}
	for _, part := range append(state.Parts, debugger.PartState{}, debugger.PartState{Part: debugger.Part{Path: "chase"}}) {
		why, _ := r.Why(agent, step, part.Path)
		all = append(all, why)
	}
	breakpoints := []debugger.Breakpoint{{On: debugger.OnTrue, Expr: "count > 2", HitCount: 2}, {On: debugger.OnAbort, Part: inMain("seen")}}
	for _, stride := range []debugger.Stride{debugger.Into, debugger.Over, debugger.Out, debugger.OutOfTree, debugger.OneFrame, debugger.ToPart, debugger.Continue} {
		for _, backward := range []bool{false, true} {
			all = append(all, r.Move(step, debugger.Move{Stride: stride, Backward: backward, Agent: agent, Part: inMain("rest")}, breakpoints))
		}
	}
	return all
}

func TestAFileAnswersAsTheLiveRecordingDoes(t *testing.T) {
	var streamed bytes.Buffer
	h := eventful(t, &streamed, 120)
	if err := h.Close(); err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string][]byte{"streamed": streamed.Bytes(), "saved": save(t, h.rec), "saved twice": save(t, open(t, save(t, h.rec)))} {
		r := open(t, file)
		equal(t, name+": the warning", r.Warning(), "")
		equal(t, name+": the trace", traceOf(t, r), traceOf(t, h.rec))
		for _, frame := range []int{0, 4, 7, 120} {
			step := r.AtFrame(frame).Step
			if diff := cmp.Diff(answers(h.rec, 1, step), answers(r, 1, step)); diff != "" {
				t.Errorf("%s, frame %d: %s", name, frame, diff)
			}
		}
		early, _ := r.Snapshot(0)
		late, _ := r.Snapshot(end)
		equal(t, name+": the snapshot", string(late.Data), "snapshot")
		equal(t, name+": the inputs after the first", len(early.Inputs), 2)
		equal(t, name+": the edited tree's nodes", len(late.Project.Tree("hunt").Nodes), 3)
	}
}

// Every later version must open this file. Never make it again.
func TestARecordingOfFormat1StillOpens(t *testing.T) {
	file, err := os.ReadFile("testdata/format1.esprec")
	if err != nil {
		t.Fatal(err)
	}
	trace, err := os.ReadFile("testdata/format1.trace")
	if err != nil {
		t.Fatal(err)
	}
	r := open(t, file)
	equal(t, "the warning", r.Warning(), "")
	equal(t, "the trace", traceOf(t, r), string(trace))
	why, err := r.Why(1, r.AtFrame(4).Step, "rest")
	if err != nil || !strings.Contains(why.String(), "enemy became true in frame 3, written by the designer") {
		t.Errorf("why gives %q, %v", why, err)
	}
	equal(t, "the edited tree's nodes", len(r.Inputs()[1].Project.Tree("hunt").Nodes), 3)
}

func TestAFileThatWasCutShortOpensUpToTheCut(t *testing.T) {
	h := eventful(t, nil, 300)
	file, whole := save(t, h.rec), traceOf(t, h.rec)
	reached := 0
	for size := 0; size < len(file); size += 1 + size/40 {
		r, err := debugger.Open(bytes.NewReader(file[:size]))
		if err != nil {
			if reached > 0 {
				t.Fatalf("%d bytes give %v", size, err)
			}
			continue
		}
		trace := traceOf(t, r)
		if !strings.HasPrefix(whole, trace) || len(trace) < reached || !strings.Contains(r.Warning(), "cut short") {
			t.Fatalf("%d bytes give %d of the trace, with the warning %q", size, len(trace), r.Warning())
		}
		reached = len(trace)
	}
	if reached < len(whole)*3/4 {
		t.Errorf("nearly all of the file gives %d of %d bytes of the trace", reached, len(whole))
	}

	file[len(file)*9/10] ^= 0x10
	if r := open(t, file); r.Warning() == "" || !strings.HasPrefix(whole, traceOf(t, r)) {
		t.Errorf("a damaged file has the warning %q", r.Warning())
	}
}

func TestAFileIsWrittenAsTheRunGoes(t *testing.T) {
	var file bytes.Buffer
	eventful(t, &file, 100)
	if last := open(t, file.Bytes()).Extent().Last.Frame; last < 90 {
		t.Errorf("a crash after frame 100 leaves frames up to %d", last)
	}
}

type fullDisk struct{}

var errFull = errors.New("no space left")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestAFileThatCannotBeWrittenLeavesTheRunAlone(t *testing.T) {
	h := eventful(t, fullDisk{}, 20)
	equal(t, "the last frame", h.rec.Extent().Last.Frame, 20)
	if err := h.Close(); !errors.Is(err, errFull) {
		t.Errorf("closing gives %v", err)
	}
}

func TestOpenRefusesWhatItCannotRead(t *testing.T) {
	block := append(binary.LittleEndian.AppendUint64(nil, 1<<32|1<<20), 0)
	for want, file := range map[string]string{
		"not an Espalier recording":  `{"format": 1}`,
		"upgrade":                    fileHead + "\x02",
		"before its first frame":     fileHead + "\x01",
		"limit of 1024 MiB decompre": fileHead + "\x01" + strings.Repeat(string(block), 2000),
	} {
		if _, err := debugger.Open(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func askEverything(t *testing.T, r *debugger.Recording) {
	extent := r.Extent()
	for _, step := range []int{extent.First.Step/2 + extent.Last.Step/2, end} {
		answers(r, 0, step)
	}
	same := r
	if difference, differs := r.Compare(same); differs {
		t.Errorf("it differs from itself: %+v", difference)
	}
	traceOf(t, r)
}

func FuzzOpen(f *testing.F) {
	f.Add(save(f, eventful(f, nil, 8).rec))
	f.Fuzz(func(t *testing.T, file []byte) {
		if r, err := debugger.Open(bytes.NewReader(file)); err == nil {
			askEverything(t, r)
		}
	})
}

// sampleRecords returns the records of runs that have every kind of event.
func sampleRecords(t testing.TB) (samples [][]byte) {
	hosts := []*host{eventful(t, nil, 8)}
	for _, c := range whyCases {
		if c.part != "n50" {
			hosts = append(hosts, c.run(t))
		}
	}
	for _, h := range hosts {
		records, err := debugger.Records(save(t, h.rec))
		if err != nil {
			t.Fatal(err)
		}
		samples = append(samples, records)
	}
	return samples
}

func FuzzRecords(f *testing.F) {
	for _, records := range sampleRecords(f) {
		f.Add(records)
	}
	f.Fuzz(func(t *testing.T, records []byte) {
		if r, err := debugger.FromRecords(bytes.NewReader(records)); err == nil {
			askEverything(t, r)
		}
	})
}

// A fuzzer mostly breaks the JSON. This changes only numbers, of events and of outlines, so that the file still opens.
func TestAFileWithWrongNumbersAnswersWithoutCrashing(t *testing.T) {
	samples, opened := sampleRecords(t), 0
	for seed := range randomtree.Seeds(300) {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		records := bytes.Clone(samples[seed%len(samples)])
		outline := bytes.Index(records, []byte(`"outline"`))
		for changes := 1 + random.IntN(3); changes > 0; {
			switch b := &records[outline+random.IntN(len(records)-outline)]; {
			case *b > 0 && *b < 32 || *b == 0 && random.IntN(8) == 0:
				*b, changes = byte(random.IntN(1+random.IntN(28))), changes-1
			case *b >= '0' && *b <= '9':
				*b, changes = byte('0'+random.IntN(10)), changes-1
			}
		}
		if r, err := debugger.FromRecords(bytes.NewReader(records)); err == nil {
			opened++
			askEverything(t, r)
		}
	}
	if opened == 0 {
		t.Error("none of the files opened")
	}
}
