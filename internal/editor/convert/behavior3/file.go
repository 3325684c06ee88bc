package behavior3

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// file holds the fields of every shape: a saved project has Data, an exported
// one has Trees, and a single tree has the fields of a tree.
type file struct {
	tree
	Data         *file  `json:"data"`
	Trees        []tree `json:"trees"`
	SelectedTree id     `json:"selectedTree"`
}

type tree struct {
	ID          id          `json:"id"`
	Title       string      `json:"title"`
	Description string      `json:"description"`
	Root        id          `json:"root"`
	Properties  properties  `json:"properties"`
	Nodes       map[id]node `json:"nodes"`
	CustomNodes []model     `json:"custom_nodes"`
}

type node struct {
	Name        string     `json:"name"`
	Category    string     `json:"category"`
	Title       string     `json:"title"`
	Description string     `json:"description"`
	Properties  properties `json:"properties"`
	// Parameters are what the first editor called some properties.
	Parameters properties `json:"parameters"`
	Children   []id       `json:"children"`
	Child      id         `json:"child"`
}

// model is an entry of a palette.
type model = node

func (n node) children() []id {
	if n.Child != "" && len(n.Children) == 0 {
		return []id{n.Child}
	}
	return slices.DeleteFunc(slices.Clone(n.Children), func(child id) bool { return child == "" })
}

// id is a string, or in some exporters a number.
type id string

func (i *id) UnmarshalJSON(data []byte) error {
	if data[0] == '-' || data[0] >= '0' && data[0] <= '9' {
		*i = id(data)
		return nil
	}
	return json.Unmarshal(data, (*string)(i))
}

type properties map[string]json.RawMessage

// UnmarshalJSON takes [] for no properties, as exporters in Lua and PHP write
// it, and a fork's list of them for one property.
func (p *properties) UnmarshalJSON(data []byte) error {
	if strings.Trim(string(data), "[] \t\n") == "" {
		return nil
	}
	if data[0] == '[' {
		*p = properties{"properties": slices.Clone(data)}
		return nil
	}
	err := json.Unmarshal(data, (*map[string]json.RawMessage)(p))
	if len(*p) > draft.MaxParams {
		return draft.ErrTooManyParams
	}
	return err
}

var errShape = errors.New("this JSON is no Espalier asset (it has no kind), and no behavior3 project, tree or palette")

// parse reads any of the four shapes as an exported project.
func parse(text string) (*file, error) {
	f := new(file)
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		if err := draft.Unmarshal(text, &f.CustomNodes); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(f.CustomNodes, func(m model) bool { return m.Name == "" || m.Category == "" }) {
			return nil, errShape
		}
		return f, nil
	}
	if err := draft.Unmarshal(text, f); err != nil {
		return nil, err
	}
	if f.Data != nil {
		f = f.Data
	}
	if f.Nodes != nil {
		f.Trees = append(f.Trees, f.tree)
	}
	if f.Trees == nil && f.CustomNodes == nil {
		return nil, errShape
	}
	return f, nil
}
