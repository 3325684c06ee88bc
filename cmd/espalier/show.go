package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/names"
	"github.com/espalier-bt/espalier/sim"
)

type showCmd struct {
	Path    string `arg:"" help:"An asset file, a bundle or a project folder."`
	Tree    string `xor:"asset" placeholder:"NAME" help:"The tree to show. It may be left out when there is one."`
	Machine string `xor:"asset" placeholder:"NAME" help:"A machine to show instead."`
}

func (c *showCmd) Run() error {
	project, err := loadProject(c.Path)
	if err != nil {
		return err
	}
	kind := asset.KindTree
	if c.Machine != "" {
		kind = asset.KindMachine
	}
	a, err := choose[asset.Asset](project, kind, cmp.Or(c.Tree, c.Machine))
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	o := outlinePrinter{out, names.New(project, sim.Library().Types(project))}
	switch a := a.(type) {
	case *asset.Tree:
		o.tree(a)
	case *asset.Machine:
		o.machine(a)
	}
	return out.Flush()
}

type outlinePrinter struct {
	out io.Writer
	*names.Index
}

// deepestIndent keeps the output in proportion to the tree, however deep that is.
const deepestIndent = 200

func (o outlinePrinter) line(depth, index int, id, typ string, notes ...string) {
	number := "-"
	if index != asset.NoIndex {
		number = strconv.Itoa(index)
	}
	words := strings.Fields(strings.Join(append([]string{number, id, cmp.Or(typ, "?")}, notes...), " "))
	_, _ = fmt.Fprintln(o.out, strings.Repeat("  ", min(depth, deepestIndent))+strings.Join(words, " "))
}

func noteIf(applies bool, note string) string {
	if applies {
		return "(" + note + ")"
	}
	return ""
}

func (o outlinePrinter) label(part *asset.Part) string {
	if label := o.Label(part); label != part.Type {
		return "“" + label + "”"
	}
	return ""
}

func (o outlinePrinter) tree(tree *asset.Tree) {
	for _, row := range tree.Outline() {
		notes := []string{o.label(row.Part), noteIf(row.Service != nil, "service"), noteIf(row.Disabled, "disabled")}
		if d := row.Decorator; d != nil {
			notes = append(notes, noteIf(d.Invert, "inverted"), noteIf(d.Aborts.Self() || d.Aborts.LowerPriority(), "aborts "+string(d.Aborts)))
		}
		loose := row.Depth == 0 && !row.Live && !row.Disabled && row.Part == &row.Node.Part
		o.line(row.Depth, row.Index, row.ID, row.Type, append(notes, noteIf(loose, "unconnected"))...)
	}
}

// machine numbers each state's transitions by their priority.
func (o outlinePrinter) machine(m *asset.Machine) {
	states := slices.SortedFunc(slices.Values(m.States), func(a, b asset.State) int { return cmp.Or(a.X-b.X, a.Y-b.Y) })
	for _, s := range states {
		o.line(0, asset.NoIndex, s.ID, "State", "“"+names.StateLabel(&s)+"”", noteIf(s.ID == m.Initial, "initial"), noteIf(s.Final != "", "final: "+s.Final),
			noteIf(s.Tree != "", "tree "+s.Tree), noteIf(s.Machine != "", "machine "+s.Machine), noteIf(s.Disabled, "disabled"))
		for i, actions := range [][]asset.Part{s.OnEnter, s.OnUpdate, s.OnExit} {
			for _, action := range actions {
				o.line(1, asset.NoIndex, action.ID, action.Type, o.label(&action), [...]string{"(on entry)", "(each frame)", "(on exit)"}[i])
			}
		}
		for i, t := range m.Exits(s.ID) {
			after := cmp.Or(t.After, new(asset.Param)).String()
			o.line(1, i, t.ID, "Transition", "to", t.To, noteIf(t.Event != "", "on "+t.Event), noteIf(t.Result != "", t.Result),
				noteIf(after != "", "after "+after+" s"), noteIf(t.Expr != "", "if "+t.Expr))
		}
	}
}
