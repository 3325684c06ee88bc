package runtime_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		ok(t, err)
		return value
	}
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Fatalf("got the error %v, want one with %q", err, part)
	}
}

const board = `{"kind": "blackboard", "name": "board", "keys": [
	{"name": "a", "type": "bool"}, {"name": "n", "type": "int", "default": 7}, {"name": "f", "type": "float", "default": 0.5},
	{"name": "s", "type": "string", "default": "héllo"}, {"name": "mood", "type": "enum", "values": ["calm", "wary", "angry"], "default": "wary"},
	{"name": "at", "type": "vector", "default": [3, 4, 0]}, {"name": "nowhere", "type": "vector"}, {"name": "who", "type": "entity"},
	{"name": "crowd", "type": "entityList", "default": ["x", "y"]}, {"name": "体力", "type": "int", "default": 2}]}`

// treeOf returns a tree whose top node, "top", is of a type. Each node is the
// fields of a child of it, unless they name another parent; they are laid out in order.
func treeOf(name, top string, nodes ...string) string {
	all := []string{`{"id": "root", "type": "Root"}`, fmt.Sprintf(`{"id": "top", "type": %q, "parent": "root"}`, top)}
	for i, fields := range nodes {
		if !strings.Contains(fields, `"parent"`) {
			fields += `, "parent": "top"`
		}
		all = append(all, fmt.Sprintf(`{%s, "x": %d}`, fields, 100*i))
	}
	return fmt.Sprintf(`{"kind": "tree", "name": %q, "blackboard": "board", "nodes": [%s]}`, name, strings.Join(all, ","))
}

func projectOf(t testing.TB, assets ...string) *asset.Project {
	t.Helper()
	parsed, problems := asset.Parse("test.json", []byte(`{"format": 1, "assets": [`+strings.Join(append(assets, board), ",")+`]}`))
	ok(t, problems.Err())
	return asset.NewProject(parsed...)
}

// stage is a world with one agent on the tree "main", ticked at 10 Hz.
type stage struct {
	*runtime.World
	t     *testing.T
	agent *runtime.Agent
	trace strings.Builder
}

func newStage(t *testing.T, lib *runtime.Library, options runtime.Options, assets ...string) *stage {
	t.Helper()
	if lib == nil {
		lib = runtime.NewLibrary()
	}
	s := &stage{World: runtime.NewWorld(projectOf(t, assets...), lib, options), t: t}
	s.Listen(runtime.NewTracer(&s.trace).Write)
	s.agent = must(s.Spawn(asset.Group{Tree: "main", Mode: "single"}))(t)[0]
	return s
}

// tick runs some frames, and returns their trace without frames and agents, joined by "; ".
func (s *stage) tick(frames int) string {
	for range frames {
		s.Tick(100 * time.Millisecond)
	}
	var events []string
	for line := range strings.Lines(s.trace.String()) {
		events = append(events, strings.TrimSpace(strings.SplitN(line, " ", 3)[2]))
	}
	s.trace.Reset()
	return strings.Join(events, "; ")
}

func (s *stage) expect(frames int, want string) {
	s.t.Helper()
	if got := s.tick(frames); got != want {
		s.t.Fatalf("frame %d:\n got %s\nwant %s", s.Frame()-1, got, want)
	}
}

func (s *stage) value(key string) string {
	v, _ := s.agent.Value(key)
	return v.String()
}

const forever = `"type": "StandIn", "params": {"result": "running"}`
