package debugger_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/assettest"
	"github.com/espalier-bt/espalier/runtime"
)

func TestStateShowsWhatWasSoThen(t *testing.T) {
	h := startPatrol(t, 1)
	h.runTo(9)

	early := h.state(0, h.rec.AtFrame(1).Step)
	near(t, "the time in rest", partOf(early, "rest").Elapsed, 0.1)
	equal(t, "the last result", partOf(early, "hello").Status, "succeeded")
	chase := partOf(early, "chase")
	equal(t, "the block", fmt.Sprintf("%s %s %s=%s", chase.Status, chase.By.ID, chase.Saw[0].Key, chase.Saw[0].Value), "blocked seen enemy=false")
	equal(t, "armed", partOf(early, "seen").Armed, true)
	near(t, "the service's timer", *partOf(early, "sense").Remaining, 0.1)
	equal(t, "the setting", string(early.Settings[0].Value), "3")

	aborting := h.state(0, h.rec.AtFrame(4).Step)
	rest := partOf(aborting, "rest")
	equal(t, "the latent abort", rest.Status+" by "+rest.By.ID, "aborting by seen")
	near(t, "the time since it began", rest.Elapsed, 0.1)
	equal(t, "armed", partOf(aborting, "seen").Armed, false)
	count := keyOf(aborting, "count")
	equal(t, "the key", fmt.Sprintf("%s, was %s, by %s", count.Value, count.Was, count.Written.By), "3, was 2, by sense")

	inside := h.state(0, h.rec.AtFrame(5).Step)
	equal(t, "what was cut off", partOf(inside, "steps").Status+" by "+partOf(inside, "steps").By.ID, "aborted by seen")
	var stack []string
	for _, level := range inside.Stack {
		stack = append(stack, level.Asset.Name+":"+level.Prefix+level.At.ID)
	}
	equal(t, "the stack", strings.Join(stack, " "), "main:chase hunt:chase/aim")
}

func TestThePastKeepsTheTreeAsItWas(t *testing.T) {
	h := one(t, guard(""))
	h.timeline = map[int]string{1: `{'set':{'count':2}}`}
	h.runTo(3)
	edited := assettest.Project(t, board, tree("main", guard("")+"\n\tmore Finish"))
	h.must(h.Reload(edited))
	h.runTo(5)
	if err := func() error {
		done := h.Reload(assettest.Project(t, board, tree("main", "top Nonsense")))
		h.Poll()
		return <-done
	}(); err == nil {
		t.Error("a tree that cannot run was taken")
	}
	equal(t, "the inputs", len(h.rec.Inputs()), 1)
	before, after := h.state(0, h.rec.AtFrame(3).Step), h.state(0, end)
	equal(t, "the nodes then", len(h.rec.Project(before.Version).Tree("main").Nodes), 4)
	equal(t, "the nodes now", len(h.rec.Project(after.Version).Tree("main").Nodes), 5)
	near(t, "the time in a task that went on", partOf(after, "rest").Elapsed, 0.5)
	equal(t, "the writer of a value that was kept", keyOf(after, "count").Written.Writer, "timeline")
	equal(t, "the key's values", len(h.rec.Timeline(debugger.TimelineQuery{To: 1, Keys: []string{"count"}}).Lanes[2].Spans), 2)
	for part, want := range map[string]string{"rest": "ran on through the edit in frame 4", "chase": "since the edit in frame 4"} {
		if why, err := h.rec.Why(0, end, part); err != nil || !strings.Contains(why.String(), want) {
			t.Errorf("why %s gives %q, %v", part, why, err)
		}
	}
}

