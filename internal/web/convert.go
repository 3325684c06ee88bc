package web

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"testing/fstest"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
	"github.com/espalier-bt/espalier/internal/editor/edit"
	"github.com/espalier-bt/espalier/internal/wire"
)

func (s *Server) convertMethods() {
	handleSlow(s, wire.ImportFiles, func(_ *conn, p wire.ImportRequest) (wire.ImportPlan, error) {
		set, err := importDropped(p)
		if err != nil {
			return wire.ImportPlan{}, err
		}
		project := s.workspace.Project()
		if p.KeepBoth {
			convert.KeepBoth(set, project.All())
		}
		// The project may have changed since the question was put, so it is put again for any new clash.
		clashes := convert.Clashes(set, project.All())
		if slices.ContainsFunc(clashes, func(ref asset.Ref) bool { return !slices.Contains(p.Replace, ref) }) {
			return wire.ImportPlan{Clashes: clashes}, nil
		}
		plan := wire.ImportPlan{Ops: edit.Diff(project, convert.Merge(project, set)), Main: set.Main, Notes: set.Notes}
		for _, a := range set.Assets {
			plan.Assets = append(plan.Assets, a.Ref())
		}
		return plan, nil
	})
	handleSlow(s, wire.ExportFile, func(_ *conn, p wire.ExportRequest) (wire.ExportedFile, error) {
		data, notes, err := convert.Export(s.workspace.Project(), s.workspace.Library(), p.Format, p.Asset)
		if refused, ok := errors.AsType[asset.Problems](err); ok {
			return wire.ExportedFile{Refused: refused}, nil
		}
		return wire.ExportedFile{Text: string(data), Notes: notes}, err
	})
}

// importDropped reads files from memory, so that no include can reach the server's disk.
func importDropped(p wire.ImportRequest) (*draft.Result, error) {
	if len(p.Files) > draft.MaxFiles {
		return nil, draft.ErrTooManyFiles
	}
	folder := fstest.MapFS{}
	var files []string
	for _, file := range p.Files {
		if !fs.ValidPath(file.Path) || folder[file.Path] != nil {
			return nil, fmt.Errorf("%q is not a file's name, or is given twice", file.Path)
		}
		folder[file.Path], files = &fstest.MapFile{Data: file.Data}, append(files, file.Path)
	}
	if p.Folder {
		var err error
		if files, err = convert.Find(folder); err != nil {
			return nil, err
		}
	}
	return convert.Import(folder, files, convert.Options{})
}
