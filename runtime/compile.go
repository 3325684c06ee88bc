package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/text"
)

// compiler makes one program.
type compiler struct {
	*programCache
	program  *Program
	parts    []*part
	infos    []Part
	problems asset.Problems
	errors   int
	// full is set once a limit on the program's size was reported.
	full bool
	// calling is the chain of assets that are being put in place.
	calling []asset.Ref
	// boards are the program's blackboard and its ancestors. Their keys are in board once they have a slot.
	boards []*asset.Blackboard
	board  map[string]*slot
	// unplaced counts the keys that have none. Only a check leaves any: it places those that are named,
	// so that a tree costs the same whatever the size of its blackboard.
	unplaced int
	coolers  map[string]*cooler
}

// scope is one use of a tree or a machine within a program.
type scope struct {
	asset  asset.Asset
	prefix string
	caller int32
	// boards are the asset's own blackboard and its ancestors, and ports its inputs and outputs.
	boards []*asset.Blackboard
	ports  map[string]scopedKey
	// children are a tree's enabled nodes, in order, by their parent's id.
	children map[string][]*asset.Node
}

type scopedKey struct {
	slot     *slot
	readOnly bool
}

// site is where in the program a part goes.
type site struct {
	parent, lane int32
	phase        phase
	depth        int
}

func problemIn(a asset.Asset, code, part, message string) asset.Problem {
	return asset.Problem{Severity: asset.Error, Code: code, File: a.Head().File, Asset: a.Ref(), Part: part, Message: message}
}

func (c *compiler) add(problem asset.Problem) {
	if problem.Severity == asset.Error {
		c.errors++
	}
	c.problems = append(c.problems, problem)
}

func (pc *programCache) newCompiler(source asset.Asset, blackboard string) *compiler {
	return &compiler{programCache: pc, program: &Program{
		project: pc.project, settings: pc.settings, slotByName: map[string]*slot{}, listeners: map[string][]int32{},
		outline: Outline{Asset: source.Ref(), Blackboard: blackboard, Settings: pc.settings.infos},
		lanes:   []laneInfo{{}},
	}}
}

// build adds all the parts of a tree or a machine, after its blackboard. The program is good if that adds no error.
func (c *compiler) build(source asset.Asset) {
	if c.leastParts(source.Ref()) > MaxParts {
		c.add(problemIn(source, "too-large", "", tooManyParts(source.Ref())))
		return
	}
	root := c.newPart(&scope{asset: source, caller: -1}, &asset.Part{Type: asset.TypeRoot}, asset.RoleRoot, site{parent: -1})
	root.part.op, root.part.hidden = opRoot, true
	root.node = &asset.Node{}
	c.place(root, source, "", site{})
	c.close(root)
	c.stamp(1)
}

func (c *compiler) reserve(name string, words int32) int32 {
	at := c.program.words
	if words == 0 {
		return 0
	}
	c.program.words += words
	c.program.cells = append(c.program.cells, cell{name, at, words})
	return at
}

// stamp makes a part remember the pass in which it was last tried.
func (c *compiler) stamp(at int32) {
	if int(at) < len(c.parts) && c.parts[at].stamp < 0 {
		c.parts[at].stamp = c.reserve(c.infos[at].Path+"#"+c.infos[at].Type+"#stamp", 1)
	}
}

// newPart appends a part, which is its own stack until it is told otherwise.
func (c *compiler) newPart(s *scope, source *asset.Part, role asset.Role, where site) *binder {
	at := int32(len(c.parts))
	p := &part{
		op: opListed, parent: where.parent, top: at, node: at, lane: where.lane, phase: where.phase, tickPhase: where.phase,
		watch: int32(len(c.program.watchers)), stamp: -1, due: -1, refusal: Failed,
	}
	b := &binder{compiler: c, scope: s, source: source, part: p, at: at, path: s.prefix + source.ID}
	if source.ID == "" {
		b.path = s.prefix + "(" + strings.ToLower(source.Type) + ")"
	}
	label := cmp.Or(source.Name, source.Type)
	if t := c.types[source.Type]; t != nil {
		label = source.Label(&t.NodeType)
	}
	c.parts = append(c.parts, p)
	c.infos = append(c.infos, Part{Path: b.path, ID: source.ID, Asset: s.asset.Ref(), Type: source.Type, Label: label, Role: role, Caller: s.caller})
	c.program.phases |= 1 << where.phase
	return b
}

// close ends a part, once all that is below it has been added.
func (c *compiler) close(b *binder) {
	b.part.end, b.part.watchEnd = int32(len(c.parts)), int32(len(c.program.watchers))
	b.done()
}

// roomFor reports whether the program may grow at a site, and says so once if not.
func (c *compiler) roomFor(s *scope, id string, where site) bool {
	var message string
	switch {
	case c.full:
		return false
	case len(c.parts) >= MaxParts:
		message = tooManyParts(c.program.outline.Asset)
	case len(c.program.slots)+c.unplaced > MaxKeys:
		message = fmt.Sprintf("with its subtrees in place, %v has more than the limit of %d keys", c.program.outline.Asset, MaxKeys)
	case where.depth > MaxDepth:
		message = fmt.Sprintf("this is nested deeper than the limit of %d", MaxDepth)
	default:
		return true
	}
	c.full = true
	c.add(problemIn(s.asset, "too-large", id, message))
	return false
}

// adopt makes the stack that starts at top the next child of a node.
func (c *compiler) adopt(parent, top int32) {
	p := c.parts[parent]
	if len(p.children) == 0 {
		p.first = top
	} else {
		c.parts[p.children[len(p.children)-1]].next = top
	}
	c.parts[top].ordinal = int32(len(p.children))
	p.children = append(p.children, top)
}

