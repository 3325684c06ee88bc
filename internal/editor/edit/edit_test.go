package edit_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/assettest"
	"github.com/espalier-bt/espalier/internal/editor/edit"
	"github.com/espalier-bt/espalier/internal/wire/wiretest"
)

const (
	tree = `{'kind':'tree','name':'main','nodes':[
		{'id':'a','type':'Sequence','parent':'root','x':0,'y':100},
		{'id':'b','type':'Sequence','parent':'a','x':0,'y':200,'decorators':[{'id':'d','type':'Loop'}]},
		{'id':'c','type':'Wait','parent':'b','x':0,'y':300,'params':{'seconds':1.5}},
		{'id':'root','type':'Root','x':0,'y':0}]}`
	board   = `{'kind':'blackboard','name':'board','keys':[{'name':'hp','type':'int'},{'name':'foe','type':'entity'}]}`
	machine = `{'kind':'machine','name':'boss','states':[{'id':'s','x':0,'y':0},{'id':'t','x':9,'y':0}],'transitions':[{'id':'go','from':'s','to':'t'}]}`

	onBoard = `'asset':{'kind':'blackboard','name':'board'}`
)

func text(p *asset.Project) string {
	var all strings.Builder
	for _, a := range p.All() {
		all.Write(asset.MarshalPiece(a))
	}
	return strings.ReplaceAll(all.String(), `"`, "'")
}

func TestApply(t *testing.T) {
	for name, c := range map[string]struct {
		ops, has, lacks, refusal string
		skipped                  int
	}{
		"makes the objects on its way": {
			ops: `{'op':'set','path':['nodes','b','decorators','d','params','count'],'value':3}`, has: `'params':{'count':3}`,
		},
		"removes a field":          {ops: `{'op':'set','path':['nodes','c','params','seconds']}`, lacks: "params"},
		"keeps null apart":         {ops: `{'op':'set','path':['nodes','c','params','seconds'],'value':null}`, has: `'seconds':null`},
		"keeps 64 bits":            {ops: `{'op':'set',` + onBoard + `,'path':['keys','hp','default'],'value':9007199254740993}`, has: "9007199254740993"},
		"rounds coordinates":       {ops: `{'op':'set','path':['nodes','c','x'],'value':41.7}`, has: `'x':42`},
		"finds items by position":  {ops: `{'op':'remove',` + onBoard + `,'path':['keys',1]}`, has: "hp", lacks: "foe"},
		"inserts at an index":      {ops: `{'op':'insert','path':['nodes','b','decorators'],'index':0,'value':{'id':'e','type':'Loop'}}`, has: `[{'id':'e'`},
		"makes a missing list":     {ops: `{'op':'insert','path':['nodes','a','services'],'value':{'id':'e','type':'Log'}}`, has: `'services':[{'id':'e'`},
		"skips a missing node":     {ops: `{'op':'set','path':['nodes','gone','x'],'value':1}`, lacks: "gone", skipped: 1},
		"skips an emptied list":    {ops: `{'op':'set','path':['nodes','a','decorators','gone','invert'],'value':true}`, lacks: "gone", skipped: 1},
		"skips a missing asset":    {ops: `{'op':'delete','asset':{'kind':'tree','name':'gone'}}`, skipped: 1},
		"unwires orphans":          {ops: `{'op':'remove','path':['nodes','b']}`, lacks: `'parent':'b'`},
		"drops loose transitions":  {ops: `{'op':'remove','asset':{'kind':'machine','name':'boss'},'path':['states','t']}`, lacks: `'go'`},
		"obeys a guard that holds": {ops: `{'op':'set','path':['nodes','c','params','seconds'],'value':7,'if':{'value':1.50}}`, has: `'seconds':7`},
		"gives way to later work": {
			ops: `{'op':'set','path':['nodes','c','params','seconds'],'value':7,'if':{'value':2}}`, has: `'seconds':1.5`, skipped: 1,
		},
		"spares the nodes above someone's work": {
			ops: `{'op':'remove','path':['nodes','b'],'if':{'value':{'id':'b','type':'Sequence','parent':'a','x':0,'y':200,'decorators':[{'id':'d','type':'Loop'}]}}},
				{'op':'remove','path':['nodes','a'],'if':{'value':{'id':'a','type':'Sequence','parent':'root','x':0,'y':100}}}`,
			has: `'parent':'b'`, skipped: 2,
		},
		"renames, then edits": {
			ops: `{'op':'rename','to':'Main'},{'op':'set','asset':{'kind':'tree','name':'Main'},'path':['comment'],'value':'hi'}`, has: `'name':'Main','comment':'hi'`,
		},
		"refuses a cycle":         {ops: `{'op':'set','path':['nodes','a','parent'],'value':'c'}`, refusal: "below itself"},
		"refuses an id twice":     {ops: `{'op':'insert','path':['nodes','a','decorators'],'value':{'id':'d','type':'Loop'}}`, refusal: "id d"},
		"refuses a wrong type":    {ops: `{'op':'set','path':['nodes','a','x'],'value':'left'}`, refusal: "tree main: a: x"},
		"refuses a taken name":    {ops: `{'op':'create','asset':{'kind':'tree','name':'MAIN'},'value':{}}`, refusal: "already a tree"},
		"refuses a path as name":  {ops: `{'op':'rename','to':'../x'}`, refusal: "cannot hold"},
		"refuses a hidden rename": {ops: `{'op':'set','path':['name'],'value':'x'}`, refusal: "renaming"},
	} {
		t.Run(name, func(t *testing.T) {
			project := assettest.Project(t, tree, board, machine)
			before := text(project)
			result, err := edit.Apply(project, wiretest.Ops(t, "["+c.ops+"]"))
			if text(project) != before {
				t.Error("the old project was changed")
			}
			if err != nil || c.refusal != "" {
				if c.refusal == "" || !strings.Contains(fmt.Sprint(err), c.refusal) {
					t.Fatalf("got the error %v, want %q", err, c.refusal)
				}
				return
			}
			after := text(result.Project)
			if !strings.Contains(after, c.has) || c.lacks != "" && strings.Contains(after, c.lacks) || result.Skipped != c.skipped {
				t.Errorf("%d skipped, and got %s", result.Skipped, after)
			}
			if again, err := edit.Apply(project, result.Ops); err != nil || text(again.Project) != after {
				t.Errorf("the result's ops do not lead to it: %v", err)
			}
		})
	}
}

