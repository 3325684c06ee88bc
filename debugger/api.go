// Package debugger records a running world and answers questions about its past.
package debugger

import (
	"encoding/json"

	"github.com/espalier-bt/espalier/asset"
)

// Moment places a step in the run. Steps count every recorded event, and the
// end of every frame, from the start of the run. Times are in seconds.
type Moment struct {
	Step  int     `json:"step"`
	Frame int     `json:"frame"`
	Time  float64 `json:"time"`
}

// Extent says what a recording holds.
type Extent struct {
	First Moment `json:"first"`
	Last  Moment `json:"last"`
	Bytes int    `json:"bytes"`
	Cap   int    `json:"cap"`
}

// Trigger is what a breakpoint waits for.
type Trigger string

// The triggers. A transition is entered when it fires.
const (
	OnEnter   Trigger = "enter"
	OnExit    Trigger = "exit"
	OnAbort   Trigger = "abort"
	OnBlocked Trigger = "blocked"
	OnService Trigger = "service"
	OnChange  Trigger = "change"
	OnTrue    Trigger = "true"
	OnError   Trigger = "error"
	OnBudget  Trigger = "budget"
)

// Breakpoint stops the world, or logs, when something happens.
type Breakpoint struct {
	ID string  `json:"id"`
	On Trigger `json:"on"`
	// Part is the node, decorator, service, state or transition, in every use of its asset.
	Part asset.PartRef `json:"part,omitzero"`
	// Result narrows OnExit to "succeeded", "failed" or "aborted".
	Result string `json:"result,omitempty"`
	// Key is what OnChange watches.
	Key string `json:"key,omitempty"`
	// Expr must hold for a hit. For OnTrue, it must just have become true.
	Expr string `json:"expr,omitempty"`
	// HitCount skips the hits before this one.
	HitCount int `json:"hitCount,omitempty"`
	// Agents is empty for all.
	Agents  []int `json:"agents,omitempty"`
	LogOnly bool  `json:"logOnly,omitempty"`
	// Message is what a hit logs. {key} stands for that key's value.
	Message  string `json:"message,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`
}

// BreakpointStatus is how a breakpoint has fared since it was set.
type BreakpointStatus struct {
	ID   string `json:"id"`
	Hits int    `json:"hits"`
	// Problem says why the breakpoint cannot hit.
	Problem string `json:"problem,omitempty"`
}

// Stride is how far a [Move] goes.
type Stride string

// The strides.
const (
	Into      Stride = "into"
	Over      Stride = "over"
	Out       Stride = "out"
	OutOfTree Stride = "outOfTree"
	OneFrame  Stride = "frame"
	ToPart    Stride = "part"
	Continue  Stride = "continue"
)

// Move is one stepping command.
type Move struct {
	Stride   Stride        `json:"stride"`
	Backward bool          `json:"backward,omitempty"`
	Agent    int           `json:"agent"`
	Part     asset.PartRef `json:"part,omitzero"`
}

// Reason says why a move ended.
type Reason string

// The reasons.
const (
	Arrived Reason = "arrived"
	Hit     Reason = "hit"
	Asked   Reason = "asked"
	AtStart Reason = "start"
	AtEnd   Reason = "end"
)

// Stop is where a move ended, or the world paused.
type Stop struct {
	Moment
	Reason Reason `json:"reason"`
	// Agent is -1 when the stop is not about one.
	Agent      int    `json:"agent"`
	Part       Part   `json:"part,omitzero"`
	Breakpoint string `json:"breakpoint,omitempty"`
}

// Status is what a [Debugger] is doing.
type Status struct {
	Paused bool `json:"paused"`
	// Stop is the latest stop, and Stops counts them, so that a new one can be told.
	Stop        Stop               `json:"stop"`
	Stops       int                `json:"stops"`
	Breakpoints []BreakpointStatus `json:"breakpoints"`
}

