package runtime

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// stateRule is a compiled state.
type stateRule struct {
	onEnter, onUpdate, onExit []int32
	exits                     []exit
	final                     Status
	fill                      func(*Context)
	// mark tells the state from its machine's others, whatever their order.
	mark uint64
	// These are places in the block: when it was entered, how its tree last
	// ended, and its machine's memory (the state it was last in, the pass of its last transition).
	since, ended, machine int32
}

// exit is a compiled transition.
type exit struct {
	at, target int32
	test       func(*Context) bool
	event      string
	after      *Param[float64]
	// result is what the state's tree must have ended with; Aborted stands for either.
	result Status
	// heard is set in the block once the event has come, and deadline is when "after" has passed.
	heard, deadline int32
	readsWorld      bool
}

func markOf(id string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(id))
	return hash.Sum64() | 1
}

// addMachine adds a machine's states. Below a RunMachine that node is the
// machine; anywhere else a hidden part is.
func (c *compiler) addMachine(s *scope, m *asset.Machine, where site) {
	if c.parts[where.parent].op != opMachine {
		holder := c.newPart(s, &asset.Part{Type: "Machine", Name: m.Name}, asset.RoleRoot, where)
		holder.part.op, holder.part.hidden = opMachine, true
		c.adopt(where.parent, holder.at)
		where.parent = holder.at
		defer c.close(holder)
	}
	machine := c.parts[where.parent]
	machine.scope = true
	memory := c.reserve(s.prefix+"#machine", 2)
	c.checkMachine(m)

	var states []*asset.State
	for i := range m.States {
		if state := &m.States[i]; !state.Disabled && !state.Any {
			states = append(states, state)
		}
	}
	// One state is active at a time, so their order need only be the same for any form of the file.
	slices.SortFunc(states, func(a, b *asset.State) int { return cmp.Compare(a.ID, b.ID) })
	placeOf := map[string]int32{}
	var targets []func()
	where.depth++
	for _, state := range states {
		if !c.roomFor(s, state.ID, where) {
			return
		}
		placeOf[state.ID] = int32(len(c.parts))
		transitions := m.Exits(state.ID)
		if state.Final != "" {
			transitions = nil
		}
		rule := c.addState(s, state, transitions, where, memory)
		targets = append(targets, func() {
			for i := range rule.exits {
				e := &rule.exits[i]
				e.target = placeOf[transitions[i].To]
				c.infos[e.at].Target = e.target
			}
		})
	}
	for _, resolve := range targets {
		resolve()
	}
	initial, ok := placeOf[m.Initial]
	if !ok {
		problem := problemIn(m, "no-initial-state", "", "the machine has no initial state; choose one")
		problem.Field = "initial"
		c.add(problem)
		return
	}
	first, remember := int(c.parts[initial].ordinal), m.Remember
	machine.choose = func(c *Context, _ Turn) (int, Status) {
		for i, state := range machine.children {
			if remember && c.parts[state].modes.mark == *c.word(memory) {
				return i, Running
			}
		}
		return first, Running
	}
}

func (c *compiler) checkMachine(m *asset.Machine) {
	states := map[string]*asset.State{}
	for i := range m.States {
		state := &m.States[i]
		if states[state.ID] != nil {
			c.add(problemIn(m, "duplicate-id", state.ID, "two states have this id; give one another"))
		}
		states[state.ID] = state
	}
	for _, t := range m.Transitions {
		switch to := states[t.To]; {
		case t.Disabled:
		case to == nil || states[t.From] == nil:
			c.add(problemIn(m, "unknown-state", t.ID, "an end of this transition is not a state; wire it again, or delete it"))
		case to.Any:
			c.add(problemIn(m, "bad-transition", t.ID, "a transition cannot lead to Any state; choose a real one"))
		}
	}
}

