package names

import (
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// Declared is a key with the asset that declares it.
type Declared struct {
	*asset.Key
	Owner asset.Ref
}

// Scope holds the keys that an asset can name.
type Scope map[string]Declared

func (s Scope) add(owner asset.Ref, keys []asset.Key) {
	for i := range keys {
		s[keys[i].Name] = Declared{&keys[i], owner}
	}
}

// Infos describes the keys as an expression's compiler takes them.
func (s Scope) Infos() (infos []runtime.KeyInfo) {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		infos = append(infos, runtime.KeyInfo{Name: name, Type: s[name].Type, Values: s[name].Values})
	}
	return infos
}

// Scope returns the keys that an asset can name. For a scenario they are those
// of all its agents, and for settings they are all the project's settings.
func (x *Index) Scope(ref asset.Ref) Scope {
	if ref.Kind == asset.KindSettings {
		ref.Name = ""
	}
	if scope, ok := x.scopes[ref]; ok {
		return scope
	}
	scope := make(Scope)
	x.scopes[ref] = scope // before it is filled, so that a cycle of parents ends
	switch a := x.Project.Get(ref).(type) {
	case *asset.Blackboard:
		maps.Copy(scope, x.board(a.Parent))
		scope.add(ref, a.Keys)
	case *asset.Tree:
		maps.Copy(scope, x.board(a.Blackboard))
		scope.add(ref, a.Inputs)
		scope.add(ref, a.Outputs)
	case *asset.Machine:
		maps.Copy(scope, x.board(a.Blackboard))
	case *asset.Scenario:
		for i := range a.Timeline {
			maps.Copy(scope, x.Scope(x.Started(a.Timeline[i].Start)))
		}
		for i := len(a.Agents) - 1; i >= 0; i-- {
			maps.Copy(scope, x.GroupScope(&a.Agents[i]))
		}
	}
	if ref.Kind == asset.KindSettings {
		for _, s := range asset.Each[*asset.Settings](x.Project) {
			scope.add(s.Ref(), s.Settings)
		}
	}
	return scope
}

func (x *Index) board(name string) Scope {
	return x.Scope(asset.Ref{Kind: asset.KindBlackboard, Name: name})
}

// Settings returns all the project's settings.
func (x *Index) Settings() Scope { return x.Scope(asset.Ref{Kind: asset.KindSettings}) }

// Started returns what a cue's "start" names: a tree, or else a machine.
func (x *Index) Started(name string) asset.Ref {
	if x.Project.Tree(name) == nil && x.Project.Machine(name) != nil {
		return asset.Ref{Kind: asset.KindMachine, Name: name}
	}
	return asset.Ref{Kind: asset.KindTree, Name: name}
}

// GroupScope returns the keys that a group's agents begin with.
func (x *Index) GroupScope(g *asset.Group) Scope {
	switch {
	case g.Blackboard != "":
		return x.board(g.Blackboard)
	case g.Tree != "":
		return x.Scope(asset.Ref{Kind: asset.KindTree, Name: g.Tree})
	}
	return x.Scope(asset.Ref{Kind: asset.KindMachine, Name: g.Machine})
}

// AgentScope returns the keys that a cue or an expectation can name for one
// agent of a scenario, or for any if agent is nil.
func (x *Index) AgentScope(s *asset.Scenario, agent *int) Scope {
	all := x.Scope(s.Ref())
	if agent == nil {
		return all
	}
	first := 0
	for i := range s.Agents {
		if first += GroupSize(&s.Agents[i]); *agent < first {
			own := maps.Clone(all)
			maps.Copy(own, x.GroupScope(&s.Agents[i]))
			return own
		}
	}
	return all
}

// GroupSize returns the number of agents in a group.
func GroupSize(g *asset.Group) int {
	if g.Count == nil {
		return 1
	}
	return *g.Count
}
