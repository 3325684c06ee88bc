// Nodedoc writes the node reference from the nodes' declarations.
package main

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim"
)

//go:generate go run . ../../docs/nodes.md

const introduction = `# Node reference

<!-- Generated from the nodes' declarations by "make generate". -->

The rules are in [trees.md](trees.md) and [machines.md](machines.md). A parameter takes a constant, a key, an expression or a setting, unless its type says otherwise.
`

func main() {
	var page strings.Builder
	page.WriteString(introduction)
	types := sim.Library().Types(nil)
	for _, section := range []struct {
		title, namespace string
		role             asset.Role
	}{
		{"Roots", "", asset.RoleRoot},
		{"Composites", "", asset.RoleComposite},
		{"Conditions", "", asset.RoleCondition},
		{"Decorators", "", asset.RoleDecorator},
		{"Tasks", "", asset.RoleTask},
		{"The arena", "arena", ""},
		{"The race", "racing", ""},
	} {
		fmt.Fprintf(&page, "\n## %s\n", section.title)
		for _, t := range types {
			namespace, _, dotted := strings.Cut(t.Name, ".")
			if dotted && namespace == section.namespace || !dotted && t.Role == section.role {
				writeType(&page, t)
			}
		}
	}
	page.WriteString("\n## Functions\n\n| function | gives |\n|---|---|\n")
	for _, f := range runtime.Functions() {
		fmt.Fprintf(&page, "| `%s(%s)` | %s |\n", f.Name, strings.Join(f.Params, ", "), f.Doc)
	}
	if err := os.WriteFile(os.Args[1], []byte(page.String()), 0o644); err != nil {
		log.Fatal(err)
	}
}

func writeType(page *strings.Builder, t asset.NodeType) {
	facts := []string{string(t.Role)}
	if t.Service {
		facts = append(facts, "also a service")
	}
	if t.Phase != "" {
		facts = append(facts, fmt.Sprintf("in the %s phase", t.Phase))
	}
	if t.Poll > 0 {
		facts = append(facts, fmt.Sprintf("polled every %v s", t.Poll))
	}
	fmt.Fprintf(page, "\n### %s\n\n*%s.* %s\n", t.Name, strings.Join(facts, ", "), t.Comment)
	if len(t.Params) > 0 {
		page.WriteString("\n| parameter | type | default | |\n|---|---|---|---|\n")
	}
	for _, p := range t.Params {
		initial := strings.TrimSpace(asset.Param{Value: p.Default}.String() + " " + p.Unit)
		if p.Required {
			initial = "required"
		}
		fmt.Fprintf(page, "| `%s` | %s | %s | %s |\n", p.Name, typeOf(p), initial, strings.ReplaceAll(p.Comment, "|", `\|`))
	}
}

func typeOf(p asset.ParamType) string {
	text := string(p.Type)
	switch {
	case p.Key != "":
		return "key: " + text
	case p.Expr:
		return "expression: " + text
	case len(p.Values) > 0:
		text = "`" + strings.Join(p.Values, "`, `") + "`"
	}
	if p.Fixed {
		return "constant: " + text
	}
	return text
}
