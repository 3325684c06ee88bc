// Package flat sees an asset as items with fields, wherever in the file they
// stand, so that two versions can be compared and merged by id and by field.
package flat

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/asset"
)

// Doc is an asset's items by key: the id, for those that have one. The asset
// itself has the key "".
type Doc map[string]*Item

// Place is the list that holds an item.
type Place struct {
	Owner string `json:"owner"`
	List  string `json:"list"`
}

// Field names a field, or with Entry one entry of a field such as "params".
type Field struct{ Name, Entry string }

func (f Field) String() string {
	switch {
	case f.Name == "params":
		return f.Entry
	case f.Entry != "":
		return f.Name + "." + f.Entry
	}
	return f.Name
}

// Item is a part, a key, a group of agents, a cue or the like.
type Item struct {
	Place
	// Fields are in their canonical form, so equal values have equal text.
	Fields map[Field]string
	// Lists hold the keys of the item's own items.
	Lists map[string][]string
}

// Text returns a field that is a string, or "".
func (it *Item) Text(name string) string {
	text, _ := asset.Param{Value: json.RawMessage(it.Fields[Field{Name: name}])}.Text()
	return text
}

// Clone returns a copy that can be changed.
func (it *Item) Clone() *Item {
	return &Item{it.Place, maps.Clone(it.Fields), asset.Clone(it.Lists)}
}

// nouns says what each list holds.
var nouns = map[string]string{
	"nodes": "node", "decorators": "decorator", "services": "service", "boxes": "comment box",
	"states": "state", "transitions": "transition", "onEnter": "entry action", "onUpdate": "action", "onExit": "exit action",
	"keys": "key", "inputs": "input", "outputs": "output", "settings": "setting", "variants": "variant",
	"types": "node type", "params": "parameter", "agents": "agent group", "timeline": "timeline entry",
	"expect": "expectation", "conflicts": "merge conflict",
}

// Noun says what a list holds.
func Noun(list string) string { return nouns[list] }

// Ordered reports whether the order of a list means anything.
func Ordered(list string) bool {
	return !slices.Contains([]string{"nodes", "boxes", "states", "transitions", "conflicts"}, list)
}

// hasEntries reports whether a field's members can change apart from each other.
func hasEntries(field string) bool {
	return slices.Contains([]string{"params", "map", "values", "set", "tune", "subtrees", "force", "standIn", "setup", "body"}, field)
}

// Of flattens an asset. It returns nil for nil.
func Of(a asset.Asset) Doc {
	if a == nil {
		return nil
	}
	doc := make(Doc)
	doc.add("", Place{}, members(asset.MarshalPiece(a)))
	return doc
}

// members returns nil for what is not an object.
func members(raw json.RawMessage) (fields map[string]json.RawMessage) {
	if raw[0] == '{' {
		_ = json.Unmarshal(raw, &fields) // the writer's output is valid
	}
	return fields
}

func (d Doc) add(key string, place Place, fields map[string]json.RawMessage) {
	item := &Item{Place: place, Fields: make(map[Field]string, len(fields)), Lists: make(map[string][]string)}
	d[key] = item
	for name, raw := range fields {
		var list []map[string]json.RawMessage
		switch {
		case nouns[name] != "" && raw[0] == '[' && json.Unmarshal(raw, &list) == nil:
			repeats := make(map[string]int)
			for i, child := range list {
				childKey := keyOf(Place{key, name}, i, child)
				if repeats[childKey]++; repeats[childKey] > 1 || d[childKey] != nil {
					childKey += "/" + strconv.Itoa(repeats[childKey])
				}
				item.Lists[name] = append(item.Lists[name], childKey)
				d.add(childKey, Place{key, name}, child)
			}
		case hasEntries(name) && len(raw) > 2 && raw[0] == '{' && members(raw)[""] == nil:
			for entry, value := range members(raw) {
				item.Fields[Field{name, entry}] = string(value)
			}
		default:
			item.Fields[Field{Name: name}] = string(raw)
		}
	}
}

// keyOf cannot make an id of anything else, since ids hold no slash.
func keyOf(place Place, position int, fields map[string]json.RawMessage) string {
	text := func(name string) string { return asset.Param{Value: fields[name]}.String() }
	prefix := place.Owner + "/" + place.List + "/"
	switch place.List {
	case "agents": // their places are their agents' numbers
		return prefix + strconv.Itoa(position)
	case "timeline":
		return prefix + text("frame") + "/" + text("agent")
	case "conflicts":
		return prefix + text("id")
	}
	if id := text("id"); id != "" {
		return id
	}
	return prefix + text("name")
}

