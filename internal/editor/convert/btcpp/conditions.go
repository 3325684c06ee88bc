package btcpp

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// The scripts that any node can have, each list from the innermost outward.
var (
	preconditions  = []string{"_while", "_skipIf", "_successIf", "_failureIf"}
	postconditions = []string{"_onSuccess", "_onFailure", "_post"}
)

// gate makes a condition that hands up a failure, or else a success, when it is false.
func (b *builder) gate(condition *term, fails bool) asset.Decorator {
	typ := "When"
	if fails {
		typ = "Expression"
	}
	return b.Decorator(typ, draft.Params("expr", condition.expression()))
}

func (b *builder) noteSkip(s site) {
	b.note(draft.Approximated, s.element, "skipping",
		"a skipped node fails in a Fallback and succeeds elsewhere, so that its parent goes on; a parent whose children are all skipped is not skipped itself")
}

// withPreconditions stacks a condition on the node for each of its preconditions.
func (b *builder) withPreconditions(s site, n *draft.Node) *draft.Node {
	for _, name := range preconditions {
		code := s.Attrs.get(name)
		if strings.TrimSpace(code) == "" {
			continue
		}
		condition, err := b.condition(code)
		if err != nil {
			b.note(draft.Approximated, s.element, name, "%q is only kept for an export, because %v", code, err)
			continue
		}
		fails := name == "_failureIf"
		if name == "_while" || name == "_skipIf" {
			fails = s.skipFails
			b.noteSkip(s)
		}
		gate := b.gate(not(condition), fails)
		if name == "_while" {
			gate.Params, gate.Aborts = draft.Params("expr", condition.expression()), asset.AbortsSelf
		}
		n.Wrap(gate)
	}
	return n
}

// foldPrecondition is the way back: it puts a condition on the element that it
// stands above, if that came with a precondition of the same kind.
func foldPrecondition(d *asset.Decorator, below *exported) bool {
	if below.origin == nil || d.Source != nil || d.Invert || d.Aborts.LowerPriority() || d.Notify == "value" || d.Type != "When" && d.Type != "Expression" {
		return false
	}
	condition, err := termOf(expressionParam(d.Params["expr"]))
	if err != nil {
		return false
	}
	fits := map[string]bool{
		"_while":     d.Aborts.Self(),
		"_skipIf":    !d.Aborts.Self(),
		"_successIf": !d.Aborts.Self() && d.Type == "When",
		"_failureIf": !d.Aborts.Self() && d.Type == "Expression",
	}
	for _, name := range preconditions {
		if fits[name] && below.origin.Attrs.get(name) != "" && !below.Attrs.has(name) {
			if name != "_while" {
				condition = not(condition)
			}
			below.Attrs.set(name, condition.script())
			return true
		}
	}
	return false
}

// withPostconditions puts the node in a composite for each of its
// postconditions, which makes the assignments and keeps the node's result.
func (b *builder) withPostconditions(s site, n *draft.Node) *draft.Node {
	for _, name := range postconditions {
		sets := b.attachedScript(s, name)
		if sets == nil {
			continue
		}
		thenFail := func(sets []*draft.Node) *draft.Node {
			return b.Composite("Sequence", nil, append(sets, b.Task("Finish", draft.Params("result", "failed")))...)
		}
		switch name {
		case "_onSuccess":
			n = b.Composite("Sequence", nil, slices.Insert(sets, 0, n)...)
		case "_onFailure":
			n = b.Composite("Selector", nil, n, thenFail(sets))
		default:
			n = b.Composite("IfThenElse", nil, n, b.Composite("Sequence", nil, sets...), thenFail(b.attachedScript(s, name)))
		}
	}
	return n
}

// attachedScript makes the Sets of the script in an attribute, if there is one and it has an equivalent.
func (b *builder) attachedScript(s site, name string) []*draft.Node {
	code := s.Attrs.get(name)
	sets, err := b.script(code)
	if err != nil && strings.TrimSpace(code) != "" {
		b.note(draft.Approximated, s.element, name, "%q is only kept for an export, because %v", code, err)
	}
	return sets
}

// postcondition is the way back: it returns the attribute and the script that a
// composite stands for, if it has one of the shapes above.
func (w *treeWriter) postcondition(n *asset.Node) (name, code string) {
	children := w.children[n.ID]
	if n.Source != nil || n.Name != "" || n.Comment != "" || len(n.Params) > 0 || len(children) < 2 {
		return "", ""
	}
	within := func(sequence *asset.Node, thenFails bool) string {
		sets := w.children[sequence.ID]
		if sequence.Type != "Sequence" || !isBare(sequence) || len(sets) == 0 {
			return ""
		}
		if last := sets[len(sets)-1]; !thenFails {
			return scriptOf(sets)
		} else if last.Type == "Finish" && isBare(last) && text(last.Params["result"]) == "failed" {
			return scriptOf(sets[:len(sets)-1])
		}
		return ""
	}
	switch {
	case n.Type == "Sequence":
		return "_onSuccess", scriptOf(children[1:])
	case n.Type == "Selector" && len(children) == 2:
		return "_onFailure", within(children[1], true)
	case n.Type == "IfThenElse" && len(children) == 3 && within(children[1], false) == within(children[2], true):
		return "_post", within(children[1], false)
	}
	return "", ""
}

// isBare reports whether a node is as an import makes its helpers: with nothing of its own to lose.
func isBare(n *asset.Node) bool {
	return n.Source == nil && n.Name == "" && n.Comment == "" && len(n.Decorators) == 0 && len(n.Services) == 0
}

// scriptOf returns the script of a row of bare Sets, or nothing if they are not.
func scriptOf(sets []*asset.Node) string {
	var statements []string
	for _, n := range sets {
		statement, err := assignment(&n.Part, true)
		if n.Type != "Set" || !isBare(n) || err != nil {
			return ""
		}
		statements = append(statements, statement)
	}
	return strings.Join(statements, "; ")
}

// assignment returns a Set as a statement. The int() that an import spelled out goes without saying again.
func assignment(set *asset.Part, imported bool) (string, error) {
	given := set.Params["value"]
	if inner, cast := strings.CutPrefix(given.Expr, opToInt); cast && imported {
		given.Expr = strings.TrimSuffix(inner, ")")
	}
	value, err := termOf(given)
	if err != nil {
		return "", err
	}
	return keyName(set.Params["key"]) + " := " + value.script(), nil
}
