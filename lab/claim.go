package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/text"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim"
)

// claim is an expectation while it is being judged.
type claim struct {
	*asset.Expectation
	catalogue *catalogue
	// fault says why it cannot be judged at all, and unfit why not for some program.
	fault, unfit string
	// standings are by agent, and nil for those whom it is not about.
	standings []*standing
	// last is the end of the last frame within its time.
	last moment
}

// standing is how a claim stands for one agent.
type standing struct {
	agent           int
	decided, passed bool
	// at is when it was decided, or else the nearest miss, if message tells of one.
	at      moment
	part    asset.PartRef
	message string
	// next is how many parts of an order have had their turn.
	next int
}

func newClaim(c *catalogue, e *asset.Expectation) *claim {
	own := &claim{Expectation: e, catalogue: c}
	if field, message := c.fault(e); message != "" {
		own.fault = "it cannot be tested: " + field + ": " + message
	}
	return own
}

func (c *claim) include(agent int) {
	if c.Agent != nil && *c.Agent != agent {
		return
	}
	for agent >= len(c.standings) {
		c.standings = append(c.standings, nil)
	}
	c.standings[agent] = cmp.Or(c.standings[agent], &standing{agent: agent})
}

// open returns an agent's standing if it is yet to be decided.
func (c *claim) open(agent int) *standing {
	if agent >= len(c.standings) || c.standings[agent] == nil || c.standings[agent].decided {
		return nil
	}
	return c.standings[agent]
}

func (c *claim) inTime(at moment) bool { return c.Within == 0 || at.time <= runtime.Seconds(c.Within) }

func (m moment) String() string {
	return fmt.Sprintf("frame %d (%s s)", m.frame, number(m.time.Round(10*time.Millisecond).Seconds()))
}

// see takes an event of one of the claim's parts, and returns the moment that it noted, if any.
func (c *claim) see(e runtime.Event, part asset.PartRef, now moment) *moment {
	s := c.open(int(e.Agent))
	isEntry := e.Kind == runtime.EventEntered || e.Kind == runtime.EventService || e.Kind == runtime.EventTransition
	if s == nil || !isEntry && (c.Type != result || e.Kind != runtime.EventExited) || c.Type == result && isEntry {
		return nil
	}
	note := func(decided, passed bool, format string, args ...any) *moment {
		s.decided, s.passed, s.at, s.part, s.message = decided, passed, now, part, fmt.Sprintf(format, args...)
		return &s.at
	}
	label := c.catalogue.quoted(part)
	switch {
	case c.Type == result && e.Status().String() != c.Result:
		if s.message == "" {
			return note(false, false, "%s ended as %v on %v", label, e.Status(), now)
		}
	case c.Type == never:
		if c.inTime(now) {
			return note(true, false, "%s was entered on %v", label, now)
		}
	case c.Type == order && part != c.Parts[s.next]:
		if slices.Index(c.Parts, part) > s.next {
			return note(true, false, "%s was entered on %v, before %s", label, now, c.catalogue.quoted(c.Parts[s.next]))
		}
	case c.Type == order && s.next+1 < len(c.Parts):
		s.next++
	case c.inTime(now):
		return note(true, true, "")
	default:
		// The end of its time is the step to look at: that is when it was not there.
		s.decided, s.at, s.part, s.message = true, c.last, part, fmt.Sprintf("%s got there only on %v", label, now)
	}
	return nil
}

func (c *claim) evaluate(s *standing, query *runtime.Query, agent *runtime.Agent, now moment) {
	scope := agent.Scope()
	value, err := query.Eval(scope)
	switch holds := err == nil && value.Bool(); {
	case holds && c.Type == eventually:
		s.decided, s.passed, s.at = true, true, now
	case err != nil && c.Type == always:
		s.decided, s.at, s.message = true, now, fmt.Sprintf("it could not be worked out on %v: %v", now, err)
	case !holds && c.Type == always:
		var values []string
		for _, place := range query.Reads() {
			values = append(values, fmt.Sprintf(", with %s = %v", agent.Program().Outline().Keys[place].Name, scope.Key(place)))
		}
		s.decided, s.at, s.message = true, now, fmt.Sprintf("it was false on %v%s", now, strings.Join(values, ""))
	}
}

// close decides what the run left open.
func (c *claim) close(s *standing) {
	switch {
	case s.decided || s.message != "":
		return
	case c.Type == never || c.Type == always:
		s.passed = true
	case c.Type == eventually:
		s.message = fmt.Sprintf("it was still false on %v", c.last)
	default:
		s.part = c.Parts[s.next]
		done := "been entered"
		if c.Type == result {
			done = "ended"
		}
		s.message = fmt.Sprintf("%s had not %s by %v", c.catalogue.quoted(s.part), done, c.last)
	}
	s.at = c.last
}

func (c *claim) verdict(figures []sim.Figure, agents agentNames) Verdict {
	v := Verdict{ID: c.ID, Text: c.catalogue.sentence(c.Expectation, agents), Frame: c.last.frame, Time: c.last.time.Seconds()}
	standings := slices.DeleteFunc(slices.Clone(c.standings), func(s *standing) bool { return s == nil })
	switch {
	case c.fault != "":
		v.Message = c.fault
	case c.Type == figure:
		v.Message = c.outOfBounds(figures)
		v.Passed = v.Message == ""
	case len(standings) == 0 && c.unfit != "":
		v.Message = "it cannot be tested: " + c.unfit
	case len(standings) == 0 && c.Agent != nil:
		v.Message = fmt.Sprintf("there is no agent %d that runs this", *c.Agent)
	case len(standings) == 0:
		v.Message = "no agent runs this: it is disabled, unconnected, or in a tree that this scenario does not use"
	default:
		s := c.decisive(standings)
		v.Passed, v.Agent, v.Part, v.Message, v.timed = s.passed, s.agent, s.part, s.message, s.passed && s.decided
		v.Frame, v.Time, v.later = s.at.frame, s.at.time.Seconds(), s.at.later
		if !s.passed && len(standings) > 1 {
			v.Message = fmt.Sprintf("for %s, %s", agents.of(s.agent), s.message)
		}
	}
	return v
}

// decisive picks the agent that settles the claim: the first to break one about
// all, or the last to meet it; and the other way round for a claim about any.
func (c *claim) decisive(standings []*standing) *standing {
	for _, s := range standings {
		c.close(s)
	}
	slices.SortStableFunc(standings, func(a, b *standing) int { return cmp.Or(a.at.frame-b.at.frame, b.at.later-a.at.later) })
	if i := slices.IndexFunc(standings, func(s *standing) bool { return s.passed == (c.Who == "any") }); i >= 0 {
		return standings[i]
	}
	last := standings[len(standings)-1].at
	return standings[slices.IndexFunc(standings, func(s *standing) bool { return s.at == last })]
}

func (c *claim) outOfBounds(figures []sim.Figure) string {
	var known []string
	for _, f := range figures {
		switch {
		case f.Name != c.Figure:
			known = append(known, f.Name)
		case c.Min != nil && f.Value < *c.Min || c.Max != nil && f.Value > *c.Max:
			return strings.TrimSpace("it was " + number(f.Value) + " " + f.Unit)
		default:
			return ""
		}
	}
	return fmt.Sprintf("this world gave no figure %q%s", c.Figure, text.Hint(c.Figure, known))
}
