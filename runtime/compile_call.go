package runtime

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/text"
)

// call puts the tree or machine that a part names in place below it. It returns
// what fills the callee's own keys on entry, which may be nil.
func (b *binder) call(field string, ref asset.Ref, prefix string) func(*Context) {
	callee, err := b.callable(ref)
	if err != nil {
		b.failWith(field, err)
		return nil
	}
	return b.place(b, callee, prefix, b.below)
}

// callable returns an asset if it can be run here.
func (c *compiler) callable(ref asset.Ref) (asset.Asset, error) {
	callee, err := c.find(ref)
	if err != nil {
		return nil, err
	}
	if first := slices.Index(c.calling, ref); first >= 0 {
		var chain []string
		for _, each := range append(slices.Clone(c.calling[first:]), ref) {
			chain = append(chain, each.Name)
		}
		return nil, &namedError{"subtree-cycle", ref.Name, "this is a cycle, which would never end: " + strings.Join(chain, " runs ")}
	}
	if have := c.program.outline.Blackboard; !c.fits(blackboardOf(callee), have) {
		return nil, incompatible(callee, have)
	}
	return callee, nil
}

// fits remembers what compatible says, since it may compare every key.
func (c *compiler) fits(want, have string) bool {
	fits, known := c.fitting[[2]string{want, have}]
	if !known {
		fits = c.compatible(want, have)
		put(&c.fitting, [2]string{want, have}, fits)
	}
	return fits
}

func incompatible(callee asset.Asset, have string) error {
	return &namedError{"incompatible-blackboard", blackboardOf(callee), fmt.Sprintf(
		"%v needs the blackboard %s, which is not compatible with %s; use that one, or one that inherits from it",
		callee.Ref(), blackboardOf(callee), cmp.Or(have, "having none"))}
}

// place adds an asset's parts below a caller, which is the root for the program's own asset.
func (c *compiler) place(caller *binder, callee asset.Asset, prefix string, where site) (fill func(*Context)) {
	c.calling = append(c.calling, callee.Ref())
	defer func() { c.calling = c.calling[:len(c.calling)-1] }()
	if !slices.Contains(c.program.used, callee) {
		c.program.used = append(c.program.used, callee)
	}
	s := &scope{asset: callee, prefix: prefix, caller: caller.at, boards: c.lineage(blackboardOf(callee)), ports: map[string]scopedKey{}}
	if caller.at == 0 {
		s.caller = -1
	}
	switch callee := callee.(type) {
	case *asset.Tree:
		fill = caller.bindPorts(s, callee)
		c.addTree(s, callee, where)
	case *asset.Machine:
		c.addMachine(s, callee, where)
	}
	return fill
}

// bindPorts gives a tree its inputs and outputs. One that is mapped to a key
// is that key, so that observers in the subtree see it change.
func (b *binder) bindPorts(s *scope, tree *asset.Tree) func(*Context) {
	type filling struct {
		slot  *slot
		value *operand
	}
	var fillings []filling
	var known []string
	for i, port := range slices.Concat(tree.Inputs, tree.Outputs) {
		isInput, field := i < len(tree.Inputs), "map."+port.Name
		if slices.Contains(known, port.Name) {
			b.add(problemIn(tree, "duplicate-key", port.Name, "another input or output has this name; rename one"))
		}
		known = append(known, port.Name)
		mapped, isMapped := b.node.Map[port.Name]
		if alias := b.aliasFor(field, port, mapped, isInput); alias != nil {
			s.ports[port.Name] = scopedKey{alias, isInput}
			continue
		}
		port.Shared = false
		own := b.addSlot(tree, port, s.prefix+port.Name)
		s.ports[port.Name] = scopedKey{own, isInput}
		value := constantOperand(own.initial)
		if isMapped {
			o, err := b.operand(mapped)
			if err != nil {
				b.failWith(field, err)
			}
			value = cmp.Or(b.convert(field, o, own), value)
		}
		if value.constant != nil {
			own.initial = *value.constant
		}
		fillings = append(fillings, filling{own, value})
	}
	for _, name := range slices.Sorted(maps.Keys(b.node.Map)) {
		if !slices.Contains(known, name) && b.part.op != opChooser {
			b.failWith("map."+name, &namedError{"unknown-port", name, fmt.Sprintf("%v has no input or output %q%s", tree.Ref(), name, text.Hint(name, known))})
		}
	}
	if fillings == nil {
		return nil
	}
	at := b.at
	return func(c *Context) {
		for _, f := range fillings {
			v, err := f.slot.fit(f.value.value(c))
			if c.faulted(at) || err != nil {
				v = f.slot.initial
			}
			c.change(f.slot, &v, -1, CauseInput)
		}
	}
}

// aliasFor returns the caller's key that a port stands for, if it is mapped to one of its own type.
func (b *binder) aliasFor(field string, port asset.Key, mapped asset.Param, isInput bool) *slot {
	key, ok := b.keyIn(b.scope, mapped.Key)
	if !ok {
		return nil
	}
	same := key.slot.kind == kindOf(port.Type) && slices.Equal(key.slot.values, port.Values)
	switch {
	case same && isInput:
		return b.access(field, mapped.Key, asset.Reads)
	case same:
		return b.access(field, mapped.Key, asset.ReadsWrites)
	case !isInput:
		b.fail("wrong-type", field, "the output %s is %s, and so must be the key that it is mapped to", port.Name, kindOf(port.Type).wanted())
	}
	return nil
}