func (c *compiler) addState(s *scope, state *asset.State, transitions []*asset.Transition, where site, memory int32) *stateRule {
	b := c.newPart(s, &asset.Part{ID: state.ID, Type: "State", Name: cmp.Or(state.Name, state.Tree, state.Machine)}, RoleState, where)
	defer c.close(b)
	c.adopt(where.parent, b.at)
	rule := &stateRule{final: statusNamed(state.Final), mark: markOf(state.ID), since: b.cell(1), ended: b.cell(1), machine: memory}
	p, at := b.part, b.at
	p.op, p.modes, p.scope = opState, rule, true
	p.leave = func(c *Context) { c.runActions(rule.onExit) }
	b.node, where.parent = &asset.Node{Map: state.Map}, at
	b.checkState(state)

	if len(transitions) > 0 {
		b.watchSelf()
		b.timed()
		p.look = func(c *Context) bool { return c.lookAtState(at, rule) }
	}
	for _, t := range transitions {
		if c.roomFor(s, t.ID, where) {
			rule.exits = append(rule.exits, c.addTransition(s, t, where))
		}
	}
	listed := where
	if state.Phase != "" {
		listed.phase = phase(max(slices.Index(phaseNames[:], state.Phase), 0))
	}
	rule.onEnter = c.addActions(s, state.OnEnter, where)
	rule.onUpdate = c.addActions(s, state.OnUpdate, listed)
	rule.onExit = c.addActions(s, state.OnExit, where)
	if len(rule.onUpdate) > 0 {
		update := instant(func(c *Context) Status {
			c.runActions(rule.onUpdate)
			return c.Sleep(0)
		})
		p.start, p.tick, p.tickPhase = update, update, listed.phase
	}

	b.below = where
	if state.Tree != "" {
		rule.fill = b.call("tree", asset.Ref{Kind: asset.KindTree, Name: state.Tree}, b.path+"/")
	} else if state.Machine != "" {
		b.call("machine", asset.Ref{Kind: asset.KindMachine, Name: state.Machine}, b.path+"/")
	}
	if p.first != 0 {
		c.stamp(p.first)
	}
	return rule
}

func (b *binder) checkState(state *asset.State) {
	holds := 0
	for _, has := range []bool{state.Tree != "", state.Machine != "", len(state.OnUpdate) > 0, state.Final != ""} {
		if has {
			holds++
		}
	}
	switch {
	case state.Final != "" && statusNamed(state.Final) == Running:
		b.fail("bad-state", "final", "%q is not a result; use succeeded or failed", state.Final)
	case state.Phase != "" && !slices.Contains(phaseNames[:], state.Phase):
		b.fail("bad-state", "phase", "%q is not a phase; use update, fixed or late", state.Phase)
	case holds > 1:
		b.fail("bad-state", "", "a state holds a tree, a machine or actions for every frame, or else is final; keep one")
	}
}

func (c *compiler) addTransition(s *scope, t *asset.Transition, where site) exit {
	state := where.parent
	b := c.newPart(s, &asset.Part{ID: t.ID, Type: "Transition", Name: cmp.Or(t.Name, transitionLabel(t))}, RoleTransition, where)
	defer c.close(b)
	b.part.node = state
	e := exit{at: b.at, event: t.Event, result: statusNamed(t.Result)}
	memory := c.reserve(c.infos[state].Path+"#"+t.ID, 2)
	e.heard, e.deadline = memory, memory+1
	if t.Result == "ended" {
		e.result = Aborted
	} else if t.Result != "" && e.result == Running {
		b.fail("bad-transition", "result", "%q is not a result; use succeeded, failed or ended", t.Result)
	}
	if t.Expr != "" {
		if o := b.typed(asset.Param{Expr: t.Expr}, &asset.ParamType{Name: "expr", Type: asset.Bool}); o != nil {
			e.test, e.readsWorld = o.boolean, b.uses.world
		}
		c.observe(c.parts[state].watch, &b.uses)
	}
	if t.After != nil {
		e.after = b.number("after", t.After, 0, new(float64))
	}
	if t.Event != "" {
		b.listen(t.Event)
		b.part.hear = func(c *Context, _ Value) {
			if p := &c.parts[state]; c.watching(p) {
				*c.word(memory) = 1
				c.unsettle(p)
			}
		}
	}
	return e
}

func transitionLabel(t *asset.Transition) (label string) {
	add := func(given bool, format string, value any) {
		if given && label != "" {
			label += ", "
		}
		if given {
			label += fmt.Sprintf(format, value)
		}
	}
	add(t.Event != "", "on %s", t.Event)
	add(t.Result != "", "when it has %s", t.Result)
	add(t.After != nil, "after %v s", t.After)
	add(t.Expr != "", "when %s", t.Expr)
	return cmp.Or(label, "at once")
}

func (c *compiler) addActions(s *scope, actions []asset.Part, where site) (list []int32) {
	for i := range actions {
		if actions[i].Disabled || !c.roomFor(s, actions[i].ID, where) {
			continue
		}
		b := c.newPart(s, &actions[i], RoleAction, where)
		b.part.node, b.node = where.parent, &asset.Node{}
		if t := b.typeFor("an action", func(t *nodeType) bool { return t.Role == asset.RoleTask }); t != nil {
			before := c.errors
			if t.build(b); c.errors == before {
				b.listTask()
			}
		}
		c.close(b)
		list = append(list, b.at)
	}
	return list
}
