// Package examples holds the sample projects that fill a new database.
package examples

import (
	"embed"

	"github.com/espalier-bt/espalier/asset"
)

//go:embed door guard machines racing
var files embed.FS

// Assets returns the assets of every example. No two share a name, so they make one project.
func Assets() []asset.Asset {
	// The files are part of the program, and a test shows that they have no problems.
	project, _ := asset.Load(files)
	return project.All()
}
