package btcpp

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// builtin says what one of BehaviorTree.CPP's own nodes becomes.
type builtin struct {
	// least and most bound its children.
	least, most int
	// ports are those that build reads, apart by spaces.
	ports string
	build func(*builder, site) (piece, error)
}

var builtins map[string]builtin

func init() { // a plain initialiser cannot name the builder, which reads this table
	check := builtin{1, 1, "value_A value_B return_on_mismatch", (*builder).blackboardCheck}
	retry := builtin{1, 1, "num_attempts", loop("num_attempts", "succeeded")}
	builtins = map[string]builtin{
		"Sequence":           control("Sequence"),
		"AsyncSequence":      control("Sequence"),
		"Fallback":           control("Selector"),
		"FallbackStar":       control("Selector"),
		"AsyncFallback":      control("Selector"),
		"ReactiveSequence":   control("ReactiveSequence"),
		"ReactiveFallback":   control("ReactiveSelector"),
		"SequenceWithMemory": control("SequenceWithMemory"),
		"SequenceStar":       control("SequenceWithMemory"),
		"Parallel":           {0, math.MaxInt, "success_count failure_count success_threshold failure_threshold threshold", (*builder).parallel},
		"ParallelAll":        {0, math.MaxInt, "max_failures", (*builder).parallelAll},
		"IfThenElse":         {2, 3, "", branch(nil)},
		"WhileDoElse":        {2, 3, "", branch(draft.Params("reactive", true))},

		"Inverter":                wrapper("Invert", nil),
		"inverter":                wrapper("Invert", nil),
		"ForceSuccess":            wrapper("ForceSuccess", nil),
		"ForceFailure":            wrapper("ForceFailure", nil),
		"KeepRunningUntilFailure": wrapper("Loop", draft.Params("until", "failed")),
		"Repeat":                  {1, 1, "num_cycles", loop("num_cycles", "failed")},
		"RetryUntilSuccessful":    retry,
		"RetryUntilSuccesful":     retry, // as version 3 spelled it
		"Timeout":                 {1, 1, "msec", timed("TimeLimit", "msec")},
		"Delay":                   {1, 1, "delay_msec", timed("Delay", "delay_msec")},
		"RunOnce":                 {1, 1, "then_skip", (*builder).runOnce},
		"Precondition":            {1, 1, "if else", (*builder).precondition},
		"BlackboardCheckInt":      check,
		"BlackboardCheckDouble":   check,
		"BlackboardCheckString":   check,
		"BlackboardCheckBool":     check,

		"AlwaysSuccess":   finish("succeeded"),
		"AlwaysFailure":   finish("failed"),
		"Sleep":           {0, 0, "msec", timed("Wait", "msec")},
		"Script":          {0, 0, "code", (*builder).scriptNode},
		"ScriptCondition": {0, 0, "code", (*builder).scriptCondition},
		"SetBlackboard":   {0, 0, "output_key value", (*builder).setBlackboard},
		"UnsetBlackboard": {0, 0, "key", (*builder).unsetBlackboard},
	}
	for cases := 2; cases <= 6; cases++ {
		builtins["Switch"+strconv.Itoa(cases)] = builtin{cases + 1, cases + 1, "variable", (*builder).switchNode}
	}
}

// scriptPorts hold a script, and countingPorts a whole number, by the type that has them.
var (
	scriptPorts   = map[string]string{"Script": "code", "ScriptCondition": "code", "Precondition": "if"}
	countingPorts = map[string]string{
		"Repeat": "num_cycles", "RetryUntilSuccessful": "num_attempts", "RetryUntilSuccesful": "num_attempts",
		"Timeout": "msec", "Sleep": "msec", "Delay": "delay_msec",
	}
	errAssignsNothing = errors.New("it assigns nothing")
)

func control(typ string) builtin {
	return builtin{0, math.MaxInt, "", func(b *builder, s site) (piece, error) {
		return piece{node: b.composite(s, typ, nil, typ)}, nil
	}}
}

func branch(params asset.Params) func(*builder, site) (piece, error) {
	return func(b *builder, s site) (piece, error) {
		return piece{node: b.composite(s, "IfThenElse", params, "")}, nil
	}
}

