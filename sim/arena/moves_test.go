package arena_test

import (
	"math"
	"testing"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

func TestMoveToGoesAroundWallsAtItsSpeed(t *testing.T) {
	g := play(t, rooms, agent("ann", `"at": [[2.5, 1.5]]`, `go arena.MoveTo "params": {"target": [6.5, 1.5, 0], "within": 0.1, "speed": 2}`))
	g.seconds(2.5).lacks("exit go") // The straight line would take 2 s.
	g.seconds(1.5).shows("0 exit go succeeded")
	g.isAt(0, 6.5, 1.5, 0.12)
}

func TestMoveToFailsAtOnceWithNoWay(t *testing.T) {
	for _, target := range []string{"[11.5, 1.5, 0]", "[4.5, 1.5, 0]", "[-1e300, 5, 0]"} {
		g := play(t, rooms, agent("ann", `"at": [[2.5, 1.5]]`, `go arena.MoveTo "params": {"target": `+target+`}`))
		g.Tick()
		g.shows("0 exit go failed")
		g.lacks("error")
	}
}

func TestAnUnsetTargetIsAnError(t *testing.T) {
	for _, key := range []string{"who", "where"} {
		g := play(t, rooms, agent("ann", "", `go arena.MoveTo "params": {"target": {"key": "`+key+`"}}`))
		g.seconds(0.1).shows("0 error go", "0 exit go failed")
	}
}

func TestMoveToFollowsATargetThatMoves(t *testing.T) {
	g := play(t, rooms,
		agent("cat", `"at": [[1.5, 1.5]], "speed": 1.5`, `mark Set "params": {"key": "who", "value": "mouse"}`, `go arena.MoveTo "params": {"target": {"key": "who"}}`),
		agent("mouse", `"at": [[3.5, 3.5]], "speed": 3`, `run arena.MoveTo "params": {"target": [9.5, 1.5, 0]}`))
	g.seconds(8).shows("1 exit run succeeded", "0 exit go succeeded")
	g.isAt(0, 9.5, 1.5, 1.9)
}

func TestAMoveThatIsCutOffStopsAtOnce(t *testing.T) {
	for _, stop := range []string{"safe", "forced"} {
		g := play(t, rooms, agent("ann", `"at": [[1.5, 3.5]]`, `go arena.MoveTo "params": {"target": [9.5, 3.5, 0]}`)).seconds(1)
		at := g.shape(0)
		if err := g.Do(asset.Cue{Stop: stop}); err != nil {
			t.Fatal(err)
		}
		g.seconds(1).isAt(0, at.X, at.Y, 0)
		g.isAt(0, 3.5, 3.5, 0.1)
	}
}

func TestMoveToFailsWhenADoorShutsItsWay(t *testing.T) {
	g := play(t, rooms+`, "doors": [{"name": "gate", "at": [4.5, 3.5], "state": "open"}]`,
		agent("ann", `"at": [[9.5, 1.5]]`, `go arena.MoveTo "params": {"target": [1.5, 1.5, 0]}`),
		agent("bob", `"at": [[3.5, 3.5]]`, `shut arena.CloseDoor "params": {"door": "gate"}`))
	g.seconds(1).shows("1 exit shut succeeded")
	g.shows("0 exit go failed")
}

func TestMovingDirectlyEndsAtAWall(t *testing.T) {
	g := play(t, rooms, agent("ann", `"at": [[1.5, 1.5]]`,
		`near arena.MoveDirectlyToward "params": {"target": [3, 1.5, 0]}`, `far arena.MoveDirectlyToward "params": {"target": [7, 1.5, 0]}`))
	g.seconds(6).shows("0 exit near succeeded", "0 exit far failed")
	g.isAt(0, 3.65, 1.5, 0.01)
}

func TestTurningTakesTimeAndFocusHoldsTheGaze(t *testing.T) {
	g := play(t, rooms, agent("ann", `"at": [[5.5, 2.5]], "facing": 0`,
		`turn arena.RotateToFace "params": {"target": [0, 2.5, 0]}`,
		`back arena.MoveTo "params": {"target": [8.5, 2.5, 0]}, "services": [{"id": "gaze", "type": "arena.Focus", "params": {"target": [0, 2.5, 0]}}]`,
		`on arena.MoveTo "params": {"target": [9.5, 2.5, 0], "within": 0}`))
	g.seconds(0.2).lacks("exit turn")
	if g.seconds(1).shows("0 exit turn succeeded"); math.Cos(g.shape(0).Angle) > -0.99 || g.shape(0).X < 6 {
		t.Errorf("it is not walking backwards: %+v", g.shape(0))
	}
	if g.seconds(2).shows("0 exit on succeeded"); math.Cos(g.shape(0).Angle) < 0.99 {
		t.Errorf("it kept its focus after the branch: %+v", g.shape(0))
	}
}

func TestTwoWhoMeetInADoorwayPass(t *testing.T) {
	g := play(t, rooms,
		agent("ann", `"at": [[1.5, 3.5]]`, `go arena.MoveTo "params": {"target": [7.5, 3.5, 0]}`),
		agent("bob", `"at": [[7.5, 3.5]]`, `go arena.MoveTo "params": {"target": [1.5, 3.5, 0]}`)).seconds(6)
	g.shows("0 exit go succeeded")
	g.shows("1 exit go succeeded")
}

func TestRandomPointsCanBeReached(t *testing.T) {
	g := play(t, rooms, agent("ann", `"at": [[9.5, 2.5]]`,
		`pick arena.RandomPoint "params": {"key": "where", "radius": 3}, "decorators": [{"id": "again", "type": "Loop"}]`))
	points := map[runtime.Vec]bool{}
	for range 100 {
		g.Tick()
		value, _ := g.World().Agent(0).Value("where")
		if p := value.Vec(); !(p.X > 6.4 && p.X < 10 && p.Y > 1 && p.Y < 4) {
			t.Fatalf("picked %v", p)
		}
		points[value.Vec()] = true
	}
	if len(points) < 80 {
		t.Errorf("only %d points differ", len(points))
	}
}

func TestAPatrolGoesRoundFromTheNearestPoint(t *testing.T) {
	next := `next arena.NextPatrolPoint "params": {"key": "where"}, "decorators": [{"id": "again", "type": "Loop", "params": {"count": 4}}]`
	g := play(t, rooms+`, "routes": [{"name": "round", "points": [[1.5, 1.5], [6.5, 1.5], [9.5, 3.5]]}]`,
		agent("ann", `"at": [[6.5, 2.5]], "route": "round"`, next), agent("bob", "", next)).seconds(1)
	g.shows("0 set where [6.5,", "0 set where [9.5,", "0 set where [1.5,", "0 set where [6.5,")
	g.shows("1 exit next failed")
}

func TestADesignerSteersDragsAndHandsBack(t *testing.T) {
	g := play(t, rooms,
		agent("thief", `"at": [[2.5, 1.5]], "playable": true`, `go arena.MoveTo "params": {"target": [1.5, 3.5, 0], "within": 0}`),
		agent("guard", `"at": [[9.5, 3.5]]`, idle(`arena.Hear "noise": "where"`)))
	g.input(0, `{"move": {"x": 100, "y": 0}}`).seconds(5).isAt(0, 3.65, 1.5, 0.01)
	if !g.picture(-1).Bodies[0].Held {
		t.Error("the picture does not say that it is held")
	}
	g.input(0, `{"to": {"x": 4.5, "y": 1.5}}`).seconds(0.1).isAt(0, 3.65, 1.5, 0.01)
	g.input(0, `{"to": {"x": 7, "y": 2}, "noise": true}`).seconds(0.5).isAt(0, 7, 2, 0)
	g.shows("1 set where [7,")
	g.lacks("exit go")
	g.input(0, `{"release": true}`).seconds(5).shows("0 exit go succeeded")
	if err := g.Do(asset.Cue{Agent: new(1), Input: []byte(`{}`)}); err == nil {
		t.Error("an agent that is not playable took input")
	}
}
