package behavior3

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// root is the id of a tree's top node, or in the editor of behavior3lua and behavior3-ts, that node itself.
type root struct {
	id     id
	nested *nested
}

func (r *root) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return r.id.UnmarshalJSON(data)
	}
	if err := json.Unmarshal(data, &r.nested); err != nil {
		return fmt.Errorf("in the root: %w", draft.WrongType(err))
	}
	return nil
}

// nested is a node that holds its children.
type nested struct {
	Name     string     `json:"name"`
	Desc     string     `json:"desc"`
	Args     properties `json:"args"`
	Input    []string   `json:"input"`
	Output   []string   `json:"output"`
	Disabled bool       `json:"disabled"`
	// Path is the file of the subtree that takes the node's place.
	Path     string   `json:"path"`
	Children []nested `json:"children"`
}

// addTo adds the branch to a flat tree, and returns the id that its top gets.
func (n *nested) addTo(all nodes) id {
	flat := node{ID: id(strconv.Itoa(len(all) + 1)), Name: n.Name, Description: n.Desc, Properties: properties{}, Disabled: n.Disabled}
	maps.Copy(flat.Properties, n.Args)
	for side, variables := range map[string][]string{"input": n.Input, "output": n.Output} {
		for i, variable := range variables {
			if variable != "" { // the editor saves an unused place too
				flat.Properties[side+strconv.Itoa(i+1)] = draft.JSON(variable)
			}
		}
	}
	if n.Path != "" && len(n.Children) == 0 {
		flat.Category, flat.Title = "tree", draft.Stem(n.Path)
	}
	all[flat.ID] = flat // holds its id while the children take theirs
	for i := range n.Children {
		flat.Children = append(flat.Children, n.Children[i].addTo(all))
	}
	all[flat.ID] = flat
	return flat.ID
}

// nestedModel is an entry of the palette that goes with nested trees.
type nestedModel struct {
	Name, Type, Desc string
	Args             []struct{ Name, Type, Desc string }
}

var argTypes = map[string]asset.Type{"bool": asset.Bool, "boolean": asset.Bool, "int": asset.Int, "float": asset.Float, "string": asset.String}

// parseNestedPalette returns nil for any other list. Many a game's has names and types, but only a palette has both of these.
func parseNestedPalette(text string) []model {
	var entries []nestedModel
	has := func(typ string) bool {
		return slices.ContainsFunc(entries, func(m nestedModel) bool { return m.Type == typ })
	}
	if draft.Unmarshal(text, &entries) != nil || !has("Composite") || !has("Action") {
		return nil
	}
	var models []model
	for _, entry := range entries {
		m := model{Name: entry.Name, Category: strings.ToLower(entry.Type), Description: entry.Desc}
		for _, arg := range entry.Args[:min(len(entry.Args), draft.MaxParams+1)] { // enough to be refused
			if arg.Name != "" && !slices.ContainsFunc(m.params, func(p asset.ParamType) bool { return p.Name == arg.Name }) {
				m.params = append(m.params, asset.ParamType{Name: arg.Name, Type: argTypes[strings.TrimSuffix(arg.Type, "?")], Comment: arg.Desc})
			}
		}
		models = append(models, m)
	}
	return models
}
