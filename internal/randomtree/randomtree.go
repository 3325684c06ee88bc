// Package randomtree makes seeded random projects that use every built-in node, for property tests.
package randomtree

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"

	"github.com/espalier-bt/espalier/asset"
)

// Seeds returns how many seeds a test should try: ESPALIER_SEEDS, or else its own number.
func Seeds(usual int) int {
	if n, err := strconv.Atoi(os.Getenv("ESPALIER_SEEDS")); err == nil {
		return n
	}
	return usual
}

// Options leave parts of the language out, or put a test's own type in.
type Options struct {
	// TreesOnly leaves out machines and event roots.
	TreesOnly bool
	// Task is the name of one more type of task, which takes no parameters.
	Task string
	// NoForcedStop leaves forced stops out of the timeline.
	NoForcedStop bool
}

type maker struct {
	*rand.Rand
	Options
	ids int
	// callable are the assets made so far, which later ones may run.
	trees, machines []string
}

// Project returns a project that compiles, with the tree "main" and the scenario "run".
func Project(seed int, options Options) *asset.Project {
	m := &maker{Rand: rand.New(rand.NewPCG(uint64(seed), 7)), Options: options}
	assets := []asset.Asset{&asset.Blackboard{Header: asset.Header{Name: "board"}, Keys: []asset.Key{
		{Name: "a", Type: asset.Bool},
		{Name: "b", Type: asset.Bool},
		{Name: "n", Type: asset.Int},
		{Name: "alarm", Type: asset.Bool, Shared: true},
		{Name: "who", Type: asset.Entity},
		{Name: "crowd", Type: asset.EntityList, Default: json.RawMessage(`["x","y"]`)},
	}}}
	for _, name := range []string{"leaf", "middle"} {
		assets, m.trees = append(assets, m.tree(name, 2)), append(m.trees, name)
		if !m.TreesOnly {
			assets, m.machines = append(assets, m.machine(name+"Machine")), append(m.machines, name+"Machine")
		}
	}
	return asset.NewProject(append(assets, m.tree("main", 3), m.scenario())...)
}

func pick[T any](m *maker, choices ...T) T { return choices[m.IntN(len(choices))] }

func (m *maker) oneIn(n int) bool { return m.IntN(n) == 0 }

func (m *maker) id() string {
	m.ids++
	return fmt.Sprint("p", m.ids)
}

func (m *maker) seconds() float64 { return pick(m, 0, 0.1, 0.2, 0.3, 0.5, 1) }

func (m *maker) expr() string {
	return pick(m, "a", "b", "!a", "a || b", "n > 1", "n % 2 == 0", "alarm", "a && n < 3", "2 / n > 0.7")
}

func (m *maker) event() string { return pick(m, "ping", "pong") }

// part makes a part from a type and pairs of a parameter's name and value.
func (m *maker) part(typeName string, pairs ...any) asset.Part {
	p := asset.Part{ID: m.id(), Type: typeName, Params: asset.Params{}}
	for i := 0; i < len(pairs); i += 2 {
		param, ok := pairs[i+1].(asset.Param)
		if !ok {
			param = asset.Constant(pairs[i+1])
		}
		p.Params[pairs[i].(string)] = param
	}
	return p
}

// instant makes a task that also serves as a service or an action.
func (m *maker) instant() asset.Part {
	return pick(m,
		m.part("Set", "key", pick(m, "a", "b", "alarm"), "value", m.oneIn(2)),
		m.part("Set", "key", "n", "value", asset.Param{Expr: "(n + 1) % 4"}),
		m.part("Log", "text", "here"),
		m.part("SendEvent", "event", m.event(), "to", pick(m, "self", "all")),
		m.part("Clear", "key", "who"),
	)
}

func (m *maker) task() asset.Part {
	if m.Task != "" && m.oneIn(3) {
		return m.part(m.Task)
	}
	return pick(m,
		m.instant(), m.instant(), m.instant(),
		m.part("Wait", "seconds", m.seconds(), "deviation", pick(m, 0, 0.1)),
		m.part("StandIn", "seconds", m.seconds(), "result", pick(m, "succeeded", "failed"), "abortSeconds", pick(m, 0, 0.2)),
		m.part("StandIn", "result", "running", "abortSeconds", pick(m, 0, 0.1, 0.3)),
		m.part("Check", "expr", m.expr()),
		m.part("WaitUntil", "expr", m.expr()),
		m.part("WaitForEvent", "event", m.event()),
		pick(m, m.part("SetCooldown", "tag", "rest", "seconds", m.seconds()), m.part("PickBest", "list", "crowd", "key", "who", "score", "len(item)")),
	)
}

