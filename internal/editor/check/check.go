// Package check finds what is wrong with a project: what keeps it from running,
// and what will run but can hardly be meant. It also works out the fixes.
package check

import (
	"cmp"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/merge"
	"github.com/espalier-bt/espalier/internal/editor/names"
	"github.com/espalier-bt/espalier/lab"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim"
)

// Project returns all of a project's problems: errors first, then by asset.
func Project(project *asset.Project, lib *runtime.Library) asset.Problems {
	problems := slices.Concat(runtime.Check(project, lib), sim.Check(project, lib), (&lab.Lab{Project: project, Library: lib}).Check())
	s := newSurvey(names.New(project, lib.Types(project)), problems)
	for _, a := range project.All() {
		switch a := a.(type) {
		case *asset.Tree:
			s.tree(a)
		case *asset.Machine:
			s.machine(a)
		}
		problems = append(append(problems, merge.Problems(a, a.Head().Conflicts)...), asset.UnknownFields(a)...)
	}
	s.unwrittenKeys()
	problems = append(problems, s.problems...)
	f := newFixer(s.Index)
	for i := range problems {
		p := &problems[i]
		if a := project.Get(p.Asset); a != nil {
			p.File, p.Fix = a.Head().File, f.fix(*p).title
		}
	}
	slices.SortStableFunc(problems, func(a, b asset.Problem) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Asset.Name, b.Asset.Name), cmp.Compare(a.Asset.Kind, b.Asset.Kind))
	})
	return slices.Compact(problems)
}
