package convert_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert"
)

func document(top string, others ...string) string {
	return `<root BTCPP_format="4" main_tree_to_execute="Main"><BehaviorTree ID="Main">` + top + `</BehaviorTree>` + strings.Join(others, "") + `</root>`
}

// shorthand lets a case write [x=1] for a Script, <OK/> and <NO/> for the results, and <T2/> for a wait of two frames.
var shorthand = strings.NewReplacer("[", `<Script code="`, "]", `"/>`, "<OK", "<AlwaysSuccess", "<NO", "<AlwaysFailure",
	"<T1", `<Sleep msec="100"`, "<T2", `<Sleep msec="200"`, "<T9", `<Sleep msec="900"`)

func TestBuiltinsBehaveTheSame(t *testing.T) {
	const sub = `<BehaviorTree ID="Sub">[out := in + 1; own := 7]</BehaviorTree>`
	for _, c := range []struct {
		name, top, want string
		cue             asset.Cue
	}{
		{name: "a leaf as the top", top: `<NO/>`, want: "0:failed"},
		{name: "stacks keep their order", top: `<Inverter><ForceSuccess><NO/></ForceSuccess></Inverter>`, want: "0:failed"},
		{name: "fallback", top: `<Fallback><NO/>[a:=1][b:=1]</Fallback>`, want: "0:a=1 0:succeeded"},
		{name: "repeat", top: `<Repeat num_cycles="3">[n+=1]</Repeat>`, want: "0:n=1 1:n=2 2:n=3 2:succeeded"},
		{name: "repeat stops at a failure", top: `<Repeat num_cycles="-1"><Sequence>[n+=1]<ScriptCondition code="n<2"/></Sequence></Repeat>`, want: "0:n=1 1:n=2 1:failed"},
		{name: "repeat none", top: `<Repeat num_cycles="0">[n+=1]</Repeat>`, want: "0:succeeded"},
		{name: "retry", top: `<RetryUntilSuccessful num_attempts="2"><ForceFailure>[n+=1]</ForceFailure></RetryUntilSuccessful>`, want: "0:n=1 1:n=2 1:failed"},
		{name: "retry none", top: `<RetryUntilSuccessful num_attempts="0">[n+=1]</RetryUntilSuccessful>`, want: "0:failed"},
		{name: "count from a key", top: `<Sequence>[k:=2]<Repeat num_cycles="{k}">[n+=1]</Repeat></Sequence>`, want: "0:k=2 0:n=1 1:n=2 1:succeeded"},
		{name: "timeout", top: `<Timeout msec="300"><T9/></Timeout>`, want: "3:failed"},
		{name: "delay", top: `<Delay delay_msec="200">[a:=1]</Delay>`, want: "2:a=1 2:succeeded"},
		{name: "run once", top: `<Repeat num_cycles="3"><RunOnce>[n+=1]</RunOnce></Repeat>`, want: "0:n=1 2:succeeded"},
		{name: "parallel needs one", top: `<Parallel success_count="1"><T9/><T2/></Parallel>`, want: "2:succeeded"},
		{name: "parallel gives up hope", top: `<Parallel failure_count="-1"><T9/><NO/></Parallel>`, want: "0:failed"},
		{name: "parallel all waits", top: `<ParallelAll><T2/><NO/></ParallelAll>`, want: "2:failed"},
		{name: "then that fails is no else", top: `<IfThenElse><OK/><NO/>[a:=1]</IfThenElse>`, want: "0:failed"},
		{name: "else", top: `<IfThenElse><NO/>[a:=1][b:=1]</IfThenElse>`, want: "0:b=1 0:succeeded"},
		{name: "while do else", top: `<WhileDoElse><ScriptCondition code="!go"/><T9/>[b:=1]</WhileDoElse>`, cue: setAt(2, "go", "true"), want: "2:go=true 2:b=1 2:succeeded"},
		{name: "reactive sequence", top: `<ReactiveSequence><ScriptCondition code="!go"/><T9/></ReactiveSequence>`, cue: setAt(2, "go", "true"), want: "2:go=true 2:failed"},
		{name: "switch follows its variable", top: `<Switch2 variable="{v}" case_1="a" case_2="b">[a:=1]<NO/><T9/></Switch2>`, cue: setAt(2, "v", `"b"`), want: `2:v="b" 2:failed`},
		{name: "a skip lets a sequence go on", top: `<Sequence><NO _skipIf="true"/>[a:=1]</Sequence>`, want: "0:a=1 0:succeeded"},
		{name: "a skip lets a fallback go on", top: `<Fallback><OK _skipIf="true"/>[a:=1]</Fallback>`, want: "0:a=1 0:succeeded"},
		{name: "a skip is not inverted", top: `<Sequence><Inverter><OK _skipIf="true"/></Inverter>[a:=1]</Sequence>`, want: "0:a=1 0:succeeded"},
		{name: "while halts", top: `<Sequence><T9 _while="!go"/>[a:=1]</Sequence>`, cue: setAt(2, "go", "true"), want: "2:go=true 2:a=1 2:succeeded"},
		{name: "failure comes before success", top: `<OK _successIf="true" _failureIf="true"/>`, want: "0:failed"},
		{name: "precondition", top: `<Precondition if="n > 0" else="SUCCESS"><NO/></Precondition>`, want: "0:succeeded"},
		{name: "on success", top: `<T1 _onSuccess="a:=1" _onFailure="b:=1" _post="c:=1"/>`, want: "1:a=1 1:c=1 1:succeeded"},
		{name: "on failure", top: `<NO _onSuccess="a:=1" _onFailure="b:=1" _post="c:=1"/>`, want: "0:b=1 0:c=1 0:failed"},
		{name: "no postcondition after a skip", top: `<OK _skipIf="true" _post="c:=1"/>`, want: "0:succeeded"},
		{name: "on halted", top: `<Timeout msec="200"><T9 _onHalted="a:=1; b:=a+1" _post="c:=1"/></Timeout>`, want: "2:a=1 2:b=2 2:failed"},
		{name: "while runs on halted", top: `<T9 _while="!go" _onHalted="a:=1"/>`, cue: setAt(2, "go", "true"), want: "2:go=true 2:a=1 2:succeeded"},
		{name: "a child is halted before its parent", top: `<Parallel success_count="1"><Inverter _onHalted="b:=1"><T9 _onHalted="a:=1"/></Inverter><T2/></Parallel>`, want: "2:a=1 2:b=1 2:succeeded"},
		{name: "a delay is halted", top: `<Timeout msec="100"><Delay delay_msec="900" _onHalted="a:=1"><OK _onHalted="b:=1"/></Delay></Timeout>`, want: "1:a=1 1:failed"},
		{name: "what ends is not halted", top: `<Timeout msec="200" _onHalted="a:=1"><Sequence><T1 _onHalted="b:=1"/><T9/></Sequence></Timeout>`, want: "2:failed"},
		{name: "scripts convert their types", top: `[n:=0x10; h:=n/32; s:='a'..'b'; b:=n && s=='ab'; c:=1<n<9 ? -1 : -2]`, want: `0:n=16 0:h=0.5 0:s="ab" 0:b=true 0:c=-2 0:succeeded`},
		{name: "bitwise operators on truths", top: `[n:=2; a:=(n>1)&amp;(n>2); b:=(n>1)|(n>2); c:=a^b]`, want: "0:n=2 0:b=true 0:c=true 0:succeeded"},
		{name: "bitwise operators on numbers", top: `[n:=0x0C; a:=n&amp;10; b:=n|3; c:=n^5; d:=~n; e:=1|n&amp;~4^2]`, want: "0:n=12 0:a=8 0:b=15 0:c=9 0:d=-13 0:e=11 0:succeeded"},
		{name: "bits of what is worked out", top: `[n:=12; h:=n/2; a:=(h&amp;3)+1; b:=(n/4)|(n>1)|8; c:=~-n]`, want: "0:n=12 0:h=6 0:a=3 0:b=11 0:c=11 0:succeeded"},
		{name: "a mask as a condition", top: `<T9 _while="!(flags &amp; mask)" _skipIf="mask &amp; 1"/>`, cue: asset.Cue{Frame: 2, Set: asset.Values{"flags": []byte("6"), "mask": []byte("4")}}, want: "2:flags=6 2:mask=4 2:succeeded"},
		{name: "numbers join texts", top: `[n:=2; s:='lap '..n+1]`, want: `0:n=2 0:s="lap 3" 0:succeeded`},
		{name: "a count that is worked out", top: `<Sequence>[k:=5/2]<Repeat num_cycles="{k}" _post="k:=k/2">[n+=1]</Repeat></Sequence>`, want: "0:k=2 0:n=1 1:n=2 1:k=1 1:succeeded"},
		{name: "set and unset", top: `<Sequence><SetBlackboard output_key="a" value="x"/><SetBlackboard output_key="{b}" value="{a}"/><UnsetBlackboard key="a"/></Sequence>`, want: `0:a="x" 0:b="x" 0:a="" 0:succeeded`},
		{name: "ports are remapped and the rest is private", top: `<Sequence><SubTree ID="Sub" in="4" out="{got}"/><ScriptCondition code="got == 5 && own == 0"/></Sequence>`, want: "0:succeeded"},
		{name: "autoremap shares", top: `<Sequence>[in:=1]<SubTree ID="Sub" _autoremap="true"/><ScriptCondition code="out == 2 && own == 7"/></Sequence>`, want: "0:succeeded"},
		{name: "one subtree both ways", top: `<Sequence><SubTree ID="Sub" in="4" out="{got}"/><SubTree ID="Sub" _autoremap="true"/><ScriptCondition code="got == 5 && out == 1 && own == 7"/></Sequence>`, want: "0:succeeded"},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := shorthand.Replace(document(c.top, sub))
			set := loadText(t, text)
			var cues []asset.Cue
			if c.cue.Set != nil {
				cues = append(cues, c.cue)
			}
			got := story(t, set, 12, cues...)
			if strings.Contains(c.top, "SubTree") {
				got = got[strings.LastIndex(got, " ")+1:] // the tree checks its own keys
			}
			if got != c.want {
				t.Errorf("got  %s\nwant %s\n%s", got, c.want, report(set))
			}
			wantRoundTrip(t, strings.NewReplacer("n<2", "n&lt;2", "1<n<9", "1&lt;n&lt;9").Replace(text), set)
		})
	}
}

