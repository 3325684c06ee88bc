package merge_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/assettest"
	"github.com/espalier-bt/espalier/internal/editor/merge"
)

const (
	branchB = `{'id':'b','type':'Sequence','parent':'top','x':200},{'id':'b1','type':'Log','parent':'b'},`
	stack   = `{'id':'d1','type':'Invert'},{'id':'d2','type':'Loop'},{'id':'d3','type':'Cooldown'}`
	base    = `{'kind':'tree','name':'main','nodes':[{'id':'root','type':'Root'},{'id':'top','type':'Selector','parent':'root'},` + branchB +
		`{'id':'a','type':'Sequence','parent':'top','x':100,'decorators':[` + stack + `]},
		{'id':'w','type':'Wait','parent':'a','params':{'seconds':1,'deviation':0}}]}`
)

// edited returns the base with pairs of old and new text replaced.
func edited(t *testing.T, pairs ...string) asset.Asset {
	t.Helper()
	return assettest.Project(t, strings.NewReplacer(pairs...).Replace(base)).All()[0]
}

func same(t interface{ Fatal(...any) }, want, got asset.Asset) {
	if diff := cmp.Diff(string(asset.Marshal(want)), string(asset.Marshal(got))); diff != "" {
		t.Fatal(diff)
	}
}

func TestSeparateEditsMergeCleanly(t *testing.T) {
	for name, c := range map[string]struct{ ours, theirs []string }{
		"two parameters of one node": {[]string{`'seconds':1`, `'seconds':{'key':'k'}`}, []string{`'deviation':0`, `'deviation':2`}},
		"a deletion elsewhere":       {[]string{branchB, ``}, []string{`'x':100`, `'x':150`}},
		"two new decorators":         {[]string{`{'id':'d1'`, `{'id':'n1','type':'Loop'},{'id':'d1'`}, []string{`'Cooldown'}`, `'Cooldown'},{'id':'n2','type':'Loop'}`}},
		"an unknown field":           {[]string{`'id':'w'`, `'id':'w','colour':'red'`}, []string{`'name':'main'`, `'name':'renamed'`}},
	} {
		t.Run(name, func(t *testing.T) {
			got, conflicts, err := merge.Assets(edited(t), edited(t, c.ours...), edited(t, c.theirs...))
			if err != nil || len(conflicts) > 0 {
				t.Fatal(err, conflicts)
			}
			same(t, edited(t, slices.Concat(c.ours, c.theirs)...), got)
		})
	}
}

func TestAnEditFollowsADecoratorToItsNewNode(t *testing.T) {
	moved := func(typ string) asset.Asset {
		return edited(t, `,{'id':'d3','type':'Cooldown'}`, ``, `'id':'w'`, `'decorators':[{'id':'d3','type':'`+typ+`'}],'id':'w'`)
	}
	got, conflicts, err := merge.Assets(edited(t), moved("Cooldown"), edited(t, "Cooldown", "TimeLimit"))
	if err != nil || len(conflicts) > 0 {
		t.Fatal(err, conflicts)
	}
	same(t, moved("TimeLimit"), got)
}

func TestConflictsAreNamedAndSettledEitherWay(t *testing.T) {
	for name, c := range map[string]struct {
		ours, theirs []string
		message      string
	}{
		"one field":         {[]string{`'seconds':1`, `'seconds':2`}, []string{`'seconds':1`, `'seconds':{'expr':'k+1'}`}, "(w): ours set seconds to 2, and theirs to k+1"},
		"edit and deletion": {[]string{branchB, ``}, []string{`'Log'`, `'Finish'`}, "(b): ours deleted it, and theirs edited node “Finish” (b1)"},
		"child of a deleted node": {
			[]string{`{'id':'w'`, `{'id':'new','type':'Log','parent':'b'},{'id':'w'`}, []string{branchB, ``}, "(b): theirs deleted it, and ours edited node “Log” (new)",
		},
		"cycle": {[]string{`'top','x':100`, `'b','x':100`}, []string{`'top','x':200`, `'a','x':200`}, "would make a cycle"},
		"stack order": {
			[]string{stack, `{'id':'d2','type':'Loop'},{'id':'d1','type':'Invert'},{'id':'d3','type':'Cooldown'}`},
			[]string{stack, `{'id':'d1','type':'Invert'},{'id':'d3','type':'Cooldown'},{'id':'d2','type':'Loop'}`}, "(a): ours and theirs put its decorators in different orders",
		},
	} {
		t.Run(name, func(t *testing.T) {
			sides := map[merge.Side]asset.Asset{merge.Ours: edited(t, c.ours...), merge.Theirs: edited(t, c.theirs...)}
			merged, conflicts, err := merge.Assets(edited(t), sides[merge.Ours], sides[merge.Theirs])
			if err != nil || len(conflicts) != 1 || !strings.Contains(conflicts[0].Message, c.message) {
				t.Fatal(err, conflicts)
			}
			saved, _ := asset.Parse("", asset.Marshal(merged))
			for side, want := range sides {
				got, err := merge.Settle(asset.NewProject(saved...), merged.Ref(), conflicts[0].ID, side)
				if err != nil {
					t.Fatal(err)
				}
				same(t, want, got.All()[0])
			}
		})
	}
}

