package debugger

import (
	"cmp"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// TimelineQuery picks a stretch of one agent's time.
type TimelineQuery struct {
	Agent int      `json:"agent"`
	From  float64  `json:"from"`
	To    float64  `json:"to"`
	Keys  []string `json:"keys,omitempty"`
	// Columns is the width at which it is drawn. What is narrower than one is merged.
	Columns int `json:"columns,omitempty"`
}

// Timeline is what an agent did over time.
type Timeline struct {
	Lanes []Lane  `json:"lanes"`
	Marks []Entry `json:"marks"`
}

// Lane is a row of a timeline. Kind is "branch", "task" or "key".
type Lane struct {
	Kind  string `json:"kind"`
	Key   string `json:"key,omitempty"`
	Spans []Span `json:"spans"`
}

// Span is a stretch of a lane.
type Span struct {
	From   float64 `json:"from"`
	To     float64 `json:"to"`
	Step   int     `json:"step"`
	Label  string  `json:"label"`
	Part   Part    `json:"part,omitzero"`
	Result string  `json:"result,omitempty"`
	// Merged counts the further spans that were too narrow to show.
	Merged int `json:"merged,omitempty"`
}

const (
	defaultColumns = 600
	maxColumns     = 4000
	// maxRowsOfLane is how many lanes tasks or branches that run at once are spread over.
	maxRowsOfLane = 4
	maxKeyLanes   = 16
)

// Timeline lays out what an agent did between two times.
func (r *Recording) Timeline(q TimelineQuery) Timeline {
	v := r.pin()
	defer r.unpin()
	from, to := v.before(func(c chunk) bool { return c.time.Seconds() >= q.From }), v.atTime(q.To)
	column := (q.To - q.From) / float64(min(max(cmp.Or(q.Columns, defaultColumns), 1), maxColumns))
	t := timeline{
		branches: track{kind: "branch", column: column}, tasks: track{kind: "task", column: column},
		column: column, marked: make(map[string]float64), isBranch: make(map[*program][]bool),
	}
	if a, err := v.agentAt(q.Agent, from.Step); err == nil {
		for i := range a.parts {
			if f := &a.parts[i]; f.active {
				t.enter(a.program, int32(i), from.Time, max(f.entered.step, v.firstStep()))
			}
		}
	}
	var e event
	for e = range v.forward(q.Agent, from.Step+1, to.Step) {
		t.read(&e)
	}
	t.leaveAll(to.Time)
	for i := v.pieceAt(from.Step); i <= v.pieceAt(to.Step); i++ {
		p := v.piece(i)
		for _, h := range p.hits {
			if h.Step >= from.Step && h.Step <= to.Step && int(p.events[h.Step-p.first].Agent) == q.Agent {
				e := v.eventAt(h.Step)
				t.mark(&e, hitKind, func() string { return h.Text })
			}
		}
	}
	slices.SortStableFunc(t.marks, func(a, b Entry) int { return cmp.Compare(a.Step, b.Step) })
	lanes := append(t.branches.lanes(), t.tasks.lanes()...)
	for _, key := range q.Keys[:min(len(q.Keys), maxKeyLanes)] {
		lanes = append(lanes, v.keyLane(q.Agent, key, from, to, column))
	}
	return Timeline{Lanes: lanes, Marks: t.marks}
}

type timeline struct {
	branches, tasks track
	column          float64
	marks           []Entry
	// marked is the time of the last mark of each kind.
	marked   map[string]float64
	isBranch map[*program][]bool
}

func (t *timeline) read(e *event) {
	switch e.Kind {
	case runtime.EventEntered:
		t.enter(e.program, e.Part, e.moment().Time, e.step)
	case runtime.EventExited:
		path, now := e.program.Parts[e.Part].Path, e.moment().Time
		t.branches.leave(path, now, e.Status().String())
		t.tasks.leave(path, now, e.Status().String())
	case runtime.EventStopped, runtime.EventBound, runtime.EventDespawned:
		t.leaveAll(e.moment().Time)
	case runtime.EventFired, runtime.EventTransition, runtime.EventLogged, runtime.EventError, runtime.EventBudget:
		t.mark(e, kindNames[e.Kind], func() string { return wordEvent(e, e.value()) })
	default:
	}
}

func (t *timeline) mark(e *event, kind string, text func() string) {
	now := e.moment().Time
	if last, any := t.marked[kind]; !any || now-last >= t.column {
		t.marked[kind], t.marks = now, append(t.marks, e.entry(kind, text()))
	}
}

func (t *timeline) enter(p *program, part int32, now float64, step int) {
	if t.isBranch[p] == nil {
		t.isBranch[p] = p.branches()
	}
	span := Span{From: now, Step: step, Part: p.link(part), Label: p.Parts[part].Label}
	if t.isBranch[p][part] {
		t.branches.enter(span)
	}
	// An inner state that runs nothing is what the agent is doing, and stands for its actions.
	isTask := func(state int32) bool { return !t.isBranch[p][state] && p.isBareState(state) }
	if role := p.Parts[part].Role; role == asset.RoleTask || isTask(part) || role == runtime.RoleAction && !isTask(p.above(part)) {
		t.tasks.enter(span)
	}
}

func (t *timeline) leaveAll(now float64) {
	for _, track := range []*track{&t.branches, &t.tasks} {
		for len(track.open) > 0 {
			track.leave(track.open[0].Part.Path, now, "")
		}
	}
}

func (p *program) isBareState(i int32) bool {
	return i >= 0 && p.Parts[i].Role == runtime.RoleState &&
		len(p.children(i)) == len(p.withRole(i, runtime.RoleAction))+len(p.withRole(i, runtime.RoleTransition))
}

// branches marks the first real choice below the root: the states of a machine,
// or the children of the first node that has several.
func (p *program) branches() []bool {
	marks := make([]bool, len(p.Parts))
	var choices []int32
	for at := int32(0); ; at = choices[0] {
		below := slices.DeleteFunc(p.children(at), func(c int32) bool {
			return !p.enterable(c) && (p.Parts[c].Role != asset.RoleRoot || len(choices) > 0)
		})
		if len(below) == 0 {
			break
		}
		// Event roots stand after the main branch, and are no part of its choice.
		if choices = below; len(below) > 1 && (at > 0 || p.Parts[below[0]].Role == runtime.RoleState) {
			break
		}
	}
	for _, choice := range choices {
		marks[choice] = true
	}
	return marks
}

// track spreads spans that overlap over several rows.
type track struct {
	kind   string
	column float64
	rows   [][]Span
	open   []openSpan
}

type openSpan struct {
	Span
	row int
}

func (t *track) enter(span Span) {
	for row := range maxRowsOfLane {
		if !slices.ContainsFunc(t.open, func(o openSpan) bool { return o.row == row }) {
			t.open = append(t.open, openSpan{span, row})
			return
		}
	}
}

func (t *track) leave(path string, now float64, result string) {
	at := slices.IndexFunc(t.open, func(o openSpan) bool { return o.Part.Path == path })
	if at < 0 {
		return
	}
	left := t.open[at]
	t.open = slices.Delete(t.open, at, at+1)
	for len(t.rows) <= left.row {
		t.rows = append(t.rows, nil)
	}
	left.To, left.Result = now, result
	t.rows[left.row] = appendSpan(t.rows[left.row], left.Span, t.column)
}

func (t *track) lanes() []Lane {
	if len(t.rows) == 0 {
		return []Lane{{Kind: t.kind}}
	}
	var lanes []Lane
	for i, row := range t.rows {
		// A further lane in which nothing has taken any time would look empty.
		if i == 0 || slices.ContainsFunc(row, func(s Span) bool { return s.To > s.From }) {
			lanes = append(lanes, Lane{Kind: t.kind, Spans: row})
		}
	}
	return lanes
}

// appendSpan merges a span that is narrower than a column into a narrow one just before it.
func appendSpan(spans []Span, span Span, column float64) []Span {
	if len(spans) > 0 && span.To-span.From < column {
		last := &spans[len(spans)-1]
		if span.From-last.To < column && (last.Merged > 0 || last.To-last.From < column) {
			last.To = span.To
			last.Merged++
			return spans
		}
	}
	return append(spans, span)
}

func (v *view) keyLane(agent int, key string, from, to Moment, column float64) Lane {
	lane := Lane{Kind: "key", Key: key}
	var last event
	end := func(now float64) {
		if !last.found() {
			return
		}
		began, known := last.moment(), len(lane.Spans)
		lane.Spans = appendSpan(lane.Spans, Span{From: max(began.Time, from.Time), To: now, Step: began.Step}, column)
		if len(lane.Spans) > known {
			lane.Spans[known].Label = shown(last.value())
		}
	}
	for e := range v.values(agent, key, from.Step, to.Step) {
		// An edit restates every key.
		if last.found() && e.Kind == runtime.EventInitial && e.value().Equal(last.value()) {
			continue
		}
		end(e.moment().Time)
		last = e
	}
	end(to.Time)
	return lane
}
