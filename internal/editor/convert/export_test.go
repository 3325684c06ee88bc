package convert_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/assettest"
	"github.com/espalier-bt/espalier/internal/editor/convert"
)

func TestEditsReachTheExport(t *testing.T) {
	bundle := string(asset.MarshalBundle(load(t, testdata, "robot/courier.xml").Assets))
	for _, c := range []struct{ from, to, want string }{
		{`{"seconds": 2.5}`, `{"seconds": 4}`, `<Timeout msec="4000">`},
		{`{"range": 1.5}`, `{"range": {"key": "battery"}}`, `<IsBlocked range="{battery}"/>`},
		{`"arrived": "place", `, ``, `<DriveTo goal="{@goal}" speed="" _uid="17"/>`},
		{`mode != \"paused\"`, `mode == \"busy\"`, `<Sequence _while="mode == 'busy'" _onSuccess="parcels = parcels - 1">`},
		{`"expr": "parcels - 1"`, `"expr": "parcels - 2"`, `_onSuccess="parcels := parcels - 2">`},
		{`"type": "ReactiveSelector", "name": "Stay charged"`, `"type": "Selector", "name": "Stay"`, `<Fallback name="Stay">`},
		{`{"key": "signed", "value": true}`, `{"key": "signed", "value": false}`, `<Script code="signed := false"/>`},
		{`{"key": "lost", "value": false}`, `{"key": "lost", "value": true}`, `_onHalted="lost := true"`},
		{`"comment": "Where to go."`, `"comment": "The goal."`, `<input_port name="goal" type="geometry::Pose">The goal.</input_port>`},
		{`courier.Say"`, `courier.Speak"`, `<Speak text="{greeting}"`},
	} {
		if !strings.Contains(bundle, c.from) {
			t.Fatalf("no %s in:\n%s", c.from, bundle)
		}
		wantAll(t, export(t, saved(t, loadText(t, strings.ReplaceAll(bundle, c.from, c.to)))), c.want)
	}
}

const native = `{"format": 1, "assets": [
{"kind": "blackboard", "name": "b", "keys": [{"name": "n", "type": "int"}, {"name": "stop", "type": "bool"}, {"name": "spare", "type": "int", "default": 3}]},
{"kind": "types", "name": "game", "types": [{"name": "game.Wave", "role": "task", "params": [{"name": "times", "type": "int", "default": 1}]}]},
{"kind": "tree", "name": "count", "blackboard": "b", "nodes": [
 {"id": "root", "type": "Root"},
 {"id": "top", "type": "Sequence", "parent": "root"},
 {"id": "add", "type": "Set", "parent": "top", "x": 1, "params": {"key": "n", "value": {"expr": "(n + 1) * 2"}},
  "decorators": [{"id": "loop", "type": "Loop", "params": {"count": 2, "until": "failed"}}]},
 {"id": "rest", "type": "Wait", "parent": "top", "x": 2, "params": {"seconds": 0.9}, "comment": "a -- b",
  "decorators": [{"id": "go", "type": "Blackboard", "aborts": "self", "params": {"key": "stop", "op": "notSet"}}]},
 {"id": "wave", "type": "game.Wave", "parent": "top", "x": 3, "name": "<hi>", "params": {"times": {"key": "n"}}},
 {"id": "off", "type": "Log", "parent": "top", "x": 4, "disabled": true}
]}]}`

