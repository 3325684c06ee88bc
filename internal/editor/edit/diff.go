package edit

import (
	"reflect"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/flat"
)

// Diff returns the ops that turn one project into another. It knows nothing of
// renaming: an asset with a new name is deleted and made again.
func Diff(before, after *asset.Project) []Op {
	var ops []Op
	for _, a := range before.All() {
		if after.Get(a.Ref()) == nil {
			ops = append(ops, Op{Op: Delete, Asset: a.Ref()})
		}
	}
	for _, a := range after.All() {
		switch old := before.Get(a.Ref()); {
		case old == nil:
			ops = append(ops, creation(a))
		case old != a:
			changed := changedNodes(old, a)
			ops = append(ops, diffAsset(only(old, changed), only(a, changed))...)
		}
	}
	return ops
}

func creation(a asset.Asset) Op {
	return Op{Op: Create, Asset: a.Ref(), Value: asset.MarshalPiece(a)}
}

// changedNodes returns the ids of the nodes that may differ between two trees.
func changedNodes(before, after asset.Asset) map[string]bool {
	old, ok := before.(*asset.Tree)
	if !ok {
		return nil
	}
	changed, byID := map[string]bool{}, make(map[string]*asset.Node, len(old.Nodes))
	for i := range old.Nodes {
		byID[old.Nodes[i].ID] = &old.Nodes[i]
	}
	nodes := after.(*asset.Tree).Nodes
	for i := range nodes {
		if n := &nodes[i]; !reflect.DeepEqual(byID[n.ID], n) {
			changed[n.ID] = true
		}
		delete(byID, nodes[i].ID)
	}
	for id := range byID {
		changed[id] = true
	}
	return changed
}

// differ makes ops as fine as it safely can, since a fine op seldom crosses
// someone else's, and an undo of it takes back nothing more.
type differ struct {
	ref asset.Ref
	ops []Op
}

func diffAsset(before, after asset.Asset) []Op {
	d := differ{ref: after.Ref()}
	d.fields(nil, fileForm(before), fileForm(after))
	return d.ops
}

func (d *differ) emit(verb Verb, path Path, value any) {
	d.ops = append(d.ops, Op{Op: verb, Asset: d.ref, Path: path, Value: encode(value)})
}

func below(path Path, step any) Path { return append(slices.Clip(path), step) }

func (d *differ) fields(path Path, before, after object) {
	for _, name := range sortedKeys(before, after) {
		d.value(below(path, name), name, field(before, name), field(after, name))
	}
}

// tableFields hold values by name, each of which changes as a whole: half of
// {"key": …} and half of {"expr": …} is no parameter.
var tableFields = map[string]bool{
	"params": true, "map": true, "values": true, "subtrees": true, "set": true, "tune": true, "writes": true,
}

func (d *differ) value(path Path, name string, before, after any) {
	if equal(before, after) {
		return
	}
	oldFields, wasObject := before.(object)
	newFields, isObject := after.(object)
	oldList, wasList := before.([]any)
	newList, isList := after.([]any)
	grows := isAbsent(before) && len(newFields)+len(newList) > 0
	switch {
	case tableFields[name] && (wasObject || grows) && (isObject || isAbsent(after)):
		for _, entry := range sortedKeys(oldFields, newFields) {
			if value := field(newFields, entry); !equal(field(oldFields, entry), value) {
				d.emit(Set, below(path, entry), value)
			}
		}
	case (wasList || grows) && (isList || isAbsent(after)) && isKeyed(oldList) && isKeyed(newList):
		d.items(path, oldList, newList)
	case wasList && isList && len(oldList) == len(newList) && allObjects(oldList) && allObjects(newList):
		for i := range oldList {
			d.fields(below(path, i), oldList[i].(object), newList[i].(object))
		}
	case wasObject && isObject && !isParam(oldFields) && !isParam(newFields):
		d.fields(path, oldFields, newFields)
	case !isAbsent(after):
		d.emit(Set, path, after)
	}
	if isAbsent(after) {
		d.emit(Set, path, after)
	}
}

func isParam(fields object) bool {
	return len(fields) == 1 && slices.Contains([]string{"key", "expr", "setting", "value"}, sortedKeys(fields, nil)[0])
}

func allObjects(list []any) bool {
	return !slices.ContainsFunc(list, func(item any) bool { _, ok := item.(object); return !ok })
}

func byKey(list []any) map[string]any {
	items := make(map[string]any, len(list))
	for _, item := range list {
		if key, ok := keyOf(item); ok {
			items[key] = item
		}
	}
	return items
}

func isKeyed(list []any) bool { return len(byKey(list)) == len(list) }

// items removes what has gone or moved, then inserts what is new or moved.
func (d *differ) items(path Path, before, after []any) {
	old, stays := byKey(before), flat.Steady(keysOf(before), keysOf(after))
	for _, item := range before {
		if key, _ := keyOf(item); !stays[key] {
			d.emit(Remove, below(path, key), absent{})
		}
	}
	for i, item := range after {
		if key, _ := keyOf(item); stays[key] {
			d.fields(below(path, key), old[key].(object), item.(object))
			continue
		}
		d.emit(Insert, path, item)
		if isNodes := len(path) == 1 && path[0] == "nodes" && d.ref.Kind == asset.KindTree; !isNodes {
			d.ops[len(d.ops)-1].Index = &i
		}
	}
}

// keysOf returns the keys of a keyed list, in order.
func keysOf(list []any) []string {
	keys := make([]string, len(list))
	for i, item := range list {
		keys[i], _ = keyOf(item)
	}
	return keys
}
