package schema_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/espalier-bt/espalier/internal/editor/schema"
	"github.com/espalier-bt/espalier/sim"
)

func TestTheSchemaTakesOurFilesAndRefusesMistakes(t *testing.T) {
	read := func(data []byte, err error) any {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("espalier.json", read(schema.For(sim.Library().Types(nil)))); err != nil {
		t.Fatal(err)
	}
	compiled := compiler.MustCompile("espalier.json")
	examples, _ := filepath.Glob("../../../examples/*/*.*.json")
	rules, _ := filepath.Glob("../../../conformance/rules/[bs]*.json")
	for _, file := range append(examples, rules...) {
		if err := compiled.Validate(read(os.ReadFile(file))); err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
	for _, wrong := range []string{
		`{'kind':'tree'}`, `{'kind':'shrub','name':'a'}`, `{'kind':'tree','name':'a b'}`,
		`{'kind':'blackboard','name':'a','keys':[{'name':'k','type':'number'}]}`,
		`{'kind':'tree','name':'a','nodes':[{'type':'Root'}]}`,
		`{'kind':'tree','name':'a','nodes':[{'id':'w','type':'Wait','params':{'seconds':'long'}}]}`,
		`{'kind':'tree','name':'a','nodes':[{'id':'w','type':'Wait','params':{'seconds':{'kye':'k'}}}]}`,
	} {
		if compiled.Validate(read([]byte(strings.ReplaceAll(wrong, "'", `"`)), nil)) == nil {
			t.Errorf("took %s", wrong)
		}
	}
}
