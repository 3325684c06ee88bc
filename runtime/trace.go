package runtime

import (
	"io"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/asset"
)

// Tracer writes events as the text trace, one a line: FRAME AGENT EVENT ARGS.
// Give its Write method to [World.Listen] before agents are spawned.
type Tracer struct {
	out      io.Writer
	outlines map[int32]*Outline
	agents   map[int32]*Outline
	lines    []byte
	err      error
}

// NewTracer returns a tracer that writes once for each batch.
func NewTracer(out io.Writer) *Tracer {
	return &Tracer{out: out, outlines: map[int32]*Outline{}, agents: map[int32]*Outline{}}
}

// Know tells the tracer of a program that batches name but do not carry, as those of a recording.
func (t *Tracer) Know(id int32, outline *Outline) { t.outlines[id] = outline }

// Err returns the first error in writing.
func (t *Tracer) Err() error { return t.err }

// Write writes the lines of a batch. Restated events have none.
func (t *Tracer) Write(b *Batch) {
	for _, p := range b.Programs {
		t.Know(p.id, &p.outline)
	}
	t.lines = t.lines[:0]
	for _, e := range b.Events {
		switch e.Kind {
		case EventBound:
			t.agents[e.Agent] = t.outlines[e.Ref]
		case EventDespawned:
			delete(t.agents, e.Agent)
		}
		if line := t.agents[e.Agent].TraceLine(b, e); line != "" {
			t.lines = append(strconv.AppendInt(t.lines, int64(b.Frame), 10), ' ')
			t.lines = append(strconv.AppendInt(t.lines, int64(e.Agent), 10), ' ')
			t.lines = append(append(t.lines, line...), '\n')
		}
	}
	if t.err == nil && len(t.lines) > 0 {
		_, t.err = t.out.Write(t.lines)
	}
}

// TraceLine returns an event as the trace has it after the frame and the
// agent, or "" if the trace leaves it out.
func (o *Outline) TraceLine(b *Batch, e Event) string {
	if o == nil || e.Cause == CauseRestated {
		return ""
	}
	p := o.part(e.Part)
	switch e.Kind {
	case EventStarted:
		return "start " + o.Asset.Name
	case EventFinished:
		return "finish " + e.Status().String()
	case EventEntered:
		return "enter " + p.Path
	case EventExited:
		return "exit " + p.Path + " " + e.Status().String()
	case EventBlocked:
		return "blocked " + o.part(p.Node).Path + " " + p.Path
	case EventFired:
		return "abort " + p.Path
	case EventService:
		return "service " + p.Path
	case EventTransition:
		return "transition " + p.Path
	case EventBudget:
		return "budget"
	case EventLogged:
		return "log " + oneLine(b.Value(e).text)
	case EventError:
		return "error " + p.Path + " " + oneLine(b.Value(e).text)
	case EventHeard:
		return "event " + oneLine(b.Value(e).text)
	case EventSet:
		if int(e.Key) < len(o.Keys) {
			return "set " + o.Keys[e.Key].Name + " " + b.Value(e).String()
		}
	case EventStopped:
		if e.Cause == CauseForced {
			return "stop forced"
		}
	}
	return ""
}

func (o *Outline) part(at int32) *Part {
	if at < 0 || int(at) >= len(o.Parts) {
		return &Part{Path: "-", Role: asset.RoleRoot, Node: -1}
	}
	return &o.Parts[at]
}

func oneLine(text string) string {
	if !strings.ContainsAny(text, "\\\r\n") {
		return text
	}
	return strings.NewReplacer(`\`, `\\`, "\r\n", `\n`, "\n", `\n`, "\r", `\n`).Replace(text)
}
