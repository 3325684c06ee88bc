package lab_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/assettest"
	"github.com/espalier-bt/espalier/lab"
	"github.com/espalier-bt/espalier/sim"
)

// sentries rest for 0.3 s and count, over and over. Agent 1 is alarmed on frame 5, and fights.
const sentries = `{'assets':[
{'kind':'blackboard','name':'b','keys':[{'name':'alarm','type':'bool'},{'name':'rests','type':'int'}]},
{'kind':'tree','name':'main','blackboard':'b','nodes':[{'id':'root','type':'Root'},{'id':'top','type':'Selector','parent':'root'},
 {'id':'fight','type':'StandIn','name':'Fight','parent':'top','x':0,'params':{'result':'running'},
  'decorators':[{'id':'alarmed','type':'Blackboard','aborts':'both','params':{'key':'alarm'}}]},
 {'id':'calm','type':'Sequence','parent':'top','x':200},
 {'id':'rest','type':'Wait','name':'Rest','parent':'calm','x':200,'params':{'seconds':0.3}},
 {'id':'count','type':'Set','name':'Count','parent':'calm','x':400,'params':{'key':'rests','value':{'expr':'rests + 1'}}},
 {'id':'spare','type':'Log','name':'Spare','parent':'top','x':600,'decorators':[{'id':'many','type':'Expression','params':{'expr':'rests > 9'}}]},
 {'id':'loose','type':'Log','x':800}]},
{'kind':'scenario','name':'s','rate':10,'frames':10,'agents':[{'tree':'main','count':2}],'timeline':[{'frame':5,'agent':1,'set':{'alarm':true}}],'expect':[%s]}]}`

func parts(ids ...string) string {
	return `'parts':[{'kind':'tree','name':'main','id':'` + strings.Join(ids, `'},{'kind':'tree','name':'main','id':'`) + `'}]`
}

func expecting(t *testing.T, fields string) *lab.Lab {
	t.Helper()
	return &lab.Lab{Project: assettest.Project(t, fmt.Sprintf(sentries, `{'id':'e',`+fields+`}`))}
}

func tested(t *testing.T, l *lab.Lab) *lab.Report {
	t.Helper()
	report, err := l.Test(t.Context())
	if err != nil || report.Results[0].Error != "" {
		t.Fatal(err, report.Results[0].Error)
	}
	return report
}

func TestExpectations(t *testing.T) {
	for fields, failure := range map[string]string{
		`'type':'entered','within':0.3,` + parts("count"):                  "",
		`'type':'entered','within':0.29,` + parts("count"):                 "for main 0, “Count” got there only on frame 3 (0.3 s)",
		`'type':'entered','who':'any',` + parts("fight"):                   "",
		`'type':'entered',` + parts("fight"):                               "for main 0, “Fight” had not been entered by frame 9 (0.9 s)",
		`'type':'entered','agent':1,` + parts("fight"):                     "",
		`'type':'entered','agent':7,` + parts("fight"):                     "there is no agent 7",
		`'type':'never',` + parts("fight"):                                 "for main 1, “Fight” was entered on frame 5 (0.5 s)",
		`'type':'never','within':0.4,` + parts("fight"):                    "",
		`'type':'never','who':'any',` + parts("fight"):                     "",
		`'type':'never',` + parts("loose"):                                 "no agent runs this",
		`'type':'never',` + parts("deleted"):                               `has no part "deleted"`,
		`'type':'order',` + parts("rest", "count", "rest"):                 "",
		`'type':'order','agent':1,` + parts("rest", "fight", "count"):      "“Count” was entered on frame 3 (0.3 s), before “Fight”",
		`'type':'order','agent':0,` + parts("rest", "fight"):               "“Fight” had not been entered",
		`'type':'result','result':'aborted','agent':1,` + parts("rest"):    "",
		`'type':'result','result':'failed','agent':0,` + parts("rest"):     "“Rest” ended as succeeded on frame 3",
		`'type':'result','result':'succeeded','agent':1,` + parts("fight"): "“Fight” had not ended",
		`'type':'always','expr':'rests < 4'`:                               "",
		`'type':'always','expr':'rests < 2'`:                               "for main 0, it was false on frame 6 (0.6 s), with rests = 2",
		`'type':'always','expr':'rests < 2','within':0.5`:                  "",
		`'type':'always','expr':'rest < 2'`:                                `there is no key "rest"; did you mean "rests"?`,
		`'type':'eventually','expr':'rests == 1'`:                          "",
		`'type':'eventually','expr':'rests == 2'`:                          "for main 1, it was still false on frame 9",
		`'type':'figure','figure':'laps','max':1`:                          `this world gave no figure "laps"`,
		`'type':'enterd'`: `did you mean "entered"?`,
	} {
		v := tested(t, expecting(t, fields)).Results[0].Verdicts[0]
		if v.Passed != (failure == "") || !strings.Contains(v.Message, failure) {
			t.Errorf("%s: passed %v, %q; want %q", v.Text, v.Passed, v.Message, failure)
		}
	}
}

