package behavior3

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// The tables go by a name in lower case without punctuation, since projects respell the built-ins.
var (
	composites = map[string]string{
		"sequence": "ReactiveSequence", "priority": "ReactiveSelector",
		"memsequence": "Sequence", "mempriority": "Selector", "memselector": "Selector",
		"select": "Selector", "selector": "Selector", "fallback": "Selector",
		"random": "RandomSelector", "randomweighted": "RandomSelector",
		"randomselector": "RandomSelector", "randomsequence": "RandomSequence",
	}
	wrappers = map[string]string{
		"inverter": "Invert", "invert": "Invert", "negate": "Invert", "not": "Invert",
		"alwayssucceed": "ForceSuccess", "alwayssuccess": "ForceSuccess", "succeeder": "ForceSuccess",
		"alwaysfail": "ForceFailure", "alwaysfailure": "ForceFailure", "failer": "ForceFailure",
	}
	loops = map[string]string{
		"repeater": "", "repeatn": "",
		"repeatuntilfailure": "failed", "repeateruntilfailure": "failed", "repeatuntilfail": "failed",
		"repeatuntilsuccess": "succeeded", "repeateruntilsuccess": "succeeded", "repeatuntilsucceed": "succeeded",
	}
)

func plainName(name string) string { return strings.Join(draft.Words(name), "") }

// builtin makes the node that behaves as a built-in does, or returns nil.
func (b *builder) builtin(s *site) *draft.Node {
	name := plainName(s.Name)
	if _, custom := b.models[s.Name]; custom && len(s.children()) == 0 || strings.ContainsAny(s.Name, "0123456789") {
		return nil
	}
	unread := s.params
	s.params = maps.Clone(unread)
	n := b.convertBuiltin(s, name)
	if n == nil {
		s.params = unread
		return nil
	}
	delete(s.params, "weight") // the parent's business
	for _, property := range slices.Sorted(maps.Keys(s.params)) {
		s.Note(draft.Approximated, "its property "+property+" does nothing here, and is only kept in its source")
	}
	return n
}

func (b *builder) convertBuiltin(s *site, name string) *draft.Node {
	if b.source.nested {
		if n := b.nestedBuiltin(s); n != nil {
			return n
		}
	}
	children := len(s.children())
	until, isLoop := loops[name]
	switch {
	case composites[name] != "" && (children > 0 || s.Children != nil || name != "random" && name != "select"):
		return b.builtinComposite(s, name)
	case children > 1:
		return nil
	case wrappers[name] != "" && (children == 1 || wrappers[name] == "Invert"):
		return b.wrap(s, wrappers[name], nil)
	case isLoop:
		return b.loop(s, name, until)
	case name == "maxtime":
		if seconds, ok := b.seconds(s, "maxTime"); ok {
			return b.wrap(s, "TimeLimit", draft.Params("seconds", seconds))
		}
	case children == 0:
		return b.leaf(s, name)
	}
	return nil
}

func (b *builder) builtinComposite(s *site, name string) *draft.Node {
	typ := composites[name]
	if s.Name == "sequence" || b.source.nested && name == "sequence" {
		typ = "Sequence" // these forks run each child to its end
	}
	switch {
	case b.source.nested && (name == "sequence" || name == "selector"):
	case name == "random" || name == "randomweighted":
		s.Note(draft.Approximated, "when the child that was drawn fails, another is tried")
	case !slices.Contains([]string{"Sequence", "Priority", "MemSequence", "MemPriority"}, s.Name):
		s.Note(draft.Approximated, "behavior3 has no node of this name, so it was taken for a "+typ)
	}
	return b.composite(s, typ, nil)
}

func (b *builder) loop(s *site, name, until string) *draft.Node {
	params := asset.Params{}
	if until != "" {
		params["until"] = asset.Constant(until)
	}
	for _, property := range []string{"maxLoop", "n"} {
		switch count, given := b.number(s, property); {
		case !given:
		case b.typeOf(count) != asset.Int:
			return nil
		case string(count.Value) == "0": // runs nothing
			return b.wrap(s, map[bool]string{true: "Expression", false: "When"}[until != ""], draft.Params("expr", "false"))
		case !strings.HasPrefix(string(count.Value), "-"):
			params["count"] = count
		}
	}
	n := b.wrap(s, "Loop", params)
	if name == "repeatuntilfail" { // in the fork that spells it so, it then succeeds
		s.Part = &n.Wrap(b.Decorator("ForceSuccess", nil)).Decorators[1].Part
	}
	return n
}

// number takes a property that is a number, or the text of one.
func (b *builder) number(s *site, property string) (asset.Param, bool) {
	param, given := s.params[property]
	if text, ok := param.Text(); ok {
		param = draft.Scalar([]byte(text))
	}
	delete(s.params, property)
	return param, given
}

// seconds takes a property that is in milliseconds.
func (b *builder) seconds(s *site, property string) (asset.Param, bool) {
	param, _ := b.number(s, property)
	if param.Key != "" {
		return asset.Param{Expr: param.Key + " / 1000"}, draft.IsNumber(b.typeOf(param))
	}
	milliseconds, err := strconv.ParseFloat(string(param.Value), 64)
	return asset.Constant(milliseconds / 1000), err == nil && milliseconds >= 0
}

// The forks that have no properties write a node's arguments in its title.
var (
	waitTitle = regexp.MustCompile(`^wait\(\s*(\d{1,6}(?:\.\d+)?)\s*(?:,\s*(\d{1,6}(?:\.\d+)?)\s*)?\)$`)
	rateTitle = regexp.MustCompile(`^succeed_rate\(\s*(0?\.\d+|0|1(?:\.0+)?)\s*\)$`)
	logTitle  = regexp.MustCompile(`^log\("(.*)"\)$`)
)

func (b *builder) leaf(s *site, name string) *draft.Node {
	wait, rate, log := waitTitle.FindStringSubmatch(s.Title), rateTitle.FindStringSubmatch(s.Title), logTitle.FindStringSubmatch(s.Title)
	switch {
	case wrappers[name] == "ForceSuccess":
		return s.Task("Finish", draft.Params("result", "succeeded"))
	case wrappers[name] == "ForceFailure":
		return s.Task("Finish", draft.Params("result", "failed"))
	case name == "error":
		s.Note(draft.Approximated, "it fails, since a node here has no result for an error")
		return s.Task("Finish", draft.Params("result", "failed"))
	case s.Name == "Runner": // in lower case, it calls a function
		return s.Task("StandIn", draft.Params("result", "running"))
	case name == "wait" && wait != nil:
		least, _ := strconv.ParseFloat(wait[1], 64) // the pattern holds only numbers
		most, _ := strconv.ParseFloat(wait[2], 64)
		most = max(least, most)
		return s.Task("Wait", draft.Params("seconds", (least+most)/2, "deviation", (most-least)/2))
	case name == "wait" && !b.source.nested:
		if seconds, ok := b.seconds(s, "milliseconds"); ok {
			return s.Task("Wait", draft.Params("seconds", seconds))
		}
	case name == "succeedrate" && rate != nil:
		odds, _ := strconv.ParseFloat(rate[1], 64)
		return s.Task("Chance", draft.Params("odds", odds))
	case name == "log" && log != nil:
		return s.Task("Log", draft.Params("text", log[1]))
	}
	return nil
}
