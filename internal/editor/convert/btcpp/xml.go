package btcpp

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// attrs are an element's attributes in their order, each a name and a value.
type attrs [][2]string

func (as attrs) lookup(name string) (string, bool) {
	for _, a := range as {
		if a[0] == name {
			return a[1], true
		}
	}
	return "", false
}

func (as attrs) get(name string) string {
	value, _ := as.lookup(name)
	return value
}

func (as attrs) has(name string) bool {
	_, ok := as.lookup(name)
	return ok
}

func (as *attrs) set(name, value string) {
	if i := slices.IndexFunc(*as, func(a [2]string) bool { return a[0] == name }); i >= 0 {
		(*as)[i][1] = value
	} else {
		*as = append(*as, [2]string{name, value})
	}
}

// element is an XML element, as read, as kept in a source, and as written.
type element struct {
	Tag      string     `json:"tag"`
	Attrs    attrs      `json:"attrs,omitempty"`
	Text     string     `json:"text,omitempty"`
	Children []*element `json:"children,omitempty"`
	// comment is the XML comment that stands before the element.
	comment string
	at      draft.Place
}

func newElement(tag string, pairs ...string) *element {
	e := &element{Tag: tag}
	for pair := range slices.Chunk(pairs, 2) {
		e.Attrs.set(pair[0], pair[1])
	}
	return e
}

func (e *element) with(children ...*element) *element {
	e.Children = append(e.Children, children...)
	return e
}

// parse reads a document as leniently as BehaviorTree.CPP's own parser does.
func parse(file, text string) (*element, error) {
	decoder := xml.NewDecoder(strings.NewReader(repair(text)))
	decoder.Strict = false // allows a bare & in values; nesting is checked below
	open := []*element{{}}
	var comments []string
	var content bytes.Buffer
	for count := 0; ; {
		line, _ := decoder.InputPos()
		token, err := decoder.RawToken()
		parent := open[len(open)-1]
		if errors.Is(err, io.EOF) {
			return documentElement(file, open)
		}
		if syntax := new(xml.SyntaxError); errors.As(err, &syntax) {
			return nil, fmt.Errorf("%s:%d: this is not well-formed XML: %s", file, syntax.Line, syntax.Msg)
		} else if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, line, err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			count++
			if err := checkLimits(count, len(open), len(token.Attr)); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", file, line, err)
			}
			e := &element{Tag: qualified(token.Name), comment: strings.Join(comments, "\n"), at: draft.Place{File: file, Line: line}}
			for _, a := range token.Attr {
				e.Attrs.set(qualified(a.Name), a.Value)
			}
			if _, isPort := accesses[e.Tag]; isPort && len(parent.Children) >= draft.MaxParams {
				return nil, fmt.Errorf("%s:%d: %w", file, line, draft.ErrTooManyParams)
			}
			parent.Children = append(parent.Children, e)
			open, comments = append(open, e), nil
			content.Reset()
		case xml.EndElement:
			if tag := qualified(token.Name); len(open) == 1 {
				return nil, fmt.Errorf("%s:%d: </%s> closes nothing", file, line, tag)
			} else if tag != parent.Tag {
				return nil, fmt.Errorf("%s:%d: </%s> cannot close the <%s> of line %d", file, line, tag, parent.Tag, parent.at.Line)
			}
			parent.Text = strings.TrimSpace(content.String())
			parent.comment = strings.TrimSpace(parent.comment + "\n" + strings.Join(comments, "\n"))
			open, comments = open[:len(open)-1], nil
			content.Reset()
		case xml.CharData:
			content.Write(token)
		case xml.Comment:
			if comment := tidyComment(string(token)); comment != "" {
				comments = append(comments, comment)
			}
		}
	}
}

func checkLimits(elements, depth, attributes int) error {
	const aboveNodes = 2 // <root> and <BehaviorTree>
	switch {
	case elements > draft.MaxParts:
		return draft.ErrTooManyParts
	case depth > draft.MaxDepth+aboveNodes:
		return draft.ErrTooDeep
	case attributes > draft.MaxParams:
		return draft.ErrTooManyParams
	}
	return nil
}

func documentElement(file string, open []*element) (*element, error) {
	if last := open[len(open)-1]; len(open) > 1 {
		return nil, fmt.Errorf("%s: the <%s> of line %d is never closed; is the file cut short?", file, last.Tag, last.at.Line)
	}
	switch found := open[0].Children; {
	case len(found) == 1 && found[0].Tag != "BehaviorTree" && found[0].Tag != "TreeNodesModel":
		return found[0], nil
	case slices.ContainsFunc(found, func(e *element) bool { return e.Tag == "root" }):
		return nil, fmt.Errorf("%s:%d: there is more after the first element; a file has one <root>", file, found[1].at.Line)
	}
	return open[0], nil // a fragment, without its <root>
}

func qualified(name xml.Name) string {
	if name.Space != "" {
		return name.Space + ":" + name.Local
	}
	return name.Local
}

// tidyComment drops a comment's indentation, and all of one that only draws a line.
func tidyComment(comment string) string {
	if strings.Trim(comment, "/#-=* \t\r\n") == "" {
		return ""
	}
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(comment)) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.Join(lines, "\n")
}

var declaration = regexp.MustCompile(`^\s*<\?xml[^>]*>`)

// repair mends what real files hold and XML forbids: a < in an attribute's
// value, and -- in a comment. It blanks the declaration, since the text has
// been decoded already. Line numbers stay as they were.
func repair(text string) string {
	var out strings.Builder
	head := declaration.FindString(text)
	out.WriteString(strings.Repeat("\n", strings.Count(head, "\n")))
	text = text[len(head):]
	for {
		start := strings.IndexByte(text, '<')
		if start < 0 {
			return out.String() + text
		}
		out.WriteString(text[:start])
		text = text[start:]
		switch {
		case strings.HasPrefix(text, "<!--"):
			comment, rest, closed := strings.Cut(text[len("<!--"):], "-->")
			if !closed {
				return out.String() + text
			}
			out.WriteString("<!--" + safeComment(comment) + " -->")
			text = rest
		case strings.HasPrefix(text, "<![CDATA["):
			_, rest, _ := strings.Cut(text, "]]>")
			out.WriteString(text[:len(text)-len(rest)])
			text = rest
		default:
			text = repairTag(&out, text)
		}
	}
}

// repairTag copies one tag, and returns what follows it.
func repairTag(out *strings.Builder, text string) string {
	var quote byte
	for i := range len(text) {
		switch c := text[i]; {
		case quote == 0 && c == '>':
			return text[i:]
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == c:
			quote = 0
		case quote != 0 && c == '<':
			out.WriteString("&lt;")
			continue
		}
		out.WriteByte(text[i])
	}
	return ""
}

func safeComment(comment string) string {
	return strings.ReplaceAll(strings.ReplaceAll(comment, "--", "- -"), "--", "- -")
}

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
