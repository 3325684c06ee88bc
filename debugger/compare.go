package debugger

import (
	"iter"

	"github.com/espalier-bt/espalier/runtime"
)

// Difference is where two runs first do something else.
type Difference struct {
	// Name is the agent's.
	Agent int    `json:"agent"`
	Name  string `json:"name"`
	Frame int    `json:"frame"`
	// Sides are the recording that was asked, then the other.
	Sides []Side `json:"sides"`
}

// Side is what one run did at a [Difference].
type Side struct {
	Moment
	// Text words the step. It is empty if the agent did nothing more in that frame.
	Text string      `json:"text"`
	Why  Explanation `json:"why"`
}

// line is a step of the trace.
type line struct {
	event
	frame int
	given runtime.Value
}

// Compare finds the first step of the trace in which another run differs, in the
// frames that both hold. Writes by cues are left out, since they are what was changed.
func (r *Recording) Compare(other *Recording) (Difference, bool) {
	views := [2]*view{r.pin(), other.pin()}
	defer r.unpin()
	defer other.unpin()
	first := max(views[0].moment(0).Frame, views[1].moment(0).Frame)
	// The last frame may be unfinished.
	last := min(views[0].moment(never).Frame, views[1].moment(never).Frame)
	next, stop := iter.Pull(views[1].lines(first))
	defer stop()
	for ours := range views[0].lines(first) {
		theirs, more := next()
		switch {
		case more && ours.same(&theirs):
		case more && min(ours.frame, theirs.frame) <= last, !more && ours.frame < last:
			return differ(views, [2]line{ours, theirs}), true
		default:
			return Difference{}, false
		}
	}
	if theirs, more := next(); more && theirs.frame < last {
		return differ(views, [2]line{{}, theirs}), true
	}
	return Difference{}, false
}

// lines visits the steps of the trace from a frame on.
func (v *view) lines(frame int) iter.Seq[line] {
	return func(yield func(line) bool) {
		for i := v.pieceAt(v.atFrame(frame - 1).Step); i < v.count(); i++ {
			p := v.piece(i)
			var agents roster
			for _, e := range p.key.Events {
				agents.follow(agents.member(e.Agent), e, &p.key, p.programs)
			}
			for b, first := range p.batches(p.first, never) {
				for n, e := range b.Events {
					if e.Kind == runtime.EventBound {
						agents.member(e.Agent).program = p.programs[e.Ref]
					}
					if b.Frame >= frame && traced(e) && e.Cause != runtime.CauseCue &&
						!yield(line{event{e, first + n, p, agents.member(e.Agent).program}, b.Frame, b.Value(e)}) {
						return
					}
				}
			}
		}
	}
}

func (l *line) same(o *line) bool {
	if l.frame != o.frame || l.Agent != o.Agent || l.Kind != o.Kind || !l.given.Equal(o.given) {
		return false
	}
	if l.Kind == runtime.EventSet {
		return l.key() == o.key()
	}
	return l.Status() == o.Status() && l.link().Path == o.link().Path
}

// differ explains two lines that stand at the same place in their traces. One may be missing.
func differ(views [2]*view, lines [2]line) Difference {
	lead := &lines[0]
	if o := &lines[1]; !lead.found() || o.found() && (o.frame < lead.frame || o.frame == lead.frame && o.Agent < lead.Agent) {
		lead = o
	}
	d := Difference{Agent: int(lead.Agent), Name: lead.agentName(), Frame: lead.frame}
	for i, v := range views {
		side, about := Side{Moment: v.atFrame(d.Frame)}, lead.link()
		if l := &lines[i]; l.found() && l.frame == d.Frame && l.Agent == lead.Agent {
			side.Moment, side.Text = l.moment(), wordEvent(&l.event, l.given)
			if l.Part >= 0 {
				about = l.link()
			}
		}
		// A part that one side lacks altogether has no explanation there.
		side.Why, _ = v.why(d.Agent, side.Step, about.Path)
		d.Sides = append(d.Sides, side)
	}
	return d
}