func TestLastResultsOutlastAnEdit(t *testing.T) {
	const blocked = "\n\tchase Finish\n\t\t?seen Blackboard {'params':{'key':'enemy'}}"
	const others = "\n\tmiss Finish {'params':{'result':'failed'}}\n\trest StandIn " + forever
	h := one(t, "top Selector"+blocked+others)
	h.runTo(2)
	edit := func(outline string) debugger.State {
		h.must(h.Reload(assettest.Project(t, board, tree("main", outline))))
		h.runTo(h.world.Frame() + 1)
		return h.state(0, end)
	}
	edit("top Selector" + blocked + others + "\n\tmore Finish")
	state := edit("top Selector\n\tnew Finish" + blocked + others)
	chase := partOf(state, "chase")
	equal(t, "the block", fmt.Sprintf("%s %s %s", chase.Status, chase.By.ID, chase.Saw), "blocked seen [{enemy false}]")
	equal(t, "the result", partOf(state, "miss").Status, "failed")
	near(t, "the time since it", partOf(state, "miss").Elapsed, 0.6)
	equal(t, "a new node", partOf(state, "new").Status, "")

	state = edit("top Selector\n\tchase Finish\n\tmiss Wait\n\trest StandIn " + forever)
	equal(t, "a node whose condition was deleted", partOf(state, "chase").Status, "")
	equal(t, "a node of another type", partOf(state, "miss").Status, "")
}

func TestHistoryNamesEachWriter(t *testing.T) {
	h := start(t, 2, debugger.Options{}, tree("main", `
top Sequence
	shout Set {'params':{'key':'alarm','value':true}}
		?only Blackboard {'params':{'key':'armed'}}
	add Set {'params':{'key':'count','value':1}}
	rest StandIn `+forever))
	h.timeline = map[int]string{0: `{'agent':1,'set':{'armed':true}}`, 2: `{'set':{'count':5}}`}
	h.runTo(3)
	h.must(h.Cue(cue(t, `{'agent':1,'set':{'count':-2}}`)))
	h.runTo(5)
	if err := h.world.Agent(1).Set("count", runtime.ValueOf(9)); err != nil {
		t.Fatal(err)
	}
	h.runTo(7)

	writers := func(history debugger.History) (text string) {
		for _, w := range history.Writes {
			text += fmt.Sprintf("%d %s %s: %s; ", w.Frame, w.Value, w.Writer, w.By)
		}
		return text
	}
	count := h.rec.History(1, "count", 0, end, 0)
	equal(t, "the writes", writers(count), "0 1 node: add; 2 5 timeline: the scenario's timeline; 4 -2 designer: the designer; 6 9 game: the game; ")
	equal(t, "the first value", string(count.Initial), "0")
	equal(t, "the plot's end", count.Plot[len(count.Plot)-1][1], 9)
	equal(t, "the shared write", writers(h.rec.History(0, "alarm", 0, end, 0)), "1 true shared: shout of main 1; ")
	last := h.rec.History(1, "count", 0, end, 1)
	equal(t, "a limited history", fmt.Sprint(last.Total, " ", writers(last)), "4 6 9 game: the game; ")
}

func TestStepsFoldRepeatsAndCanBeFiltered(t *testing.T) {
	h := one(t, "top Sequence\n\thello Log {'params':{'text':'Hi'}}")
	h.runTo(99)
	var lines []string
	for _, entry := range h.rec.Steps(debugger.StepQuery{To: end}) {
		if lines = append(lines, entry.Text); entry.Repeats > 0 {
			lines[len(lines)-1] += fmt.Sprintf(" (%d lines, %d times, to frame %d)", entry.Lines, entry.Repeats, h.rec.Moment(entry.Until).Frame)
		}
	}
	equal(t, "the list", strings.Join(lines, "; "),
		"Started tree main; Entered top (6 lines, 100 times, to frame 99); Entered hello; Hi; hello succeeded; top succeeded; Finished: succeeded")

	found := h.rec.Steps(debugger.StepQuery{To: h.rec.AtFrame(50).Step, Limit: 3, Kinds: []string{"exit"}, Text: "HELLO", Unfolded: true})
	equal(t, "the filtered list", fmt.Sprint(len(found), found[0].Frame, found[2].Frame, found[2].Text), "3 48 50hello succeeded")
}

