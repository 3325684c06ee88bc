package wire

import (
	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
)

// The calls on forks. A fork is watched like any run, and [ChangeRun] adds a change to it.
var (
	// ForkRun forks the watched run at the cursor, and watches the fork.
	ForkRun = method[None, None]("fork.open")
	// UndoForkChange takes back the change at a place in [ForkView].Cues.
	UndoForkChange = method[ForkChange, None]("fork.undo")
	// OriginalTimeline is [RunTimeline] for the run that the watched fork left.
	OriginalTimeline = method[debugger.TimelineQuery, debugger.Timeline]("fork.timeline")
)

// ForkChange picks one of a fork's changes.
type ForkChange struct {
	Index int `json:"index"`
}

// ForkView says how a fork compares with the run that it left.
type ForkView struct {
	// Original is that run, and At the step of it where the fork left.
	Original string          `json:"original"`
	At       debugger.Moment `json:"at"`
	// Reruns counts the fork's runs. Busy is set while another is under way.
	Reruns int  `json:"reruns"`
	Busy   bool `json:"busy,omitempty"`
	// Problem says why the latest change could not be run. The rest is then of the run before.
	Problem string `json:"problem,omitempty"`
	// Edited are the assets that differ from the original's, and Cues the other changes.
	Edited []asset.Ref `json:"edited"`
	Cues   []asset.Cue `json:"cues"`
	// Difference has the original's side, then the fork's. It is nil if they did the same.
	Difference *debugger.Difference `json:"difference,omitempty"`
	// Divergence is where even a fork with no change leaves the recording.
	Divergence *debugger.Difference `json:"divergence,omitempty"`
	Figures    []ForkFigure         `json:"figures"`
}

// ForkFigure is one of the world's figures at the end of both runs.
type ForkFigure struct {
	Name     string  `json:"name"`
	Unit     string  `json:"unit,omitempty"`
	Original float64 `json:"original"`
	Fork     float64 `json:"fork"`
}
