package web

import (
	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/store"
	"github.com/espalier-bt/espalier/internal/wire"
)

func (s *Server) historyMethods() {
	db := s.workspace.Store()
	handle(s, wire.ListRevisions, func(_ *conn, ref asset.Ref) ([]wire.Revision, error) {
		return revisions(db.Revisions(ref))
	})
	handle(s, wire.ListDeleted, func(*conn, wire.None) ([]wire.Revision, error) {
		return revisions(db.Deleted())
	})
	handle(s, wire.GetRevision, func(_ *conn, p wire.RevisionID) (wire.Document, error) {
		_, a, err := db.Revision(p.ID)
		return wire.Document{Asset: a}, err
	})
	handle(s, wire.NameRevision, func(_ *conn, p wire.RevisionName) (wire.None, error) {
		return wire.None{}, s.workspace.NameRevision(p.ID, p.Name)
	})
	handle(s, wire.RestoreRevision, func(_ *conn, p wire.RevisionID) (wire.Restoration, error) {
		ref, ops, err := s.workspace.Restoration(p.ID)
		return wire.Restoration{Asset: ref, Ops: ops}, err
	})
}

func revisions(stored []store.Revision, err error) ([]wire.Revision, error) {
	list := make([]wire.Revision, len(stored))
	for i, r := range stored {
		list[i] = wire.Revision{ID: r.ID, Asset: r.Asset, Name: r.Name, Label: r.Label, Edits: r.Edits, Started: r.Started, Ended: r.Ended}
	}
	return list, err
}
