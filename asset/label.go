package asset

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// String returns the parameter as a designer would type it.
func (p Param) String() string {
	if text, ok := p.Text(); ok {
		return text
	}
	switch {
	case p.Value != nil:
		return string(p.Value)
	case p.Setting != "":
		return "settings." + p.Setting
	}
	return p.Key + p.Expr
}

// operatorWords are how the canvas says the operators that it does not show as written.
var operatorWords = map[string]string{
	"set": "is set", "notSet": "is not set", "==": "is", "!=": "is not", "<=": "≤", ">=": "≥", "notContains": "lacks",
}

// wordOfName matches a word of a type's name: "Move", "to", or the "GPS" of "GPSFix" with the letters after it.
var wordOfName = regexp.MustCompile(`(\p{Lu}*)(\p{Lu}\p{Ll}[^\p{Lu}_]*)|([^_]\p{Lu}*[^\p{Lu}_]*)`)

// typeTitle says a type's name as the canvas does: nav.FollowGPSPath is "Follow GPS path".
func typeTitle(name string) string {
	var words []string
	for _, match := range wordOfName.FindAllStringSubmatch(name[strings.LastIndex(name, ".")+1:], -1) {
		if match[1] == "A" && len(words) > 0 {
			match[1] = "a"
		}
		words = append(words, match[1], strings.ToLower(match[2]), match[3])
	}
	title := strings.Join(strings.Fields(strings.Join(words, " ")), " ")
	_, size := utf8.DecodeRuneInString(title)
	return strings.ToUpper(title[:size]) + title[size:]
}

// Label returns the part's name, or else its type's sentence with the
// parameters filled in. The type is nil if it is unknown.
func (p *Part) Label(t *NodeType) string {
	switch {
	case p.Name != "":
		return p.Name
	case t == nil:
		return p.Type
	case t.Label == "":
		return typeTitle(p.Type)
	}
	label := t.Label
	for i := range t.Params {
		declared := &t.Params[i]
		if slot := "{" + declared.Name + "}"; strings.Contains(label, slot) {
			value, given := p.Params[declared.Name]
			if !given {
				value = Param{Value: declared.Default}
			}
			said := value.String()
			if _, err := strconv.ParseFloat(string(value.Value), 64); err == nil && declared.Unit != "" && !strings.Contains(label+" ", slot+" "+declared.Unit+" ") {
				said += " " + declared.Unit
			}
			if words := operatorWords[said]; words != "" && declared.Name == "op" {
				said = words
			}
			label = strings.ReplaceAll(label, slot, said)
		}
	}
	return strings.Join(strings.Fields(label), " ")
}
