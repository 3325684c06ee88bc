package runtime

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/asset"
)

const (
	worldMagic = "ESPW"
	agentMagic = "ESPA"
)

var errMidFrame = errors.New("a snapshot is taken between frames")

// Snapshot saves the world and its agents as versioned bytes, between frames.
// The game's own state is not in it.
func (w *World) Snapshot() ([]byte, error) {
	if w.cursor.inFrame || w.busy {
		return nil, errMidFrame
	}
	w.applyEffects()
	e := newEncoder(worldMagic)
	e.numbers(int64(w.frame), w.now, int64(w.pass), w.fixedSteps, int64(w.delta), int64(w.nextID), w.options.Seed)
	e.json(w.programs.offers)
	e.json(w.variants)
	w.finishMu.Lock()
	e.json(w.finishes)
	w.finishMu.Unlock()
	writeEach(e, slices.Sorted(maps.Keys(w.shared)), func(name string) { e.named(name, w.shared[name]) })
	writeEach(e, w.unspread, func(write sharedWrite) { e.named(write.name, write.value) })
	writeEach(e, w.tuned, func(t tuning) {
		e.text(t.variant)
		e.named(t.name, t.value)
	})
	writeEach(e, w.undelivered, func(m message) {
		e.named(m.name, m.payload)
		e.text(string(m.to))
		e.numbers(int64(m.from))
	})
	writeEach(e, w.Agents(), e.agent)
	return e.finish()
}

// Restore replaces the world's state with a snapshot's. The world must run the
// same trees; their parameters may differ. Agents whose numbers are in the
// snapshot keep their identity. On an error nothing changes. Listeners get one
// empty batch marked Restored; one that follows the world then calls [World.Restate].
func (w *World) Restore(snapshot []byte) error {
	if w.busy {
		return errBusy
	}
	d := newDecoder(snapshot, worldMagic, "a world")
	next := &World{options: w.options, texts: newTexts(), shared: map[string]Value{}}
	next.clock = clock{frame: int(d.number()), now: d.number(), pass: uint64(d.number()), fixedSteps: d.number(), delta: time.Duration(d.number())}
	next.nextID, next.options.Seed = int32(d.number()), d.number()
	var offers map[string][]string
	d.json(&offers)
	d.json(&next.variants)
	d.json(&next.finishes)
	if len(next.variants) == 0 || next.frame < 0 || next.now < 0 {
		d.damaged()
	}
	next.programs = w.programs
	if !maps.EqualFunc(offers, w.programs.offers, slices.Equal) {
		next.programs = newProgramCache(w.Project(), w.Library(), w.programs)
		next.programs.offers = map[string][]string{}
		maps.Copy(next.programs.offers, offers)
	}
	d.each(func() {
		name, v := d.named()
		next.shared[name] = v
	})
	d.each(func() {
		name, v := d.named()
		next.noteShared(sharedWrite{name, v})
	})
	d.each(func() {
		variant := d.text()
		name, v := d.named()
		next.tuned = append(next.tuned, tuning{variant, name, v})
	})
	d.each(func() {
		name, payload := d.named()
		next.undelivered = append(next.undelivered, message{name, payload, Entity(d.text()), int32(d.number())})
	})
	d.each(func() {
		saved := d.agent(next)
		if last := len(next.agents) - 1; d.err != nil || saved.id < 0 || saved.id >= next.nextID || last >= 0 && saved.id <= next.agents[last].id {
			d.damaged()
			return
		}
		next.add(saved.Agent, saved.wake)
		next.words += int64(saved.program.words)
		if next.turns != nil {
			next.turns[saved.place] = saved.turn
		}
	})
	if d.err == nil {
		w.become(next)
	}
	return d.err
}

// become takes over the state of a world that was read from a snapshot.
func (w *World) become(next *World) {
	kept := make([]*Agent, len(next.agents))
	for place, a := range next.agents {
		kept[place] = w.Agent(a.ID())
	}
	for _, a := range w.agents {
		a.gone = true
	}
	for place, a := range next.agents {
		if a.world = w; kept[place] != nil {
			*kept[place], next.agents[place] = *a, kept[place]
		}
	}
	w.options.Seed, w.programs, w.texts, w.clock = next.options.Seed, next.programs, next.texts, next.clock
	w.agents, w.wake, w.turns, w.nextID, w.words = next.agents, next.wake, next.turns, next.nextID, next.words
	w.shared, w.unspread, w.undelivered, w.variants, w.tuned = next.shared, next.unspread, next.undelivered, next.variants, next.tuned
	w.despawned, w.names, w.cursor, w.sent, w.seen, w.scheduled = 0, nil, cursor{}, 0, 0, nil
	w.finishMu.Lock()
	w.finishes = next.finishes
	w.finishMu.Unlock()
	w.contexts = []*Context{newContext(w, 0)}
	w.contexts[0].now = w.now
	w.setRecording()
	w.retune()
	w.countHolders()
	for _, listener := range w.listeners {
		(*listener)(&Batch{Frame: w.frame, Time: w.Now(), Restored: true})
	}
}

