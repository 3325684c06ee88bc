package web

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/examples"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/internal/wire/wiretest"
	"github.com/espalier-bt/espalier/picture"
)

func call[P, R any](tb testing.TB, c *wiretest.Client, method wire.Method[P, R], params P) R {
	tb.Helper()
	result, err := wiretest.Call(c, method, params)
	must(tb, err)
	return result
}

func viewWhere(tb testing.TB, c *wiretest.Client, wanted func(*wire.RunView) bool) *wire.RunView {
	tb.Helper()
	for {
		view, err := wiretest.Next(c, wire.RunViews)
		must(tb, err)
		if view != nil && wanted(view) {
			return view
		}
	}
}

func TestRecordingGoesOutAndInOverHTTP(t *testing.T) {
	s := newServer(t, Options{}, examples.Assets()...)
	c := join(t, listen(t, s), "page")
	call(t, c, wire.StartRun, wire.RunStart{Asset: asset.Ref{Kind: asset.KindScenario, Name: "door"}})
	ended := viewWhere(t, c, func(v *wire.RunView) bool { return v.Ended })
	id := call(t, c, wire.SaveRecording, wire.RunName{ID: ended.Run.ID, Name: `a "door"/门`})

	exported := ask(s, http.MethodGet, "/api/recordings/"+id, "")
	if name := exported.Header().Get("Content-Disposition"); name != "attachment; filename*=utf-8''a%20-door--%E9%97%A8.esprec" {
		t.Errorf("the file is offered as %s", name)
	}
	recording, err := debugger.Open(exported.Body)
	must(t, err)
	if last := recording.Extent().Last; last != ended.Moment {
		t.Errorf("the file ends at %v, and the run at %v", last, ended.Moment)
	}

	if answer := ask(s, http.MethodGet, "/api/recordings/saved-99", ""); answer.Code != http.StatusNotFound {
		t.Errorf("a missing recording gave status %d", answer.Code)
	}
	if answer := ask(s, http.MethodPost, "/api/recordings?name=x", "{}"); answer.Code != http.StatusBadRequest || !strings.Contains(answer.Body.String(), "recording") {
		t.Errorf("importing another kind of file gave %d %s", answer.Code, answer.Body)
	}
}

// BenchmarkWatching compares what a browser gets for one guard of 10 and for one
// of 10,000, over the first two seconds of the crowd. A second of watching is
// 30 views, and the questions that the page asks by default, as often as it asks them.
func BenchmarkWatching(b *testing.B) {
	for _, world := range []*picture.View{nil, {}} {
		b.Run(fmt.Sprint("world=", world != nil), func(b *testing.B) {
			var few, many float64
			for b.Loop() {
				few, many = bytesToWatch(b, 10, world), bytesToWatch(b, 10_000, world)
			}
			b.ReportMetric(few, "B/s@10")
			b.ReportMetric(many, "B/s@10000")
			b.ReportMetric(many/few, "ratio")
		})
	}
}

func bytesToWatch(b *testing.B, agents int, world *picture.View) float64 {
	const frames, viewsEachSecond, timelinesEachSecond, countsEachSecond = 120, 30, 6, 2
	project := asset.NewProject(examples.Assets()...)
	crowd := asset.Clone(project.Scenario("crowd"))
	crowd.Agents = crowd.Agents[:1]
	crowd.Agents[0].Count, crowd.Expect = &agents, nil
	s := newServer(b, Options{}, project.With(crowd).All()...)
	defer s.Close()
	c := join(b, listen(b, s), "page")
	call(b, c, wire.ViewWorld, wire.WorldView{View: world})
	call(b, c, wire.StartRun, wire.RunStart{Asset: crowd.Ref(), Paused: true})
	viewWhere(b, c, func(v *wire.RunView) bool { return v.Stop != nil })

	size := func(message any) int {
		data, err := wire.Encode(message)
		must(b, err)
		return len(data)
	}
	total := 0
	for frame := 1; frame <= frames; frame++ {
		call(b, c, wire.MoveRun, debugger.Move{Stride: debugger.OneFrame})
		view := viewWhere(b, c, func(v *wire.RunView) bool { return v.Stop != nil && v.Stop.Frame == frame })
		if (view.Picture != nil) != (world != nil) {
			b.Fatalf("frame %d has the picture %v", frame, view.Picture)
		}
		total += viewsEachSecond*size(view) +
			timelinesEachSecond*size(call(b, c, wire.RunTimeline, debugger.TimelineQuery{To: 10, Columns: 200})) +
			countsEachSecond*size(call(b, c, wire.RunCounts, wire.StepOf{Step: view.Moment.Step}))
	}
	return float64(total) / frames
}
