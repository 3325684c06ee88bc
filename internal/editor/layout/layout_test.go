package layout_test

import (
	"fmt"
	"image"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/assettest"
	"github.com/espalier-bt/espalier/internal/editor/layout"
)

func order(tree *asset.Tree) (rows []string) {
	for _, row := range tree.Outline() {
		rows = append(rows, fmt.Sprint(row.Index, row.ID))
	}
	return rows
}

func frame(n *asset.Node) image.Rectangle {
	return image.Rect(n.X-92, n.Y, n.X+92, n.Y+layout.Height(n))
}

func TestTidyKeepsOrderAndLeavesNoOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree := assettest.Draft(t)
		want := order(tree)
		layout.Tidy(tree, "n2", "n5")
		if diff := cmp.Diff(want, order(tree)); diff != "" {
			t.Fatal("tidying branches:", diff)
		}
		layout.Tidy(tree)
		if diff := cmp.Diff(want, order(tree)); diff != "" {
			t.Fatal(diff)
		}
		for i := range tree.Nodes {
			for j := range i {
				if frame(&tree.Nodes[i]).Overlaps(frame(&tree.Nodes[j])) {
					t.Fatalf("%s overlaps %s", tree.Nodes[i].ID, tree.Nodes[j].ID)
				}
			}
		}
		again := asset.Clone(tree)
		layout.Tidy(again)
		if diff := cmp.Diff(tree, again); diff != "" {
			t.Fatal("a second tidy moved something:", diff)
		}
	})
}

func TestTidyCentresParentsAndCarriesBoxes(t *testing.T) {
	tree := assettest.Project(t, `{'kind':'tree','name':'main','nodes':[
		{'id':'root','type':'Root','x':1000,'y':10},{'id':'top','type':'Sequence','parent':'root'},
		{'id':'b','type':'Log','parent':'top','x':5000,'y':5000},{'id':'a','type':'Log','parent':'top','x':1}],
		'boxes':[{'id':'note','x':4800,'y':4900,'width':400,'height':300}]}`).Tree("main")
	layout.Tidy(tree)
	var got []image.Point
	for _, n := range tree.Nodes {
		got = append(got, image.Pt(n.X, n.Y))
	}
	if diff := cmp.Diff([]image.Point{{1000, 10}, {1000, 102}, {1104, 206}, {896, 206}}, got); diff != "" {
		t.Error(diff)
	}
	if box := tree.Boxes[0]; !frame(&tree.Nodes[2]).In(image.Rect(box.X, box.Y, box.X+box.Width, box.Y+box.Height)) {
		t.Errorf("the box lost its node: %+v", box)
	}
}

func TestTidyMachineKeepsPriorities(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := &asset.Machine{Initial: "1"}
		count := rapid.IntRange(2, 8).Draw(t, "states")
		place, state := rapid.IntRange(0, 3), rapid.Map(rapid.IntRange(0, count-1), strconv.Itoa)
		for i := range count {
			m.States = append(m.States, asset.State{ID: strconv.Itoa(i), Any: i == 0, X: place.Draw(t, "x"), Y: place.Draw(t, "y")})
		}
		for i := range rapid.IntRange(0, 16).Draw(t, "transitions") {
			m.Transitions = append(m.Transitions, asset.Transition{ID: fmt.Sprint("t", i), From: state.Draw(t, "from"), To: state.Draw(t, "to")})
		}
		tidy := asset.Clone(m)
		layout.TidyMachine(tidy)
		taken := make(map[image.Point]bool)
		for _, s := range tidy.States {
			if diff := cmp.Diff(m.Exits(s.ID), tidy.Exits(s.ID)); diff != "" || taken[image.Pt(s.X, s.Y)] {
				t.Fatalf("state %s overlaps, or its exits changed: %s", s.ID, diff)
			}
			taken[image.Pt(s.X, s.Y)] = true
		}
	})
}

func BenchmarkTidy(b *testing.B) {
	for _, nodes := range []int{5000, 50000} {
		b.Run(strconv.Itoa(nodes), func(b *testing.B) {
			tree := assettest.Large(nodes).Tree("main")
			for b.Loop() {
				layout.Tidy(tree)
			}
		})
	}
}
