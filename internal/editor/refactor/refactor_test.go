package refactor_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/assettest"
	"github.com/espalier-bt/espalier/internal/editor/edit"
	"github.com/espalier-bt/espalier/internal/editor/names"
	"github.com/espalier-bt/espalier/internal/editor/refactor"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim"
)

var library = runtime.NewLibrary()

func index(project *asset.Project) *names.Index {
	return names.New(project, library.Types(project))
}

// everything marks each name with «», and leaves unmarked what only looks like it.
const everything = `{'assets':[
{'kind':'blackboard','name':'«base»','keys':[{'name':'«hp»','type':'int'},{'name':'«mood»','type':'enum','values':['calm','«angry»'],'default':'«angry»'}]},
{'kind':'blackboard','name':'guard','parent':'«base»','keys':[{'name':'note','type':'string','default':'angry'},{'name':'post','type':'vector'}]},
{'kind':'blackboard','name':'other','keys':[{'name':'hp','type':'int'}]},
{'kind':'settings','name':'tuning','settings':[{'name':'«pace»','type':'float'}],'variants':[{'name':'«elite»','values':{'«pace»':2}}]},
{'kind':'types','name':'game','types':[{'name':'«game.Heal»','role':'task','label':'Heal {«whom»}','params':[{'name':'«whom»','type':'int','key':'write'},
 {'name':'how','type':'enum','values':['«fast»','angry'],'default':'«fast»'},{'name':'gait','type':'enum','values':['fast']}],'standIn':{'writes':{'«whom»':9}}}]},
{'kind':'tree','name':'«flee»','blackboard':'«base»','inputs':[{'name':'«speed»','type':'float'}],'nodes':[{'id':'w','type':'Wait','params':{'seconds':{'key':'«speed»'}}}]},
{'kind':'tree','name':'stranger','blackboard':'other','nodes':[{'id':'c','type':'Check','params':{'expr':'hp > 0'}}]},
{'kind':'tree','name':'main','blackboard':'guard','nodes':[
 {'id':'a','type':'Check','params':{'expr':'note == \'hp 守卫\' || «hp»+post.x > settings.«pace» && «mood» != \'«angry»\' && note != \'angry\''},'score':{'expr':'-«hp»'},
  'decorators':[{'id':'all','type':'All','decorators':[{'id':'d','type':'Blackboard','params':{'key':'«mood»','op':'==','value':'«angry»'}}]}],
  'services':[{'id':'s','type':'Log','interval':{'setting':'«pace»'},'params':{'text':'hp'}}]},
 {'id':'b','type':'RunBehavior','params':{'tree':'«flee»'},'map':{'«speed»':{'key':'«hp»'}}},
 {'id':'c','type':'«game.Heal»','params':{'«whom»':'«hp»','gait':'fast'}},
 {'id':'f','type':'«game.Heal»','params':{'how':'«fast»'}},{'id':'g','type':'«game.Heal»','params':{'how':{'expr':'note == \'fast\' ? \'«fast»\' : \'angry\''}}},{'id':'e','type':'SendEvent','params':{'event':'«alarm»'}}]},
{'kind':'machine','name':'«boss»','blackboard':'guard','states':[{'id':'s','tree':'«flee»','onEnter':[{'id':'x','type':'Set','params':{'key':'«hp»','value':1}}]}],
 'transitions':[{'id':'t','from':'s','to':'s','expr':'«hp» < 1','event':'«alarm»'}]},
{'kind':'scenario','name':'run','agents':[{'machine':'«boss»','variant':'«elite»','values':{'«hp»':3,'«mood»':'«angry»'},'subtrees':{'t':'«flee»'}},{'tree':'stranger','values':{'hp':1}}],
 'timeline':[{'frame':1,'agent':0,'set':{'«hp»':2},'tune':{'«pace»':1},'start':'«flee»','force':{'b/n:«flee»/flee':'failed'},'event':'«alarm»'},{'frame':2,'agent':1,'set':{'hp':2}}],
 'expect':[{'id':'e1','type':'always','expr':'«hp» > 0'},{'id':'e2','type':'entered','parts':[{'kind':'tree','name':'«flee»','id':'w'}]}]}]}`

func renamedTo(t *testing.T, old, now string) *asset.Project {
	t.Helper()
	return assettest.Project(t, strings.NewReplacer("«"+old+"»", now, "«", "", "»", "").Replace(everything))
}

var mainTree = asset.Ref{Kind: asset.KindTree, Name: "main"}

