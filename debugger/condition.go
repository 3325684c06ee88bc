package debugger

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// condition is an expression that is asked of recorded values.
type condition struct{ query *runtime.Query }

// newCondition compiles an expression. The inputs and outputs of the subtree
// whose paths begin with scope hide other keys of their names.
func newCondition(p *program, scope, expr string) (*condition, error) {
	outline := *p.Outline
	if scope != "" {
		outline.Keys = slices.Clone(outline.Keys)
		for i := range outline.Keys {
			key := &outline.Keys[i]
			if own, ok := strings.CutPrefix(key.Name, scope); ok {
				key.Name = own
			} else if p.keyNamed(scope+key.Name) >= 0 {
				key.Name = ""
			}
		}
	}
	query, err := runtime.NewQuery(&outline, expr)
	if err != nil {
		return nil, err
	}
	if query.Type() != asset.Bool {
		return nil, fmt.Errorf("%q gives a value of type %s; it must be true or false, such as health < 20", expr, query.Type())
	}
	if query.Locates() {
		return nil, errors.New("a recording does not hold where entities are, so this works only on vectors; have a service write the place or the distance to a key, and use that")
	}
	return &condition{query}, nil
}

// CheckExpr says why an expression on some keys and settings cannot serve a breakpoint or a filter.
func CheckExpr(expr string, keys, settings []runtime.KeyInfo) error {
	_, err := newCondition(&program{Outline: &runtime.Outline{Keys: keys, Settings: settings}}, "", expr)
	return err
}

// holds is false also where the expression meets an error, as a condition in a tree is.
func (c *condition) holds(m *member) bool {
	value, err := c.query.Eval(runtime.Scope{
		Key:     func(place int) runtime.Value { return m.keys[place] },
		Setting: func(place int) runtime.Value { return m.settings[place] },
		Self:    runtime.Entity(m.name),
	})
	return err == nil && value.Bool()
}