// Snapshot saves one agent as versioned bytes, between frames. Its timers are
// on the world's clock, so it belongs to a world at that time or later.
func (a *Agent) Snapshot() ([]byte, error) {
	if a.world.cursor.inFrame || a.world.busy {
		return nil, errMidFrame
	}
	e := newEncoder(agentMagic)
	e.agent(a)
	return e.finish()
}

// Restore replaces the agent's keys and node memory with a snapshot's, telling
// no node. The agent keeps its number and name, and shared keys keep the
// world's values. On an error nothing changes.
func (a *Agent) Restore(snapshot []byte) error {
	w := a.world
	if w.cursor.inFrame {
		return errMidFrame
	}
	if _, err := a.open(); err != nil {
		return err
	}
	d := newDecoder(snapshot, agentMagic, "an agent")
	saved := d.agent(w)
	if d.err != nil {
		return d.err
	}
	w.words += int64(saved.program.words - a.program.words)
	saved.id, saved.place, saved.name, saved.world = a.id, a.place, a.name, w
	*a = *saved.Agent
	c := w.visit(a)
	c.announce(CauseReload)
	c.restateRun()
	for _, s := range a.program.slots {
		if v, err := s.fit(w.shared[s.name]); s.shared && err == nil {
			c.change(s, &v, -1, CauseShared)
		}
	}
	c.outbox.claimed = true
	a.rouse()
	return nil
}

func (e *encoder) agent(a *Agent) {
	if a.reloading && e.err == nil {
		e.err = fmt.Errorf("%s is waiting for an abort before it takes an edited tree; take the snapshot once it has", a.name)
	}
	p := a.program
	if e.numbers(int64(boolBits(p != e.program))); p != e.program {
		e.program = p
		for _, text := range []string{string(p.outline.Asset.Kind), p.outline.Asset.Name, p.outline.Blackboard} {
			e.text(text)
		}
		e.numbers(int64(p.shape))
	}
	var t turn
	if a.world.turns != nil {
		t = a.world.turns[a.place]
	}
	flags := boolBits(a.fresh) | boolBits(a.single)<<1 | boolBits(a.cut)<<2
	e.numbers(int64(a.id), int64(a.tickets), int64(a.held), int64(flags), a.world.wake[a.place], t.Last, t.Length, t.Next)
	e.text(string(a.name))
	e.text(a.Variant())
	e.scratch, _ = a.random.AppendBinary(e.scratch[:0]) // It cannot fail.
	e.bytes(e.scratch)
	if a.extra == nil {
		e.text("")
	} else {
		e.json(a.extra)
	}
	// Handles are written as their texts, so that their numbers leave no mark.
	handles := p.handles
	for at, word := range a.block() {
		if len(handles) > 0 && int(handles[0]) == at {
			handles = handles[1:]
			e.text(a.world.texts.text(word))
		} else {
			e.numbers(int64(word))
		}
	}
}

type savedAgent struct {
	*Agent
	wake int64
	turn turn
}

func (d *decoder) agent(w *World) savedAgent {
	if d.number() != 0 {
		d.readProgram(w)
	}
	if d.program == nil || d.err != nil {
		d.damaged()
		return savedAgent{Agent: new(Agent)}
	}
	a := &Agent{program: d.program, world: w, id: int32(d.number()), tickets: uint32(d.number()), held: uint32(d.number()), restless: true}
	flags := d.number()
	a.fresh, a.single, a.cut = flags&1 != 0, flags&2 != 0, flags&4 != 0
	saved := savedAgent{a, d.number(), turn{d.number(), d.number(), d.number()}}
	a.name = Entity(d.text())
	if variant := d.text(); slices.Contains(w.variants, variant) {
		a.variant = uint16(slices.Index(w.variants, variant))
	} else if number, err := w.variantNumber(variant); err != nil {
		d.fail(err)
	} else {
		a.variant = number
	}
	if a.random.UnmarshalBinary(d.bytes()) != nil {
		d.damaged()
	}
	d.readExtra(a)
	d.readBlock(a)
	return saved
}

func (d *decoder) readProgram(w *World) {
	ref := asset.Ref{Kind: asset.Kind(d.text()), Name: d.text()}
	blackboard, shape := d.text(), uint64(d.number())
	if d.err != nil {
		return
	}
	program, err := w.programs.get(ref, blackboard)
	if err != nil {
		d.fail(fmt.Errorf("the snapshot needs %v: %w", ref, err))
	} else if program.shape != shape {
		d.fail(fmt.Errorf("the snapshot is of a different version of %v: its nodes or keys have changed. Restore it with the assets that it was taken with, then reload", ref))
	}
	d.program = program
}

func (d *decoder) readExtra(a *Agent) {
	a.asked = a.fresh
	raw := d.bytes()
	if len(raw) == 0 {
		return
	}
	var extra struct {
		agentExtra
		Stores map[string]json.RawMessage
	}
	if json.Unmarshal(raw, &extra) != nil {
		d.damaged()
	}
	a.extra = &extra.agentExtra
	for key, value := range extra.Stores {
		put(&a.extra.Stores, key, any(value))
	}
	maps.DeleteFunc(extra.Forced, func(_ string, s Status) bool { return s != Succeeded && s != Failed })
	a.asked, a.forcing = a.fresh || len(extra.Requests) > 0, len(extra.Forced) > 0
}
