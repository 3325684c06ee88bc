package wire

import (
	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/picture"
)

// The calls that steer a run, and a browser's cursor in it. What they bring
// about arrives on [RunViews].
var (
	// WatchRun puts the cursor in a run or a recording. A browser calls it on
	// each connection, with no run if need be, to start the pushes.
	WatchRun = method[Cursor, None]("run.watch")
	StartRun = method[RunStart, None]("run.start")
	// StopRun ends the watched run, whose recording is kept for a while, and leaves it.
	StopRun  = method[None, None]("run.stop")
	PauseRun = method[None, None]("run.pause")
	// MoveRun steps or continues from the cursor, with the cursor's agent.
	MoveRun  = method[debugger.Move, None]("run.move")
	SeekRun  = method[Seek, None]("run.seek")
	SetSpeed = method[Speed, None]("run.speed")
	// ChangeRun does something to the watched world, now.
	ChangeRun = method[asset.Cue, None]("run.change")
	// ViewWorld says which part of the world to send pictures of.
	ViewWorld = method[WorldView, None]("run.viewWorld")
)

// The questions to the watched run's recording.
var (
	RunSteps    = method[debugger.StepQuery, []debugger.Entry]("run.steps")
	RunTimeline = method[debugger.TimelineQuery, debugger.Timeline]("run.timeline")
	RunHistory  = method[KeyQuery, debugger.History]("run.history")
	RunWhy      = method[WhyQuery, debugger.Explanation]("run.why")
	RunAgents   = method[debugger.AgentQuery, debugger.AgentTable]("run.agents")
	RunCounts   = method[StepOf, []debugger.Count]("run.counts")
	RunProfile  = method[AgentOf, []debugger.ProfileRow]("run.profile")
	// RunAsset returns an asset as it was in one version of the run's project.
	RunAsset = method[AssetQuery, Document]("run.asset")
)

// The calls on what is kept between runs.
var (
	// SetBreakpoints adds breakpoints, or replaces those with the same ids.
	SetBreakpoints    = method[[]debugger.Breakpoint, None]("breakpoints.set")
	RemoveBreakpoints = method[[]string, None]("breakpoints.remove")
	// CheckBreakpoint says what is wrong with a breakpoint's expression, if anything.
	CheckBreakpoint = method[debugger.Breakpoint, string]("breakpoints.check")
	// SaveRecording stores a run's recording under a name, and returns the id that opens it.
	SaveRecording   = method[RunName, string]("recordings.save")
	RenameRecording = method[RunName, None]("recordings.rename")
	DeleteRecording = method[RunName, None]("recordings.delete")
)

// The debugger's news. Each message replaces the one before it.
var (
	// RunViews carries null while the browser watches nothing.
	RunViews    = topic[*RunView]("run.view")
	RunScenery  = topic[Scenery]("run.scenery")
	RunCatalogs = topic[RunCatalog]("run.catalog")
)

// Cursor is where a browser is looking.
type Cursor struct {
	// Run is empty for none.
	Run   string `json:"run"`
	Agent int    `json:"agent"`
	// Step is nil to follow the end of the recording.
	Step *int `json:"step,omitempty"`
}

// RunStart says what to run: a scenario, or one agent on a tree or a machine.
type RunStart struct {
	Asset asset.Ref `json:"asset"`
	Speed float64   `json:"speed"`
	// Paused stops at the first step.
	Paused bool `json:"paused,omitempty"`
}

// Seek moves the cursor without disturbing the world. What is nil stays as it is.
type Seek struct {
	Agent *int     `json:"agent,omitempty"`
	Step  *int     `json:"step,omitempty"`
	Time  *float64 `json:"time,omitempty"`
	// End follows the end of the recording again.
	End bool `json:"end,omitempty"`
}

// Speed is world seconds to a real second, or 0 for flat out.
type Speed struct {
	Speed float64 `json:"speed"`
}

// WorldView has no View while the World panel is hidden.
type WorldView struct {
	View *picture.View `json:"view,omitempty"`
}

// RunKind says who drives a run.
type RunKind string

