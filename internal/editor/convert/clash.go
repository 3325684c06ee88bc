package convert

import (
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
	"github.com/espalier-bt/espalier/internal/editor/names"
)

// byName finds assets by a name that could not stand beside theirs.
type byName map[asset.Ref]asset.Asset

func index(assets []asset.Asset) byName {
	found := make(byName, len(assets))
	for _, a := range assets {
		found[fold(a.Ref())] = a
	}
	return found
}

func (b byName) find(ref asset.Ref) asset.Asset { return b[fold(ref)] }

func fold(ref asset.Ref) asset.Ref { return asset.Ref{Kind: ref.Kind, Name: asset.FoldName(ref.Name)} }

func same(a, b asset.Asset) bool { return string(asset.Marshal(a)) == string(asset.Marshal(b)) }

// numbered returns the first of name_2, name_3 and so on that is free.
func numbered(name string, free func(string) bool) string {
	name = draft.AssetName(name)
	for n := 2; ; n++ {
		if candidate := name + "_" + strconv.Itoa(n); free(candidate) {
			return candidate
		}
	}
}

// Clashes returns the existing assets that an import would overwrite with something else.
func Clashes(set *draft.Result, existing []asset.Asset) []asset.Ref {
	var clashes []asset.Ref
	taken := index(existing)
	for _, a := range set.Assets {
		if other := taken.find(a.Ref()); other != nil && !same(a, other) {
			clashes = append(clashes, other.Ref())
		}
	}
	return clashes
}

// KeepBoth renames whatever in an import would overwrite an existing asset,
// together with every use of it in the import.
func KeepBoth(set *draft.Result, existing []asset.Asset) {
	taken := index(existing)
	// A new name changes the assets that use it, so that those may clash in turn.
	for {
		renames := map[names.Target]string{}
		incoming := index(set.Assets)
		for _, ref := range Clashes(set, existing) {
			a := incoming.find(ref)
			name := numbered(a.Ref().Name, func(name string) bool {
				wanted := asset.Ref{Kind: ref.Kind, Name: name}
				return taken.find(wanted) == nil && incoming.find(wanted) == nil
			})
			incoming[fold(asset.Ref{Kind: ref.Kind, Name: name})] = a
			renames[names.Target{Kind: names.Sort(ref.Kind), Name: a.Ref().Name}] = name
			set.Notes = append(set.Notes, draft.Note{Kind: draft.Changed, Subject: a.Ref().String(), Message: "the name is taken, so it is named " + name})
			if types, ok := a.(*asset.Types); ok {
				for _, t := range types.Types {
					renames[names.Target{Kind: names.Type, Name: t.Name}] = draft.Identifier(name) + "." + t.Name[strings.IndexByte(t.Name, '.')+1:]
				}
			}
		}
		if len(renames) == 0 {
			return
		}
		rename(set, renames)
	}
}

func rename(set *draft.Result, renames map[names.Target]string) {
	renamed := func(kind names.Sort, name string) string {
		if to, ok := renames[names.Target{Kind: kind, Name: name}]; ok {
			return to
		}
		return name
	}
	project := asset.NewProject(set.Assets...)
	x := names.New(project, builtins().Types(project))
	set.Assets = slices.Clone(set.Assets)
	for i, original := range set.Assets {
		a := asset.Clone(original)
		x.Rewrite(a, func(u names.Use) string { return renamed(u.Target.Kind, u.Target.Name) })
		a.Head().Name = renamed(names.Sort(a.Ref().Kind), original.Ref().Name)
		set.Assets[i] = a
	}
	set.Main = renamed(names.Sort(asset.KindTree), set.Main)
	for _, note := range set.Notes {
		for i, at := range note.Places {
			note.Places[i].Tree = renamed(names.Sort(asset.KindTree), at.Tree)
		}
	}
}

// Merge returns the project with an import in it, in place of any assets of the same names.
func Merge(project *asset.Project, set *draft.Result) *asset.Project {
	taken := index(project.All())
	for _, a := range set.Assets {
		if other := taken.find(a.Ref()); other != nil && other.Ref() != a.Ref() {
			project = project.Without(other.Ref())
		}
	}
	return project.With(set.Assets...)
}
