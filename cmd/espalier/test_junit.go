package main

import (
	"encoding/xml"
	"io"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitMessage `xml:"failure"`
	Error   *junitMessage `xml:"error"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// addCase takes an empty failure for one that passed.
func (s *junitSuite) addCase(name, failure string) {
	c := junitCase{Name: name, Class: s.Name}
	if s.Tests++; failure != "" {
		c.Failure = &junitMessage{failure, failure}
		s.Failures++
	}
	s.Cases = append(s.Cases, c)
}

func (s *junitSuite) addError(message string) {
	s.Tests, s.Errors = s.Tests+1, s.Errors+1
	s.Cases = append(s.Cases, junitCase{Name: "the scenario runs", Class: s.Name, Error: &junitMessage{message, message}})
}

// attach names a recording in the way that Jenkins and GitLab pick up.
func (s *junitSuite) attach(file string) {
	for i := range s.Cases {
		if s.Cases[i].Failure != nil && file != "" {
			s.Cases[i].Output = "[[ATTACHMENT|" + file + "]]"
		}
	}
}

func (r *junitReport) add(s junitSuite) {
	r.Suites = append(r.Suites, s)
	r.Tests, r.Failures, r.Errors = r.Tests+s.Tests, r.Failures+s.Failures, r.Errors+s.Errors
}

func (r *junitReport) save(file string) error {
	data, err := xml.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return writeFile(file, func(out io.Writer) error {
		_, err := io.WriteString(out, xml.Header+string(data)+"\n")
		return err
	})
}