func TestTimelineHasLanesAndMarks(t *testing.T) {
	h := startPatrol(t, 1)
	h.SetBreakpoints([]debugger.Breakpoint{{On: debugger.OnEnter, Part: inMain("chase"), LogOnly: true}})
	h.runTo(9)
	timeline := h.rec.Timeline(debugger.TimelineQuery{From: 0.1, To: 1, Keys: []string{"enemy"}})
	var text []string
	for _, lane := range timeline.Lanes {
		line := lane.Kind + ":"
		for _, span := range lane.Spans {
			if span.To > span.From {
				line += fmt.Sprintf(" %s %.1f-%.1f", span.Label, span.From, span.To)
			}
		}
		text = append(text, line)
	}
	for _, mark := range timeline.Marks {
		text = append(text, fmt.Sprint(mark.Kind, " ", mark.Frame))
	}
	equal(t, "the timeline", strings.Join(text, "\n"), `branch: steps 0.0-0.5 chase 0.5-0.6 steps 0.6-0.9
task: rest 0.0-0.5 aim 0.5-0.6 rest 0.6-0.9
key: false 0.0-0.3 true 0.3-0.8 false 0.8-0.9
abort 3
hit 5
error 6
log 6`)
}

func TestATimelineIsNoLargerThanItsWidth(t *testing.T) {
	h := one(t, "top Sequence\n\thello Log {'params':{'text':'Hi'}}\n\tadd Set {'params':{'key':'count','value':{'expr':'count + 1'}}}")
	h.runTo(2000)
	timeline := h.rec.Timeline(debugger.TimelineQuery{To: 200, Keys: []string{"count"}, Columns: 50})
	for _, lane := range timeline.Lanes {
		if n := len(lane.Spans); n == 0 || n > 100 {
			t.Errorf("the %s lane has %d spans", lane.Kind, n)
		}
	}
	if n := len(timeline.Marks); n < 40 || n > 51 {
		t.Errorf("there are %d marks", n)
	}
}

func TestEveryAgentAtOnce(t *testing.T) {
	h := start(t, 5, debugger.Options{}, tree("main", guard(both)))
	h.timeline = map[int]string{100: `{'agent':3,'set':{'enemy':true,'count':7}}`}
	for frame := 110; frame < 120; frame++ {
		h.timeline[frame] = fmt.Sprintf(`{'agent':1,'set':{'enemy':%t}}`, frame%2 == 0)
	}
	h.runTo(120)
	list := func(q debugger.AgentQuery) (text string) {
		table, err := h.rec.Agents(q)
		if err != nil {
			return err.Error()
		}
		for _, row := range table.Rows {
			text += strings.TrimSpace(fmt.Sprint(row.Agent, " ", row.Task.ID, " ", row.Trouble)) + "; "
		}
		return fmt.Sprintf("%s%d of %d", text, table.Matched, table.Total)
	}
	equal(t, "all", list(debugger.AgentQuery{Step: end}), "0 rest stuck; 1 rest flipping; 2 rest stuck; 3 chase; 4 rest stuck; 5 of 5")
	equal(t, "earlier", list(debugger.AgentQuery{Step: h.rec.AtFrame(50).Step, Offset: 3, Limit: 1}), "3 rest; 5 of 5")
	equal(t, "by expression", list(debugger.AgentQuery{Step: end, Expr: "count > 5"}), "3 chase; 1 of 5")
	equal(t, "by search", list(debugger.AgentQuery{Step: end, Search: "CHASE"}), "3 chase; 1 of 5")
	equal(t, "by node", list(debugger.AgentQuery{Step: end, In: inMain("chase")}), "3 chase; 1 of 5")
	equal(t, "in trouble", list(debugger.AgentQuery{Step: end, Troubled: true, Limit: 1}), "0 rest stuck; 4 of 5")
	if got := list(debugger.AgentQuery{Step: end, Expr: "cuont > 5"}); !strings.Contains(got, "cuont") {
		t.Errorf("a bad expression gives %q", got)
	}
	equal(t, "the counts", fmt.Sprint(h.rec.Counts(end)), "[{{tree main chase} 1} {{tree main rest} 4} {{tree main top} 5}]")

	profile := func(agent int, part asset.PartRef) string {
		for _, row := range h.rec.Profile(agent) {
			if row.Part == part {
				return fmt.Sprintf("%d entries, %d aborted, %d blocked, %.1f s", row.Entries, row.Aborted, row.Blocked, row.Seconds)
			}
		}
		return ""
	}
	equal(t, "the profile", profile(-1, inMain("chase")), "6 entries, 5 aborted, 5 blocked, 2.5 s")
	equal(t, "one agent's profile", profile(3, inMain("rest")), "1 entries, 1 aborted, 0 blocked, 10.0 s")
}