func TestOurTreeBehavesTheSameAfterAnExport(t *testing.T) {
	ours := loadText(t, native)
	data, notes, err := convert.Export(saved(t, ours), builtins, "btcpp", asset.Ref{})
	if err != nil {
		t.Fatal(err)
	}
	parseXML(t, string(data), true)
	wantAll(t, string(data), `BTCPP_format="4" main_tree_to_execute="count"`, `<Wave name="&lt;hi&gt;" times="{n}"/>`, `<input_port name="times" type="int" default="1"/>`)
	wantAll(t, fmt.Sprint(notes), "spare = 3", "disabled or unconnected are left out")
	stop := setAt(4, "stop", "true")
	if got, want := story(t, loadText(t, string(data)), 9, stop), story(t, ours, 9, stop); got != want || want != "0:n=2 1:n=6 4:stop=true 4:failed" {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnEndlessLoopGoesOnAfterAFailure(t *testing.T) {
	ours := loadText(t, strings.NewReplacer(`{"count": 2, "until": "failed"}}`, `{}}, {"id": "no", "type": "ForceFailure"}`).Replace(native))
	if got, want := story(t, loadText(t, export(t, saved(t, ours))), 3), "0:n=2 1:n=6 2:n=14"; got != want || story(t, ours, 3) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSetOnAbortIsExportedAsOnHalted(t *testing.T) {
	const watch = `{"id": "go", "type": "Blackboard", "aborts": "self", "params": {"key": "stop", "op": "notSet"}}`
	ours := loadText(t, strings.Replace(native, watch, watch+`,
		{"id": "third", "type": "SetOnAbort", "name": "Tidy", "params": {"key": "n", "value": 0}},
		{"id": "second", "type": "SetOnAbort", "params": {"key": "n", "value": {"expr": "n + 1"}}},
		{"id": "first", "type": "SetOnAbort", "params": {"key": "n", "value": 8}}`, 1))
	text, stop := export(t, saved(t, ours)), setAt(4, "stop", "true")
	wantAll(t, text, `<Sequence name="Tidy" _onHalted="n := 0">`, `<Sleep msec="900" _onHalted="n := 8; n := n + 1"/>`)
	const want = "0:n=2 1:n=6 4:stop=true 4:n=8 4:n=9 4:n=0 4:failed"
	if got := story(t, loadText(t, text), 9, stop); got != want || story(t, ours, 9, stop) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBitwiseFunctionsAreExportedAsOperators(t *testing.T) {
	for expression, c := range map[string]struct{ script, value string }{
		`bitand(n + 7, 5) + 1`:             {`((n + 7) &amp; 5) + 1`, "6"},
		`bitor(bitor(n, 1), bitxor(6, 2))`: {`n | 1 | (6 ^ 2)`, "5"},
		`-bitnot(bitnot(n - 2))`:           {`-(~(~(n - 2)))`, "2"},
		`bitxor(int((n + 6) / 2), 1) * 2`:  {`(((n + 6) / 2) ^ 1) * 2`, "4"},
	} {
		ours := loadText(t, strings.Replace(native, `(n + 1) * 2`, expression, 1))
		text, want := export(t, saved(t, ours)), "0:n="+c.value
		wantAll(t, text, `code="n := `+c.script+`"`)
		if got := story(t, loadText(t, text), 1); got != want || story(t, ours, 1) != want {
			t.Errorf("%s: got %s, want %s", expression, got, want)
		}
	}
	for _, expression := range []string{`n ^ 2`, `bitand(n)`, `bitand(int(n) + 1, 2)`, `abs(n)`} {
		project := assettest.Project(t, strings.Replace(native, `(n + 1) * 2`, expression, 1))
		if _, _, err := convert.Export(project, builtins, "btcpp", asset.Ref{}); err == nil || !strings.Contains(err.Error(), "in "+expression) {
			t.Errorf("%s: got %v", expression, err)
		}
	}
}

func TestWhatHasNoEquivalentIsRefusedByName(t *testing.T) {
	project := assettest.Project(t, strings.NewReplacer(
		`"disabled": true`, `"name": "Say hello"`,
		`"aborts": "self"`, `"aborts": "both"`,
		`(n + 1) * 2`, `n % 2`,
		`"type": "Sequence"`, `"type": "RandomSequence", "services": [{"id": "tick", "type": "Log"}]`,
	).Replace(native))
	data, _, err := convert.Export(project, builtins, "btcpp", asset.Ref{})
	if err == nil || data != nil {
		t.Fatal("it was exported")
	}
	wantAll(t, err.Error(), `off: error: Log "Say hello" has no equivalent`, "go: error: Blackboard has no equivalent in BehaviorTree.CPP: nothing there aborts lower priority",
		"add: error: Set has no equivalent in BehaviorTree.CPP: in n % 2", "top: error: RandomSequence has no", "tick: error: Log has no")
}

func TestABundleOfOneTreeHoldsWhatItNeeds(t *testing.T) {
	project := saved(t, load(t, testdata, "robot/courier.xml", "hen.asset"))
	data, _, err := convert.Export(project, builtins, "espalier", asset.Ref{Kind: asset.KindTree, Name: "Charge"})
	if err != nil {
		t.Fatal(err)
	}
	var refs []string
	for _, a := range assettest.Project(t, string(data)).All() {
		refs = append(refs, a.Ref().String())
	}
	if got := strings.Join(refs, ", "); got != "blackboard courier, tree Charge, types courier" {
		t.Errorf("it holds %s", got)
	}
}

// randomElement draws any mix of types, children and attributes, sensible or not.
func randomElement(t *rapid.T, depth int) string {
	kind := rapid.SampledFrom(strings.Fields(`Sequence Fallback ReactiveSequence Parallel ParallelAll IfThenElse Switch2 Inverter Repeat Timeout Delay RunOnce
		Precondition BlackboardCheckInt AlwaysFailure Sleep Script ScriptCondition SetBlackboard UnsetBlackboard Custom IsCustom SubTree`)).Draw(t, "type")
	tag, attrs := kind, ""
	if kind == "SubTree" {
		attrs = ` ID="` + rapid.SampledFrom([]string{"Sub", "Gone"}).Draw(t, "tree") + `"`
	} else if rapid.IntRange(0, 5).Draw(t, "form") == 0 {
		tag, attrs = "Action", ` ID="`+kind+`"`
	}
	names := strings.Fields("name code msec delay_msec num_cycles if else value value_A output_key key variable case_1 success_count a _while _skipIf _successIf _failureIf _onSuccess _onFailure _post _onHalted _autoremap _description")
	values := []string{"", "0", "2", "-1", "1.50", "true", "{a}", "{@b}", "{=}", "a", "é é", "a > 1", "!b", "a := 2; b = 'x'", "a += b", "a &amp; 2", "b := ~a | b / 2", "b == 'x' || a", "SUCCESS"}
	for _, name := range rapid.SliceOfNDistinct(rapid.SampledFrom(names), 0, 6, rapid.ID).Draw(t, "attributes") {
		attrs += fmt.Sprintf(` %s="%s"`, name, rapid.SampledFrom(values).Draw(t, "value"))
	}
	var children strings.Builder
	for range rapid.IntRange(0, min(3, depth)).Draw(t, "children") {
		children.WriteString(randomElement(t, depth-1))
	}
	return "<" + tag + attrs + ">" + children.String() + "</" + tag + ">"
}

func TestAnyTreeRunsAndComesBack(t *testing.T) {
	documents := rapid.Custom(func(r *rapid.T) string {
		sub := strings.ReplaceAll(randomElement(r, 1), `ID="Sub"`, `ID="Gone"`)
		return document(randomElement(r, 3), `<BehaviorTree ID="Sub">`+sub+`</BehaviorTree>`)
	})
	for seed := range 100 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			text := documents.Example(seed)
			t.Log(text)
			set := loadText(t, text)
			if got := report(set); strings.Contains(got, "cannot run") {
				t.Fatal(got)
			}
			wantRoundTrip(t, text, set)
		})
	}
}
