package btcpp

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// maxExportDepth leaves room for the composites that an import adds for postconditions.
const maxExportDepth = 5 * draft.MaxDepth

var (
	errNoEquivalent = errors.New("no equivalent")
	errTooDeep      = fmt.Errorf("it is nested deeper than the limit of %d", maxExportDepth)
)

// tags are the elements of the built-ins that need no ports.
var tags = map[string]string{
	"Sequence": "Sequence", "Selector": "Fallback", "ReactiveSequence": "ReactiveSequence", "ReactiveSelector": "ReactiveFallback",
	"SequenceWithMemory": "SequenceWithMemory", "Invert": "Inverter", "ForceSuccess": "ForceSuccess", "ForceFailure": "ForceFailure",
}

func (w *treeWriter) nodeElement(n *asset.Node) (*element, error) {
	switch n.Type {
	case "IfThenElse":
		if isTrue(n.Params["reactive"]) {
			return newElement("WhileDoElse"), nil
		}
		return newElement("IfThenElse"), nil
	case "Parallel":
		return parallelElement(n.Params, len(w.children[n.ID]))
	case "Finish":
		if err := onlyConstants(n.Params); err != nil || text(n.Params["result"]) != "failed" {
			return newElement("AlwaysSuccess"), err
		}
		return newElement("AlwaysFailure"), nil
	case "Wait":
		if deviation, given := n.Params["deviation"]; given && number(deviation, 1) != 0 {
			return nil, errors.New("a Sleep has no deviation")
		}
		return timedElement("Sleep", "msec", w.param(&n.Part, "seconds"))
	case "Set":
		code, err := assignment(&n.Part, n.Source != nil && n.Source.Format == Format)
		return newElement("Script", "code", code), err
	case "Clear":
		return newElement("UnsetBlackboard", "key", keyName(n.Params["key"])), nil
	case "Check", "Expression", "Blackboard", "CompareKeys":
		t, err := conditionTerm(&asset.Decorator{Part: n.Part})
		if err != nil {
			return nil, err
		}
		return newElement("ScriptCondition", "code", t.script()), nil
	case "RunBehavior":
		return w.subtreeElement(n)
	}
	return w.plainElement(&n.Part)
}

func (w *treeWriter) decoratorElement(p *asset.Part) (*element, error) {
	switch p.Type {
	case "Loop":
		return loopElement(p.Params)
	case "TimeLimit":
		return timedElement("Timeout", "msec", w.param(p, "seconds"))
	case "Delay":
		return timedElement("Delay", "delay_msec", w.param(p, "seconds"))
	case "Once":
		return newElement("RunOnce", "then_skip", strconv.FormatBool(text(w.param(p, "then")) != "last")), nil
	}
	return w.plainElement(p)
}

func (w *treeWriter) plainElement(p *asset.Part) (*element, error) {
	if tag := tags[p.Type]; tag != "" {
		return newElement(tag), nil
	}
	return w.custom(p)
}

// param returns a part's parameter, or its type's default.
func (w *treeWriter) param(p *asset.Part, name string) asset.Param {
	if given, ok := p.Params[name]; ok || w.types[p.Type] == nil {
		return given
	}
	for _, declared := range w.types[p.Type].Params {
		if declared.Name == name {
			return asset.Param{Value: declared.Default}
		}
	}
	return asset.Param{}
}

func (w *treeWriter) subtreeElement(n *asset.Node) (*element, error) {
	callee := w.project.Tree(text(n.Params["tree"]))
	if callee == nil {
		return nil, fmt.Errorf("there is no tree %q", text(n.Params["tree"]))
	}
	e := newElement("SubTree", "ID", w.id(callee), "_autoremap", "true")
	for _, name := range slices.Sorted(maps.Keys(n.Map)) {
		value := n.Map[name]
		if slices.ContainsFunc(callee.Outputs, func(k asset.Key) bool { return k.Name == name }) {
			value = asset.Param{Key: keyName(value)}
		}
		if err := setPort(e, name, value); err != nil {
			return nil, err
		}
	}
	return e, nil
}

func parallelElement(params asset.Params, children int) (*element, error) {
	if err := onlyConstants(params); err != nil {
		return nil, err
	}
	succeed, fail := number(params["succeed"], 0), number(params["fail"], 1)
	count := func(n float64) string { return draft.FormatFloat(cmp.Or(n, -1)) }
	all := float64(children)
	switch {
	case isTrue(params["hopeless"]) || cmp.Or(succeed, all)+cmp.Or(fail, all) <= all+1:
		return newElement("Parallel", "success_count", count(succeed), "failure_count", count(fail)), nil
	case fail == 0 && succeed == 0:
		return newElement("ParallelAll", "max_failures", "1"), nil
	}
	return nil, errors.New("a Parallel there fails as soon as it cannot succeed; switch on hopeless")
}

