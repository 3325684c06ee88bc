package asset

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// NewID returns a short random id, so that two branches never mint the same one.
func NewID() string { return strings.ToLower(rand.Text()[:8]) }

// CheckName says why a name cannot be an asset's, or returns nil.
func CheckName(name string) error {
	switch {
	case len(name) > maxNameBytes:
		return fmt.Errorf("the name is longer than the limit of %d bytes", maxNameBytes)
	case !norm.NFC.IsNormalString(name):
		return fmt.Errorf("the name %q must have its accents composed (Unicode NFC)", name)
	case name == "." || name == "..":
		return fmt.Errorf("the name %q means a folder; choose another", name)
	}
	return checkWord("name", name, `/\:*?"<>|`)
}

// FoldName returns the form in which names are compared: two assets of a kind
// cannot share it, because some file systems could not tell them apart.
func FoldName(name string) string { return norm.NFC.String(cases.Fold().String(name)) }

func checkID(id string) error { return checkWord("id", id, "/:") }

func checkWord(noun, word, forbidden string) error {
	if word == "" {
		return errors.New("the " + noun + " is missing")
	}
	if !utf8.ValidString(word) {
		return fmt.Errorf("the %s %q is not UTF-8", noun, word)
	}
	for _, r := range word {
		if unicode.IsSpace(r) {
			return fmt.Errorf("the %s %q holds a space; use - or _ instead", noun, word)
		}
		if unicode.IsControl(r) || strings.ContainsRune(forbidden, r) {
			return fmt.Errorf("the %s %q cannot hold %q", noun, word, r)
		}
	}
	return nil
}
