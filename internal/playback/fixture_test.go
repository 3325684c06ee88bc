package playback_test

import (
	"context"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/playback"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/internal/workspace"
)

var (
	drill  = asset.Ref{Kind: asset.KindScenario, Name: "drill"}
	sentry = asset.Ref{Kind: asset.KindTree, Name: "sentry"}
	onward = debugger.Move{Stride: debugger.Continue}
)

const flatOut = 0

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func want[T comparable](t testing.TB, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s is %v, want %v", what, got, wanted)
	}
}

// server is a manager on a real database, which holds testdata/sentry.json.
type server struct {
	*playback.Manager
	t         testing.TB
	db        string
	workspace *workspace.Workspace
	browsers  []*browser
}

// inBubble runs a test on a fake clock, which moves only when every goroutine waits.
func inBubble(t *testing.T, test func(*testing.T, *server)) {
	synctest.Test(t, func(t *testing.T) { test(t, newServer(t)) })
}

func newServer(t testing.TB) *server {
	s := &server{t: t, db: filepath.Join(t.TempDir(), "espalier.db")}
	s.start()
	t.Cleanup(s.stop)
	project, problems := asset.LoadPath("testdata/sentry.json")
	must(t, problems.Err())
	must(t, s.workspace.Put("Test", project.All()...))
	return s
}

func (s *server) start() {
	w, err := workspace.Open(workspace.Options{DB: s.db})
	must(s.t, err)
	s.workspace, s.Manager = w, playback.New(w)
}

func (s *server) stop() {
	for _, b := range s.browsers {
		b.leave()
	}
	s.Close()
	must(s.t, s.workspace.Close())
}

func (s *server) restart() {
	s.stop()
	s.start()
}

func (s *server) breakOn(id string) {
	part := asset.PartRef{Kind: asset.KindTree, Name: "sentry", ID: id}
	must(s.t, s.SetBreakpoints([]debugger.Breakpoint{{ID: id, On: debugger.OnEnter, Part: part}}))
}

func (s *server) editNode(id string, edit func(*asset.Node)) {
	tree := asset.Clone(s.workspace.Project().Tree("sentry"))
	for i := range tree.Nodes {
		if tree.Nodes[i].ID == id {
			edit(&tree.Nodes[i])
		}
	}
	must(s.t, s.workspace.Put("Edit", tree))
}

// browser keeps the latest of what a viewer is sent.
type browser struct {
	*playback.Viewer
	leave func()

	mu        sync.Mutex
	view      *wire.RunView
	catalog   wire.RunCatalog
	views     int
	sceneries int
	// stall, while it is open, keeps the browser from taking another view.
	stall chan struct{}
}

func (s *server) browse() *browser {
	b := &browser{Viewer: s.NewViewer()}
	ctx, cancel := context.WithCancel(context.Background())
	locked := func(change func()) {
		b.mu.Lock()
		defer b.mu.Unlock()
		change()
	}
	screen := playback.Screen{
		Catalog: func(catalog wire.RunCatalog) { locked(func() { b.catalog = catalog }) },
		Scenery: func(wire.Scenery) { locked(func() { b.sceneries++ }) },
		View: func(view *wire.RunView) {
			var stall chan struct{}
			locked(func() { b.view, b.views, stall = view, b.views+1, b.stall })
			if stall != nil {
				select {
				case <-stall:
				case <-ctx.Done():
				}
			}
		},
	}
	var serving sync.WaitGroup
	serving.Go(func() { b.Serve(ctx, screen) })
	b.leave = sync.OnceFunc(func() {
		cancel()
		serving.Wait()
		b.Close()
	})
	s.browsers = append(s.browsers, b)
	return b
}

// after lets fake time pass, and returns what the browser then shows.
func (b *browser) after(d time.Duration) *wire.RunView {
	time.Sleep(d)
	synctest.Wait()
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.view
}

// soon is long enough for the next view.
func (b *browser) soon() *wire.RunView { return b.after(50 * time.Millisecond) }

func (b *browser) listed() wire.RunCatalog {
	b.soon()
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.catalog
}

func (b *browser) sent() (views, sceneries int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.views, b.sceneries
}

func valueOf(view *wire.RunView, key string) string {
	for _, k := range view.State.Keys {
		if k.Key == key {
			return string(k.Value)
		}
	}
	return ""
}

func statusOf(view *wire.RunView, path string) string {
	for _, p := range view.State.Parts {
		if p.Path == path {
			return p.Status
		}
	}
	return ""
}