func TestAFailureIsReproducedAtItsStep(t *testing.T) {
	l := expecting(t, `'type':'never',`+parts("count"))
	f, err := l.Reproduce(t.Context(), "s", nil, "e")
	if err != nil {
		t.Fatal(err)
	}
	steps := f.Recording.Steps(debugger.StepQuery{Agent: -1, To: f.Step, Unfolded: true, Limit: 100})
	if last := steps[len(steps)-1]; last.Step != f.Step || last.Kind != "enter" || last.Part.ID != "count" || last.Agent != 0 || last.Frame != 3 {
		t.Errorf("step %d is %+v", f.Step, last)
	}
}

func TestCoverage(t *testing.T) {
	got := tested(t, expecting(t, `'type':'always','expr':'true'`)).Coverage[0]
	gaps := make(map[string]string)
	for _, part := range got.Parts {
		if len(part.Gaps) > 0 {
			gaps[part.ID] = strings.Join(part.Gaps, " ")
		}
	}
	if diff := cmp.Diff(map[string]string{"spare": "ran", "many": "true false"}, gaps); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]lab.Share{{5, 6}, {1, 2}, {1, 1}}, []lab.Share{got.Nodes, got.Conditions, got.Observers}); diff != "" {
		t.Error(diff)
	}
}

func TestMachinesAreJudgedAndCovered(t *testing.T) {
	report := tested(t, &lab.Lab{Project: assettest.Project(t,
		`{'kind':'machine','name':'m','initial':'a','states':[{'id':'a'},{'id':'b','x':200},{'id':'c','x':400}],
		  'transitions':[{'id':'ab','from':'a','to':'b','after':0.1},{'id':'bc','from':'b','to':'c','event':'go'}]}`,
		`{'kind':'scenario','name':'s','frames':30,'agents':[{'machine':'m'}],'expect':[{'id':'e','type':'order','parts':[
		  {'kind':'machine','name':'m','id':'a'},{'kind':'machine','name':'m','id':'ab'},{'kind':'machine','name':'m','id':'b'}]}]}`)})
	if c := report.Coverage[0]; !report.Results[0].Passed() || c.Nodes != (lab.Share{Covered: 2, Of: 3}) || c.Transitions != (lab.Share{Covered: 1, Of: 2}) {
		t.Errorf("%+v %+v", report.Results[0], c)
	}
}

func gamble(t *testing.T, odds float64) *asset.Project {
	t.Helper()
	return assettest.Project(t, fmt.Sprintf(`{'kind':'tree','name':'main','nodes':[{'id':'root','type':'Root'},{'id':'top','type':'Sequence','parent':'root'},
		{'id':'wait','type':'Wait','parent':'top','x':-200,'params':{'seconds':0.5,'deviation':0.4}},
		{'id':'win','type':'Log','parent':'top','decorators':[{'id':'luck','type':'Chance','params':{'odds':%v}}]}]}`, odds),
		`{'kind':'scenario','name':'s','rate':10,'frames':12,'agents':[{'tree':'main','mode':'single'}],'expect':[{'id':'e','type':'entered',`+parts("win")+`}]}`)
}

