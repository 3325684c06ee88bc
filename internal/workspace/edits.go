package workspace

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/edit"
	"github.com/espalier-bt/espalier/internal/store"
	"github.com/espalier-bt/espalier/internal/text"
)

const (
	maxAssets     = 10_000
	maxLabelBytes = 200
)

// ErrClosed is returned for an edit that comes while the server is stopping.
var ErrClosed = errors.New("the server is stopping")

// Edit is a page's edit. One whose Seq has been applied is not applied again.
type Edit struct {
	Client string
	Seq    int
	Label  string
	Ops    []edit.Op
}

// Commit is an edit that has been saved.
type Commit struct {
	edit.Result
	Client string
	Seq    int
}

// Apply applies an edit, and returns once it is on the disk and the watchers have heard.
func (w *Workspace) Apply(e Edit) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return ErrClosed
	}
	if applied, err := w.applied(e.Client); err != nil || e.Client != "" && e.Seq <= applied {
		return err
	}
	result, err := edit.Apply(w.Project(), w.followRenames(e.Ops))
	if err != nil {
		return err
	}
	return w.commit(store.Commit{Label: e.Label, Client: e.Client, Seq: e.Seq}, result)
}

// followRenames readdresses the ops of a page that had not yet heard of a rename.
func (w *Workspace) followRenames(ops []edit.Op) []edit.Op {
	ops = slices.Clone(ops)
	made := map[asset.Ref]bool{}
	for i, op := range ops {
		switch to, moved := w.renamed[op.Asset]; {
		case op.Op == edit.Create:
			made[op.Asset] = true
		case op.Op == edit.Rename && op.If != nil: // an undo gives way to the later name
		case moved && !made[op.Asset]:
			ops[i].Asset = to
		}
		if op.Op == edit.Rename {
			made[asset.Ref{Kind: op.Asset.Kind, Name: op.To}] = true
		}
	}
	return ops
}

// Put adds or replaces whole assets, each as a revision of its own.
func (w *Workspace) Put(label string, assets ...asset.Asset) error {
	return w.replace(label, func(present map[asset.Ref]asset.Asset) error {
		for _, a := range assets {
			key := fold(a.Ref())
			if other := present[key]; other != nil && other.Ref() != a.Ref() {
				return fmt.Errorf("there is already a %s called %q, and names must differ by more than case", key.Kind, other.Ref().Name)
			}
			saved, problems := asset.Parse("", asset.Marshal(a)) // as it will be after a restart
			if err := problems.Err(); err != nil {
				return err
			}
			present[key] = saved[0]
		}
		return nil
	})
}

// replace commits what change makes of the assets, which it gets by folded name.
func (w *Workspace) replace(label string, change func(map[asset.Ref]asset.Asset) error) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		return ErrClosed
	}
	assets := folded(w.Project())
	if err := change(assets); err != nil {
		return err
	}
	next := projectOf(assets)
	ops := edit.Diff(w.Project(), next)
	if len(ops) == 0 {
		return nil
	}
	return w.commit(store.Commit{Label: label, Alone: true}, edit.Result{Project: next, Ops: ops})
}

func (w *Workspace) commit(c store.Commit, result edit.Result) (err error) {
	c.Label = clip(c.Label)
	w.encoder.forget(result.Ops)
	defer func() {
		if err != nil {
			clear(w.encoder)
		}
	}()
	if err := w.describe(&c, result); err != nil {
		return err
	}
	if err := w.store.Save(c); err != nil {
		w.options.Logger.Error("an edit could not be saved", "error", err, "cause", errors.Unwrap(err))
		return err
	}
	w.project.Store(result.Project)
	w.noteRenames(c.Moves)
	for watcher := range w.watchers {
		if watcher.Commit != nil {
			watcher.Commit(Commit{result, c.Client, c.Seq})
		}
	}
	wake(w.recheck)
	return nil
}

func clip(label string) string {
	return strings.ToValidUTF8(label[:min(len(label), maxLabelBytes)], "")
}

// describe fills in what the store must do for an edit, and refuses one that passes a limit.
func (w *Workspace) describe(c *store.Commit, result edit.Result) error {
	var touched []asset.Ref
	seen, grows := map[asset.Ref]bool{}, false
	for _, op := range result.Ops {
		ref := op.Asset
		switch op.Op {
		case edit.Create:
			c.Moves, grows = append(c.Moves, store.Move{To: ref}), true
		case edit.Delete:
			c.Moves = append(c.Moves, store.Move{From: ref})
		case edit.Rename:
			ref.Name = op.To
			c.Moves = append(c.Moves, store.Move{From: op.Asset, To: ref})
		default:
		}
		if !seen[ref] && result.Project.Get(ref) != nil {
			seen[ref], touched = true, append(touched, ref)
		}
	}
	if grows && len(result.Project.All()) > maxAssets {
		return fmt.Errorf("the project would have more than the limit of %d assets", maxAssets)
	}
	for _, ref := range touched {
		a := result.Project.Get(ref)
		body := w.encoder.encode(a)
		if err := checkReadable(a, body); err != nil {
			return fmt.Errorf("%s cannot be saved: %w", ref, err)
		}
		c.Files = append(c.Files, store.File{Ref: ref, Body: body})
	}
	return nil
}

// checkReadable refuses what could not be read at the next start, or once it is
// exported. It parses nothing, since that would be nearly all of a large edit's time.
func checkReadable(a asset.Asset, body []byte) error {
	// A file's spaces and line breaks add less than half to it.
	if len(body) > asset.MaxFileBytes/2 && max(len(body), len(asset.Marshal(a))) > asset.MaxFileBytes {
		return text.TooLarge(asset.MaxFileBytes)
	}
	_, err := text.AssetLimits.Check(body)
	return err
}

func (w *Workspace) noteRenames(moves []store.Move) {
	for _, m := range moves {
		if none := (asset.Ref{}); m.From != none && m.To != none {
			for old, to := range w.renamed {
				if to == m.From {
					w.renamed[old] = m.To
				}
			}
			w.renamed[m.From] = m.To
		}
		delete(w.renamed, m.To)
	}
}
