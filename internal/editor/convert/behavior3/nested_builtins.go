package behavior3

import (
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// nestedLoops are the nested forks' loops, with the result that ends each.
var nestedLoops = map[string]string{"Repeat": "failed", "RetryUntilSuccess": "succeeded", "RetryUntilFailure": "failed"}

// nestedBuiltin makes the node for a built-in that only the nested forks have, or returns nil.
func (b *builder) nestedBuiltin(s *site) *draft.Node {
	if _, fromVariable := s.params["input1"]; fromVariable {
		return nil // its time, count or text is not known here
	}
	switch children := len(s.children()); {
	case s.Name == "IfElse" && (children == 2 || children == 3):
		return b.composite(s, "IfThenElse", nil)
	case s.Name == "Log" && children == 0:
		if message, ok := s.params["message"].Text(); ok {
			delete(s.params, "message")
			delete(s.params, "level")
			return s.Task("Log", draft.Params("text", message))
		}
	case s.Name == "Wait" && children == 0:
		if seconds, ok := b.nestedTime(s); ok {
			return s.Task("Wait", draft.Params("seconds", seconds))
		}
	case children != 1:
	case s.Name == "Timeout":
		if seconds, ok := b.nestedTime(s); ok {
			return b.wrap(s, "TimeLimit", draft.Params("seconds", seconds))
		}
	case s.Name == "Once": // it succeeds the first time, whatever its child does
		n := b.wrap(s, "Once", draft.Params("then", "failed"))
		n.Decorators = slices.Insert(n.Decorators, 1, b.Decorator("ForceSuccess", nil))
		s.Part = &n.Decorators[0].Part
		return n
	case nestedLoops[s.Name] != "":
		return b.nestedLoop(s)
	}
	return nil
}

func (b *builder) nestedTime(s *site) (asset.Param, bool) {
	seconds, _ := b.number(s, "time")
	if !draft.IsNumber(draft.TypeOf(seconds.Value)) || seconds.Value[0] == '-' {
		return seconds, false
	}
	s.Note(draft.Approximated, "its time is taken to be in seconds")
	return seconds, true
}

func (b *builder) nestedLoop(s *site) *draft.Node {
	params := draft.Params("until", nestedLoops[s.Name])
	if count, given := b.number(s, "count"); given {
		if draft.TypeOf(count.Value) != asset.Int || count.Value[0] == '-' || count.Value[0] == '0' {
			return nil
		}
		params["count"] = count
	}
	n := b.wrap(s, "Loop", params)
	if s.Name == "RetryUntilFailure" { // the failure is what it hopes for
		s.Part = &n.Wrap(b.Decorator("Invert", nil)).Decorators[1].Part
	}
	return n
}
