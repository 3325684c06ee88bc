package behavior3

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// file holds the fields of every shape: a saved project has Data, an exported
// one has Trees, and a single tree has the fields of a tree.
type file struct {
	tree
	Data         *file  `json:"data"`
	Trees        []tree `json:"trees"`
	SelectedTree id     `json:"selectedTree"`
	// Desc describes a nested tree.
	Desc string `json:"desc"`
}

type tree struct {
	ID          id         `json:"id"`
	Title       string     `json:"title"`
	Description string     `json:"description"`
	Root        root       `json:"root"`
	Properties  properties `json:"properties"`
	Nodes       nodes      `json:"nodes"`
	CustomNodes []model    `json:"custom_nodes"`
	// nested is set for a tree that came in the form of nested.go.
	nested bool
}

// nodes are a tree's nodes by id. Some exporters write a list of them.
type nodes map[id]node

func (all *nodes) UnmarshalJSON(data []byte) error {
	*all = nodes{}
	decoder := json.NewDecoder(bytes.NewReader(data))
	opening, err := decoder.Token()
	for err == nil && decoder.More() {
		var key json.Token
		var n node
		if opening == json.Delim('{') {
			key, _ = decoder.Token() // the JSON is valid
		}
		err = decoder.Decode(&n)
		if name, ok := key.(string); ok {
			n.ID = id(name)
		}
		if _, taken := (*all)[n.ID]; taken || err != nil {
			return fmt.Errorf("node %q: %w", n.ID, cmp.Or(draft.WrongType(err), errors.New("two nodes have this id")))
		}
		if (*all)[n.ID] = n; len(*all) > draft.MaxParts {
			return draft.ErrTooManyParts
		}
	}
	return err
}

type node struct {
	ID          id         `json:"id"`
	Name        string     `json:"name"`
	Category    string     `json:"category"`
	Title       string     `json:"title"`
	Description string     `json:"description"`
	Properties  properties `json:"properties"`
	// Parameters are what the first editor called some properties.
	Parameters properties `json:"parameters"`
	Children   []id       `json:"children"`
	Child      id         `json:"child"`
	Disabled   bool       `json:"-"`
	// params are those of a palette that gives their types.
	params []asset.ParamType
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

// Recognises reports whether a JSON text is behavior3's, among the many that a game has.
func Recognises(text string) bool {
	if strings.Contains(text, `"custom_nodes"`) {
		return true // even if it is broken
	}
	f, err := parse(text)
	return err == nil && (slices.ContainsFunc(f.CustomNodes, func(m model) bool { return roles[m.Category] != "" }) ||
		slices.ContainsFunc(f.Trees, func(t tree) bool {
			return t.Nodes[t.Root.id].Name != "" && (!t.nested || composites[plainName(t.Nodes[t.Root.id].Name)] != "")
		}))
}

// parse reads any shape as an exported project.
func parse(text string) (*file, error) {
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		return parseList(text)
	}
	f := new(file)
	if err := draft.Unmarshal(text, f); err != nil {
		return nil, err
	}
	if f.Data != nil {
		f = f.Data
	}
	if f.Root.nested != nil {
		f.Description, f.Nodes, f.nested = f.Desc, nodes{}, true
		f.Root.id = f.Root.nested.addTo(f.Nodes)
	}
	if len(f.Nodes) > 0 || f.Nodes != nil && f.Trees == nil {
		f.Trees = append(f.Trees, f.tree)
	}
	if f.Trees == nil && f.CustomNodes == nil {
		return nil, errShape
	}
	return f, nil
}

// parseList reads a palette, or a list of trees.
func parseList(text string) (*file, error) {
	f := new(file)
	if f.CustomNodes = parseNestedPalette(text); f.CustomNodes != nil {
		return f, nil
	}
	if err := draft.Unmarshal(text, &f.CustomNodes); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(f.CustomNodes, func(m model) bool { return m.Name == "" || m.Category == "" }) {
		return f, nil
	}
	f.CustomNodes = nil
	if err := draft.Unmarshal(text, &f.Trees); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(f.Trees, func(t tree) bool { return t.Nodes == nil }) {
		return nil, errShape
	}
	return f, nil
}
