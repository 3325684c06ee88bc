package merge

import (
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/internal/editor/flat"
)

var parentField = flat.Field{Name: "parent"}

// above returns the item that holds this one: a node's parent, or else its owner.
func above(item *flat.Item) string {
	if item.List == "nodes" {
		return item.Text("parent")
	}
	return item.Owner
}

// needs returns the keys of what an item cannot do without.
func needs(key string, item *flat.Item) []string {
	switch {
	case key == "":
		return nil
	case item.List == "transitions":
		return []string{"", item.Text("from"), item.Text("to")}
	}
	return []string{"", above(item)}
}

// dependents returns, for each item, those that need it.
func dependents(doc flat.Doc) map[string][]string {
	all := make(map[string][]string)
	for _, key := range flat.Keys(doc) {
		for _, needed := range needs(key, doc[key]) {
			all[needed] = append(all[needed], key)
		}
	}
	return all
}

func sameItem(a, b *flat.Item) bool {
	if a.Place != b.Place || !maps.Equal(a.Fields, b.Fields) {
		return false
	}
	for name, list := range a.Lists {
		if flat.Ordered(name) && !slices.Equal(flat.Common(list, b.Lists[name]), flat.Common(b.Lists[name], list)) {
			return false
		}
	}
	return true
}

// restore brings back the branches that one side deleted while the other worked on them.
func (m *merger) restore(keeper, deleter flat.Doc, keeperName, deleterName string) {
	deleted := func(key string) bool { return m.base[key] != nil && deleter[key] == nil && keeper[key] != nil }
	below := dependents(keeper)
	var bringBack func(key string)
	bringBack = func(key string) {
		if deleted(key) && m.out[key] == nil {
			m.out[key] = keeper[key].Clone()
			for _, dependent := range below[key] {
				if !slices.ContainsFunc(needs(dependent, keeper[dependent]), func(n string) bool { return deleted(n) && m.out[n] == nil }) {
					bringBack(dependent)
				}
			}
		}
	}
	var keep func(key, cause string, seen map[string]bool)
	keep = func(key, cause string, seen map[string]bool) {
		if seen[key] || !deleted(key) || m.out[key] != nil {
			return
		}
		seen[key] = true
		for _, needed := range needs(key, keeper[key]) {
			keep(needed, cause, seen)
		}
		if m.out[key] != nil { // it came back with what it needs
			return
		}
		bringBack(key)
		kept := map[string]string{keeperName: "true"}
		what := "it"
		if cause != key {
			what = keeper.Describe(cause, nil) + ", which needs it"
		}
		m.conflict([]string{key}, "true", kept["ours"], kept["theirs"], "%s deleted it, and %s edited %s", deleterName, keeperName, what)
	}
	for _, key := range flat.Keys(keeper) {
		if base := m.base[key]; base != nil && sameItem(base, keeper[key]) {
			continue
		}
		keep(key, key, make(map[string]bool))
		if item := m.out[key]; item != nil {
			for _, needed := range needs(key, item) {
				keep(needed, key, make(map[string]bool))
			}
		}
	}
}

// cycleFrom returns the items on the cycle that lies above key, if one does.
// It skips, and adds to, those known to lead to none.
func cycleFrom(doc flat.Doc, key string, sound map[string]bool) []string {
	var path []string
	at := make(map[string]int)
	for ; key != "" && doc[key] != nil && !sound[key]; key = above(doc[key]) {
		if first, seen := at[key]; seen {
			return path[first:]
		}
		at[key], path = len(path), append(path, key)
	}
	for _, key := range path {
		sound[key] = true
	}
	return nil
}

// breakCycles takes back each of their moves that closes a cycle with ours.
func (m *merger) breakCycles() {
	sound := make(map[string]bool)
	for _, start := range flat.Keys(m.out) {
		for cycle := cycleFrom(m.out, start, sound); cycle != nil; cycle = cycleFrom(m.out, start, sound) {
			i := slices.IndexFunc(cycle, func(key string) bool { return m.ours[key] != nil && above(m.ours[key]) != above(m.out[key]) })
			if i < 0 { // one side's draft already had it
				sound[cycle[0]] = true
				continue
			}
			key := cycle[i]
			out, ours := m.out[key], m.ours[key]
			const message = "theirs moved it under %s, which with our moves would make a cycle"
			if target := m.out.Describe(above(out), nil); out.List == "nodes" {
				m.conflict([]string{key, "parent", ""}, "", ours.Fields[parentField], out.Fields[parentField], message, target)
			} else {
				m.conflict([]string{key, fieldPlace}, "", encode(ours.Place), encode(out.Place), message, target)
			}
			hangLike(out, ours)
			clear(sound)
		}
	}
}

// hangLike gives an item the parent or the owner of another.
func hangLike(item, like *flat.Item) {
	item.Place = like.Place
	if delete(item.Fields, parentField); like.Fields[parentField] != "" {
		item.Fields[parentField] = like.Fields[parentField]
	}
}