// Part is one use of a node, decorator, service, state or transition.
type Part struct {
	// Path is as in the trace: runNodeId/partId inside a subtree.
	Path  string    `json:"path"`
	Asset asset.Ref `json:"asset"`
	ID    string    `json:"id"`
	Label string    `json:"label"`
}

// State is one agent as it was after a step.
type State struct {
	Moment
	Agent int    `json:"agent"`
	Name  string `json:"name"`
	// Version picks the assets as they were then; see [Recording.Project].
	Version int       `json:"version"`
	Asset   asset.Ref `json:"asset"`
	Running bool      `json:"running"`
	// At is the part that the agent's latest step was about.
	At Part `json:"at,omitzero"`
	// Stack holds the trees and machines around At, outermost first.
	Stack []Level `json:"stack"`
	// Parts leaves out those that nothing has happened to.
	Parts []PartState `json:"parts"`
	Keys  []KeyState  `json:"keys"`
}

// Level is a tree or a machine on the stack.
type Level struct {
	Asset asset.Ref `json:"asset"`
	// Prefix is what the paths of its parts begin with.
	Prefix string `json:"prefix"`
	// At is the part of it that the agent is in.
	At Part `json:"at"`
}

// PartState is what is known of a part at a step.
type PartState struct {
	Part
	// Status is "running", "aborting", "succeeded", "failed", "aborted",
	// "blocked", or empty for a part that has only other news.
	Status string `json:"status,omitempty"`
	// Step is when the status began, or -1 if that is before the recording's start.
	Step int `json:"step"`
	// Elapsed is the time since then: for "aborting", since the abort began.
	Elapsed float64 `json:"elapsed"`
	// Saw holds the values that a blocking condition read.
	Saw []KeyValue `json:"saw,omitempty"`
	// By is the condition that blocked the part, or the part that aborted it.
	By    Part `json:"by,omitzero"`
	Armed bool `json:"armed,omitempty"`
	// Remaining is the time left on a cooldown, a time limit, a wait or a service's interval.
	Remaining *float64 `json:"remaining,omitempty"`
	Score     *float64 `json:"score,omitempty"`
	Forced    string   `json:"forced,omitempty"`
}

// KeyValue is a key with a value.
type KeyValue struct {
	Key   string          `json:"key"`
	Value json.RawMessage `json:"value"`
}

// KeyState is a key at a step.
type KeyState struct {
	KeyValue
	Type   asset.Type `json:"type"`
	Shared bool       `json:"shared,omitempty"`
	// Written is the latest change, if the recording holds one.
	Written *Write `json:"written,omitempty"`
}

// Write is one change of a key.
type Write struct {
	Moment
	Value json.RawMessage `json:"value"`
	// Writer is "node", "game", "timeline", "designer" or "shared".
	Writer string `json:"writer"`
	// Part is the node that wrote, and Agent whose it is: for a shared key, maybe another's.
	Part  Part `json:"part,omitzero"`
	Agent int  `json:"agent"`
	// By names the writer in words.
	By string `json:"by"`
}

// History is a key's changes over a stretch of steps.
type History struct {
	Key     string          `json:"key"`
	Initial json.RawMessage `json:"initial"`
	// Writes are the latest, oldest first, of Total.
	Writes []Write `json:"writes"`
	Total  int     `json:"total"`
	// Plot has [time, value] pairs over the whole stretch, for a number.
	Plot [][2]float64 `json:"plot,omitempty"`
}

// Entry is a line of a step list, or a mark on a timeline.
type Entry struct {
	Moment
	Agent int `json:"agent"`
	// Kind is the event's name in the trace, or "hit".
	Kind string `json:"kind"`
	Part Part   `json:"part,omitzero"`
	Text string `json:"text"`
	// Repeats, on the first line of a folded block, is how often the block
	// happened; Lines is its length, and Until its very last step.
	Repeats int `json:"repeats,omitempty"`
	Lines   int `json:"lines,omitempty"`
	Until   int `json:"until,omitempty"`
}