func wrapper(typ string, params asset.Params) builtin {
	return builtin{1, 1, "", func(b *builder, _ site) (piece, error) { return piece{decorator: b.Decorator(typ, params)}, nil }}
}

func finish(result string) builtin {
	return builtin{0, 0, "", func(b *builder, _ site) (piece, error) {
		return piece{node: b.Task("Finish", draft.Params("result", result))}, nil
	}}
}

func loop(port, until string) func(*builder, site) (piece, error) {
	return func(b *builder, s site) (piece, error) {
		params := draft.Params("until", until)
		if t := portTerm(s.element, port); t.op == opKey {
			key, _ := b.key(t.text)
			params["count"] = asset.Param{Key: key}
			b.note(draft.Approximated, s.element, s.kind, "the count is read from %s, and here 0 means no limit", key)
			return piece{decorator: b.Decorator("Loop", params)}, nil
		}
		count, err := whole(s, -1, port)
		switch {
		case err != nil:
			return piece{}, err
		case count == 0: // runs nothing
			return piece{decorator: b.gate(literal("false"), until == "succeeded")}, nil
		case count > 0:
			params["count"] = asset.Constant(count)
		}
		return piece{decorator: b.Decorator("Loop", params)}, nil
	}
}

// whole reads the first of the ports that is given.
func whole(s site, fallback int, names ...string) (int, error) {
	for _, name := range names {
		if text := strings.TrimSpace(s.Attrs.get(name)); text != "" {
			number, err := strconv.ParseInt(text, 10, 32)
			if err != nil {
				return 0, fmt.Errorf("%s=%q is not a whole number", name, text)
			}
			return int(number), nil
		}
	}
	return fallback, nil
}

func timed(typ, port string) func(*builder, site) (piece, error) {
	return func(b *builder, s site) (piece, error) {
		var seconds asset.Param
		if t := portTerm(s.element, port); t.op == opKey {
			key, _ := b.key(t.text)
			seconds.Expr = key + " / 1000"
		} else if milliseconds, err := strconv.ParseFloat(strings.TrimSpace(t.text), 64); err == nil && milliseconds >= 0 && milliseconds <= math.MaxUint32 {
			seconds = asset.Constant(milliseconds / 1000)
		} else {
			return piece{}, fmt.Errorf("%s=%q is not a time in milliseconds", port, t.text)
		}
		if typ == "Wait" {
			return piece{node: b.Task(typ, draft.Params("seconds", seconds))}, nil
		}
		return piece{decorator: b.Decorator(typ, draft.Params("seconds", seconds))}, nil
	}
}

func (b *builder) parallel(s site) (piece, error) {
	succeed, err1 := whole(s, -1, "success_count", "success_threshold", "threshold")
	fail, err2 := whole(s, 1, "failure_count", "failure_threshold")
	if err := cmp.Or(err1, err2); err != nil {
		return piece{}, err
	}
	if s.Attrs.has("threshold") { // the oldest form fails only once success is impossible
		fail = -1
	}
	count := func(threshold int) int {
		switch {
		case threshold == -1:
			return 0 // all
		case threshold < 0:
			threshold += len(s.Children) + 1
		}
		if threshold < 1 || threshold > len(s.Children) {
			b.note(draft.Approximated, s.element, s.kind, "a count that is not between 1 and the number of children became the nearest that is")
		}
		return max(1, min(threshold, len(s.Children)))
	}
	return piece{node: b.composite(s, "Parallel", draft.Params("succeed", count(succeed), "fail", count(fail), "hopeless", true), "")}, nil
}

func (b *builder) parallelAll(s site) (piece, error) {
	failures, err := whole(s, 1, "max_failures")
	if err != nil {
		return piece{}, err
	}
	params := draft.Params("fail", 0)
	if failures < 0 {
		failures += len(s.Children) + 1
	}
	if failures > 1 {
		params["succeed"] = asset.Constant(max(1, len(s.Children)-failures+1))
		b.note(draft.Approximated, s.element, s.kind, "it ends as soon as it is sure to succeed, without waiting for the other children")
	}
	return piece{node: b.composite(s, "Parallel", params, "")}, nil
}

var switchPattern = regexp.MustCompile(`^Switch[2-6]$`)

func isSwitch(kind string) bool { return switchPattern.MatchString(kind) }

func switchCase(e *element, i int) *term {
	return apply("==", portTerm(e, "variable"), portTerm(e, "case_"+strconv.Itoa(i+1)))
}

