package runtime

import "github.com/espalier-bt/espalier/asset"

func addConditions(lib *Library) {
	add := asset.RoleCondition
	addBuiltin[blackboard](lib, add, "Blackboard", "{key} {op} {value}", "Tests a key, by itself or against a value.")
	addBuiltin[compareKeys](lib, add, "CompareKeys", "{a} {op} {b}", "Compares two keys.")
	addBuiltin[expression](lib, add, "Expression", "{expr}", "Tests an expression. As an observer, it watches every key that it names.")
	addBuiltin[when](lib, add, "When", "When {expr}", "An Expression that hands up succeeded when it is false, so that its branch is skipped.")
	addBuiltin[allOf](lib, add, "All", "All of", "True if all the conditions in it are.")
	addBuiltin[anyOf](lib, add, "Any", "Any of", "True if any condition in it is.")
	addBuiltin[chance](lib, add, "Chance", "Chance of {odds}", "True with the odds given. It gives one answer in a frame, and cannot observe.")
}

// testWith makes the part a condition on a boolean operand.
func (b *binder) testWith(o *operand) {
	p := b.part
	p.test = o.boolean
	if t := o.equals; t != nil {
		p.quick, p.quickAt, p.quickWord, p.invert = true, t.at, t.word, t.negate
		p.test = wordOperand(t.at, t.word, false).boolean
	}
}

// testBinary makes the part a comparison.
func (b *binder) testBinary(field, operator string, left, right *operand) {
	negate := operator == "notContains"
	if negate {
		operator = "contains"
	}
	o, err := applyBinary(operator, left, right)
	if err != nil {
		b.fail("wrong-type", field, "%v", err)
		return
	}
	if negate {
		o = o.not()
	}
	b.testWith(o)
}

type blackboard struct {
	Key   Key[Value]   `doc:"The key to test." key:"read"`
	Op    string       `doc:"The test." values:"set,notSet,==,!=,<,<=,>,>=,contains,notContains" default:"set"`
	Value Param[Value] `doc:"What the key is compared with." like:"key"`
}

func (n *blackboard) prepare(b *binder) {
	key, value := slotOperand(n.Key.slot), n.Value.source
	switch {
	case n.Op == "set":
		b.testWith(key.isSet())
	case n.Op == "notSet":
		b.testWith(key.isSet().not())
	case !n.Value.given:
		b.fail("missing-param", "value", "%s needs a value to compare with", n.Op)
	default:
		if same, err := value.to(key.kind, key.values); err == nil && value.constant != nil {
			value = same
		}
		value.raw = nil
		b.testBinary("value", n.Op, key, value)
	}
}

type compareKeys struct {
	A  Key[Value] `doc:"The key on the left." key:"read"`
	Op string     `doc:"The test." values:"==,!=,<,<=,>,>=,contains,notContains" default:"=="`
	B  Key[Value] `doc:"The key on the right." key:"read"`
}

func (n *compareKeys) prepare(b *binder) {
	b.testBinary("b", n.Op, slotOperand(n.A.slot), slotOperand(n.B.slot))
}

type expression struct {
	Expr Param[bool] `doc:"What must be true." expr:"" required:""`
}

func (n *expression) prepare(b *binder) { b.testWith(n.Expr.source) }

type when struct{ expression }

func (n *when) prepare(b *binder) {
	n.expression.prepare(b)
	b.part.refusal = Succeeded
}

type allOf struct{}

func (*allOf) prepare(b *binder) { b.group(false) }

type anyOf struct{}

func (*anyOf) prepare(b *binder) { b.group(true) }

// group makes the part a condition over those in its list, which ends early at the decisive result.
func (b *binder) group(decisive bool) {
	if b.decorator == nil {
		b.fail("wrong-role", "type", "%s can only stand in a stack of decorators", b.source.Type)
		return
	}
	p, at := b.part, b.at
	var members []*part
	for i := range b.decorator.Decorators {
		if member := b.member(&b.decorator.Decorators[i]); member != nil {
			members = append(members, member)
			p.enter, p.reached, p.leave = both(p.enter, member.enter), both(p.reached, member.reached), both(p.leave, member.leave)
			p.until = earlier(p.until, member.until)
			if member.poll > 0 && (p.poll == 0 || member.poll < p.poll) {
				p.poll = member.poll
			}
		}
	}
	p.test = func(c *Context) bool {
		for _, member := range members {
			if c.holds(at, member) == decisive {
				return decisive
			}
		}
		return !decisive
	}
}

// member compiles a condition of a group, which is no part of its own.
func (b *binder) member(d *asset.Decorator) *part {
	if d.Disabled {
		return nil
	}
	inner := &binder{
		compiler: b.compiler, scope: b.scope, source: &d.Part, decorator: d, at: b.at, path: b.scope.prefix + d.ID,
		part: &part{phase: b.part.phase, due: -1},
	}
	t := inner.typeFor("a condition", func(t *nodeType) bool { return t.Role == asset.RoleCondition })
	if t == nil {
		return nil
	}
	if inner.buildCondition(t); inner.part.gate != nil {
		inner.fail("wrong-role", "type", "%s cannot stand in a group; put it in the stack", t.Name)
	}
	b.uses.reads, b.uses.settings = append(b.uses.reads, inner.uses.reads...), append(b.uses.settings, inner.uses.settings...)
	return inner.part
}

func both(first, second func(*Context)) func(*Context) {
	if first == nil {
		return second
	} else if second == nil {
		return first
	}
	return func(c *Context) {
		first(c)
		second(c)
	}
}

// earlier combines two times of change, leaving out one that has passed.
func earlier(first, second func(*Context) int64) func(*Context) int64 {
	if first == nil {
		return second
	} else if second == nil {
		return first
	}
	return func(c *Context) int64 {
		a, b := first(c), second(c)
		if min(a, b) <= c.now {
			return max(a, b)
		}
		return min(a, b)
	}
}

type chance struct {
	Odds Param[float64] `doc:"From 0 (never) to 1 (always)." default:"0.5" min:"0" max:"1"`
}

func (n *chance) prepare(b *binder) {
	if d := b.decorator; d != nil && (d.Aborts.Self() || d.Aborts.LowerPriority()) {
		b.fail("illegal-aborts", "aborts", "Chance cannot observe; put it beside the condition that does")
	}
	b.testOdds(n.Odds.Get)
}

// testOdds makes the part true by chance. It draws nothing from the agent's
// generator, since a condition has no side effects.
func (b *binder) testOdds(odds func(*Context) float64) {
	salt := markOf(b.path)
	b.part.test = func(c *Context) bool { return c.world.fraction(c.agent, salt) < odds(c) }
}