// typeFor returns a part's type if it can stand in one of some roles.
func (b *binder) typeFor(place string, fits func(*nodeType) bool) *nodeType {
	t := b.types[b.source.Type]
	switch {
	case t == nil:
		hint := cmp.Or(text.Hint(b.source.Type, slices.Sorted(maps.Keys(b.types))), "; declare it among the project's node types")
		b.failWith("type", &namedError{"unknown-type", b.source.Type, fmt.Sprintf("the type %q is not known%s", b.source.Type, hint)})
		return nil
	case !fits(t):
		b.fail("wrong-role", "type", "%s is a %s, which cannot stand as %s", t.Name, t.Role, place)
		return nil
	case t.Phase != "" && t.Phase != phaseNames[b.part.phase]:
		b.failWith("type", &namedError{"wrong-phase", string(t.Phase), fmt.Sprintf(
			"%s needs the %s phase, but runs here in the %s phase", t.Name, t.Phase, phaseNames[b.part.phase])})
	}
	var known []string
	for _, spec := range t.Params {
		known = append(known, spec.Name)
	}
	for name := range b.source.Params {
		if !slices.Contains(known, name) {
			problem := problemIn(b.scope.asset, "unknown-param", b.source.ID, fmt.Sprintf("%s has no parameter %q%s", t.Name, name, text.Hint(name, known)))
			problem.Severity, problem.Field, problem.Subject = asset.Warning, name, name
			b.add(problem)
		}
	}
	return t
}

func setBit(mask *[]uint64, bit int32) {
	for int(bit>>6) >= len(*mask) {
		*mask = append(*mask, 0)
	}
	(*mask)[bit>>6] |= 1 << (bit & 63)
}

// observe has a watcher told when what it uses changes.
func (c *compiler) observe(watch int32, u *uses) {
	for _, s := range u.reads {
		setBit(&s.watchers, watch)
	}
	if len(u.settings) > 0 {
		setBit(&c.program.settingReaders, watch)
	}
}

// layOut gives lanes and watches their memory, and flattens the parts.
func (c *compiler) layOut() {
	p := c.program
	for _, each := range c.parts {
		info := &p.lanes[each.lane]
		info.stateWords = max(info.stateWords, each.stateWords)
	}
	for i := range p.lanes {
		info := &p.lanes[i]
		info.state = c.reserve(c.laneName(info.root), info.stateWords)
	}
	p.lanes[0].end = int32(len(p.lanes))
	p.groups = make([]watchGroup, (len(p.watchers)+63)/64)
	p.plain = len(p.lanes) == 1 && !p.phased()
	for bit, at := range p.watchers {
		watcher, group, mask := c.parts[at], &p.groups[bit>>6], uint64(1)<<(bit&63)
		group.inPhase[watcher.phase] |= mask
		if watcher.due >= 0 {
			group.timed |= mask
			p.plain = false
		}
		if watcher.guards {
			group.guards |= mask
		}
	}
	p.lanesAt = p.words
	p.watchesAt = p.lanesAt + int32(len(p.lanes))*laneWords
	p.words = p.watchesAt + int32(len(p.groups))*watchWords

	shape := fnv.New64a()
	for at, each := range c.parts {
		if each.op != opListed {
			each.state = p.lanes[each.lane].state
		}
		each.scope = each.scope && each.isNode()
		each.busy = each.busy || each.self || each.services > 0 || each.enter != nil || each.leave != nil || each.reached != nil ||
			each.scope && each.watch != each.watchEnd
		info := &c.infos[at]
		info.Parent, info.End, info.Node, info.Scope, info.Concurrent = each.parent, each.end, each.node, each.scope, each.forks()
		p.parts = append(p.parts, *each)
		_, _ = fmt.Fprintln(shape, info.Path, info.Type, each.parent, each.watch, each.self, each.lower)
	}
	_, _ = fmt.Fprintln(shape, p.cells)
	// One part past the end lets a range of parts stand for a range of watchers.
	p.parts = append(p.parts, part{watch: int32(len(p.watchers))})
	p.outline.Parts, p.shape = c.infos, shape.Sum64()
	p.planHops()
}

// laneName names a lane after its node, so that it is known again after an edit.
func (c *compiler) laneName(root int32) string { return c.infos[c.parts[root].node].Path + "#lane" }

// keyDefault checks a declaration, and returns its initial value.
func keyDefault(key asset.Key) (Value, error) {
	if key.Type == asset.Enum && len(key.Values) == 0 {
		return Value{}, errors.New("an enum needs at least one value")
	}
	v, err := ParseValue(key, key.Default)
	if err != nil && kindOf(key.Type) != kindNil {
		err = fmt.Errorf("the default %w", err)
	}
	return v, err
}

// addSlot gives a key its place in the block.
func (c *compiler) addSlot(owner asset.Asset, key asset.Key, name string) *slot {
	initial, err := keyDefault(key)
	if err != nil {
		c.add(problemIn(owner, "bad-key", key.Name, err.Error()))
	}
	return c.newSlot(key, name, initial)
}

func (c *compiler) newSlot(key asset.Key, name string, initial Value) *slot {
	p := c.program
	s := &slot{index: uint16(len(p.slots)), kind: kindOf(key.Type), shared: key.Shared, name: name, values: key.Values, initial: initial}
	s.at = c.reserve(fmt.Sprint(name, "#key#", key.Type, key.Values), s.words())
	if s.kind.handled() {
		p.handles = append(p.handles, s.at)
	}
	p.slots, p.slotByName[name] = append(p.slots, s), s
	p.outline.Keys = append(p.outline.Keys, KeyInfo{Name: name, Type: key.Type, Values: key.Values, Shared: key.Shared})
	return s
}
