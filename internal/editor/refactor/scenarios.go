package refactor

import (
	"maps"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/names"
)

// followExtracted points expectations and forced results at the parts that moved into sub, which the node run calls.
func followExtracted(x *names.Index, from asset.Ref, sub *asset.Tree, run string) *asset.Project {
	moved := make(map[string]bool)
	for _, row := range sub.Outline() {
		moved[row.ID] = true
	}
	project := reroute(x, from, func(steps []string) []string {
		if id, _, _ := strings.Cut(steps[0], ":"); moved[id] {
			return slices.Concat([]string{run}, steps)
		}
		return steps
	})
	for _, s := range asset.Each[*asset.Scenario](project) {
		s = asset.Clone(s)
		for _, e := range s.Expect {
			for i, part := range e.Parts {
				if part.Kind == from.Kind && part.Name == from.Name && moved[part.ID] {
					e.Parts[i].Name = sub.Name
					project = project.With(s)
				}
			}
		}
	}
	return project
}

// followInlined points forced results at the copies of what the node run called, whose ids are in fresh.
func followInlined(x *names.Index, into asset.Ref, run string, fresh map[string]string) *asset.Project {
	return reroute(x, into, func(steps []string) []string {
		if len(steps) < 2 || steps[0] != run {
			return steps
		}
		id, _, _ := strings.Cut(steps[1], ":")
		if fresh[id] == "" {
			return steps
		}
		return slices.Concat([]string{fresh[id] + steps[1][len(id):]}, steps[2:])
	})
}

// reroute changes the path of each forced result, from the step at which it enters a tree.
func reroute(x *names.Index, tree asset.Ref, change func(steps []string) []string) *asset.Project {
	project := x.Project
	for _, s := range asset.Each[*asset.Scenario](x.Project) {
		var changed *asset.Scenario
		for i, cue := range s.Timeline {
			if len(cue.Force) == 0 {
				continue
			}
			force, graphs := make(map[string]string), graphsRun(x, s, cue.Agent)
			for path, result := range cue.Force {
				for _, path := range rerouted(x, graphs, path, tree, change) {
					force[path] = result
				}
			}
			if !maps.Equal(force, cue.Force) {
				if changed == nil {
					changed = asset.Clone(s)
					project = project.With(changed)
				}
				changed.Timeline[i].Force = force
			}
		}
	}
	return project
}

// rerouted returns a new path for each graph that the old one is valid in, since agents' trees may share ids.
func rerouted(x *names.Index, graphs []asset.Ref, path string, tree asset.Ref, change func([]string) []string) (paths []string) {
	steps := strings.Split(path, "/")
	for _, graph := range graphs {
		owners := ownersOf(x.Project, graph, steps)
		if at := slices.Index(owners, tree); at >= 0 {
			paths = append(paths, strings.Join(slices.Concat(steps[:at], change(steps[at:])), "/"))
		} else if owners != nil {
			paths = append(paths, path)
		}
	}
	if paths == nil {
		return []string{path}
	}
	return paths
}

// graphsRun returns the trees and machines that one agent of a scenario, or any, begins with or is started on.
func graphsRun(x *names.Index, s *asset.Scenario, agent *int) (graphs []asset.Ref) {
	for _, group := range names.GroupsOf(s, agent) {
		graphs = append(graphs, names.GraphNamed(group.Tree, group.Machine))
	}
	for _, cue := range s.Timeline {
		if cue.Start != "" && (agent == nil || cue.Agent == nil || *cue.Agent == *agent) {
			graphs = append(graphs, x.Started(cue.Start))
		}
	}
	return graphs
}

// ownersOf returns the asset that holds each step of a path, or nil if one is missing.
func ownersOf(project *asset.Project, at asset.Ref, steps []string) (owners []asset.Ref) {
	for _, step := range steps {
		callee, found := calleeOf(project.Get(at), step)
		if !found {
			return nil
		}
		owners, at = append(owners, at), callee
	}
	return owners
}

// calleeOf finds a step's part, and returns what it runs, if anything.
func calleeOf(graph asset.Asset, step string) (callee asset.Ref, found bool) {
	id, dynamic, _ := strings.Cut(step, ":")
	switch graph := graph.(type) {
	case *asset.Tree:
		for _, row := range graph.Outline() {
			if row.ID == id && dynamic != "" {
				return names.GraphNamed(dynamic, ""), true
			} else if row.ID == id {
				return names.GraphNamed(row.Params["tree"].String(), row.Params["machine"].String()), true
			}
		}
	case *asset.Machine:
		for _, s := range graph.States {
			if s.ID == id || slices.ContainsFunc(slices.Collect(s.Actions()), func(p *asset.Part) bool { return p.ID == id }) {
				return names.GraphNamed(s.Tree, s.Machine), true
			}
		}
	}
	return callee, false
}
