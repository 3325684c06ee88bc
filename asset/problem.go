package asset

import (
	"fmt"
	"strings"
)

// Severity says whether a problem keeps an asset from running.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Problem is something wrong with an asset, with its place and its cause.
type Problem struct {
	Severity Severity `json:"severity"`
	// Code names the kind of problem, such as "unknown-key".
	Code string `json:"code"`
	File string `json:"file,omitempty"`
	// Line and Column count from 1. They are set for faults in a file's text.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
	Asset  Ref `json:"asset"`
	// Part is the id of a node, decorator, service, state or transition, or the name of a key.
	Part string `json:"part,omitempty"`
	// Field is the parameter or field at fault.
	Field string `json:"field,omitempty"`
	// Subject is what a fix needs: the unknown name, or the phase that is wanted.
	Subject string `json:"subject,omitempty"`
	Message string `json:"message"`
	// Fix says what the editor's one-click fix would do, if it has one.
	Fix string `json:"fix,omitempty"`
}

func (p Problem) String() string {
	var place []string
	switch {
	case p.Line > 0 && p.File != "":
		place = append(place, fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column))
	case p.Line > 0:
		place = append(place, fmt.Sprintf("line %d, column %d", p.Line, p.Column))
	case p.File != "":
		place = append(place, p.File)
	}
	if p.Asset.Kind != "" {
		place = append(place, p.Asset.String())
	}
	for _, name := range []string{p.Part, p.Field} {
		if name != "" {
			place = append(place, name)
		}
	}
	return strings.Join(append(place, string(p.Severity), p.Message), ": ")
}

// Problems is a list of problems that also serves as an error.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.String()
	}
	return strings.Join(lines, "\n")
}

// Err returns the errors among the problems, or nil if there are only warnings.
func (ps Problems) Err() error {
	var errs Problems
	for _, p := range ps {
		if p.Severity == Error {
			errs = append(errs, p)
		}
	}
	if errs == nil {
		return nil
	}
	return errs
}
