package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"unsafe"

	"github.com/espalier-bt/espalier/asset"
)

// Spawn adds a group of agents, which start on their next tick. They are named
// after the group and numbered from 1 if there are several; in a group with no
// name, after their tree and their own numbers. On an error, none is added.
func (w *World) Spawn(group asset.Group) ([]*Agent, error) {
	if w.busy {
		return nil, errBusy
	}
	if w.closed {
		return nil, errors.New("the world is closed")
	}
	count := 1
	if group.Count != nil {
		count = *group.Count
	}
	if count < 0 || count > MaxAgents-(len(w.agents)-w.despawned) {
		return nil, fmt.Errorf("a world holds from 0 to %d agents", MaxAgents)
	}
	w.deliver()
	template, values, err := w.prepareGroup(group)
	if err != nil {
		return nil, err
	}
	program := template.program
	if w.words+int64(count)*int64(program.words) > MaxAgentBytes/8 {
		return nil, fmt.Errorf("%d agents of %d bytes pass the limit of %d GiB for a world", count, program.words*8, MaxAgentBytes>>30)
	}
	w.words += int64(count) * int64(program.words)
	w.settleShared(program, values)

	first := len(w.agents)
	w.agents, w.wake = slices.Grow(w.agents, count), slices.Grow(w.wake, count)
	for i := range count {
		a := new(Agent)
		*a = template
		a.id = w.nextID
		w.nextID++
		a.random.Seed(mix(uint64(w.options.Seed)), mix(uint64(a.id)+1))
		a.name = agentName(group, count, i, a.id)
		if len(group.Subtrees) > 0 {
			a.more().Subtrees = maps.Clone(group.Subtrees)
		}
		w.add(a, 0)
		c := w.contexts[0]
		c.agent = a
		c.install(program, values)
		c.emitValue(Event{Kind: EventSpawned, Part: -1}, ValueOf(a.name))
		c.announce(CauseNone)
	}
	return slices.Clone(w.agents[first:]), nil
}

func agentName(group asset.Group, count, ordinal int, id int32) Entity {
	switch {
	case group.Name == "":
		return Entity(cmp.Or(group.Tree, group.Machine) + " " + strconv.Itoa(int(id)))
	case count == 1:
		return Entity(group.Name)
	}
	return Entity(group.Name + " " + strconv.Itoa(ordinal+1))
}

func (w *World) add(a *Agent, wake int64) {
	a.world, a.place = w, int32(len(w.agents))
	w.agents, w.wake = append(w.agents, a), append(w.wake, wake)
	if w.options.Detail != nil {
		w.turns = append(w.turns, turn{Last: -1})
	}
	if w.names != nil && w.names[a.name] == nil {
		w.names[a.name] = a
	}
}

// prepareGroup returns what a group's agents have in common.
func (w *World) prepareGroup(group asset.Group) (a Agent, values map[string]Value, err error) {
	a = Agent{fresh: true, asked: true, restless: true}
	ref := asset.Ref{Kind: asset.KindTree, Name: group.Tree}
	if group.Tree == "" {
		ref = asset.Ref{Kind: asset.KindMachine, Name: group.Machine}
	}
	if ref.Name == "" {
		return a, nil, errors.New("the agents need a tree or a machine to run")
	}
	if a.single, err = isSingle(group.Mode); err != nil {
		return a, nil, err
	}
	if a.variant, err = w.variantNumber(group.Variant); err != nil {
		return a, nil, err
	}
	if err = w.offerSubtrees(group.Subtrees); err != nil {
		return a, nil, err
	}
	if a.program, err = w.programs.get(ref, group.Blackboard); err != nil {
		return a, nil, err
	}
	values = map[string]Value{}
	for _, key := range slices.Sorted(maps.Keys(group.Values)) {
		s := a.program.slotByName[key]
		if s == nil {
			return a, nil, fmt.Errorf("values: %v has no key %q", ref, key)
		}
		if values[key], err = parseAs(s.kind, s.values, group.Values[key]); err != nil {
			return a, nil, fmt.Errorf("values: %s: %w", key, err)
		}
	}
	return a, values, nil
}

func isSingle(mode string) (bool, error) {
	if mode != "" && mode != "looped" && mode != "single" {
		return false, fmt.Errorf(`mode %q is neither "looped" nor "single"`, mode)
	}
	return mode == "single", nil
}

// install gives the agent a fresh block, with the values given where they fit.
func (c *Context) install(program *Program, values map[string]Value) {
	a := c.agent
	a.program, a.mem = program, unsafe.Pointer(unsafe.SliceData(make([]uint64, program.words)))
	c.bind(a)
	for _, s := range program.slots {
		v := s.initial
		given, ok := values[s.name]
		if !ok && s.shared {
			given, ok = c.world.shared[s.name]
		}
		if ok {
			if fitted, err := s.fit(given); err == nil {
				v = fitted
			}
		}
		c.store(s, &v)
	}
}

func (c *Context) boardValues() map[string]Value {
	values := make(map[string]Value, len(c.program.slots))
	for _, s := range c.program.slots {
		if s.at < c.program.boardWords {
			values[s.name] = c.read(s)
		}
	}
	return values
}

// Despawn removes an agent at once. Its running tasks are told, but not waited for.
func (w *World) Despawn(a *Agent) error {
	c, err := a.open()
	if errors.Is(err, errGone) {
		return nil
	} else if err != nil {
		return err
	}
	if main := c.lane(0); main.step != stepIdle {
		c.emitRef(EventRequested, -1, 0, CauseDespawn)
		w.busy = true
		c.abort(main, 1, sequelHold, 0)
		w.busy = false
		c.halt()
	}
	c.emit(EventDespawned, -1, Running)
	a.gone, a.fresh, a.extra, a.forcing = true, false, nil, false
	w.wake[a.place] = never
	w.words -= int64(a.program.words)
	w.despawned++
	if w.names[a.name] == a {
		delete(w.names, a.name)
	}
	return nil
}

// compact closes the gaps that despawned agents left.
func (w *World) compact() {
	kept := 0
	for i, a := range w.agents {
		if a.gone {
			continue
		}
		a.place, w.agents[kept], w.wake[kept] = int32(kept), a, w.wake[i]
		if w.turns != nil {
			w.turns[kept] = w.turns[i]
		}
		kept++
	}
	clear(w.agents[kept:])
	w.agents, w.wake, w.despawned = w.agents[:kept], w.wake[:kept], 0
	if w.turns != nil {
		w.turns = w.turns[:kept]
	}
}

// Spawn adds agents once the phase is over. An error is reported as the node's.
func (c *Context) Spawn(group asset.Group) {
	a, program, at := c.agent, c.program, c.at
	c.Defer(func(w *World) {
		if _, err := w.Spawn(group); err != nil && !a.gone && a.program == program {
			host := w.visit(a)
			host.Fail(err.Error())
			host.report(at)
		}
	})
}

// Despawn removes an agent, which may be the node's own, once the phase is over.
func (c *Context) Despawn(a *Agent) {
	c.Defer(func(w *World) { _ = w.Despawn(a) }) // It fails only inside a node.
}

// mix scrambles a number (the finisher of SplitMix64).
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// fraction returns a number from 0 up to 1 that depends only on the seed, the agent, the frame and a salt.
func (w *World) fraction(a *Agent, salt uint64) float64 {
	return float64(mix(mix(mix(uint64(w.options.Seed)^salt)+uint64(a.id))+uint64(w.frame))>>11) / (1 << 53)
}