func (m *maker) decorator(underSelector bool) asset.Decorator {
	if m.oneIn(2) {
		return asset.Decorator{Part: pick(m,
			m.part(pick(m, "Invert", "ForceSuccess", "ForceFailure", "Uninterruptible", "Once")),
			m.part("Loop", "count", m.IntN(4), "until", pick(m, "neither", "succeeded", "failed")),
			m.part("TimeLimit", "seconds", m.seconds()),
			pick(m, m.part("Chance"), m.part("Delay", "seconds", m.seconds()), m.part("ConditionalLoop", "expr", m.expr())),
			pick(m, m.part("ForEach", "list", "crowd", "item", "who"), m.part("Claim", "token", "turn", "limit", 2),
				m.part("SetOnAbort", "key", "b", "value", true)),
		)}
	}
	d := asset.Decorator{Invert: m.oneIn(5), Notify: pick(m, "", "", "value"), Aborts: pick(m, "", asset.AbortsSelf), Part: pick(m,
		m.part("Blackboard", "key", pick(m, "a", "b", "n", "alarm")),
		m.part(pick(m, "Expression", "Expression", "When"), "expr", m.expr()),
		m.part("Expression", "expr", m.expr()),
		pick(m, m.part("Cooldown", "seconds", m.seconds()), m.part("TagCooldown", "tag", "rest", "seconds", m.seconds())),
	)}
	if underSelector && !m.oneIn(4) {
		d.Aborts = pick(m, asset.AbortsLowerPriority, asset.AbortsBoth)
	}
	return d
}

func (m *maker) tree(name string, depth int) *asset.Tree {
	t := &asset.Tree{Header: asset.Header{Name: name}, Blackboard: "board"}
	root := asset.Node{Part: m.part(asset.TypeRoot)}
	t.Nodes = append(t.Nodes, root)
	m.node(t, &root, 0, depth, m.composite())
	for !m.TreesOnly && m.oneIn(4) {
		event := asset.Node{X: 1000 * len(t.Nodes), Part: pick(m, m.part(asset.TypeOnEvent, "event", m.event()), m.part(
			pick(m, asset.TypeOnStart, asset.TypeOnStop, asset.TypeOnUpdate, asset.TypeOnFixedUpdate, asset.TypeOnLateUpdate)))}
		t.Nodes = append(t.Nodes, event)
		m.node(t, &event, 0, 0, m.child(1))
	}
	return t
}

func (m *maker) composite() asset.Part {
	return pick(m,
		m.part("Selector", "scope", m.oneIn(4)), m.part("Selector"), m.part("Selector"),
		m.part("Sequence", "scope", m.oneIn(4)), m.part("Sequence"),
		m.part("SimpleParallel", "finish", pick(m, "immediate", "delayed")),
		m.part("Parallel", "succeed", m.IntN(2), "fail", m.IntN(3)),
		m.part(pick(m, "RandomSequence", "RandomSelector", "SequenceWithMemory", "EachFrame")),
		pick(m, m.part("ReactiveSequence"), m.part("ReactiveSelector"), m.part("IfThenElse", "reactive", m.oneIn(2))),
		m.part("UtilitySelector", "interval", pick(m, 0, 0.2)),
	)
}

func (m *maker) child(depth int) asset.Part {
	switch {
	case depth > 0 && m.oneIn(2):
		return m.composite()
	case len(m.machines) > 0 && m.oneIn(8):
		return m.part("RunMachine", "machine", pick(m, m.machines...))
	case len(m.trees) > 0 && m.oneIn(6):
		return pick(m, m.part("RunBehavior", "tree", pick(m, m.trees...)), m.part("RunBehaviorDynamic", "tag", "job", "tree", "leaf"))
	}
	return m.task()
}