// switchNode guards each child with its case, so that exactly one can run.
func (b *builder) switchNode(s site) (piece, error) {
	var guards []*term
	var noneBefore *term
	for i := range len(s.Children) - 1 {
		matches, err := b.translate(switchCase(s.element, i), asset.Bool)
		if err != nil {
			return piece{}, err
		}
		if i == 0 {
			guards, noneBefore = append(guards, matches), not(matches)
		} else {
			guards, noneBefore = append(guards, apply("&&", noneBefore, matches)), apply("&&", noneBefore, not(matches))
		}
	}
	p := piece{node: b.composite(s, "ReactiveSelector", nil, "Selector")}
	for i, guard := range append(guards, noneBefore) {
		gate := b.gate(guard, true)
		gate.Aborts = asset.AbortsSelf
		p.node.Children[i].Wrap(gate)
		p.guards = append(p.guards, guard.expression())
	}
	return p, nil
}

func (b *builder) runOnce(s site) (piece, error) {
	then := "last"
	if skips := strings.ToLower(s.Attrs.get("then_skip")); skips != "false" && skips != "0" {
		b.noteSkip(s)
		if then = "succeeded"; s.skipFails {
			then = "failed"
		}
	}
	return piece{decorator: b.Decorator("Once", draft.Params("then", then))}, nil
}

// orElse makes the decorator that hands up a status when a condition is false.
func (b *builder) orElse(s site, condition *term, status string) piece {
	switch status {
	case "SKIPPED":
		b.noteSkip(s)
		return piece{decorator: b.gate(condition, s.skipFails)}
	case "RUNNING":
		b.note(draft.Approximated, s.element, s.kind, "while its condition is false it fails, where it stayed running")
	}
	return piece{decorator: b.gate(condition, status != "SUCCESS")}
}

func (b *builder) precondition(s site) (piece, error) {
	condition, err := b.condition(s.Attrs.get("if"))
	if err != nil {
		return piece{}, scriptError(s, "if", err)
	}
	return b.orElse(s, condition, s.Attrs.get("else")), nil
}

func (b *builder) blackboardCheck(s site) (piece, error) {
	condition, err := b.translate(apply("==", portTerm(s.element, "value_A"), portTerm(s.element, "value_B")), asset.Bool)
	if err != nil {
		return piece{}, err
	}
	b.note(draft.Approximated, s.element, s.kind, "it compares when its child starts, and not on every tick")
	return b.orElse(s, condition, s.Attrs.get("return_on_mismatch")), nil
}

func scriptError(s site, port string, err error) error {
	return fmt.Errorf("the script %q has no equivalent: %w", s.Attrs.get(port), err)
}

func (b *builder) scriptNode(s site) (piece, error) {
	sets, err := b.script(s.Attrs.get("code"))
	switch {
	case err != nil:
		return piece{}, scriptError(s, "code", err)
	case len(sets) == 1:
		return piece{node: sets[0]}, nil
	}
	return piece{node: b.Composite("Sequence", nil, sets...)}, nil
}

func (b *builder) scriptCondition(s site) (piece, error) {
	condition, err := b.condition(s.Attrs.get("code"))
	if err != nil {
		return piece{}, scriptError(s, "code", err)
	}
	return piece{node: b.Task("Check", draft.Params("expr", condition.expression()))}, nil
}

var errNoKey = errors.New("it names no key")

func (b *builder) setBlackboard(s site) (piece, error) {
	if s.Attrs.get("output_key") == "" {
		return piece{}, errNoKey
	}
	key, value := keyTerm(s.element, "output_key").text, portTerm(s.element, "value")
	if _, typ := b.key(key); typ == asset.String && value.op != opKey {
		value = &term{op: opString, text: s.Attrs.get("value")}
	}
	sets, err := b.assignments([]statement{{key, value}})
	if err != nil {
		return piece{}, err
	}
	return piece{node: sets[0]}, nil
}

func (b *builder) unsetBlackboard(s site) (piece, error) {
	if s.Attrs.get("key") == "" {
		return piece{}, errNoKey
	}
	key, _ := b.key(keyTerm(s.element, "key").text)
	return piece{node: b.Task("Clear", draft.Params("key", key))}, nil
}
