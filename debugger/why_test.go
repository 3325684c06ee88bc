package debugger_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/debugger"
)

// guard chases while there is an enemy, with a given decorator's fields, and else rests.
func guard(seen string) string {
	return `
top Selector
	chase StandIn ` + forever + `
		?seen Blackboard {` + seen + `'params':{'key':'enemy'}}
	rest StandIn ` + forever
}

const (
	both     = `'aborts':'both',`
	appears  = `{'set':{'enemy':true}}`
	vanishes = `{'set':{'enemy':false}}`
	knobs    = `{'kind':'settings','name':'knobs','settings':[{'name':'most','type':'int','default':3},{'name':'mostly','type':'int'}]}`

	boss = `{'kind':'machine','name':'main','blackboard':'board','initial':'idle','states':[
		{'id':'idle','name':'idle','x':0,'y':0},{'id':'fight','name':'fight','x':100,'y':0,'tree':'fight'},
		{'id':'flee','name':'flee','x':200,'y':0},{'id':'sleep','name':'sleep','x':300,'y':0},
		{'id':'off','name':'off','x':400,'y':0,'disabled':true}],'transitions':[
		{'id':'see','name':'see','from':'idle','to':'fight','expr':'enemy'},
		{'id':'fear','name':'fear','from':'idle','to':'flee','expr':'enemy'},
		{'id':'tire','name':'tire','from':'idle','to':'sleep','after':2},
		{'id':'won','name':'won','from':'fight','to':'idle','result':'succeeded'},
		{'id':'hurt','name':'hurt','from':'fight','to':'flee','event':'hit'},
		{'id':'lost','name':'lost','from':'idle','to':'off'}]}`
)

var fight = tree("fight", "moves Sequence\n\tswing StandIn "+forever)

type whyCase struct {
	name, outline string
	more          []string
	agents        int
	timeline      map[int]string
	frame         int
	part          string
	// want has a cause, then ": ", then words that its sentence must hold.
	want []string
}

