package asset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// style is how a free-form JSON value is written. Every style sorts an
// object's members and gives numbers and strings one spelling.
type style struct {
	spaced  bool // a space follows each comma and colon
	compose bool // strings become NFC
	// indent, if not 0, gives a line to each member of the value, and to each item of its lists of lists, objects or strings.
	indent int
}

func (s style) value(out []byte, c *cursor) []byte {
	switch c.peek() {
	case '"':
		return appendString(out, s.text(c.text()))
	case '{':
		return s.object(out, c)
	case '[':
		return s.list(out, c)
	case 't', 'f', 'n':
		return append(out, c.skip()...)
	}
	literal := c.skip()
	// Whole numbers stay as written, since a float cannot hold 64 bits.
	if whole, fraction, found := bytes.Cut(literal, []byte(".")); found && len(bytes.Trim(fraction, "0")) == 0 {
		if n, err := strconv.ParseInt(string(whole), 10, 64); err == nil {
			return strconv.AppendInt(out, n, 10)
		}
	}
	if bytes.ContainsAny(literal, ".eE") {
		if f, err := strconv.ParseFloat(string(literal), 64); err == nil {
			return appendFloat(out, f)
		}
	}
	return append(out, literal...)
}

func (s style) text(text string) string {
	if s.compose {
		return norm.NFC.String(text)
	}
	return text
}

func (s style) object(out []byte, c *cursor) []byte {
	type member struct {
		name  string
		value []byte
	}
	var members []member
	for name := range c.members() {
		inner := style{spaced: s.spaced, compose: s.compose}
		if s.indent > 0 && c.peek() == '[' {
			inner.indent = s.indent + 1
		}
		members = append(members, member{s.text(name), inner.value(nil, c)})
	}
	slices.SortStableFunc(members, func(a, b member) int { return cmp.Compare(a.name, b.name) })
	out = append(out, '{')
	for i, m := range members {
		out = append(s.name(s.separate(out, i), m.name), m.value...)
	}
	return s.end(out, len(members), '}')
}

func (s style) list(out []byte, c *cursor) []byte {
	out = append(out, '[')
	count := 0
	for i := range c.items() {
		if i == 0 && c.peek() != '{' && c.peek() != '[' && c.peek() != '"' {
			s.indent = 0
		}
		out = style{spaced: s.spaced, compose: s.compose}.value(s.separate(out, i), c)
		count++
	}
	return s.end(out, count, ']')
}

// separate writes what comes before item i.
func (s style) separate(out []byte, i int) []byte {
	if i > 0 {
		out = append(out, ',')
	}
	switch {
	case s.indent > 0:
		return newLine(out, s.indent)
	case s.spaced && i > 0:
		return append(out, ' ')
	}
	return out
}

func (s style) name(out []byte, name string) []byte {
	out = append(appendString(out, name), ':')
	if s.spaced {
		out = append(out, ' ')
	}
	return out
}

func (s style) end(out []byte, count int, bracket byte) []byte {
	if s.indent > 0 && count > 0 {
		out = newLine(out, s.indent-1)
	}
	return append(out, bracket)
}

func newLine(out []byte, indent int) []byte {
	out = append(out, '\n')
	for range indent {
		out = append(out, ' ', ' ')
	}
	return out
}

// appendString leaves <, > and & alone, so that expressions stay readable.
func appendString(out []byte, text string) []byte {
	if isPlain(text) {
		return append(append(append(out, '"'), text...), '"')
	}
	buffer := bytes.NewBuffer(out)
	encoder := json.NewEncoder(buffer)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(strings.ToValidUTF8(text, "\uFFFD")) // a string always encodes
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
}

func isPlain(text string) bool {
	for _, r := range text {
		if r < ' ' || r == '"' || r == '\\' || r == utf8.RuneError {
			return false
		}
	}
	return true
}

func appendFloat(out []byte, f float64) []byte {
	if f == 0 || math.IsNaN(f) {
		return append(out, '0')
	}
	shortest, _ := json.Marshal(max(-math.MaxFloat64, min(f, math.MaxFloat64))) // it is finite
	return append(out, shortest...)
}
