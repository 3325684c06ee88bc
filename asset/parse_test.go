package asset_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/assettest"
)

const canonical = `{
  "format": 1,
  "kind": "tree",
  "name": "café",
  "blackboard": "board",
  "zoom": {"a": 1, "b": [2.5]},
  "nodes": [
    {"id": "a", "type": "Wait", "parent": "top", "x": -141, "y": 320, "params": {"big": 9223372036854775807, "o": {"value": {"k": 1}}, "seconds": {"expr": "a < b && c"}}, "colour": "red", "decorators": [
      {"id": "all", "type": "All", "aborts": "both", "decorators": [
        {"id": "c", "type": "Blackboard", "params": {"key": "enemy"}}
      ]}
    ], "services": [
      {"id": "s", "type": "Log", "runOnEntry": false}
    ]},
    {"id": "root", "type": "Root", "x": 0, "y": 0}
  ]
}
`

const untidy = `{"nodes":[{"type":"Root","id":"root","disabled":false,"comment":null},
{"id":"a","x":-140.5,"y":3.2e2,"type":"Wait","parent":"top","colour":"r\u0065d",
"services":[{"id":"s","type":"Log","interval":0.50,"runOnEntry":false}],
"decorators":[{"id":"all","type":"All","aborts":"both","notify":"result","decorators":[{"id":"c","type":"Blackboard","aborts":"none","params":{"key":"enemy"}}]}],
"params":{"seconds":{"expr":"a \u003c b && c"},"big":9223372036854775807,"o":{"value":{"k":1.0}}}}],
"zoom":{"b":[2.50],"a":1},"name":"cafe\u0301","kind":"tree","blackboard":"board","format":1}`

func rewrite(tb testing.TB, data []byte) string {
	tb.Helper()
	assets, problems := asset.Parse("f.json", data)
	if len(assets) != 1 {
		tb.Fatal(problems)
	}
	return string(asset.Marshal(assets[0]))
}