func (m *maker) node(t *asset.Tree, parent *asset.Node, ordinal, depth int, part asset.Part) {
	n := asset.Node{Part: part, Parent: parent.ID, X: parent.X + ordinal*200, Y: parent.Y + 200, IgnoreRestartSelf: m.oneIn(4)}
	if parent.Type == "UtilitySelector" {
		n.Score = &asset.Param{Expr: pick(m, "n", "1.5", "a ? 3 : 0")}
	}
	for len(n.Decorators) < 3 && m.oneIn(2) {
		n.Decorators = append(n.Decorators, m.decorator(parent.Type == "Selector" || parent.Type == asset.TypeRoot))
	}
	if m.oneIn(6) {
		interval, onEntry := asset.Constant(m.seconds()), !m.oneIn(3)
		n.Services = []asset.Service{{Part: m.instant(), Interval: &interval, RunOnEntry: &onEntry}}
	}
	t.Nodes = append(t.Nodes, n)
	switch part.Type {
	case "SimpleParallel":
		m.node(t, &n, 0, 0, m.task())
		m.node(t, &n, 1, depth-1, m.child(depth-1))
	case "Selector", "Sequence", "Parallel", "RandomSequence", "RandomSelector", "SequenceWithMemory", "EachFrame",
		"ReactiveSequence", "ReactiveSelector", "IfThenElse", "UtilitySelector":
		for i := range pick(m, 0, 1, 2, 2, 3, 3, 3, 3) {
			m.node(t, &n, i, depth-1, m.child(depth-1))
		}
	}
}

func (m *maker) machine(name string) *asset.Machine {
	machine := &asset.Machine{Header: asset.Header{Name: name}, Blackboard: "board", Remember: m.oneIn(3)}
	for i := range 2 + m.IntN(3) {
		s := asset.State{ID: m.id(), X: 200 * i}
		switch kind := m.IntN(6); {
		case kind == 0 && i > 0:
			s.Final = pick(m, "succeeded", "failed")
		case kind == 1 && len(m.machines) > 0:
			s.Machine = pick(m, m.machines...)
		case kind == 2:
			s.OnUpdate, s.Phase = []asset.Part{m.instant(), m.instant()}, pick(m, "", "", asset.PhaseFixed, asset.PhaseLate)
		case kind > 3:
			s.Tree = pick(m, m.trees...)
		}
		if m.oneIn(3) {
			s.OnEnter, s.OnExit = []asset.Part{m.instant()}, []asset.Part{m.instant()}
		}
		machine.States = append(machine.States, s)
	}
	machine.Initial = machine.States[0].ID
	targets := machine.States
	machine.States = append(machine.States, asset.State{ID: m.id(), Any: true, Y: -200})
	for range 2 + m.IntN(5) {
		after := asset.Constant(m.seconds())
		t := pick(m, asset.Transition{Expr: m.expr()}, asset.Transition{Event: m.event()}, asset.Transition{After: &after},
			asset.Transition{Result: pick(m, "succeeded", "failed", "ended")}, asset.Transition{Expr: m.expr(), After: &after})
		t.ID, t.From, t.To = m.id(), pick(m, machine.States...).ID, pick(m, targets...).ID
		machine.Transitions = append(machine.Transitions, t)
	}
	return machine
}

func (m *maker) scenario() *asset.Scenario {
	seed, count := m.Int64N(1000), 4
	s := &asset.Scenario{
		Header: asset.Header{Name: "run"}, Seed: &seed, Rate: 10, FixedRate: pick(m, 10, 25), Frames: 40, Budget: pick(m, 60, 60, 8),
		Agents: []asset.Group{{Tree: "main", Count: &count, Mode: pick(m, "looped", "looped", "single")}},
	}
	value := func(v any) json.RawMessage { return asset.Constant(v).Value }
	for frame := range s.Frames {
		if m.oneIn(2) {
			continue
		}
		cue := pick(m,
			asset.Cue{Set: asset.Values{pick(m, "a", "b", "alarm"): value(m.oneIn(2))}},
			asset.Cue{Set: asset.Values{"a": value(m.oneIn(2)), "b": value(m.oneIn(2))}},
			asset.Cue{Set: asset.Values{"n": value(m.IntN(4))}},
			asset.Cue{Event: m.event()},
		)
		if m.oneIn(6) {
			cue = pick(m, asset.Cue{Restart: true}, asset.Cue{Stop: "safe"}, asset.Cue{Start: "main"}, asset.Cue{Start: pick(m, append(m.machines, m.trees...)...)},
				asset.Cue{Stop: "forced", Start: "main"}, asset.Cue{Subtrees: map[string]string{"job": pick(m, "leaf", "middle")}})
		}
		if cue.Frame = frame; m.NoForcedStop && cue.Stop == "forced" {
			cue.Stop = "safe"
		}
		if agent := m.IntN(count); m.oneIn(2) {
			cue.Agent = &agent
		}
		s.Timeline = append(s.Timeline, cue)
	}
	return s
}
