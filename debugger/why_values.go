package debugger

import "slices"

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
	for _, i := range x.program.Parts[part].Settings {
		if x.settings[i].step <= step {
			read = append(read, x.settings[i])
		}
	}
	return read
}
