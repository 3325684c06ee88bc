package debugger

import (
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// explainer words what the recording says of one agent at one step.
type explainer struct {
	*agent
	view      *view
	sentences []Sentence
}

// Why explains a part as it stood after a step. The part is given by its path,
// or by its id, which stands for its latest use. No part stands for the whole tree.
func (r *Recording) Why(agent, step int, part string) (Explanation, error) {
	defer r.unpin()
	return r.pin().why(agent, step, part)
}

func (v *view) why(agent, step int, part string) (Explanation, error) {
	a, err := v.recall(agent, step, recalledForWhy)
	if err != nil {
		return Explanation{}, err
	}
	if a.program == nil {
		return Explanation{}, fmt.Errorf("agent %d has no tree yet in frame %d; pick a later step", agent, a.now.Frame)
	}
	a.date(v)
	x := &explainer{agent: a, view: v}
	if i := a.find(part); i >= 0 {
		x.explain(i)
		state, _ := a.partState(i)
		return Explanation{Part: state.Part, Status: state.Status, Sentences: x.sentences}, nil
	}
	if part == "" {
		x.explainRoot(0)
		return Explanation{Part: a.program.link(0), Sentences: x.sentences}, nil
	}
	link, err := x.explainAbsent(part)
	return Explanation{Part: link, Sentences: x.sentences}, err
}

// find returns the part with a path, or else with an id. Of several, it prefers
// one that is active, then the one with the latest news.
func (a *agent) find(name string) int32 {
	best, bestRank := none, []int(nil)
	for i := range a.parts {
		p := &a.program.Parts[i]
		if p.Path != name && p.ID != name || name == "" {
			continue
		}
		owner := &a.parts[max(a.program.owner(int32(i)), 0)]
		rank := []int{count(p.Path == name), count(owner.active), owner.outcome.step}
		if slices.Compare(rank, bestRank) > 0 {
			best, bestRank = int32(i), rank
		}
	}
	return best
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (x *explainer) explain(part int32) {
	node := x.program.owner(part)
	x.sayForced(part)
	switch x.program.Parts[part].Role {
	case asset.RoleRoot:
		x.explainRoot(part)
	case asset.RoleService:
		x.explainService(part, node)
	case runtime.RoleTransition:
		x.explainTransition(part, node)
	default:
		x.explainNode(node)
	}
}

func (x *explainer) explainRoot(root int32) {
	if !x.running {
		x.sayStopped()
		return
	}
	x.say(causeRunning, "The agent is running ", x.program.Asset)
	for _, child := range x.program.children(root) {
		if x.parts[child].active {
			x.explainNode(child)
		}
	}
}

func (x *explainer) explainNode(node int32) {
	if x.parts[node].active {
		x.explainRunning(node)
	} else {
		x.explainIdle(node)
	}
}

func (x *explainer) explainService(service, node int32) {
	f := &x.parts[service]
	if f.outcome.found() {
		x.say(causeService, service, " last ran", x.when(&f.outcome))
		x.sayError(service, f.outcome.step)
	}
	left, timed := x.remaining(service)
	switch owner := &x.parts[node]; {
	case !owner.active:
		x.say(causeNeverReached, service, " runs only while ", node, " does")
		x.explainIdle(node)
	case owner.aborter.found():
		x.say(causeAborting, service, " is silent, because ", node, " is being aborted")
	case timed && left < 0.005:
		x.say(causeService, service, " is due now")
	case timed:
		x.say(causeService, service, " is due in ", duration(left))
	default:
		x.say(causeService, service, " is active, because ", node, " is running")
	}
}

func (x *explainer) sayForced(part int32) {
	if forced := x.parts[part].forced; forced != runtime.Running && !x.said(causeForced, part) {
		x.say(causeForced, part, " is forced to give the result “", forced, "”")
	}
}

// sayError reports an error that a part met from one step on.
func (x *explainer) sayError(part int32, from int) {
	if e := &x.parts[part].failure; e.found() && e.step >= from {
		x.say(causeError, part, " met an error", x.when(e), ": ", e.value().Text())
	}
}

func (x *explainer) sayStopped() {
	kind := x.program.Asset.Kind
	switch e := &x.stopped; {
	case !e.dated():
		x.say(causeStopped, "The agent's ", kind, " has not been started")
	case e.Cause == runtime.CauseForced:
		x.say(causeStopped, "The agent's ", kind, " was stopped by force", x.when(e))
	default:
		x.say(causeStopped, "The agent's ", kind, " stopped", x.when(e))
	}
}

// at returns the agent as it was after an earlier step, or nil if it ran another program then.
func (x *explainer) at(step int) *agent {
	if step < x.view.firstStep() {
		return nil
	}
	if then, err := x.view.agentAt(x.number, step); err == nil && then.program == x.program {
		return then
	}
	return nil
}

// conditions returns the conditions of a node's stack.
func (x *explainer) conditions(node int32) []int32 {
	return slices.DeleteFunc(x.program.stack(node), func(d int32) bool { return x.program.Parts[d].Role != asset.RoleCondition })
}

// witnessed reports whether all that happened in a node's latest run has been read.
func (x *explainer) witnessed(node int32) bool {
	entered := &x.parts[node].entered
	return entered.dated() && entered.step >= x.from && entered.step > x.bound.step
}

// editedIn reports whether a node's latest run began before an edit that it ran on through.
func (x *explainer) editedIn(node int32) bool {
	return x.bound.Cause == runtime.CauseReload && x.parts[node].entered.step < x.bound.step
}

// tried reports whether a node has ended or been blocked in its parent's latest run.
func (x *explainer) tried(node int32) bool {
	outcome, parent := &x.parts[node].outcome, x.program.above(node)
	if !outcome.found() || parent < 0 {
		return outcome.found()
	}
	entered := &x.parts[parent].entered
	return entered.found() && outcome.step > entered.step
}
