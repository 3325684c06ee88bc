package arena_test

import (
	"fmt"
	"strings"
	"testing"
)

const vault = rooms + `, "items": [{"name": "key", "at": [2.5, 3.5], "tags": ["brass"]}],
	"doors": [{"name": "gate", "at": [4.5, 3.5], "state": "locked", "key": "key", "health": 50}]`

func door(id, action string) string {
	return fmt.Sprintf(`%s arena.%sDoor "params": {"door": "gate"}, "decorators": [{"id": "%[1]sAnyway", "type": "ForceSuccess"}]`, id, action)
}

func TestALockedDoorNeedsItsKey(t *testing.T) {
	g := play(t, vault, agent("ann", `"at": [[3.3, 3.5]]`,
		door("rattle", "Open"), door("pick", "Unlock"), `take arena.PickUp "params": {"item": "key"}`, door("unlock", "Unlock"), door("open", "Open"),
		`way arena.DoesPathExist "params": {"target": [9, 2, 0]}`, door("early", "Lock"), door("close", "Close"), door("lock", "Lock"),
		`locked arena.HasTag "params": {"target": "gate", "tag": "locked"}`, `shut arena.DoesPathExist "params": {"target": [9, 2, 0]}`))
	g.seconds(5).shows("0 exit rattle failed", "0 exit pick failed", "0 exit take succeeded", "0 exit unlock succeeded", "0 exit open succeeded",
		"0 exit way succeeded", "0 exit early failed", "0 exit close succeeded", "0 exit lock succeeded", "0 exit locked succeeded", "0 exit shut failed")
	g.figure("doors opened", 1)
}

func TestADoorIsSmashedFromCloseByAndStaysBroken(t *testing.T) {
	g := play(t, vault, agent("ann", `"at": [[1.5, 1.5]]`,
		door("afar", "Smash"), `near arena.MoveTo "params": {"target": "gate"}`, door("smash", "Smash"), door("close", "Close"),
		`through arena.MoveTo "params": {"target": [7, 2, 0]}`))
	g.seconds(8).shows("0 exit afar failed", "0 exit near succeeded", "0 exit smash succeeded", "0 exit close failed", "0 exit through succeeded")
	g.figure("hits", 2)
	g.figure("doors broken", 1)
}

func TestADoorDoesNotShutOnAnyone(t *testing.T) {
	g := play(t, rooms+`, "doors": [{"name": "gate", "at": [4.5, 3.5], "state": "open"}]`,
		agent("ann", `"at": [[3.3, 3.5]]`, door("close", "Close")), agent("bob", `"at": [[4.5, 3.5]]`, idle()))
	g.seconds(1).shows("0 exit close failed")
}

func TestOfManyWhoTakeOneItemTheFirstGetsIt(t *testing.T) {
	casts := []cast{agent("far", `"at": [[9.5, 1.5]]`, `take arena.PickUp "params": {"item": "key"}`)}
	for i := range 15 {
		casts = append(casts, agent(fmt.Sprint("near", i), `"at": [[2.5, 3]]`,
			`take arena.PickUp "params": {"item": "key"}`, `has arena.HasTag "params": {"tag": "brass"}`))
	}
	project := projectOf(t, vault, casts...)
	one, four := start(t, project, 1).seconds(0.5), start(t, project, 4).seconds(0.5)
	four.shows("0 exit take failed", "1 exit take succeeded", "1 exit has succeeded", "2 exit take failed", "15 exit take failed")
	four.figure("items taken", 1)
	if one.trace.String() != four.trace.String() {
		t.Error("the traces on 1 and 4 workers differ")
	}
}

func shoot(params string) string {
	return `shoot arena.Attack "params": {"target": "bob", ` + params + `}, "decorators": [{"id": "again", "type": "Loop", "params": {"until": "failed"}}]`
}

func TestTheFallenStopDropWhatTheyHoldAndRespawn(t *testing.T) {
	g := play(t, vault,
		agent("ann", `"at": [[1.5, 1.5]]`, strings.Replace(shoot(`"damage": 60, "range": 5`), `[{`, `[{"id": "anyway", "type": "ForceSuccess"}, {`, 1), `down arena.HasTag "params": {"target": "bob", "tag": "down"}`,
			`loose arena.Find "params": {"tag": "brass", "nearest": "who"}`),
		agent("bob", `"at": [[2.5, 3]], "respawn": 2`, `take arena.PickUp "params": {"item": "key"}`, idle(`arena.Feel "health": "health", "attacker": "who"`)))
	g.seconds(2).shows("1 exit take succeeded", "1 set health 40", `1 set who "ann"`, "1 finish aborted")
	g.shows("0 exit shoot failed", "0 exit down succeeded", `0 set who "key"`)
	g.figure("bob standing", 0)
	g.seconds(2).shows("1 finish aborted", "1 start bob", "1 set health 100")
	g.figure("bob standing", 1)
}

func TestAnAttackNeedsRangeAndSight(t *testing.T) {
	for at, params := range map[string]string{"[5.5, 1.5]": `"range": 9`, "[1.5, 3.5]": `"range": 1`} {
		g := play(t, rooms, agent("ann", `"at": [[3.5, 1.5]]`, shoot(params)), agent("bob", `"at": [`+at+`]`, idle()))
		g.seconds(1).shows("0 exit shoot failed")
		g.figure("attacks", 0)
	}
}

func TestSplashSparesFriendsAndOddsOfNoneMiss(t *testing.T) {
	for odds, standing := range map[int]float64{1: 0, 0: 2} {
		g := play(t, rooms,
			agent("ann", `"at": [[5.5, 2.5]], "team": "us"`, shoot(fmt.Sprintf(`"damage": 100, "range": 5, "splash": 2, "odds": %d`, odds))),
			agent("bob", `"at": [[8.5, 2.5]], "team": "them"`, idle()), agent("cy", `"at": [[9.5, 2.5]], "team": "them"`, idle()),
			agent("di", `"at": [[8.5, 1.5]], "team": "us"`, idle())).seconds(2)
		g.figure("them standing", standing)
		g.figure("us standing", 2)
	}
}

func TestHealingAddsUpAndStopsAtFullHealth(t *testing.T) {
	g := play(t, rooms+`, "items": [{"name": "kit", "at": [2.5, 2.5], "heals": 500}]`,
		agent("ann", `"at": [[1.5, 1.5]]`, `shoot arena.Attack "params": {"target": "bob", "damage": 90, "seconds": 0}`),
		agent("bob", `"at": [[2.5, 2]]`, `mend arena.Heal "params": {"amount": 30, "seconds": 0.51}`,
			`rest Wait "params": {"seconds": 0.3}, "services": [{"id": "feel", "type": "arena.Feel", "interval": 0.1, "params": {"health": "health"}}]`,
			`take arena.PickUp "params": {"item": "kit"}`, idle(`arena.Feel "health": "health"`)))
	g.seconds(2).shows("1 set health 40\n", "1 exit take succeeded", "1 set health 100\n")
}
