package btcpp

import (
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// onHalted is the script that runs when a running node is halted.
const onHalted = "_onHalted"

// withOnHalted stacks a SetOnAbort on the node for each assignment. An abort
// leaves a stack from the bottom up, so the first assignment stands lowest.
func (b *builder) withOnHalted(s site, n *draft.Node) *draft.Node {
	for _, set := range b.attachedScript(s, onHalted) {
		set.Type = "SetOnAbort"
		n.Wrap(asset.Decorator{Part: set.Part})
	}
	return n
}

// setOnAbort is the way back: it adds the assignment to the script of the element below.
func (w *treeWriter) setOnAbort(d *asset.Decorator, below *exported) *exported {
	statement, err := assignment(&d.Part, below.origin != nil && below.origin.Attrs.has(onHalted))
	// A _while halts its own node, which is no abort for a decorator above it.
	if err != nil || d.Name != "" || d.Comment != "" || below.Attrs.has("_while") {
		return w.start(&d.Part, newElement("Sequence", onHalted, statement).with(w.finish(below)), err)
	}
	below.Attrs.set(onHalted, strings.TrimPrefix(below.Attrs.get(onHalted)+"; "+statement, "; "))
	return below
}
