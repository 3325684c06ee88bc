package behaviordesigner

import (
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// There, an abort type sits on a composite and applies to the conditional tasks
// below it. Here it sits on a condition in a stack. So the conditional tasks
// stay where they are, and copies of them become the observers.

// maxObserved bounds the children of a composite with an abort type, since each may observe all before it.
const maxObserved = 200

var abortTypes = map[string]asset.Aborts{
	"Self": asset.AbortsSelf, "LowerPriority": asset.AbortsLowerPriority, "Both": asset.AbortsBoth,
	"1": asset.AbortsSelf, "2": asset.AbortsLowerPriority, "3": asset.AbortsBoth,
}

// observe gives a composite's branch the observers that its abort type stands for.
func (b *builder) observe(s *site, n *draft.Node) {
	given := s.fields["abortType"]
	delete(s.fields, "abortType")
	name, isText := given.Text()
	if !isText {
		name = string(given.Value)
	}
	aborts := abortTypes[name]
	if aborts == "" {
		return
	}
	children := slices.DeleteFunc(slices.Clone(n.Children), func(child *draft.Node) bool { return child.Disabled })
	if len(children) > maxObserved {
		s.Note(draft.Approximated, fmt.Sprintf("its abort type does nothing here, since it has more children than the limit of %d", maxObserved))
		return
	}
	if !slices.ContainsFunc(children, b.isCondition) || n.Type != "Sequence" && n.Type != "Selector" {
		s.Note(draft.Approximated, "its abort type does nothing here: that takes a Sequence or a Selector with a conditional task right below it")
		return
	}
	leading := 0
	if n.Type == "Sequence" {
		for leading < len(children) && b.isCondition(children[leading]) {
			leading++
		}
		b.guard(s, n, children[:leading], aborts)
	}
	for i := leading; i < len(children); i++ {
		if !b.isCondition(children[i]) {
			continue
		}
		if aborts.LowerPriority() {
			s.Note(draft.Approximated, "only the conditional tasks that begin a Sequence abort lower priority here")
		}
		// A later child runs only while this one would still let it.
		for _, later := range children[i+1:] {
			if aborts.Self() && !b.isCondition(later) && b.Err() == nil {
				observer := b.observer(children[i], asset.AbortsSelf)
				observer.Invert = observer.Invert != (n.Type == "Selector")
				later.Wrap(observer)
			}
		}
	}
}

// guard puts the conditions that begin a Sequence above it.
func (b *builder) guard(s *site, n *draft.Node, conditions []*draft.Node, aborts asset.Aborts) {
	if aborts.LowerPriority() && s.parent != "Selector" && len(conditions) > 0 {
		s.Note(draft.Approximated, "it does not abort lower priority, which here only a child of a Selector can")
		if !aborts.Self() {
			return
		}
		aborts = asset.AbortsSelf
	}
	for _, condition := range slices.Backward(conditions) {
		n.Wrap(b.observer(condition, aborts))
	}
}

// isCondition reports whether a child is a conditional task, under nothing but Inverters.
func (b *builder) isCondition(n *draft.Node) bool {
	return b.conditions[n] && !slices.ContainsFunc(n.Decorators, func(d asset.Decorator) bool { return d.Type != "Invert" })
}

func (b *builder) observer(condition *draft.Node, aborts asset.Aborts) asset.Decorator {
	typ := condition.Type
	if typ == "Check" {
		typ = "Expression"
	}
	observer := b.Decorator(typ, condition.Params)
	observer.Aborts, observer.Invert = aborts, len(condition.Decorators)%2 == 1
	return observer
}
