package asset

import (
	"bytes"
	"encoding/json"
	"iter"
)

// cursor walks JSON that is known to be valid. Unlike json.Decoder it knows
// where each value starts, and it can go back.
type cursor struct {
	data []byte
	at   int
}

// peek moves to the next token and returns its first byte.
func (c *cursor) peek() byte {
	for {
		switch b := c.data[c.at]; b {
		case ' ', '\t', '\r', '\n', ',', ':':
			c.at++
		default:
			return b
		}
	}
}

// skip moves past one value and returns its text.
func (c *cursor) skip() []byte {
	first := c.peek()
	start := c.at
	switch first {
	case '"':
		for c.at++; c.data[c.at] != '"'; c.at++ {
			if c.data[c.at] == '\\' {
				c.at++
			}
		}
		c.at++
	case '{', '[':
		for range c.items() {
			c.skip()
		}
	default:
		for c.at < len(c.data) && !endsLiteral(c.data[c.at]) {
			c.at++
		}
	}
	return c.data[start:c.at]
}

func endsLiteral(b byte) bool { return b <= ' ' || b == ',' || b == '}' || b == ']' }

// text reads a string.
func (c *cursor) text() string {
	quoted := c.skip()
	if bytes.IndexByte(quoted, '\\') < 0 {
		return string(quoted[1 : len(quoted)-1])
	}
	var text string
	_ = json.Unmarshal(quoted, &text) // it is a valid string
	return text
}

// items counts through a list. The loop's body must read each item.
func (c *cursor) items() iter.Seq[int] {
	return func(yield func(int) bool) {
		c.peek()
		c.at++
		for i := 0; c.peek() != ']' && c.peek() != '}'; i++ {
			if !yield(i) {
				return
			}
		}
		c.at++
	}
}

// members yields an object's names with their offsets. The loop's body must read each value.
func (c *cursor) members() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for range c.items() {
			at := c.at
			if !yield(c.text(), at) {
				return
			}
		}
	}
}

// lookAhead returns a cursor on each wanted member of the object that comes next.
func (c cursor) lookAhead(wanted ...string) map[string]*cursor {
	found := make(map[string]*cursor)
	for name := range c.members() {
		c.peek()
		for _, w := range wanted {
			if w == name {
				found[name] = &cursor{c.data, c.at}
			}
		}
		c.skip()
	}
	return found
}
