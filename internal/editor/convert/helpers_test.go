package convert_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
	"github.com/espalier-bt/espalier/runtime"
)

var (
	testdata = os.DirFS("testdata")
	builtins = runtime.NewLibrary()
)

func load(t testing.TB, fsys fs.FS, files ...string) *draft.Result {
	t.Helper()
	set, err := convert.Import(fsys, files, convert.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func importText(text string) (*draft.Result, error) {
	return convert.Import(fstest.MapFS{"my.txt": {Data: []byte(text)}}, []string{"my.txt"}, convert.Options{})
}

func loadText(t testing.TB, text string) *draft.Result {
	t.Helper()
	set, err := importText(text)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// saved returns the assets as they are after being written and read again.
func saved(t testing.TB, set *draft.Result) *asset.Project {
	t.Helper()
	assets, problems := asset.Parse("bundle", asset.MarshalBundle(set.Assets))
	if problems != nil {
		t.Fatal(problems)
	}
	return asset.NewProject(assets...)
}

func export(t testing.TB, project *asset.Project) string {
	t.Helper()
	data, _, err := convert.Export(project, builtins, "btcpp", asset.Ref{})
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// origins lists the source types of a tree's parts in order: those that the root reaches, and the others.
func origins(tree *asset.Tree) (attached, detached []string) {
	children := tree.Children()
	var walk func(n *asset.Node, into *[]string)
	walk = func(n *asset.Node, into *[]string) {
		for _, d := range append(slices.Clone(n.Decorators), asset.Decorator{Part: n.Part}) {
			if d.Source != nil {
				*into = append(*into, d.Source.Type)
			}
		}
		for _, child := range children[n.ID] {
			walk(child, into)
		}
	}
	for _, n := range children[""] {
		if n.Type == asset.TypeRoot {
			walk(n, &attached)
		} else {
			walk(n, &detached)
		}
	}
	return attached, detached
}

func report(set *draft.Result) string {
	var lines strings.Builder
	for _, note := range set.Notes {
		fmt.Fprintln(&lines, note)
	}
	return lines.String()
}

func wantAll(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

// trace runs one agent at ten frames a second, and returns its trace.
func trace(t testing.TB, project *asset.Project, group asset.Group, frames int, cues ...asset.Cue) string {
	t.Helper()
	w := runtime.NewWorld(project, builtins, runtime.Options{})
	defer w.Close()
	var out bytes.Buffer
	w.Listen(runtime.NewTracer(&out).Write)
	if _, err := w.Spawn(group); err != nil {
		t.Fatal(err)
	}
	for frame := range frames {
		for _, cue := range cues {
			if cue.Frame != frame {
				continue
			}
			if err := w.Do(cue); err != nil {
				t.Fatal(err)
			}
		}
		w.Tick(time.Duration(min(frame, 1)) * time.Second / 10)
	}
	return out.String()
}

// story runs the main tree once, and tells what it wrote, logged and ended with, as "FRAME:WHAT".
func story(t testing.TB, set *draft.Result, frames int, cues ...asset.Cue) string {
	t.Helper()
	var told []string
	for line := range strings.Lines(trace(t, saved(t, set), asset.Group{Tree: set.Main, Mode: "single"}, frames, cues...)) {
		switch words := strings.Fields(line); words[2] {
		case "set":
			told = append(told, words[0]+":"+path.Base(words[3])+"="+strings.Join(words[4:], " "))
		case "log", "finish", "error":
			told = append(told, words[0]+":"+strings.Join(words[3:], " "))
		}
	}
	return strings.Join(told, " ")
}

func setAt(frame int, key, value string) asset.Cue {
	return asset.Cue{Frame: frame, Set: asset.Values{key: []byte(value)}}
}

// xmlNode is an element as a parser other than ours sees it.
type xmlNode struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []xmlNode  `xml:",any"`
}

func parseXML(t testing.TB, text string, strict bool) xmlNode {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.Strict = strict
	var root xmlNode
	if err := decoder.Decode(&root); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return root
}

func (n xmlNode) String() string {
	var out strings.Builder
	out.WriteString("<" + n.XMLName.Local)
	for _, a := range n.Attrs {
		fmt.Fprintf(&out, " %s=%q", a.Name.Local, a.Value)
	}
	out.WriteString(">" + strings.TrimSpace(n.Text) + "\n")
	for _, child := range n.Children {
		out.WriteString(child.String())
	}
	return out.String() + "</>"
}

// treesAndModels returns each tree and each entry of a palette.
func (n xmlNode) treesAndModels() (trees, models []string) {
	for _, child := range n.Children {
		switch child.XMLName.Local {
		case "BehaviorTree":
			trees = append(trees, child.String())
		case "TreeNodesModel":
			for _, model := range child.Children {
				models = append(models, model.String())
			}
		}
	}
	return trees, models
}

// wantRoundTrip checks that an export begins with the file's trees and models, as they were.
func wantRoundTrip(t testing.TB, original string, set *draft.Result) {
	t.Helper()
	before, after := parseXML(t, original, false), parseXML(t, export(t, saved(t, set)), true)
	trees, models := before.treesAndModels()
	gotTrees, gotModels := after.treesAndModels()
	for _, pair := range [][2][]string{{trees, gotTrees}, {models, gotModels}} {
		for i, want := range pair[0] {
			if i >= len(pair[1]) {
				t.Fatalf("lost:\n%s", want)
			}
			if got := pair[1][i]; got != want {
				t.Fatalf("came back as:\n%s\nwant:\n%s", got, want)
			}
		}
	}
	for _, a := range before.Attrs {
		if a.Name.Local != "BTCPP_format" && !slices.Contains(after.Attrs, a) {
			t.Errorf("<root> lost %s", a.Name.Local)
		}
	}
}
