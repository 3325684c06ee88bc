// Package workspace is the application behind the routes and the commands: it
// puts edits in one order, commits them, tells whoever is watching, checks the
// project, and keeps a folder in step.
package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/store"
	"github.com/espalier-bt/espalier/runtime"
)

const (
	defaultDB     = "espalier.db"
	privateFolder = ".espalier"
)

// Options say where a project is kept, and which node types it can use.
type Options struct {
	// DB is the database's file, which is made if it is missing. By default it
	// is espalier.db, or with a Dir, a file in a hidden folder there that git ignores.
	DB string
	// Dir, if given, is a project folder to keep in step with the database.
	Dir string
	// Library has the node types that are written in Go: only the built-ins, if nil.
	Library *runtime.Library
	// Examples fill a new database, unless there is a Dir.
	Examples []asset.Asset
	// Logger is silent if nil.
	Logger *slog.Logger
}

// Workspace is an open project. It is safe for concurrent use.
type Workspace struct {
	options Options
	store   *store.Store
	project atomic.Pointer[asset.Project]
	folder  *folder
	// recheck wakes the checker.
	recheck chan struct{}
	stop    context.CancelFunc
	workers sync.WaitGroup

	// mu puts edits in one order, in which watchers also hear of them.
	mu       sync.Mutex
	closed   bool
	watchers map[*Watcher]struct{}
	report   Report
	encoder  encoder
	// renamed leads an edit that crossed a rename to its asset.
	renamed map[asset.Ref]asset.Ref
}

// Watcher hears of what happens to a project. Any field may be nil. Each is
// called while edits wait, so it must return at once and must not edit.
type Watcher struct {
	// Client names the page that is watching, if it is one.
	Client string
	// Begin gets the project as watching begins, and the number of Client's last edit.
	Begin func(project *asset.Project, applied int)
	// Commit gets each later edit once it is saved.
	Commit func(Commit)
	// Report gets the latest report as watching begins, and each that differs after it.
	Report func(Report)
}

// Open opens a project. With a Dir, the two are in step when it returns.
func Open(options Options) (*Workspace, error) {
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	if options.Library == nil {
		options.Library = runtime.NewLibrary()
	}
	if info, err := os.Stat(options.Dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; a project is the folder that holds it", options.Dir)
	}
	if options.DB == "" && options.Dir != "" {
		options.DB = filepath.Join(options.Dir, privateFolder, defaultDB)
		defer ignoreInGit(filepath.Dir(options.DB))
	}
	db, err := store.Open(cmp.Or(options.DB, defaultDB))
	if err != nil {
		return nil, err
	}
	w := &Workspace{
		options: options, store: db, recheck: make(chan struct{}, 1),
		watchers: map[*Watcher]struct{}{}, renamed: map[asset.Ref]asset.Ref{}, encoder: encoder{},
	}
	if err := w.load(); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	ctx, stop := context.WithCancel(context.Background())
	w.stop = stop
	w.workers.Go(func() { w.keepChecking(ctx) })
	if w.folder != nil {
		w.workers.Go(func() { w.folder.keepInStep(ctx) })
	}
	return w, nil
}

// ignoreInGit does its best: a database that git lists as new does no harm.
func ignoreInGit(dir string) {
	_ = os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o644)
}

func (w *Workspace) load() error {
	project, err := w.store.Project()
	if err != nil {
		return err
	}
	w.project.Store(project)
	for _, tree := range asset.Each[*asset.Tree](project) {
		w.encoder.encode(tree) // so that the first edit is as quick as the rest
	}
	wake(w.recheck)
	if w.options.Dir != "" {
		w.folder, err = openFolder(w, w.options.Dir)
		return err
	}
	if isNew, err := w.store.IsNew(); err != nil || !isNew {
		return err
	}
	return w.Put("Example", w.options.Examples...)
}

// Close writes the last edits to the folder, if there is one, and closes the database.
func (w *Workspace) Close() error {
	w.stop()
	w.workers.Wait()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return nil
	}
	w.closed = true
	return w.store.Close()
}

// Project returns the project as last committed.
func (w *Workspace) Project() *asset.Project { return w.project.Load() }

// Library returns the node types that are written in Go.
func (w *Workspace) Library() *runtime.Library { return w.options.Library }

// Store is for breakpoints, recordings and history. Assets change only through the workspace.
func (w *Workspace) Store() *store.Store { return w.store }

// Watch starts telling a watcher what happens, until stop is called.
func (w *Workspace) Watch(watcher Watcher) (stop func(), err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if watcher.Begin != nil {
		applied, err := w.applied(watcher.Client)
		if err != nil {
			return nil, err
		}
		watcher.Begin(w.Project(), applied)
	}
	if watcher.Report != nil {
		watcher.Report(w.report)
	}
	w.watchers[&watcher] = struct{}{}
	return func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.watchers, &watcher)
	}, nil
}

// Subscribe gives each committed project to changed, under the rules of a [Watcher], until stop is called.
func (w *Workspace) Subscribe(changed func(*asset.Project)) (stop func()) {
	stop, _ = w.Watch(Watcher{Commit: func(c Commit) { // only Begin can fail
		if len(c.Ops) > 0 {
			changed(c.Project)
		}
	}})
	return stop
}

func (w *Workspace) applied(client string) (int, error) {
	if client == "" {
		return 0, nil
	}
	return w.store.Applied(client)
}

// wake leaves a signal for a worker, unless one is waiting already.
func wake(worker chan<- struct{}) {
	select {
	case worker <- struct{}{}:
	default:
	}
}

// folded returns a project's assets by the form in which names are compared.
func folded(p *asset.Project) map[asset.Ref]asset.Asset {
	assets := map[asset.Ref]asset.Asset{}
	for _, a := range p.All() {
		assets[fold(a.Ref())] = a
	}
	return assets
}

func fold(ref asset.Ref) asset.Ref { return asset.Ref{Kind: ref.Kind, Name: asset.FoldName(ref.Name)} }

func projectOf(assets map[asset.Ref]asset.Asset) *asset.Project {
	return asset.NewProject(slices.Collect(maps.Values(assets))...)
}
