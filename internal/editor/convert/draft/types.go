package draft

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/espalier-bt/espalier/asset"
)

const (
	// standInSeconds is long enough to see a task run, and short enough not to wait for.
	standInSeconds = 0.25
	// standInPoll is how often an observer looks at a condition that has no code yet.
	standInPoll = 0.1
)

// Type is a node type that the import declares. Parameters that nodes give and
// that it does not list are added by Finish, which also settles their types.
type Type struct {
	asset.NodeType
	// Original is the type's name in the file.
	Original string
	places   []Place
}

type typeKey struct {
	name string
	role asset.Role
}

// Declare returns the type of this name and role, declaring it on first use.
func (d *Draft) Declare(name string, role asset.Role) *Type {
	if t := d.typeIndex[typeKey{name, role}]; t != nil {
		return t
	}
	t := &Type{Original: name}
	t.Name = d.Name + "." + d.taken.types.take(Identifier(name), exactly)
	t.Role, t.Source, t.StandIn = role, d.Origin(name, nil), new(asset.StandIn)
	switch role {
	case asset.RoleTask:
		t.StandIn.Seconds = standInSeconds
	case asset.RoleCondition:
		t.Poll = standInPoll
	case asset.RoleComposite:
		t.StandIn.Like = guessComposite(name)
	default:
	}
	d.typeIndex[typeKey{name, role}] = t
	d.types = append(d.types, t)
	return t
}

// Used notes a node of the type, for the report.
func (t *Type) Used(at Place) { t.places = append(t.places, at) }

// GuessRole picks a role for a type that no palette describes, from the number
// of its node's children and, for a leaf, from its name.
func GuessRole(name string, children int) asset.Role {
	words := Words(name)
	switch {
	case children > 1:
		return asset.RoleComposite
	case children == 1:
		return asset.RoleDecorator
	case len(words) > 1 && (slices.Contains(askingFirst, words[0]) || slices.Contains(askingLast, words[len(words)-1])):
		return asset.RoleCondition
	}
	return asset.RoleTask
}

var (
	askingFirst = []string{"is", "are", "was", "has", "have", "can", "should", "would", "does", "within", "compare", "check"}
	askingLast  = []string{"condition", "comparison", "updated", "reached"}
)

func guessComposite(name string) string {
	for _, word := range Words(name) {
		switch word {
		case "parallel":
			return "Parallel"
		case "selector", "select", "fallback", "priority", "recovery", "robin", "switch", "random":
			return "Selector"
		}
	}
	return "Sequence"
}

func (t *Type) behaviour() string {
	switch s := t.StandIn; {
	case t.Role == asset.RoleComposite:
		return "acts as a " + s.Like
	case t.Role == asset.RoleDecorator:
		return "hands up the result of what it wraps"
	case t.Role == asset.RoleCondition:
		return "is always " + strconv.FormatBool(s.Result != "failed")
	case s.Seconds > 0:
		return "succeeds after " + strconv.FormatFloat(s.Seconds, 'g', -1, 64) + " s"
	}
	return "succeeds at once"
}

// finishTypes gives each parameter a type that fits every use of it.
func (d *Draft) finishTypes(trees []*asset.Tree) []asset.NodeType {
	uses := map[string]map[string]asset.Type{}
	for _, t := range d.types {
		uses[t.Name] = map[string]asset.Type{}
	}
	shared := keyTypes(d.keys)
	for _, tree := range trees {
		own := keyTypes(slices.Concat(tree.Inputs, tree.Outputs))
		see := func(p asset.Part) {
			if seen := uses[p.Type]; seen != nil {
				for name, param := range p.Params {
					seen[name] = widen(seen[name], cmp.Or(own[param.Key], shared[param.Key], TypeOf(param.Value)))
				}
			}
		}
		for _, n := range tree.Nodes {
			see(n.Part)
			for _, decorator := range n.Decorators {
				see(decorator.Part)
			}
		}
	}
	types := make([]asset.NodeType, len(d.types))
	for i, t := range d.types {
		t.settleParams(uses[t.Name])
		types[i] = t.NodeType
		for _, at := range t.places {
			d.Note(StandIn, at, t.Original, "a %s with no code here; it %s", t.Role, t.behaviour())
		}
	}
	return types
}

func (t *Type) settleParams(uses map[string]asset.Type) {
	for i := range t.Params {
		p := &t.Params[i]
		if p.Key == "" {
			p.Type = widen(p.Type, uses[p.Name])
		}
		if p.Default != nil {
			p.Type = widen(p.Type, TypeOf(p.Default))
		}
		p.Type = cmp.Or(p.Type, asset.Any)
		delete(uses, p.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(uses)) {
		t.Params = append(t.Params, asset.ParamType{Name: name, Type: uses[name]})
	}
}

func keyTypes(keys []asset.Key) map[string]asset.Type {
	types := make(map[string]asset.Type, len(keys))
	for _, key := range keys {
		types[key.Name] = key.Type
	}
	return types
}

// widen returns the narrowest type that holds both. Either may be empty.
func widen(a, b asset.Type) asset.Type {
	switch {
	case a == "" || b == "" || a == b:
		return cmp.Or(a, b)
	case IsNumber(a) && IsNumber(b):
		return asset.Float
	}
	return asset.Any
}

// IsNumber reports whether the type is int or float.
func IsNumber(t asset.Type) bool { return t == asset.Int || t == asset.Float }

// TypeOf returns the type of a constant. An array is taken for a vector.
func TypeOf(value json.RawMessage) asset.Type {
	switch {
	case len(value) == 0 || value[0] == 'n' || value[0] == '{':
		return asset.Any
	case value[0] == '"':
		return asset.String
	case value[0] == '[':
		return asset.Vector
	case bytes.IndexByte([]byte("tf"), value[0]) >= 0:
		return asset.Bool
	}
	if _, err := strconv.ParseInt(string(value), 10, 64); err == nil {
		return asset.Int
	}
	return asset.Float
}

// Scalar makes a constant of any JSON value. Lists, objects and numbers that
// are too large have no type here, and are kept as their text.
func Scalar(value json.RawMessage) asset.Param {
	var compact bytes.Buffer
	if json.Compact(&compact, value) != nil || compact.String() == "null" {
		return asset.Constant("")
	}
	switch TypeOf(compact.Bytes()) {
	case asset.Bool, asset.String, asset.Int:
		return asset.Param{Value: compact.Bytes()}
	default:
		if number, err := strconv.ParseFloat(compact.String(), 64); err == nil {
			return asset.Param{Value: json.RawMessage(FormatFloat(number))}
		}
		return asset.Constant(compact.String())
	}
}

// FormatFloat writes a finite number in its shortest exact form.
func FormatFloat(number float64) string { return string(JSON(number)) }
