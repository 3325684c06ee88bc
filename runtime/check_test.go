package runtime_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

func machineOf(fields string) string {
	return `{"kind": "machine", "name": "main", "blackboard": "board", ` + fields + `}`
}

func TestWhatCannotRunIsRefusedWithItsPlaceAndCause(t *testing.T) {
	in := func(nodes ...string) []string { return []string{treeOf("main", "Sequence", nodes...)} }
	const fixed = `{"kind": "types", "name": "game", "types": [{"name": "game.Push", "role": "task", "phase": "fixed"}]}`
	for want, assets := range map[string][]string{
		"no-root ":             {`{"kind": "tree", "name": "main", "nodes": []}`},
		"no-top root":          {`{"kind": "tree", "name": "main", "nodes": [{"id": "root", "type": "Root"}]}`},
		"task-under-root top":  {treeOf("main", "Wait")},
		"unknown-type x":       in(`"id": "x", "type": "Wiat"`),
		"unknown-key d":        in(`"id": "x", "type": "Wait", "decorators": [{"id": "d", "type": "Blackboard", "params": {"key": "b"}}]`),
		"illegal-aborts d":     in(`"id": "x", "type": "Wait", "decorators": [{"id": "d", "type": "Blackboard", "aborts": "both", "params": {"key": "a"}}]`),
		"wrong-type x":         in(`"id": "x", "type": "Set", "params": {"key": "n", "value": {"expr": "n / 2"}}`),
		"bad-param x":          in(`"id": "x", "type": "Wait", "params": {"seconds": -1}`),
		"bad-expression x":     in(`"id": "x", "type": "Check", "params": {"expr": "n >"}`),
		"missing-param x":      in(`"id": "x", "type": "Check"`),
		"unknown-setting x":    in(`"id": "x", "type": "Wait", "params": {"seconds": {"setting": "pace"}}`),
		"wrong-role x":         in(`"id": "x", "type": "Loop"`),
		"unknown-tree x":       in(`"id": "x", "type": "RunBehavior", "params": {"tree": "other"}`),
		"subtree-cycle x":      in(`"id": "x", "type": "RunBehavior", "params": {"tree": "main"}`),
		"wrong-phase x":        append(in(`"id": "x", "type": "game.Push"`), fixed),
		"task-with-children x": in(`"id": "x", "type": "Wait"`, `"id": "y", "type": "Wait", "parent": "x"`),
		"bad-parallel x":       {treeOf("main", "SimpleParallel", `"id": "x", "type": "Sequence"`)},
		"bad-parallel y":       {treeOf("main", "SimpleParallel", `"id": "y", "type": "Wait", "disabled": true`, `"id": "z", "type": "Wait"`)},
		"bad-parallel z":       {treeOf("main", "SimpleParallel", `"id": "x", "type": "Wait"`, `"id": "y", "type": "Wait"`, `"id": "z", "type": "Wait"`)},
		"incompatible-blackboard x": append(in(`"id": "x", "type": "RunBehavior", "params": {"tree": "other"}`),
			strings.Replace(treeOf("other", "Sequence"), `"board"`, `"small"`, 1), `{"kind": "blackboard", "name": "small", "keys": []}`),
		"read-only-key x": {strings.Replace(treeOf("main", "Sequence", `"id": "x", "type": "Clear", "params": {"key": "given"}`),
			`"nodes"`, `"inputs": [{"name": "given", "type": "int"}], "nodes"`, 1)},
		"no-initial-state ": {machineOf(`"states": [{"id": "s"}]`)},
		"unknown-state t":   {machineOf(`"initial": "s", "states": [{"id": "s"}], "transitions": [{"id": "t", "from": "s", "to": "gone"}]`)},
		"subtree-cycle s":   {machineOf(`"initial": "s", "states": [{"id": "s", "machine": "main"}]`)},
		"wrong-phase push":  {fixed, machineOf(`"initial": "s", "states": [{"id": "s", "onUpdate": [{"id": "push", "type": "game.Push"}]}]`)},
		"wrong-role wait":   {machineOf(`"initial": "s", "states": [{"id": "s", "onEnter": [{"id": "wait", "type": "WaitUntil", "params": {"expr": "a"}}]}]`)},
	} {
		problems := runtime.Check(projectOf(t, assets...), runtime.NewLibrary())
		if len(problems) != 1 || problems[0].Code+" "+problems[0].Part != want || problems[0].File != "test.json" || problems[0].Asset.Name != "main" {
			t.Errorf("want %s, got %#v", want, problems)
		}
	}
}

func TestWhatIsDisabledOrUnconnectedIsNotChecked(t *testing.T) {
	project := projectOf(t, treeOf("main", "Sequence", `"id": "x", "type": "Wiat", "disabled": true`, `"id": "y", "type": "Wiat", "parent": ""`))
	if problems := runtime.Check(project, runtime.NewLibrary()); len(problems) > 0 {
		t.Error(problems)
	}
}

func TestASubtreeIsCheckedInItsCallersPhase(t *testing.T) {
	project := projectOf(t,
		`{"kind": "types", "name": "game", "types": [{"name": "game.Push", "role": "task", "phase": "fixed"}]}`,
		treeOf("pusher", "Sequence", `"id": "push", "type": "game.Push"`),
		treeOf("main", "Sequence", `"id": "each", "type": "OnFixedUpdate", "parent": ""`, `"id": "run", "type": "RunBehavior", "parent": "each", "params": {"tree": "pusher"}`))
	if problems := runtime.Check(project, runtime.NewLibrary()); len(problems) > 0 {
		t.Error(problems)
	}
}

func TestLimitsAreNamed(t *testing.T) {
	doubling := []string{treeOf("t40", "Sequence")}
	for i := range 40 {
		call := fmt.Sprintf(`"type": "RunBehavior", "params": {"tree": "t%d"}`, i+1)
		doubling = append(doubling, treeOf(fmt.Sprint("t", i), "Sequence", `"id": "x", `+call, `"id": "y", `+call))
	}
	deep := []string{`"id": "n0", "type": "Sequence"`}
	for i := range runtime.MaxDepth {
		deep = append(deep, fmt.Sprintf(`"id": "n%d", "type": "Sequence", "parent": "n%d"`, i+1, i))
	}
	for want, assets := range map[string][]string{"limit of 100000 parts": doubling, "deeper than the limit of 1000": {treeOf("t0", "Sequence", deep...)}} {
		_, err := runtime.Compile(projectOf(t, assets...), runtime.NewLibrary(), asset.Ref{Kind: asset.KindTree, Name: "t0"})
		wantError(t, err, want)
	}
	s := newStage(t, nil, runtime.Options{}, treeOf("main", "Sequence",
		`"id": "grow", "type": "Set", "params": {"key": "s", "value": {"expr": "s + s"}}, "decorators": [{"id": "loop", "type": "Loop", "params": {"until": "failed"}}]`))
	if trace := s.tick(30); !strings.Contains(trace, "error grow a text or a list may hold at most 1048576 bytes; exit grow failed") {
		t.Errorf("a text grew without limit: %.200s", trace)
	}
	_, err := s.Spawn(asset.Group{Tree: "main", Count: new(runtime.MaxAgents)})
	wantError(t, err, "to 1000000 agents")
}