func loopElement(params asset.Params) (*element, error) {
	if timeout, given := params["timeout"]; given && number(timeout, 1) != 0 {
		return nil, errors.New("a loop there has no timeout; put a TimeLimit above it")
	}
	count := params["count"]
	endless := count.Key == "" && count.Expr == "" && count.Setting == "" && number(count, 0) == 0
	if endless {
		count = asset.Constant(-1)
	}
	switch text(params["until"]) {
	case "succeeded":
		e := newElement("RetryUntilSuccessful")
		return e, setPort(e, "num_attempts", count)
	case "failed":
		e := newElement("Repeat")
		return e, setPort(e, "num_cycles", count)
	}
	if endless {
		return newElement("Repeat", "num_cycles", "-1").with(newElement("ForceSuccess")), nil
	}
	return nil, errors.New("a counted loop there ends at a failure or at a success; set until")
}

func timedElement(tag, port string, seconds asset.Param) (*element, error) {
	if key, scaled := strings.CutSuffix(seconds.Expr, " / 1000"); scaled && key == draft.Identifier(key) {
		return newElement(tag, port, "{"+key+"}"), nil
	}
	if seconds.Key != "" || seconds.Expr != "" || seconds.Setting != "" {
		return nil, errors.New("its time must be a constant, or a key in milliseconds as KEY / 1000")
	}
	return newElement(tag, port, strconv.FormatFloat(math.Round(number(seconds, 0)*1000), 'f', 0, 64)), nil
}

// conditionTerm returns a built-in condition on keys as a script's term.
func conditionTerm(d *asset.Decorator) (*term, error) {
	var t *term
	var err error
	key := func(param string) *term { return &term{op: opKey, text: keyName(d.Params[param])} }
	switch op := text(d.Params["op"]); {
	case d.Type == "Expression" || d.Type == "When" || d.Type == "Check":
		t, err = termOf(expressionParam(d.Params["expr"]))
	case d.Type == "CompareKeys":
		t = apply(cmp.Or(op, "=="), key("a"), key("b"))
	case d.Type != "Blackboard":
		err = errNoEquivalent
	case op == "" || op == "set":
		t = key("key")
	case op == "notSet":
		t = not(key("key"))
	case isComparison(op):
		t, err = termOf(d.Params["value"])
		t = apply(op, key("key"), t)
	default:
		err = fmt.Errorf("scripts have no %s", op)
	}
	if err == nil && d.Invert {
		t = not(t)
	}
	return t, err
}

func setPort(e *element, name string, value asset.Param) error {
	switch {
	case isCommon(name):
		return fmt.Errorf("a port cannot be called %s; rename the parameter", name)
	case value.Key != "":
		e.Attrs.set(name, "{"+value.Key+"}")
	case !value.IsConstant():
		return fmt.Errorf("%s is an expression or a setting, and a port takes a constant or a key", name)
	case isKeyPort(constantText(value)):
		return fmt.Errorf("%s is the text %s, which would be read as a key", name, value.Value)
	default:
		e.Attrs.set(name, constantText(value))
	}
	return nil
}

// constantText is a constant as a port's text. A vector is x;y;z, as is the custom there.
func constantText(p asset.Param) string {
	if text, ok := p.Text(); ok || string(p.Value) == "null" {
		return text
	}
	return strings.NewReplacer("[", "", "]", "", " ", "", ",", ";").Replace(string(p.Value))
}

func onlyConstants(params asset.Params) error {
	for _, name := range slices.Sorted(maps.Keys(params)) {
		if !params[name].IsConstant() {
			return fmt.Errorf("%s must be a constant", name)
		}
	}
	return nil
}

func text(p asset.Param) string {
	text, _ := p.Text()
	return text
}

func number(p asset.Param, fallback float64) float64 {
	_ = json.Unmarshal(p.Value, &fallback) // what is no number leaves the fallback
	return fallback
}

func isTrue(p asset.Param) bool { return string(p.Value) == "true" }

// keyName returns the key that a parameter names, in either of its forms.
func keyName(p asset.Param) string { return cmp.Or(p.Key, text(p)) }

// expressionParam reads a parameter whose constant is the text of an expression.
func expressionParam(p asset.Param) asset.Param {
	if code, ok := p.Text(); ok {
		return asset.Param{Expr: code}
	}
	return p
}
