package debugger_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/assettest"
	"github.com/espalier-bt/espalier/runtime"
)

const (
	end   = math.MaxInt
	tick  = 100 * time.Millisecond
	board = `{'kind':'blackboard','name':'board','keys':[{'name':'enemy','type':'bool'},{'name':'armed','type':'bool'},
		{'name':'count','type':'int'},{'name':'alarm','type':'bool','shared':true}]}`
	forever = `{'params':{'result':'running'}}`
)

// tree writes an outline as a tree's file. A line is ID TYPE, then any other
// fields as JSON. One that starts with ? is a decorator of the node above, and with ~ a service.
func tree(name, outline string) string {
	type node struct {
		depth                int
		id, fields           string
		decorators, services []string
	}
	nodes := []*node{{depth: -1, id: "root", fields: `'id':'root','type':'Root'`}}
	for line := range strings.Lines(strings.TrimSpace(outline)) {
		words := append(strings.SplitN(strings.TrimSpace(line), " ", 3), "{}")
		id := strings.TrimLeft(words[0], "?~")
		fields := strings.TrimSuffix(fmt.Sprintf(`'id':'%s','name':'%[1]s','type':'%s',%s`, id, words[1], words[2][1:len(words[2])-1]), ",")
		switch last := nodes[len(nodes)-1]; words[0][0] {
		case '?':
			last.decorators = append(last.decorators, "{"+fields+"}")
		case '~':
			last.services = append(last.services, "{"+fields+"}")
		default:
			n, parent := &node{depth: len(line) - len(strings.TrimLeft(line, "\t")), id: id, fields: fields}, len(nodes)-1
			for nodes[parent].depth >= n.depth {
				parent--
			}
			if !strings.Contains(fields, "'parent'") {
				n.fields += fmt.Sprintf(",'parent':'%s'", nodes[parent].id)
			}
			nodes = append(nodes, n)
		}
	}
	var list []string
	for x, n := range nodes {
		list = append(list, fmt.Sprintf("{%s,'x':%d,'y':0,'decorators':[%s],'services':[%s]}",
			n.fields, 100*x, strings.Join(n.decorators, ","), strings.Join(n.services, ",")))
	}
	return fmt.Sprintf("{'kind':'tree','name':'%s','blackboard':'board','nodes':[%s]}", name, strings.Join(list, ","))
}

// host is a game's plain loop, at ten frames a second, with a debugger on it.
type host struct {
	*debugger.Debugger
	t     testing.TB
	world *runtime.World
	rec   *debugger.Recording
	// timeline holds cues by frame.
	timeline map[int]string
}

// start spawns agents on the tree or the machine named main.
func start(t testing.TB, agents int, options debugger.Options, files ...string) *host {
	t.Helper()
	project := assettest.Project(t, append(files, board)...)
	h := &host{t: t, world: runtime.NewWorld(project, runtime.NewLibrary(), runtime.Options{Budget: 50})}
	group := asset.Group{Tree: "main", Count: &agents}
	if project.Tree("main") == nil {
		group.Tree, group.Machine = "", "main"
	}
	if _, err := h.world.Spawn(group); err != nil {
		t.Fatal(err)
	}
	h.Debugger = debugger.Attach(h.world, options)
	h.rec = h.Recording()
	t.Cleanup(func() { _ = h.Close() })
	return h
}

func one(t testing.TB, outline string, more ...string) *host {
	t.Helper()
	return start(t, 1, debugger.Options{}, append(more, tree("main", outline))...)
}

func cue(t testing.TB, text string) (c asset.Cue) {
	t.Helper()
	if err := json.Unmarshal([]byte(strings.ReplaceAll(text, "'", `"`)), &c); err != nil {
		t.Fatal(err)
	}
	return c
}

// runTo runs to the end of a frame, and reports false if the world paused before.
func (h *host) runTo(frame int) bool {
	h.t.Helper()
	for h.Poll() {
		next := h.world.Frame()
		if next > frame {
			return true
		}
		if text := h.timeline[next]; text != "" && !h.world.Paused() {
			if err := h.world.Do(cue(h.t, text)); err != nil {
				h.t.Fatal(err)
			}
		}
		h.world.Tick(tick * time.Duration(min(next, 1)))
	}
	return false
}

// must waits for a command's answer.
func (h *host) must(done <-chan error) {
	h.t.Helper()
	h.Poll()
	if err := <-done; err != nil {
		h.t.Fatal(err)
	}
}

func (h *host) state(agent, step int) debugger.State {
	h.t.Helper()
	state, err := h.rec.State(agent, step)
	if err != nil {
		h.t.Fatal(err)
	}
	return state
}

// line words a step.
func (h *host) line(stop debugger.Stop) string {
	for _, entry := range h.rec.Steps(debugger.StepQuery{Agent: stop.Agent, To: stop.Step, Limit: 4, Unfolded: true}) {
		if entry.Step == stop.Step && entry.Kind != "hit" {
			return fmt.Sprintf("%d %s", entry.Frame, entry.Text)
		}
	}
	return fmt.Sprintf("%d %s", stop.Frame, stop.Reason)
}

func partOf(state debugger.State, path string) debugger.PartState {
	for _, part := range state.Parts {
		if part.Path == path {
			return part
		}
	}
	return debugger.PartState{}
}

func keyOf(state debugger.State, name string) debugger.KeyState {
	for _, key := range state.Keys {
		if key.Key == name {
			return key
		}
	}
	return debugger.KeyState{}
}

func inMain(id string) asset.PartRef {
	return asset.PartRef{Kind: asset.KindTree, Name: "main", ID: id}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func near(t testing.TB, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 1e-6 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func traceOf(t testing.TB, r *debugger.Recording) string {
	t.Helper()
	var out strings.Builder
	if err := r.Trace(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
