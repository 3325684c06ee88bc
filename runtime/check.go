package runtime

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// Compile compiles a tree or a machine for its own blackboard. A world does
// this by itself; tools call it for the [Outline]. A failure is [asset.Problems].
func Compile(project *asset.Project, lib *Library, ref asset.Ref) (*Program, error) {
	return newProgramCache(project, lib, nil).get(ref, "")
}

// Check returns all that keeps a project's trees and machines from running,
// and what is wrong with its blackboards, settings and node types.
func Check(project *asset.Project, lib *Library) asset.Problems {
	pc := newProgramCache(project, lib, nil)
	problems := slices.Concat(pc.settings.problems, checkTypes(project))
	alone := map[asset.Ref]asset.Problems{}
	called := map[asset.Ref]bool{}
	for _, a := range project.All() {
		switch a := a.(type) {
		case *asset.Blackboard:
			problems = append(problems, pc.checkBoard(a)...)
		case *asset.Tree, *asset.Machine:
			c := pc.newCompiler(a, blackboardOf(a))
			c.useBoard(a, blackboardOf(a))
			c.build(a)
			alone[a.Ref()] = c.problems
			for _, used := range c.program.used {
				called[used.Ref()] = called[used.Ref()] || used != a
			}
		}
	}
	for ref, found := range alone {
		// What others run takes their phase and blackboard, and was checked with those.
		problems = append(problems, slices.DeleteFunc(found, func(p asset.Problem) bool {
			return called[ref] && (p.Code == "wrong-phase" || p.Code == "incompatible-blackboard")
		})...)
	}
	return tidy(problems)
}

// tidy sorts problems, and drops the repeats that come from an asset being used twice.
func tidy(problems asset.Problems) asset.Problems {
	slices.SortFunc(problems, func(a, b asset.Problem) int {
		return cmp.Or(cmp.Compare(a.Asset.Kind, b.Asset.Kind), cmp.Compare(a.Asset.Name, b.Asset.Name),
			cmp.Compare(a.Part, b.Part), cmp.Compare(a.Field, b.Field), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(problems)
}

func checkTypes(project *asset.Project) (problems asset.Problems) {
	seen := map[string]bool{}
	for _, source := range asset.Each[*asset.Types](project) {
		for _, t := range source.Types {
			message := declarationFault(t)
			if seen[t.Name] {
				message = "this type is declared twice; delete one"
			}
			if seen[t.Name] = true; message != "" {
				problems = append(problems, problemIn(source, "bad-type", t.Name, message))
			}
		}
	}
	return problems
}

func declarationFault(t asset.NodeType) string {
	roles := []asset.Role{asset.RoleTask, asset.RoleCondition, asset.RoleDecorator, asset.RoleService, asset.RoleComposite}
	switch {
	case !namespaced(t.Name):
		return fmt.Sprintf("names without a dot are for built-in types; call it game.%s, say", t.Name)
	case !slices.Contains(roles, t.Role):
		return fmt.Sprintf("%q is not a role; use task, condition, decorator, service or composite", t.Role)
	case t.Phase != "" && !slices.Contains(phaseNames[:], t.Phase):
		return fmt.Sprintf("%q is not a phase; use update, fixed or late", t.Phase)
	}
	for _, p := range t.Params {
		if k := paramKind(p.Type); k == kindNil && p.Type != asset.Any && p.Type != asset.Place {
			return fmt.Sprintf("the parameter %s has the type %q, which is not known", p.Name, p.Type)
		} else if k != kindNil && p.Key == "" && !p.Expr {
			if _, err := parseAs(k, p.Values, p.Default); err != nil {
				return fmt.Sprintf("the default of %s: %v", p.Name, err)
			}
		}
	}
	return ""
}
