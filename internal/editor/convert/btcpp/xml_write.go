package btcpp

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
)

var escapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\n", "&#10;", "\r", "&#13;", "\t", "&#9;")

// write prints the element and all below it.
func (e *element) write(out *bytes.Buffer, indent string) {
	if e.comment != "" {
		fmt.Fprintf(out, "%s<!-- %s -->\n", indent, strings.ReplaceAll(safeComment(printable(e.comment)), "\n", "\n"+indent+"     "))
	}
	out.WriteString(indent + "<" + e.Tag)
	for _, a := range e.Attrs {
		out.WriteString(" " + a[0] + `="` + escapes.Replace(printable(a[1])) + `"`)
	}
	if e.Text == "" && len(e.Children) == 0 {
		out.WriteString("/>\n")
		return
	}
	out.WriteString(">" + escapes.Replace(printable(e.Text)))
	if len(e.Children) > 0 {
		out.WriteString("\n")
		for _, child := range e.Children {
			child.write(out, indent+"  ")
		}
		out.WriteString(indent)
	}
	out.WriteString("</" + e.Tag + ">\n")
}

// printable replaces the characters that XML cannot hold in any form.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' && !strings.ContainsRune("\t\n\r", r) || r == 0xFFFE || r == 0xFFFF {
			return '\uFFFD'
		}
		return r
	}, text)
}

var xmlName = regexp.MustCompile(`^[\pL_:][\pL\pM\pN_:.\-]*$`)

// illegalName returns a name in or below the element that XML does not allow.
func (e *element) illegalName() (string, bool) {
	if !xmlName.MatchString(e.Tag) {
		return e.Tag, true
	}
	for _, a := range e.Attrs {
		if !xmlName.MatchString(a[0]) {
			return a[0], true
		}
	}
	for _, child := range e.Children {
		if name, found := child.illegalName(); found {
			return name, true
		}
	}
	return "", false
}
