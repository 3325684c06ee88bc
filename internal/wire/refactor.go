package wire

import (
	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/diff"
	"github.com/espalier-bt/espalier/internal/editor/edit"
	"github.com/espalier-bt/espalier/internal/editor/merge"
	"github.com/espalier-bt/espalier/internal/editor/names"
	"github.com/espalier-bt/espalier/runtime"
)

// The calls that know the editor's rules. None changes anything: the page
// applies a Proposal as an edit of its own, which it can undo.
var (
	// ListUses says who reads and writes a key, or uses anything else that has a name.
	ListUses = method[names.Target, []names.Use]("refactor.uses")
	// RenameEverywhere renames the declaration too.
	RenameEverywhere = method[Renaming, Proposal]("refactor.rename")
	// Tidy lays out a tree or a machine, or just what is below some nodes.
	Tidy    = method[Branches, Proposal]("refactor.tidy")
	Extract = method[Extraction, Proposal]("refactor.extract")
	Inline  = method[PartChoice, Proposal]("refactor.inline")
	// FixProblem works out the fix that a problem's Fix names.
	FixProblem = method[asset.Problem, Proposal]("check.fix")
	// TryEdit returns the problems that an asset would have after an edit that is still being typed.
	TryEdit = method[Trial, []asset.Problem]("check.try")
	// ListFunctions gives what expressions may call, for completion.
	ListFunctions = method[None, []runtime.Function]("check.functions")
	// CompareAssets says what changed from one version of an asset to another.
	CompareAssets = method[VersionPair, []diff.Change]("diff.compare")
	// SettleConflict decides one of an asset's merge conflicts.
	SettleConflict = method[Settlement, Proposal]("merge.settle")
)

// Proposal is an edit that the server worked out.
type Proposal struct {
	Ops []edit.Op `json:"ops"`
	// Select is the part to select afterwards, if any.
	Select string `json:"select,omitempty"`
	// Note is something that the designer should know about the edit.
	Note string `json:"note,omitempty"`
}

// Renaming gives something a new name.
type Renaming struct {
	Target names.Target `json:"target"`
	To     string       `json:"to"`
}

// Branches are some nodes of an asset, or all of it.
type Branches struct {
	Asset asset.Ref `json:"asset"`
	IDs   []string  `json:"ids,omitempty"`
}

// Extraction moves the selected branches into a new tree called Name.
type Extraction struct {
	Branches
	Name string `json:"name"`
}

// PartChoice picks one part of an asset.
type PartChoice struct {
	Asset asset.Ref `json:"asset"`
	ID    string    `json:"id"`
}

// Trial is an edit to try out, and the asset whose problems are wanted.
type Trial struct {
	Asset asset.Ref `json:"asset"`
	Ops   []edit.Op `json:"ops"`
}

// VersionPair is two versions of an asset.
type VersionPair struct {
	Before Document `json:"before"`
	After  Document `json:"after"`
}

// Settlement decides the conflict with this id for one side.
type Settlement struct {
	PartChoice
	Side merge.Side `json:"side"`
}
