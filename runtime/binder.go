package runtime

import (
	"errors"
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// binder compiles one part: its parameters, its memory, and what it watches.
type binder struct {
	*compiler
	scope  *scope
	source *asset.Part
	part   *part
	at     int32
	path   string
	uses   uses
	// node and children are set for a node, and decorator for a decorator.
	node      *asset.Node
	children  []*asset.Node
	decorator *asset.Decorator
	// item is the kind of the name "item", where there is one.
	item kind
	// expand adds the children of a node that runs another asset.
	expand func()
	below  site
	// A deaf watcher is not told when the keys that it reads change. waits marks a task that only an event ends.
	watched, deaf, waits bool
	cells                int
}

// namedError is a problem with a code and a subject of its own.
type namedError struct {
	code, subject, message string
}

func (e *namedError) Error() string { return e.message }

func (b *binder) fail(code, field, format string, args ...any) {
	b.failWith(field, &namedError{code: code, message: fmt.Sprintf(format, args...)})
}

func (b *binder) failWith(field string, err error) {
	problem := problemIn(b.scope.asset, "bad-param", b.source.ID, err.Error())
	problem.Field = field
	if named, ok := errors.AsType[*namedError](err); ok {
		problem.Code, problem.Subject = named.code, named.subject
	}
	b.add(problem)
}

// cell reserves words in the block for the part.
func (b *binder) cell(words int32) int32 {
	b.cells++
	return b.reserve(fmt.Sprint(b.path, "#", b.source.Type, "#", b.cells), words)
}

// watch gives the part its bit. It must be called before any later part is added.
func (b *binder) watch() {
	if !b.watched {
		b.watched = true
		b.program.watchers = append(b.program.watchers, b.at)
	}
}

// watchSelf makes the part a watcher while it is entered.
func (b *binder) watchSelf() {
	b.part.self = true
	b.watch()
}

// timed gives a watcher a time at which it is next looked at.
func (b *binder) timed() int32 {
	if b.part.due < 0 {
		b.part.due = b.reserve(b.path+"#"+b.source.Type+"#due", 2)
	}
	return b.part.due
}

func (b *binder) listen(event string) {
	if known := b.program.listeners[event]; !slices.Contains(known, b.at) {
		b.program.listeners[event] = append(known, b.at)
	}
}

// done records what the part reads and writes.
func (b *binder) done() {
	info := &b.infos[b.at]
	info.Reads, info.Writes = places(b.uses.reads), places(b.uses.writes)
	info.Settings = slices.Compact(slices.Sorted(slices.Values(b.uses.settings)))
	if b.watched && !b.deaf && b.part.run == nil {
		b.observe(b.part.watch, &b.uses)
	}
}

func places(slots []*slot) []int {
	var all []int
	for _, s := range slots {
		if !slices.Contains(all, int(s.index)) {
			all = append(all, int(s.index))
		}
	}
	return all
}

func (b *binder) lookUp(name string) (scopedKey, error) {
	if key, ok := b.keyIn(b.scope, name); ok {
		return key, nil
	}
	return scopedKey{}, b.unknownKey(b.scope, name)
}

func (b *binder) key(name string) (*operand, error) {
	if name == "item" && b.item != kindNil {
		return valueOperand(b.item, nil, func(c *Context) Value { return c.item }), nil
	}
	key, err := b.lookUp(name)
	if err != nil && name == "self" {
		return textOperand(kindEntity, nil, func(c *Context) string { return string(c.agent.name) }), nil
	} else if err != nil {
		return nil, err
	}
	b.uses.reads = append(b.uses.reads, key.slot)
	return slotOperand(key.slot), nil
}

func (b *binder) setting(name string) (*operand, error) {
	s := b.program.settings
	i, ok := s.index[name]
	if !ok {
		return nil, &namedError{"unknown-setting", name, s.unknown(name).Error()}
	}
	b.uses.settings = append(b.uses.settings, i)
	return valueOperand(s.base[i].kind, s.infos[i].Values, func(c *Context) Value { return s.values[c.agent.variant][i] }), nil
}

// operand compiles a parameter as whatever type it has.
func (b *binder) operand(p asset.Param) (*operand, error) {
	switch {
	case p.Value != nil:
		v, ok := parseLoosely(p.Value)
		if !ok {
			return nil, fmt.Errorf("%.60s is not a value that a key can hold", p.Value)
		}
		o := constantOperand(v)
		o.raw = p.Value
		return o, nil
	case p.Key != "":
		return b.key(p.Key)
	case p.Setting != "":
		return b.setting(p.Setting)
	}
	o, err := compileExpr(p.Expr, b, &b.uses)
	if _, named := errors.AsType[*namedError](err); err != nil && !named {
		err = &namedError{code: "bad-expression", message: err.Error()}
	}
	return o, err
}

func paramKind(t asset.Type) kind {
	if t == asset.TreeName || t == asset.MachineName {
		return kindString
	}
	return kindOf(t)
}

// given returns the part's parameter, or its default.
func (b *binder) given(spec *asset.ParamType) (asset.Param, bool) {
	p, ok := b.source.Params[spec.Name]
	if !ok && spec.Default != nil {
		return asset.Param{Value: spec.Default}, true
	}
	if !ok && spec.Required {
		b.fail("missing-param", spec.Name, "%s needs a value for %s", b.source.Type, spec.Name)
	}
	return p, ok
}

// param compiles one of the part's parameters. It returns nil if it reported a problem.
func (b *binder) param(spec *asset.ParamType) *operand {
	p, ok := b.given(spec)
	switch {
	case ok:
		return b.typed(p, spec)
	case spec.Required:
		return nil
	case spec.Type == asset.Place:
		return constantOperand(ValueOf(NoVec()))
	}
	return constantOperand(zeroValue(paramKind(spec.Type), nil))
}

func (b *binder) typed(p asset.Param, spec *asset.ParamType) *operand {
	if source, ok := p.Text(); ok && spec.Expr {
		p = asset.Param{Expr: source}
	}
	if spec.Fixed && !p.IsConstant() {
		b.fail("bad-param", spec.Name, "%s must be a constant", spec.Name)
		return nil
	}
	o, err := b.operand(p)
	switch {
	case err != nil, spec.Type == asset.Any:
	case spec.Type == asset.Place:
		o, err = o.place(&b.uses)
	default:
		o, err = o.to(paramKind(spec.Type), spec.Values)
	}
	if err == nil && o.constant != nil && o.kind.numeric() {
		if n := o.constant.Float(); spec.Min != nil && n < *spec.Min {
			err = fmt.Errorf("%v is too small: the least is %v", o.constant, *spec.Min)
		} else if spec.Max != nil && n > *spec.Max {
			err = fmt.Errorf("%v is too large: the most is %v", o.constant, *spec.Max)
		}
	}
	if err != nil {
		b.failWith(spec.Name, err)
		return nil
	}
	return o
}

// number compiles a number that is a field of the part, not one of its parameters.
func (b *binder) number(field string, p *asset.Param, fallback float64, least *float64) *Param[float64] {
	param := &Param[float64]{value: fallback}
	if p != nil {
		param.take(b.typed(*p, &asset.ParamType{Name: field, Type: asset.Float, Min: least}))
	}
	return param
}

// keyParam resolves a parameter that names a key. It returns nil for none.
func (b *binder) keyParam(spec *asset.ParamType) *slot {
	p, ok := b.given(spec)
	name, isText := p.Text()
	if p.Key != "" {
		name = p.Key
	} else if ok && !isText {
		b.fail("bad-param", spec.Name, "%s must name a key", spec.Name)
		return nil
	}
	if name == "" {
		if ok && spec.Required {
			b.fail("missing-param", spec.Name, "%s needs a key for %s", b.source.Type, spec.Name)
		}
		return nil
	}
	s := b.access(spec.Name, name, spec.Key)
	want := kindOf(spec.Type)
	if s != nil && want != kindNil && s.kind != want && (want != kindString || s.kind != kindEnum) {
		b.fail("wrong-type", spec.Name, "the key %s holds %s, where %s is needed", name, s.kind.wanted(), want.wanted())
		return nil
	}
	return s
}

// access resolves a key that the part reads or writes.
func (b *binder) access(field, name string, how asset.Access) *slot {
	key, err := b.lookUp(name)
	if err != nil {
		b.failWith(field, err)
		return nil
	}
	if how != asset.Writes {
		b.uses.reads = append(b.uses.reads, key.slot)
	}
	if how != asset.Reads {
		if key.readOnly {
			b.fail("read-only-key", field, "%s is an input, which cannot be written; make it an output", name)
		}
		b.uses.writes = append(b.uses.writes, key.slot)
	}
	return key.slot
}

// convert fits an operand to a key, or reports why not and returns nil.
func (b *binder) convert(field string, o *operand, s *slot) *operand {
	if o == nil || s == nil {
		return nil
	}
	converted, err := o.to(s.kind, s.values)
	if err != nil {
		b.fail("wrong-type", field, "for the key %s, %v", s.name, err)
		return nil
	}
	return converted
}