func TestRenamingReachesEveryUseAndNothingElse(t *testing.T) {
	project := renamedTo(t, "", "")
	for _, target := range []names.Target{
		{Kind: names.Key, Name: "hp", Owner: mainTree}, {Kind: names.Key, Name: "mood", Owner: mainTree},
		{Kind: names.Key, Name: "speed", Owner: asset.Ref{Kind: asset.KindTree, Name: "flee"}},
		{Kind: names.Value, Name: "angry", Of: "mood", Owner: mainTree}, {Kind: names.Value, Name: "fast", Of: "game.Heal.how"},
		{Kind: names.Setting, Name: "pace"}, {Kind: names.Variant, Name: "elite"}, {Kind: names.Event, Name: "alarm"},
		{Kind: names.Type, Name: "game.Heal"}, {Kind: names.Param, Name: "whom", Of: "game.Heal"},
		{Kind: "tree", Name: "flee"}, {Kind: "machine", Name: "boss"}, {Kind: "blackboard", Name: "base"},
	} {
		t.Run(target.Name, func(t *testing.T) {
			to := target.Name + "生命"
			ops, err := refactor.Rename(index(project), target, to)
			if err != nil {
				t.Fatal(err)
			}
			got, err := edit.Apply(project, ops)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(string(asset.MarshalBundle(renamedTo(t, target.Name, to).All())), string(asset.MarshalBundle(got.Project.All()))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestBadNamesAreRefused(t *testing.T) {
	hp := names.Target{Kind: names.Key, Name: "hp", Owner: mainTree}
	for _, c := range []struct {
		target   names.Target
		to, want string
	}{
		{hp, "post", `blackboard guard already has a key "post"`},
		{hp, "hit points", "use letters"},
		{hp, "nil", "use letters"},
		{names.Target{Kind: "tree", Name: "flee"}, "MAIN", "already a tree main"},
		{names.Target{Kind: names.Type, Name: "game.Heal"}, "Heal", "needs a namespace"},
		{names.Target{Kind: names.Value, Name: "fast", Of: "game.Heal.how"}, "angry", "already has"},
		{names.Target{Kind: names.Value, Name: "angry", Of: "mood", Owner: mainTree}, "calm", "already has"},
	} {
		if _, err := refactor.Rename(index(renamedTo(t, "", "")), c.target, c.to); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: %v", c.to, err)
		}
	}
}

func TestUsesSayWhoReadsAndWrites(t *testing.T) {
	var got []string
	for _, u := range index(renamedTo(t, "", "")).Uses(names.Target{Kind: names.Key, Name: "hp", Owner: mainTree}) {
		if u.Asset.Kind != asset.KindScenario {
			got = append(got, fmt.Sprint(u.Asset.Name, " ", u.Part, " ", u.Field, " ", u.Access))
		}
	}
	want := []string{"boss x key write", "boss t expr read", "main a expr read", "main a score read", "main b map.speed read", "main c whom write"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

var outwardLine = regexp.MustCompile(`(?m)^\d+ \d+ (log|set|finish) .*$`)

// outward is what a run does that does not depend on its parts' ids.
func outward(t *testing.T, project *asset.Project) []string {
	t.Helper()
	var trace strings.Builder
	run, err := sim.New(project, asset.Each[*asset.Scenario](project)[0], sim.Options{Library: library, Listen: runtime.NewTracer(&trace).Write})
	if err != nil {
		t.Fatal(err)
	}
	defer run.Close()
	for !run.Finished() {
		run.Tick()
	}
	return outwardLine.FindAllString(trace.String(), -1)
}

// Each branch of the conformance trees is extracted, and then inlined again.
func TestExtractingAndInliningKeepBehaviour(t *testing.T) {
	files, _ := filepath.Glob("../../../conformance/rules/[dls]*.json")
	tried := 0
	for _, file := range files {
		project, _ := asset.LoadPath(file)
		tree := project.Tree("main")
		if tree == nil {
			continue
		}
		want := outward(t, project)
		for _, n := range tree.Nodes {
			extracted, err := refactor.Extract(index(project), "main", []string{n.ID}, "piece")
			if err != nil || extracted.Note != "" {
				continue
			}
			inlined, err := refactor.Inline(index(extracted.Project), "main", extracted.Node)
			if err != nil {
				t.Fatal(file, n.ID, err)
			}
			for step, got := range map[string]*asset.Project{"extracting": extracted.Project, "inlining": inlined.Project} {
				if diff := cmp.Diff(want, outward(t, got)); diff != "" {
					t.Errorf("%s: %s %s: %s", filepath.Base(file), step, n.ID, diff)
				}
			}
			tried++
		}
	}
	if tried < 100 {
		t.Errorf("only %d branches were tried", tried)
	}
}

const withInputs = `{'assets':[{'kind':'blackboard','name':'b','keys':[{'name':'n','type':'int','default':3},{'name':'sum','type':'int'}]},
{'kind':'tree','name':'add','blackboard':'b','inputs':[{'name':'x','type':'int'},{'name':'y','type':'int','default':10}],'outputs':[{'name':'out','type':'int'}],'nodes':[
 {'id':'root','type':'Root'},{'id':'top','type':'Sequence','parent':'root'},
 {'id':'s1','type':'Set','parent':'top','x':0,'params':{'key':'out','value':{'key':'y'}}},
 {'id':'s2','type':'Set','parent':'top','x':200,'params':{'key':'out','value':{'expr':'x * 2 + y'}}},
 {'id':'s3','type':'Log','parent':'top','x':400,'params':{'text':'done'}}]},
{'kind':'tree','name':'main','blackboard':'b','nodes':[{'id':'root','type':'Root'},{'id':'top','type':'Sequence','parent':'root'},
 {'id':'run','type':'RunBehavior','parent':'top','params':{'tree':'add'},'map':{'x':{'expr':'n + 1'},'out':{'key':'sum'}}}]},
{'kind':'scenario','name':'s','frames':1,'agents':[{'tree':'main'}],'expect':[{'id':'e','type':'entered','parts':[{'kind':'tree','name':'add','id':'s2'}]}]}]}`

func TestInputsAndOutputsFollow(t *testing.T) {
	project := assettest.Project(t, withInputs)
	inlined, err := refactor.Inline(index(project), "main", "run")
	if err != nil {
		t.Fatal(err)
	}
	extracted, err := refactor.Extract(index(project), "add", []string{"s2", "s1"}, "inner")
	if err != nil {
		t.Fatal(err)
	}
	for _, got := range []*asset.Project{inlined.Project, extracted.Project} {
		if trace := strings.Join(outward(t, got), "\n"); !strings.Contains(trace, "set sum 10\n0 0 set sum 18\n0 0 log done") {
			t.Error(trace)
		}
	}
	if part := extracted.Project.Scenario("s").Expect[0].Parts[0]; part.Name != "inner" {
		t.Errorf("the expectation stayed behind: %v", part)
	}
	if _, err := refactor.Extract(index(project), "add", []string{"s1", "s3"}, "inner"); !strings.Contains(fmt.Sprint(err), "neighbours") {
		t.Error(err)
	}
}

// Each agent logs only if its "gate" is forced to pass. The stranger's has the same id as the one in "inner".
const withForcedResults = `{'assets':[
{'kind':'tree','name':'inner','nodes':[{'id':'root','type':'Root'},{'id':'top','type':'Sequence','parent':'root'},
 {'id':'gate','type':'Finish','parent':'top','params':{'result':'failed'}},{'id':'say','type':'Log','parent':'top','x':200,'params':{'text':'in'}}]},
{'kind':'tree','name':'stranger','nodes':[{'id':'root','type':'Root'},{'id':'top','type':'Sequence','parent':'root'},
 {'id':'gate','type':'Finish','parent':'top','params':{'result':'failed'}},{'id':'say','type':'Log','parent':'top','x':200,'params':{'text':'in'}}]},
{'kind':'tree','name':'main','nodes':[{'id':'root','type':'Root'},{'id':'top','type':'Sequence','parent':'root'},
 {'id':'run','type':'RunBehavior','parent':'top','params':{'tree':'inner'}},
 {'id':'job','type':'RunBehaviorDynamic','parent':'top','x':200,'params':{'tag':'job','tree':'inner'}}]},
{'kind':'machine','name':'modes','initial':'on','states':[{'id':'on','tree':'main'}]},
{'kind':'scenario','name':'s','frames':1,'agents':[{'tree':'inner'},{'tree':'stranger'},{'tree':'main'},{'machine':'modes'}],'timeline':[
 {'frame':9,'start':'stranger'},{'frame':0,'force':{'gate':'succeeded'}},{'frame':0,'agent':2,'force':{'run/gate':'succeeded','job:inner/gate':'succeeded'}},
 {'frame':0,'agent':3,'force':{'on/run/gate':'succeeded','on/job:inner/gate':'succeeded'}}]}]}`

func TestForcedResultsFollow(t *testing.T) {
	project := assettest.Project(t, withForcedResults)
	want := outward(t, project)
	if logs := strings.Count(strings.Join(want, "\n"), "log in"); logs != 6 {
		t.Fatalf("%d gates were passed: %q", logs, want)
	}
	check := func(result refactor.Result, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, outward(t, result.Project)); diff != "" {
			t.Error(diff)
		}
	}
	check(refactor.Extract(index(project), "inner", []string{"gate"}, "piece"))
	check(refactor.Extract(index(project), "main", []string{"run", "job"}, "piece"))
	check(refactor.Inline(index(project), "main", "run"))
}
