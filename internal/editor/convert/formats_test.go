package convert_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
	"github.com/espalier-bt/espalier/runtime"
)

var samples = []string{"robot/courier.xml", "legacy.xml", "shopkeeper.b3", "hen.asset", "binary.asset"}

func sample(t testing.TB, name string) string {
	t.Helper()
	data, err := fs.ReadFile(testdata, name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func wantShape(t *testing.T, set *draft.Result, want string) {
	t.Helper()
	attached, detached := origins(saved(t, set).Tree(set.Main))
	if got := strings.Join(attached, " ") + " | " + strings.Join(detached, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestBehavior3(t *testing.T) {
	set := load(t, testdata, "shopkeeper.b3")
	wantShape(t, set, "Priority MemSequence CustomerWaits SubTree Repeater Inverter Wait | Limiter Runner")
	wantAll(t, string(asset.MarshalBundle(set.Assets)), `"name": "Haggle to 2.5 €"`, `"comment": "Dozes."`, `"map": {"patience": 100}`, `"type": "ReactiveSelector"`)
	// Haggling outlasts the 100 ms that the caller allows, so the other branch begins.
	wantAll(t, trace(t, saved(t, set), asset.Group{Tree: set.Main}, 3), "1 0 abort ")
}

func TestBehavior3Shapes(t *testing.T) {
	var saved struct{ Data json.RawMessage }
	var project struct {
		Trees   []json.RawMessage
		Palette json.RawMessage `json:"custom_nodes"`
	}
	if json.Unmarshal([]byte(sample(t, "shopkeeper.b3")), &saved) != nil || json.Unmarshal(saved.Data, &project) != nil {
		t.Fatal("the sample is broken")
	}
	for want, shape := range map[string]json.RawMessage{"A_day": saved.Data, "Serve": project.Trees[0], "": project.Palette} {
		if set := loadText(t, string(shape)); set.Main != want || len(set.Assets) == 0 {
			t.Errorf("the main tree is %q, want %q", set.Main, want)
		}
	}
}

func TestBehavior3WithBrokenLinks(t *testing.T) {
	set := loadText(t, `{"root": 1, "nodes": {"1": {"name": "Sequence", "children": [2, 9, 1]}, "2": {"name": "Failer", "properties": []},
		"3": {"name": "Inverter", "properties": [{"a": 1}], "child": 4}, "4": {"name": "Inverter", "child": 3}}}`)
	wantShape(t, set, "Sequence Failer | Inverter Inverter")
	wantAll(t, report(set), "missing: 9: this node is named as a child", "the node has several parents")
}

const nestedTree = `{"name": "cat", "root": {"id": 1, "name": "Selector", "children": [
	{"name": "Sequence", "desc": "Hunts.", "children": [{"name": "Find", "output": ["mouse"]}, {"name": "Wait", "args": {"time": 0.2}}]},
	{"name": "Not", "disabled": true, "children": [{"name": "Sequence", "path": "sub/nap.json"}]}]}}`

func TestBehavior3sForks(t *testing.T) {
	set := loadText(t, nestedTree)
	wantShape(t, set, "Selector Sequence Find Wait Not SubTree | ")
	wantAll(t, string(asset.MarshalBundle(set.Assets)), `"comment": "Hunts."`, `{"output1": "mouse"}`, `"disabled": true`)
	wantAll(t, story(t, set, 9), "5:succeeded")
	wantAll(t, report(set), "missing: nap: the subtree is not in the file")
	wantShape(t, loadText(t, `[{"root": "a", "nodes": [{"id": "a", "name": "Inverter", "child": "b"}, {"id": "b", "name": "Failer"}]}]`), "Inverter Failer | ")
}

func TestTheNestedForksBuiltinsBehaveTheSame(t *testing.T) {
	node := func(name, args string, children ...string) string {
		return `{"name": "` + name + `", "args": {` + args + `}, "input": [""], "children": [` + strings.Join(children, ",") + `]}`
	}
	yes, wait := node("Log", `"message": "yes", "level": "info"`), node("Wait", `"time": 0.9`)
	no := node("AlwaysFailure", "", node("Log", `"message": "no"`))
	for _, c := range [][2]string{
		{node("IfElse", "", yes, no, yes), "0:yes 0:no 0:failed"},
		{node("IfElse", "", no, wait, yes), "0:no 0:yes 0:succeeded"},
		{node("Timeout", `"time": 0.2`, wait), "2:failed"},
		{node("Repeat", `"count": 2`, yes), "0:yes 1:yes 1:succeeded"},
		{node("Repeat", `"count": 3`, node("Once", "", no)), "0:no 1:failed"},
		{node("RetryUntilSuccess", `"count": 2`, no), "0:no 1:no 1:failed"},
		{node("RetryUntilFailure", `"count": 2`, yes), "0:yes 1:yes 1:failed"},
		{node("RetryUntilFailure", "", no), "0:no 0:succeeded"},
	} {
		set := loadText(t, `{"root": `+c[0]+`}`)
		if got := story(t, set, 12); got != c[1] || strings.Contains(report(set), "does nothing") {
			t.Errorf("%s\ngot %s, want %s\n%s", c[0], got, c[1], report(set))
		}
	}
	wantAll(t, report(loadText(t, `{"root": {"name": "Repeat", "input": ["laps"], "children": [`+yes+`]}}`)), "stand-in: Repeat")
	wantAll(t, report(loadText(t, `{"properties": {"nap": 1}, "root": `+node("Wait", `"time": "{{nap}}"`)+`}`)), "stand-in: Wait")
}

const nestedPalette = `[{"name": "Shuffle", "type": "Composite"}, {"name": "Pounce", "type": "Action"}, {"name": "Purr", "type": "Other"},
	{"name": "Smells", "type": "Condition", "desc": "Sniffs.", "args": [{"name": "range", "type": "float?", "desc": "How far."}, {"name": "of", "type": "code"}]}]`

func TestThePaletteOfNestedTrees(t *testing.T) {
	var got []string
	for _, declared := range asset.Each[*asset.Types](saved(t, loadText(t, nestedPalette)))[0].Types {
		got = append(got, declared.Name, string(declared.Role), declared.Comment)
		for _, p := range declared.Params {
			got = append(got, p.Name, string(p.Type), p.Comment)
		}
	}
	wantAll(t, strings.Join(got, " "), "my.Shuffle composite", "my.Purr task", "my.Smells condition Sniffs. range float How far. of any")
}

func TestAFoldersOtherFilesArePassedOver(t *testing.T) {
	folder := fstest.MapFS{}
	for name, text := range map[string]string{
		"ai/cat.json": nestedTree, "ai/shop.json": sample(t, "shopkeeper.b3"), "ai/late.unity": strings.Repeat("\n", 128<<10-70) + sample(t, "hen.asset"),
		"ai/ours.json": `{"kind": "tree", "name": "t"}`, "Lighting.asset": "\x00\xff", "package.xml": "<name>caf\xe9</name>", "empty.json": "[]",
		"graph.json": `{"nodes": [{"id": 1}], "kind": "graph"}`, "shop.json": `[{"name": "axe", "category": "tool"}]`,
		"menu.json": `{"root": {"name": "File", "children": [{"name": "Open"}]}}`, "cards.json": `[{"name": "Duel", "type": "Action"}]`,
		"node_modules/a.b3": "", "._shop.b3": "\x00",
	} {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if files, err := convert.Find(folder); err != nil || fmt.Sprint(files) != "[ai/cat.json ai/late.unity ai/ours.json ai/shop.json]" {
		t.Errorf("got %v, %v", files, err)
	}
}

func TestBehaviorDesigner(t *testing.T) {
	set := load(t, testdata, "hen.asset")
	wantShape(t, set, "Repeater Selector Sequence BoolComparison Log Flee Idle Sequence Log Wait Log | Inverter CanSeeFox")
	wantAll(t, string(asset.MarshalBundle(set.Assets)), `"comment": "It's the bell of the café"`, `{"name": "speed", "type": "float", "default": 3.5, "external": true}`,
		`{"home": [1, 2.5, 0], "quietly": true, "speed": {"key": "speed"}}`)
	wantAll(t, report(set), "missing: coop: the variable holds objects of the Unity project", "changed: Is Alarmed: the key is named Is_Alarmed here")
	got := story(t, set, 35, setAt(3, "Is_Alarmed", "true"), setAt(9, "Is_Alarmed", "false"))
	if want := "0:pecks 3:Is_Alarmed=true 3:runs 9:Is_Alarmed=false 9:pecks 29:pecks"; got != want {
		t.Errorf("the abort type gave %s, want %s", got, want)
	}
}

func TestAGamesOwnTasksInBehaviorDesigner(t *testing.T) {
	const tasks = `{"RootTask": {"Type": "BehaviorDesigner.Runtime.Tasks.Sequence", "AbortTypeabortType": "Self", "Children": [
		{"Type": "Farm.Conditionals.Hungry"}, {"Type": "Farm.Actions.Peck", "GameObjecttrough": 3, "Int32times": 2}]}}`
	set := loadText(t, "MonoBehaviour:\n  mBehaviorSource:\n    mTaskData:\n      JSONSerialization: '"+strings.Join(strings.Fields(tasks), " ")+"'")
	wantAll(t, string(asset.MarshalBundle(set.Assets)), `"type": "my.Hungry", "aborts": "self"`, `"params": {"times": 2}`)
	wantAll(t, report(set), "stand-in: Hungry: a condition", "missing: Peck: trough holds an object of the Unity project")
}

func TestBehaviorDesignerInBinaryMode(t *testing.T) {
	set := load(t, testdata, "binary.asset")
	wantShape(t, set, "Sequence Inverter Crow Wait | Strut")
	wantAll(t, report(set), "save it as JSON")
	wantAll(t, report(loadText(t, "MonoBehaviour:\n  mVariableData:\n    variableStartIndex: 00000000\n")), "its variables were saved in binary mode")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) (string, error) {
		return unicode.UTF16(order, unicode.UseBOM).NewEncoder().String
	}
	ends := func(end string) func(string) (string, error) {
		return func(text string) (string, error) { return strings.ReplaceAll(text, "\n", end), nil }
	}
	for _, name := range samples {
		clean := sample(t, name)
		ways := []func(string) (string, error){unicode.UTF8BOM.NewEncoder().String, utf16(unicode.LittleEndian), utf16(unicode.BigEndian), ends("\r\n"), ends("\r")}
		if strings.Contains(clean, `encoding="UTF-8"`) {
			ways = append(ways, func(text string) (string, error) {
				return charmap.ISO8859_1.NewEncoder().String(strings.Replace(text, "UTF-8", "ISO-8859-1", 1))
			})
		}
		want := string(asset.MarshalBundle(loadText(t, clean).Assets))
		for i, way := range ways {
			text, err := way(clean)
			if err != nil {
				t.Fatal(err)
			}
			if got := string(asset.MarshalBundle(loadText(t, text).Assets)); got != want {
				t.Errorf("%s, saved in way %d, reads as:\n%s", name, i, got)
			}
		}
	}
}

func TestBadInputIsRefusedWithItsCause(t *testing.T) {
	deep3 := `{"root": 0, "nodes": {`
	for i := range draft.MaxDepth + 1 {
		deep3 += fmt.Sprintf(`"%d": {"name": "Inverter", "child": %d},`, i, i+1)
	}
	hen := sample(t, "hen.asset")
	for want, text := range map[string]string{
		"my.txt: the file is empty":                          " \n",
		"my.txt: this is not a file of Espalier":             "hello",
		"line 2 is not UTF-8 text":                           "<root>\n\xff</root>",
		"this XML is not BehaviorTree.CPP's":                 "<html><body/></html>",
		"my.txt:3: </root> cannot close the <A> of line 2":   "<root>\n<A>\n</root>",
		"the <A> of line 2 is never closed":                  "<root>\n<A>",
		"no behavior3 project, tree or palette":              `{"name": "package"}`,
		"line 2, column 1 of the JSON":                       "{\"nodes\": {},\n}",
		"upgrade":                                            `{"format": 2, "kind": "tree", "name": "t"}`,
		"holds no Behavior Designer tree":                    "%YAML 1.1\n--- !u!1 &1\nGameObject: {}",
		"is the file cut short?":                             hen[:len(hen)/2],
		"which does not come before it":                      strings.Replace(sample(t, "binary.asset"), "ff0000000001", "ff0000000005", 1),
		"limit of 16 MiB":                                    "<" + strings.Repeat(" ", draft.MaxBytes),
		"my.txt:1: nodes are nested deeper than the limit":   document(strings.Repeat("<A>", draft.MaxDepth+1)),
		"tree my: nodes are nested deeper than the limit of": deep3 + `"x": {}}}`,
		"more nodes than the limit of 50000":                 document(strings.Repeat("<A/>", draft.MaxParts)),
		"more ports or properties than the limit of 500":     document("", "<TreeNodesModel><Action>"+strings.Repeat("<input_port/>", draft.MaxParams+1)),
		"more trees than the limit of 2000":                  document("", strings.Repeat("<BehaviorTree/>", draft.MaxTrees)),
	} {
		if _, err := importText(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOurOwnFilesHaveTheLimitOfAnyAssetFile(t *testing.T) {
	padded := func(size int) []byte {
		const board = `{"kind":"blackboard","name":"big"}`
		return []byte(board + strings.Repeat(" ", size-len(board)))
	}
	folder := fstest.MapFS{"big.json": {Data: padded(draft.MaxBytes + 1)}, "legacy.xml": {Data: []byte(sample(t, "legacy.xml"))}}
	files, err := convert.Find(folder)
	if err != nil {
		t.Fatal(err)
	}
	if project := saved(t, load(t, folder, files...)); project.Blackboard("big") == nil || project.Tree("Main") == nil {
		t.Errorf("of %v, some were not read", files)
	}
	folder["big.json"].Data = padded(asset.MaxFileBytes + 1)
	if _, err := convert.Import(folder, files, convert.Options{}); fmt.Sprint(err) != "big.json: the file is larger than the limit of 32 MiB" {
		t.Errorf("got %v", err)
	}
}

func TestKeepBothRenamesEveryUse(t *testing.T) {
	existing := loadText(t, strings.Replace(sample(t, "legacy.xml"), `text=`, `words=`, 1)).Assets
	set := loadText(t, sample(t, "legacy.xml"))
	if got := fmt.Sprint(convert.Clashes(set, existing)); got != "[tree Greet types my]" {
		t.Errorf("the clashes are %s", got)
	}
	convert.KeepBoth(set, existing)
	merged := convert.Merge(asset.NewProject(existing...), set)
	if err := runtime.Check(merged, builtins).Err(); err != nil || set.Main != "Main_2" || convert.Clashes(set, existing) != nil {
		t.Errorf("the main tree is %s: %v", set.Main, err)
	}
	wantAll(t, string(asset.Marshal(merged.Tree("Main_2"))), `"tree": "Greet_2"`)
	wantAll(t, string(asset.Marshal(merged.Tree("Greet_2"))), `"type": "my_2.Say"`)
	wantAll(t, string(asset.Marshal(merged.Tree("Greet"))), `"type": "my.Say"`)
}

// fuzz checks that whatever is read can be saved, and that BehaviorTree.CPP's can be exported and read again.
func fuzz(f *testing.F, names ...string) {
	for _, name := range names {
		f.Add(sample(f, name))
	}
	f.Fuzz(func(t *testing.T, text string) {
		set, err := importText(text)
		if err != nil {
			if strings.Contains(err.Error(), "cannot be saved in our form") {
				t.Fatal(err)
			}
			return
		}
		assets, problems := asset.Parse("bundle", asset.MarshalBundle(set.Assets))
		if err := problems.Err(); err != nil {
			t.Fatal(err)
		}
		data, _, err := convert.Export(asset.NewProject(assets...), builtins, "btcpp", asset.Ref{})
		if err == nil && strings.HasPrefix(text, "<") {
			loadText(t, string(data))
		}
	})
}

func FuzzBTCPP(f *testing.F) {
	f.Add(remapping)
	f.Add(document(`<Sleep msec="1" _while="a &amp; ~b" _onHalted="a := (a / 2) ^ 1; b = a | 4"/>`))
	fuzz(f, "robot/courier.xml", "robot/parts/charge.xml", "legacy.xml")
}

func FuzzBehaviorDesigner(f *testing.F) { fuzz(f, "hen.asset", "binary.asset") }

func FuzzBehavior3(f *testing.F) {
	f.Add(nestedTree)
	f.Add(nestedPalette)
	fuzz(f, "shopkeeper.b3")
}

func BenchmarkImport(b *testing.B) {
	for _, nodes := range []int{1_000, 10_000} {
		text := document("<Sequence>" + strings.Repeat(`<Fallback><IsNear goal="{goal}"/><Drive goal="{goal}" _skipIf="n > 2"/></Fallback>`, nodes/3) + "</Sequence>")
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			for b.Loop() {
				loadText(b, text)
			}
		})
	}
}
