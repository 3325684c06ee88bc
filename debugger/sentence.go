package debugger

import (
	"fmt"
	"strings"

	"github.com/espalier-bt/espalier/runtime"
)

// Explanation says why a part is, or is not, running.
type Explanation struct {
	Part Part `json:"part"`
	// Status is as in the part's [PartState].
	Status    string     `json:"status,omitempty"`
	Sentences []Sentence `json:"sentences"`
}

// Cause names what a sentence explains, such as "blocked". The manual lists them.
type Cause string

const (
	causeRunning         Cause = "running"
	causeChosen          Cause = "chosen"
	causePassed          Cause = "passed"
	causeInterrupted     Cause = "interrupted"
	causeBlocked         Cause = "blocked"
	causeCooldown        Cause = "cooldown"
	causeEnded           Cause = "ended"
	causeSiblingRunning  Cause = "sibling-running"
	causeSiblingEnded    Cause = "sibling-ended"
	causeSkipped         Cause = "skipped"
	causeNeverReached    Cause = "never-reached"
	causeDisabled        Cause = "disabled"
	causeUnconnected     Cause = "unconnected"
	causeStopped         Cause = "stopped"
	causeAborted         Cause = "aborted"
	causeAborting        Cause = "aborting"
	causeWritten         Cause = "written"
	causeNoAbortMode     Cause = "no-abort-mode"
	causeNotArmed        Cause = "not-armed"
	causeOutOfScope      Cause = "out-of-scope"
	causeClosed          Cause = "closed"
	causeUninterruptible Cause = "uninterruptible"
	causeSameTask        Cause = "same-task"
	causeStillFalse      Cause = "still-false"
	causeNoChange        Cause = "no-change"
	causeForced          Cause = "forced"
	causeError           Cause = "error"
	causeBudget          Cause = "budget"
	causeService         Cause = "service"
	causeTransition      Cause = "transition"
	causeInitial         Cause = "initial"
	causeOtherState      Cause = "other-state"
	causeNoTransition    Cause = "no-transition"
	causeOutranked       Cause = "outranked"
	causeWaitsForExpr    Cause = "waits-for-expression"
	causeWaitsForEvent   Cause = "waits-for-event"
	causeWaitsForTime    Cause = "waits-for-time"
	causeWaitsForResult  Cause = "waits-for-result"
	causeNextTick        Cause = "next-tick"
)

// Sentence is one fact of an explanation.
type Sentence struct {
	Cause   Cause    `json:"cause"`
	Phrases []Phrase `json:"phrases"`
}

// Phrase is a piece of a sentence. It is a link if it has a part, a key or a step.
type Phrase struct {
	Text string `json:"text"`
	Part Part   `json:"part,omitzero"`
	Key  string `json:"key,omitempty"`
	Step *int   `json:"step,omitempty"`
	// Agent is set when the link leads to another agent.
	Agent *int `json:"agent,omitempty"`
}

func (s Sentence) String() string {
	var text strings.Builder
	for _, p := range s.Phrases {
		if p.Part.Path != "" {
			text.WriteString("“" + p.Text + "”")
		} else {
			text.WriteString(p.Text)
		}
	}
	return text.String()
}

// String gives a line for each sentence.
func (e Explanation) String() string {
	lines := make([]string, len(e.Sentences))
	for i, s := range e.Sentences {
		lines[i] = s.String()
	}
	return strings.Join(lines, "\n")
}

// phrases is a part of a sentence.
type phrases []Phrase

// words joins text, phrases, and parts of the agent's program, which become links.
func (x *explainer) words(pieces ...any) phrases {
	var all phrases
	add := func(p Phrase) {
		if last := len(all) - 1; last >= 0 && all[last] == (Phrase{Text: all[last].Text}) && p == (Phrase{Text: p.Text}) {
			all[last].Text += p.Text
		} else if p.Text != "" {
			all = append(all, p)
		}
	}
	for _, piece := range pieces {
		switch piece := piece.(type) {
		case int32:
			add(partPhrase(x.program.link(piece)))
		case Part:
			add(partPhrase(piece))
		case Phrase:
			add(piece)
		case phrases:
			for _, p := range piece {
				add(p)
			}
		default:
			add(Phrase{Text: fmt.Sprint(piece)})
		}
	}
	return all
}

func partPhrase(p Part) Phrase { return Phrase{Text: p.Label, Part: p} }

// say adds a sentence, unless it has been said.
func (x *explainer) say(cause Cause, pieces ...any) {
	s := Sentence{cause, x.words(append(pieces, ".")...)}
	for _, said := range x.sentences {
		if said.String() == s.String() {
			return
		}
	}
	x.sentences = append(x.sentences, s)
}

// earlier marks what is said in it as being about an earlier try.
func (x *explainer) earlier(say func()) {
	first := len(x.sentences)
	if say(); len(x.sentences) > first {
		x.sentences[first].Phrases = x.words("Earlier, ", phrases(x.sentences[first].Phrases))
	}
}

// list joins items as in "a, b and c".
func (x *explainer) list(items []phrases) phrases {
	var all []any
	for i, item := range items {
		switch {
		case i == 0:
		case i == len(items)-1:
			all = append(all, " and ")
		default:
			all = append(all, ", ")
		}
		all = append(all, item)
	}
	return x.words(all...)
}

func stepPhrase(e *event) Phrase {
	return Phrase{Text: fmt.Sprint("frame ", e.moment().Frame), Step: new(e.step)}
}

// when is " in frame 12", as a link.
func (x *explainer) when(e *event) phrases {
	if !e.dated() {
		return x.words(" before frame ", e.moment().Frame)
	}
	return x.words(" in ", stepPhrase(e))
}

// reading is ": health is 20 and enemy is unset", or nothing if there are no values.
func (x *explainer) reading(verb string, values []event) phrases {
	var items []phrases
	for _, e := range values {
		if e.found() && e.Kind == runtime.EventTuned {
			items = append(items, x.words(e.key(), " ", verb, " ", shown(e.value())))
		} else if e.found() {
			items = append(items, x.words(Phrase{Text: e.key(), Key: e.key()}, " ", verb, " ", shown(e.value())))
		}
	}
	if items == nil {
		return nil
	}
	return x.words(": ", x.list(items))
}

// reads returns the writes behind the values that a part reads.
func (a *agent) reads(part int32) []event {
	var values []event
	for _, key := range a.program.Parts[part].Reads {
		values = append(values, a.keys[key])
	}
	return values
}

// sayWritten names the latest of some writes that came after a step, and its writer. It reports whether there is one.
func (x *explainer) sayWritten(values []event, after int) bool {
	var last *event
	for i := range values {
		if e := &values[i]; e.dated() && e.Kind == runtime.EventSet && e.step > after && (last == nil || e.step > last.step) {
			last = e
		}
	}
	if last == nil {
		return false
	}
	w := x.view.write(last)
	writer := x.words(w.By)
	if w.Part.Path != "" {
		writer = x.words(w.Part)
	}
	if w.Writer == "shared" && w.Part.Path != "" {
		writer[0].Agent = &w.Agent
		writer = x.words(writer, strings.TrimPrefix(w.By, w.Part.Label), ", through the shared key")
	}
	x.say(causeWritten, Phrase{Text: last.key(), Key: last.key()}, " became ", shown(last.value()), x.when(last), ", written by ", writer)
	return true
}