// Asset puts the items together again.
func (d Doc) Asset() (asset.Asset, error) {
	data, err := json.Marshal(d.object(""))
	if err != nil {
		return nil, fmt.Errorf("a value is not valid JSON: %w", err)
	}
	assets, problems := asset.Parse("", data)
	if len(assets) != 1 {
		for i := range problems {
			problems[i].Line = 0 // nobody has seen this text
		}
		return nil, problems
	}
	return assets[0], nil
}

func (d Doc) object(key string) map[string]any {
	item := d[key]
	object := make(map[string]any, len(item.Fields))
	for field, value := range item.Fields {
		entries, hasSome := object[field.Name].(map[string]json.RawMessage)
		switch {
		case field.Entry == "" && !hasSome:
			object[field.Name] = json.RawMessage(value)
		case field.Entry != "" && hasSome:
			entries[field.Entry] = json.RawMessage(value)
		case field.Entry != "":
			object[field.Name] = map[string]json.RawMessage{field.Entry: json.RawMessage(value)}
		}
	}
	for name, keys := range item.Lists {
		var list []any
		for _, child := range keys {
			if d[child] != nil && d[child].Place == (Place{key, name}) {
				list = append(list, d.object(child))
			}
		}
		if list != nil {
			object[name] = list
		}
	}
	return object
}

// Name returns an item's id, or else its name.
func (d Doc) Name(key string) string {
	item := d[key]
	switch {
	case key == "" || item == nil:
		return ""
	case item.Text("id") != "":
		return item.Text("id")
	}
	return item.Text("name")
}

// Describe says what an item is, as in: node "Wait 2 s" (k3f9a1qz).
func (d Doc) Describe(key string, types map[string]*asset.NodeType) string {
	item := d[key]
	switch {
	case item == nil:
		return key
	case key == "":
		return item.Text("kind") + " " + item.Text("name")
	case item.List == "timeline":
		return "the timeline entry at frame " + item.Fields[Field{Name: "frame"}]
	case item.List == "agents" && item.Text("name") == "":
		return "agent group " + strconv.Itoa(slices.Index(d[""].Lists["agents"], key)+1)
	}
	said := nouns[item.List] + " " + d.Name(key)
	if label := d.Label(key, types); label != "" && label != d.Name(key) {
		said = fmt.Sprintf("%s “%s” (%s)", nouns[item.List], label, d.Name(key))
	}
	return said
}

// Call is Describe without the id, where the item has a label to go by.
func (d Doc) Call(key string, types map[string]*asset.NodeType) string {
	return strings.TrimSuffix(d.Describe(key, types), " ("+d.Name(key)+")")
}

// Label returns what an item is called on the canvas, or "".
func (d Doc) Label(key string, types map[string]*asset.NodeType) string {
	item := d[key]
	part := asset.Part{Name: item.Text("name"), Type: item.Text("type"), Params: make(asset.Params)}
	if item.List == "transitions" && part.Name == "" {
		end := func(field string) string {
			if state := d[item.Text(field)]; state != nil && state.Text("name") != "" {
				return state.Text("name")
			}
			return item.Text(field)
		}
		return end("from") + " → " + end("to")
	}
	for field, value := range item.Fields {
		var p asset.Param
		if field.Name == "params" && p.UnmarshalJSON([]byte(value)) == nil {
			part.Params[field.Entry] = p
		}
	}
	return part.Label(types[part.Type])
}

// Say returns a field's value as a designer would type it.
func Say(value string) string {
	var p asset.Param
	switch {
	case value == "":
		return "the default"
	case len(value) > 80:
		return string([]rune(value[:80])) + "…"
	case value[0] == '{' && p.UnmarshalJSON([]byte(value)) == nil:
		return p.String()
	}
	return value
}

// Fields returns, in a fixed order, the fields that any of the items has. An item may be nil.
func Fields(items ...*Item) []Field {
	var all []Field
	for _, item := range items {
		if item != nil {
			all = slices.AppendSeq(all, maps.Keys(item.Fields))
		}
	}
	slices.SortFunc(all, func(a, b Field) int { return slices.Compare([]string{a.Name, a.Entry}, []string{b.Name, b.Entry}) })
	return slices.Compact(all)
}

// Keys returns, sorted, the keys that any of the maps has.
func Keys[M ~map[string]V, V any](all ...M) []string {
	var keys []string
	for _, m := range all {
		keys = slices.AppendSeq(keys, maps.Keys(m))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Common returns the keys of a list that the other list has too.
func Common(list, other []string) []string {
	in := make(map[string]bool, len(other))
	for _, key := range other {
		in[key] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(key string) bool { return !in[key] })
}