var whyCases = []whyCase{
	{name: "running after a sibling was blocked", outline: guard(""), frame: 3, part: "rest", want: []string{
		"running: “rest” has been running for 0.3 s, since frame 0", "chosen: after “chase” was blocked by “seen”"}},
	{name: "running because an observer fired", outline: guard(both), timeline: map[int]string{2: appears}, frame: 3, part: "chase", want: []string{
		"interrupted: “seen” interrupted “rest” in frame 2", "written: enemy became true in frame 2, written by the scenario's timeline"}},
	{name: "let in by its condition", outline: guard(""), timeline: map[int]string{0: appears}, frame: 3, part: "chase", want: []string{"passed: enemy was true"}},
	{name: "after several siblings", frame: 1, part: "rest", outline: "top Sequence" + numbered("\n\tn# Finish", 9) + "\n\trest StandIn " + forever,
		want: []string{"chosen: after 3 others had their turn, and then “n4”, “n5”, “n6”, “n7”, “n8” and “n9” succeeded"}},
	{name: "after a sibling that had cut off another", frame: 5, part: "look", timeline: map[int]string{2: appears, 4: `{'set':{'enemy':false,'armed':true}}`},
		outline: strings.Replace(guard(both), "\trest", "\tlook StandIn "+forever+"\n\t\t?able Blackboard {'params':{'key':'armed'}}\n\trest", 1),
		want:    []string{"chosen: “top” came to “look” after “chase” was aborted."}},
	{name: "after siblings whose results were changed", frame: 1, part: "rest", outline: `
top Sequence
	first Finish
		?anyway ForceSuccess
		?able Blackboard {'params':{'key':'armed'}}
	second Finish {'params':{'result':'failed'}}
		?not Invert
	rest StandIn ` + forever, want: []string{
		"chosen: after “first” was blocked by “able” (which “anyway” counts as a success), and then “second” failed (which “not” counts as a success)."}},
	{name: "done, and its parent has gone on", frame: 1, part: "first", outline: "top Sequence\n\tfirst Finish\n\trest StandIn " + forever,
		want: []string{"ended: “first” ran, and succeeded", "sibling-running: “top” has gone on to “rest”"}},
	{name: "cut off by a sibling that still runs", outline: guard(both), timeline: map[int]string{2: appears}, frame: 3, part: "rest",
		want: []string{"sibling-running: “chase”, which comes before “rest” in “top”, is running now, since frame 2"}},
	{name: "done in an earlier run", frame: 3, part: "second", outline: "top Sequence\n\tfirst Wait {'params':{'seconds':0.2}}\n\tsecond Finish",
		want: []string{"ended: Earlier, “second” ran, and succeeded in frame 2"}},
	{name: "blocked by a setting", frame: 1, part: "chase", more: []string{knobs}, outline: `
top Selector
	chase StandIn ` + forever + `
		?many Expression {'aborts':'both','params':{'expr':'count > settings.most'}}
	rest StandIn ` + forever, want: []string{"blocked: count was 0 and settings.most was 3.", "still-false: count is 0 and settings.most is 3."}},
	{name: "blocked by a setting in a group", frame: 1, part: "chase", more: []string{knobs}, outline: `
top Selector
	chase StandIn ` + forever + `
		?either Any {'decorators':[{'id':'many','type':'Expression','params':{'expr':'count > settings.most'}}]}
	rest StandIn ` + forever, want: []string{"blocked: count was 0 and settings.most was 3."}},
	{name: "refused a claim", frame: 3, part: "chase", agents: 2, timeline: map[int]string{0: `{'agent':1,'set':{'armed':true}}`, 2: `{'set':{'armed':true}}`}, outline: `
top Sequence
	ready Check {'params':{'expr':'armed'}}
	choose Selector
		chase StandIn ` + forever + `
			?turn Claim {'aborts':'lowerPriority','params':{'token':'prey'}}
		rest StandIn ` + forever, want: []string{"blocked: because other agents held all of its places", "still-false: once another agent lets go"}},
	{name: "running by its score", frame: 1, part: "b", outline: `
top UtilitySelector
	a StandIn {'score':1,'params':{'result':'running'}}
	b StandIn {'score':2,'params':{'result':'running'}}`, want: []string{"chosen: by its score of 2, against 1 for “a”"}},
	{name: "running though its condition no longer holds", outline: guard(""), timeline: map[int]string{0: appears, 2: vanishes}, frame: 3, part: "chase",
		want: []string{"no-abort-mode: “seen” does not abort its own branch, so it has not been looked at since: enemy is now false"}},
	{name: "blocked on the values of that time", outline: guard(""), timeline: map[int]string{2: appears}, frame: 3, part: "chase", want: []string{
		"blocked: in frame 0 by “seen”: enemy was false", "no-abort-mode: not set to abort lower priorities: enemy is now true"}},
	{name: "an earlier sibling is running", outline: guard(""), timeline: map[int]string{0: appears}, frame: 3, part: "rest", want: []string{
		"sibling-running: “chase”, which comes before “rest” in “top”, is still running, since frame 0"}},
	{name: "an earlier sibling is looping", frame: 2, part: "rest", outline: "top Sequence\n\tfirst Finish\n\t\t?again Loop\n\trest Finish",
		want: []string{"sibling-running: “first”, which comes before “rest” in “top”, is between two runs"}},
	{name: "an earlier sibling ended the parent", frame: 2, part: "second", outline: `
top Selector
	steps Sequence
		first Finish {'params':{'result':'failed'}}
		second Log {'params':{'text':'hello'}}
	rest StandIn ` + forever, want: []string{"sibling-ended: “first” failed in frame 0, which ended “steps” before the turn of “second”"}},
	{name: "never reached below a blocked node", frame: 2, part: "inner", outline: `
top Selector
	steps Sequence
		?seen Blackboard {'params':{'key':'enemy'}}
		inner StandIn
	rest StandIn ` + forever, want: []string{"never-reached: it is below “steps”", "blocked: “steps” was blocked", "never-reached: never been entered"}},
	{name: "disabled", outline: guard(`'disabled':true,`), part: "seen", want: []string{"disabled: “seen” is disabled"}},
	{name: "below a disabled node", part: "inner", outline: `
top Selector
	steps Sequence {'disabled':true}
		inner StandIn
	rest StandIn ` + forever, want: []string{"disabled: because “steps” is disabled"}},
	{name: "unconnected", part: "inner", outline: guard("") + `
	loose Sequence {'parent':''}
		inner StandIn`, want: []string{"unconnected: no wire leads from “loose” to the root"}},
	{name: "a decorator of the top node", part: "idle", outline: "top Selector\n\t?idle Invert\n\trest StandIn " + forever,
		want: []string{"unconnected: only when the tree is run as a subtree"}},
	{name: "aborted back to the node that wrote", frame: 4, part: "rest", outline: `
top Selector
	~sense Set {'interval':0.3,'params':{'key':'count','value':{'expr':'count + 1'}}}
	chase StandIn ` + forever + `
		?seen Expression {'aborts':'both','params':{'expr':'count > 1'}}
	rest StandIn ` + forever, want: []string{
		"aborted: “rest” was aborted in frame 3 by “seen”, which has a higher priority", "written: count became 2 in frame 3, written by “sense”"}},
	{name: "aborted by its own condition", outline: guard(both), timeline: map[int]string{0: appears, 2: vanishes}, frame: 3, part: "chase", want: []string{
		"aborted: by “seen”, which turned false", "written: enemy became false in frame 2", "still-false: enemy is false"}},
	{name: "aborted through a shared key", agents: 2, frame: 4, part: "rest", timeline: map[int]string{2: `{'agent':1,'set':{'armed':true}}`}, outline: `
top Selector
	shout Set {'params':{'key':'alarm','value':true}}
		?able Blackboard {'aborts':'lowerPriority','params':{'key':'armed'}}
	chase StandIn ` + forever + `
		?heard Blackboard {'aborts':'both','params':{'key':'alarm'}}
	rest StandIn ` + forever, want: []string{"written: alarm became true in frame 3, written by “shout” of main 1, through the shared key"}},
	{name: "aborted by a time limit", frame: 3, part: "slow", outline: `
top Selector
	slow StandIn ` + forever + `
		?limit TimeLimit {'params':{'seconds':0.2}}
	rest StandIn ` + forever, want: []string{"aborted: in frame 2 by “limit”, whose time ran out"}},
	{name: "aborted by a parallel", frame: 3, part: "shoot", outline: `
top Sequence
	both SimpleParallel
		walk Wait {'params':{'seconds':0.2}}
		shoot StandIn ` + forever + `
	rest StandIn ` + forever, want: []string{"aborted: by “both”, whose result was settled when “walk” succeeded"}},
	{name: "aborted by a stop", outline: guard(""), timeline: map[int]string{2: `{'stop':'safe'}`}, frame: 3, part: "rest", want: []string{
		"stopped: stopped in frame 2", "aborted: because the tree was told to stop"}},
	{name: "a latent abort", outline: strings.Replace(guard(both), "rest StandIn {'params':{", "rest StandIn {'params':{'abortSeconds':1,", 1),
		timeline: map[int]string{2: appears}, frame: 5, part: "rest", want: []string{"aborted: told to abort in frame 2 by “seen”", "aborting: has taken 0.3 s so far"}},
	{name: "waiting for a latent abort", outline: strings.Replace(guard(both), "rest StandIn {'params':{", "rest StandIn {'params':{'abortSeconds':1,", 1),
		timeline: map[int]string{2: appears}, frame: 5, part: "chase", want: []string{"aborting: waits for “rest” to finish aborting"}},
	{name: "not armed", frame: 3, part: "b", timeline: map[int]string{2: appears}, outline: `
top Selector
	inner Selector
		?fails ForceFailure
		a Finish
		b StandIn ` + forever + `
			?seen Blackboard {'aborts':'both','params':{'key':'enemy'}}
	rest StandIn ` + forever, want: []string{"not-armed: armed only once “b” has been tried"}},
	{name: "out of scope", frame: 3, part: "chase", timeline: map[int]string{2: appears}, outline: `
top Selector
	inner Selector {'params':{'scope':true}}
		chase StandIn ` + forever + `
			?seen Blackboard {'aborts':'both','params':{'key':'enemy'}}
	rest StandIn ` + forever, want: []string{"out-of-scope: when its scope, “inner”, ended in frame 0"}},
	{name: "another condition is closed", frame: 3, part: "chase", timeline: map[int]string{2: appears}, outline: `
top Selector
	chase StandIn ` + forever + `
		?seen Blackboard {'aborts':'both','params':{'key':'enemy'}}
		?able Blackboard {'params':{'key':'armed'}}
	rest StandIn ` + forever, want: []string{"closed: “seen” has wanted to fire since frame 2, but “able” is false: armed is false"}},
	{name: "no longer held back", frame: 5, part: "chase", timeline: map[int]string{2: appears, 4: vanishes}, outline: `
top Selector
	chase StandIn ` + forever + `
		?seen Blackboard {'aborts':'both','params':{'key':'enemy'}}
		?able Blackboard {'params':{'key':'armed'}}
	rest StandIn ` + forever, want: []string{"still-false: enemy is false"}},
	{name: "held by a cooldown", frame: 5, part: "chase", timeline: map[int]string{0: appears, 2: vanishes, 4: appears}, outline: `
top Selector
	chase StandIn ` + forever + `
		?seen Blackboard {'aborts':'both','params':{'key':'enemy'}}
		?cool Cooldown {'params':{'seconds':1}}
	rest StandIn ` + forever, want: []string{"cooldown: but “cool” has 0.7 s left"}},
	{name: "blocked by a cooldown", frame: 2, part: "shoot", outline: `
top Selector
	shoot Finish
		?cool Cooldown {'params':{'seconds':1}}
	rest StandIn ` + forever, want: []string{"cooldown: blocked in frame 1 by “cool”, which had 0.9 s left"}},
	{name: "uninterruptible", outline: guard(both) + "\n\t\t?whole Uninterruptible", timeline: map[int]string{2: appears}, frame: 3, part: "chase",
		want: []string{"uninterruptible: “whole” on “rest” puts that off"}},
	{name: "true all along", frame: 3, part: "chase", timeline: map[int]string{0: appears}, outline: `
top Selector
	chase Finish {'params':{'result':'failed'}}
		?seen Blackboard {'aborts':'lowerPriority','params':{'key':'enemy'}}
	rest StandIn ` + forever, want: []string{"ended: “chase” ran, and failed in frame 0", "no-change: already true when it was armed"}},
	{name: "true when it was armed, and no longer", frame: 3, part: "chase", timeline: map[int]string{0: appears, 2: vanishes}, outline: `
top Selector
	chase Finish {'params':{'result':'failed'}}
		?seen Blackboard {'aborts':'lowerPriority','params':{'key':'enemy'}}
	rest StandIn ` + forever, want: []string{"no-change: when it next goes from false to true: enemy is false"}},
	{name: "it would come back to the same task", frame: 3, part: "steps", timeline: map[int]string{2: appears}, outline: `
top Selector
	steps Sequence
		?seen Blackboard {'aborts':'lowerPriority','params':{'key':'enemy'}}
		shoot StandIn
			?able Blackboard {'params':{'key':'armed'}}
	rest StandIn {'ignoreRestartSelf':true,'params':{'result':'running'}}`, want: []string{"same-task: come back to “rest”"}},
	{name: "forced", outline: guard(both), timeline: map[int]string{2: `{'force':{'seen':'succeeded'}}`}, frame: 3, part: "chase",
		want: []string{"forced: “seen” was forced"}},
	{name: "an error", frame: 1, part: "divide", outline: `
top Selector
	divide Check {'params':{'expr':'1 % count == 0'}}
	rest StandIn ` + forever, want: []string{"error: “divide” met an error in frame 0"}},
	{name: "over the budget", part: "n50", outline: "top Sequence" + numbered("\n\tn# Finish", 60), want: []string{"budget: “n50” waits for the next tick"}},
	{name: "a service", frame: 7, part: "sense", outline: "top Sequence\n\t~sense Log {'params':{'text':'look'}}\n\trest StandIn " + forever,
		want: []string{"service: last ran in frame 5", "service: is due in 0.3 s"}},
	{name: "inside a subtree, by id", frame: 1, part: "swing", outline: "top Sequence\n\tcall RunBehavior {'params':{'tree':'fight'}}",
		more: []string{fight}, want: []string{"running: “swing” has been running"}},

	{name: "the initial state, and what would leave it", more: []string{boss, fight}, frame: 5, part: "idle", want: []string{
		"initial: “idle” is the initial state", "waits-for-expression: until enemy: enemy is false", "waits-for-time: “tire” to “sleep” waits another 1.5 s"}},
	{name: "a state by its transition", more: []string{boss, fight}, timeline: map[int]string{2: appears}, frame: 3, part: "fight", want: []string{
		"transition: “see” led from “idle” to “fight” in frame 2, because enemy was true", "written: enemy became true",
		"waits-for-event: the event “hit”", "waits-for-result: has succeeded"}},
	{name: "a transition that came second", more: []string{boss, fight}, timeline: map[int]string{2: appears}, frame: 3, part: "fear", want: []string{
		"outranked: “see”, which comes before “fear”, left “idle” first in frame 2"}},
	{name: "a transition of another state", more: []string{boss, fight}, frame: 3, part: "won", want: []string{"other-state: only in “fight”"}},
	{name: "a state with no way to it", more: []string{boss, fight}, timeline: map[int]string{2: appears}, frame: 3, part: "sleep", want: []string{
		"other-state: The machine main is in “fight”", "no-transition: from “fight” to “sleep”"}},
	{name: "a task aborted by a transition", more: []string{boss, fight}, timeline: map[int]string{2: appears, 4: `{'event':'hit'}`}, frame: 5, part: "swing",
		want: []string{"aborted: because “hurt” led from “fight” to “flee”"}},
	{name: "a disabled state", more: []string{boss, fight}, part: "off", want: []string{"disabled: “off” is disabled"}},
	{name: "a transition to a disabled state", more: []string{boss, fight}, part: "lost", want: []string{"unconnected: never fires"}},
}

