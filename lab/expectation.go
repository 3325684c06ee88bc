package lab

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/names"
	"github.com/espalier-bt/espalier/internal/text"
)

// The types of expectation.
const (
	entered    = "entered"
	never      = "never"
	order      = "order"
	result     = "result"
	always     = "always"
	eventually = "eventually"
	figure     = "figure"
)

// catalogue names the parts of a project's trees and machines.
type catalogue struct {
	*names.Index
	parts map[asset.Ref][]listed
}

// listed is a part of an asset, as coverage and expectations see it.
type listed struct {
	id, label string
	kind      partKind
	// runs is false for a part that is disabled or loose.
	runs, observes bool
	// asks is set for a condition that stands alone as a task.
	asks bool
}

type partKind uint8

const (
	kindOther partKind = iota
	kindNode           // also a state, an action or a service
	kindCondition
	kindTransition
)

func newCatalogue(x *names.Index) *catalogue { return &catalogue{x, make(map[asset.Ref][]listed)} }

func (c *catalogue) list(ref asset.Ref) []listed {
	parts, known := c.parts[ref]
	if known {
		return parts
	}
	switch a := c.Project.Get(ref).(type) {
	case *asset.Tree:
		for _, row := range a.Outline() {
			part := listed{id: row.ID, label: c.Label(row.Part), kind: kindNode, runs: row.Index != asset.NoIndex}
			isCondition := c.Types[row.Type] != nil && c.Types[row.Type].Role == asset.RoleCondition
			switch d := row.Decorator; {
			case d == nil:
				part.asks = isCondition || row.Type == "Check"
			case isCondition:
				part.kind, part.observes = kindCondition, d.Aborts.Self() || d.Aborts.LowerPriority()
			default:
				part.kind = kindOther
			}
			parts = append(parts, part)
		}
	case *asset.Machine:
		parts = c.listMachine(a)
	}
	c.parts[ref] = parts
	return parts
}

func (c *catalogue) listMachine(m *asset.Machine) (parts []listed) {
	states := make(map[string]*asset.State)
	for i := range m.States {
		s := &m.States[i]
		states[s.ID] = s
		parts = append(parts, listed{id: s.ID, label: names.StateLabel(s), kind: kindNode, runs: !s.Disabled && !s.Any})
		for action := range s.Actions() {
			parts = append(parts, listed{id: action.ID, label: c.Label(action), kind: kindNode, runs: !s.Disabled && !action.Disabled})
		}
	}
	for _, t := range m.Transitions {
		if from, to := states[t.From], states[t.To]; from != nil && to != nil {
			label := t.Name
			if label == "" {
				label = names.StateLabel(from) + " → " + names.StateLabel(to)
			}
			parts = append(parts, listed{id: t.ID, label: label, kind: kindTransition, runs: !t.Disabled && !from.Disabled && !to.Disabled})
		}
	}
	return parts
}

func (c *catalogue) find(ref asset.PartRef) (listed, bool) {
	parts := c.list(asset.Ref{Kind: ref.Kind, Name: ref.Name})
	if i := slices.IndexFunc(parts, func(p listed) bool { return p.id == ref.ID }); i >= 0 {
		return parts[i], true
	}
	return listed{label: ref.ID}, false
}

func (c *catalogue) quoted(ref asset.PartRef) string {
	part, _ := c.find(ref)
	return "“" + part.label + "”"
}

func number(f float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(f, 'g', 6, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// sentence says an expectation in words.
func (c *catalogue) sentence(e *asset.Expectation, agents agentNames) string {
	var parts []string
	for _, ref := range e.Parts {
		parts = append(parts, c.quoted(ref))
	}
	subject := strings.Join(parts, ", then ")
	said := map[string]string{
		entered: subject + " is entered", never: subject + " is never entered", order: subject + " are entered in that order",
		result: subject + " ends as " + e.Result, always: e.Expr + " is always true", eventually: e.Expr + " becomes true",
	}[e.Type]
	switch {
	case e.Type == figure && e.Min != nil && e.Max != nil && *e.Min == *e.Max:
		return e.Figure + " is " + number(*e.Min)
	case e.Type == figure && e.Min != nil && e.Max != nil:
		return e.Figure + " is from " + number(*e.Min) + " to " + number(*e.Max)
	case e.Type == figure && e.Min != nil:
		return e.Figure + " is at least " + number(*e.Min)
	case e.Type == figure && e.Max != nil:
		return e.Figure + " is at most " + number(*e.Max)
	case e.Within > 0 && (e.Type == never || e.Type == always):
		said += " in the first " + number(e.Within) + " s"
	case e.Within > 0:
		said += " within " + number(e.Within) + " s"
	}
	switch {
	case e.Agent != nil:
		said += ", for " + agents.of(*e.Agent)
	case e.Who == "any":
		said += ", for some agent"
	}
	return said
}

// fault says which field of an expectation is wrong and how, as far as can be told without running it.
func (c *catalogue) fault(e *asset.Expectation) (field, message string) {
	types := []string{entered, never, order, result, always, eventually, figure}
	onParts := slices.Contains(types[:4], e.Type)
	switch {
	case !slices.Contains(types, e.Type):
		return "type", fmt.Sprintf("%q is not a type of expectation (%s)%s", e.Type, strings.Join(types, ", "), text.Hint(e.Type, types))
	case e.Who != "" && e.Who != "all" && e.Who != "any":
		return "who", `this must be "all" or "any"`
	case e.Agent != nil && *e.Agent < 0:
		return "agent", "agents are numbered from 0"
	case e.Within < 0:
		return "within", "a time cannot be negative"
	case e.Type == order && len(e.Parts) < 2:
		return "parts", "an order needs two or more nodes or states"
	case onParts && e.Type != order && len(e.Parts) != 1:
		return "parts", "choose one node or state"
	case e.Type == result && !slices.Contains([]string{"succeeded", "failed", "aborted"}, e.Result):
		return "result", `this must be "succeeded", "failed" or "aborted"`
	case (e.Type == always || e.Type == eventually) && strings.TrimSpace(e.Expr) == "":
		return "expr", "enter an expression"
	case e.Type == figure && e.Figure == "":
		return "figure", "choose a figure"
	case e.Type == figure && e.Min == nil && e.Max == nil:
		return "max", "give a least value, a greatest, or both"
	case e.Type == figure && e.Min != nil && e.Max != nil && *e.Min > *e.Max:
		return "max", "the greatest value is below the least"
	}
	for _, ref := range e.Parts {
		switch part, found := c.find(ref); {
		case !onParts:
		case !found:
			return "parts", fmt.Sprintf("%s %s has no part %q any more; choose another, or remove this expectation", ref.Kind, ref.Name, ref.ID)
		case part.kind != kindNode && part.kind != kindTransition:
			return "parts", c.quoted(ref) + " is a decorator; choose its node"
		}
	}
	return "", ""
}
