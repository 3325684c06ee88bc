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

// Infos describes the keys as an expression's compiler takes them.
func (s Scope) Infos() (infos []runtime.KeyInfo) {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		infos = append(infos, runtime.KeyInfo{Name: name, Type: s[name].Type, Values: s[name].Values})
	}
	return infos
}

// Layer holds the keys that one asset declares.
type Layer struct {
	Owner asset.Ref
	Keys  Scope
}

// Layers holds the keys that an asset can name, the nearest first.
// Assets share the layers, so thousands of trees do not each copy their blackboard.
type Layers []Layer

// Key returns the key that a name stands for, or the zero Declared.
func (l Layers) Key(name string) Declared {
	for _, layer := range l {
		if key, ok := layer.Keys[name]; ok {
			return key
		}
	}
	return Declared{}
}

func (l Layers) flat() Scope {
	all := make(Scope)
	for _, layer := range slices.Backward(l) {
		maps.Copy(all, layer.Keys)
	}
	return all
}

// Scope returns all of an asset's Layers as one, at the cost of copying them.
func (x *Index) Scope(ref asset.Ref) Scope { return x.Layers(ref).flat() }

// Layers returns the keys that an asset can name. For a scenario they are those of all its agents.
func (x *Index) Layers(ref asset.Ref) Layers {
	if layers, ok := x.layers[ref]; ok {
		return layers
	}
	starts := []asset.Ref{ref}
	switch a := x.Project.Get(ref).(type) {
	case *asset.Settings:
		return Layers{{Keys: x.Settings()}}
	case *asset.Scenario:
		for i := range a.Agents {
			starts = append(starts, keysOf(&a.Agents[i]))
		}
		for i := range slices.Backward(a.Timeline) {
			starts = append(starts, x.Started(a.Timeline[i].Start))
		}
	}
	var layers Layers
	seen := make(map[asset.Ref]bool)
	for _, at := range starts {
		for ; !seen[at]; at = x.above(at) {
			if seen[at] = true; len(x.declaredBy(at)) > 0 {
				layers = append(layers, Layer{at, x.declaredBy(at)})
			}
		}
	}
	x.layers[ref] = layers
	return layers
}

// above returns the blackboard whose keys an asset has besides its own.
func (x *Index) above(ref asset.Ref) asset.Ref {
	board := asset.Ref{Kind: asset.KindBlackboard}
	switch a := x.Project.Get(ref).(type) {
	case *asset.Blackboard:
		board.Name = a.Parent
	case *asset.Tree:
		board.Name = a.Blackboard
	case *asset.Machine:
		board.Name = a.Blackboard
	}
	return board
}

func (x *Index) declaredBy(ref asset.Ref) Scope {
	scope, ok := x.declared[ref]
	if ok {
		return scope
	}
	scope = make(Scope)
	switch a := x.Project.Get(ref).(type) {
	case *asset.Blackboard:
		scope.add(ref, a.Keys)
	case *asset.Tree:
		scope.add(ref, a.Inputs)
		scope.add(ref, a.Outputs)
	}
	x.declared[ref] = scope
	return scope
}

func (s Scope) add(owner asset.Ref, keys []asset.Key) {
	for i := range keys {
		s[keys[i].Name] = Declared{&keys[i], owner}
	}
}

// Settings returns all the project's settings.
func (x *Index) Settings() Scope {
	if x.settings == nil {
		x.settings = make(Scope)
		for _, s := range asset.Each[*asset.Settings](x.Project) {
			x.settings.add(s.Ref(), s.Settings)
		}
	}
	return x.settings
}

// Started returns what a cue's "start" names: a tree, or else a machine.
func (x *Index) Started(name string) asset.Ref {
	if x.Project.Tree(name) == nil && x.Project.Machine(name) != nil {
		return asset.Ref{Kind: asset.KindMachine, Name: name}
	}
	return asset.Ref{Kind: asset.KindTree, Name: name}
}

// GraphNamed returns a tree if one is named, and else a machine, as groups, states and calls choose.
func GraphNamed(tree, machine string) asset.Ref {
	if tree != "" {
		return asset.Ref{Kind: asset.KindTree, Name: tree}
	}
	return asset.Ref{Kind: asset.KindMachine, Name: machine}
}

// keysOf returns the asset whose keys a group's agents begin with.
func keysOf(g *asset.Group) asset.Ref {
	if g.Blackboard != "" {
		return asset.Ref{Kind: asset.KindBlackboard, Name: g.Blackboard}
	}
	return GraphNamed(g.Tree, g.Machine)
}

// AgentScope returns the keys that a cue or an expectation can name for one
// agent of a scenario, or for any if agent is nil.
func (x *Index) AgentScope(s *asset.Scenario, agent *int) Scope {
	return x.agentLayers(s, agent).flat()
}

func (x *Index) agentLayers(s *asset.Scenario, agent *int) Layers {
	all := x.Layers(s.Ref())
	if groups := GroupsOf(s, agent); agent != nil && groups != nil {
		return slices.Concat(x.Layers(keysOf(&groups[0])), all)
	}
	return all
}

// GroupsOf returns the group that an agent is in, if any; with no agent, all of them.
func GroupsOf(s *asset.Scenario, agent *int) []asset.Group {
	if agent == nil {
		return s.Agents
	}
	end := 0
	for i := range s.Agents {
		if end += GroupSize(&s.Agents[i]); *agent < end {
			return s.Agents[i : i+1]
		}
	}
	return nil
}

// GroupSize returns the number of agents in a group.
func GroupSize(g *asset.Group) int {
	if g.Count == nil {
		return 1
	}
	return *g.Count
}
