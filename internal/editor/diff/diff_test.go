package diff_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/assettest"
	"github.com/espalier-bt/espalier/internal/editor/diff"
	"github.com/espalier-bt/espalier/internal/editor/layout"
)

const (
	tree = `{'kind':'tree','name':'main','nodes':[{'id':'top','type':'Selector'},
		{'id':'a','type':'Sequence','name':'Fight','parent':'top','x':100,'decorators':[{'id':'d1','type':'Invert'},{'id':'d2','type':'Loop'}]},
		{'id':'b','type':'Wait','parent':'top','x':200,'params':{'seconds':1}},{'id':'c','type':'Log','parent':'top','x':300}]}`
	machine = `{'kind':'machine','name':'m','states':[{'id':'s'},{'id':'p','x':100},{'id':'q','x':200}],
		'transitions':[{'id':'t1','from':'s','to':'p'},{'id':'t2','from':'s','to':'q'}]}`
	board = `{'kind':'blackboard','name':'b','keys':[{'name':'hp','type':'int'}]}`
)

func TestChangesAreSaidInWords(t *testing.T) {
	for _, c := range []struct{ file, old, now, want string }{
		{tree, `'x':200`, `'x':50`, "reordered b: Reordered node “Wait” (b): it now comes before node “Fight” (a)"},
		{tree, `'x':200`, `'x':350`, "reordered b: Reordered node “Wait” (b): it now comes after node “Log” (c)"},
		{tree, `'x':200`, `'x':250`, "moved b: Moved node “Wait” (b) on the canvas"},
		{tree, `'top','x':300`, `'a','x':0`, "reparented c: Moved node “Log” (c): it was under node “Selector” (top), and is now under node “Fight” (a)"},
		{tree, `'seconds':1`, `'seconds':{'key':'rest'}`, "changed b: Changed node “Wait” (b): seconds was 1, and is now rest"},
		{tree, `'id':'c'`, `'id':'c','disabled':true`, "changed c: Disabled node “Log” (c)"},
		{tree, `,{'id':'d2','type':'Loop'}`, ``, "removed d2: Removed decorator “Loop” (d2) on node “Fight” (a)"},
		{tree, `{'id':'d1','type':'Invert'},{'id':'d2','type':'Loop'}`, `{'id':'d2','type':'Loop'},{'id':'d1','type':'Invert'}`,
			"reordered d2: Reordered decorator “Loop” (d2): it now comes before decorator “Invert” (d1)"},
		{machine, `'x':200`, `'x':50`, "reordered t2: Reordered transition “s → q” (t2): it now comes before transition “s → p” (t1)"},
		{board, `'int'}`, `'int'},{'name':'mood','type':'string'}`, "added mood: Added key mood"},
	} {
		var got []string
		before, after := assettest.Project(t, c.file).All()[0], assettest.Project(t, strings.Replace(c.file, c.old, c.now, 1)).All()[0]
		for _, change := range diff.Compare(before, after, nil) {
			got = append(got, string(change.Kind)+" "+change.Part+": "+change.Text)
		}
		if d := cmp.Diff([]string{c.want}, got); d != "" {
			t.Error(d)
		}
	}
}

func TestTidyingIsOnlyMoves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := assettest.Draft(t)
		before.Nodes = slices.DeleteFunc(before.Nodes, func(n asset.Node) bool {
			return len(n.Parent) > len(n.ID) || len(n.Parent) == len(n.ID) && n.Parent >= n.ID
		})
		after := asset.Clone(before)
		layout.Tidy(after, "n0")
		for _, change := range diff.Compare(before, after, nil) {
			if change.Kind != diff.Moved {
				t.Fatal(change)
			}
		}
	})
}
