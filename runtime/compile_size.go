package runtime

import (
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

func tooManyParts(ref asset.Ref) string {
	return fmt.Sprintf("with its subtrees in place, %v has more than the limit of %d parts", ref, MaxParts)
}

// leastParts counts the nodes and states that an asset expands to, without
// expanding it, so that subtrees that multiply are refused at once.
func (pc *programCache) leastParts(ref asset.Ref) int {
	if size, known := pc.sizes[ref]; known {
		return size
	}
	put(&pc.sizes, ref, 0) // A cycle is reported elsewhere.
	size := 0
	runs := func(kind asset.Kind, name string) { size += pc.leastParts(asset.Ref{Kind: kind, Name: name}) }
	switch source := pc.project.Get(ref).(type) {
	case *asset.Machine:
		for _, state := range source.States {
			if !state.Disabled && !state.Any {
				size++
				runs(asset.KindTree, state.Tree)
				runs(asset.KindMachine, state.Machine)
			}
		}
	case *asset.Tree:
		children, seen := pc.drawnChildren(source), map[string]bool{"": true}
		for open := slices.Clone(children[""]); len(open) > 0; open = open[1:] {
			n := open[0]
			if n.Disabled || seen[n.ID] || n.Parent == "" && n.Type != asset.TypeRoot && !n.IsEventRoot() {
				continue
			}
			if seen[n.ID] = true; n.Parent != "" {
				size++
			}
			if name, _ := n.Params["tree"].Text(); n.Type == "RunBehavior" || n.Type == "RunBehaviorDynamic" {
				runs(asset.KindTree, name)
			} else if name, _ := n.Params["machine"].Text(); n.Type == "RunMachine" {
				runs(asset.KindMachine, name)
			}
			open = append(open, children[n.ID]...)
		}
	}
	pc.sizes[ref] = min(size, MaxParts+1)
	return pc.sizes[ref]
}
