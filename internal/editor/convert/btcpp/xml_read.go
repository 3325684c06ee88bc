package btcpp

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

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
				e.Attrs.set(qualified(a.Name), strings.ReplaceAll(a.Value, colon, ":")) // a value may lack its quotes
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

func qualified(name xml.Name) string { return strings.ReplaceAll(name.Local, colon, ":") }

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

// colon stands for a colon in a name while it is parsed. XML allows this combining mark there, and no name uses it.
const colon = "_\u20E1"

// repair mends what real files hold and Go's parser refuses: a < in an
// attribute's value, -- in a comment, and C++'s :: in a name. It blanks the
// declaration, since the text has been decoded already. Line numbers stay as they were.
func repair(text string) string {
	var out strings.Builder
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
		case strings.HasPrefix(text, "<?"):
			instruction, rest, _ := strings.Cut(text, ">")
			out.WriteString(strings.Repeat("\n", strings.Count(instruction, "\n")))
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
	values := 0
	for i := range len(text) {
		switch c := text[i]; {
		case quote == 0 && c == '>':
			return text[i:]
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == c:
			quote = 0
			if values++; values > draft.MaxParams { // enough for the parser to refuse it
				out.WriteString(string(c) + ">")
				return ""
			}
		case quote == 0 && c == ':':
			out.WriteString(colon)
			continue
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
