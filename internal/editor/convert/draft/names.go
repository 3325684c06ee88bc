package draft

import (
	"cmp"
	"path"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/espalier-bt/espalier/internal/editor/names"
)

// maxNameBytes leaves room to number a name within the limit for an asset's.
const maxNameBytes = 160

// AssetName makes a legal asset name of any text.
func AssetName(text string) string {
	name := replaceRuns(text, func(r rune) bool {
		return unicode.IsGraphic(r) && !unicode.IsSpace(r) && !strings.ContainsRune(`/\:*?"<>|`, r)
	})
	name = norm.NFC.String(strings.ToValidUTF8(name[:min(len(name), maxNameBytes)], ""))
	return cmp.Or(strings.Trim(name, "."), "unnamed")
}

// Stem is a file's name without its folder and extension.
func Stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// Identifier makes a legal name for a key or a type of any text.
func Identifier(text string) string {
	name := replaceRuns(text, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	switch {
	case name == "":
		return "unnamed"
	case unicode.IsDigit([]rune(name)[0]):
		return "_" + name
	case !names.IsIdentifier(name): // a word of the expressions
		return name + "_"
	}
	return name
}

// replaceRuns joins the runs of legal characters with underscores.
func replaceRuns(text string, legal func(rune) bool) string {
	return strings.Join(strings.FieldsFunc(norm.NFC.String(text), func(r rune) bool { return !legal(r) }), "_")
}

// roster hands out names that differ from each other.
type roster map[string]int

// take returns the wanted name, numbered if another that folds to the same is taken.
func (taken roster) take(wanted string, fold func(string) string) string {
	name := wanted
	for taken[fold(name)] > 0 {
		taken[fold(wanted)]++
		name = wanted + "_" + strconv.Itoa(taken[fold(wanted)])
	}
	taken[fold(name)] = 1
	return name
}

func exactly(name string) string { return name }

// Words splits a type's name at capitals and punctuation: IsDoorOpen is "is", "door", "open".
func Words(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && !unicode.IsUpper(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}
