package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Kind says what became of something in a conversion.
type Kind string

// The kinds of note, most serious first.
const (
	// Missing is something that the file refers to, but does not hold.
	Missing Kind = "missing"
	// Approximated is something that does not behave quite as it did.
	Approximated Kind = "approximated"
	// StandIn is a node type that was declared for want of its code.
	StandIn Kind = "stand-in"
	// Changed is something that has another name or form, and behaves the same.
	Changed Kind = "changed"
)

var kinds = []Kind{Missing, Approximated, StandIn, Changed}

// Place is where a note applies. Any field may be empty.
type Place struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	Tree string `json:"tree,omitempty"`
	Part string `json:"part,omitempty"`
}

func (p Place) String() string {
	if p.Line > 0 {
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return cmp.Or(strings.TrimSpace(p.Tree+" "+p.Part), p.File)
}

// Note is one line of a conversion's report.
type Note struct {
	Kind    Kind    `json:"kind"`
	Subject string  `json:"subject"`
	Message string  `json:"message"`
	Places  []Place `json:"places,omitempty"`
}

func (n Note) String() string {
	const shown = 3
	var places []string
	for _, p := range n.Places[:min(len(n.Places), shown)] {
		places = append(places, p.String())
	}
	if len(n.Places) > shown {
		places = append(places, fmt.Sprintf("and %d more", len(n.Places)-shown))
	}
	line := fmt.Sprintf("%s: %s: %s", n.Kind, n.Subject, n.Message)
	if places != nil {
		line += " (" + strings.Join(places, ", ") + ")"
	}
	return line
}

// Report gathers notes, and folds those that differ only in their place.
type Report struct {
	notes []Note
	index map[[2]string]int
	parts map[Place]string
}

// Locate says which part a line of a file became, so that notes on that line lead to it.
func (r *Report) Locate(at Place, tree, part string) {
	if r.parts == nil {
		r.parts = map[Place]string{}
	}
	at.Tree = tree
	r.parts[at] = part
}

// Note adds to the report.
func (r *Report) Note(kind Kind, at Place, subject, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	i, seen := r.index[[2]string{subject, message}]
	if !seen {
		if r.index == nil {
			r.index = map[[2]string]int{}
		}
		i = len(r.notes)
		r.index[[2]string{subject, message}] = i
		r.notes = append(r.notes, Note{Kind: kind, Subject: subject, Message: message})
	}
	if at != (Place{}) {
		r.notes[i].Places = append(r.notes[i].Places, at)
	}
}

// Notes returns the notes, most serious first.
func (r *Report) Notes() []Note {
	for _, n := range r.notes {
		for i, at := range n.Places {
			n.Places[i].Part = cmp.Or(at.Part, r.parts[at])
		}
	}
	return slices.SortedStableFunc(slices.Values(r.notes), func(a, b Note) int {
		return cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind))
	})
}
