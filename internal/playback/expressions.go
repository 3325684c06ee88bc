package playback

import (
	"maps"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/editor/names"
)

// CheckBreakpoint says why a breakpoint's expression fits no agent that the project could have.
func (m *Manager) CheckBreakpoint(b debugger.Breakpoint) error {
	project := m.workspace.Project()
	index := names.New(project, nil)
	own, all := index.Scope(asset.Ref{Kind: b.Part.Kind, Name: b.Part.Name}), names.Scope{}
	// An agent's blackboard may have more keys than the tree's, and two may give one name different types.
	scopes := []names.Scope{all}
	for _, a := range project.All() {
		if kind := a.Ref().Kind; kind == asset.KindBlackboard || kind == asset.KindTree && b.Part.ID == "" {
			scope := index.Scope(a.Ref())
			scopes = append(scopes, scope)
			maps.Copy(all, scope)
		}
	}
	settings := index.Settings().Infos()
	var first error
	for _, scope := range scopes {
		keys := maps.Clone(scope)
		maps.Copy(keys, own)
		err := debugger.CheckExpr(b.Expr, keys.Infos(), settings)
		if err == nil {
			return nil
		}
		if first == nil {
			first = err
		}
	}
	return first
}