func TestCourier(t *testing.T) {
	set := load(t, testdata, "robot/courier.xml")
	project := saved(t, set)
	attached, _ := origins(project.Tree(set.Main))
	const want = "ReactiveFallback SubTree Sequence Timeout Inverter IsBlocked Parallel DriveTo Delay AlwaysFailure Switch2 SubTree RunOnce Sleep Throttle Say"
	if got := strings.Join(attached, " "); got != want {
		t.Errorf("the main tree is %s", got)
	}
	var keys []string
	for _, key := range project.Blackboard("courier").Keys {
		keys = append(keys, key.Name+":"+string(key.Type))
	}
	wantAll(t, strings.Join(keys, " "), "battery:float", "docked:bool", "mode:string", "parcels:float", "patience:int", "place:string", "receipt:bool", "goal:string")
	wantAll(t, string(asset.Marshal(project.Blackboard("courier"))), `"mode", "type": "string", "external": true}`, `"parcels", "type": "float"}`, `"lost", "type": "bool"}`)
	wantAll(t, report(set), "stand-in: Throttle: a decorator", "robot/courier.xml:36",
		"changed: Hand over: the tree is named Hand_over here")
	wantAll(t, story(t, set, 20), "docked=true")
	original, _ := fs.ReadFile(testdata, "robot/courier.xml")
	wantRoundTrip(t, string(original), set)
	wantAll(t, export(t, project), "<!-- The planner is slow the first time. -->", `<BehaviorTree ID="Charge">`, `<Decorator ID="Throttle">`)
}

