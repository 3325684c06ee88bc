package runtime

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/text"
)

// Query is an expression on the keys and settings of a program, for tools: it
// can be asked of a live agent or of recorded values, from any goroutine.
type Query struct {
	operand *operand
	outline *Outline
	reads   []int
	uses    uses
}

// Scope gives a query its values. Keys and settings are asked for by their places in the outline.
type Scope struct {
	Key, Setting func(place int) Value
	Self         Entity
	// Locate may be nil; asking where an entity is, is then an error.
	Locate func(Entity) (Vec, bool)
}

// NewQuery compiles an expression. A subtree's own key goes by its last name.
func NewQuery(outline *Outline, expression string) (*Query, error) {
	q := &Query{outline: outline}
	var err error
	if q.operand, err = compileExpr(expression, queryNames{q}, &q.uses); err != nil {
		return nil, err
	}
	return q, nil
}

// Type returns the type of the query's result.
func (q *Query) Type() asset.Type { return kindTypes[q.operand.kind] }

// Reads returns the keys that it names, as places in the outline.
func (q *Query) Reads() []int { return q.reads }

// Locates reports whether it asks where an entity is, for which its [Scope] needs Locate.
func (q *Query) Locates() bool { return q.uses.world }

// Eval returns the query's value.
func (q *Query) Eval(scope Scope) (Value, error) {
	c := &Context{query: &scope}
	v := q.operand.value(c)
	if c.fault != "" {
		return Value{}, errors.New(c.fault)
	}
	return v, nil
}

// Scope returns the agent's present values, for a query on its program's outline.
func (a *Agent) Scope() Scope {
	return Scope{
		Key: func(place int) Value {
			c := a.reader()
			return c.read(a.program.slots[place])
		},
		Setting: func(place int) Value { return a.program.settings.values[a.variant][place] },
		Self:    a.name,
		Locate:  a.world.options.Locate,
	}
}

type queryNames struct{ *Query }

func (q queryNames) key(name string) (*operand, error) {
	keys := q.outline.Keys
	place := -1
	for i, key := range keys {
		if key.Name == name {
			place = i // Of two with one name, the later is the inner one.
		}
	}
	if place < 0 {
		place = slices.IndexFunc(keys, func(k KeyInfo) bool { return strings.HasSuffix(k.Name, "/"+name) })
	}
	if place < 0 && name == "self" {
		return textOperand(kindEntity, nil, func(c *Context) string { return string(c.query.Self) }), nil
	}
	if place < 0 {
		return nil, fmt.Errorf("there is no key %q%s", name, text.Hint(name, namesOf(keys)))
	}
	if !slices.Contains(q.reads, place) {
		q.reads = append(q.reads, place)
	}
	return valueOperand(kindOf(keys[place].Type), keys[place].Values, func(c *Context) Value { return c.query.Key(place) }), nil
}

func (q queryNames) setting(name string) (*operand, error) {
	known := namesOf(q.outline.Settings)
	place := slices.Index(known, name)
	if place < 0 {
		return nil, fmt.Errorf("there is no setting %q%s", name, text.Hint(name, known))
	}
	info := q.outline.Settings[place]
	return valueOperand(kindOf(info.Type), info.Values, func(c *Context) Value { return c.query.Setting(place) }), nil
}

func namesOf(keys []KeyInfo) []string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.Name
	}
	return names
}
