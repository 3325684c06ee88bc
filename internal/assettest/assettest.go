// Package assettest makes assets for tests and benchmarks.
package assettest

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/asset"
)

// Project parses assets in their file form, in which ' may stand for ".
func Project(tb testing.TB, files ...string) *asset.Project {
	tb.Helper()
	var all []asset.Asset
	for _, file := range files {
		assets, problems := asset.Parse("", []byte(strings.ReplaceAll(file, "'", `"`)))
		if err := problems.Err(); err != nil {
			tb.Fatal(err)
		}
		all = append(all, assets...)
	}
	return asset.NewProject(all...)
}

// Draft draws a tree named main, which may have ties, loose nodes and cycles.
func Draft(t *rapid.T) *asset.Tree {
	tree := &asset.Tree{Header: asset.Header{Name: "main"}, Nodes: []asset.Node{{Part: asset.Part{ID: "n0", Type: asset.TypeRoot}}}}
	count := rapid.IntRange(0, 25).Draw(t, "nodes")
	for i := 1; i <= count; i++ {
		id := "n" + strconv.Itoa(i)
		n := asset.Node{
			Part:   draftPart(t, id, "Sequence", "Selector", "Log", "game.Act"),
			Parent: "n" + strconv.Itoa(rapid.IntRange(0, i-1).Draw(t, "parent")),
			X:      rapid.IntRange(-3, 3).Draw(t, "x") * 100,
			Y:      rapid.IntRange(0, 2).Draw(t, "y") * 100,
		}
		switch rapid.IntRange(0, 20).Draw(t, "fault") {
		case 19:
			n.Parent = ""
		case 20:
			n.Parent = "n" + strconv.Itoa(rapid.IntRange(i, count+1).Draw(t, "stray"))
		}
		for j := range rapid.IntRange(0, 2).Draw(t, "decorators") {
			n.Decorators = append(n.Decorators, asset.Decorator{Part: draftPart(t, fmt.Sprint(id, "d", j), "Blackboard", "Loop")})
		}
		for j := range rapid.IntRange(0, 1).Draw(t, "services") {
			n.Services = append(n.Services, asset.Service{Part: draftPart(t, fmt.Sprint(id, "s", j), "Log")})
		}
		tree.Nodes = append(tree.Nodes, n)
	}
	return tree
}

func draftPart(t *rapid.T, id string, types ...string) asset.Part {
	part := asset.Part{
		ID:       id,
		Type:     rapid.SampledFrom(types).Draw(t, "type"),
		Comment:  rapid.SampledFrom([]string{"", "守卫", "a \"b\"\n<c>"}).Draw(t, "comment"),
		Disabled: rapid.IntRange(0, 12).Draw(t, "disabled") == 12,
	}
	if rapid.Bool().Draw(t, "params") {
		part.Params = asset.Params{"text": rapid.SampledFrom([]asset.Param{
			asset.Constant("hello"), asset.Constant(int64(1)<<62 + 1), {Key: "mood"}, {Expr: "a < b"},
		}).Draw(t, "param")}
	}
	return part
}

// Large returns a project whose tree, main, runs and has this many nodes.
func Large(nodes int) *asset.Project {
	const fan = 5
	board := &asset.Blackboard{Header: asset.Header{Name: "board"}}
	for i := range 50 {
		board.Keys = append(board.Keys, asset.Key{Name: "key" + strconv.Itoa(i), Type: asset.Int})
	}
	tree := &asset.Tree{Header: asset.Header{Name: "main"}, Blackboard: "board", Nodes: []asset.Node{{Part: asset.Part{ID: "root", Type: asset.TypeRoot}}}}
	for i := range nodes - 1 {
		n := asset.Node{Part: asset.Part{ID: "n" + strconv.Itoa(i), Type: "Selector"}, Parent: "root", X: i * 200}
		if i > 0 {
			n.Parent = "n" + strconv.Itoa((i-1)/fan)
			n.Decorators = []asset.Decorator{{Aborts: asset.AbortsBoth, Part: asset.Part{
				ID: "d" + strconv.Itoa(i), Type: "Expression", Params: asset.Params{"expr": asset.Constant(fmt.Sprintf("key%d > %d", i%50, i%7))},
			}}}
		}
		if i*fan+1 >= nodes-1 {
			n.Type, n.Params = "Set", asset.Params{"key": asset.Constant("key" + strconv.Itoa((i+1)%50)), "value": asset.Constant(i)}
		}
		tree.Nodes = append(tree.Nodes, n)
	}
	return asset.NewProject(board, tree)
}