func TestVersion3(t *testing.T) {
	set := load(t, testdata, "legacy.xml")
	if got := story(t, set, 30); set.Main != "Main" || !strings.HasSuffix(got, "succeeded") || !strings.Contains(got, `line="hello"`) {
		t.Errorf("%s told %s", set.Main, got)
	}
	wantAll(t, string(asset.MarshalBundle(set.Assets)), `"map": {"message": {"key": "line"}}`, `"map": {"message": "again"}`)
	wantAll(t, report(set), "missing: Elsewhere: the subtree is in none of the files")
	original, _ := fs.ReadFile(testdata, "legacy.xml")
	wantRoundTrip(t, string(original), set)
}

func TestVersion3IsRespelledOnRequest(t *testing.T) {
	set := loadText(t, strings.Replace(sample(t, "legacy.xml"), "<Greet/>", `<Parallel threshold="1"><AlwaysFailure/><Greet/></Parallel>`, 1))
	data, _, err := convert.Export(saved(t, set), builtins, "btcpp4", asset.Ref{})
	if err != nil {
		t.Fatal(err)
	}
	wantAll(t, string(data), `text="{message}"`, `<SequenceWithMemory>`, `<SubTree ID="Greet" message="{line}"/>`, `<SubTree ID="Greet" message="again"/>`,
		`<Precondition if="line == 'hello'" else="FAILURE">`, `<Parallel success_count="1" failure_count="-1">`, `<SubTree ID="Elsewhere" target="{line}"/>`)
	again := loadText(t, string(data))
	if got, want := story(t, again, 30), story(t, set, 30); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if _, notes, _ := convert.Export(saved(t, again), builtins, "btcpp", asset.Ref{}); notes != nil {
		t.Errorf("still left: %v", notes)
	}
}

