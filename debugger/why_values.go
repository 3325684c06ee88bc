package debugger

import (
	"encoding/json"
	"regexp"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// settingNames finds settings in a part's JSON: in an expression, or bound to a parameter.
var settingNames = regexp.MustCompile(`(?:\bsettings\.|"setting":")([\pL\pN_]+)`)

// isClaim reports whether a condition is decided by other agents, so that its keys explain nothing.
func (p *program) isClaim(condition int32) bool { return p.Parts[condition].Type == "Claim" }

// weighed is the end of a sentence about a condition: the keys that it read, and the
// settings that it held them against, if those have not been tuned since a step.
func (x *explainer) weighed(condition int32, verb string, keys []event, step int) phrases {
	if x.program.isClaim(condition) {
		return nil
	}
	return x.reading(verb, slices.Concat(keys, x.settingsRead(condition, step)))
}

func (x *explainer) settingsRead(part int32, step int) (read []event) {
	var source any
	switch graph := x.program.project.Get(x.program.Parts[part].Asset).(type) {
	case *asset.Tree:
		for i := range graph.Nodes {
			if way := findOnNode(&graph.Nodes[i], x.program.Parts[part].ID); way != nil {
				source = way[0].Params
			}
		}
	case *asset.Machine:
		source = x.triggers(part).Expr
	}
	text, _ := json.Marshal(source) // plain data
	matches := settingNames.FindAllSubmatch(text, -1)
	for i, setting := range x.program.Settings {
		if x.settings[i].step <= step && slices.ContainsFunc(matches, func(m [][]byte) bool { return string(m[1]) == setting.Name }) {
			read = append(read, x.settings[i])
		}
	}
	return read
}
