package names

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
)

const (
	tree       = Sort(asset.KindTree)
	machine    = Sort(asset.KindMachine)
	blackboard = Sort(asset.KindBlackboard)
)

func (w *walker) walk(a asset.Asset) {
	w.enter("", a.Ref().String())
	switch a := a.(type) {
	case *asset.Tree:
		w.name("blackboard", blackboard, &a.Blackboard)
		w.keys(a.Inputs, Key)
		w.keys(a.Outputs, Key)
		for i := range a.Nodes {
			w.node(&a.Nodes[i])
		}
	case *asset.Machine:
		w.machine(a)
	case *asset.Blackboard:
		w.name("parent", blackboard, &a.Parent)
		w.keys(a.Keys, Key)
	case *asset.Settings:
		w.keys(a.Settings, Setting)
		for i := range a.Variants {
			v := &a.Variants[i]
			w.enter(v.Name, "variant "+v.Name)
			w.values("values", v.Values, Setting)
			assign(&v.Name, w.use(Target{Kind: Variant, Name: v.Name}, Declares))
		}
	case *asset.Types:
		for i := range a.Types {
			w.nodeType(&a.Types[i])
		}
	case *asset.Scenario:
		w.scenario(a)
	}
}

func (w *walker) keys(keys []asset.Key, sort Sort) {
	for i := range keys {
		k := &keys[i]
		w.enter(k.Name, k.Name)
		self := Declared{k, w.asset}
		w.options(self, k.Values)
		w.field = "default"
		if renamed := w.constant(k.Default, self); !sameJSON(renamed, k.Default) {
			k.Default = renamed
		}
		target := Target{Kind: sort, Name: k.Name}
		if sort == Key {
			target.Owner = w.asset
		}
		assign(&k.Name, w.use(target, Declares))
	}
}

func (w *walker) options(of Declared, values []string) {
	for i := range values {
		assign(&values[i], w.enumValue(of, values[i], Declares))
	}
}

func sameJSON(a, b json.RawMessage) bool { return string(a) == string(b) }

func (w *walker) constant(raw json.RawMessage, of Declared) json.RawMessage {
	return w.param(asset.Param{Value: raw}, meaning{result: of}).Value
}

// values visits the values given to keys or to settings.
func (w *walker) values(field string, values asset.Values, sort Sort) {
	w.field = field
	entries(values, sameJSON, func(name string, value json.RawMessage) (string, json.RawMessage) {
		if sort == Setting {
			return w.use(Target{Kind: Setting, Name: name}, asset.Writes), w.constant(value, w.Settings()[name])
		}
		return w.key(name, asset.Writes), w.constant(value, w.scope.Key(name))
	})
}

func (w *walker) machine(m *asset.Machine) {
	w.name("blackboard", blackboard, &m.Blackboard)
	for i := range m.States {
		s := &m.States[i]
		w.enter(s.ID, "state "+StateLabel(s))
		w.mapping(s.Map, s.Tree)
		w.name("tree", tree, &s.Tree)
		w.name("machine", machine, &s.Machine)
		for action := range s.Actions() {
			w.visitPart(action)
		}
	}
	for i := range m.Transitions {
		t := &m.Transitions[i]
		w.enter(t.ID, cmp.Or(t.Name, strings.TrimSpace("transition "+cmp.Or(t.Expr, t.Event))))
		w.field = "expr"
		assign(&t.Expr, w.expression(t.Expr, Declared{}))
		w.name("event", Event, &t.Event)
		w.optional("after", t.After)
	}
}

// StateLabel returns what a state is called on the canvas.
func StateLabel(s *asset.State) string {
	if s.Any {
		return cmp.Or(s.Name, "Any state")
	}
	return cmp.Or(s.Name, s.Tree, s.Machine, s.ID)
}

func (w *walker) nodeType(t *asset.NodeType) {
	w.enter(t.Name, "node type "+t.Name)
	param := func(name string) string { return w.use(Target{Kind: Param, Name: name, Of: t.Name}, Declares) }
	if t.StandIn != nil {
		w.field = "standIn"
		entries(t.StandIn.Writes, same, func(name string, p asset.Param) (string, asset.Param) {
			if paramAt(t, name) >= 0 {
				return param(name), w.param(p, meaning{})
			}
			return w.key(name, asset.Writes), w.param(p, meaning{})
		})
	}
	for i := range t.Params {
		p := &t.Params[i]
		if self := optionsOf(t, p); self.Key != nil {
			w.options(self, p.Values)
			if renamed := w.constant(p.Default, self); p.Key == "" && !sameJSON(renamed, p.Default) {
				p.Default = renamed
			}
		}
		assign(&p.Like, param(p.Like))
		if renamed := param(p.Name); renamed != p.Name {
			t.Label = strings.ReplaceAll(t.Label, "{"+p.Name+"}", "{"+renamed+"}")
			p.Name = renamed
		}
	}
	assign(&t.Name, w.use(Target{Kind: Type, Name: t.Name}, Declares))
}

func (w *walker) subtrees(byTag map[string]string) {
	entries(byTag, func(a, b string) bool { return a == b }, func(tag, name string) (string, string) {
		w.name("subtrees", tree, &name)
		return tag, name
	})
}

// forced visits the trees that paths name where they pass through a dynamic subtree, as in node:tree/part.
func (w *walker) forced(byPath map[string]string) {
	entries(byPath, func(a, b string) bool { return a == b }, func(path, result string) (string, string) {
		steps := strings.Split(path, "/")
		for i, step := range steps[:len(steps)-1] {
			if node, name, dynamic := strings.Cut(step, ":"); dynamic {
				w.name("force", tree, &name)
				steps[i] = node + ":" + name
			}
		}
		return strings.Join(steps, "/"), result
	})
}

func (w *walker) scenario(s *asset.Scenario) {
	original := &asset.Scenario{Header: s.Header, Agents: slices.Clone(s.Agents)}
	for i := range s.Agents {
		g := &s.Agents[i]
		w.enter("", cmp.Or(g.Name, fmt.Sprint("agent group ", i+1)))
		w.scope = w.Layers(keysOf(g))
		w.values("values", g.Values, Key)
		w.name("tree", tree, &g.Tree)
		w.name("machine", machine, &g.Machine)
		w.name("blackboard", blackboard, &g.Blackboard)
		w.name("variant", Variant, &g.Variant)
		w.subtrees(g.Subtrees)
	}
	for i := range s.Timeline {
		c := &s.Timeline[i]
		w.enter("", fmt.Sprint("timeline, frame ", c.Frame))
		if len(c.Set) > 0 {
			w.scope = w.agentLayers(original, c.Agent)
			w.values("set", c.Set, Key)
		}
		w.values("tune", c.Tune, Setting)
		w.name("start", Sort(w.Started(c.Start).Kind), &c.Start)
		w.name("event", Event, &c.Event)
		w.name("variant", Variant, &c.Variant)
		w.subtrees(c.Subtrees)
		w.forced(c.Force)
	}
	for i := range s.Expect {
		e := &s.Expect[i]
		w.enter(e.ID, cmp.Or(e.Comment, "expectation"))
		w.scope, w.field = w.agentLayers(original, e.Agent), "expr"
		assign(&e.Expr, w.expression(e.Expr, Declared{}))
		for j := range e.Parts {
			w.name("parts", Sort(e.Parts[j].Kind), &e.Parts[j].Name)
		}
	}
}
