package wiretest

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/edit"
)

// Ops reads a JSON list of ops, in which ' stands for ". An op that names no asset is for the tree main.
func Ops(tb testing.TB, list string) []edit.Op {
	tb.Helper()
	var ops []edit.Op
	if err := json.Unmarshal([]byte(strings.ReplaceAll(list, "'", `"`)), &ops); err != nil {
		tb.Fatal(err)
	}
	for i := range ops {
		if ops[i].Asset.Kind == "" {
			ops[i].Asset = asset.Ref{Kind: asset.KindTree, Name: "main"}
		}
	}
	return ops
}
