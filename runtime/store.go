package runtime

import "encoding/json"

// Store is a field of a node that keeps, for each agent, what its state cannot:
// a path, say. The value lasts until the agent starts another tree, and goes
// into snapshots as JSON.
type Store[T any] struct{ key string }

type sideStore interface{ name(key string) }

func (s *Store[T]) name(key string) { s.key = key }

// Of returns the present agent's value, which is zero at first.
func (s *Store[T]) Of(c *Context) *T {
	extra := c.agent.more()
	held := extra.Stores[s.key]
	if value, ok := held.(*T); ok {
		return value
	}
	value := new(T)
	// A restored value stays JSON until it is asked for, when its type is known.
	if raw, ok := held.(json.RawMessage); ok {
		if err := json.Unmarshal(raw, value); err != nil {
			c.Fail("its saved data cannot be read: " + err.Error())
		}
	}
	put(&extra.Stores, s.key, any(value))
	return value
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
