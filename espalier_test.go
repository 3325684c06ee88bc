package espalier_test

import (
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/espalier-bt/espalier"
	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/internal/wire/wiretest"
	"github.com/espalier-bt/espalier/runtime"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// dither is not deterministic.
type dither struct{}

func (*dither) Start(*runtime.Context, *runtime.NoState) runtime.Status { return runtime.Running }

func (*dither) Tick(*runtime.Context, *runtime.NoState) runtime.Status {
	if rand.IntN(3) == 0 {
		return runtime.Succeeded
	}
	return runtime.Running
}

func treeEndingIn(id string) string {
	return `{"format": 1, "kind": "tree", "name": "idle", "nodes": [{"id": "root", "type": "Root"},
		{"id": "top", "type": "Sequence", "parent": "root"}, {"id": "dither", "type": "game.Dither", "parent": "top"},
		{"id": "` + id + `", "type": "Finish", "parent": "top", "x": 100}]}`
}

func newWorld(t *testing.T) *runtime.World {
	lib := runtime.NewLibrary()
	runtime.AddTask[dither, runtime.NoState](lib, "game.Dither", "Dither")
	assets, problems := asset.Parse("idle", []byte(treeEndingIn("first")))
	must(t, problems.Err())
	world := runtime.NewWorld(asset.NewProject(assets...), lib, runtime.Options{})
	_, err := world.Spawn(asset.Group{Tree: "idle"})
	must(t, err)
	return world
}

// playGame runs a game with its editor under /tools/ai, and returns that address.
func playGame(t *testing.T, token string) string {
	world := newWorld(t)
	editor, err := espalier.Open(world, espalier.Options{DB: filepath.Join(t.TempDir(), "game.db"), Prefix: "/tools/ai", Token: token})
	must(t, err)
	server := httptest.NewServer(editor)
	var loop sync.WaitGroup
	loop.Go(func() {
		clock := time.NewTicker(time.Millisecond)
		defer clock.Stop()
		for ; t.Context().Err() == nil; <-clock.C {
			if editor.Ready() {
				world.Tick(time.Second / 60)
			}
		}
	})
	t.Cleanup(func() {
		loop.Wait()
		must(t, editor.Close())
		server.Close()
	})
	return server.URL + "/tools/ai"
}

func ask(t *testing.T, method, url, body string) int {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	must(t, err)
	request.Close = true
	response, err := http.DefaultTransport.RoundTrip(request)
	must(t, err)
	must(t, response.Body.Close())
	return response.StatusCode
}

func next[T any](t *testing.T, c *wiretest.Client, topic wire.Topic[T], wanted func(T) bool) T {
	t.Helper()
	for {
		news, err := wiretest.Next(c, topic)
		if must(t, err); wanted(news) {
			return news
		}
	}
}

func call[P, R any](t *testing.T, c *wiretest.Client, method wire.Method[P, R], params P) R {
	t.Helper()
	result, err := wiretest.Call(c, method, params)
	must(t, err)
	return result
}

func TestAGameThatIsNotDeterministicIsEditedStoppedAndExplained(t *testing.T) {
	address := playGame(t, "")
	c, _, err := wiretest.Join(address, "page")
	must(t, err)
	defer c.Close()
	types, err := wiretest.Next(c, wire.NodeTypes)
	if must(t, err); !slices.ContainsFunc(types, func(n asset.NodeType) bool { return n.Name == "game.Dither" }) {
		t.Error("the game's node type is not in the palette")
	}
	call(t, c, wire.WatchRun, wire.Cursor{}) // A page hears of runs from its first call about them.
	catalog := next(t, c, wire.RunCatalogs, func(c wire.RunCatalog) bool { return len(c.Runs) > 0 })
	call(t, c, wire.WatchRun, wire.Cursor{Run: catalog.Runs[0].ID})
	call(t, c, wire.SetBreakpoints, []debugger.Breakpoint{{ID: "b", On: debugger.OnEnter, Part: asset.PartRef{Kind: asset.KindTree, Name: "idle", ID: "edited"}}})
	if status := ask(t, http.MethodPut, address+"/api/assets/tree/idle", treeEndingIn("edited")); status >= 300 {
		t.Fatal("saving gave status", status)
	}

	hit := next(t, c, wire.RunViews, func(v *wire.RunView) bool { return v != nil && v.Stop != nil })
	why := call(t, c, wire.RunWhy, wire.WhyQuery{Step: hit.Moment.Step, Path: "edited"})
	if !strings.Contains(why.String(), "after “Dither” succeeded") || hit.Forkable {
		t.Errorf("forkable is %v, and the explanation: %v", hit.Forkable, why)
	}
	call(t, c, wire.MoveRun, debugger.Move{Stride: debugger.Into, Backward: true})
	back := next(t, c, wire.RunViews, func(v *wire.RunView) bool { return v.Stop != nil && v.Moment.Step < hit.Moment.Step })
	if back.Stop.Part.Label != "Dither" {
		t.Errorf("one step back is at %+v", back.Stop.Part)
	}
}

func TestATokenGuardsTheMountedEditor(t *testing.T) {
	address := playGame(t, "open-sesame")
	if status := ask(t, http.MethodGet, address+"/api/assets", ""); status != http.StatusUnauthorized {
		t.Error("with no token the status is", status)
	}
	if _, err := wiretest.Dial(address, nil); err == nil {
		t.Error("the websocket opened with no token")
	}
	c, err := wiretest.Dial(address, http.Header{"Authorization": {"Bearer open-sesame"}})
	must(t, err)
	c.Close()
}

func TestEditsNeedSomewhereToGo(t *testing.T) {
	if _, err := espalier.Open(newWorld(t), espalier.Options{}); err == nil || !strings.Contains(err.Error(), "Options.Dir or Options.DB") {
		t.Error(err)
	}
}