const remapping = `<root main_tree_to_execute="Main">
<BehaviorTree ID="Main"><Sequence>
  <SetBlackboard output_key="order" value="tea"/>
  <SubTree ID="Copy"><remap internal="from" external="order"/><remap external="cup" internal="to"/><remap internal="name" external="order"/></SubTree>
  <Copy><remap internal="from" external="cup"/><remap internal="to" external="tray"/></Copy>
  <SubTree ID="Elsewhere"><remap internal="load" external="tray"/></SubTree>
</Sequence></BehaviorTree>
<BehaviorTree ID="Copy"><SetBlackboard output_key="to" value="{from}"/></BehaviorTree>
</root>`

func TestRemapChildrenAreASubtreesPorts(t *testing.T) {
	const want = `0:order="tea" 0:cup="tea" 0:tray="tea" 3:succeeded`
	set := loadText(t, remapping)
	wantShape(t, set, "Sequence SetBlackboard SubTree Copy SubTree | ")
	if got := story(t, set, 5); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	wantAll(t, report(set), `<remap>: internal="name" external="order" is only kept`)
	wantRoundTrip(t, remapping, set)

	data, notes, err := convert.Export(saved(t, set), builtins, "btcpp4", asset.Ref{})
	if err != nil {
		t.Fatal(err)
	}
	wantAll(t, string(data), `<SubTree ID="Copy" from="{order}" to="{cup}"/>`, `<SubTree ID="Copy" from="{cup}" to="{tray}"/>`, `<SubTree ID="Elsewhere" load="{tray}"/>`)
	wantAll(t, fmt.Sprint(notes), "<remap>: is from version 3, and became an attribute", "<remap>: one that no attribute can say is left out")
	if got := story(t, loadText(t, string(data)), 5); got != want {
		t.Errorf("in version 4's spellings: got %s, want %s", got, want)
	}
}

func TestEditsReachARemap(t *testing.T) {
	bundle := string(asset.MarshalBundle(loadText(t, remapping).Assets))
	for edit, want := range map[string]string{
		`"from": {"key": "tray"}, `: `<SubTree ID="Copy"> <remap internal="from" external="tray"/> <remap external="cup"`,
		`"from": "milk", `:          `<SubTree ID="Copy" from="milk"> <remap external="cup"`,
		``:                          `<SubTree ID="Copy"> <remap external="cup"`,
	} {
		edited := loadText(t, strings.Replace(bundle, `"from": {"key": "order"}, `, edit, 1))
		wantAll(t, strings.Join(strings.Fields(export(t, saved(t, edited))), " "), want)
	}
}

