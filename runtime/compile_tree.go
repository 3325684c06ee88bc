package runtime

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/asset"
)

// worldPoll is how often an observer is looked at whose expression asks where an entity is.
const worldPoll = 100 * time.Millisecond

// addTree adds a tree's top node, or the holder of its roots, under a caller.
func (c *compiler) addTree(s *scope, tree *asset.Tree, where site) {
	s.children = c.enabledChildren(tree)
	var roots, events []*asset.Node
	for _, n := range s.children[""] {
		if n.Type == asset.TypeRoot {
			roots = append(roots, n)
		} else if n.IsEventRoot() {
			events = append(events, n)
		}
	}
	for _, id := range duplicateIDs(tree) {
		c.add(problemIn(tree, "duplicate-id", id, "two parts have this id; give one another"))
		return
	}
	if len(roots) != 1 {
		problem := problemIn(tree, "no-root", "", "the tree has no Root; add one, and wire a composite to it")
		if len(roots) > 1 {
			problem = problemIn(tree, "many-roots", roots[1].ID, "the tree has more than one Root; delete this one")
		}
		c.add(problem)
		return
	}
	if s.caller < 0 {
		c.infos[0].ID, c.infos[0].Path = roots[0].ID, roots[0].ID
	}
	top := c.topOf(s, roots[0], len(events) > 0)
	if len(events) > 0 {
		c.addRoots(s, top, events, where)
	} else if top != nil {
		c.addTop(s, top, where)
	}
}

func (c *compiler) topOf(s *scope, root *asset.Node, optional bool) *asset.Node {
	switch tops := s.children[root.ID]; {
	case len(tops) == 0 && !optional:
		c.add(problemIn(s.asset, "no-top", root.ID, "the Root has no child; wire a composite, such as a Sequence, to it"))
	case len(tops) > 1:
		c.add(problemIn(s.asset, "many-tops", tops[1].ID, "the Root takes one child; put these under one composite"))
	case len(tops) == 1:
		if t := c.types[tops[0].Type]; t != nil && t.Role != asset.RoleComposite {
			c.add(problemIn(s.asset, "task-under-root", tops[0].ID, fmt.Sprintf("the Root's child must be a composite, and %s is a %s; wrap it in a Sequence", t.Name, t.Role)))
		}
		return tops[0]
	}
	return nil
}

func (c *compiler) addTop(s *scope, top *asset.Node, where site) {
	if s.caller < 0 {
		bare := *top
		bare.Decorators = nil
		top = &bare
	}
	// Its LowerPriority halves are legal anywhere, and armed only under a Selector.
	caller := c.parts[where.parent]
	lower := lowerIgnored
	if above := c.parts[caller.top].parent; (caller.op == opSubtree || caller.op == opChooser) && c.parts[above].op == opSelector {
		lower = lowerArmed
	}
	if b := c.addNode(s, top, where, lower); b != nil {
		b.part.scope = true
	}
}

func duplicateIDs(tree *asset.Tree) (twice []string) {
	seen := make(map[string]bool, len(tree.Nodes))
	note := func(id string) {
		if seen[id] {
			twice = append(twice, id)
		}
		seen[id] = true
	}
	for i := range tree.Nodes {
		n := &tree.Nodes[i]
		note(n.ID)
		for j := range n.Decorators {
			note(n.Decorators[j].ID)
		}
		for j := range n.Services {
			note(n.Services[j].ID)
		}
	}
	return twice
}

// lowerRule is what becomes of a stack's LowerPriority observers.
type lowerRule uint8

const (
	lowerRefused lowerRule = iota
	lowerIgnored
	lowerArmed
)

