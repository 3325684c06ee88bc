package check

import (
	"fmt"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/names"
)

// survey is what the warnings need to know of the whole project, and what they find.
type survey struct {
	*names.Index
	problems asset.Problems
	// uses holds the uses of keys, by the asset and the part that they are in.
	uses map[asset.Ref]map[string][]names.Use
	// read holds the first reading of each key, in the order found.
	read    []names.Use
	written map[names.Target]bool
	// changed holds the keys that can be written after an agent has begun.
	changed map[names.Target]bool
	// nested holds the trees that something other than a scenario runs.
	nested map[string]bool
	// looped has the trees that a scenario's agents run, and says whether any runs them again and again.
	looped map[string]bool
	// faulty holds the parts that have an error.
	faulty map[asset.PartRef]bool
}

func newSurvey(x *names.Index, errs asset.Problems) *survey {
	s := &survey{
		Index: x, uses: make(map[asset.Ref]map[string][]names.Use), nested: make(map[string]bool), looped: make(map[string]bool),
		written: make(map[names.Target]bool), changed: make(map[names.Target]bool), faulty: make(map[asset.PartRef]bool),
	}
	hasUnknownType := make(map[asset.Ref]bool)
	for _, p := range errs {
		if p.Code == "unknown-type" {
			hasUnknownType[p.Asset] = true
		}
		if p.Severity == asset.Error {
			s.faulty[asset.PartRef{Kind: p.Asset.Kind, Name: p.Asset.Name, ID: p.Part}] = true
		}
	}
	seen := make(map[names.Target]bool)
	for _, a := range x.Project.All() {
		byPart, inScenario := make(map[string][]names.Use), a.Ref().Kind == asset.KindScenario
		s.uses[a.Ref()] = byPart
		x.Visit(a, func(u names.Use) {
			if u.Target.Kind == names.Sort(asset.KindTree) && (!inScenario || u.Field == "subtrees") {
				s.nested[u.Target.Name] = true
			}
			if u.Target.Kind != names.Key {
				return
			}
			byPart[u.Part] = append(byPart[u.Part], u)
			if u.Writes() {
				s.written[u.Target] = true
				s.changed[u.Target] = s.changed[u.Target] || !inScenario || u.Field != "values"
			}
			if u.Reads() && !inScenario && !seen[u.Target] {
				seen[u.Target] = true
				s.read = append(s.read, u)
			}
		})
		switch a := a.(type) {
		case *asset.Tree:
			if hasUnknownType[a.Ref()] {
				s.trustUnknownTypes(a)
			}
		case *asset.Scenario:
			for _, g := range a.Agents {
				s.looped[g.Tree] = s.looped[g.Tree] || g.Mode != "single"
			}
		}
	}
	return s
}

// trustUnknownTypes assumes that a part of an unknown type writes every key that it names.
func (s *survey) trustUnknownTypes(tree *asset.Tree) {
	for _, row := range tree.Outline() {
		for _, p := range row.Params {
			if key := s.Layers(tree.Ref()).Key(p.String()); key.Key != nil && s.Types[row.Type] == nil {
				s.changed[names.Target{Kind: names.Key, Name: key.Name, Owner: key.Owner}] = true
			}
		}
	}
}

func (s *survey) warn(ref asset.Ref, part, code, format string, args ...any) *asset.Problem {
	s.problems = append(s.problems, asset.Problem{Severity: asset.Warning, Code: code, Asset: ref, Part: part, Message: fmt.Sprintf(format, args...)})
	return &s.problems[len(s.problems)-1]
}

// among reports whether a key is in a set, or a key of its name on a blackboard
// that only a running agent has.
func among(set map[names.Target]bool, key names.Target) bool {
	return set[key] || set[names.Target{Kind: names.Key, Name: key.Name}]
}

// mayChange reports whether anything can write a key while an agent runs.
func (s *survey) mayChange(key names.Target) bool {
	declared := s.Layers(key.Owner).Key(key.Name)
	return declared.Key == nil || declared.External || key.Owner.Kind != asset.KindBlackboard || among(s.changed, key)
}

// unwrittenKeys leaves out keys with a default of their own, which serve as constants.
func (s *survey) unwrittenKeys() {
	for _, u := range s.read {
		key := u.Target
		if s.mayChange(key) || among(s.written, key) || s.Layers(key.Owner).Key(key.Name).Default != nil {
			continue
		}
		p := s.warn(u.Asset, u.Part, "key-never-written",
			"%s is read here, but nothing writes it; set it somewhere, give it a default, or mark it as written by the game", key.Name)
		p.Field, p.Subject = u.Field, key.Name
	}
}

// quoted returns a part's label for a sentence.
func (s *survey) quoted(part *asset.Part) string { return "“" + s.Label(part) + "”" }

func (s *survey) isCondition(d *asset.Decorator) bool {
	t := s.Types[d.Type]
	return !d.Disabled && t != nil && t.Role == asset.RoleCondition
}

// given returns a parameter or its default as text, and whether it is known before the run.
func (s *survey) given(part *asset.Part, name string) (value string, constant bool) {
	p := names.Given(part, s.Types[part.Type], name)
	return p.String(), p.Key == "" && p.Expr == "" && p.Setting == ""
}