// StepQuery picks the lines of a step list.
type StepQuery struct {
	// Agent is -1 for all.
	Agent int `json:"agent"`
	// The list ends with the step To, and has at most Limit lines.
	To    int `json:"to"`
	Limit int `json:"limit,omitempty"`
	// Kinds is empty for all. Text must be in the line, in any case.
	Kinds    []string `json:"kinds,omitempty"`
	Text     string   `json:"text,omitempty"`
	Unfolded bool     `json:"unfolded,omitempty"`
}

// TimelineQuery picks a stretch of one agent's time.
type TimelineQuery struct {
	Agent int      `json:"agent"`
	From  float64  `json:"from"`
	To    float64  `json:"to"`
	Keys  []string `json:"keys,omitempty"`
	// Columns is the width at which it is drawn. What is narrower than one is merged.
	Columns int `json:"columns,omitempty"`
}

// Timeline is what an agent did over time.
type Timeline struct {
	Lanes []Lane  `json:"lanes"`
	Marks []Entry `json:"marks"`
}

// Lane is a row of a timeline. Kind is "branch", "task" or "key".
type Lane struct {
	Kind  string `json:"kind"`
	Key   string `json:"key,omitempty"`
	Spans []Span `json:"spans"`
}

// Span is a stretch of a lane.
type Span struct {
	From   float64 `json:"from"`
	To     float64 `json:"to"`
	Step   int     `json:"step"`
	Label  string  `json:"label"`
	Part   Part    `json:"part,omitzero"`
	Result string  `json:"result,omitempty"`
	// Merged counts the further spans that were too narrow to show.
	Merged int `json:"merged,omitempty"`
}

// Explanation says why a part is, or is not, running.
type Explanation struct {
	Part      Part       `json:"part"`
	Sentences []Sentence `json:"sentences"`
}

// Cause names what a sentence explains.
type Cause string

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

// AgentQuery picks rows of the agents table.
type AgentQuery struct {
	Step int `json:"step"`
	// Search must be in the agent's number, name, tree or task, and Expr must hold.
	Search string `json:"search,omitempty"`
	Expr   string `json:"expr,omitempty"`
	// In keeps the agents that are in this part.
	In asset.PartRef `json:"in,omitzero"`
	// Troubled keeps those that are stuck or flipping.
	Troubled bool `json:"troubled,omitempty"`
	Offset   int  `json:"offset,omitempty"`
	Limit    int  `json:"limit,omitempty"`
}

// AgentTable is a page of agents.
type AgentTable struct {
	Rows []AgentRow `json:"rows"`
	// Matched of Total agents meet the query. Stuck and Flipping count among all.
	Matched  int `json:"matched"`
	Total    int `json:"total"`
	Stuck    int `json:"stuck"`
	Flipping int `json:"flipping"`
}

// AgentRow is one agent at a step.
type AgentRow struct {
	Agent int        `json:"agent"`
	Name  string     `json:"name"`
	Asset asset.Ref  `json:"asset"`
	Task  Part       `json:"task,omitzero"`
	Keys  []KeyValue `json:"keys"`
	// Trouble is "stuck" or "flipping", and Note says how.
	Trouble string `json:"trouble,omitempty"`
	Note    string `json:"note,omitempty"`
}

// Count is how many agents are in a part, over every use of its asset.
type Count struct {
	Part   asset.PartRef `json:"part"`
	Agents int           `json:"agents"`
}

// ProfileRow sums up a part, over every use of its asset. Seconds is world time spent in it.
type ProfileRow struct {
	Part      asset.PartRef `json:"part"`
	Label     string        `json:"label"`
	Entries   int           `json:"entries"`
	Succeeded int           `json:"succeeded"`
	Failed    int           `json:"failed"`
	Aborted   int           `json:"aborted"`
	Blocked   int           `json:"blocked"`
	Seconds   float64       `json:"seconds"`
}
