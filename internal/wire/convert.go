package wire

import (
	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
	"github.com/espalier-bt/espalier/internal/editor/edit"
)

var (
	// ImportFiles works out the edit that brings files in. It changes nothing itself.
	ImportFiles = method[ImportRequest, ImportPlan]("convert.import")
	ExportFile  = method[ExportRequest, ExportedFile]("convert.export")
)

// ImportRequest holds files, and what to do where their names are taken.
type ImportRequest struct {
	Files []DroppedFile `json:"files"`
	// Folder is set when the files are all that a folder holds, whether of use or not.
	Folder bool `json:"folder,omitempty"`
	// KeepBoth gives new names to what would overwrite an asset.
	KeepBoth bool `json:"keepBoth,omitempty"`
	// Replace lists the assets that the designer agreed to overwrite.
	Replace []asset.Ref `json:"replace,omitempty"`
}

// DroppedFile is a file, by its path among the others.
type DroppedFile struct {
	Path string `json:"path"`
	Data []byte `json:"data" ts:"string"`
}

// ImportPlan is either a question about Clashes, or an edit.
type ImportPlan struct {
	Clashes []asset.Ref `json:"clashes"`
	Ops     []edit.Op   `json:"ops"`
	Assets  []asset.Ref `json:"assets"`
	// Main names the tree to open, if there is one.
	Main  string       `json:"main,omitempty"`
	Notes []draft.Note `json:"notes"`
}

// ExportRequest asks for an asset with what it needs, or else the whole project.
type ExportRequest struct {
	Format string    `json:"format" ts:"'espalier' | 'btcpp' | 'btcpp4'"`
	Asset  asset.Ref `json:"asset,omitzero"`
}

// ExportedFile is a file's Text, unless some parts were Refused.
type ExportedFile struct {
	Text    string          `json:"text"`
	Notes   []draft.Note    `json:"notes"`
	Refused []asset.Problem `json:"refused"`
}
