package check

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/names"
	"github.com/espalier-bt/espalier/runtime"
)

// mostWriters bounds how many of the writers below an observer are looked at.
const mostWriters = 32

func (t *treeSurvey) observers() {
	uses := t.uses[t.ref]
	writers := make(map[string][]int) // rows, by key
	for i, row := range t.rows {
		for _, u := range uses[row.ID] {
			if u.Writes() && u.Target.Owner == t.Layers(t.ref).Key(u.Target.Name).Owner {
				writers[u.Target.Name] = append(writers[u.Target.Name], i)
			}
		}
	}
	verdicts := make(map[[2]string]bool)
	for i, row := range t.rows {
		d := row.Decorator
		if d == nil || !d.Aborts.Self() && !d.Aborts.LowerPriority() || !t.isCondition(d) || t.faulty[asset.PartRef{Kind: t.ref.Kind, Name: t.ref.Name, ID: d.ID}] {
			continue
		}
		keys, timed := t.watched(d)
		if t.neverFires(row, keys, timed) || !d.Aborts.Self() {
			continue
		}
		for _, key := range keys {
			first, _ := slices.BinarySearch(writers[key.Name], i)
			last, _ := slices.BinarySearch(writers[key.Name], t.end[row.Node])
			if t.undoesItself(row, key.Name, len(keys) == 1, writers[key.Name][first:min(last, first+mostWriters)], verdicts) {
				break
			}
		}
	}
}

// watched returns the keys that a condition reads, and whether anything else can change it.
func (t *treeSurvey) watched(d *asset.Decorator) (keys []names.Target, timed bool) {
	for _, u := range t.uses[t.ref][d.ID] {
		if !slices.Contains(keys, u.Target) {
			keys = append(keys, u.Target)
		}
	}
	timed = !slices.Contains([]string{"Blackboard", "Expression", "CompareKeys", "All", "Any"}, d.Type)
	for _, p := range d.Params {
		// A setting can be tuned, and distance() follows entities as they move.
		timed = timed || strings.Contains(p.String(), "settings.") || strings.Contains(p.String(), "distance")
	}
	for i := range d.Decorators {
		inner, innerTimed := t.watched(&d.Decorators[i])
		keys, timed = append(keys, inner...), timed || innerTimed
	}
	return keys, timed
}

func (t *treeSurvey) neverFires(row asset.Row, keys []names.Target, timed bool) bool {
	d := row.Decorator
	var why, key string
	switch {
	case !timed && len(keys) == 0:
		why = "it reads no key"
	case !timed && !slices.ContainsFunc(keys, t.mayChange):
		key = keys[0].Name
		why = "nothing changes " + key + " during a run"
	case d.Aborts == asset.AbortsLowerPriority && !t.hasLowerPriority(row.Node):
		why = "nothing of lower priority is within its reach"
	case d.Aborts == asset.AbortsSelf && len(row.Node.Decorators) == 1 && len(row.Node.Services) == 0 &&
		slices.Contains([]string{"Log", "Set", "Clear", "Check", "Finish"}, row.Node.Type):
		why = "its task ends at once"
	default:
		return false
	}
	p := t.warn(t.ref, d.ID, "observer-never-fires", "the observer %s can never abort anything, because %s", t.quoted(&d.Part), why)
	p.Field, p.Subject = "aborts", key
	return true
}

// hasLowerPriority reports whether anything can run after a node before a scope above it exits.
func (t *treeSurvey) hasLowerPriority(n *asset.Node) bool {
	for above := t.parent[n]; above != nil; n, above = above, t.parent[above] {
		if siblings := t.children[above]; above.Type == asset.TypeRoot || siblings[len(siblings)-1] != n {
			// The top node's observers reach into whatever tree runs this one.
			return true
		}
		scope, _ := t.given(&above.Part, "scope")
		if top := t.parent[above]; scope == "true" || top != nil && top.Type == asset.TypeRoot {
			return false
		}
	}
	return false
}

// undoesItself warns of the first writer in a Self observer's branch that will set it off.
func (t *treeSurvey) undoesItself(observer asset.Row, key string, onlyKey bool, writers []int, verdicts map[[2]string]bool) bool {
	d := observer.Decorator
	for _, i := range writers {
		writer := t.rows[i]
		switch instant := writer.Type == "Set" || writer.Type == "Clear"; {
		case writer.Part == &observer.Node.Part: // a task that writes as it ends has left its own decorators
		case instant && onlyKey && t.falsifies(writer.Part, d, key, verdicts):
			t.warn(t.ref, d.ID, "aborts-itself", "%s makes %s false, so the branch aborts itself and fails there; stop it aborting self, or write the key after the branch",
				t.quoted(writer.Part), t.quoted(&d.Part)).Field = "aborts"
			return true
		case d.Notify == "value" && (instant || writer.Service == nil):
			t.warn(t.ref, d.ID, "restarts-itself", "%s writes %s, and %s restarts this branch whenever that changes; notify on the result instead",
				t.quoted(writer.Part), key, t.quoted(&d.Part)).Field = "notify"
			return true
		}
	}
	return false
}

// falsifies reports whether a Set or a Clear surely makes a condition on that one key false.
func (t *treeSurvey) falsifies(writer *asset.Part, d *asset.Decorator, key string, verdicts map[[2]string]bool) bool {
	declared := t.Layers(t.ref).Key(key)
	if declared.Key == nil {
		return false
	}
	written := asset.Key{Type: declared.Type, Values: declared.Values}.Initial()
	if writer.Type == "Set" {
		written = writer.Params["value"].Value
	}
	source := t.asExpression(d, declared.Key)
	if written == nil || source == "" {
		return false
	}
	if !d.Invert {
		source = "!(" + source + ")"
	}
	question := [2]string{source, string(written)}
	verdict, known := verdicts[question]
	if !known {
		verdict = holds(source, declared.Key, written)
		verdicts[question] = verdict
	}
	return verdict
}

// holds reports whether an expression on one key is true for a value.
func holds(source string, key *asset.Key, value json.RawMessage) bool {
	query, err := runtime.NewQuery(&runtime.Outline{Keys: []runtime.KeyInfo{{Name: key.Name, Type: key.Type, Values: key.Values}}}, source)
	if err != nil {
		return false
	}
	parsed, err := runtime.ParseValue(*key, value)
	if err != nil {
		return false
	}
	result, err := query.Eval(runtime.Scope{Key: func(int) runtime.Value { return parsed }})
	return err == nil && result.Bool()
}

// asExpression returns a condition as the text of an expression, or "" if it has none.
func (t *treeSurvey) asExpression(d *asset.Decorator, key *asset.Key) string {
	if d.Type == "Expression" {
		return d.Params["expr"].String()
	}
	op, constant := t.given(&d.Part, "op")
	literal := func(value json.RawMessage) string { return strings.Replace("\n"+string(value), "\nnull", "nil", 1) }
	unset := literal(asset.Key{Type: key.Type, Values: key.Values}.Initial())
	switch value := d.Params["value"].Value; {
	case d.Type != "Blackboard" || !constant:
	case op == "set":
		return key.Name + " != " + unset
	case op == "notSet":
		return key.Name + " == " + unset
	case value != nil:
		return key.Name + " " + op + " " + literal(value)
	}
	return ""
}
