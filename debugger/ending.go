package debugger

import "github.com/espalier-bt/espalier/runtime"

// ending is how a part's latest try ended. It holds no place in a program, so it can outlast an edit.
type ending struct {
	event  event
	status string
	by     Part
	saw    []KeyValue
}

// lastEnding returns nil for a part that has not ended or been blocked.
func (a *agent) lastEnding(i int32) *ending {
	f := &a.parts[i]
	switch e := &f.outcome; {
	case !e.found():
		return f.beforeEdit
	case e.Kind == runtime.EventBlocked:
		blocked := &ending{event: *e, status: "blocked", by: e.link()}
		for _, saw := range a.parts[e.Part].saw {
			if saw.found() && !a.program.isClaim(e.Part) {
				blocked.saw = append(blocked.saw, keyValue(saw.key(), saw.value()))
			}
		}
		return blocked
	case e.Kind == runtime.EventExited && e.Status() == runtime.Aborted:
		return &ending{event: *e, status: e.Status().String(), by: a.cutOffBy(i)}
	case e.Kind == runtime.EventExited:
		return &ending{event: *e, status: e.Status().String()}
	case e.Kind == runtime.EventTransition:
		return &ending{event: *e, status: runtime.Succeeded.String()}
	}
	return nil
}

// partIdentity tells a part from the others across an edit. A transition from any state stands under each.
type partIdentity struct{ path, kind, node string }

func (p *program) identity(i int32) partIdentity {
	part := &p.Parts[i]
	return partIdentity{part.Path, part.Type, p.Parts[part.Node].Path}
}

// carryEndings gives the parts of an edited program the results that they had.
// A block is dropped if its condition is no longer on that node.
func (a *agent) carryEndings(edited *program, parts []partFacts) {
	places := make(map[partIdentity]int32, len(parts))
	for i := range int32(len(parts)) {
		places[edited.identity(i)] = i
	}
	for i := range int32(len(a.parts)) {
		place, stands := places[a.program.identity(i)]
		last := a.lastEnding(i)
		if !stands || last == nil {
			continue
		}
		if e := &last.event; e.Kind == runtime.EventBlocked {
			if _, stands := places[e.program.identity(e.Part)]; !stands {
				continue
			}
		}
		parts[place].beforeEdit = last
	}
}
