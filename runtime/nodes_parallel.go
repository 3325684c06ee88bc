package runtime

import "github.com/espalier-bt/espalier/asset"

func addParallels(lib *Library) {
	addBuiltin[simpleParallel](lib, asset.RoleComposite, "SimpleParallel", "Simple parallel",
		"Runs a main task, on the left, and repeats a background beside it. The result is the main task's.")
	addBuiltin[parallel](lib, asset.RoleComposite, "Parallel", "Parallel", "Runs all its children at once, and aborts the rest when its result is known.")
	addBuiltin[eachFrame](lib, asset.RoleComposite, "EachFrame", "Each frame",
		"Ticks every child in order on every frame, and tries again those that have ended. It runs until it is aborted.")
}

type simpleParallel struct {
	Finish string `doc:"When the main task ends: abort the background, or wait for its run." values:"immediate,delayed" default:"immediate"`
}

func (n *simpleParallel) prepare(b *binder) {
	b.part.op, b.part.fork = opSimpleParallel, &forkRule{tally: b.cell(2), delayed: n.Finish == "delayed"}
}

func (b *binder) checkSimpleParallel() {
	blame := func(n *asset.Node, message string) { b.add(problemIn(b.scope.asset, "bad-parallel", n.ID, message)) }
	var leftmost *asset.Node
	if drawn := b.drawnChildren(b.scope.asset.(*asset.Tree))[b.node.ID]; len(drawn) > 0 {
		leftmost = drawn[0]
	}
	switch children := b.part.children; {
	case leftmost != nil && leftmost.Disabled:
		blame(leftmost, "a SimpleParallel's main task cannot be disabled; disable the parallel instead")
	case len(children) > 2:
		blame(b.children[2], "a SimpleParallel takes a main task and one background; put the others under a composite")
	case len(children) > 0 && b.parts[b.parts[children[0]].node].op != opTask && b.types[leftmost.Type] != nil:
		blame(leftmost, "a SimpleParallel's left child is its main task, and must be a task other than a subtree")
	case len(children) == 2:
		b.stamp(children[1])
	}
}

type parallel struct {
	Succeed  Param[int64] `doc:"How many children must succeed; 0 is all." min:"0" default:"0"`
	Fail     Param[int64] `doc:"How many failures make it fail; 0 is all." min:"0" default:"1"`
	Hopeless bool         `doc:"Also fail as soon as too few are left to succeed."`
}

func (n *parallel) prepare(b *binder) {
	b.part.op, b.part.fork = opParallel, &forkRule{tally: b.cell(2), succeed: &n.Succeed, fail: &n.Fail, hopeless: n.Hopeless}
}

type eachFrame struct{}

func (*eachFrame) prepare(b *binder) { b.part.op = opEachFrame }
