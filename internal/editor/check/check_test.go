package check_test

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/assettest"
	"github.com/espalier-bt/espalier/internal/editor/check"
	"github.com/espalier-bt/espalier/internal/editor/names"
	"github.com/espalier-bt/espalier/sim"
)

const (
	board = `{'kind':'blackboard','name':'b','keys':[{'name':'alarm','type':'bool','external':true},{'name':'ammo','type':'int','external':true},
		{'name':'quiet','type':'bool'},{'name':'range','type':'float','default':5}]}`
	lateType = `{'kind':'types','name':'game','types':[{'name':'game.Draw','role':'task','phase':'late'}]}`
	wait     = `'type':'Wait','params':{'seconds':1}`
	act      = `'type':'Check','params':{'expr':'ammo > 3'}`
	rest     = `{'id':'z','parent':'top','x':900,` + wait + `}`
)

func tree(top string, nodes ...string) string {
	return `{'kind':'tree','name':'main','blackboard':'b','nodes':[{'id':'root','type':'Root'},{'id':'top','parent':'root','type':'` + top + `'},` + strings.Join(nodes, ",") + `]}`
}

// under makes the node a, under the top node, with a stack.
func under(fields string, stack ...string) string {
	return `{'id':'a','parent':'top',` + fields + `,'decorators':[` + strings.Join(stack, ",") + `]}`
}

func observer(key, aborts, more string) string {
	return `{'id':'d','type':'Blackboard','aborts':'` + aborts + `','params':{'key':'` + key + `'}` + more + `}`
}

func sets(key, value string) string {
	return `{'id':'w','parent':'a','type':'Set','params':{'key':'` + key + `','value':` + value + `}}`
}

func machine(states, transitions string) string {
	return `{'kind':'machine','name':'m','blackboard':'b','initial':'s','states':[{'id':'s'},{'id':'end','x':400,'final':'succeeded'}` + states + `],'transitions':[` + transitions + `]}`
}

const leave = `{'id':'t','from':'s','to':'end','expr':'alarm'}`

