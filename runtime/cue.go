package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// Do carries out a cue now, whatever its Frame and Step say: tuning, subtrees,
// forced results, sets, the event, then stop, start and restart. Input is the
// host's. A cue for every agent skips those that lack a key or a part, and is
// an error only if all do.
func (w *World) Do(cue asset.Cue) error {
	if w.busy {
		return errBusy
	}
	w.deliver()
	agents := w.Agents()
	if cue.Agent != nil {
		if agents = []*Agent{w.Agent(*cue.Agent)}; agents[0] == nil {
			return fmt.Errorf("there is no agent %d", *cue.Agent)
		}
	}
	requests, err := w.requestsOf(cue)
	if err != nil {
		return err
	}
	errs := []error{w.tune(cue.Variant, cue.Tune), w.setSubtrees(agents, cue.Subtrees)}
	for _, path := range slices.Sorted(maps.Keys(cue.Force)) {
		errs = append(errs, onAny(agents, func(a *Agent) error { return a.force(path, cue.Force[path]) }))
	}
	for _, key := range slices.Sorted(maps.Keys(cue.Set)) {
		errs = append(errs, setFromCue(agents, key, cue.Set[key]))
	}
	if cue.Event != "" {
		errs = append(errs, sendFromCue(agents, cue))
	}
	for _, a := range agents {
		for _, r := range requests {
			errs = append(errs, a.request(r))
		}
	}
	return errors.Join(errs...)
}

// onAny does something to each agent, and fails only if it fails for all.
func onAny(agents []*Agent, do func(*Agent) error) error {
	var first error
	worked := false
	for _, a := range agents {
		if err := do(a); err == nil {
			worked = true
		} else if first == nil {
			first = err
		}
	}
	if worked {
		return nil
	}
	return first
}

func setFromCue(agents []*Agent, key string, raw []byte) error {
	var parsedFor *slot
	var v Value
	var err error
	return onAny(agents, func(a *Agent) error {
		s := a.program.slotByName[key]
		if s != nil && s == parsedFor && s.shared {
			return err // The first write reached everyone.
		}
		if s != nil && s != parsedFor {
			parsedFor = s
			if v, err = parseAs(s.kind, s.values, raw); err != nil {
				err = fmt.Errorf("%s: %w", key, err)
			}
		}
		if err != nil {
			return err
		}
		return a.set(s, key, v, CauseCue)
	})
}

func sendFromCue(agents []*Agent, cue asset.Cue) error {
	payload, ok := parseLoosely(cue.Payload)
	if !ok && len(cue.Payload) > 0 {
		return fmt.Errorf("the payload %.60s is not a value that a key can hold", cue.Payload)
	}
	return onAny(agents, func(a *Agent) error { return a.Send(cue.Event, payload) })
}

func (w *World) requestsOf(cue asset.Cue) (requests []request, err error) {
	switch cue.Stop {
	case "":
	case "safe":
		requests = append(requests, request{Cause: CauseStop})
	case "forced":
		requests = append(requests, request{Cause: CauseForced})
	default:
		return nil, fmt.Errorf(`stop %q is neither "safe" nor "forced"`, cue.Stop)
	}
	if cue.Start != "" {
		r, err := w.programs.startRequest(cue.Start, cue.Mode)
		if err != nil {
			return nil, err
		}
		r.KeepMode = cue.Mode == ""
		requests = append(requests, r)
	}
	if cue.Restart {
		requests = append(requests, request{Cause: CauseRestart})
	}
	return requests, nil
}

// force gives a task or a condition a result, or with "" gives it back its own.
func (a *Agent) force(path, result string) error {
	status := statusNamed(result)
	if status == Running && result != "" {
		return fmt.Errorf(`%s can be forced to "succeeded" or "failed", not %q`, path, result)
	}
	c := a.world.visit(a)
	at := int32(slices.IndexFunc(a.program.outline.Parts, func(p Part) bool {
		return p.Path == path && (p.Role == asset.RoleTask || p.Role == asset.RoleCondition || p.Role == RoleAction)
	}))
	if at < 0 {
		return fmt.Errorf("%v has no task or condition %q", a.program.outline.Asset, path)
	}
	extra := a.more()
	if put(&extra.Forced, path, status); status == Running {
		delete(extra.Forced, path)
	}
	a.forcing = len(extra.Forced) > 0
	c.emit(EventForced, at, status)
	if p, l := &c.parts[at], c.laneOf(at); p.op == opDecorator && (p.self || p.lower) {
		c.unsettle(p)
	} else if status != Running && l.at == at && l.step == stepTick && l.verdict == Running {
		c.tellAbort(at) // So that it lets go of what it holds.
		l.end(status)
	}
	a.rouse()
	return nil
}

// Schedule keeps a cue until its Frame has had Step events, and then carries it
// out in mid-frame, as a designer did at a pause. One that fails is reported
// as an error event. While any is kept, one worker runs. Snapshots do not hold them.
func (w *World) Schedule(cue asset.Cue) {
	w.scheduled = append(w.scheduled, cue)
	slices.SortStableFunc(w.scheduled, func(a, b asset.Cue) int {
		return cmp.Or(cmp.Compare(a.Frame, b.Frame), cmp.Compare(a.Step, b.Step))
	})
	w.setRecording()
}

// playScheduled carries out the cues whose moment has come, and reports whether there were any.
func (w *World) playScheduled(frameEnds bool) (played bool) {
	for len(w.scheduled) > 0 {
		cue := w.scheduled[0]
		if cue.Frame > w.frame || cue.Frame == w.frame && cue.Step > w.Step() && !frameEnds {
			break
		}
		w.scheduled, played = w.scheduled[1:], true
		if err := w.Do(cue); err != nil && len(w.Agents()) > 0 {
			c := w.visit(w.Agents()[0])
			c.Fail(err.Error())
			c.report(-1)
		}
	}
	if played && frameEnds {
		w.setRecording()
	}
	return played
}
