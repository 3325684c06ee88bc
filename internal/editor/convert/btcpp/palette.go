package btcpp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// roles are the elements that name a type by their ID, in a tree and in a palette.
var roles = map[string]asset.Role{
	"Action": asset.RoleTask, "Condition": asset.RoleCondition, "Decorator": asset.RoleDecorator, "Control": asset.RoleComposite,
}

var accesses = map[string]asset.Access{
	"input_port": "", "output_port": asset.Writes, "inout_port": asset.ReadsWrites, "bidirectional_port": asset.ReadsWrites,
}

// typeName returns the name of a node's type, whichever way it is written.
func typeName(tag string, as attrs) string {
	if id := as.get("ID"); roles[tag] != "" && id != "" {
		return id
	}
	return tag
}

// port returns a model's description of a port, or nil.
func (e *element) port(name string) *element {
	if e != nil {
		for _, p := range e.Children {
			if _, isPort := accesses[p.Tag]; isPort && p.Attrs.get("name") == name {
				return p
			}
		}
	}
	return nil
}

// portType returns our type for a port's C++ type, or nothing if we have none.
func portType(port *element) asset.Type {
	if port == nil {
		return ""
	}
	name := strings.TrimSuffix(strings.TrimPrefix(port.Attrs.get("type"), "std::"), "_t")
	switch strings.TrimRight(name, "123468") {
	case "bool":
		return asset.Bool
	case "double", "float":
		return asset.Float
	case "int", "uint", "unsigned", "unsigned int", "long", "unsigned long", "short", "unsigned short", "size", "chrono::milliseconds":
		return asset.Int
	case "string":
		return asset.String
	}
	return ""
}

var cppTypes = map[asset.Type]string{asset.Bool: "bool", asset.Int: "int", asset.Float: "double", asset.String: "std::string", asset.Enum: "std::string"}

// constant reads a port's text as a value of the wanted type, or else as what it looks like.
func constant(text string, want asset.Type) asset.Param {
	if want == asset.String {
		return asset.Constant(text)
	}
	return param(literal(text))
}

// describe fills in a declared type from its model in a palette.
func describe(t *draft.Type, model *element) {
	t.Comment = model.comment
	for _, p := range model.Children {
		access, isPort := accesses[p.Tag]
		name := p.Attrs.get("name")
		if p.Tag == "description" {
			t.Comment = p.Text
		}
		if !isPort || name == "" || model.port(name) != p {
			continue
		}
		param := asset.ParamType{Name: name, Type: portType(p), Key: access, Comment: cmp.Or(p.Text, p.Attrs.get("description"))}
		if access != "" {
			param.Type = asset.Any // its keys are typed by all their uses
		} else if fallback := p.Attrs.get("default"); fallback != "" && !isKeyPort(fallback) {
			param.Default = constant(fallback, param.Type).Value
		}
		t.Params = append(t.Params, param)
	}
}

// shortName is a type's name without its namespace.
func shortName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// exportedName is the name that a declared type has in a file: the one that it
// came with, unless it was renamed since.
func exportedName(t *asset.NodeType) string {
	name := shortName(t.Name)
	if t.Source == nil || t.Source.Format != Format {
		return name
	}
	rest, same := strings.CutPrefix(name, draft.Identifier(t.Source.Type))
	if same && strings.Trim(rest, "_0123456789") == "" {
		return t.Source.Type
	}
	return name
}

// modelOf is the way back: a type's model for a palette.
func modelOf(t *asset.NodeType) *element {
	model := newElement("Action", "ID", exportedName(t))
	for tag, role := range roles {
		if role == t.Role {
			model.Tag = tag
		}
	}
	model.comment = t.Comment
	for _, p := range t.Params {
		port := newElement(map[asset.Access]string{asset.Writes: "output_port", asset.ReadsWrites: "inout_port"}[p.Key], "name", p.Name)
		port.Tag, port.Text = cmp.Or(port.Tag, "input_port"), p.Comment
		if typ := cppTypes[p.Type]; typ != "" {
			port.Attrs.set("type", typ)
		}
		if p.Default != nil {
			port.Attrs.set("default", constantText(asset.Param{Value: p.Default}))
		}
		model.with(port)
	}
	return model
}

// modelOrigin is what a declared type remembers of its model.
type modelOrigin struct {
	// Model is as it was in the file.
	Model *element `json:"model"`
	// Read is what modelOf made of it, to tell edits by.
	Read  *element `json:"read,omitempty"`
	Order int      `json:"order"`
}

// restore returns the model as it was in the file, with the edits made since.
func (o modelOrigin) restore(now *element) *element {
	model := restoreFrom(o.Model, o.Read, now)
	if model.comment = now.comment; slices.ContainsFunc(o.Model.Children, func(e *element) bool { return e.Tag == "description" }) {
		model.comment = ""
	}
	for _, was := range o.Model.Children {
		name := was.Attrs.get("name")
		if read := o.Read.port(name); read == nil {
			model.with(was)
		} else if port := now.port(name); port != nil {
			model.with(restoreFrom(was, read, port))
		}
	}
	for _, port := range now.Children {
		if o.Model.port(port.Attrs.get("name")) == nil && o.Read.port(port.Attrs.get("name")) == nil {
			model.with(port)
		}
	}
	return model
}
