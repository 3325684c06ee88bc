package edit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

const maxPathSteps = 256

// draft is one asset while ops change it. Of a tree it holds only the nodes
// that the ops name, so that an edit costs little more on a large tree than on a small one.
type draft struct {
	base    asset.Asset
	doc     object
	held    map[string]bool // the ids of the nodes in doc, or nil for all
	skipped int
}

// change applies ops that all stay inside one asset. It returns the new asset,
// the ops that lead to exactly that, and how many were skipped.
func change(base asset.Asset, ops []Op) (asset.Asset, []Op, int, error) {
	d := newDraft(base, ops)
	for _, op := range ops {
		if err := d.apply(op); err != nil {
			return nil, nil, 0, err
		}
	}
	next, err := d.finish()
	if err != nil {
		return nil, nil, 0, err
	}
	if before, after := only(base, d.held), only(next, d.held); sameWiring(before, after) {
		return next, diffAsset(before, after), d.skipped, nil
	}
	if spared := sparedRemovals(base, next, ops); len(spared) < len(ops) {
		next, done, skipped, err := change(base, spared)
		return next, done, skipped + len(ops) - len(spared), err
	}
	if err := mend(base, next, d.held); err != nil {
		return nil, nil, 0, err
	}
	return next, diffAsset(only(base, d.held), only(next, d.held)), d.skipped, nil
}

func newDraft(base asset.Asset, ops []Op) *draft {
	d := &draft{base: base, held: namedNodes(ops)}
	d.doc = fileForm(only(base, d.held))
	if list, ok := d.doc["nodes"].([]any); ok && d.held != nil && base.Ref().Kind == asset.KindTree {
		d.doc["nodes"] = nodeSet(byKey(list))
	}
	return d
}

// namedNodes returns the ids of the nodes that ops touch, or nil if only the whole list will do.
func namedNodes(ops []Op) map[string]bool {
	ids := map[string]bool{}
	for _, op := range ops {
		if len(op.Path) == 0 || op.Path[0] != "nodes" {
			continue
		}
		if len(op.Path) > 1 {
			id, ok := op.Path[1].(string)
			if !ok || len(op.Path) == 3 && op.Path[2] == "id" {
				return nil
			}
			ids[id] = true
		}
		if len(op.Path) == 1 || len(op.Path) == 2 && op.Value != nil {
			value, _ := decode(op.Value)
			id, ok := keyOf(value)
			if !ok || len(op.Path) == 1 && op.Op != Insert {
				return nil
			}
			ids[id] = true
		}
	}
	return ids
}

// only returns a tree with just those nodes, and any other asset as it is.
func only(a asset.Asset, ids map[string]bool) asset.Asset {
	tree, ok := a.(*asset.Tree)
	if !ok || ids == nil {
		return a
	}
	part := *tree
	part.Nodes = nil
	for i := range tree.Nodes {
		if ids[tree.Nodes[i].ID] {
			part.Nodes = append(part.Nodes, tree.Nodes[i])
		}
	}
	return &part
}

func (d *draft) finish() (asset.Asset, error) {
	next, err := parse(d.base.Ref(), d.doc)
	tree, isTree := next.(*asset.Tree)
	if err != nil || !isTree || d.held == nil {
		return next, err
	}
	old := d.base.(*asset.Tree).Nodes
	nodes := make([]asset.Node, 0, len(old)+len(tree.Nodes))
	for i := range old {
		if !d.held[old[i].ID] {
			nodes = append(nodes, old[i])
		}
	}
	tree.Nodes = mergeByID(nodes, tree.Nodes)
	return tree, nil
}

// mergeByID adds sorted nodes to sorted nodes, so that a tree is the same after a restart.
func mergeByID(nodes, added []asset.Node) []asset.Node {
	i := len(nodes) - 1
	nodes = append(nodes, added...)
	for j := len(added) - 1; j >= 0; {
		if i >= 0 && nodes[i].ID > added[j].ID {
			nodes[i+j+1] = nodes[i]
			i--
		} else {
			nodes[i+j+1] = added[j]
			j--
		}
	}
	return nodes
}

func (d *draft) apply(op Op) error {
	if err := checkPath(op.Path); err != nil {
		return fmt.Errorf("%s: %w", op.Asset, err)
	}
	value, err := decode(op.Value)
	if err != nil {
		return fmt.Errorf("%s: %w", op.Asset, err)
	}
	old := read(d.doc, op.Path...)
	var done bool
	switch {
	case op.Op == Insert:
		done = !isAbsent(value) && d.insert(op, old, value)
	case !op.If.allows(old):
	case op.Op == Remove:
		_, done = write(d.doc, op.Path, absent{})
	default:
		_, done = write(d.doc, op.Path, value)
	}
	if !done {
		d.skipped++
	}
	return nil
}

func checkPath(path Path) error {
	if len(path) == 0 || len(path) > maxPathSteps {
		return fmt.Errorf("a path needs from 1 to %d steps", maxPathSteps)
	}
	for _, step := range path {
		switch step.(type) {
		case string, int, float64:
		default:
			return errors.New("each step of a path is a name or a number")
		}
	}
	if path[0] == "name" || path[0] == "kind" {
		return errors.New("an asset's kind is fixed, and only renaming changes its name")
	}
	return nil
}

func (g *Guard) allows(present any) bool {
	if g == nil {
		return true
	}
	expected, err := decode(g.Value)
	return err == nil && equal(present, expected)
}

func (d *draft) insert(op Op, into, item any) bool {
	key, named := keyOf(item)
	// Two groups of agents may share a name, but two parts never share an id.
	if named && !isAbsent(read(into, key)) && (op.If != nil || !isAbsent(read(item, "id"))) {
		return false
	}
	switch list := into.(type) {
	case nodeSet:
		list[key] = item
		return true
	case absent:
		into = []any{item}
	case []any:
		at := len(list)
		if op.Index != nil {
			at = max(0, min(*op.Index, at))
		}
		into = slices.Insert(list, at, item)
	default:
		return false
	}
	_, done := write(d.doc, op.Path, into)
	return done
}
