package examples_test

import (
	"cmp"
	"os"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/lab"
)

func agents(s *asset.Scenario) (count int) {
	for _, group := range s.Agents {
		count += *cmp.Or(group.Count, new(1))
	}
	return count
}

// affordable returns the tests, the smallest first. Under the race detector, a crowd would take minutes.
func affordable(l *lab.Lab) []string {
	tests := l.Tests()
	size := func(name string) int { return agents(l.Project.Scenario(name)) }
	slices.SortStableFunc(tests, func(a, b string) int { return size(a) - size(b) })
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return slices.DeleteFunc(tests, func(name string) bool { return size(name) > 100 })
	}
	return tests
}

// mirrored reverses the children of every Selector and Sequence.
func mirrored(project *asset.Project) *asset.Project {
	for _, tree := range asset.Each[*asset.Tree](project) {
		tree = asset.Clone(tree)
		children := tree.Children()
		for _, n := range tree.Nodes {
			if n.Type == "Selector" || n.Type == "Sequence" {
				for _, child := range children[n.ID] {
					child.X = -child.X
				}
			}
		}
		project = project.With(tree)
	}
	return project
}

func TestExpectationsPassAndFailWhenMirrored(t *testing.T) {
	for _, name := range []string{"door", "game", "guard", "machines", "racing"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			project, problems := asset.Load(os.DirFS(name))
			if len(problems) > 0 {
				t.Fatal(problems)
			}
			l := &lab.Lab{Project: project}
			tests := affordable(l)
			l.Require(t, tests...)

			l.Project = mirrored(project)
			fails := func(test string) bool {
				report, err := l.Test(t.Context(), test)
				if err != nil || report.Results[0].Error != "" {
					t.Fatal(err, report.Results[0].Error)
				}
				return len(report.Results[0].Failed()) > 0
			}
			if !slices.ContainsFunc(tests, fails) {
				t.Error("the tests pass with every order reversed")
			}
		})
	}
}
