package check

import (
	"cmp"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/flat"
	"github.com/espalier-bt/espalier/internal/editor/names"
	"github.com/espalier-bt/espalier/internal/text"
)

type mistake struct {
	code, name string
	in         asset.Ref
}

// likelySpelling returns the closest of some names, which are the project's or those that one asset declares.
func (f *fixer) likelySpelling(p asset.Problem, in asset.Ref, known iter.Seq[string]) string {
	key := mistake{p.Code, p.Subject, in}
	meant, asked := f.meant[key]
	if !asked {
		meant = text.Closest(p.Subject, slices.Sorted(known))
		f.meant[key] = meant
	}
	return meant
}

// likelyKey searches each layer by itself, so that the trees of one blackboard share the search.
func (f *fixer) likelyKey(p asset.Problem) string {
	var likely []string
	for _, layer := range f.Layers(p.Asset) {
		if meant := f.likelySpelling(p, layer.Owner, maps.Keys(layer.Keys)); meant != "" {
			likely = append(likely, meant)
		}
	}
	slices.Sort(likely)
	return text.Closest(p.Subject, likely)
}

// respell replaces an unknown name, in the problem's part, with the one that was probably meant.
func (f *fixer) respell(p asset.Problem, sort names.Sort, meant string) fix {
	if meant == "" || meant == p.Subject {
		return fix{}
	}
	return fix{"Change it to " + meant, func() {
		f.Rewrite(f.Project.Get(p.Asset), func(u names.Use) string {
			if u.Part == p.Part && u.Target.Kind == sort && u.Target.Name == p.Subject {
				return meant
			}
			return u.Target.Name
		})
	}}
}

func (f *fixer) unknownKey(p asset.Problem, at place) fix {
	if respelt := f.respell(p, names.Key, f.likelyKey(p)); respelt.title != "" {
		return respelt
	}
	var board *string
	switch a := f.Project.Get(p.Asset).(type) {
	case *asset.Tree:
		board = &a.Blackboard
	case *asset.Machine:
		board = &a.Blackboard
	}
	if f.Layers(p.Asset).Key(p.Subject).Key != nil || board == nil || !names.IsIdentifier(p.Subject) {
		return fix{}
	}
	return fix{"Add the key " + p.Subject, func() {
		*board = cmp.Or(*board, p.Asset.Name)
		own := f.own(asset.Ref{Kind: asset.KindBlackboard, Name: *board}).(*asset.Blackboard)
		if !slices.ContainsFunc(own.Keys, func(k asset.Key) bool { return k.Name == p.Subject }) {
			own.Keys = append(own.Keys, asset.Key{Name: p.Subject, Type: f.likelyType(p, at.Part)})
		}
	}}
}

// likelyType guesses a new key's type from how a part uses it.
func (f *fixer) likelyType(p asset.Problem, part *asset.Part) asset.Type {
	if part == nil || f.Types[part.Type] == nil {
		return typeInExpression(p.Subject, f.transitionExpr(p))
	}
	given, declared := part.Params[p.Field], f.Types[part.Type].Params
	i := slices.IndexFunc(declared, func(d asset.ParamType) bool { return d.Name == p.Field })
	switch {
	case i < 0: // a score, a weight or an interval
		return asset.Float
	case given.Expr != "" || declared[i].Expr && given.Key == "":
		return typeInExpression(p.Subject, given.String())
	case declared[i].Type == asset.Place:
		return asset.Vector
	case declared[i].Type == asset.Enum:
		return asset.String
	case declared[i].Type != asset.Any:
		return declared[i].Type
	}
	return cmp.Or(typeOfConstant(part.Params["value"]), asset.Bool)
}

func (f *fixer) transitionExpr(p asset.Problem) string {
	if m := f.Project.Machine(p.Asset.Name); m != nil {
		if i := slices.IndexFunc(m.Transitions, func(t asset.Transition) bool { return t.ID == p.Part }); i >= 0 {
			return m.Transitions[i].Expr
		}
	}
	return ""
}

