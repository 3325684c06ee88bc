package debugger

import (
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// Part is one use of a node, decorator, service, state or transition.
type Part struct {
	// Path is as in the trace: runNodeId/partId inside a subtree.
	Path  string    `json:"path"`
	Asset asset.Ref `json:"asset"`
	ID    string    `json:"id"`
	Label string    `json:"label"`
}

// Ref names the part wherever its asset is used.
func (p Part) Ref() asset.PartRef {
	return asset.PartRef{Kind: p.Asset.Kind, Name: p.Asset.Name, ID: p.ID}
}

// none stands for no part.
const none int32 = -1

// program is what a recording keeps of a compiled program.
type program struct {
	*runtime.Outline
	id      int32
	project *asset.Project
}

// link describes a part, or nothing for none.
func (p *program) link(i int32) Part {
	if p == nil || i < 0 {
		return Part{}
	}
	part := &p.Parts[i]
	return Part{Path: part.Path, Asset: part.Asset, ID: part.ID, Label: part.Label}
}

func (p *program) is(i int32, ref asset.PartRef) bool { return i >= 0 && p.link(i).Ref() == ref }

// holds reports whether inner is outer or is below it.
func (p *program) holds(outer, inner int32) bool {
	return outer >= 0 && outer <= inner && inner < p.Parts[outer].End
}

// enterable reports whether events enter and exit the part.
func (p *program) enterable(i int32) bool {
	switch p.Parts[i].Role {
	case asset.RoleComposite, asset.RoleTask, runtime.RoleState, runtime.RoleAction:
		return true
	default:
		return false
	}
}

// inOrder reports whether a node goes through its children from left to right, once.
func (p *program) inOrder(i int32) bool {
	return i >= 0 && (p.Parts[i].Type == "Selector" || p.Parts[i].Type == "Sequence")
}

// above returns the nearest node or state above a part, or none.
func (p *program) above(i int32) int32 {
	for i = p.Parts[i].Parent; i >= 0 && !p.enterable(i); {
		i = p.Parts[i].Parent
	}
	return i
}

// owner returns the node or state that a part is drawn on.
func (p *program) owner(i int32) int32 {
	if i < 0 || p.enterable(i) {
		return i
	}
	return p.Parts[i].Node
}

// stack returns a node's decorators, from the top down.
func (p *program) stack(node int32) []int32 {
	var stack []int32
	for i := p.Parts[node].Parent; i >= 0 && p.Parts[i].Node == node; i = p.Parts[i].Parent {
		stack = append(stack, i)
	}
	slices.Reverse(stack)
	return stack
}

// holder returns what the top of a node's stack hangs from.
func (p *program) holder(node int32) int32 {
	if stack := p.stack(node); len(stack) > 0 {
		node = stack[0]
	}
	return p.Parts[node].Parent
}

// children returns the parts right below one, in order, each stack as its node.
func (p *program) children(i int32) []int32 {
	var children []int32
	for c := i + 1; c < p.Parts[i].End; c = p.Parts[c].End {
		if role := p.Parts[c].Role; role == asset.RoleCondition || role == asset.RoleDecorator {
			children = append(children, p.Parts[c].Node)
		} else {
			children = append(children, c)
		}
	}
	return children
}

// withRole returns the parts right below one that have a role.
func (p *program) withRole(i int32, role asset.Role) []int32 {
	return slices.DeleteFunc(p.children(i), func(c int32) bool { return p.Parts[c].Role != role })
}

// siblings returns the nodes or states that hang from the same part as this one, itself included.
func (p *program) siblings(node int32) []int32 {
	holder := p.holder(node)
	if holder < 0 {
		return nil
	}
	return slices.DeleteFunc(p.children(holder), func(c int32) bool { return !p.enterable(c) })
}

func (p *program) keyNamed(name string) int {
	return slices.IndexFunc(p.Keys, func(k runtime.KeyInfo) bool { return k.Name == name })
}

// prefix returns what a part's path shares with the others of its asset.
func prefix(path string) string { return path[:strings.LastIndexByte(path, '/')+1] }