func TestBundlesMergeAssetByAsset(t *testing.T) {
	bundle := func(keys, cues, more string) merge.File {
		return merge.File{Data: asset.MarshalBundle(assettest.Project(t, fmt.Sprintf(`{'assets':[
			{'kind':'blackboard','name':'b','keys':[{'name':'k','type':'int'}%s]},
			{'kind':'scenario','name':'s','timeline':[{'frame':1,'restart':true}%s]}%s]}`, keys, cues, more)).All())}
	}
	const key1, key2, cue, tree = `,{'name':'o','type':'int'}`, `,{'name':'t','type':'int'}`, `,{'frame':5,'stop':'safe'}`, `,{'kind':'tree','name':'t'}`
	got, conflicts, err := merge.Files(bundle("", "", tree), bundle(key1, cue, tree), bundle(key2, "", ""))
	if diff := cmp.Diff(string(bundle(key1+key2, cue, "").Data), string(got)); diff != "" || err != nil || conflicts != nil {
		t.Error(diff, err, conflicts)
	}
}

// mutate makes a few edits that keep a tree free of new cycles.
func mutate(t *rapid.T, original *asset.Tree, side string) *asset.Tree {
	tree := asset.Clone(original)
	for i := range rapid.IntRange(0, 4).Draw(t, "edits") {
		at := rapid.IntRange(0, len(tree.Nodes)-1).Draw(t, "node")
		n, other := &tree.Nodes[at], &tree.Nodes[rapid.IntRange(0, len(tree.Nodes)-1).Draw(t, "other")]
		switch rapid.IntRange(0, 5).Draw(t, "edit") {
		case 0:
			n.Name = side
		case 1:
			slices.Reverse(n.Decorators)
		case 2:
			if old := n.Parent; at > 0 {
				if n.Parent = other.ID; hasCycle(tree) {
					n.Parent = old
				}
			}
		case 3:
			moved := n.Decorators
			n.Decorators = nil
			other.Decorators = append(other.Decorators, moved...)
		case 4:
			tree.Nodes = append(tree.Nodes, asset.Node{Part: asset.Part{ID: fmt.Sprint(side, i), Type: "Log"}, Parent: n.ID})
		case 5:
			if at > 0 && len(tree.Children()[n.ID]) == 0 {
				tree.Nodes = slices.Delete(tree.Nodes, at, at+1)
			}
		}
	}
	return tree
}

func hasCycle(tree *asset.Tree) bool {
	parents := make(map[string]string)
	for _, n := range tree.Nodes {
		parents[n.ID] = n.Parent
	}
	for id := range parents {
		for range parents {
			id = parents[id]
		}
		if parents[id] != "" {
			return true
		}
	}
	return false
}

func TestMergingRandomEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := assettest.Draft(t)
		base.Nodes = base.Nodes[:min(len(base.Nodes), 7)]
		ours, theirs := mutate(t, base, "o"), mutate(t, base, "t")
		for _, sides := range [][2]asset.Asset{{ours, base}, {base, ours}, {ours, ours}} {
			got, _, err := merge.Assets(base, sides[0], sides[1])
			if err != nil {
				t.Fatal(err)
			}
			same(t, ours, got)
		}
		merged, conflicts, err := merge.Assets(base, ours, theirs)
		if err != nil {
			t.Fatal(err)
		}
		kept := string(asset.Marshal(merged))
		for _, row := range slices.Concat(ours.Outline(), theirs.Outline()) {
			if (row.ID[0] != 'n' || row.Name != "") && !strings.Contains(kept, `"id": "`+row.ID+`"`) {
				t.Fatalf("lost the work on %s:\n%s", row.ID, kept)
			}
		}
		for _, c := range conflicts {
			if settled, err := merge.Settle(asset.NewProject(merged), merged.Ref(), c.ID, rapid.SampledFrom([]merge.Side{merge.Ours, merge.Theirs}).Draw(t, "side")); err == nil {
				merged = settled.All()[0]
			} else if !strings.Contains(err.Error(), "no longer exists") {
				t.Fatal(err)
			}
		}
		if !hasCycle(base) && hasCycle(merged.(*asset.Tree)) {
			t.Fatalf("made a cycle:\n%s", asset.Marshal(merged))
		}
	})
}

func TestABundleKeepsItsOwnFields(t *testing.T) {
	bundle := func(fields string) merge.File {
		return merge.File{Data: []byte(`{` + fields + `, "assets": [{"kind": "tree", "name": "t"}]}`)}
	}
	got, _, err := merge.Files(bundle(`"comment": "old", "gone": 1`), bundle(`"comment": "old", "gone": 1, "$schema": "s"`), bundle(`"comment": "new"`))
	if want := "{\n  \"format\": 1,\n  \"$schema\": \"s\",\n  \"comment\": \"new\",\n  \"assets\""; err != nil || !strings.HasPrefix(string(got), want) {
		t.Errorf("got %s, %v", got, err)
	}
}