func TestAStepListHasAtLeastOneLine(t *testing.T) {
	h := startPatrol(t, 2)
	h.runTo(9)
	for _, limit := range []int{-1, -1000, 1} {
		lines := h.rec.Steps(debugger.StepQuery{Agent: -1, To: end, Limit: limit, Unfolded: true})
		equal(t, "the lines", len(lines), 1)
		equal(t, "the agent's name", lines[0].Name, "main 1")
	}
}

func TestValuesReadPlainly(t *testing.T) {
	h := start(t, 1, debugger.Options{}, strings.Replace(tree("main", "top Sequence\n\trest StandIn "+forever), "'board'", "'more'", 1),
		`{'kind':'blackboard','name':'more','keys':[{'name':'a','type':'entity'},{'name':'b','type':'entityList'},{'name':'c','type':'vector'},
		{'name':'d','type':'vectorList'},{'name':'e','type':'string'}]}`)
	h.timeline = map[int]string{1: `{'set':{'a':'Thief','b':['Ann','Bo'],'c':[1.23456,2,0],'d':[[1,2,3]],'e':'hi'}}`, 2: `{'set':{'a':null,'b':[]}}`}
	h.runTo(2)
	var got []string
	for _, line := range h.rec.Steps(debugger.StepQuery{To: end, Kinds: []string{"set"}}) {
		got = append(got, line.Text)
	}
	equal(t, "the writes", strings.Join(got, "; "), `a = Thief; b = [Ann, Bo]; c = (1.235, 2); d = [(1, 2, 3)]; e = "hi"; a = unset; b = empty`)
}

func TestTheTimelineHasNoLaneThatLooksEmpty(t *testing.T) {
	h := one(t, "top Parallel\n\ta StandIn "+forever+"\n\tb StandIn "+forever)
	tasks := func() (lanes int) {
		for _, lane := range h.rec.Timeline(debugger.TimelineQuery{To: 10}).Lanes {
			if lane.Kind == "task" {
				lanes++
			}
		}
		return lanes
	}
	h.runTo(0)
	equal(t, "the lanes at the first step", tasks(), 1)
	h.runTo(1)
	equal(t, "the lanes a frame on", tasks(), 2)
}

func TestAnInnerStateThatRunsNothingIsATask(t *testing.T) {
	h := one(t, "top Sequence\n\tcall RunMachine {'params':{'machine':'moods'}}\n\tlast Finish",
		`{'kind':'machine','name':'moods','initial':'calm','states':[{'id':'calm','name':'calm','x':0,'y':0,'onEnter':[{'id':'say','type':'Finish'}]}]}`)
	h.runTo(3)
	lanes := h.rec.Timeline(debugger.TimelineQuery{To: 10}).Lanes
	equal(t, "the tasks", fmt.Sprint(len(lanes), len(lanes[1].Spans), " ", lanes[1].Spans[0].Label), "2 1 calm")
}

func TestAFilterRefusesToLocateEntities(t *testing.T) {
	h := startPatrol(t, 1)
	h.runTo(1)
	if _, err := h.rec.Agents(debugger.AgentQuery{Step: end, Expr: "distance(self, self) < 1"}); err == nil || !strings.Contains(err.Error(), "only on vectors") {
		t.Errorf("the filter gives %v", err)
	}
}
