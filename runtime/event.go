package runtime

import "time"

// EventKind says what an [Event] reports. Recordings store these numbers, so
// new kinds go at the end.
type EventKind uint8

// The kinds of event. "Value" is what [Batch.Value] returns for the event.
const (
	// EventSpawned is an agent's first event. Value is its name.
	EventSpawned EventKind = iota
	// EventDespawned is an agent's last event.
	EventDespawned
	// EventBound says that the agent's Part and Key numbers now belong to the
	// program whose ID is Ref. All that was known of its parts is void. An
	// EventInitial for each key follows, and after a reload (CauseReload) so do
	// restated events for what goes on running.
	EventBound
	// EventInitial gives Key the Value without it being a change.
	EventInitial
	// EventStarted is the trace's "start".
	EventStarted
	// EventFinished is the trace's "finish", with Status.
	EventFinished
	// EventStopped says that the agent no longer runs anything. With CauseForced
	// its parts were dropped with no exits.
	EventStopped
	// EventRequested says that a request, named by Cause, is taking effect.
	EventRequested
	// EventEntered says that Part, a node, a state or an action, was entered, and its stack with it.
	EventEntered
	// EventExited says that Part ended with Status, which decorators may yet change.
	EventExited
	// EventBlocked says that the condition Part refused a try.
	EventBlocked
	// EventFired is the trace's "abort": Part aborts the branch that starts at part
	// Ref (-1 if nothing was active). Cause says in which capacity.
	EventFired
	// EventAborting says that the task Part was told to abort, and needs time.
	EventAborting
	// EventService says that the service Part is about to run.
	EventService
	// EventSet says that Key changed to Value. Part is the writer; when that is -1, Cause says who.
	EventSet
	// EventLogged carries a line of Part's in Value.
	EventLogged
	// EventError carries, in Value, what went wrong in Part (or -1).
	EventError
	// EventBudget says that the tick's budget ran out before Part could be tried.
	EventBudget
	// EventArmed says that the observer Part watches, having noted Status as its result.
	EventArmed
	// EventDisarmed says that the observers from Part up to but not including Ref
	// no longer watch, for the reason in Cause. At least one of them did.
	EventDisarmed
	// EventHeld says that Part, an observer or a transition, would fire but for the
	// part Ref, for the reason in Cause. When that changes for any part, one with
	// Part -1 takes them all back, and those that still hold follow.
	EventHeld
	// EventTimer says that Part (a cooldown, time limit or service, or a state's
	// transition) is next due at Value, an int of nanoseconds on the world's clock.
	EventTimer
	// EventScored gives Value as the score of the node Part under a UtilitySelector.
	EventScored
	// EventTransition says that the transition Part fired, toward the state Ref.
	EventTransition
	// EventHeard says that the event named by Value reached the agent. Part is
	// the sender if it is the agent's own, else -1.
	EventHeard
	// EventForced says that Part now gives Status whatever it would do; Running lifts that.
	EventForced
	// EventTuned says that the setting numbered Key is now Value for the agent.
	// One for each setting also follows EventBound, with CauseRestated.
	EventTuned
	// EventRepeat says that a run of Part is over and that it will be tried again.
	// Part is what a Loop wraps, a background, a looped top node or a state's tree.
	EventRepeat
)

// Cause says why or by whom something was done.
type Cause uint8

// The causes. Recordings store these numbers, so new ones go at the end.
const (
	CauseNone Cause = iota
	// CauseRestated marks an event that repeats what was already so.
	CauseRestated
	// CauseGame, CauseCue and CauseShared are the writers from outside: Go code,
	// [World.Do], and the spreading of a shared key. CauseInput fills a subtree's input.
	CauseGame
	CauseCue
	CauseShared
	CauseInput
	// CauseSelf, CauseValue (a notify: value restart), CauseLowerPriority,
	// CauseTimeLimit, CauseScore, CauseTag and CauseReactive are the ways to fire.
	// CauseLowerPriority also disarms.
	CauseSelf
	CauseValue
	CauseLowerPriority
	CauseTimeLimit
	CauseScore
	CauseTag
	CauseReactive
	// CauseTried, CauseAborted, CauseRepeat and CauseScope disarm.
	CauseTried
	CauseAborted
	CauseRepeat
	CauseScope
	// CauseClosed (another condition), CauseUninterruptible, CauseSameTask
	// (ignoreRestartSelf) and CauseOncePerTick hold back.
	CauseClosed
	CauseUninterruptible
	CauseSameTask
	CauseOncePerTick
	// CauseStart, CauseStop, CauseForced, CauseRestart, CauseReload and CauseDespawn are requests.
	CauseStart
	CauseStop
	CauseForced
	CauseRestart
	CauseReload
	CauseDespawn
)

// Event is one thing that happened to an agent. It holds no pointers.
type Event struct {
	Agent int32
	// Part is a place in the [Outline] of the agent's program, or -1.
	Part int32
	// Ref is a second part, or where in the batch's Data the event's value starts.
	Ref int32
	// Key is a place in the outline's Keys. For events that have no key it is a [Status].
	Key   uint16
	Kind  EventKind
	Cause Cause
}

// Status returns the result that the event carries.
func (e Event) Status() Status { return Status(e.Key) }

// HasValue reports whether Ref points into the batch's Data.
func (e Event) HasValue() bool {
	const valued = 1<<EventSpawned | 1<<EventInitial | 1<<EventSet | 1<<EventLogged | 1<<EventError |
		1<<EventTimer | 1<<EventScored | 1<<EventHeard | 1<<EventTuned
	return e.Kind < 32 && uint32(valued)>>e.Kind&1 != 0
}

// Batch is a run of events of one frame; a frame may come in several batches.
// What is done between two frames belongs to the later one. The world reuses a
// batch once its listeners return.
type Batch struct {
	Frame int
	Time  time.Duration
	// Restored is set on the empty batch that follows [World.Restore]: earlier events no longer say how agents stand.
	Restored bool
	// Ends is set on a frame's last batch, which is sent even if it is empty.
	Ends   bool
	Events []Event
	Data   []byte
	// Programs are those that the batch's EventBound events name.
	Programs []*Program
}

// Value returns the value that an event of the batch carries, or nil.
func (b *Batch) Value(e Event) Value {
	if !e.HasValue() || e.Ref < 0 || int(e.Ref) >= len(b.Data) {
		return Value{}
	}
	v, _ := unpackValue(b.Data[e.Ref:])
	return v
}

// Append copies an event of another batch, with its value, to the end of this one.
func (b *Batch) Append(from *Batch, e Event) {
	if e.HasValue() {
		v := from.Value(e)
		e.Ref = int32(len(b.Data))
		b.Data = v.pack(b.Data)
	}
	b.Events = append(b.Events, e)
}

func (b *Batch) reset() {
	clear(b.Programs)
	b.Events, b.Data, b.Programs = b.Events[:0], b.Data[:0], b.Programs[:0]
}