var cases = []struct{ file, want, fix string }{
	{tree("Selector", under(wait), rest), "unreachable-node z", "Move “Wait 1 s” to the end"},
	{tree("Sequence", under(act, `{'id':'d','type':'Loop'}`), rest), "unreachable-node z", "Move"},
	{tree("Sequence", under(wait, `{'id':'d','type':'Invert'}`), rest), "unreachable-node z", "Move"},
	{tree("Sequence", under(wait, `{'id':'d','type':'SetOnAbort','params':{'key':'ammo','value':0}}`, `{'id':'e','type':'Invert'}`), rest), "unreachable-node z", "Move"},
	{tree("Sequence", under(act, `{'id':'d','type':'Loop','params':{'until':'succeeded'}}`), rest), "", ""},
	{tree("Selector", under(wait, `{'id':'d','type':'TimeLimit','params':{'seconds':1}}`), rest), "", ""},
	{tree("Selector", under(wait, observer("quiet", "none", "")), rest), "key-never-written d", "Mark quiet as written by the game"},
	{tree("Selector", under(wait, observer("range", "both", "")), rest), "observer-never-fires d", "Mark range as written by the game"},
	{tree("Selector", `{'id':'first','parent':'top','x':-400,`+act+`}`, under(`'type':'Selector','params':{'scope':true}`),
		`{'id':'in','parent':'a',`+wait+`,'decorators':[`+observer("alarm", "lowerPriority", "")+`]}`, rest), "observer-never-fires d", "Abort nothing"},
	{tree("Selector", under(`'type':'Selector'`), `{'id':'in','parent':'a',`+wait+`,'decorators':[`+observer("alarm", "lowerPriority", "")+`]}`, rest), "", ""},
	{tree("Selector", under(`'type':'Sequence'`, observer("alarm", "both", "")), sets("alarm", "false"), rest), "aborts-itself d", "Abort only lower priority"},
	{tree("Selector", under(`'type':'Sequence'`, observer("alarm", "both", "")), sets("alarm", "true"), rest), "", ""},
	{tree("Selector", under(`'type':'Sequence'`, `{'id':'d','type':'Expression','aborts':'self','params':{'expr':'ammo > 2'}}`), sets("ammo", "1"), rest), "aborts-itself d", "Abort nothing"},
	{tree("Selector", under(`'type':'Sequence'`, observer("ammo", "self", `,'notify':'value'`)), sets("ammo", "{'expr':'ammo + 1'}"), rest), "restarts-itself d", "Notify on the result"},
	{tree("Sequence", under(act, observer("alarm", "none", ""), `{'id':'f','type':'ForceSuccess'}`)), "force-below-condition f", "Move it to the top"},
	{tree("Selector", under(wait, observer("alarm", "none", ""))), "no-fallback top", "Add a Wait"},
	{tree("Sequence", under(wait), `{'id':'b','parent':'top','x':5,'y':200,`+wait+`}`), "unclear-order b", "Move them apart"},
	{tree("Sequence", `{'id':'a',`+wait+`}`), "unconnected a", "Disable it"},
	{tree("Sequence", under(wait+`,'comemnt':'x'`)), "unknown-field a", "Change it to comment"},
	{tree("Sequence", under(wait, observer("alarn", "none", ""))), "unknown-key d", "Change it to alarm"},
	{tree("Sequence", under(`'type':'Set','params':{'key':'distance2','value':1.5}`)), "unknown-key a", "Add the key distance2"},
	{tree("Sequence", under(`'type':'Wiat','params':{'seconds':1}`)), "unknown-type a", "Change it to Wait"},
	{tree("Sequence", under(`'type':'game.Teleport','params':{'far':2}`)), "unknown-type a", "Declare game.Teleport"},
	{tree("Sequence", under(`'type':'game.Hush','params':{'into':'quiet'}`, observer("quiet", "none", ""))), "unknown-type a", ""},
	{tree("Sequence", under(`'type':'Wait','params':{'seconds':1,'deviaton':1}`)), "unknown-param a", "Change it to deviation"},
	{tree("Sequence", under(wait, observer("alarm", "both", ""))), "illegal-aborts d", "Abort only self"},
	{tree("Sequence", under(`'type':'game.Draw'`)), "wrong-phase a", "Move it under an OnLateUpdate root"},
	{tree("Sequence", `{'id':'u','type':'OnUpdate','x':500},{'id':'a','parent':'u','type':'game.Draw'}`), "wrong-phase a", "Run its whole branch in the late phase"},
	{`{'kind':'tree','name':'main','nodes':[{'id':'top','type':'Sequence'}]}`, "no-root , unconnected top", "Add a Root"},
	{`{'kind':'tree','name':'main','nodes':[{'id':'root','type':'Root'}]}`, "no-top root", "Give it a top node"},
	{`{'kind':'tree','name':'main','nodes':[{'id':'root','type':'Root'},{'id':'a','parent':'root',` + wait + `}]}`, "task-under-root a", "Put a Sequence"},
	{machine(``, leave), "", ""},
	{machine(`,{'id':'lost','x':900}`, leave), "unreachable-state lost", "Disable it"},
	{machine(`,{'id':'pit','x':900}`, leave+`,{'id':'u','from':'s','to':'pit','after':2}`), "dead-end pit", "Make it final"},
	{machine(``, leave+`,{'id':'u','from':'s','to':'end','expr':'alarm','after':2}`), "shadowed-transition u", "Delete the transition"},
	{strings.Replace(machine(``, leave), `{'id':'s'}`, `{'id':'s','onUpdate':[{'id':'a','type':'game.Draw'}]}`, 1), "wrong-phase a", "Run the whole list in the late phase"},
	{`{'kind':'scenario','name':'s','expect':[{'id':'e','type':'always','expr':'1 + 1'}]}`, "bad-expectation e", ""},
	{`{'kind':'tree','name':'main','conflicts':[{'id':'c','part':'top','path':['top']}],'nodes':[{'id':'root','type':'Root'},{'id':'top','parent':'root','type':'Sequence'}]}`, "merge-conflict top", ""},
}

func codes(problems asset.Problems) string {
	var all []string
	for _, p := range problems {
		all = append(all, p.Code+" "+p.Part)
	}
	return strings.Join(all, ", ")
}

func TestEachProblemIsFoundAndItsFixEndsIt(t *testing.T) {
	lib := sim.Library()
	for i, c := range cases {
		t.Run(fmt.Sprint(i, " ", c.want), func(t *testing.T) {
			project := assettest.Project(t, board, lateType, c.file)
			problems := check.Project(project, lib)
			if codes(problems) != c.want {
				t.Fatalf("got:\n%v", problems)
			}
			if c.fix == "" {
				return
			}
			if !strings.HasPrefix(problems[0].Fix, c.fix) {
				t.Fatalf("the fix is %q", problems[0].Fix)
			}
			fixed, err := check.Fix(names.New(project, lib.Types(project)), problems[0])
			if err != nil {
				t.Fatal(err)
			}
			// Of two children that never fail, one stays unreachable whichever comes first.
			left := slices.DeleteFunc(check.Project(fixed, lib), func(p asset.Problem) bool { return i == 0 && p.Part == "a" })
			if len(left) > 0 {
				t.Errorf("after the fix:\n%v", left)
			}
		})
	}
}

