package behaviordesigner

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// object is a task, a variable or a whole behavior, as JSON holds it.
type object map[string]any

func (o object) text(name string) string {
	text, _ := o[name].(string)
	return text
}

func (o object) object(name string) object {
	inner, _ := o[name].(map[string]any)
	return inner
}

func (o object) list(name string) []object {
	items, _ := o[name].([]any)
	var objects []object
	for _, item := range items {
		if inner, ok := item.(map[string]any); ok {
			objects = append(objects, inner)
		}
	}
	return objects
}

func (o object) fullType() string {
	name, _, _ := strings.Cut(cmp.Or(o.text("Type"), o.text("ObjectType")), ",") // an assembly may follow
	return name
}

// typeName is the type without its namespace.
func (o object) typeName() string { return o.fullType()[strings.LastIndexByte(o.fullType(), '.')+1:] }

var keyTypes = map[string]asset.Type{
	"SharedBool": asset.Bool, "SharedInt": asset.Int, "SharedUInt": asset.Int, "SharedLayerMask": asset.Int,
	"SharedFloat": asset.Float, "SharedString": asset.String,
	"SharedVector2": asset.Vector, "SharedVector3": asset.Vector, "SharedVector2Int": asset.Vector, "SharedVector3Int": asset.Vector,
	"SharedGameObject": asset.Entity, "SharedTransform": asset.Entity, "SharedObject": asset.Entity, "SharedCollider": asset.Entity,
	"SharedGameObjectList": asset.EntityList, "SharedTransformList": asset.EntityList, "SharedObjectList": asset.EntityList,
	"SharedVector3List": asset.VectorList,
}

// held returns the value inside a shared variable.
func (o object) held() any {
	for _, name := range slices.Sorted(maps.Keys(o)) {
		if strings.HasSuffix(name, "mValue") || name == "Value" {
			return o[name]
		}
	}
	return nil
}

// constant returns a variable's own value as a constant of its type, or nil if it has none that fits.
func (o object) constant() json.RawMessage {
	held, typ := o.held(), cmp.Or(keyTypes[o.typeName()], asset.String)
	if held == nil {
		return nil
	}
	value := plain(held)
	switch got := draft.TypeOf(value); {
	case got == typ || got == asset.Int && typ == asset.Float:
		return value
	case typ == asset.String:
		if text, ok := held.(string); ok {
			return draft.JSON(text)
		}
		return draft.JSON(string(draft.JSON(held)))
	}
	return nil
}

// refersToUnity reports whether a variable holds objects of the scene or the project.
func (o object) refersToUnity() bool {
	items, isList := o.held().([]any)
	typ := keyTypes[o.typeName()]
	return typ == asset.Entity && o.held() != nil || (typ == asset.EntityList || typ == asset.VectorList) && isList && len(items) > 0
}

var vectorPattern = regexp.MustCompile(`^\(([^,]+),([^,]+)(?:,([^,]+))?\)$`)

// plain returns a value as a constant. A vector is written "(x,y,z)".
func plain(value any) json.RawMessage {
	text, _ := value.(string)
	if match := vectorPattern.FindStringSubmatch(text); match != nil {
		var vector [3]float64
		for i, part := range match[1:] {
			number, err := strconv.ParseFloat(cmp.Or(strings.TrimSpace(part), "0"), 64)
			if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
				return draft.JSON(text)
			}
			vector[i] = number
		}
		return draft.JSON(vector)
	}
	return draft.Scalar(draft.JSON(value)).Value
}

// typePrefix is the type that begins a field's name, where that can be told.
var typePrefix = regexp.MustCompile("^(?:.*(?:\\[\\]|`\\d)|Boolean|Single|Double|U?Int(?:16|32|64)|String|Vector[234]|Color|LayerMask|GameObject|Transform|" +
	"SharedVariable|AbortType|Operation|KeyCode|ForceMode(?:2D)?|Space|Task),?")

// fieldName takes the type off the front of a field's name: SharedFloatwaitTime is waitTime.
func fieldName(joined string, value any) string {
	name := strings.TrimPrefix(joined, typePrefix.FindString(joined))
	if shared, ok := value.(map[string]any); ok {
		if rest, found := strings.CutPrefix(joined, object(shared).typeName()); found && rest != joined {
			name = strings.TrimPrefix(rest, ",")
		}
	}
	return cmp.Or(name, joined)
}

// isUnityReference reports whether a plain field's number is only a place in the file's list of Unity objects.
func isUnityReference(joined string, value any) bool {
	_, isNumber := value.(float64)
	return isNumber && (strings.HasPrefix(joined, "GameObject") || strings.HasPrefix(joined, "Transform"))
}

// notFields are the members of a task that every task has.
var notFields = []string{"Type", "ObjectType", "NodeData", "ID", "Name", "Instant", "Disabled", "Children", ""}

// field is a task's field as a parameter.
type field struct {
	asset.Param
	typ asset.Type
}

// fields reads a task's fields, by their names without the type.
func (b *builder) fields(s *site) map[string]field {
	fields := map[string]field{}
	for _, joined := range slices.Sorted(maps.Keys(s.object)) {
		if slices.Contains(notFields, joined) {
			continue
		}
		name, shared := fieldName(joined, s.object[joined]), s.object.object(joined)
		_, isShared := shared["Name"]
		switch {
		case shared["IsShared"] == true && shared.text("Name") != "":
			key := b.key(shared, false)
			fields[name] = field{asset.Param{Key: key.Name}, key.Type}
		case shared["IsShared"] == true: // no variable is chosen
		case isUnityReference(joined, s.object[joined]):
			s.Note(draft.Missing, name+" holds an object of the Unity project, and is unset here")
		case !isShared && !strings.HasPrefix(shared.typeName(), "Shared"):
			value := plain(s.object[joined])
			fields[name] = field{asset.Param{Value: value}, draft.TypeOf(value)}
		case shared.constant() != nil:
			fields[name] = field{asset.Param{Value: shared.constant()}, draft.TypeOf(shared.constant())}
		case shared.refersToUnity():
			s.Note(draft.Missing, name+" holds an object of the Unity project, and is unset here")
		case shared.held() != nil && keyTypes[shared.typeName()] == asset.Float:
			s.Note(draft.Approximated, name+" is not a finite number, and is unset here")
		}
	}
	return fields
}

// key returns the key for a variable, which it declares on first sight.
// Variables of one name and different types, in different trees, get a key each.
func (b *builder) key(variable object, global bool) asset.Key {
	name := variable.text("Name")
	typ, known := keyTypes[variable.typeName()]
	typ = cmp.Or(typ, asset.String)
	if first, seen := b.keys[name]; seen && first.Type != typ {
		name += " " + string(typ)
	}
	if key, seen := b.keys[name]; seen {
		return key
	}
	key := asset.Key{
		Name: b.KeyName(name), Type: typ, Default: variable.constant(),
		Shared: global || variable["IsGlobal"] == true, Comment: variable.text("Tooltip"),
	}
	if !known {
		b.Note(draft.Approximated, draft.Place{}, key.Name, "there is no type like %s here, so the key holds text", variable.typeName())
	}
	if variable.refersToUnity() {
		b.Note(draft.Missing, draft.Place{}, key.Name, "the variable holds objects of the Unity project, and starts empty here")
	}
	if mapping := variable.text("PropertyMapping"); mapping != "" {
		b.Note(draft.Approximated, draft.Place{}, key.Name, "the key is no longer tied to the property %s", mapping)
	}
	b.keys[name] = key
	b.AddKey(key)
	return key
}