func typeInExpression(key, source string) asset.Type {
	near := func(before, after string) bool {
		name := regexp.QuoteMeta(key)
		return regexp.MustCompile(before + `\s*` + name + `|` + name + `\s*` + after).MatchString(source)
	}
	switch {
	case near(`["']\s*[=!]=`, `[=!]=\s*["']`):
		return asset.String
	case near(`nil\s*[=!]=`, `[=!]=\s*nil`):
		return asset.Entity
	case near(`distance\(`, `\.[xyz]`):
		return asset.Vector
	case near(`([-+*/<>]=?|\d\s*[=!]=)`, `([-+*/<>]|[=!]=\s*-?\d)`):
		return asset.Float
	}
	return asset.Bool
}

func typeOfConstant(p asset.Param) asset.Type {
	if p.Value == nil {
		return ""
	}
	return cmp.Or(map[byte]asset.Type{'"': asset.String, 't': asset.Bool, 'f': asset.Bool, '[': asset.Vector, 'n': asset.Entity, '{': asset.Any}[p.Value[0]], asset.Float)
}

func (f *fixer) markExternal(p asset.Problem) fix {
	key := f.Layers(p.Asset).Key(p.Subject)
	if key.Owner.Kind != asset.KindBlackboard {
		return fix{}
	}
	return fix{"Mark " + key.Name + " as written by the game", func() {
		keys := f.own(key.Owner).(*asset.Blackboard).Keys
		keys[slices.IndexFunc(keys, func(k asset.Key) bool { return k.Name == key.Name })].External = true
	}}
}

func (f *fixer) unknownType(p asset.Problem, at place) fix {
	if at.Part == nil || f.Types[at.Type] != nil {
		return fix{}
	}
	if meant := f.likelySpelling(p, asset.Ref{}, maps.Keys(f.Types)); meant != "" {
		return fix{"Change it to " + meant, func() { at.Type = meant }}
	}
	declared := asset.NodeType{Name: at.Type, Role: asset.RoleTask}
	if !strings.Contains(at.Type, ".") {
		declared.Name = "game." + at.Type
	}
	if !names.IsIdentifier(strings.ReplaceAll(declared.Name, ".", "_")) || at.Type == "" {
		return fix{}
	}
	return fix{"Declare " + declared.Name + " with a stand-in", func() {
		if at.Type = declared.Name; f.Types[declared.Name] != nil {
			return
		}
		switch tree := f.Project.Tree(p.Asset.Name); {
		case at.Service != nil:
			declared.Role = asset.RoleService
		case at.Decorator != nil:
			declared.Role = asset.RoleCondition
		case at.Node != nil && len(tree.Children()[at.ID]) > 0:
			declared.Role = asset.RoleComposite
		}
		for _, name := range slices.Sorted(maps.Keys(at.Params)) {
			declared.Params = append(declared.Params, asset.ParamType{Name: name, Type: cmp.Or(typeOfConstant(at.Params[name]), asset.Any)})
		}
		namespace, _, _ := strings.Cut(declared.Name, ".")
		own := f.own(asset.Ref{Kind: asset.KindTypes, Name: cmp.Or(namespace, "game")}).(*asset.Types)
		own.Types = append(own.Types, declared)
	}}
}

func (f *fixer) unknownParam(p asset.Problem, at place) fix {
	if at.Part == nil || f.Types[at.Type] == nil {
		return fix{}
	}
	value, given := at.Params[p.Field]
	if !given {
		return fix{}
	}
	var unset []string
	for _, declared := range f.Types[at.Type].Params {
		if _, set := at.Params[declared.Name]; !set {
			unset = append(unset, declared.Name)
		}
	}
	meant := text.Closest(p.Field, unset)
	if meant == "" {
		return fix{"Remove it", func() { delete(at.Params, p.Field) }}
	}
	return fix{"Change it to " + meant, func() {
		delete(at.Params, p.Field)
		at.Params[meant] = value
	}}
}

func (f *fixer) unknownField(p asset.Problem) fix {
	if p.Subject == "" {
		return fix{}
	}
	return fix{"Change it to " + p.Subject, func() {
		doc := flat.Of(f.Project.Get(p.Asset))
		wrong := flat.Field{Name: p.Field}
		for key, item := range doc {
			if value, has := item.Fields[wrong]; has && doc.Name(key) == p.Part {
				delete(item.Fields, wrong)
				item.Fields[flat.Field{Name: p.Subject}] = value
			}
		}
		// A value that does not suit the field stays where it is, and so does the warning.
		if fixed, err := doc.Asset(); err == nil && fixed.Ref() == p.Asset {
			f.Project = f.Project.With(fixed)
		}
	}}
}
