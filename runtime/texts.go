package runtime

import (
	"sync"
	"sync/atomic"
)

// texts is a world's table of strings, entities and lists. Blocks hold handles
// into it, and so hold no pointers. Handle 0 is the empty string.
type texts struct {
	mu      sync.RWMutex
	handles map[string]uint64
	free    []uint64
	// entries is read without the lock: a reader only asks for handles that it already holds.
	entries atomic.Pointer[[]string]
	// bytes is what the entries weigh, and limit the weight at which to sweep again.
	bytes, limit int
}

const (
	textOverhead   = 64
	leastTextLimit = 1 << 20
)

func newTexts() *texts {
	t := &texts{handles: map[string]uint64{"": 0}, limit: leastTextLimit}
	t.entries.Store(&[]string{""})
	return t
}

func (t *texts) text(handle uint64) string { return (*t.entries.Load())[handle] }

func (t *texts) handle(text string) uint64 {
	if text == "" {
		return 0
	}
	t.mu.RLock()
	handle, ok := t.handles[text]
	t.mu.RUnlock()
	if ok {
		return handle
	}
	return t.add(text)
}

// share returns the table's own copy of a text.
func (t *texts) share(text []byte) string {
	t.mu.RLock()
	handle, ok := t.handles[string(text)]
	t.mu.RUnlock()
	if !ok {
		handle = t.add(string(text))
	}
	return t.text(handle)
}

func (t *texts) add(text string) uint64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	handle, ok := t.handles[text]
	if ok {
		return handle
	}
	if entries := *t.entries.Load(); len(t.free) > 0 {
		handle, t.free = t.free[len(t.free)-1], t.free[:len(t.free)-1]
		entries[handle] = text
	} else {
		handle = uint64(len(entries))
		grown := append(entries, text) //nolint:gocritic // readers keep the shorter slice
		t.entries.Store(&grown)
	}
	t.handles[text] = handle
	t.bytes += len(text) + textOverhead
	return handle
}

// sweep frees what no agent holds, once the table has doubled since the last time.
func (t *texts) sweep(agents []*Agent) {
	if t.bytes < t.limit {
		return
	}
	entries := *t.entries.Load()
	held := make([]bool, len(entries))
	for _, a := range agents {
		block := a.block()
		for _, at := range a.program.handles {
			held[block[at]] = true
		}
	}
	for handle, text := range entries {
		if text != "" && !held[handle] {
			delete(t.handles, text)
			entries[handle] = ""
			t.free = append(t.free, uint64(handle))
			t.bytes -= len(text) + textOverhead
		}
	}
	t.limit = 2*t.bytes + leastTextLimit + textOverhead*len(agents)
}