// The kinds of run.
const (
	// RunSimulated is driven by the server's own loop.
	RunSimulated RunKind = "simulated"
	// RunGame is driven by a game's loop.
	RunGame RunKind = "game"
	// RunRecorded has only its recording.
	RunRecorded RunKind = "recorded"
)

// RunInfo names a run.
type RunInfo struct {
	ID   string  `json:"id"`
	Name string  `json:"name"`
	Kind RunKind `json:"kind"`
	// Source is what was run, if that is an asset.
	Source asset.Ref `json:"source,omitzero"`
	// Started is in milliseconds since 1970.
	Started int64 `json:"started"`
}

// RunView is a run as one browser's cursor sees it.
type RunView struct {
	Run    RunInfo         `json:"run"`
	Cursor Cursor          `json:"cursor"`
	Extent debugger.Extent `json:"extent"`
	Speed  float64         `json:"speed"`
	// Running is set while the world goes on, Ended once it never will again,
	// and Replaying while the cursor plays through the past.
	Running   bool `json:"running"`
	Ended     bool `json:"ended"`
	Replaying bool `json:"replaying"`
	// Past is set when the cursor is behind the world.
	Past bool `json:"past"`
	// Before is set when a change made during a pause has opened a frame that has yet to run.
	Before bool `json:"before,omitempty"`
	// Warning says that the recording is incomplete, or why the world gave up.
	Warning string `json:"warning,omitempty"`
	// Stale says why the latest edit has not reached the agents.
	Stale string `json:"stale,omitempty"`
	// Stop is where a move or a hit put the cursor, while it is still there.
	// Landings counts the times that the cursor was put on a step.
	Stop     *debugger.Stop `json:"stop,omitempty"`
	Landings int            `json:"landings"`
	// Moment is the cursor's. State is nil if its agent does not exist then.
	Moment debugger.Moment `json:"moment"`
	State  *debugger.State `json:"state,omitempty"`
	// Now has the agent's keys at the end of the recording, for a cursor in the past.
	Now []debugger.KeyValue `json:"now,omitempty"`
	// Entry is the agent's step that a still cursor is on: number Nth, Of those in its frame.
	Entry       *debugger.Entry             `json:"entry,omitempty"`
	Nth         int                         `json:"nth,omitempty"`
	Of          int                         `json:"of,omitempty"`
	Breakpoints []debugger.BreakpointStatus `json:"breakpoints,omitempty"`
	Picture     *picture.Picture            `json:"picture,omitempty"`
	// Forkable says that a fork can start at the cursor. In a fork, Ghosts is the original's picture.
	Forkable bool             `json:"forkable,omitempty"`
	Fork     *ForkView        `json:"fork,omitempty"`
	Ghosts   *picture.Picture `json:"ghosts,omitempty"`
}

// Scenery is the part of a run's world that never moves.
type Scenery struct {
	Run     string          `json:"run"`
	Scenery picture.Scenery `json:"scenery"`
}

// RunCatalog is what every browser knows, whatever it watches.
type RunCatalog struct {
	Runs        []RunInfo             `json:"runs"`
	Saved       []SavedRecording      `json:"saved"`
	Breakpoints []debugger.Breakpoint `json:"breakpoints"`
}

// SavedRecording is a recording in the database. Its ID opens it as a run.
type SavedRecording struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Bytes int64  `json:"bytes"`
	// Saved is in milliseconds since 1970.
	Saved int64 `json:"saved"`
}

// RunName gives a run or a saved recording a name.
type RunName struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
}

// KeyQuery asks for all that is recorded of an agent's key.
type KeyQuery struct {
	Agent int    `json:"agent"`
	Key   string `json:"key"`
}

// WhyQuery asks about a part, by its path.
type WhyQuery struct {
	Agent int    `json:"agent"`
	Step  int    `json:"step"`
	Path  string `json:"path"`
}

// StepOf picks a step.
type StepOf struct {
	Step int `json:"step"`
}

// AgentOf picks an agent, or all for -1.
type AgentOf struct {
	Agent int `json:"agent"`
}

// AssetQuery picks an asset in the version that a [debugger.State] names.
type AssetQuery struct {
	Version int       `json:"version"`
	Asset   asset.Ref `json:"asset"`
}
