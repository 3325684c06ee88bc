package behaviordesigner

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

type equivalent struct {
	typ    string
	params asset.Params
}

var (
	composites = map[string]equivalent{
		"Sequence":          {"Sequence", nil},
		"Selector":          {"Selector", nil},
		"RandomSequence":    {"RandomSequence", nil},
		"RandomSelector":    {"RandomSelector", nil},
		"SelectorEvaluator": {"ReactiveSelector", nil},
		"Parallel":          {"Parallel", nil},
		"ParallelSelector":  {"Parallel", draft.Params("succeed", 1, "fail", 0)},
		"ParallelComplete":  {"Parallel", draft.Params("succeed", 1)},
	}
	wrappers = map[string]equivalent{
		"Inverter":      {"Invert", nil},
		"ReturnSuccess": {"ForceSuccess", nil},
		"ReturnFailure": {"ForceFailure", nil},
		"UntilSuccess":  {"Loop", draft.Params("until", "succeeded")},
		"UntilFailure":  {"Loop", draft.Params("until", "failed")},
	}
	comparisons = map[string]string{
		"LessThan": "<", "LessThanOrEqualTo": "<=", "EqualTo": "==", "NotEqualTo": "!=", "GreaterThanOrEqualTo": ">=", "GreaterThan": ">",
	}
	operators = map[string]string{"Add": "+", "Subtract": "-", "Multiply": "*", "AND": "&&", "OR": "||"}
)

// builtin makes the node that behaves as a built-in task does, or returns nil.
func (b *builder) builtin(s *site) *draft.Node {
	name := s.typeName()
	if !strings.HasPrefix(s.fullType(), "BehaviorDesigner.Runtime.Tasks.") {
		return nil
	}
	unread := maps.Clone(s.fields)
	var n *draft.Node
	switch {
	case composites[name].typ != "":
		n = b.composite(s, composites[name].typ, composites[name].params)
	case len(s.children) > 1:
	case wrappers[name].typ != "":
		n = b.wrap(s, wrappers[name].typ, wrappers[name].params)
	case name == "Repeater":
		n = b.repeater(s)
	case len(s.children) == 0:
		n = b.leaf(s, name)
	}
	if n == nil {
		s.fields = unread
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(s.fields)) {
		if !slices.Contains([]string{"false", "0", `""`}, string(s.fields[name].Value)) {
			s.Note(draft.Approximated, "its field "+name+" does nothing here, and is only kept in its source")
		}
	}
	return n
}

// take returns a field, and marks it as read.
func (s *site) take(name string) field {
	f := s.fields[name]
	delete(s.fields, name)
	return f
}

// flag takes a field that must be a constant bool.
func (s *site) flag(name string) (value, ok bool) {
	f := s.take(name)
	return string(f.Value) == "true", f.Key == ""
}

// term is the field as part of an expression.
func (f field) term() string {
	if text, ok := f.Text(); ok {
		return strconv.Quote(text)
	}
	return cmp.Or(f.Key, string(f.Value))
}

// isTerm reports whether an expression can name the field.
func (f field) isTerm() bool { return f.Key != "" || f.typ != "" && f.typ != asset.Vector }

func fit(to, from asset.Type) bool {
	return to != "" && to == from || to == asset.Float && from == asset.Int
}

func (b *builder) repeater(s *site) *draft.Node {
	forever, ok1 := s.flag("repeatForever")
	endOnFailure, ok2 := s.flag("endOnFailure")
	count, params := s.take("count"), asset.Params{}
	if endOnFailure {
		params["until"] = asset.Constant("failed")
	}
	switch {
	case !ok1 || !ok2 || count.typ != "" && count.typ != asset.Int:
		return nil
	case forever || count.typ == "":
	case string(count.Value) == "0" || strings.HasPrefix(string(count.Value), "-"): // runs nothing
		return b.wrap(s, "Expression", draft.Params("expr", "false"))
	default:
		params["count"] = count.Param
	}
	return b.wrap(s, "Loop", params)
}

