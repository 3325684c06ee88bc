package convert

import (
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
	"github.com/espalier-bt/espalier/internal/text"
)

// openOurs returns a file if it is one of ours, which has the limit of any asset
// file and not that of an import. Whatever is wrong with another, its own reader says.
func openOurs(fsys fs.FS, file string) ([]byte, error) {
	if info, err := fs.Stat(fsys, file); err != nil || !info.Mode().IsRegular() {
		return nil, nil //nolint:nilerr // it is not known to be ours
	}
	data, err := text.ReadFile(fsys, file, asset.MaxFileBytes)
	decoded, _ := text.Decode(data) // only its look matters here
	if !isOurs(strings.TrimSpace(string(decoded))) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return data, nil
}

var ourMarks = regexp.MustCompile(`"(kind|assets)"\s*:`)

func isOurs(text string) bool {
	if !strings.HasPrefix(text, "{") {
		return false
	}
	var top struct{ Kind, Assets *present }
	if draft.Unmarshal(text, &top) != nil {
		return ourMarks.MatchString(text) // its reader will say what is wrong
	}
	return top.Kind != nil || top.Assets != nil
}

// present takes any JSON value, and keeps nothing of it.
type present struct{}

func (*present) UnmarshalJSON([]byte) error { return nil }

func readOurs(file string, data []byte, all *draft.Result) error {
	assets, problems := asset.Parse(file, data)
	if err := problems.Err(); err != nil {
		return err
	}
	for _, p := range problems {
		all.Notes = append(all.Notes, draft.Note{
			Kind: draft.Changed, Subject: cmp.Or(p.Asset.Name, file), Message: p.Message, Places: []draft.Place{{File: file, Line: p.Line}},
		})
	}
	taken := index(all.Assets)
	for _, a := range assets {
		if other := taken.find(a.Ref()); other == nil {
			all.Assets = append(all.Assets, a)
		} else if !same(a, other) {
			return fmt.Errorf("%s and %s both hold a %s; import them one at a time", other.Head().File, file, a.Ref())
		}
	}
	return nil
}
