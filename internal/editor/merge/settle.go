package merge

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/flat"
)

// Side is one of the two versions that were merged.
type Side string

// The sides.
const (
	Ours   Side = "ours"
	Theirs Side = "theirs"
)

// Settle decides one of an asset's conflicts for a side.
func Settle(project *asset.Project, ref asset.Ref, id string, side Side) (*asset.Project, error) {
	a := asset.Clone(project.Get(ref))
	if a == nil {
		return nil, fmt.Errorf("there is no %s", ref)
	}
	head := a.Head()
	i := slices.IndexFunc(head.Conflicts, func(c asset.Conflict) bool { return c.ID == id })
	if i < 0 {
		return nil, errors.New("that conflict has been settled already")
	}
	conflict := head.Conflicts[i]
	head.Conflicts = slices.Delete(head.Conflicts, i, i+1)
	value := conflict.Ours
	if side == Theirs {
		value = conflict.Theirs
	}
	doc := flat.Of(a)
	if len(conflict.Path) == 0 || doc[conflict.Path[0]] == nil { // it is gone, so nothing is left to decide
		return project.With(a), nil
	}
	if err := apply(doc, conflict.Path, value); err != nil {
		return nil, fmt.Errorf("the conflict cannot be settled that way: %w", err)
	}
	if doc[""] == nil {
		return project.Without(ref), nil
	}
	settled, err := doc.Asset()
	if err != nil {
		return nil, err
	}
	return project.Without(ref).With(settled), nil
}

func apply(doc flat.Doc, path []string, value json.RawMessage) error {
	key, item := path[0], doc[path[0]]
	before := item.Clone()
	field := append(slices.Clone(path[1:]), "", "")
	switch field[0] {
	case "":
		if value == nil {
			remove(doc, dependents(doc), key)
		}
		return nil
	case fieldOrder:
		var order []string
		if err := json.Unmarshal(value, &order); err != nil {
			return err
		}
		list := item.Lists[field[1]]
		item.Lists[field[1]] = weave(flat.Common(order, list), list)
	case fieldPlace:
		if err := json.Unmarshal(value, &item.Place); err != nil {
			return err
		}
		if doc[item.Owner] == nil {
			return fmt.Errorf("%s no longer exists", item.Owner)
		}
	default:
		f := flat.Field{Name: field[0], Entry: field[1]}
		if delete(item.Fields, f); value != nil {
			item.Fields[f] = string(value)
		}
	}
	// The other side's move gives way: what it hung below this item takes this item's old place.
	if cycle := cycleFrom(doc, key, make(map[string]bool)); len(cycle) > 0 && cycle[0] == key {
		last := cycle[len(cycle)-1]
		hangLike(doc[last], before)
		enlist(doc, last)
	}
	enlist(doc, key)
	return nil
}

func enlist(doc flat.Doc, key string) {
	if item := doc[key]; key != "" && !slices.Contains(doc[item.Owner].Lists[item.List], key) {
		doc[item.Owner].Lists[item.List] = append(doc[item.Owner].Lists[item.List], key)
	}
}

func remove(doc flat.Doc, below map[string][]string, key string) {
	if doc[key] != nil {
		delete(doc, key)
		for _, dependent := range below[key] {
			remove(doc, below, dependent)
		}
	}
}