func TestAnyDraftIsCheckedAndFixedWithoutBeingTouched(t *testing.T) {
	lib := sim.Library()
	rapid.Check(t, func(t *rapid.T) {
		tree := assettest.Draft(t)
		project, before := asset.NewProject(tree), string(asset.Marshal(tree))
		problems := slices.DeleteFunc(check.Project(project, lib), func(p asset.Problem) bool { return p.Fix == "" })
		if len(problems) == 0 {
			return
		}
		p := rapid.SampledFrom(problems).Draw(t, "problem")
		fixed, err := check.Fix(names.New(project, lib.Types(project)), p)
		if err != nil {
			t.Fatal(err)
		}
		if _, faults := asset.Parse("", asset.MarshalBundle(fixed.All())); faults.Err() != nil || string(asset.Marshal(tree)) != before {
			t.Fatalf("the fix of %v changed the original, or cannot be saved: %v", p, faults)
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	for _, nodes := range []int{5000, 50000} {
		b.Run(strconv.Itoa(nodes), func(b *testing.B) {
			project, lib := assettest.Large(nodes), sim.Library()
			for b.Loop() {
				_ = check.Project(project, lib)
			}
		})
	}
}

// sharing makes a project of n trees and a blackboard of n keys. Every other tree
// has it through an heir of its own, and every tenth names a key that is gone.
func sharing(tb testing.TB, n int) *asset.Project {
	tb.Helper()
	var keys, files []string
	for i := range n {
		keys = append(keys, fmt.Sprintf(`{'name':'key%d','type':'int'}`, i))
		board, read := "shared", fmt.Sprint("key", (i+1)%n)
		if i%2 == 1 {
			board = fmt.Sprint("heir", i)
			files = append(files, `{'kind':'blackboard','name':'`+board+`','parent':'shared','keys':[{'name':'own','type':'bool'}]}`)
		}
		if i%10 == 9 {
			read = "kye0"
		}
		files = append(files, fmt.Sprintf(`{'kind':'tree','name':'t%d','blackboard':'%s','inputs':[{'name':'by','type':'int'}],'nodes':[
			{'id':'root','type':'Root'},{'id':'top','parent':'root','type':'Selector'},
			{'id':'a','parent':'top','type':'Set','params':{'key':'key%[1]d','value':{'expr':'%[3]s + by'}}}]}`, i, board, read))
	}
	return assettest.Project(tb, append(files, `{'kind':'blackboard','name':'shared','keys':[`+strings.Join(keys, ",")+`]}`)...)
}

func TestCheckingAllocatesInProportionToTreesPlusKeys(t *testing.T) {
	lib := sim.Library()
	allocated := func(n int) uint64 {
		project := sharing(t, n)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		problems := check.Project(project, lib)
		runtime.ReadMemStats(&after)
		if len(problems) != n/10 || problems[0].Fix != "Change it to key0" || !strings.Contains(problems[0].Message, `"key0"?`) {
			t.Fatalf("got:\n%v", problems)
		}
		return after.TotalAlloc - before.TotalAlloc
	}
	if small, large := allocated(100), allocated(800); large > 12*small {
		t.Errorf("8 times the trees and keys took %d bytes, against %d", large, small)
	}
}

func BenchmarkSharedBlackboard(b *testing.B) {
	for _, n := range []int{200, 2000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			project, lib := sharing(b, n), sim.Library()
			b.ReportAllocs()
			for b.Loop() {
				_ = check.Project(project, lib)
			}
		})
	}
}

func TestABlackboardsFaultsAreFoundWhetherOrNotATreeNamesTheKey(t *testing.T) {
	var many []string
	for i := range 10_002 {
		many = append(many, fmt.Sprintf(`{'name':'k%d','type':'int'}`, i))
	}
	user := strings.Replace(tree("Sequence", under(act)), `'b'`, `'heir'`, 1)
	for keys, want := range map[string]string{
		`{'name':'quiet','type':'int'}`: "duplicate-key quiet",
		`{'name':'mood','type':'enum'}`: "bad-key mood",
		strings.Join(many, ","):         "too-large k9997, too-large top",
	} {
		project := assettest.Project(t, board, user, `{'kind':'blackboard','name':'heir','parent':'b','keys':[`+keys+`]}`)
		if problems := check.Project(project, sim.Library()); codes(problems) != want {
			t.Errorf("want %s, got:\n%v", want, problems)
		}
	}
}
