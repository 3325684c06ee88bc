package wire

import (
	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/edit"
)

// The calls of the History page.
var (
	// ListRevisions lists an asset's revisions, newest first. The asset may be a deleted one.
	ListRevisions = method[asset.Ref, []Revision]("history.list")
	GetRevision   = method[RevisionID, Document]("history.get")
	// NameRevision names a revision, which also ends its sitting.
	NameRevision = method[RevisionName, None]("history.name")
	// RestoreRevision returns the ops that bring a revision back, also of a
	// deleted asset. What they replace stays in the history.
	RestoreRevision = method[RevisionID, Restoration]("history.restore")
	// ListDeleted lists the last revision of each deleted asset, newest first.
	ListDeleted = method[None, []Revision]("history.deleted")
)

// Revision is an asset as it was at the end of a sitting.
type Revision struct {
	ID    int64     `json:"id"`
	Asset asset.Ref `json:"asset"`
	Name  string    `json:"name,omitempty"`
	// Label says what the last edit was, and Edits how many there were.
	Label string `json:"label"`
	Edits int    `json:"edits"`
	// Started and Ended are milliseconds since 1970.
	Started int64 `json:"started"`
	Ended   int64 `json:"ended"`
}

// RevisionID picks a revision.
type RevisionID struct {
	ID int64 `json:"id"`
}

// RevisionName gives a revision a name, or with an empty one takes it away.
type RevisionName struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
}

// Restoration is an edit that restores a revision.
type Restoration struct {
	// Asset is what the asset will be called, which differs if its name is now taken.
	Asset asset.Ref `json:"asset"`
	Ops   []edit.Op `json:"ops"`
}
