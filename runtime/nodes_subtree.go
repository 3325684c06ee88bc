package runtime

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

func addSubtrees(lib *Library) {
	addBuiltin[runBehavior](lib, asset.RoleTask, "RunBehavior", "Run {tree}", "Runs another tree in place, and ends with its result.")
	addBuiltin[runDynamic](lib, asset.RoleTask, "RunBehaviorDynamic", "Run the tree for {tag}",
		"Runs the tree that the agent holds under a tag, or else the default, and changes over when the tag is set.")
	AddTask[setSubtree, NoState](lib, "SetSubtree", "Use {tree} for {tag}", Doc("Sets the tree that the agent holds under a tag."))
	addBuiltin[runMachine](lib, asset.RoleTask, "RunMachine", "Run {machine}", "Runs a state machine in place, and ends with its final state's result.")
}

type runBehavior struct {
	Tree string `doc:"The tree to run." asset:"tree" required:""`
}

func (n *runBehavior) prepare(b *binder) {
	b.part.op = opSubtree
	b.expand = func() {
		b.part.enter = b.call("tree", asset.Ref{Kind: asset.KindTree, Name: n.Tree}, b.path+"/")
	}
}

type runMachine struct {
	Machine string `doc:"The machine to run." asset:"machine" required:""`
}

func (n *runMachine) prepare(b *binder) {
	b.part.op = opMachine
	b.expand = func() { b.call("machine", asset.Ref{Kind: asset.KindMachine, Name: n.Machine}, b.path+"/") }
}

// runDynamic has as its children every tree that its tag can hold. When a tag
// is set to a new one, the world compiles again and moves agents over as a
// reload does, so a tick needs no second kind of memory.
type runDynamic struct {
	Tag  string `doc:"The name under which the agent holds a tree." required:""`
	Tree string `doc:"The tree to run while the tag holds none." asset:"tree"`

	at    int32
	trees []string
	fills []func(*Context)
	// refused says why a tree that the tag can hold cannot run here.
	refused map[string]string
}

func (n *runDynamic) prepare(b *binder) {
	p := b.part
	p.op, p.scope, p.dynamic, p.choose, p.look, n.at = opChooser, true, true, n.choose, n.look, b.at
	p.foresee, b.deaf = n.foresee, true
	b.watchSelf()
	b.program.dynamics = append(b.program.dynamics, b.at)
	b.expand = func() {
		for _, tree := range b.treesFor(n.Tag, n.Tree) {
			ref := asset.Ref{Kind: asset.KindTree, Name: tree}
			if _, err := b.callable(ref); err != nil && tree != n.Tree {
				put(&n.refused, tree, err.Error())
				b.program.refusals++
				continue
			}
			n.trees, n.fills = append(n.trees, tree), append(n.fills, b.call("tree", ref, b.path+":"+tree+"/"))
		}
	}
}

func (n *runDynamic) tree(c *Context) string {
	if extra := c.agent.extra; extra != nil && extra.Subtrees[n.Tag] != "" {
		return extra.Subtrees[n.Tag]
	}
	return n.Tree
}

func (n *runDynamic) choose(c *Context, turn Turn) (int, Status) {
	tree := n.tree(c)
	child := slices.Index(n.trees, tree)
	switch {
	case turn.Last >= 0:
		return 0, turn.Result
	case tree == "":
		return 0, Failed
	case child < 0:
		return 0, c.Fail(fmt.Sprintf("it cannot run %s: %s", tree, n.refused[tree]))
	case n.fills[child] != nil:
		n.fills[child](c)
	}
	return child, Running
}

func (n *runDynamic) foresee(c *Context, last int) int {
	if last >= 0 {
		return -1
	}
	return slices.Index(n.trees, n.tree(c))
}

// look changes over to the tree that the tag now holds.
func (n *runDynamic) look(c *Context) bool {
	l := c.laneOf(n.at)
	if l.at == n.at {
		return false
	}
	running := childToward(c.parts, n.at, l.at)
	// A change that waits for a latent abort reads the tag when that is over.
	if l.sequel == sequelChoose && l.upto == running || n.trees[c.parts[running].ordinal] == n.tree(c) {
		return false
	}
	return c.interrupt(n.at, running, CauseTag, sequelChoose, 0)
}

// treesFor returns the trees that a tag can hold, by name.
func (pc *programCache) treesFor(tag, fallback string) []string {
	if pc.tagged == nil {
		pc.tagged = map[string][]string{}
		note := func(p *asset.Part) {
			if p.Type == "SetSubtree" {
				tag, _ := p.Params["tag"].Text()
				tree, _ := p.Params["tree"].Text()
				pc.tagged[tag] = append(pc.tagged[tag], tree)
			}
		}
		for _, tree := range asset.Each[*asset.Tree](pc.project) {
			for i := range tree.Nodes {
				note(&tree.Nodes[i].Part)
			}
		}
		for _, machine := range asset.Each[*asset.Machine](pc.project) {
			for _, state := range machine.States {
				for action := range state.Actions() {
					note(action)
				}
			}
		}
	}
	trees := slices.Concat(pc.tagged[tag], pc.offers[tag], []string{fallback})
	slices.Sort(trees)
	return slices.DeleteFunc(slices.Compact(trees), func(tree string) bool { return tree == "" })
}

type setSubtree struct {
	Tag  string `doc:"The tag to set." required:""`
	Tree string `doc:"The tree; none clears the tag." asset:"tree"`
}

func (n *setSubtree) prepare(b *binder) {
	if _, err := b.find(asset.Ref{Kind: asset.KindTree, Name: n.Tree}); err != nil && n.Tree != "" {
		b.failWith("tree", err)
	}
}

func (n *setSubtree) Start(c *Context, _ *NoState) Status {
	c.setSubtree(n.Tag, n.Tree)
	return Succeeded
}

func (c *Context) setSubtree(tag, tree string) {
	put(&c.agent.more().Subtrees, tag, tree)
	c.unsettleDynamics()
}

func (c *Context) unsettleDynamics() {
	for _, at := range c.program.dynamics {
		c.unsettle(&c.parts[at])
	}
}

// SetSubtree sets the tree that the agent holds under a tag, or with "" clears it.
func (a *Agent) SetSubtree(tag, tree string) error {
	if _, err := a.open(); err != nil {
		return err
	}
	return a.world.setSubtrees([]*Agent{a}, map[string]string{tag: tree})
}

func (w *World) setSubtrees(agents []*Agent, trees map[string]string) error {
	if err := w.offerSubtrees(trees); err != nil || len(trees) == 0 {
		return err
	}
	for _, a := range agents {
		c := w.visit(a)
		for tag, tree := range trees {
			c.setSubtree(tag, tree)
		}
		a.rouse()
	}
	return nil
}

// offerSubtrees makes sure that the programs can run these trees under these tags.
func (w *World) offerSubtrees(trees map[string]string) error {
	var next *programCache
	var errs []error
	for _, tag := range slices.Sorted(maps.Keys(trees)) {
		tree := trees[tag]
		if tree == "" || slices.Contains(w.programs.offers[tag], tree) {
			continue
		}
		if next == nil {
			next = newProgramCache(w.Project(), w.Library(), w.programs)
		}
		_, err := next.find(asset.Ref{Kind: asset.KindTree, Name: tree})
		errs, next.offers[tag] = append(errs, err), append(next.offers[tag], tree)
	}
	if err := errors.Join(errs...); err != nil || next == nil {
		return err
	}
	return w.moveTo(next)
}
