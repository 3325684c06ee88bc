package lab

import (
	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// Coverage says how much of a tree or a machine some runs exercised.
type Coverage struct {
	Asset asset.Ref `json:"asset"`
	// Nodes counts the nodes, services, states and actions that ran.
	Nodes Share `json:"nodes"`
	// Conditions counts those that were both true and false.
	Conditions  Share          `json:"conditions"`
	Observers   Share          `json:"observers"`
	Transitions Share          `json:"transitions"`
	Parts       []PartCoverage `json:"parts"`
}

// Share is so many out of so many.
type Share struct {
	Covered int `json:"covered"`
	Of      int `json:"of"`
}

// PartCoverage is what the runs did with one part, over every use of its asset.
type PartCoverage struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	// Runs counts its entries, or the times that a condition was decided.
	Runs int `json:"runs"`
	// Gaps are what it never did: "ran", "true", "false" or "fired".
	Gaps []string `json:"gaps"`
}

type tally struct{ ran, passed, refused, fired int }

// tallies are by part of an asset.
type tallies map[asset.PartRef]tally

func (ts tallies) add(ref asset.PartRef, t tally) {
	sum := ts[ref]
	ts[ref] = tally{sum.ran + t.ran, sum.passed + t.passed, sum.refused + t.refused, sum.fired + t.fired}
}

func partRef(p *runtime.Part) asset.PartRef {
	return asset.PartRef{Kind: p.Asset.Kind, Name: p.Asset.Name, ID: p.ID}
}

// count notes one event in a program's own tallies.
func (p *program) count(e runtime.Event) {
	switch t := &p.tallies[e.Part]; e.Kind {
	case runtime.EventEntered, runtime.EventService, runtime.EventTransition:
		t.ran++
	case runtime.EventBlocked:
		t.refused++
	case runtime.EventFired:
		t.fired++
	case runtime.EventExited:
		if e.Status() == runtime.Succeeded {
			t.passed++
		} else if e.Status() == runtime.Failed {
			t.refused++
		}
	default:
	}
	if e.Kind == runtime.EventFired && e.Cause == runtime.CauseSelf {
		p.falsified[e.Part] = true
	}
}

// addTo also works out that a condition was true whenever a try got past it.
func (p *program) addTo(all tallies) {
	parts := p.Outline().Parts
	for i := range parts {
		t := p.tallies[i]
		if node := int(parts[i].Node); node > i {
			t.passed = p.tallies[node].ran
			for below := i + 1; below < node; below++ {
				t.passed += p.tallies[below].refused
			}
		}
		if p.falsified[i] {
			t.refused = max(t.refused, 1)
		}
		all.add(partRef(&parts[i]), t)
	}
}

// coverage reports on every tree and machine of the project, also those that no run touched.
func (c *catalogue) coverage(counted tallies) (all []Coverage) {
	for _, a := range c.Project.All() {
		cover := Coverage{Asset: a.Ref()}
		for _, part := range c.list(a.Ref()) {
			t := counted[asset.PartRef{Kind: cover.Asset.Kind, Name: cover.Asset.Name, ID: part.id}]
			// The top node's decorators run only in a subtree.
			if part.kind != kindOther && (part.runs || part.kind == kindCondition && t != tally{}) {
				cover.add(part, t)
			}
		}
		if len(cover.Parts) > 0 {
			all = append(all, cover)
		}
	}
	return all
}

func (c *Coverage) add(part listed, t tally) {
	own := PartCoverage{ID: part.id, Label: part.label, Runs: t.ran}
	need := func(share *Share, counts map[string]int, names ...string) {
		before := len(own.Gaps)
		for _, name := range names {
			if counts[name] == 0 {
				own.Gaps = append(own.Gaps, name)
			}
		}
		if share.Of++; len(own.Gaps) == before {
			share.Covered++
		}
	}
	counts := map[string]int{"ran": t.ran, "true": t.passed, "false": t.refused, "fired": t.fired}
	if part.kind == kindNode {
		need(&c.Nodes, counts, "ran")
	}
	if part.kind == kindCondition || part.asks && t.ran > 0 {
		own.Runs = t.passed + t.refused
		need(&c.Conditions, counts, "true", "false")
	} else if part.asks {
		c.Conditions.Of++
	}
	if part.observes {
		need(&c.Observers, counts, "fired")
	}
	if part.kind == kindTransition {
		counts["fired"] = t.ran
		need(&c.Transitions, counts, "fired")
	}
	c.Parts = append(c.Parts, own)
}
