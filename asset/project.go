package asset

import (
	"cmp"
	"maps"
	"slices"
)

// Project is an immutable set of assets that refer to each other by name.
type Project struct {
	assets map[Ref]Asset
}

// NewProject makes a project. Of two assets with one name, the later is kept.
func NewProject(assets ...Asset) *Project { return new(Project).With(assets...) }

// With returns a project in which these assets are added or replaced.
func (p *Project) With(assets ...Asset) *Project {
	next := make(map[Ref]Asset, len(p.assets)+len(assets))
	maps.Copy(next, p.assets)
	for _, a := range assets {
		next[a.Ref()] = a
	}
	return &Project{next}
}

// Without returns a project that lacks one asset.
func (p *Project) Without(ref Ref) *Project {
	next := p.With()
	delete(next.assets, ref)
	return next
}

// All returns the assets by kind, then by name.
func (p *Project) All() []Asset {
	return slices.SortedFunc(maps.Values(p.assets), func(a, b Asset) int {
		return cmp.Or(cmp.Compare(a.Ref().Kind, b.Ref().Kind), cmp.Compare(a.Ref().Name, b.Ref().Name))
	})
}

// Get returns an asset, or nil.
func (p *Project) Get(ref Ref) Asset { return p.assets[ref] }

// Tree returns a tree, or nil.
func (p *Project) Tree(name string) *Tree { return get[*Tree](p, KindTree, name) }

// Machine returns a machine, or nil.
func (p *Project) Machine(name string) *Machine { return get[*Machine](p, KindMachine, name) }

// Blackboard returns a blackboard, or nil.
func (p *Project) Blackboard(name string) *Blackboard {
	return get[*Blackboard](p, KindBlackboard, name)
}

// Scenario returns a scenario, or nil.
func (p *Project) Scenario(name string) *Scenario { return get[*Scenario](p, KindScenario, name) }

func get[T Asset](p *Project, kind Kind, name string) T {
	found, _ := p.assets[Ref{kind, name}].(T)
	return found
}

// Each returns the project's assets of one Go type, by name.
func Each[T Asset](p *Project) []T {
	var found []T
	for _, a := range p.All() {
		if typed, ok := a.(T); ok {
			found = append(found, typed)
		}
	}
	return found
}
