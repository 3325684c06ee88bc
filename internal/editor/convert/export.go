package convert

import (
	"fmt"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/btcpp"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
	"github.com/espalier-bt/espalier/internal/editor/names"
	"github.com/espalier-bt/espalier/runtime"
)

// Export writes a project in a format: "btcpp" or "btcpp4", or "espalier" for a bundle.
// Given an asset, it writes only that one and what it needs. What the format
// cannot hold is refused, part by part, in an [asset.Problems].
func Export(project *asset.Project, lib *runtime.Library, format string, only asset.Ref) ([]byte, []draft.Note, error) {
	if only != (asset.Ref{}) && project.Get(only) == nil {
		return nil, nil, fmt.Errorf("there is no %s", only)
	}
	switch {
	case (format == btcpp.Format || format == btcpp.Upgraded) && (only.Kind == "" || only.Kind == asset.KindTree):
		return btcpp.Write(project, lib.Types(project), only.Name, format)
	case format == ours && only.Kind == "":
		return asset.MarshalBundle(project.All()), nil, nil
	case format == ours:
		return asset.MarshalBundle(needs(project, lib, only)), nil, nil
	}
	return nil, nil, fmt.Errorf("this cannot be written as %q", format)
}

// needs returns an asset and all that it uses, directly or not.
func needs(project *asset.Project, lib *runtime.Library, ref asset.Ref) []asset.Asset {
	x := names.New(project, lib.Types(project))
	declaredIn := map[names.Target]asset.Ref{}
	for _, a := range project.All() {
		declaredIn[names.Target{Kind: names.Sort(a.Ref().Kind), Name: a.Ref().Name}] = a.Ref()
		x.Visit(a, func(u names.Use) {
			if u.Access == names.Declares && (u.Target.Kind == names.Type || u.Target.Kind == names.Setting || u.Target.Kind == names.Variant) {
				declaredIn[names.Target{Kind: u.Target.Kind, Name: u.Target.Name}] = a.Ref()
			}
		})
	}
	found, seen := []asset.Asset{project.Get(ref)}, map[asset.Ref]bool{ref: true}
	for i := 0; i < len(found); i++ { // the list grows
		x.Visit(found[i], func(u names.Use) {
			if owner, ok := declaredIn[names.Target{Kind: u.Target.Kind, Name: u.Target.Name}]; ok && !seen[owner] {
				found, seen[owner] = append(found, project.Get(owner)), true
			}
		})
	}
	return asset.NewProject(found...).All()
}