func TestXMLThatOnlyTheLibraryAccepts(t *testing.T) {
	set := loadText(t, "<!-- Licence -->\n<?xml version='1.1' encoding='ISO-8859-1'?>"+document(`<nav::Drive x:to="a::b"></nav::Drive>`))
	wantAll(t, export(t, saved(t, set)), `<nav::Drive x:to="a::b"/>`)
}

func TestWhatCannotBeTranslatedIsReportedAndKept(t *testing.T) {
	text := document(`<Sequence _skipIf="flags % 4" _onHalted="b = 'x' &amp; 1"><Script code="a = f(b)"/><Sleep msec="soon"/><Inverter/></Sequence>`)
	set := loadText(t, text)
	wantAll(t, report(set), `_skipIf: "flags % 4" is only kept`, `_onHalted: "b = 'x' & 1" is only kept`, `the script "a = f(b)" has no equivalent`,
		`msec="soon" is not a time`, "stand-in: Inverter: a task")
	wantAll(t, story(t, set, 12), "succeeded")
	wantRoundTrip(t, text, set)
}

func TestTreesWhoseIDsDifferOnlyInCaseKeepThem(t *testing.T) {
	text := document(`<SubTree ID="main"/>`, `<BehaviorTree ID="main"><AlwaysFailure/></BehaviorTree>`)
	set := loadText(t, text)
	wantAll(t, story(t, set, 1), "0:failed")
	wantRoundTrip(t, text, set)
}

func TestIncludesStayInTheirFolder(t *testing.T) {
	dir := t.TempDir()
	inside, secret := filepath.Join(dir, "inside"), filepath.Join(dir, "secret.xml")
	includes := `<include path="../secret.xml"/><include path="` + secret + `"/><include path="link.xml"/><include path="main.xml"/><include path="gone.xml"/>`
	for _, err := range []error{
		os.Mkdir(inside, 0o700),
		os.WriteFile(secret, []byte(`<root><BehaviorTree ID="Secret"><AlwaysSuccess/></BehaviorTree></root>`), 0o600),
		os.WriteFile(filepath.Join(inside, "main.xml"), []byte(document(`<SubTree ID="Secret"/>`, includes)), 0o600),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(secret, filepath.Join(inside, "link.xml")); err != nil {
		t.Skip("no symbolic links here")
	}
	root, err := os.OpenRoot(inside)
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	set := load(t, root.FS(), "main.xml")
	if trees := asset.Each[*asset.Tree](saved(t, set)); len(trees) != 1 {
		t.Errorf("%d trees were read", len(trees))
	}
	wantAll(t, report(set), "../secret.xml: the included file was not read: it is outside the folder", "link.xml: the included file was not read: it cannot be read",
		"gone.xml: the included file was not read: there is no such file")
	wantAll(t, export(t, saved(t, set)), `<include path="gone.xml"/>`)
}

func TestFilesDroppedTogetherShareTreesAndPalettes(t *testing.T) {
	folder := fstest.MapFS{"palette.xml": {Data: []byte(`<root><TreeNodesModel><Condition ID="Dock"/></TreeNodesModel></root>`)}}
	for name, from := range map[string]string{"charge.xml": "robot/parts/charge.xml", "courier.xml": "robot/courier.xml"} {
		data, _ := fs.ReadFile(testdata, from)
		folder[name] = &fstest.MapFile{Data: data}
	}
	files, err := convert.Find(folder)
	if err != nil {
		t.Fatal(err)
	}
	slices.Reverse(files)
	set := load(t, folder, files...)
	if got := report(set); set.Main != "Courier" || strings.Contains(got, "missing") || !strings.Contains(got, "Dock: a condition") {
		t.Errorf("the main tree is %s, and the report:\n%s", set.Main, got)
	}
}
