package web

import (
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/check"
	"github.com/espalier-bt/espalier/internal/editor/diff"
	"github.com/espalier-bt/espalier/internal/editor/edit"
	"github.com/espalier-bt/espalier/internal/editor/layout"
	"github.com/espalier-bt/espalier/internal/editor/merge"
	"github.com/espalier-bt/espalier/internal/editor/names"
	"github.com/espalier-bt/espalier/internal/editor/refactor"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/runtime"
)

func (s *Server) refactorMethods() {
	handle(s, wire.ListUses, func(_ *conn, target names.Target) ([]names.Use, error) {
		return s.index().Uses(target), nil
	})
	handle(s, wire.ListFunctions, func(*conn, wire.None) ([]runtime.Function, error) { return runtime.Functions(), nil })
	handle(s, wire.CompareAssets, func(_ *conn, p wire.VersionPair) ([]diff.Change, error) {
		return diff.CompareByLabel(p.Before.Asset, p.After.Asset, s.index().Types), nil
	})
	handle(s, wire.RenameEverywhere, func(_ *conn, p wire.Renaming) (wire.Proposal, error) {
		ops, err := refactor.Rename(s.index(), p.Target, p.To)
		return wire.Proposal{Ops: ops}, err
	})
	propose(s, wire.Extract, func(x *names.Index, p wire.Extraction) (refactor.Result, error) {
		return refactor.Extract(x, p.Asset.Name, p.IDs, p.Name)
	})
	propose(s, wire.Inline, func(x *names.Index, p wire.PartChoice) (refactor.Result, error) {
		return refactor.Inline(x, p.Asset.Name, p.ID)
	})
	propose(s, wire.Tidy, func(x *names.Index, p wire.Branches) (refactor.Result, error) {
		a := asset.Clone(x.Project.Get(p.Asset))
		switch a := a.(type) {
		case *asset.Tree:
			layout.Tidy(a, p.IDs...)
		case *asset.Machine:
			layout.TidyMachine(a)
		default:
			return refactor.Result{}, fmt.Errorf("there is no %s to lay out", p.Asset)
		}
		return refactor.Result{Project: x.Project.With(a)}, nil
	})
	propose(s, wire.FixProblem, func(x *names.Index, p asset.Problem) (refactor.Result, error) {
		project, err := check.Fix(x, p)
		return refactor.Result{Project: project}, err
	})
	handleSlow(s, wire.TryEdit, func(_ *conn, p wire.Trial) ([]asset.Problem, error) {
		tried, err := edit.Apply(s.workspace.Project(), p.Ops)
		if err != nil {
			return nil, err
		}
		return slices.DeleteFunc(check.Project(tried.Project, s.workspace.Library()), func(found asset.Problem) bool { return found.Asset != p.Asset }), nil
	})
	propose(s, wire.SettleConflict, func(x *names.Index, p wire.Settlement) (refactor.Result, error) {
		project, err := merge.Settle(x.Project, p.Asset, p.ID, p.Side)
		return refactor.Result{Project: project}, err
	})
}

func (s *Server) index() *names.Index {
	project := s.workspace.Project()
	return names.New(project, s.workspace.Library().Types(project))
}

// propose answers a method with the ops that lead to the project which change returns.
func propose[P any](s *Server, m wire.Method[P, wire.Proposal], change func(*names.Index, P) (refactor.Result, error)) {
	handle(s, m, func(_ *conn, p P) (wire.Proposal, error) {
		x := s.index()
		result, err := change(x, p)
		if err != nil {
			return wire.Proposal{}, err
		}
		return wire.Proposal{Ops: edit.Diff(x.Project, result.Project), Select: result.Node, Note: result.Note}, nil
	})
}
