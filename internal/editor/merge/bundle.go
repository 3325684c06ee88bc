package merge

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/text"
)

// Rewrite returns a file with other assets in it. A bundle stays one, and keeps its own fields, such as "$schema".
func Rewrite(file []byte, assets []asset.Asset) []byte {
	return marshalFile(assets, bundleFields(file))
}

// bundleFields returns what a bundle holds beside its assets, as JSON by name, and nil for any other file.
func bundleFields(file []byte) map[string]string {
	var top map[string]json.RawMessage
	if decoded, err := text.Decode(file); err != nil || json.Unmarshal(decoded, &top) != nil || top["kind"] != nil {
		return nil
	}
	fields := map[string]string{}
	for name, value := range top {
		if name != "format" && name != "assets" {
			fields[name] = string(asset.MarshalPiece(value))
		}
	}
	return fields
}

func marshalFile(assets []asset.Asset, fields map[string]string) []byte {
	if len(assets) == 1 && fields == nil {
		return asset.Marshal(assets[0])
	}
	var lines []byte
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		lines = fmt.Appendf(lines, "  %s: %s,\n", asset.MarshalPiece(name), fields[name])
	}
	bundle := asset.MarshalBundle(assets)
	return slices.Insert(bundle, bytes.Index(bundle, []byte(`  "assets"`)), lines...)
}
