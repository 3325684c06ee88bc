package debugger

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// Write is one change of a key.
type Write struct {
	Moment
	Value json.RawMessage `json:"value"`
	// Writer is "node", "game", "timeline", "designer", "shared", or "input" for a subtree's input.
	Writer string `json:"writer"`
	// Part is the node that wrote, and Agent whose it is: for a shared key, maybe another's.
	Part  Part `json:"part,omitzero"`
	Agent int  `json:"agent"`
	// By names the writer in words.
	By string `json:"by"`
}

// History is a key's changes over a stretch of steps.
type History struct {
	Key     string          `json:"key"`
	Initial json.RawMessage `json:"initial"`
	// Writes are the latest, oldest first, of Total.
	Writes []Write `json:"writes"`
	Total  int     `json:"total"`
	// Plot has [time, value] pairs over the whole stretch, for a number.
	Plot [][2]float64 `json:"plot,omitempty"`
}

// plotPoints is about the most that a plot holds.
const plotPoints = 1000

// History returns a key's changes after one step and up to another. A limit of 0 is the default.
func (r *Recording) History(agent int, key string, from, to, limit int) History {
	v := r.pin()
	defer r.unpin()
	first, last := v.moment(from), v.moment(to)
	limit = max(min(cmp.Or(limit, defaultLines), maxLines), 1)
	history := History{Key: key, Initial: json.RawMessage("null")}
	plot := plotter{column: (last.Time - first.Time) / (plotPoints / 2)}
	var writes []event
	for e := range v.values(agent, key, first.Step, last.Step) {
		value := e.value()
		if e.step > first.Step && e.Kind == runtime.EventSet {
			if history.Total++; len(writes) == 2*limit {
				writes = slices.Delete(writes, 0, limit)
			}
			writes = append(writes, e)
		} else if history.Total == 0 {
			history.Initial = json.RawMessage(value.String())
		}
		if value.Type() == asset.Int || value.Type() == asset.Float {
			plot.add(max(e.moment().Time, first.Time), value.Float())
		}
	}
	for _, e := range writes[max(len(writes)-limit, 0):] {
		history.Writes = append(history.Writes, v.write(&e))
	}
	history.Plot = plot.finish()
	return history
}

// values visits the event that gave a key the value it had at one step, then its changes up to another.
func (v *view) values(agent int, key string, from, to int) func(func(event) bool) {
	return func(yield func(event) bool) {
		if a, err := v.agentAt(agent, from); err == nil && a.program != nil {
			if i := a.program.keyNamed(key); i >= 0 && a.keys[i].found() && !yield(a.keys[i]) {
				return
			}
		}
		for e := range v.forward(agent, from+1, to) {
			if (e.Kind == runtime.EventSet || e.Kind == runtime.EventInitial) && e.key() == key && !yield(e) {
				return
			}
		}
	}
}

// plotter keeps the lowest, the highest and the last point of each column, so that no spike is lost.
type plotter struct {
	column  float64
	points  [][2]float64
	pending [][2]float64
}

func (p *plotter) add(time, value float64) {
	if len(p.pending) > 0 && time-p.pending[0][0] > p.column {
		p.finish()
	}
	p.pending = append(p.pending, [2]float64{time, value})
}

func (p *plotter) finish() [][2]float64 {
	low, high := 0, 0
	for i, point := range p.pending {
		if point[1] < p.pending[low][1] {
			low = i
		}
		if point[1] > p.pending[high][1] {
			high = i
		}
	}
	for i, point := range p.pending {
		if i == low || i == high || i == len(p.pending)-1 {
			p.points = append(p.points, point)
		}
	}
	p.pending = p.pending[:0]
	return p.points
}

// write says who was behind an EventSet.
func (v *view) write(e *event) Write {
	w := Write{Moment: e.moment(), Value: json.RawMessage(e.value().String()), Agent: int(e.Agent), Part: e.link()}
	switch {
	case e.Cause == runtime.CauseInput:
		w.Writer, w.By = "input", cmp.Or(w.Part.Label, "the subtree's caller")
	case e.Part >= 0:
		w.Writer, w.By = "node", w.Part.Label
	case e.Cause == runtime.CauseShared:
		w.Writer, w.By = "shared", "another agent, through the shared key"
		if origin := v.origin(e); origin.found() {
			from := v.write(&origin)
			w.Part, w.Agent, w.By = from.Part, from.Agent, from.By
			if from.Writer == "node" {
				w.By = from.By + " of " + origin.agentName()
			}
		}
	case e.Cause != runtime.CauseCue:
		w.Writer, w.By = "game", "the game"
	case v.byDesigner(w.Frame, e):
		w.Writer, w.By = "designer", "the designer"
	default:
		w.Writer, w.By = "timeline", "the scenario's timeline"
	}
	return w
}

// byDesigner reports whether one of the designer's cues made a write.
func (v *view) byDesigner(frame int, e *event) bool {
	key := e.program.Keys[e.Key]
	for _, input := range slices.Backward(v.inputs) {
		cue := &input.Cue
		if cue.Frame < frame-1 {
			break
		}
		raw := cue.Set[key.Name]
		if raw == nil || input.Step > e.step || cue.Agent != nil && *cue.Agent != int(e.Agent) && !key.Shared {
			continue
		}
		if value, err := runtime.ParseValue(asset.Key{Type: key.Type, Values: key.Values}, raw); err == nil && value.Equal(e.value()) {
			return true
		}
	}
	return false
}

// origin finds the write that a shared key's value spread from: it is in the same frame or the one before.
func (v *view) origin(e *event) event {
	name, value := e.key(), e.value()
	earliest := v.atFrame(e.moment().Frame - 2).Step
	for i := v.pieceAt(e.step); i >= v.pieceAt(earliest); i-- {
		p := v.piece(i)
		summary := p.summary()
		for step := min(e.step, p.end()) - 1; step >= max(earliest, p.first); step-- {
			if set := p.events[step-p.first]; set.Kind == runtime.EventSet && set.Cause != runtime.CauseShared {
				found := event{set, step, p, programAt(summary.bindings(set.Agent), int32(step-p.first))}
				if found.key() == name && found.program.Keys[set.Key].Shared && found.value().Equal(value) {
					return found
				}
			}
		}
	}
	return event{}
}
