package debugger

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// duration words a number of seconds, to the hundredth.
func duration(seconds float64) string {
	return strconv.FormatFloat(math.Round(seconds*100)/100, 'f', -1, 64) + " s"
}

// shown is a value as a designer reads it: numbers rounded, names bare, and nothing called null.
func shown(v runtime.Value) string {
	var items []string
	switch v.Type() {
	case asset.EntityList:
		for entity := range v.Entities().All() {
			items = append(items, string(entity))
		}
	case asset.VectorList:
		for i := range v.Vecs().Len() {
			items = append(items, shown(runtime.ValueOf(v.Vecs().At(i))))
		}
	default:
		return shownAlone(v)
	}
	if items == nil {
		return "empty"
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func shownAlone(v runtime.Value) string {
	text := v.String()
	switch vec := v.Vec(); {
	case text == "null":
		return "unset"
	case vec.IsSet() && vec.Z == 0:
		return fmt.Sprintf("(%s, %s)", rounded(vec.X), rounded(vec.Y))
	case vec.IsSet():
		return fmt.Sprintf("(%s, %s, %s)", rounded(vec.X), rounded(vec.Y), rounded(vec.Z))
	case v.Type() == asset.Float && math.Abs(v.Float()) < 1e6:
		return rounded(v.Float())
	case v.Type() == asset.Entity, v.Type() == asset.Enum:
		return v.Text()
	}
	return text
}

// rounded keeps three decimals, and all of a number that would have none left.
func rounded(f float64) string {
	if near := math.Round(f*1000) / 1000; near != 0 && !math.IsInf(near, 0) {
		f = near
	}
	return strconv.FormatFloat(f, 'g', -1, 64)
}

// kindNames are the names, mostly the trace's, of the kinds that step lists show.
var kindNames = [math.MaxUint8 + 1]string{
	runtime.EventSpawned: "spawn", runtime.EventDespawned: "despawn", runtime.EventStarted: "start",
	runtime.EventFinished: "finish", runtime.EventStopped: "stop", runtime.EventRequested: "request",
	runtime.EventEntered: "enter", runtime.EventExited: "exit", runtime.EventBlocked: "blocked",
	runtime.EventFired: "abort", runtime.EventAborting: "aborting", runtime.EventService: "service",
	runtime.EventSet: "set", runtime.EventLogged: "log", runtime.EventError: "error", runtime.EventBudget: "budget",
	runtime.EventTransition: "transition", runtime.EventHeard: "event", runtime.EventForced: "force",
	runtime.EventTuned: "tune", runtime.EventBound: "reload",
}

// listed reports whether step lists show an event.
func listed(e runtime.Event) bool {
	return kindNames[e.Kind] != "" && e.Cause != runtime.CauseRestated &&
		(e.Kind != runtime.EventBound || e.Cause == runtime.CauseReload)
}

// requestNames finish "The tree was …".
var requestNames = map[runtime.Cause]string{
	runtime.CauseStart: "told to make way for another", runtime.CauseStop: "told to stop", runtime.CauseForced: "stopped by force",
	runtime.CauseRestart: "told to restart", runtime.CauseReload: "edited", runtime.CauseDespawn: "stopped to remove its agent",
}

// wordEvent is an event's line in a step list.
func wordEvent(e *event, value runtime.Value) string {
	label := e.link().Label
	switch e.Kind {
	case runtime.EventSpawned:
		return "Spawned"
	case runtime.EventDespawned:
		return "Removed"
	case runtime.EventBound:
		return "Took the edited " + e.program.Asset.String()
	case runtime.EventStarted:
		return "Started " + e.program.Asset.String()
	case runtime.EventFinished:
		return "Finished: " + e.Status().String()
	case runtime.EventStopped:
		return "Stopped"
	case runtime.EventRequested:
		return "The " + string(e.program.Asset.Kind) + " was " + requestNames[e.Cause]
	case runtime.EventEntered:
		return "Entered " + label
	case runtime.EventExited:
		return label + " " + ended(e.Status())
	case runtime.EventBlocked:
		return e.program.link(e.program.owner(e.Part)).Label + " was blocked by " + label
	case runtime.EventFired:
		if e.Ref < 0 {
			return label + " fired"
		}
		return label + " aborted " + e.program.link(e.program.owner(e.Ref)).Label
	case runtime.EventAborting:
		return label + " began to abort"
	case runtime.EventService:
		return "Ran " + label
	case runtime.EventSet:
		return e.key() + " = " + shown(value)
	case runtime.EventTuned:
		return e.key() + " = " + shown(value)
	case runtime.EventBudget:
		return "The tick's budget ran out before " + label
	case runtime.EventTransition:
		return "Went from " + e.program.link(e.program.owner(e.Part)).Label + " to " + e.program.link(e.Ref).Label
	case runtime.EventHeard:
		return "Heard " + value.Text()
	case runtime.EventForced:
		if e.Status() == runtime.Running {
			return label + " is no longer forced"
		}
		return label + " is forced: " + e.Status().String()
	default:
		return value.Text()
	}
}

func ended(s runtime.Status) string {
	if s == runtime.Aborted {
		return "was aborted"
	}
	return s.String()
}