// addNode adds a node with its stack, its services and all below it.
func (c *compiler) addNode(s *scope, n *asset.Node, where site, lower lowerRule) *binder {
	if where.depth++; !c.roomFor(s, n.ID, where) {
		return nil
	}
	top, parent := int32(len(c.parts)), where.parent
	if c.parts[parent].forks() {
		where.lane = int32(len(c.program.lanes))
		c.program.lanes = append(c.program.lanes, laneInfo{root: top})
		defer func() { c.program.lanes[where.lane].end = int32(len(c.program.lanes)) }()
	}
	var stack []*binder
	for i := range n.Decorators {
		if d := &n.Decorators[i]; !d.Disabled && c.roomFor(s, d.ID, where) {
			stack = append(stack, c.addDecorator(s, d, where, lower))
			where.parent = stack[len(stack)-1].at
		}
	}
	b := c.newPart(s, &n.Part, asset.RoleTask, where)
	stack = append(stack, b)
	for _, each := range stack {
		each.part.top, each.part.node = top, b.at
		c.parts[top].arms = c.parts[top].arms || each.part.lower
		b.part.busy = b.part.busy || each.part.reached != nil
		if each.part.op == opLoop {
			c.stamp(each.at + 1)
		}
	}
	c.adopt(parent, top)

	b.node, b.children = n, s.children[n.ID]
	b.buildNode()
	b.part.scope = b.part.scope || c.parts[parent].forks() || b.part.forks()
	where.parent = b.at
	for i := range n.Services {
		if service := &n.Services[i]; !service.Disabled && c.roomFor(s, service.ID, where) {
			c.addService(s, service, where)
			b.part.services++
		}
	}
	b.addChildren(where)
	for _, each := range stack {
		c.close(each)
	}
	return b
}

func (b *binder) buildNode() {
	isEventRoot := b.node.IsEventRoot() && b.node.Parent == ""
	t := b.typeFor("a node", func(t *nodeType) bool {
		return isEventRoot || t.Role == asset.RoleComposite || t.Role == asset.RoleTask || t.Role == asset.RoleCondition
	})
	b.part.op = opSequence // So that what is below a broken node is checked too.
	if t == nil {
		return
	}
	if t.Role != asset.RoleComposite && !isEventRoot && len(b.children) > 0 {
		b.fail("task-with-children", "", "%s is a %s, which takes no children; wire them to a composite", t.Name, t.Role)
		b.children = nil
	}
	t.build(b)
	if t.Role == asset.RoleCondition {
		b.conditionAsTask()
	}
	if b.part.op != opTask {
		b.infos[b.at].Role = asset.RoleComposite
	} else if b.node.IgnoreRestartSelf {
		b.part.keepsRunning, b.program.rehearses = true, true
	}
}

func (b *binder) conditionAsTask() {
	if b.part.gate != nil {
		b.fail("wrong-role", "type", "%s can only stand in a stack of decorators", b.source.Type)
	}
	at := b.at
	b.part.op = opTask
	b.part.start = instant(func(c *Context) Status { return StatusOf(c.holds(at, &c.parts[at])) })
}

func (b *binder) addChildren(where site) {
	if b.expand != nil {
		b.below = where
		b.expand()
		return
	}
	lower := lowerRefused
	if b.part.op == opSelector || b.types[b.source.Type] == nil {
		lower = lowerArmed
	}
	for _, child := range b.children {
		b.addNode(b.scope, child, where, lower)
	}
	if b.part.op == opSimpleParallel {
		b.checkSimpleParallel()
	}
}

