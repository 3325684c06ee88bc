package runtime

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"
)

// slot is where a program keeps a key.
type slot struct {
	at     int32
	index  uint16
	kind   kind
	shared bool
	// watchers has, for each group of watchers, those that read the key.
	watchers []uint64
	name     string
	values   []string
	initial  Value
}

func (s *slot) words() int32 {
	if s.kind == kindVector {
		return 3
	}
	return 1
}

func (c *Context) vec(at int32) *Vec { return (*Vec)(unsafe.Pointer(c.word(at))) }

func (c *Context) read(s *slot) Value {
	switch word := *c.word(s.at); {
	case s.kind <= kindFloat:
		return Value{kind: s.kind, bits: word}
	case s.kind == kindEnum:
		return Value{kind: kindEnum, text: s.values[word]}
	case s.kind == kindVector:
		return Value{kind: kindVector, vec: *c.vec(s.at)}
	default:
		return Value{kind: s.kind, text: c.world.texts.text(word)}
	}
}

// fit converts a value for a key, or says why it cannot be.
func (s *slot) fit(v Value) (Value, error) {
	fitted, ok := v.convert(s.kind, s.values)
	switch {
	case !ok && s.kind == kindEnum:
		return v, fmt.Errorf("%s cannot be %v: it is one of %s", s.name, v, strings.Join(s.values, ", "))
	case !ok:
		return v, fmt.Errorf("%s cannot be %v: it is %s", s.name, v, s.kind.wanted())
	case s.kind == kindFloat && !finite(fitted.Float()), s.kind == kindVector && fitted.vec.IsSet() && !fitted.vec.finite():
		return v, fmt.Errorf("%s must stay finite", s.name)
	case s.kind == kindFloat && fitted.Float() == 0:
		fitted.bits = 0 // Minus zero is no change from zero.
	}
	return fitted, nil
}

// store puts a fitted value in the block, and reports whether that changed it.
func (c *Context) store(s *slot, v *Value) bool {
	word := v.bits
	switch {
	case s.kind <= kindFloat:
	case s.kind == kindVector:
		held := c.vec(s.at)
		if held.equal(v.vec) {
			return false
		}
		*held = v.vec
		return true
	case s.kind == kindEnum:
		word = uint64(slices.Index(s.values, v.text))
	default:
		word = c.world.texts.handle(v.text)
	}
	held := c.word(s.at)
	changed := *held != word
	*held = word
	return changed
}

// change stores a fitted value, and tells the key's observers if it is new.
func (c *Context) change(s *slot, v *Value, writer int32, cause Cause) {
	if c.store(s, v) {
		c.emitValue(Event{Kind: EventSet, Part: writer, Key: s.index, Cause: cause}, *v)
		c.notify(s.watchers)
	}
}

func (c *Context) notify(watchers []uint64) {
	for i, readers := range watchers {
		w := c.watches(i)
		if told := readers & (w.on | w.armed); told != 0 {
			w.changed |= told
			c.alert = true
		}
	}
}

// write is a node's write. After a bad value the node writes nothing more.
func (c *Context) write(s *slot, v Value) {
	if c.fault != "" {
		return
	}
	v, err := s.fit(v)
	if err != nil {
		c.Fail(err.Error())
		return
	}
	c.change(s, &v, c.at, CauseNone)
	if s.shared {
		c.outbox.shared = append(c.outbox.shared, sharedWrite{s.name, v})
	}
}