func TestManySeedsAndComparing(t *testing.T) {
	var done []float64
	l := lab.Lab{Project: gamble(t, 0.5), Progress: func(share float64) { done = append(done, share) }}
	c, err := l.Compare(t.Context(), gamble(t, 1).All(), "s", 1, 40)
	if err != nil {
		t.Fatal(err)
	}
	failed := len(c.After.Failures)
	if len(c.Before.Failures) > 0 || failed < 8 || failed > 32 || len(c.Broken) != failed || len(c.Fixed) > 0 || c.After.Expectations[0].Passed != 40-failed {
		t.Errorf("%+v %+v", c, c.After)
	}
	if times := c.Before.Measures[0].Values; len(times) != 40 || times[0] > 0.3 || times[39] < 0.7 {
		t.Errorf("the spread of times is %v", times)
	}
	if last := done[len(done)-1]; last < 0.999 || done[0] > 0.1 {
		t.Errorf("progress went from %v to %v", done[0], last)
	}
	if _, err := l.Reproduce(t.Context(), "s", &c.Broken[0], "e"); err != nil {
		t.Error("a failing seed did not fail again:", err)
	}
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	project := gamble(t, 1)
	project.Scenario("s").Frames = 1_000_000_000
	l := lab.Lab{Project: project, Progress: func(float64) { cancel() }}
	if _, err := l.Seeds(ctx, "s", 1, lab.MaxSeeds); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestARecordingBecomesATest(t *testing.T) {
	l := expecting(t, `'type':'always','expr':'true'`)
	run, err := sim.New(l.Project, l.Project.Scenario("s"), sim.Options{Seed: new(int64(7))})
	if err != nil {
		t.Fatal(err)
	}
	defer run.Close()
	d := lab.Record(run, debugger.Options{})
	defer d.Close()
	for d.Poll() && run.Frame() < 8 {
		if run.Tick(); run.Frame() == 4 {
			d.Cue(asset.Cue{Agent: new(0), Set: asset.Values{"alarm": []byte("true")}})
		}
	}
	draft, verdicts, err := l.Draft(t.Context(), d.Recording(), 0)
	if err != nil {
		t.Fatal(err)
	}
	if *draft.Seed != 7 || draft.Frames != 8 || len(draft.Timeline) != 2 || draft.Timeline[1].Frame != 4 {
		t.Errorf("%s", asset.Marshal(draft))
	}
	var got []string
	for _, v := range verdicts {
		got = append(got, strings.TrimSuffix(v.Text, ", for main 0")+v.Message)
	}
	if diff := cmp.Diff([]string{
		"“Rest”, then “Count”, then “Fight” are entered in that order", "“Rest” is entered within 1 s", "“Count” is entered within 2 s",
		"“Fight” is entered within 2 s", "“Rest” ends as succeeded", "“Spare” is never entered",
	}, got); diff != "" {
		t.Error(diff)
	}
}

type errorCatcher struct {
	*testing.T
	errors []string
}

func (c *errorCatcher) Errorf(format string, args ...any) {
	c.errors = append(c.errors, fmt.Sprintf(format, args...))
}

func TestRequireFailsAGoTest(t *testing.T) {
	caught := &errorCatcher{T: t}
	expecting(t, `'type':'never','agent':1,`+parts("fight")).Require(caught)
	want := []string{"scenario s: expected that “Fight” is never entered, for main 1, but “Fight” was entered on frame 5 (0.5 s)"}
	if diff := cmp.Diff(want, caught.errors); diff != "" {
		t.Error(diff)
	}
}
