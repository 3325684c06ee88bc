// Package schema describes the asset files as a JSON Schema, for text editors and other tools.
package schema

import (
	"encoding/json"
	"reflect"

	"github.com/invopop/jsonschema"

	"github.com/espalier-bt/espalier/asset"
)

type schema = jsonschema.Schema

// For returns the schema of asset files and bundles, with the parameters of these node types.
func For(types []asset.NodeType) ([]byte, error) {
	reflector := jsonschema.Reflector{Anonymous: true, AllowAdditionalProperties: true, RequiredFromJSONSchemaTags: true, Mapper: special}
	defs := jsonschema.Definitions{"Param": param(), "Asset": {}}
	for _, kind := range asset.Kinds() {
		own := reflector.Reflect(asset.New(asset.Ref{Kind: kind}))
		for name, def := range own.Definitions {
			if defs[name] == nil {
				defs[name] = def
			}
		}
		defs["Asset"].OneOf = append(defs["Asset"].OneOf, &schema{
			Ref: own.Ref, Required: []string{"kind", "name"},
			Properties: object("format", format(), "kind", &schema{Const: kind}, "name", &schema{Pattern: `^[^\s/\\:*?"<>|]+$`}).Properties,
		})
	}
	for _, name := range []string{"Node", "Decorator", "Service", "Part", "State", "Transition", "Box", "Expectation"} {
		def := defs[name]
		def.Required = []string{"id"}
		def.Properties.Set("id", &schema{Type: "string", Pattern: `^[^\s/:]+$`})
		for _, coordinate := range []string{"x", "y"} {
			if s, ok := def.Properties.Get(coordinate); ok {
				s.Type = "number" // it is rounded on reading
			}
		}
	}
	defs["KnownParams"] = knownParams(types)
	for _, name := range []string{"Node", "Decorator", "Service", "Part"} {
		defs[name].Required, defs[name].Ref = []string{"id", "type"}, "#/$defs/KnownParams"
	}
	bundle := object("format", format(), "assets", &schema{Type: "array", Items: ref("Asset")})
	bundle.Required = []string{"assets"}
	data, err := json.MarshalIndent(&schema{
		Version: jsonschema.Version, Title: "Espalier asset or bundle", OneOf: []*schema{ref("Asset"), bundle}, Definitions: defs,
	}, "", "  ")
	return append(data, '\n'), err
}

func ref(name string) *schema { return &schema{Ref: "#/$defs/" + name} }

func format() *schema { return &schema{Const: asset.Format} }

// object takes pairs of a name and a schema.
func object(pairs ...any) *schema {
	s := &schema{Type: "object", Properties: jsonschema.NewProperties()}
	for i := 0; i < len(pairs); i += 2 {
		s.Properties.Set(pairs[i].(string), pairs[i+1].(*schema))
	}
	return s
}

func oneOf[T ~string](values ...T) *schema {
	s := &schema{Type: "string"}
	for _, v := range values {
		s.Enum = append(s.Enum, v)
	}
	return s
}

func special(t reflect.Type) *schema {
	switch t {
	case reflect.TypeFor[asset.Param]():
		return ref("Param")
	case reflect.TypeFor[asset.Kind]():
		return oneOf(asset.Kinds()...)
	case reflect.TypeFor[asset.Aborts]():
		return oneOf(asset.AbortsNone, asset.AbortsSelf, asset.AbortsLowerPriority, asset.AbortsBoth)
	case reflect.TypeFor[asset.Phase]():
		return oneOf(asset.PhaseUpdate, asset.PhaseFixed, asset.PhaseLate)
	case reflect.TypeFor[asset.Access]():
		return oneOf(asset.Reads, asset.Writes, asset.ReadsWrites)
	case reflect.TypeFor[asset.Role]():
		return oneOf(asset.RoleComposite, asset.RoleTask, asset.RoleCondition, asset.RoleDecorator, asset.RoleService)
	case reflect.TypeFor[asset.Type]():
		return oneOf(asset.Bool, asset.Int, asset.Float, asset.String, asset.Enum, asset.Vector, asset.Entity,
			asset.EntityList, asset.VectorList, asset.Any, asset.Place, asset.TreeName, asset.MachineName)
	}
	return nil
}

func param() *schema {
	s := &schema{Description: "A constant, or a key, an expression or a setting.", AnyOf: []*schema{{Not: &schema{Type: "object"}}}}
	for _, form := range []string{"key", "expr", "setting", "value"} {
		value := &schema{Type: "string"}
		if form == "value" {
			value = jsonschema.TrueSchema
		}
		one := object(form, value)
		one.Required, one.AdditionalProperties = []string{form}, jsonschema.FalseSchema
		s.AnyOf = append(s.AnyOf, one)
	}
	return s
}

// knownParams offers the types' names, and describes the parameters of each.
func knownParams(types []asset.NodeType) *schema {
	names := new(schema)
	all := object("type", names)
	for _, t := range types {
		names.Examples = append(names.Examples, t.Name)
		params := object()
		for _, p := range t.Params {
			params.Properties.Set(p.Name, paramOf(p))
		}
		named := object("type", &schema{Const: t.Name})
		all.AllOf = append(all.AllOf, &schema{If: named, Then: object("type", &schema{Description: t.Comment}, "params", params)})
	}
	return all
}

func paramOf(p asset.ParamType) *schema {
	constant := map[asset.Type]string{asset.Bool: "boolean", asset.Int: "integer", asset.Float: "number", asset.String: "string"}[p.Type]
	s := &schema{Description: p.Comment}
	if p.Default != nil {
		s.Default = p.Default
	}
	bound := &schema{Type: "object"}
	switch {
	case p.Expr: // a constant of the expression's type will do as well as its text
	case p.Key != "":
		s.AnyOf = []*schema{{Type: "string"}, bound}
	case len(p.Values) > 0:
		s.AnyOf = []*schema{oneOf(p.Values...), bound}
	case constant != "":
		s.AnyOf = []*schema{{Type: constant}, bound}
	}
	return s
}
