package runtime

import (
	"cmp"
	"maps"
	"slices"
	"unsafe"

	"github.com/espalier-bt/espalier/asset"
)

// standInType makes a type of a declaration that has no Go code.
func standInType(declared asset.NodeType) *nodeType {
	t := &nodeType{NodeType: declared}
	t.build = func(b *binder) {
		n := &declaredNode{StandIn: *cmp.Or(declared.StandIn, &asset.StandIn{})}
		n.bind(b, declared.Params)
		switch declared.Role {
		case asset.RoleTask:
			b.part.op, b.part.start, b.part.tick, b.part.abort = opTask, n, n, n
		case asset.RoleService:
			b.part.run = n.write
		case asset.RoleDecorator:
			forced := statusNamed(n.Result)
			b.part.turned = [3]Status{Succeeded: forced, Failed: forced}
		case asset.RoleCondition:
			if b.part.test = func(*Context) bool { return n.Result != "failed" }; n.Odds != nil {
				b.testOdds(func(*Context) float64 { return *n.Odds })
			}
		case asset.RoleComposite:
			n.actLike(b)
		}
	}
	return t
}

// declaredNode is one use of a declared type.
type declaredNode struct {
	asset.StandIn
	writes []declaredWrite
}

type declaredWrite struct {
	slot  *slot
	value *operand
}

func (n *declaredNode) bind(b *binder, params []asset.ParamType) {
	keys := map[string]*slot{}
	for i := range params {
		switch spec := &params[i]; {
		case spec.Key != "":
			keys[spec.Name] = b.keyParam(spec)
		case spec.Type != asset.Any || !b.source.Params[spec.Name].IsConstant():
			b.param(spec)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(n.Writes)) {
		target, isParam := keys[name]
		if !isParam {
			target = b.access(name, name, asset.Writes)
		}
		value, err := b.operand(n.Writes[name])
		if err != nil {
			b.failWith(name, err)
		} else if value = b.convert(name, value, target); value != nil {
			n.writes = append(n.writes, declaredWrite{target, value})
		}
	}
}

func (n *declaredNode) actLike(b *binder) {
	name := cmp.Or(n.Like, "Sequence")
	like := b.lib.types[name]
	if like == nil || like.Role != asset.RoleComposite || namespaced(name) {
		b.fail("bad-type", "type", "%s is declared to act like %q, which is no built-in composite", b.source.Type, name)
		return
	}
	// The built-in runs with its defaults: the parameters here are the declared type's.
	own, bare := b.source, *b.source
	bare.Params, b.source = nil, &bare
	like.build(b)
	b.source = own
}

func (n *declaredNode) write(c *Context) {
	for _, w := range n.writes {
		c.write(w.slot, w.value.value(c))
	}
}

func (n *declaredNode) Start(c *Context, _ unsafe.Pointer) Status {
	switch {
	case n.Result == "running":
		return c.Sleep(never)
	case c.pause(n.Seconds, n.Deviation):
		return Running
	}
	return n.Tick(c, nil)
}

func (n *declaredNode) Tick(c *Context, _ unsafe.Pointer) Status {
	if c.aborting {
		return Succeeded
	}
	succeeds := n.Result != "failed"
	if n.Odds != nil {
		succeeds = c.random.Float64() < *n.Odds
	}
	if succeeds {
		n.write(c)
	}
	return StatusOf(succeeds)
}

func (n *declaredNode) Abort(c *Context, _ unsafe.Pointer) Status {
	if c.pause(n.AbortSeconds, 0) {
		return Running
	}
	return Succeeded
}
