package runtime

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
	"unsafe"
)

// Agent runs one tree or machine. Its methods are for the world's goroutine,
// between ticks or during a pause; nodes may call those that only read it.
type Agent struct {
	program *Program
	// mem is the block: the agent's keys and node memory.
	mem unsafe.Pointer
	id  int32
	// place is where the agent is in the world's arrays.
	place   int32
	tickets uint32
	// held sums up the observers that were held back at the last look.
	held    uint32
	variant uint16
	// restless is set when more than the running task may need attention.
	restless bool
	// asked is set while requests are queued, and fresh until the first start.
	asked, fresh bool
	single       bool
	// cut is set once a request has aborted an entered top node.
	cut                      bool
	forcing, reloading, gone bool

	random rand.PCG
	world  *World
	extra  *agentExtra
	name   Entity
}

// agentExtra is what few agents need. Snapshots hold it as JSON.
type agentExtra struct {
	Requests []request         `json:",omitempty"`
	Waiting  request           `json:",omitzero"`
	Subtrees map[string]string `json:",omitempty"`
	Forced   map[string]Status `json:",omitempty"`
	Stores   map[string]any    `json:",omitempty"`
}

func (a *Agent) more() *agentExtra {
	if a.extra == nil {
		a.extra = new(agentExtra)
	}
	return a.extra
}

func (a *Agent) block() []uint64 { return unsafe.Slice((*uint64)(a.mem), a.program.words) }

// rouse makes the agent tick in the next frame.
func (a *Agent) rouse() {
	a.restless = true
	a.world.wake[a.place] = 0
}

// ID returns the agent's number. Agents are numbered from 0 as they are
// spawned, and numbers are not used again.
func (a *Agent) ID() int { return int(a.id) }

// Entity returns the agent's name, which is also its id as an entity.
func (a *Agent) Entity() Entity { return a.name }

// Program returns what the agent runs, or ran last.
func (a *Agent) Program() *Program { return a.program }

// Variant returns the name of the agent's variant of the settings, or "".
func (a *Agent) Variant() string { return a.world.variants[a.variant] }

// Running reports whether the agent runs anything, or is about to start.
func (a *Agent) Running() bool {
	main := (*lane)(unsafe.Pointer(&a.block()[a.program.lanesAt]))
	return a.fresh || main.step != stepIdle
}

// Turn reports whether the level of detail gave the agent this frame, and the
// time since the frame that it was given before.
func (a *Agent) Turn() (elapsed time.Duration, now bool) {
	w := a.world
	if w.options.Detail == nil {
		return w.delta, true
	}
	t := &w.turns[a.place]
	return time.Duration(t.Length), t.Last == w.now
}

func (a *Agent) reader() Context {
	return Context{agent: a, program: a.program, parts: a.program.parts, mem: a.mem, world: a.world}
}

// Value returns a key's value, and whether the agent has that key.
func (a *Agent) Value(key string) (Value, bool) {
	s := a.program.slotByName[key]
	if s == nil {
		return Value{}, false
	}
	c := a.reader()
	return c.read(s), true
}

// Active returns the nodes and states that are entered, as places in the program's outline.
func (a *Agent) Active() []int32 {
	c := a.reader()
	return c.activeNodes()
}

func (c *Context) activeNodes() []int32 {
	var active []int32
	for i, info := range c.program.lanes {
		if l := c.lane(int32(i)); l.step != stepIdle {
			for at := c.innermost(l); at >= info.root; at = c.parts[at].parent {
				if p := &c.parts[at]; p.isNode() && !p.hidden {
					active = append(active, at)
				}
			}
		}
	}
	slices.Sort(active)
	return active
}

var (
	errBusy = errors.New("the world is ticking: from inside a node, use the Context")
	errGone = errors.New("the agent was despawned")
)

// open readies an agent for a change from outside.
func (a *Agent) open() (*Context, error) {
	switch {
	case a.world.busy:
		return nil, errBusy
	case a.gone:
		return nil, errGone
	}
	a.world.deliver()
	return a.world.visit(a), nil
}

// Set writes a key from outside. A [Handle] does so without looking it up.
func (a *Agent) Set(key string, v Value) error {
	return a.set(a.program.slotByName[key], key, v, CauseGame)
}

func (a *Agent) set(s *slot, key string, v Value, cause Cause) error {
	if s == nil {
		return fmt.Errorf("%s has no key %q", a.name, key)
	}
	c, err := a.open()
	if err != nil {
		return err
	}
	if v.kind != s.kind || v.kind > kindInt {
		if v, err = s.fit(v); err != nil {
			return err
		}
	}
	if s.shared {
		a.world.spread(sharedWrite{key, v}, cause)
		return nil
	}
	c.change(s, &v, -1, cause)
	c.rouseIfAlert()
	return nil
}

func (c *Context) rouseIfAlert() {
	if c.alert {
		c.agent.rouse()
	}
}

// Start stops what the agent runs, safely, and starts a tree, or else a machine, looped.
func (a *Agent) Start(name string) error {
	r, err := a.world.programs.startRequest(name, "")
	if err != nil {
		return err
	}
	return a.request(r)
}

// Stop aborts what the agent runs, on its next tick.
func (a *Agent) Stop() error { return a.request(request{Cause: CauseStop}) }

// Restart aborts what the agent runs and tries it again, keeping node memory.
func (a *Agent) Restart() error { return a.request(request{Cause: CauseRestart}) }

func (a *Agent) request(r request) error {
	if _, err := a.open(); err != nil {
		return err
	}
	a.ask(r)
	a.rouse()
	return nil
}