func TestAnEditOfALargeTreeIsSmall(t *testing.T) {
	result, err := edit.Apply(assettest.Large(5000), wiretest.Ops(t, `[{'op':'set','path':['nodes','n77','y'],'value':5}]`))
	if sent, _ := json.Marshal(result.Ops); err != nil || len(result.Ops) != 1 || len(sent) > 100 {
		t.Errorf("got %s, %v", sent, err)
	}
}

// soundProject draws assets with no cycle or dangling wire, which an edit would refuse or mend.
func soundProject(t *rapid.T) *asset.Project {
	tree, seen := assettest.Draft(t), map[string]bool{}
	for i := range tree.Nodes {
		n := &tree.Nodes[i]
		if !seen[n.Parent] {
			n.Parent = ""
		}
		seen[n.ID], n.Decorators = true, rapid.Permutation(n.Decorators).Draw(t, "stack")
	}
	board, scenario := &asset.Blackboard{Header: asset.Header{Name: "board"}}, &asset.Scenario{Header: asset.Header{Name: "run"}}
	for _, name := range rapid.SliceOfDistinct(rapid.StringMatching("[a-f]"), rapid.ID).Draw(t, "keys") {
		board.Keys = append(board.Keys, asset.Key{Name: name, Type: asset.Enum, Values: rapid.SliceOfN(rapid.StringMatching("[xy]"), 0, 2).Draw(t, "values")})
	}
	for _, frame := range rapid.SliceOfN(rapid.IntRange(0, 3), 0, 3).Draw(t, "cues") {
		scenario.Timeline = append(scenario.Timeline, asset.Cue{Frame: frame, Restart: frame%2 == 0})
	}
	return asset.NewProject([]asset.Asset{tree, board, scenario}[:rapid.IntRange(1, 3).Draw(t, "assets")]...)
}

func TestDiffLeadsFromAnyProjectToAnyOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after := soundProject(t), soundProject(t)
		result, err := edit.Apply(before, edit.Diff(before, after))
		if err != nil {
			t.Fatal(err)
		}
		if got, want := text(result.Project), text(after); got != want || result.Skipped > 0 {
			t.Fatalf("%d skipped\ngot  %s\nwant %s", result.Skipped, got, want)
		}
	})
}

func BenchmarkMoveEveryNode(b *testing.B) {
	for _, nodes := range []int{5000, 50_000} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			project := assettest.Large(nodes)
			moved := asset.Clone(project.Tree("main"))
			for i := range moved.Nodes {
				moved.Nodes[i].Y++
			}
			ops := edit.Diff(project, project.With(moved))
			for b.Loop() {
				if _, err := edit.Apply(project, ops); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
