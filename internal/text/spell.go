package text

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// longestName bounds the work of comparing spellings.
const longestName = 256

// Closest returns the known name that was probably meant, or "".
func Closest(name string, known []string) string {
	if len(name) > longestName {
		return ""
	}
	length := utf8.RuneCountInString(name)
	best, least := "", min(2+length/8, (length+1)/2)+1
	for _, candidate := range known {
		if len(candidate) > longestName {
			continue
		}
		if d := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate)); d < least {
			best, least = candidate, d
		}
	}
	return best
}

// Hint returns `; did you mean "x"?` for the closest known name, or "".
func Hint(name string, known []string) string {
	if meant := Closest(name, known); meant != "" {
		return `; did you mean "` + meant + `"?`
	}
	return ""
}
