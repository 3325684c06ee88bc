package arena_test

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim"
)

// rooms has two rooms with a gap between them at [4.5, 3.5], and a sealed one.
const rooms = `"map": [
	"#############",
	"#...#.....#.#",
	"#...#.....#.#",
	"#.........#.#",
	"#############"]`

var library = sim.Library()

// cast is an agent that runs some nodes once, in a Sequence. Each node is its id, its type and its other fields.
type cast struct {
	name, body string
	nodes      []string
}

func agent(name, body string, nodes ...string) cast { return cast{name, body, nodes} }

func projectOf(t testing.TB, setup string, casts ...cast) *asset.Project {
	t.Helper()
	assets := []string{`{"kind": "blackboard", "name": "mind", "keys": [{"name": "who", "type": "entity"},
		{"name": "all", "type": "entityList"}, {"name": "where", "type": "vector"}, {"name": "health", "type": "float"}]}`}
	var groups []string
	for _, c := range casts {
		nodes := []string{`{"id": "root", "type": "Root", "x": 0, "y": 0}, {"id": "top", "type": "Sequence", "parent": "root", "x": 0, "y": 1}`}
		for x, node := range c.nodes {
			words := strings.SplitN(node, " ", 3)
			nodes = append(nodes, fmt.Sprintf(`{"id": %q, "type": %q, "parent": "top", "x": %d, "y": 2, %s}`, words[0], words[1], x, words[2]))
		}
		assets = append(assets, fmt.Sprintf(`{"kind": "tree", "name": %q, "blackboard": "mind", "nodes": [%s]}`, c.name, strings.Join(nodes, ",")))
		groups = append(groups, fmt.Sprintf(`{"name": %[1]q, "tree": %[1]q, "mode": "single", "body": {%s}}`, c.name, c.body))
	}
	assets = append(assets, fmt.Sprintf(`{"kind": "scenario", "name": "test", "world": "arena", "setup": {%s}, "agents": [%s]}`, setup, strings.Join(groups, ",")))
	parsed, problems := asset.Parse("test.json", fmt.Appendf(nil, `{"format": 1, "assets": [%s]}`, strings.Join(assets, ",")))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return asset.NewProject(parsed...)
}

// game is a run, with its trace so far.
type game struct {
	*sim.Run
	t     testing.TB
	trace strings.Builder
}

func tryStart(t testing.TB, project *asset.Project, scenario *asset.Scenario, workers int) (g *game, err error) {
	g = &game{t: t}
	if g.Run, err = sim.New(project, scenario, sim.Options{Library: library, Workers: workers, Listen: runtime.NewTracer(&g.trace).Write}); err == nil {
		t.Cleanup(g.Close)
	}
	return g, err
}

func start(t testing.TB, project *asset.Project, workers int) *game {
	t.Helper()
	g, err := tryStart(t, project, project.Scenario("test"), workers)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func play(t testing.TB, setup string, casts ...cast) *game {
	t.Helper()
	return start(t, projectOf(t, setup, casts...), 1)
}

func (g *game) seconds(seconds float64) *game {
	for range int(seconds * 60) {
		g.Tick()
	}
	return g
}

// shows checks that the trace has lines that begin, after the frame, with these, in order.
func (g *game) shows(lines ...string) {
	g.t.Helper()
	rest := g.trace.String()
	for _, line := range lines {
		found := regexp.MustCompile(`(?m)^\d+ ` + regexp.QuoteMeta(line)).FindStringIndex(rest)
		if found == nil {
			g.t.Fatalf("no %q where it belongs in:\n%s", line, g.trace.String())
		}
		rest = rest[found[1]:]
	}
}

func (g *game) lacks(text string) {
	g.t.Helper()
	if strings.Contains(g.trace.String(), text) {
		g.t.Fatalf("%q is in:\n%s", text, g.trace.String())
	}
}

func (g *game) picture(selected int) picture.Picture {
	canvas := picture.NewCanvas(selected)
	g.Draw(canvas)
	return canvas.Picture()
}

func (g *game) shape(agent int) picture.Shape { return g.picture(-1).Bodies[agent].Shape }

func (g *game) isAt(agent int, x, y, within float64) {
	g.t.Helper()
	if s := g.shape(agent); math.Hypot(s.X-x, s.Y-y) > within {
		g.t.Fatalf("agent %d is at %.2f, %.2f, not within %v of %v, %v", agent, s.X, s.Y, within, x, y)
	}
}

func (g *game) figure(name string, want float64) {
	g.t.Helper()
	for _, figure := range g.Figures() {
		if figure.Name == name && figure.Value == want {
			return
		}
	}
	g.t.Fatalf("%s is not %v in %v", name, want, g.Figures())
}

func (g *game) input(agent int, input string) *game {
	g.t.Helper()
	if err := g.Do(asset.Cue{Agent: &agent, Input: json.RawMessage(input)}); err != nil {
		g.t.Fatal(err)
	}
	return g
}

// idle is a node that runs for ever, with some services.
func idle(services ...string) string {
	for i, service := range services {
		kind, params, _ := strings.Cut(service, " ")
		services[i] = fmt.Sprintf(`{"id": "service%d", "type": %q, "interval": 0.1, "params": {%s}}`, i, kind, params)
	}
	return `idle StandIn "params": {"result": "running"}, "services": [` + strings.Join(services, ",") + `]`
}
