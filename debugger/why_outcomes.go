package debugger

import (
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// maxSiblings is how many earlier siblings a sentence names.
const maxSiblings = 6

// outcome is how a node's latest try ended, as a clause.
func (x *explainer) outcome(node int32) phrases {
	e := &x.parts[node].outcome
	if e.Kind == runtime.EventBlocked {
		return x.words(node, " was blocked by ", e.Part, x.recast(node))
	}
	return x.words(node, " ", ended(e.Status()), x.recast(node))
}

// recast is " (which “Invert” counts as a success)", where a node's decorators handed up another result than its own.
func (x *explainer) recast(node int32) phrases {
	e := &x.parts[node].outcome
	if e.Kind != runtime.EventBlocked && e.Status() == runtime.Aborted {
		return nil
	}
	own := e.Kind != runtime.EventBlocked && e.Status() == runtime.Succeeded
	succeeded, by := own, none
	for _, d := range slices.Backward(x.program.stack(node)) {
		switch part := &x.program.Parts[d]; {
		case part.Role == asset.RoleCondition, e.Kind == runtime.EventBlocked && d >= e.Part:
		case part.Type == "Invert":
			succeeded, by = !succeeded, d
		case part.Type == "ForceSuccess", part.Type == "ForceFailure":
			succeeded, by = part.Type == "ForceSuccess", d
		default:
			// What any other decorator hands up is not recorded.
			return nil
		}
	}
	switch {
	case by < 0 || succeeded == own:
		return nil
	case succeeded:
		return x.words(" (which ", by, " counts as a success)")
	}
	return x.words(" (which ", by, " counts as a failure)")
}

// outcomes is how several siblings ended, with neighbours that ended alike in one clause.
func (x *explainer) outcomes(nodes []int32) phrases {
	var clauses []phrases
	if more := len(nodes) - maxSiblings; more > 1 {
		clauses, nodes = append(clauses, x.words(fmt.Sprint(more, " others had their turn"))), nodes[more:]
	}
	verb := func(node int32) string {
		switch e := &x.parts[node].outcome; {
		case x.recast(node) != nil:
			return x.program.Parts[node].Path // like no other
		case e.Kind == runtime.EventBlocked:
			return "were blocked"
		case e.Status() == runtime.Aborted:
			return "were aborted"
		default:
			return e.Status().String()
		}
	}
	for len(nodes) > 0 {
		var alike []phrases
		for len(alike) < len(nodes) && verb(nodes[len(alike)]) == verb(nodes[0]) {
			alike = append(alike, x.words(nodes[len(alike)]))
		}
		if len(alike) == 1 {
			clauses = append(clauses, x.outcome(nodes[0]))
		} else {
			clauses = append(clauses, x.words(x.list(alike), " ", verb(nodes[0])))
		}
		nodes = nodes[len(alike):]
	}
	all := clauses[0]
	for _, clause := range clauses[1:] {
		all = x.words(all, ", and then ", clause)
	}
	return all
}
