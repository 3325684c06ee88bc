package workspace_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/assettest"
	"github.com/espalier-bt/espalier/internal/editor/edit"
	"github.com/espalier-bt/espalier/internal/wire/wiretest"
	"github.com/espalier-bt/espalier/internal/workspace"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const small = `{'kind':'tree','name':'main','nodes':[
	{'id':'root','type':'Root','x':0,'y':0},
	{'id':'top','type':'Sequence','parent':'root','x':0,'y':100},
	{'id':'wait','type':'Wait','parent':'top','x':0,'y':200}]}`

var mainTree = asset.Ref{Kind: asset.KindTree, Name: "main"}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func open(tb testing.TB, options workspace.Options) *workspace.Workspace {
	tb.Helper()
	if options.DB == "" && options.Dir == "" {
		options.DB = filepath.Join(tb.TempDir(), "test.db")
	}
	w, err := workspace.Open(options)
	check(tb, err)
	tb.Cleanup(func() { check(tb, w.Close()) })
	return w
}

func apply(t *testing.T, w *workspace.Workspace, ops string) {
	t.Helper()
	check(t, w.Apply(workspace.Edit{Ops: wiretest.Ops(t, "["+ops+"]")}))
}

// eventually waits for what happens in the background. Its deadline only ends a test that would hang.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	ticks, deadline := time.Tick(5*time.Millisecond), time.After(time.Minute)
	for !holds() {
		select {
		case <-ticks:
		case <-deadline:
			t.Fatal("never happened: ", what)
		}
	}
}

func hasProblem(w *workspace.Workspace, words string) func() bool {
	return func() (found bool) {
		stop, _ := w.Watch(workspace.Watcher{Report: func(r workspace.Report) { found = strings.Contains(r.Problems.Error(), words) }})
		stop()
		return found
	}
}

func holds(w *workspace.Workspace, name, words string) bool {
	tree := w.Project().Tree(name)
	return tree != nil && strings.Contains(string(asset.Marshal(tree)), words)
}

func TestExamplesFillOnlyANewDatabase(t *testing.T) {
	options := workspace.Options{DB: filepath.Join(t.TempDir(), "a.db"), Examples: assettest.Project(t, small).All()}
	w := open(t, options)
	if w.Project().Get(mainTree) == nil {
		t.Fatal("no examples")
	}
	apply(t, w, `{'op':'delete'}`)
	check(t, w.Close())
	if open(t, options).Project().Get(mainTree) != nil {
		t.Error("a deleted example came back")
	}
}

func TestAnEditSentAgainIsAppliedOnce(t *testing.T) {
	options := workspace.Options{DB: filepath.Join(t.TempDir(), "a.db"), Examples: assettest.Project(t, `{'kind':'scenario','name':'run'}`).All()}
	cue := workspace.Edit{Client: "page", Seq: 1, Ops: wiretest.Ops(t,
		`[{'op':'insert','asset':{'kind':'scenario','name':'run'},'path':['timeline'],'value':{'frame':1}}]`)}
	for range 2 {
		w := open(t, options)
		check(t, errors.Join(w.Apply(cue), w.Apply(cue), w.Close()))
		if got := len(w.Project().Scenario("run").Timeline); got != 1 {
			t.Fatalf("there are %d cues", got)
		}
	}
}

func TestAnEditThatCrossedARenameFollowsIt(t *testing.T) {
	w := open(t, workspace.Options{Examples: assettest.Project(t, small).All()})
	var told []*asset.Project
	defer w.Subscribe(func(p *asset.Project) { told = append(told, p) })()
	apply(t, w, `{'op':'rename','to':'patrol'}`)
	apply(t, w, `{'op':'set','path':['comment'],'value':'late'}`)
	if !holds(w, "patrol", "late") || len(told) != 2 || told[1] != w.Project() {
		t.Errorf("after %d commits, got %s", len(told), asset.MarshalBundle(w.Project().All()))
	}
}

