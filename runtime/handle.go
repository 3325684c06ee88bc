package runtime

// Handle is the game's typed access to a key of any agent that has it. It
// looks the name up once for each program, and is for the world's goroutine.
type Handle[V Data] struct {
	name    string
	program *Program
	slot    *slot
}

// NewHandle returns a handle for the key of that name.
func NewHandle[V Data](key string) *Handle[V] { return &Handle[V]{name: key} }

func (h *Handle[V]) resolve(a *Agent) *slot {
	if h.program != a.program {
		h.program, h.slot = a.program, a.program.slotByName[h.name]
	}
	return h.slot
}

// Get returns the agent's value, or nothing if it lacks the key.
func (h *Handle[V]) Get(a *Agent) V {
	c := a.reader()
	return Key[V]{h.resolve(a)}.Get(&c)
}

// Set writes the agent's value.
func (h *Handle[V]) Set(a *Agent, v V) error {
	s := h.resolve(a)
	if word, k := wordOf(v); s != nil && s.kind == k && !s.shared {
		c, err := a.open()
		if err == nil && *c.word(s.at) != word {
			*c.word(s.at) = word
			if c.recording {
				c.emitValue(Event{Kind: EventSet, Part: -1, Key: s.index, Cause: CauseGame}, Value{kind: k, bits: word})
			}
			c.notify(s.watchers)
			c.rouseIfAlert()
		}
		return err
	}
	return a.set(s, h.name, ValueOf(v), CauseGame)
}

// wordOf returns a bool or an int as a block holds it. They need no checking, so they skip the detour through a Value.
func wordOf[V Data](v V) (uint64, kind) {
	switch v := any(v).(type) {
	case bool:
		return boolBits(v), kindBool
	case int:
		return uint64(v), kindInt
	case int64:
		return uint64(v), kindInt
	}
	return 0, kindNil
}
