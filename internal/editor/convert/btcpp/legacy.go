package btcpp

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// successors are what version 4 has in place of the names that it dropped.
var successors = map[string]string{
	"SequenceStar": "SequenceWithMemory", "FallbackStar": "Fallback", "SubTreePlus": "SubTree", "inverter": "Inverter",
	"RetryUntilSuccesful": "RetryUntilSuccessful", // as version 3 spelled it
	"BlackboardCheckInt":  "Precondition", "BlackboardCheckDouble": "Precondition",
	"BlackboardCheckString": "Precondition", "BlackboardCheckBool": "Precondition",
}

var portSuccessors = map[string]string{
	"threshold": "success_count", "success_threshold": "success_count", "failure_threshold": "failure_count",
	"__shared_blackboard": "_autoremap", "__autoremap": "_autoremap",
}

// upgrade reports what version 4 would read differently in an element that is
// as it came. If the writer is upgrading, it returns the element respelled.
func (w *treeWriter) upgrade(x *exported, e *element) *element {
	at := draft.Place{Tree: w.tree.Name, Part: x.part.ID}
	note := func(old, now string) {
		if w.upgrading {
			w.Note(draft.Changed, at, old, "is from version 3, and became %s", now)
		} else {
			w.Note(draft.Approximated, at, old, "is written as it came, from version 3; version 4 has %s, which `espalier convert --to %s` writes", now, Upgraded)
		}
	}
	isOwn := !strings.Contains(x.part.Type, ".") || x.Tag == "SubTree"
	next := &element{Tag: e.Tag, Text: e.Text, Children: e.Children, comment: e.comment}
	for _, a := range e.Attrs {
		name, value := a[0], a[1]
		if successor := portSuccessors[name]; successor != "" && (isCommon(name) || x.Tag == "Parallel") {
			note(name, successor)
			name = successor
		}
		if bare := value != "" && !isKeyPort(value) && isKeyPort(x.Attrs.get(name)); !isCommon(name) && (bare || isKeyPort(value) && value[0] == '$') {
			note("a key without braces, or ${key}", "{key}")
			if value = strings.TrimPrefix(value, "$"); bare {
				value = "{" + value + "}"
			}
		}
		next.Attrs.set(name, value)
	}
	if e.Attrs.has("threshold") && x.Tag == "Parallel" {
		next.Attrs.set("failure_count", x.Attrs.get("failure_count"))
	}
	if old := typeName(e.Tag, e.Attrs); isOwn && successors[old] != "" {
		note(old, successors[old])
		next.Tag = successors[old]
		next.Attrs = slices.DeleteFunc(next.Attrs, func(a [2]string) bool {
			return a[0] == "ID" && old != e.Tag || next.Tag == "Precondition" && !isCommon(a[0])
		})
		if next.Tag == "Precondition" {
			next.Attrs = append(next.Attrs, ports(x.element)...)
		}
	}
	if x.Tag == "SubTree" && next.Tag != "SubTree" && !next.Attrs.has("ID") {
		note("a tree's ID as an element", "<SubTree>")
		next.Tag, next.Attrs = "SubTree", slices.Insert(next.Attrs, 0, [2]string{"ID", next.Tag})
	}
	if remaps := x.origin.Remaps; x.Tag == "SubTree" && remaps != nil {
		note("<remap>", "an attribute")
		unfoldRemaps(e, remaps)
		if w.upgrading && slices.ContainsFunc(remaps, func(r remap) bool { return !r.Folded }) {
			w.Note(draft.Missing, at, "<remap>", "one that no attribute can say is left out")
		}
	}
	if w.upgrading {
		return next
	}
	return e
}
