package behavior3

import (
	"encoding/json"
	"fmt"
	"maps"
	"strconv"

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
			flat.Properties[side+strconv.Itoa(i+1)] = draft.JSON(variable)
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
