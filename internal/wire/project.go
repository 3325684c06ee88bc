package wire

import (
	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/edit"
)

// The calls and the news that keep a page's copy of the project in step.
var (
	// Join is a page's first call. The server sends a Snapshot, then each Change.
	Join = method[Joining, None]("project.join")
	// ApplyEdit returns once the edit is committed and its Change is sent.
	ApplyEdit = method[Edit, None]("project.edit")
	// SetPresence tells the others where this page is.
	SetPresence = method[Presence, None]("project.presence")

	Snapshots = topic[Snapshot]("project.snapshot")
	Changes   = topic[Change]("project.change")
	NodeTypes = topic[[]asset.NodeType]("project.types")
	Problems  = topic[[]asset.Problem]("project.problems")
	Peers     = topic[[]Peer]("project.peers")
)

// Joining introduces a page.
type Joining struct {
	// Client is a random id that the page keeps from one connection to the next.
	Client string `json:"client"`
}

// Snapshot is the whole project.
type Snapshot struct {
	Assets []Document `json:"assets"`
	// Applied is the number of this page's last committed edit.
	Applied int `json:"applied"`
}

// Edit is one atomic change. Seq counts a page's edits from 1, so that one
// that is sent again after a lost answer is not applied twice.
type Edit struct {
	Seq   int       `json:"seq"`
	Label string    `json:"label"`
	Ops   []edit.Op `json:"ops"`
}

// Change is what a committed edit really did.
type Change struct {
	// Seq is set only for the page that made the edit.
	Seq int       `json:"seq,omitempty"`
	Ops []edit.Op `json:"ops"`
	// Skipped counts the ops that gave way to someone else's work.
	Skipped int `json:"skipped,omitempty"`
}

// Presence is the asset that a page has open, and the parts selected there.
type Presence struct {
	Asset     *asset.Ref `json:"asset,omitempty"`
	Selection []string   `json:"selection"`
}

// Peer is another open page.
type Peer struct {
	Presence
	// ID is a small number, from 1, that lasts as long as the page is connected.
	ID   int    `json:"id"`
	Name string `json:"name"`
	// Color is a CSS colour that reads on both themes.
	Color string `json:"color"`
}
