package debugger

import (
	"encoding/json"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// State is one agent as it was after a step.
type State struct {
	Moment
	Agent int    `json:"agent"`
	Name  string `json:"name"`
	// Version picks the assets as they were then; see [Recording.Project].
	Version int       `json:"version"`
	Asset   asset.Ref `json:"asset"`
	Running bool      `json:"running"`
	// At is the part that the agent's latest step was about.
	At Part `json:"at,omitzero"`
	// Stack holds the trees and machines around At, outermost first.
	Stack []Level `json:"stack"`
	// Parts leaves out those that nothing has happened to.
	Parts []PartState `json:"parts"`
	Keys  []KeyState  `json:"keys"`
	// Settings are as the agent's variant, and any tuning, gave them.
	Settings []KeyValue `json:"settings"`
}

// Level is a tree or a machine on the stack.
type Level struct {
	Asset asset.Ref `json:"asset"`
	// Prefix is what the paths of its parts begin with.
	Prefix string `json:"prefix"`
	// At is the part of it that the agent is in.
	At Part `json:"at"`
}

// PartState is what is known of a part at a step.
type PartState struct {
	Part
	// Status is "running", "aborting", "succeeded", "failed", "aborted",
	// "blocked", or empty for a part that has only other news.
	Status string `json:"status,omitempty"`
	// Step is when the status began, or -1 if that is before the recording's start.
	Step int `json:"step"`
	// Elapsed is the time since then: for "aborting", since the abort began.
	Elapsed float64 `json:"elapsed"`
	// Saw holds the values that a blocking condition read.
	Saw []KeyValue `json:"saw,omitempty"`
	// By is the condition that blocked the part, or the part that aborted it.
	By    Part `json:"by,omitzero"`
	Armed bool `json:"armed,omitempty"`
	// Remaining is the time left on a cooldown, a time limit, a wait or a service's interval.
	Remaining *float64 `json:"remaining,omitempty"`
	// Total is that timer's full length.
	Total  *float64 `json:"total,omitempty"`
	Score  *float64 `json:"score,omitempty"`
	Forced string   `json:"forced,omitempty"`
}

// KeyValue is a key with a value.
type KeyValue struct {
	Key   string          `json:"key"`
	Value json.RawMessage `json:"value"`
}

// KeyState is a key at a step.
type KeyState struct {
	KeyValue
	Type   asset.Type `json:"type"`
	Shared bool       `json:"shared,omitempty"`
	// Written is the latest change, if the recording holds one.
	Written *Write `json:"written,omitempty"`
	// Was is the value before that change.
	Was json.RawMessage `json:"was,omitempty"`
}

// State returns an agent as it was after a step.
func (r *Recording) State(agent, step int) (State, error) {
	v := r.pin()
	defer r.unpin()
	a, err := v.agentAt(agent, step)
	if err != nil {
		return State{}, err
	}
	state := State{Moment: a.now, Agent: agent, Name: a.spawned.value().Text(), Running: a.running}
	if a.program == nil {
		return state, nil
	}
	a.date(v)
	state.Version, state.Asset = int(a.program.id), a.program.Asset
	if a.at.program == a.program {
		state.At = a.at.link()
	}
	state.Stack = a.levels()
	for i := range a.parts {
		if part, ok := a.partState(int32(i)); ok {
			state.Parts = append(state.Parts, part)
		}
	}
	for i, key := range a.program.Keys {
		written := &a.keys[i]
		k := KeyState{KeyValue: keyValue(key.Name, written.value()), Type: key.Type, Shared: key.Shared}
		if written.found() && written.Kind == runtime.EventSet {
			if k.Written = new(v.write(written)); a.was[i].found() {
				k.Was = json.RawMessage(a.was[i].value().String())
			}
		}
		state.Keys = append(state.Keys, k)
	}
	for i, setting := range a.program.Settings {
		state.Settings = append(state.Settings, keyValue(setting.Name, a.settings[i].value()))
	}
	return state, nil
}

func keyValue(key string, value runtime.Value) KeyValue {
	return KeyValue{Key: key, Value: json.RawMessage(value.String())}
}

// levels returns the assets around the step's own part, or else around the first running task.
func (a *agent) levels() []Level {
	at := none
	if leaves := a.leaves(); len(leaves) > 0 {
		at = leaves[0]
	}
	if a.at.program == a.program && a.at.Part >= 0 && (at < 0 || a.at.step == a.now.Step) {
		at = a.at.Part
	}
	if at < 0 {
		return []Level{{Asset: a.program.Asset}}
	}
	var levels []Level
	for ; at >= 0; at = a.program.Parts[at].Caller {
		part := a.program.link(at)
		levels = append(levels, Level{Asset: part.Asset, Prefix: prefix(part.Path), At: part})
	}
	slices.Reverse(levels)
	return levels
}

// partState reports false for a part of which there is nothing to show.
func (a *agent) partState(i int32) (PartState, bool) {
	f := &a.parts[i]
	state := PartState{Part: a.program.link(i), Armed: f.armed, Step: -1}
	var since *event
	switch {
	case f.active && f.aborting.found():
		state.Status, since, state.By = "aborting", &f.aborting, a.cutOffBy(i)
	case f.active && f.aborter.found():
		state.Status, since, state.By = "aborting", &f.aborter, a.cutOffBy(i)
	case f.active:
		state.Status, since = "running", &f.entered
	default:
		if last := a.lastEnding(i); last != nil {
			state.Status, since, state.By, state.Saw = last.status, &last.event, last.by, last.saw
		}
	}
	if since != nil {
		if state.Elapsed = a.now.Time - since.moment().Time; since.dated() {
			state.Step = since.step
		}
	}
	if left, ok := a.remaining(i); ok {
		state.Remaining = &left
		if f.timer.dated() {
			state.Total = new(seconds(f.timer.value().Int()) - f.timer.moment().Time)
		}
	}
	if f.score.found() {
		state.Score = new(f.score.value().Float())
	}
	if f.forced != runtime.Running {
		state.Forced = f.forced.String()
	}
	return state, since != nil || f.armed || state.Remaining != nil || state.Score != nil || state.Forced != ""
}

// remaining returns the time left on a part's timer. Only a cooldown's runs while its node does not.
func (a *agent) remaining(i int32) (float64, bool) {
	timer := &a.parts[i].timer
	if !timer.found() {
		return 0, false
	}
	left := seconds(timer.value().Int()) - a.now.Time
	if a.program.Parts[i].Role == asset.RoleCondition {
		return left, left > 0
	}
	return max(left, 0), a.parts[a.program.owner(i)].active
}
