package workspace

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/edit"
	"github.com/espalier-bt/espalier/internal/store"
)

// The folder is polled, which also works on network drives and in containers.
const (
	pollInterval = 250 * time.Millisecond
	// settleTime is how long files must lie still to be believed: git removes a file before it writes it.
	settleTime = 100 * time.Millisecond
)

// folder keeps a project folder and the database in step. Each asset is compared
// on both sides with its base, which is what it was when they last agreed.
type folder struct {
	workspace *Workspace
	disk      disk
	// base is by folded name, as are all maps of assets here.
	base   map[asset.Ref]asset.Asset
	edited chan struct{}
	// failed is what went wrong in the last pass, and notices are what a designer should know of earlier ones.
	failed, notices asset.Problems

	mu       sync.Mutex
	renames  []edit.Op
	problems asset.Problems
}

func openFolder(w *Workspace, dir string) (*folder, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o755)
	}
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("the project folder cannot be used: %w", err)
	}
	base, err := w.store.Synced(dir)
	if err != nil {
		return nil, err
	}
	f := &folder{workspace: w, disk: disk{dir: dir, homes: map[asset.Ref]string{}}, base: folded(base), edited: make(chan struct{}, 1)}
	f.disk.load(f.disk.scan())
	f.reconcile()
	_, err = w.Watch(Watcher{Commit: f.noteCommit})
	return f, err
}

func (f *folder) noteCommit(c Commit) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, op := range c.Ops {
		if op.Op == edit.Rename {
			f.renames = append(f.renames, op)
		}
	}
	wake(f.edited)
}

// troubles returns the files that cannot be read or written, and what has been set aside.
func (f *folder) troubles() asset.Problems {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.problems)
}

func (f *folder) keepInStep(ctx context.Context) {
	for pause := pollInterval; ctx.Err() == nil; {
		edited := false
		select {
		case <-ctx.Done():
		case <-f.edited:
			edited = true
		case <-time.After(pause):
		}
		began := time.Now()
		files := f.disk.scan()
		pause = max(pollInterval, 20*time.Since(began))
		if reloaded := f.refresh(files); edited || reloaded || f.failed != nil {
			f.reconcile()
		}
	}
	f.refresh(f.disk.scan())
	f.reconcile()
}

// refresh reads the folder again if it has changed, and reports whether it did.
func (f *folder) refresh(files stamps) bool {
	if !f.disk.isStale(files) {
		return false
	}
	// A file that never lies still, such as a log, must not hold up the rest.
	for range 20 {
		if f.disk.stamps.equal(files) {
			break
		}
		time.Sleep(settleTime)
		last := files
		if files = f.disk.scan(); files.equal(last) {
			break
		}
	}
	f.disk.load(files)
	return true
}

func (f *folder) reconcile() {
	f.failed = nil
	p := f.plan()
	if err := f.pull(&p); err != nil {
		f.fail("", "the folder's changes cannot be brought in: %v", err)
	}
	f.push(&p)
	if err := f.agree(p.agreed); err != nil {
		f.fail("", "%v", err)
	}
	f.publish(p.ours)
	// What was merged or set aside has yet to be written.
	if len(p.pull) > 0 && f.failed == nil {
		f.reconcile()
	}
}

func (f *folder) pull(p *plan) error {
	if len(p.pull) == 0 {
		return nil
	}
	var notices asset.Problems
	err := f.workspace.replace("Changed in the folder", func(present map[asset.Ref]asset.Asset) error {
		for key, theirs := range p.pull {
			if present[key] != p.ours[key] {
				delete(p.pull, key) // it has been edited since, and the next pass is on its way
			} else {
				put(present, key, theirs)
			}
		}
		for _, ours := range p.setAside {
			if p.pull[fold(ours.Ref())] == nil {
				continue
			}
			kept := asset.Clone(ours)
			kept.Head().Name = freeName(present, ours.Ref(), "from-editor")
			present[fold(kept.Ref())] = kept
			notices = append(notices, asset.Problem{
				Severity: asset.Warning, Code: "set-aside", Asset: kept.Ref(),
				Message: fmt.Sprintf("%s was changed both in the folder and in the editor; this copy is the editor's. Take what you need from it, then delete it", ours.Ref()),
			})
		}
		return nil
	})
	if err != nil {
		return err
	}
	for key := range p.pull {
		p.agreed[key] = f.disk.assets[key]
	}
	f.notices, p.ours = append(f.notices, notices...), folded(f.workspace.Project())
	return nil
}

func (f *folder) push(p *plan) {
	f.mu.Lock()
	for _, op := range f.renames {
		f.disk.homes[fold(asset.Ref{Kind: op.Asset.Kind, Name: op.To})] = f.disk.homes[fold(op.Asset)]
	}
	f.renames = nil
	f.mu.Unlock()
	failed := map[string]bool{}
	f.disk.save(p.push, func(key asset.Ref, file string, err error) {
		switch {
		case err == nil:
			p.agreed[key] = p.push[key]
		case !errors.Is(err, errChanged) && !failed[file]:
			failed[file] = true
			f.fail(file, "cannot be written, so the change is only in the database: %v", err)
		}
	})
}

// agree makes one object of each asset that is equal on all three sides, which later passes compare at no cost.
func (f *folder) agree(agreed map[asset.Ref]asset.Asset) error {
	var files []store.File
	for key, a := range agreed {
		switch {
		case same(a, f.base[key]):
		case a == nil:
			files = append(files, store.File{Ref: key})
		default:
			files = append(files, store.File{Ref: key, Body: asset.Marshal(a)})
		}
	}
	if len(files) > 0 {
		if err := f.workspace.store.SetSynced(f.disk.dir, files); err != nil {
			return err
		}
	}
	for key, a := range agreed {
		put(f.base, key, a)
		put(f.disk.assets, key, a)
	}
	return nil
}

func put(assets map[asset.Ref]asset.Asset, key asset.Ref, a asset.Asset) {
	if assets[key] = a; a == nil {
		delete(assets, key)
	}
}

func (f *folder) fail(file, format string, args ...any) {
	f.failed = append(f.failed, asset.Problem{Severity: asset.Error, Code: "folder", File: file, Message: fmt.Sprintf(format, args...)})
}

func (f *folder) publish(present map[asset.Ref]asset.Asset) {
	f.notices = slices.DeleteFunc(f.notices, func(p asset.Problem) bool { return present[fold(p.Asset)] == nil })
	problems := slices.Concat(f.disk.broken, f.failed, f.notices)
	slices.SortStableFunc(problems, func(a, b asset.Problem) int { return strings.Compare(a.File, b.File) })
	f.mu.Lock()
	old := f.problems
	f.problems = problems
	f.mu.Unlock()
	for _, p := range problems {
		if !slices.Contains(old, p) {
			f.workspace.options.Logger.Warn("the project folder needs attention", "problem", p.String())
		}
	}
	if !slices.Equal(old, problems) {
		wake(f.workspace.recheck)
	}
}
