package runtime

import (
	"cmp"
	"io/fs"
	"slices"
	"sync"
	"time"

	"github.com/espalier-bt/espalier/asset"
)

// Options configure a world. The zero value is a good start.
type Options struct {
	// Seed seeds every agent's generator.
	Seed int64
	// Budget is the number of tries that an agent has in a tick; 1,000 by default.
	Budget int
	// Workers is the number of cores that tick agents. It changes no result.
	Workers int
	// FixedRate is the number of fixed steps a second that [World.Tick] makes; 60 by default.
	FixedRate int
	// Game is what [Context.Game] returns.
	Game any
	// Locate says where an entity is. Nodes call it, so it must only read.
	Locate func(Entity) (Vec, bool)
	// AfterPhase is called after the update, each fixed step and the late phase,
	// once their effects are applied: the place for physics and perception.
	AfterPhase func(phase asset.Phase, dt time.Duration)
	// Detail, if given, ticks far agents less often.
	Detail *Detail
}

// World holds agents and ticks them. One goroutine uses it; only [World.Finish]
// may be called from others.
type World struct {
	options  Options
	programs *programCache
	texts    *texts
	// moves lead from the programs before the last reload to those after it.
	moves map[*Program]*move

	// These three run in step, in order of id.
	agents []*Agent
	wake   []int64
	turns  []turn
	// despawned counts the agents that are still in those arrays, but gone.
	despawned int
	nextID    int32
	words     int64
	names     map[Entity]*Agent

	clock
	cursor cursor
	busy   bool
	// sleepless ticks every agent on every frame. Tests set it, to show that sleeping changes nothing.
	sleepless bool

	// contexts has one for each share of the agents; the first is also the host's.
	contexts  []*Context
	crew      crew
	listeners []*func(*Batch)
	breaker   func(*Batch, int) bool
	scheduled []asset.Cue
	// sent counts the frame's events that were delivered, and seen those of the batch that the breaker has seen.
	sent, seen int

	shared map[string]Value
	// Unspread and undelivered are what nodes wrote and sent, for the next frame.
	unspread    []sharedWrite
	undelivered []message
	variants    []string
	tuned       []tuning
	holders     map[uint64]int64

	finishMu sync.Mutex
	finishes []finishing
	closed   bool
}

// NewWorld returns an empty world. Trees are compiled, and cached, when agents first run them.
func NewWorld(project *asset.Project, lib *Library, options Options) *World {
	options.Budget = max(cmp.Or(options.Budget, 1000), 1)
	options.FixedRate = max(cmp.Or(options.FixedRate, 60), 1)
	w := &World{options: options, texts: newTexts(), shared: map[string]Value{}, variants: []string{""}, holders: map[uint64]int64{}}
	w.contexts = []*Context{newContext(w, 0)}
	w.programs = newProgramCache(project, lib, nil)
	w.retune()
	return w
}

// LoadWorld returns an empty world of the assets in a file system, such as an embed.FS.
func LoadWorld(assets fs.FS, lib *Library, options Options) (*World, error) {
	project, problems := asset.Load(assets)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	return NewWorld(project, lib, options), nil
}

// Project returns the assets that the world runs.
func (w *World) Project() *asset.Project { return w.programs.project }

// Library returns the world's node types.
func (w *World) Library() *Library { return w.programs.lib }

// Agents returns the agents in order. The slice is good until one is spawned
// or despawned, and must not be changed.
func (w *World) Agents() []*Agent {
	if w.despawned == 0 {
		return w.agents
	}
	return slices.DeleteFunc(slices.Clone(w.agents), func(a *Agent) bool { return a.gone })
}

// Agent returns the agent with that number, or nil.
func (w *World) Agent(id int) *Agent {
	place, found := id, id >= 0 && id < len(w.agents) && w.agents[id].ID() == id
	if !found {
		place, found = slices.BinarySearchFunc(w.agents, id, func(a *Agent, id int) int { return cmp.Compare(a.ID(), id) })
	}
	if !found || w.agents[place].gone {
		return nil
	}
	return w.agents[place]
}

// Named returns the agent that is that entity, or nil. It is not for nodes.
func (w *World) Named(name Entity) *Agent {
	if w.names == nil {
		w.names = make(map[Entity]*Agent, len(w.agents))
		for _, a := range slices.Backward(w.Agents()) {
			w.names[a.name] = a
		}
	}
	return w.names[name]
}

// visit binds the host's context to an agent.
func (w *World) visit(a *Agent) *Context {
	c := w.contexts[0]
	c.bind(a)
	c.alert = false
	return c
}

// Listen adds a listener for the world's events, until stop is called. With no
// listener, none are made. The listener must not change the world.
func (w *World) Listen(listener func(*Batch)) (stop func()) {
	w.listeners = append(w.listeners, &listener)
	w.setRecording()
	return func() {
		w.listeners = slices.DeleteFunc(slices.Clone(w.listeners), func(l *func(*Batch)) bool { return l == &listener })
		w.setRecording()
	}
}

// SetBreak sets, or with nil clears, a function that is shown the new events,
// from a place in the batch on, after every step that made any. When it returns
// true the tick returns Paused. While it is set, one worker runs.
func (w *World) SetBreak(pause func(b *Batch, from int) bool) {
	w.breaker = pause
	w.seen = len(w.contexts[0].batch.Events)
	w.setRecording()
}

func (w *World) stepwise() bool { return w.breaker != nil || len(w.scheduled) > 0 }

func (w *World) setRecording() {
	for _, c := range w.contexts {
		c.recording = len(w.listeners) > 0 || w.stepwise()
	}
}

// Flush hands the listeners the events of changes made since the last tick or
// pause, which they would otherwise get with the next one.
func (w *World) Flush() { w.flush(w.contexts[0], false) }

func (w *World) flush(c *Context, ends bool) {
	if b := &c.batch; len(b.Events) > 0 || ends {
		b.Frame, b.Time, b.Ends = w.frame, w.Now(), ends
		w.sent += len(b.Events)
		for _, listener := range w.listeners {
			(*listener)(b)
		}
		b.reset()
	}
	w.seen = 0
}

// Close despawns every agent, so that running tasks are told, and lets go of
// all that the world holds. It is not for nodes.
func (w *World) Close() {
	for _, a := range w.Agents() {
		_ = w.Despawn(a) // It fails only inside a node.
	}
	w.compact()
	w.crew.gone.Wait()
	w.finishMu.Lock()
	defer w.finishMu.Unlock()
	w.closed, w.finishes, w.listeners, w.breaker = true, nil, nil, nil
	w.agents, w.wake, w.turns, w.names, w.cursor = nil, nil, nil, nil, cursor{}
	w.texts, w.contexts = newTexts(), []*Context{newContext(w, 0)}
}
