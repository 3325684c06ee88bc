package wire

import (
	"github.com/espalier-bt/espalier/lab"
)

// The calls of the Tests page.
var (
	// RunTests runs the named scenarios, or all that have expectations.
	RunTests = method[[]string, *lab.Report]("tests.run")
	// RunSeeds gives a comparison with no Before unless a revision is named.
	RunSeeds = method[SeedRange, *lab.Comparison]("tests.seeds")
	// CancelTests ends the long calls that the page has made so far.
	CancelTests = method[None, None]("tests.cancel")
	// OpenFailure runs a scenario again with a recording, and says where in it to look.
	OpenFailure = method[FailureChoice, Cursor]("tests.open")
	// DraftTest turns the recording that the page watches into a scenario with suggested expectations.
	DraftTest = method[Cursor, TestDraft]("tests.draft")
	// ListFigures names the figures of a scenario's world.
	ListFigures = method[string, []string]("tests.figures")

	// TestProgress is the share of the long call that is done, from 0 to 1.
	TestProgress = topic[float64]("tests.progress")
)

// SeedRange says which seeds to run a scenario with.
type SeedRange struct {
	Scenario string `json:"scenario"`
	First    int64  `json:"first"`
	Count    int    `json:"count"`
	// Before and After are revisions of one asset. An After of 0 is the asset as it is now.
	Before int64 `json:"before,omitempty"`
	After  int64 `json:"after,omitempty"`
}

// FailureChoice picks an expectation of a scenario, run with a seed or else its own.
type FailureChoice struct {
	Scenario    string `json:"scenario"`
	Seed        *int64 `json:"seed,omitempty"`
	Expectation string `json:"expectation"`
	// Revision, if not 0, stands in for its asset.
	Revision int64 `json:"revision,omitempty"`
}

// TestDraft is a scenario that has not been saved yet.
type TestDraft struct {
	Scenario Document `json:"scenario"`
	// Verdicts are those of its expectations, with the project as it is now.
	Verdicts []lab.Verdict `json:"verdicts"`
	// Edited is set if the run had other assets at any time, so that the test may play differently.
	Edited bool `json:"edited,omitempty"`
}
