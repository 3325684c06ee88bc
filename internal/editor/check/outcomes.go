package check

import (
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// outcomes are the results that a branch can end with. Where it is not sure, a
// check allows both, so that it warns only of what is certain.
type outcomes uint8

const (
	succeeds outcomes = 1 << iota
	fails
	either = succeeds | fails
)

func (t *treeSurvey) ofNode(n *asset.Node, children []outcomes) outcomes {
	switch n.Type {
	case "Sequence", "ReactiveSequence", "SequenceWithMemory":
		return t.ofSeries(n, children, succeeds)
	case "Selector", "ReactiveSelector":
		return t.ofSeries(n, children, fails)
	case "Wait", "Log", "Set", "Clear":
		return succeeds
	case "Finish", "StandIn":
		result, constant := t.given(&n.Part, "result")
		if known, ok := map[string]outcomes{"succeeded": succeeds, "failed": fails, "running": 0}[result]; ok && constant {
			return known
		}
	}
	return either
}

// ofSeries also warns of the first child that a sequence or a selector cannot get to.
func (t *treeSurvey) ofSeries(n *asset.Node, ends []outcomes, goesOn outcomes) (all outcomes) {
	if len(ends) == 0 {
		return either // it fails, but the designer is only beginning it
	}
	children := t.children[n]
	for i, end := range ends {
		all |= end &^ goesOn
		if end&goesOn != 0 {
			continue
		}
		if i+1 < len(children) {
			never := map[outcomes]string{0: "never ends", succeeds: "never fails", fails: "never succeeds"}[end]
			t.warn(t.ref, children[i+1].ID, "unreachable-node", "%s can never be reached, because %s, which comes before it, %s",
				t.quoted(&children[i+1].Part), t.quoted(&children[i].Part), never).Subject = children[i].ID
		}
		return all
	}
	return all | goesOn
}

func (t *treeSurvey) throughStack(n *asset.Node, end outcomes) outcomes {
	canBlock := false
	for i := range slices.Backward(n.Decorators) {
		switch d := &n.Decorators[i]; {
		case d.Disabled, d.Type == "Uninterruptible", d.Type == "SetsCooldown", d.Type == "SetOnAbort":
		case t.isCondition(d):
			end, canBlock = end|fails, true
		case d.Type == "TimeLimit":
			end |= fails
		case d.Type == "Invert":
			end = end&succeeds<<1 | end>>1
		case d.Type == "ForceSuccess":
			end = min(end, 1) * succeeds
		case d.Type == "ForceFailure":
			end = min(end, 1) * fails
		case d.Type == "Loop":
			end = t.throughLoop(d, end, canBlock)
		default:
			end, canBlock = either, true
		}
	}
	return end
}

func (t *treeSurvey) throughLoop(loop *asset.Decorator, end outcomes, canBlock bool) outcomes {
	unset := func(name string) bool {
		value, constant := t.given(&loop.Part, name)
		return constant && (value == "" || value == "0")
	}
	until, constant := t.given(&loop.Part, "until")
	switch {
	case !unset("timeout"):
		return either
	case !unset("count") || !constant || canBlock:
		return end
	}
	return end & map[string]outcomes{"succeeded": succeeds, "failed": fails}[until]
}
