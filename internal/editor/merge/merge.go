// Package merge joins two versions of an asset that grew from one, by id and
// by field. What it cannot decide it records in the asset, which stays valid:
// our value stands, and what one side edited is kept though the other deleted it.
package merge

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/flat"
)

// Besides real fields, a conflict can be about where an item is, or the order of a list.
const (
	fieldPlace = "@place"
	fieldOrder = "@order"
)

// Assets merges one asset. Any version may be nil, and so may the result.
// The conflicts are the new ones, which the result holds too.
func Assets(base, ours, theirs asset.Asset) (asset.Asset, []asset.Conflict, error) {
	m := merger{base: flat.Of(base), ours: flat.Of(ours), theirs: flat.Of(theirs), out: make(flat.Doc)}
	for _, key := range flat.Keys(m.ours, m.theirs) {
		m.item(key)
	}
	m.restore(m.ours, m.theirs, "ours", "theirs")
	m.restore(m.theirs, m.ours, "theirs", "ours")
	if m.out[""] == nil {
		return nil, nil, nil
	}
	m.breakCycles()
	m.lists()
	merged, err := m.out.Asset()
	if err != nil {
		return nil, nil, err
	}
	head := merged.Head()
	head.Conflicts = append(slices.DeleteFunc(head.Conflicts, func(old asset.Conflict) bool {
		return slices.ContainsFunc(m.conflicts, func(c asset.Conflict) bool { return c.ID == old.ID })
	}), m.conflicts...)
	return merged, m.conflicts, nil
}

type merger struct {
	base, ours, theirs, out flat.Doc
	conflicts               []asset.Conflict
}

func (m *merger) conflict(path []string, base, ours, theirs, format string, args ...any) {
	raw := func(value string) json.RawMessage {
		if value == "" {
			return nil
		}
		return json.RawMessage(value)
	}
	sum := sha256.Sum256([]byte(strings.Join(path, "\n")))
	m.conflicts = append(m.conflicts, asset.Conflict{
		ID: hex.EncodeToString(sum[:4]), Part: m.out.Name(path[0]), Path: path, Base: raw(base), Ours: raw(ours), Theirs: raw(theirs),
		Message: m.out.Describe(path[0], nil) + ": " + fmt.Sprintf(format, args...),
	})
}

// pick returns the side that changed, or ours and false if both did.
func pick[T comparable](base, ours, theirs T) (T, bool) {
	if ours == base {
		return theirs, true
	}
	return ours, theirs == base || theirs == ours
}

func encode(value any) string {
	data, _ := json.Marshal(value) // places and lists of keys always encode
	return string(data)
}

func (m *merger) item(key string) {
	base, ours, theirs := m.base[key], m.ours[key], m.theirs[key]
	if ours == nil || theirs == nil {
		if ours == nil {
			ours = theirs
		}
		if base == nil {
			m.out[key] = ours.Clone()
		}
		return
	}
	if base == nil {
		base = new(flat.Item)
	}
	out := ours.Clone()
	m.out[key] = out
	var agreed bool
	if out.Place, agreed = pick(base.Place, ours.Place, theirs.Place); !agreed {
		m.conflict([]string{key, fieldPlace}, encode(base.Place), encode(ours.Place), encode(theirs.Place),
			"ours put it on %s, and theirs on %s", m.ours.Describe(ours.Owner, nil), m.theirs.Describe(theirs.Owner, nil))
	}
	for _, f := range flat.Fields(ours, theirs) {
		b, o, t := base.Fields[f], ours.Fields[f], theirs.Fields[f]
		if out.Fields[f], agreed = pick(b, o, t); out.Fields[f] == "" {
			delete(out.Fields, f)
		}
		if !agreed {
			m.conflict([]string{key, f.Name, f.Entry}, b, o, t, "ours set %s to %s, and theirs to %s", f, flat.Say(o), flat.Say(t))
		}
	}
}

// lists puts each item in its owner's list, in an order that both sides' changes went into.
func (m *merger) lists() {
	held := make(map[flat.Place][]string)
	keys := flat.Keys(m.out)
	for _, key := range keys {
		item := m.out[key]
		item.Lists = make(map[string][]string)
		if key != "" {
			held[item.Place] = append(held[item.Place], key)
		}
	}
	for _, key := range keys[1:] {
		place := m.out[key].Place
		owner := m.out[place.Owner]
		if owner == nil || owner.Lists[place.List] != nil {
			continue
		}
		owner.Lists[place.List] = held[place]
		if flat.Ordered(place.List) {
			owner.Lists[place.List] = m.order(place, held[place])
		}
	}
}

func (m *merger) order(place flat.Place, held []string) []string {
	list := func(doc flat.Doc) []string {
		if doc[place.Owner] == nil {
			return nil
		}
		return flat.Common(doc[place.Owner].Lists[place.List], held)
	}
	base, ours, theirs := list(m.base), list(m.ours), list(m.theirs)
	differ := func(a, b []string) bool { return !slices.Equal(flat.Common(a, b), flat.Common(b, a)) }
	if differ(base, theirs) && !differ(base, ours) {
		return weave(weave(theirs, ours), held)
	}
	if differ(base, theirs) && differ(ours, theirs) {
		m.conflict([]string{place.Owner, fieldOrder, place.List}, encode(base), encode(ours), encode(theirs),
			"ours and theirs put its %s in different orders", place.List)
	}
	return weave(weave(ours, theirs), held)
}

// weave adds to a list the keys that only the other has, each before the one that follows it there.
func weave(list, other []string) []string {
	before := make(map[string][]string, len(list))
	for _, key := range list {
		before[key] = nil
	}
	var waiting, woven []string
	for _, key := range other {
		if _, shared := before[key]; shared {
			before[key], waiting = waiting, nil
		} else {
			waiting = append(waiting, key)
		}
	}
	for _, key := range list {
		woven = append(append(woven, before[key]...), key)
	}
	return append(woven, waiting...)
}