func numbered(pattern string, count int) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.ReplaceAll(pattern, "#", strconv.Itoa(i+1)))
	}
	return text.String()
}

func (c whyCase) run(t testing.TB) *host {
	files := c.more
	if c.outline != "" {
		files = append(slices.Clone(files), tree("main", c.outline))
	}
	h := start(t, max(c.agents, 1), debugger.Options{}, files...)
	h.timeline = c.timeline
	h.runTo(c.frame + 2)
	return h
}

func TestWhyNamesTheCause(t *testing.T) {
	for _, c := range whyCases {
		t.Run(c.name, func(t *testing.T) {
			h := c.run(t)
			got, err := h.rec.Why(0, h.rec.AtFrame(c.frame).Step, c.part)
			if err != nil {
				t.Fatal(err)
			}
			t.Log("\n" + got.String())
			for _, want := range c.want {
				cause, words, _ := strings.Cut(want, ": ")
				if !slices.ContainsFunc(got.Sentences, func(s debugger.Sentence) bool {
					return string(s.Cause) == cause && strings.Contains(s.String(), words)
				}) {
					t.Errorf("no sentence says %q", want)
				}
			}
		})
	}
}

func TestWhyTellsARunningNodesStoryInOrder(t *testing.T) {
	h := whyCase{frame: 3, timeline: map[int]string{2: appears}, outline: `
top Selector
	fight Sequence
		?seen Blackboard {'aborts':'both','params':{'key':'enemy'}}
		shout Finish
		chase StandIn ` + forever + `
	rest StandIn ` + forever}.run(t)
	got, err := h.rec.Why(0, end, "chase")
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "the status", got.Status, "running")
	equal(t, "the story", got.String(), `“chase” has been running for 0.3 s, since frame 2.
enemy became true in frame 2, written by the scenario's timeline.
“seen” interrupted “rest” in frame 2.
“fight” came to “chase” after “shout” succeeded.`)
}

