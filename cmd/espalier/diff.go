package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/diff"
	"github.com/espalier-bt/espalier/internal/editor/merge"
	"github.com/espalier-bt/espalier/internal/editor/names"
	"github.com/espalier-bt/espalier/sim"
)

type diffCmd struct {
	Before string `arg:"" help:"An asset file, a bundle or a project folder."`
	After  string `arg:"" help:"A later version of it."`
	Moves  bool   `help:"Also list the moves on the canvas that change nothing."`
}

func (c *diffCmd) Run() error {
	var sides [2][]asset.Asset
	for i, path := range []string{c.Before, c.After} {
		if path == os.DevNull || path == "/dev/null" { // git's name for the missing side of an added or a deleted file
			continue
		}
		project, err := loadProject(path)
		if err != nil {
			return err
		}
		sides[i] = project.All()
	}
	types := names.TypesOf(sim.Library().Types(asset.NewProject(slices.Concat(sides[0], sides[1])...)))
	same := true
	for _, pair := range merge.Pair(sides[0], sides[1]) {
		changes := diff.Compare(pair[0], pair[1], types)
		if len(changes) == 0 {
			continue
		}
		same = false
		fmt.Println(cmp.Or(pair[1], pair[0]).Ref())
		moves := 0
		for _, change := range changes {
			if change.Kind == diff.Moved && !c.Moves {
				moves++
			} else {
				fmt.Println(" ", change.Text)
			}
		}
		if moves > 0 {
			fmt.Printf("  %s on the canvas, with no effect (--moves lists them)\n", counted(moves, "move"))
		}
	}
	if same {
		fmt.Fprintln(os.Stderr, "Nothing changed.")
	}
	return nil
}
