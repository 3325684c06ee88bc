// Package layout places nodes and states tidily, and never changes the order in which they run.
package layout

import "github.com/espalier-bt/espalier/asset"

// Sizes on the canvas, as the client draws them.
const (
	// Pitch is the distance between the centres of neighbours.
	Pitch = nodeWidth + 24
	// Gap is the distance from the bottom of a parent to the top of its children.
	Gap = 64

	nodeWidth   = 184
	rowHeight   = 40
	itemHeight  = 24 // a condition in an All or an Any, or an action
	rootHeight  = 28
	listHeading = 20
	stateGap    = 160 // room for a transition's label
	boxMargin   = 24
	boxHeading  = 32
)

// Height is how tall a node is drawn, with its decorators and services.
func Height(n *asset.Node) int {
	if n.Type == asset.TypeRoot || n.IsEventRoot() {
		return rootHeight
	}
	return rowHeight*(1+len(n.Decorators)+len(n.Services)) + itemHeight*(countDecorators(n.Decorators)-len(n.Decorators))
}

func countDecorators(stack []asset.Decorator) int {
	count := len(stack)
	for i := range stack {
		count += countDecorators(stack[i].Decorators)
	}
	return count
}

func stateHeight(s *asset.State) int {
	height := rowHeight
	for _, actions := range [][]asset.Part{s.OnEnter, s.OnUpdate, s.OnExit} {
		if len(actions) > 0 {
			height += listHeading + itemHeight*len(actions)
		}
	}
	return height
}