func TestWhyLinksLeadToTheWriteAndItsKey(t *testing.T) {
	h := one(t, guard(both))
	h.runTo(1)
	h.must(h.Cue(cue(t, appears)))
	h.runTo(3)
	got, err := h.rec.Why(0, end, "rest")
	if err != nil {
		t.Fatal(err)
	}
	written := got.Sentences[slices.IndexFunc(got.Sentences, func(s debugger.Sentence) bool { return s.Cause == "written" })]
	equal(t, "the sentence", written.String(), "enemy became true in frame 2, written by the designer.")
	equal(t, "the first link", written.Phrases[0].Key, "enemy")
	equal(t, "the linked step", h.line(debugger.Stop{Moment: h.rec.Moment(*written.Phrases[2].Step)}), "2 enemy = true")
}

func TestWhyRefusesWhatIsNotThere(t *testing.T) {
	h := one(t, guard(""))
	h.runTo(1)
	if _, err := h.rec.Why(0, end, "chace"); err == nil || !strings.Contains(err.Error(), `did you mean "chase"`) {
		t.Errorf("an unknown part gives %v", err)
	}
	if _, err := h.rec.Why(7, end, "chase"); err == nil || !strings.Contains(err.Error(), "no agent 7") {
		t.Errorf("an unknown agent gives %v", err)
	}
}
