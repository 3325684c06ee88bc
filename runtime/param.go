package runtime

import (
	"cmp"
	"reflect"

	"github.com/espalier-bt/espalier/asset"
)

// Param is a field of a node that a designer fills with a constant, a key, an
// expression or a setting. A Param[Vec] also takes an entity, which stands for
// where it is. A plain bool, int, float64 or string field is a parameter that
// must be a constant.
//
// A parameter is named after its field, with a small first letter. Tags add to it:
//
//	doc:"Help."  default:"0.5"  unit:"m"  min:"0"  max:"1"
//	values:"walk,run"  required:""  name:"other"
type Param[V Data] struct {
	value  V
	read   func(*Context) V
	source *operand
	given  bool
}

// Get returns the value as it is now. On a bad value, such as a division by
// zero or a missing entity, the node reports an error and fails when it returns.
func (p *Param[V]) Get(c *Context) V {
	if p.read == nil {
		return p.value
	}
	return p.read(c)
}

// Try is Get for a node that expects bad values: they are no error.
func (p *Param[V]) Try(c *Context) (V, bool) {
	before := c.fault
	c.fault = ""
	v := p.Get(c)
	ok := c.fault == ""
	c.fault = before
	return v, ok
}

// Entity returns the entity that the parameter holds, or "" if it holds anything else.
func (p *Param[V]) Entity(c *Context) Entity {
	if p.source == nil || p.source.entity == nil {
		return ""
	}
	return Entity(p.source.entity(c))
}

// Given reports whether the designer filled the parameter.
func (p *Param[V]) Given() bool { return p.given }

func (p *Param[V]) describe(spec *asset.ParamType, tag reflect.StructTag) {
	if spec.Type = typeOf[V](); spec.Type == asset.Vector {
		spec.Type = asset.Place
	}
	_, spec.Expr = tag.Lookup("expr")
}

func (p *Param[V]) bind(b *binder, spec *asset.ParamType) {
	_, p.given = b.source.Params[spec.Name]
	p.take(b.param(spec))
}

func (p *Param[V]) take(o *operand) {
	if p.source = o; o == nil {
		return
	}
	if o.constant != nil {
		p.value = as[V](*o.constant)
		return
	}
	// The common types skip the detour through a Value.
	for _, typed := range []any{o.boolean, o.integer, o.float, o.vector} {
		if read, ok := typed.(func(*Context) V); ok && read != nil {
			p.read = read
			return
		}
	}
	p.read = func(c *Context) V { return as[V](o.value(c)) }
}

func typeOf[V Data]() asset.Type {
	var zero V
	if k := ValueOf(zero).kind; k != kindNil {
		return kindTypes[k]
	}
	return asset.Any
}

// Key is a field of a node that a designer fills with the name of a key, which
// is resolved when the tree is compiled. A Key[string] also takes an enum, and
// a Key[Value] any key. Besides the tags of [Param] it has:
//
//	key:"write"  or "read" or "readWrite" (the default), for checks and observers
//	optional:""  it may be left empty; Get then returns nothing and Set does nothing
type Key[V Data] struct{ slot *slot }

// Given reports whether the designer named a key.
func (k Key[V]) Given() bool { return k.slot != nil }

// Get returns the key's value.
func (k Key[V]) Get(c *Context) V {
	if k.slot == nil {
		return as[V](Value{})
	}
	return as[V](c.read(k.slot))
}

// Set writes the key. A value that does not fit is an error of the node's.
func (k Key[V]) Set(c *Context, v V) {
	if k.slot != nil {
		c.write(k.slot, ValueOf(v))
	}
}

// Clear makes the key false, zero, empty, its first value or unset.
func (k Key[V]) Clear(c *Context) {
	if k.slot != nil {
		c.write(k.slot, zeroValue(k.slot.kind, k.slot.values))
	}
}

func (k *Key[V]) describe(spec *asset.ParamType, tag reflect.StructTag) {
	_, optional := tag.Lookup("optional")
	spec.Type, spec.Required = typeOf[V](), !optional
	spec.Key = cmp.Or(asset.Access(tag.Get("key")), asset.ReadsWrites)
}

func (k *Key[V]) bind(b *binder, spec *asset.ParamType) { k.slot = b.keyParam(spec) }