func (c *compiler) addDecorator(s *scope, d *asset.Decorator, where site, lower lowerRule) *binder {
	b := c.newPart(s, &d.Part, asset.RoleDecorator, where)
	b.decorator, b.part.op = d, opDecorator
	t := b.typeFor("a decorator", func(t *nodeType) bool { return t.Role == asset.RoleDecorator || t.Role == asset.RoleCondition })
	if t == nil {
		return b
	}
	observes := d.Aborts.Self() || d.Aborts.LowerPriority()
	switch {
	case !observes && d.Aborts != "" && d.Aborts != asset.AbortsNone:
		b.fail("illegal-aborts", "aborts", "%q is not an abort mode; use none, self, lowerPriority or both", d.Aborts)
	case d.Notify != "" && d.Notify != "result" && d.Notify != "value":
		b.fail("bad-param", "notify", "%q is not a way to notify; use result or value", d.Notify)
	case observes && t.Role != asset.RoleCondition:
		b.fail("illegal-aborts", "aborts", "%s is no condition, so it cannot abort anything", t.Name)
	case d.Aborts.LowerPriority() && lower == lowerRefused:
		b.fail("illegal-aborts", "aborts", "only the children of a Selector can abort lower priority; use self, or move the node")
	}
	b.buildCondition(t)
	if t.Role != asset.RoleCondition {
		return b
	}
	info, p := &c.infos[b.at], b.part
	if info.Role = asset.RoleCondition; d.Invert && d.Name == "" {
		info.Label = "not " + info.Label
	}
	p.self, p.lower, p.notifyValue = d.Aborts.Self(), d.Aborts.LowerPriority() && lower == lowerArmed, d.Notify == "value"
	if p.self || p.lower {
		b.watch()
		info.Aborts, info.NotifyValue = d.Aborts, p.notifyValue
		if !p.lower {
			info.Aborts = asset.AbortsSelf
		}
		if p.until != nil || p.poll > 0 {
			b.timed()
		}
	}
	return b
}

func (b *binder) buildCondition(t *nodeType) {
	t.build(b)
	b.part.invert = b.part.invert != b.decorator.Invert
	b.part.poll = cmp.Or(b.part.poll, int64(Seconds(t.Poll)))
	if b.uses.world && b.part.poll == 0 {
		b.part.poll = int64(worldPoll)
	}
}

func (c *compiler) addService(s *scope, service *asset.Service, where site) {
	b := c.newPart(s, &service.Part, asset.RoleService, where)
	defer c.close(b)
	p := b.part
	p.node = where.parent
	t := b.typeFor("a service", func(t *nodeType) bool { return t.Role == asset.RoleService || t.Service })
	if t == nil {
		return
	}
	t.build(b)
	if t.Role == asset.RoleTask {
		b.listTask()
		at := b.at
		p.run = func(c *Context) { c.runListed(&c.parts[at]) }
	}
	var zero float64
	interval, deviation := b.number("interval", service.Interval, 0.5, &zero), b.number("deviation", service.Deviation, 0, &zero)
	p.until = func(c *Context) int64 { return c.after(c.vary(interval.Get(c), deviation.Get(c))) }
	p.keepsRunning = service.RunOnEntry != nil && !*service.RunOnEntry
	b.watch()
	b.timed()
}

// listTask makes a task one that runs within another part's step.
func (b *binder) listTask() {
	p := b.part
	if p.op != opTask || b.watched || b.waits {
		b.fail("wrong-role", "type", "%s takes time, so it cannot stand in a list; put it in a tree", b.source.Type)
	}
	p.op, p.state = opListed, b.cell(p.stateWords)
	p.listedWords, p.stateWords = p.stateWords, 0
}

// runListed starts a listed task, and aborts it if it does not end at once.
func (c *Context) runListed(p *part) Status {
	clear(c.agent.block()[p.state : p.state+p.listedWords])
	status := c.guardStart(p)
	if status == Running && c.fault == "" {
		c.tellAbort(c.at)
		return Aborted
	}
	return status
}

// enabledChildren is Tree.Children without what is disabled.
func (pc *programCache) enabledChildren(tree *asset.Tree) map[string][]*asset.Node {
	children := map[string][]*asset.Node{}
	for id, siblings := range pc.drawnChildren(tree) {
		children[id] = slices.DeleteFunc(slices.Clone(siblings), func(n *asset.Node) bool { return n.Disabled || n.ID == "" })
	}
	return children
}

func (pc *programCache) drawnChildren(tree *asset.Tree) map[string][]*asset.Node {
	if pc.ordered[tree] == nil {
		pc.ordered[tree] = tree.Children()
	}
	return pc.ordered[tree]
}