func (b *builder) leaf(s *site, name string) *draft.Node {
	switch kind := strings.ToLower(strings.TrimSuffix(strings.TrimPrefix(name, "Set"), "Comparison")); {
	case name == "Wait":
		return b.wait(s)
	case name == "Idle":
		return s.Task("StandIn", draft.Params("result", "running"))
	case name == "Log":
		if text := s.take("text"); text.typ == asset.String {
			return s.Task("Log", draft.Params("text", text.Param))
		} else if text.typ == "" {
			return s.Task("Log", draft.Params("text", ""))
		}
	case name == "RandomProbability":
		if odds := s.take("successProbability"); draft.IsNumber(odds.typ) {
			return s.Task("Chance", draft.Params("odds", odds.Param))
		}
	case name == "BoolFlip":
		if flag := s.take("boolVariable"); flag.typ == asset.Bool {
			return b.set(s, flag, field{asset.Param{Expr: "!" + flag.term()}, asset.Bool})
		}
	case strings.HasPrefix(name, "CompareShared"):
		return b.compare(s, s.take("variable"), "==", s.take("compareTo"))
	case strings.HasPrefix(name, "SetShared"):
		return b.set(s, s.take("targetVariable"), s.take("targetValue"))
	case name == "BoolComparison":
		return b.compare(s, s.take("bool1"), "==", s.take("bool2"))
	case name == "IntComparison" || name == "FloatComparison":
		a, other := s.operands(kind)
		operation, _ := s.take("operation").Text()
		return b.compare(s, a, comparisons[operation], other)
	case name == "IntOperator" || name == "FloatOperator" || name == "BoolOperator":
		return b.calculate(s, strings.TrimSuffix(kind, "operator"))
	case name == "SetBool" || name == "SetInt" || name == "SetFloat":
		return b.set(s, s.take("storeResult"), s.take(kind+"Value"))
	case name == "SetString":
		return b.set(s, s.take("variable"), s.take("value"))
	}
	return nil
}

func (s *site) operands(kind string) (a, b field) {
	if kind == "int" {
		kind = "integer"
	}
	return s.take(kind + "1"), s.take(kind + "2")
}

func (b *builder) wait(s *site) *draft.Node {
	seconds, least, most := s.take("waitTime"), s.take("randomWaitMin"), s.take("randomWaitMax")
	switch random, ok := s.flag("randomWait"); {
	case b.binary:
		return s.Task("Wait", draft.Params("seconds", 1))
	case !ok:
		return nil
	case !random && draft.IsNumber(seconds.typ):
		return s.Task("Wait", draft.Params("seconds", seconds.Param))
	case !random || !draft.IsNumber(least.typ) || !draft.IsNumber(most.typ):
		return nil
	}
	low, err1 := strconv.ParseFloat(string(least.Value), 64)
	high, err2 := strconv.ParseFloat(string(most.Value), 64)
	if err1 == nil && err2 == nil {
		return s.Task("Wait", draft.Params("seconds", low/2+high/2, "deviation", max(high/2-low/2, low/2-high/2)))
	}
	return s.Task("Wait", draft.Params(
		"seconds", asset.Param{Expr: "(" + most.term() + " + " + least.term() + ") / 2"},
		"deviation", asset.Param{Expr: "(" + most.term() + " - " + least.term() + ") / 2"}))
}

func (b *builder) compare(s *site, left field, op string, right field) *draft.Node {
	if left.typ == asset.Entity && right.typ == "" {
		right = field{asset.Param{Key: "nil"}, asset.Entity}
	}
	isList := left.typ == asset.EntityList || left.typ == asset.VectorList
	if op == "" || isList || !left.isTerm() || !right.isTerm() || !fit(left.typ, right.typ) && !fit(right.typ, left.typ) {
		return nil
	}
	expr := left.term() + " " + op + " " + right.term()
	if plain, ok := map[string]string{"true": "", "false": "!"}[string(right.Value)]; ok && op == "==" {
		expr = plain + left.term()
	}
	n := s.Task("Check", draft.Params("expr", expr))
	b.conditions[n] = true
	return n
}

func (b *builder) set(s *site, target, value field) *draft.Node {
	switch {
	case target.Key == "":
	case fit(target.typ, value.typ):
		return s.Task("Set", draft.Params("key", target.Key, "value", value.Param))
	case value.typ == "" && target.typ == asset.Entity:
		return s.Task("Clear", draft.Params("key", target.Key))
	}
	return nil
}

func (b *builder) calculate(s *site, kind string) *draft.Node {
	left, right := s.operands(kind)
	operation, _ := s.take("operation").Text()
	op := operators[operation]
	if operation == "Divide" && kind == "float" {
		op = "/"
	}
	result := s.take("storeResult")
	if op == "" || !fit(result.typ, left.typ) || !fit(result.typ, right.typ) {
		return nil
	}
	return b.set(s, result, field{asset.Param{Expr: left.term() + " " + op + " " + right.term()}, result.typ})
}