func TestAnyLayoutIsWrittenCanonically(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(canonical)
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string]string{
		"canonical": canonical, "untidy": untidy, "UTF-16": wide, "BOM": "\uFEFF" + canonical, "CRLF": strings.ReplaceAll(canonical, "\n", "\r\n"),
	} {
		if diff := cmp.Diff(canonical, rewrite(t, []byte(file))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestDefaultsAreLeftOut(t *testing.T) {
	project := assettest.Project(t,
		`{'kind':'scenario','name':'s','world':'empty','seed':1,'rate':60,'budget':1000,'agents':[{'tree':'t','count':1,'mode':'looped'},{'count':0}]}`,
		`{'kind':'blackboard','name':'b','keys':[{'name':'m','type':'enum','values':['x','y'],'default':'x'},{'name':'f','type':'float','default':0.0},{'name':'i','type':'int','default':2}]}`)
	want := `{
  "format": 1,
  "assets": [
    {
      "kind": "blackboard",
      "name": "b",
      "keys": [
        {"name": "m", "type": "enum", "values": ["x", "y"]},
        {"name": "f", "type": "float"},
        {"name": "i", "type": "int", "default": 2}
      ]
    },
    {
      "kind": "scenario",
      "name": "s",
      "agents": [
        {"tree": "t"},
        {"count": 0}
      ]
    }
  ]
}
`
	if diff := cmp.Diff(want, string(asset.MarshalBundle(project.All()))); diff != "" {
		t.Error(diff)
	}
}

func TestProblemsNameThePlaceAndTheCause(t *testing.T) {
	tree := func(nodes string) string { return `{"kind":"tree","name":"t","nodes":[` + "\n" + nodes + "]}" }
	for _, c := range []struct{ file, want string }{
		{tree(`{"id":"a","parnet":"b"}`), `f.json:2:11: tree t: a: parnet: warning: this version does not know this field, and keeps it as it is; did you mean "parent"?`},
		{tree(`{"x":"left","id":"a"}`), `f.json:2:6: tree t: a: x: error: this must be a finite number, not "left"`},
		{tree(`{"id":"top"},{"id":"a","parent":"Top"}`), `2:14: tree t: a: parent: warning: there is no node "Top", so this one never runs; did you mean "top"?`},
		{tree(`{"id":"a","x":1e30}`), "within the limit"},
		{tree(`{"id":"a"},` + "\n" + `{"id":"b","services":[{"id":"a"}]}`), `3:23: tree t: a: id: error: duplicate id "a": it is also used on line 2`},
		{tree(`{"id":"a/b"}`), `cannot hold '/'`},
		{tree(`{"type":"Root"}`), "the id is missing"},
		{tree(`{"id":"a","x":1,"x":2}`), "x: error: this field is given twice"},
		{tree(`{"id":"a","params":{"p":{"kye":"k"}}}`), "a: p: error: a parameter is"},
		{tree(`{"id":"a"},`), "2:12: error: this is not valid JSON: remove the comma before ']'"},
		{tree("<<<<<<< ours\n=======\n>>>>>>> theirs\n"), "2:1: error: the file holds git's conflict markers"},
		{tree("{\"id\":\"caf\xe9\"}"), "2:11: error: this is not UTF-8"},
		{`{"kind":"tree","name":`, "cut short"},
		{" ", "the file is empty"},
		{`[]`, "not a list"},
		{`{"name":"x"}`, "not an Espalier asset"},
		{`{"kind":"tre","name":"x"}`, `did you mean "tree"?`},
		{`{"kind":"tree","name":"a b"}`, "holds a space"},
		{`{"format":2,"assets":[]}`, "upgrade Espalier"},
		{`{"kind":"tree","name":"t","requires":["time-travel"]}`, `"time-travel", which this version lacks; upgrade`},
		{`{"kind":"scenario","name":"s","seed":9223372036854775808}`, "64 bits"},
		{`{"kind":"scenario","name":"s","rate":0}`, "rate: error: this must be at least 1"},
		{`{"assets":[{"kind":"tree","name":"Ärger"},{"kind":"tree","name":"äRGER"}]}`, "differ by more than case"},
		{strings.Repeat("[", 1000), "limit of 100 levels"},
		{strings.Repeat(" ", asset.MaxFileBytes+1), "limit of 32 MiB"},
		{`{"kind":"tree","name":"t","requires":[` + strings.Repeat(`"",`, 100_000) + `""]}`, "limit of 100000 items"},
		{"[" + strings.Repeat("["+strings.Repeat("{},", 90_000)+"{}],", 6), "limit of 500000 parts"},
		{"{\n\"kind\":\"tree\",\n\"name\":\"a\\nb\"}", `f.json:3:8: name: error: the name "a\nb" holds`},
		{"\n<root/>", "`espalier convert` reads"},
	} {
		if _, problems := asset.Parse("f.json", []byte(c.file)); !strings.Contains(problems.Error(), c.want) {
			t.Errorf("got %.300q, want %q", problems.Error(), c.want)
		}
	}
}

func TestLoadSearchesAFolder(t *testing.T) {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	project, problems := asset.Load(fstest.MapFS{
		"a.tree.json":      file(`{"kind":"tree","name":"a"}`),
		"deep/all.json":    file(`{"assets":[{"kind":"blackboard","name":"a"},{"kind":"tree","name":"A"}]}`),
		"cut.tree.json":    file(`{"form`),
		"package.json":     file(`{"name":"game"}`),
		".git/b.tree.json": file(`{"kind":"tree","name":"b"}`),
		"._a.tree.json":    file("\x00\x05"),
	})
	var got []string
	for _, a := range project.All() {
		got = append(got, a.Ref().String())
	}
	for _, p := range problems {
		got = append(got, filepath.ToSlash(p.File)+" "+p.Code)
	}
	if diff := cmp.Diff([]string{"blackboard a", "tree a", "cut.tree.json syntax", "deep/all.json duplicate-name"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestLoadPathStaysInItsFolder(t *testing.T) {
	outside, folder := filepath.Join(t.TempDir(), "a.tree.json"), t.TempDir()
	if err := os.WriteFile(outside, []byte(canonical), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(outside, filepath.Join(folder, "a.tree.json")); err != nil {
		t.Skip(err)
	}
	if project, problems := asset.LoadPath(folder); len(project.All()) > 0 || problems.Err() == nil {
		t.Errorf("followed the link: %v", problems)
	}
}

func TestKeysComeParentsFirst(t *testing.T) {
	project := assettest.Project(t,
		`{'kind':'blackboard','name':'base','keys':[{'name':'a'}]}`,
		`{'kind':'blackboard','name':'guard','parent':'base','keys':[{'name':'b'}]}`,
		`{'kind':'blackboard','name':'loop','parent':'loop'}`)
	if keys, err := project.Keys("guard"); err != nil || len(keys) != 2 || keys[0].Name != "a" {
		t.Error(keys, err)
	}
	for name, want := range map[string]string{"loop": "cycle", "gone": "no blackboard"} {
		if _, err := project.Keys(name); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestMovingANodeChangesOneLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree := assettest.Draft(t)
		before := asset.Marshal(tree)
		read, problems := asset.Parse("", before)
		if problems.Err() != nil || !bytes.Equal(asset.Marshal(read[0]), before) {
			t.Fatal("no round trip:", problems)
		}
		moved := asset.Clone(tree)
		moved.Nodes[rapid.IntRange(0, len(tree.Nodes)-1).Draw(t, "node")].X += 500
		changed, after := 0, bytes.Split(asset.Marshal(moved), []byte("\n"))
		for i, line := range bytes.Split(asset.Marshal(tree), []byte("\n")) {
			if !bytes.Equal(line, after[i]) {
				changed++
			}
		}
		if changed != 1 {
			t.Fatalf("%d lines changed", changed)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(untidy))
	f.Add([]byte(`{"format":1,"assets":[{"kind":"scenario","name":"s","setup":{"walls":[[1,2]]},"timeline":[{"frame":1,"set":{"a":null}}]},{"kind":"machine","name":"m","states":[{"id":"s"}]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		assets, _ := asset.Parse("", data)
		for _, a := range assets {
			written := asset.Marshal(a)
			if diff := cmp.Diff(string(written), rewrite(t, written)); diff != "" {
				t.Fatal(diff)
			}
		}
	})
}

func BenchmarkFile(b *testing.B) {
	for _, nodes := range []int{5000, 50000} {
		tree := assettest.Large(nodes).Tree("main")
		data := asset.Marshal(tree)
		for name, run := range map[string]func(){
			"Marshal": func() { asset.Marshal(tree) },
			"Parse":   func() { _, _ = asset.Parse("", data) },
			"Clone":   func() { asset.Clone(tree) },
		} {
			b.Run(name+"/"+strconv.Itoa(nodes), func(b *testing.B) {
				for b.Loop() {
					run()
				}
			})
		}
	}
}

func TestAWholeNumberWithAPointKeepsEveryDigit(t *testing.T) {
	assets, problems := asset.Parse("", []byte(`{"kind":"scenario","name":"s","seed":9007199254740993.0}`))
	if problems != nil || *assets[0].(*asset.Scenario).Seed != 9007199254740993 {
		t.Errorf("got %s%v", asset.MarshalBundle(assets), problems)
	}
}
