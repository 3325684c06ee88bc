package runtime_test

import (
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

func (s *stage) reload(assets ...string) {
	s.t.Helper()
	ok(s.t, s.Reload(projectOf(s.t, assets...)))
}

func waitNode(id, seconds string) string {
	return `"id": "` + id + `", "type": "Wait", "params": {"seconds": ` + seconds + `}`
}

func TestReloadKeepsTheRunningPathAndTheKeys(t *testing.T) {
	s := newStage(t, nil, runtime.Options{}, treeOf("main", "Sequence", waitNode("x", "0.3"), waitNode("y", "9")))
	ok(t, s.agent.Set("s", runtime.ValueOf("kept")))
	s.tick(2)
	s.reload(treeOf("main", "Sequence", waitNode("before", "9"), waitNode("x", "0.3"), waitNode("after", "9")))
	s.expect(1, "")
	s.expect(1, "exit x succeeded; enter after")
	if got := s.value("s"); got != `"kept"` {
		t.Error(got)
	}
}

func TestAgentsFollowARenamedTree(t *testing.T) {
	s := newStage(t, nil, runtime.Options{}, treeOf("main", "Sequence", waitNode("x", "0.3"), waitNode("y", "9")))
	s.tick(2)
	s.reload(treeOf("other", "Sequence", waitNode("x", "0.3"), waitNode("y", "9")))
	s.expect(1, "")
	s.expect(1, "exit x succeeded; enter y")
	if got := s.agent.Program().Outline().Asset.Name; got != "other" {
		t.Error(got)
	}
	if s.Reload(projectOf(t, treeOf("unrelated", "Sequence", waitNode("z", "1")))) == nil {
		t.Error("an unrelated tree took the place of one that was deleted")
	}
}

func TestReloadAbortsSafelyOnlyWhatChanged(t *testing.T) {
	slow := `"id": "slow", "type": "StandIn", "parent": "right", "params": {"result": "running", "abortSeconds": 0.2}`
	others := []string{`"id": "left", ` + forever, `"id": "right", "type": "Sequence"`}
	next := `"id": "next", "parent": "right", ` + forever
	s := newStage(t, nil, runtime.Options{}, treeOf("main", "Parallel", append(others, slow, next)...))
	s.tick(1)
	s.reload(treeOf("main", "Parallel", append(others, next)...))
	s.expect(1, "")
	s.expect(1, "exit slow aborted; enter next")
}

func TestABranchDraggedToTheLeftTakesOver(t *testing.T) {
	patrol := `"id": "patrol", ` + forever
	flee := `"id": "flee", ` + forever + `, "decorators": [{"id": "hurt", "type": "Blackboard", "aborts": "both", "params": {"key": "n"}}]`
	s := newStage(t, nil, runtime.Options{}, treeOf("main", "Selector", patrol, flee))
	s.tick(1)
	s.reload(treeOf("main", "Selector", flee, patrol))
	s.expect(1, "abort hurt; exit patrol aborted; enter flee")
}

func TestReloadKeepsCooldownsAndStartsNewServices(t *testing.T) {
	swing := `"id": "swing", "type": "Finish", "decorators": [{"id": "rest", "type": "Cooldown", "params": {"seconds": 9}}]`
	s := newStage(t, nil, runtime.Options{}, treeOf("main", "Sequence", swing, `"id": "idle", `+forever))
	s.tick(1)
	s.reload(treeOf("main", "Sequence", swing, `"id": "idle", `+forever+`, "services": [{"id": "new", "type": "Log", "params": {"text": "hi"}}]`))
	s.expect(1, "service new; log hi")
	ok(t, s.agent.Restart())
	s.expect(1, "exit idle aborted; exit top aborted; finish aborted; enter top; blocked swing rest; exit top failed; finish failed")
}

func TestAnEditThatDoesNotCompileChangesNothing(t *testing.T) {
	s := newStage(t, nil, runtime.Options{}, treeOf("main", "Sequence", waitNode("x", "0.1")))
	s.tick(1)
	wantError(t, s.Reload(projectOf(t, treeOf("main", "Sequence", `"id": "x", "type": "Wiat"`))), `"Wiat" is not known`)
	s.expect(1, "exit x succeeded; exit top succeeded; finish succeeded")
}

func TestReloadFollowsAnEditedBlackboard(t *testing.T) {
	s := newStage(t, nil, runtime.Options{}, treeOf("main", "Sequence", `"id": "idle", `+forever))
	ok(t, s.agent.Set("mood", runtime.ValueOf("angry")))
	s.tick(1)
	edited, _ := asset.Parse("board", []byte(strings.NewReplacer(
		`{"kind"`, `{"format": 1, "kind"`, `"calm", "wary", "angry"`, `"angry", "wary"`, `"n", "type": "int"`, `"n", "type": "float"`,
		`{"name": "a", "type": "bool"}`, `{"name": "added", "type": "int", "default": 3}`).Replace(board)))
	ok(t, s.Reload(s.Project().With(edited...)))
	if s.expect(1, ""); s.value("mood")+s.value("added")+s.value("n") != `"angry"37` {
		t.Error(s.value("mood"), s.value("added"), s.value("n"))
	}
}

func TestATagSetToATreeThatCannotRunThereSaysWhy(t *testing.T) {
	job := `"id": "job", "type": "RunBehaviorDynamic", "params": {"tag": "job"}`
	s := newStage(t, nil, runtime.Options{}, treeOf("main", "Sequence", job))
	ok(t, s.agent.SetSubtree("job", "main"))
	if trace := s.tick(1); !strings.Contains(trace, "it cannot run main: this is a cycle") {
		t.Error(trace)
	}
}