func TestTheDatabaseHoldsWhatWasCommitted(t *testing.T) {
	w := open(t, workspace.Options{})
	rapid.Check(t, func(t *rapid.T) {
		tree := assettest.Draft(t)
		tree.Boxes = []asset.Box{{ID: "box", Text: `"nodes":[]}`}}[:len(tree.Nodes)%2]
		// As an edit it may be refused for a cycle, and must then leave no trace.
		if rapid.Bool().Draw(t, "as an edit") {
			_ = w.Apply(workspace.Edit{Ops: edit.Diff(w.Project(), asset.NewProject(tree))})
		} else if err := w.Put("", tree); err != nil {
			t.Fatal(err)
		}
		saved, err := w.Store().Project()
		if err != nil {
			t.Fatal(err)
		}
		if got, want := asset.MarshalBundle(saved.All()), asset.MarshalBundle(w.Project().All()); string(got) != string(want) {
			t.Fatalf("the database holds %s, and not %s", got, want)
		}
	})
}

func TestAnEditPastALimitOfFilesIsRefused(t *testing.T) {
	w := open(t, workspace.Options{Examples: assettest.Project(t, small).All()})
	before, deep := w.Project(), strings.Repeat("[", 98)+strings.Repeat("]", 98)
	err := w.Apply(workspace.Edit{Ops: wiretest.Ops(t, `[{'op':'set','path':['nodes','wait','params','p'],'value':`+deep+`}]`)})
	if err == nil || !strings.Contains(err.Error(), "limit of 100 levels") || w.Project() != before {
		t.Errorf("got %v", err)
	}
}

func TestRestoringLosesNothing(t *testing.T) {
	w := open(t, workspace.Options{Examples: assettest.Project(t, small).All()})
	restore := func(id int64) asset.Ref {
		ref, ops, err := w.Restoration(id)
		check(t, errors.Join(err, w.Apply(workspace.Edit{Ops: ops})))
		return ref
	}
	apply(t, w, `{'op':'set','path':['comment'],'value':'second'}`)
	revisions, err := w.Store().Revisions(mainTree)
	check(t, err)
	second, first := revisions[0].ID, revisions[1].ID
	if restore(first); holds(w, "main", "second") {
		t.Error("the first revision was not restored")
	}
	if restore(second); !holds(w, "main", "second") {
		t.Error("restoring the first revision lost the second")
	}
	apply(t, w, `{'op':'delete'},{'op':'create','asset':{'kind':'tree','name':'MAIN'},'value':{}}`)
	if ref := restore(second); ref.Name != "main-restored" || !holds(w, ref.Name, "second") {
		t.Errorf("a deleted tree whose name is taken came back as %s", ref)
	}
}

// BenchmarkEdit times a committed edit, beside writing and flushing the same tree as a plain file.
func BenchmarkEdit(b *testing.B) {
	for _, nodes := range []int{30, 5000, 50_000} {
		project := assettest.Large(nodes)
		b.Run(fmt.Sprint(nodes, "/commit"), func(b *testing.B) {
			w := open(b, workspace.Options{Examples: project.All()})
			for seq := 1; b.Loop(); seq++ {
				move := edit.Op{Op: edit.Set, Asset: mainTree, Path: edit.Path{"nodes", "n7", "y"}, Value: fmt.Append(nil, seq)}
				check(b, w.Apply(workspace.Edit{Client: "page", Seq: seq, Ops: []edit.Op{move}}))
			}
		})
		b.Run(fmt.Sprint(nodes, "/file"), func(b *testing.B) {
			name := filepath.Join(b.TempDir(), mainTree.FileName())
			for b.Loop() {
				file, err := os.Create(name)
				check(b, err)
				_, err = file.Write(asset.Marshal(project.Get(mainTree)))
				check(b, errors.Join(err, file.Sync(), file.Close()))
			}
		})
	}
}
