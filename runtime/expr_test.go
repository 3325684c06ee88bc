package runtime_test

import (
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

func locate(e runtime.Entity) (runtime.Vec, bool) { return runtime.Vec{X: 3}, e == "main 0" }

func evaluate(agent *runtime.Agent, expression string) string {
	query, err := runtime.NewQuery(agent.Program().Outline(), expression)
	if err != nil {
		return "refused: " + err.Error()
	}
	v, err := query.Eval(agent.Scope())
	if err != nil {
		return "failed: " + err.Error()
	}
	return string(v.Type()) + " " + v.String()
}

var expressions = map[string]string{
	`n / 2`: "float 3.5", `-n % 4`: "int -3", `n + f`: "float 7.5", `1 + 2 * 3 - -1`: "int 8", `2 ** 3`: "float 8",
	`9007199254740993 + n`: "int 9007199254741000", `体力 * 2`: "int 4", `0 < n < 8`: "bool true", `n == 7.0`: "bool true",
	`!a && (n > 9 || f <= 0.5)`: "bool true", `a && 1 / 0 > 0`: "bool false", `a ? 1 : 2.5`: "float 2.5",
	`mood == "wary"`: "bool true", `mood > "calm"`: "bool true", `mood in ["calm", "angry"]`: "bool false", `a ? mood : "calm"`: `enum "calm"`,
	`s + "!" + string(n)`: `string "héllo!7"`, `len(s)`: "int 5", `s contains "ll"`: "bool true", `s startsWith "x"`: "bool false",
	`at.x + at.y`: "float 7", `length(at)`: "float 5", `at * 2 - [1, 1, 1]`: "vector [5,7,-1]", `nowhere == nil`: "bool true",
	`who != nil`: "bool false", `distance(self, at)`: "float 4", `"y" in crowd`: "bool true", `self not in crowd`: "bool true",
	`len(crowd)`: "int 2", `clamp(n, 0, 5)`: "int 5", `max(n, f)`: "float 7", `int(-2.9)`: "int -2", `abs(-f)`: "float 0.5",
	`bitand(n, 12)`: "int 4", `bitor(n, 12)`: "int 15", `bitxor(n, 12)`: "int 11", `bitnot(n)`: "int -8", `bitand(-1, 0x100000000)`: "int 4294967296",

	`n % 0`: "failed: division by zero", `f / 0`: "failed: division by zero", `nowhere.x`: "failed: the vector is not set",
	`sqrt(-1)`: "failed: the result is not a finite number", `distance(who, at)`: "failed: the entity is not set",
	`distance("ghost", at)`: "failed: ghost is nowhere in the world",

	`modo`: `refused: there is no key "modo"`, `mood == "sad"`: `refused: "sad" is not one of calm, wary, angry`,
	`n && a`: "refused: && cannot take a whole number and true or false", `n +`: "refused: unexpected token EOF, at character",
	`at.w`: "refused: there is no .w", `distanse(at, at)`: "refused: there is no function distanse", ``: "refused: the expression is empty",
	`min(n)`: "refused: write it as min(x, y)", `{a: 1}`: "refused: {a: 1} is not something", `a ? 1 : "x"`: "refused: one side of :",
	`bitand(f, 1)`: "refused: in bitand(x, y): ", `bitnot(a)`: "refused: in bitnot(x): ",
	strings.Repeat("n+", 3000) + "n": "refused: an expression may be at most 4096 bytes",
}

func TestExpressions(t *testing.T) {
	s := newStage(t, nil, runtime.Options{Locate: locate}, treeOf("main", "Sequence"))
	for expression, want := range expressions {
		got := evaluate(s.agent, expression)
		if got != want && (!strings.HasPrefix(want, "refused") || !strings.HasPrefix(got, want)) {
			t.Errorf("%.50s: got %s, want %s", expression, got, want)
		}
	}
}

func TestATreeEvaluatesExpressionsAsAQueryDoesAndAllocatesNothing(t *testing.T) {
	for expression, want := range expressions {
		typeName, value, _ := strings.Cut(want, " ")
		key := map[string]string{"bool": "a", "int": "n", "float": "f", "string": "s", "enum": "mood", "vector": "nowhere"}[typeName]
		if key == "" {
			continue
		}
		quoted := string(asset.Constant(expression).Value)
		project := projectOf(t, treeOf("main", "Sequence", `"id": "set", "type": "Set", "params": {"key": "`+key+`", "value": {"expr": `+quoted+`}}`))
		world := runtime.NewWorld(project, runtime.NewLibrary(), runtime.Options{Locate: locate})
		agent := must(world.Spawn(asset.Group{Tree: "main"}))(t)[0]
		before, _ := agent.Value(key)
		allocations := testing.AllocsPerRun(20, func() {
			_ = agent.Set(key, before)
			world.Tick(time.Second)
		})
		if got, _ := agent.Value(key); got.String() != value || allocations != 0 {
			t.Errorf("%s: got %v with %v allocations, want %s", expression, got, allocations, value)
		}
	}
}

func FuzzExpression(f *testing.F) {
	for expression := range expressions {
		f.Add(expression)
	}
	world := runtime.NewWorld(projectOf(f, treeOf("main", "Sequence")), runtime.NewLibrary(), runtime.Options{Locate: locate})
	agent := must(world.Spawn(asset.Group{Tree: "main"}))(f)[0]
	f.Fuzz(func(t *testing.T, expression string) {
		if got := evaluate(agent, expression); strings.HasPrefix(got, "failed: panic") {
			t.Fatal(got)
		}
	})
}
