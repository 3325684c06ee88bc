package workspace_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/assettest"
	"github.com/espalier-bt/espalier/internal/workspace"
)

type folder struct {
	*testing.T
	workspace.Options
}

func newFolder(t *testing.T) folder {
	t.Parallel()
	return folder{t, workspace.Options{Dir: t.TempDir(), DB: filepath.Join(t.TempDir(), "a.db")}}
}

func (f folder) write(name, text string) {
	f.Helper()
	file, draft := filepath.Join(f.Dir, name), filepath.Join(f.Dir, "draft")
	check(f, errors.Join(os.MkdirAll(filepath.Dir(file), 0o755),
		os.WriteFile(draft, []byte(strings.ReplaceAll(text, "'", `"`)), 0o644), os.Rename(draft, file)))
}

func (f folder) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(f.Dir, name))
	return strings.ReplaceAll(string(data), `"`, "'")
}

func (f folder) await(name, words string) {
	f.Helper()
	eventually(f.T, name+" holds "+words, func() bool { return strings.Contains(f.read(name), words) })
}

// editApart edits the database while nothing keeps it in step with the folder.
func (f folder) editApart(ops string) {
	w := open(f, workspace.Options{DB: f.DB})
	apply(f.T, w, ops)
	check(f, w.Close())
}

func commented(comment string) string {
	return strings.Replace(small, `'nodes'`, `'comment':'`+comment+`','nodes'`, 1)
}

func TestEditsReachTheFolder(t *testing.T) {
	f := newFolder(t)
	f.write("ai/main.tree.json", small)
	f.write("all.json", `{'format':1,'$schema':'kept','assets':[{'kind':'blackboard','name':'a'},{'kind':'blackboard','name':'b'}]}`)
	w := open(t, f.Options)
	if f.read("ai/main.tree.json") != small {
		t.Error("a file that nobody edited was rewritten")
	}
	apply(t, w, `{'op':'set','path':['comment'],'value':'edited'}`)
	f.await("ai/main.tree.json", strings.ReplaceAll(string(asset.Marshal(w.Project().Get(mainTree))), `"`, "'"))
	apply(t, w, `{'op':'rename','to':'patrol'},{'op':'delete','asset':{'kind':'blackboard','name':'a'}},
		{'op':'set','asset':{'kind':'blackboard','name':'b'},'path':['comment'],'value':'bundled'}`)
	check(t, w.Close())
	if f.read("ai/main.tree.json") != "" || !strings.Contains(f.read("ai/patrol.tree.json"), "edited") {
		t.Error("the renamed tree is not in its old folder under its new name alone")
	}
	if bundle := f.read("all.json"); strings.Contains(bundle, `'a'`) || !strings.Contains(bundle, "bundled") || !strings.Contains(bundle, "kept") {
		t.Errorf("the bundle is %s", bundle)
	}
}

func TestTheFoldersChangesReachTheProject(t *testing.T) {
	f := newFolder(t)
	w := open(t, workspace.Options{Dir: f.Dir})
	f.write("main.tree.json", small)
	eventually(t, "a new file arrives", func() bool { return holds(w, "main", "wait") })
	f.write("main.tree.json", commented("pulled"))
	eventually(t, "a change arrives", func() bool { return holds(w, "main", "pulled") })
	check(t, os.Remove(filepath.Join(f.Dir, "main.tree.json")))
	eventually(t, "a deletion arrives", func() bool { return w.Project().Get(mainTree) == nil })
	if deleted, err := w.Store().Deleted(); err != nil || len(deleted) != 1 || f.read(".espalier/.gitignore") != "*\n" {
		t.Errorf("got %v, %v", deleted, err)
	}
}

func TestABrokenFileIsReportedAndNeverOverwritten(t *testing.T) {
	const conflicted = "{'kind':'tree',\n<<<<<<< ours\n=======\n>>>>>>> theirs\n}"
	f := newFolder(t)
	f.write("odd name.json", small)
	w := open(t, f.Options)
	f.write("odd name.json", conflicted)
	apply(t, w, `{'op':'set','path':['nodes','wait','x'],'value':77}`)
	eventually(t, "it is reported", hasProblem(w, "conflict markers"))
	check(t, w.Close())
	w = open(t, f.Options)
	if f.read("odd name.json") != conflicted || f.read("main.tree.json") != "" || !holds(w, "main", "77") {
		t.Fatal("a side was changed while the file was broken")
	}
	f.write("odd name.json", commented("mended"))
	f.await("odd name.json", "77")
	if !holds(w, "main", "mended") {
		t.Error("the mended file's change was lost")
	}
}

func TestWhenBothSidesChangedBothSurvive(t *testing.T) {
	const ours = `{'op':'set','path':['comment'],'value':'from the editor'}`
	for name, c := range map[string]struct {
		ops, file string
		unrelated bool
	}{
		"the same field":        {ops: ours, file: commented("from git")},
		"edited, but deleted":   {ops: ours},
		"deleted, but edited":   {ops: `{'op':'delete'}`, file: commented("from git")},
		"never in step, before": {ops: ours, file: commented("from git"), unrelated: true},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			f.write("main.tree.json", small)
			check(t, open(t, f.Options).Close())
			f.editApart(c.ops)
			check(t, os.Remove(filepath.Join(f.Dir, "main.tree.json")))
			if c.unrelated {
				f.Dir = t.TempDir()
			}
			if c.file != "" {
				f.write("main.tree.json", c.file)
			}
			w := open(t, f.Options)
			onDisk, problems := asset.LoadPath(f.Dir)
			check(t, problems.Err())
			for _, side := range []*asset.Project{w.Project(), onDisk} {
				all := string(asset.MarshalBundle(side.All()))
				if strings.Contains(all, "from the editor") != (c.ops == ours) || strings.Contains(all, "from git") != (c.file != "") {
					t.Errorf("got %s", all)
				}
			}
		})
	}
}

func TestAFileThatCannotBeWrittenIsReportedAndTriedAgain(t *testing.T) {
	f := newFolder(t)
	f.write("main.tree.json", small)
	check(t, os.Chmod(filepath.Join(f.Dir, "main.tree.json"), 0o444))
	w := open(t, f.Options)
	apply(t, w, `{'op':'set','path':['comment'],'value':'edited'}`)
	eventually(t, "it is reported", hasProblem(w, "read-only"))
	check(t, os.Chmod(filepath.Join(f.Dir, "main.tree.json"), 0o644))
	f.await("main.tree.json", "edited")
}

func TestExportStaysInsideItsFolder(t *testing.T) {
	f, outside := newFolder(t), filepath.Join(t.TempDir(), "outside.json")
	check(t, os.WriteFile(outside, []byte("untouched"), 0o644))
	if os.Symlink(outside, filepath.Join(f.Dir, "main.tree.json")) != nil {
		t.Skip("links cannot be made here")
	}
	err := workspace.Export(assettest.Project(t, small), f.Dir)
	if data, _ := os.ReadFile(outside); err == nil || string(data) != "untouched" {
		t.Errorf("got the error %v, and the file outside holds %q", err, data)
	}
}
