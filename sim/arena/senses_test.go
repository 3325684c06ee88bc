package arena_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/picture"
)

func TestSightHasAConeARangeAndWalls(t *testing.T) {
	enemy := func(name, at string) cast { return agent(name, `"team": "them", "at": [`+at+`]`, idle()) }
	g := play(t, rooms,
		agent("ann", `"team": "us", "at": [[2.5, 3.5]], "facing": 0`, idle(`arena.See "enemies": "all", "nearest": "who", "lastSeen": "where", "range": 6`)),
		enemy("second", "[7.5, 3.5]"), enemy("first", "[5.5, 3.5]"), enemy("far", "[9.5, 3.5]"), enemy("behind", "[1.5, 3.5]"),
		enemy("aside", "[2.5, 1.5]"), enemy("hidden", "[5.5, 1.5]"), agent("friend", `"team": "us", "at": [[3.5, 3.5]]`, idle())).seconds(0.5)
	g.shows(`0 set who "first"`, `0 set all ["first","second"]`, "0 set where [5.5,")
	if !slices.ContainsFunc(g.picture(0).Overlay, func(s picture.Shape) bool { return s.Kind == picture.Polygon }) || g.picture(1).Overlay != nil {
		t.Error("only the agent that looks should show what it sees")
	}
}

func TestOfManyInSightTheNearestEightAreListed(t *testing.T) {
	casts := []cast{agent("ann", `"at": [[0.5, 0.5]], "facing": 0`, idle(`arena.See "enemies": "all", "range": 50`))}
	for _, x := range []int{12, 3, 9, 1, 11, 5, 2, 10, 7, 4, 8, 6} {
		casts = append(casts, agent(fmt.Sprint("e", x), fmt.Sprintf(`"team": "them", "at": [[%d.5, 0.5]]`, x), idle()))
	}
	play(t, `"map": [".............."]`, casts...).seconds(0.1).shows(`0 set all ["e1","e2","e3","e4","e5","e6","e7","e8"]`)
}

func TestNoisesAreHeardOnceAndMuffledByWalls(t *testing.T) {
	listener := func(name, body, more string) cast {
		return agent(name, body, idle(`arena.Hear "noise": "where", "maker": "who"`+more, `Set "key": "who", "value": null`))
	}
	g := play(t, rooms,
		agent("ann", `"team": "us", "at": [[5.5, 1.5]]`, `wait Wait "params": {"seconds": 0.25}`, `bang arena.MakeNoise "params": {"range": 5}`),
		listener("open", `"at": [[9.5, 1.5]]`, ""), listener("near", `"at": [[3.5, 1.5]]`, ""), listener("muffled", `"at": [[1.5, 1.5]]`, ""),
		listener("friend", `"team": "us", "at": [[7.5, 1.5]]`, ""), listener("curious", `"team": "us", "at": [[7.5, 3.5]]`, `, "from": "anyone"`)).seconds(0.4)
	g.shows("1 set where [5.5,", `1 set who "ann"`, "2 set where", "5 set where")
	g.lacks("3 set where")
	g.lacks("4 set where")
	g.trace.Reset()
	g.seconds(1).lacks(`set who "ann"`)
}

func TestConditions(t *testing.T) {
	for condition, want := range map[string]bool{
		`IsAtLocation "target": [3.5, 1.9, 0]`:                             true,
		`IsAtLocation "target": [3.5, 2.5, 0]`:                             false,
		`IsAtLocation "target": "bob", "within": 9`:                        false,
		`DoesPathExist "target": "bob"`:                                    true,
		`DoesPathExist "target": "bob", "from": [11.5, 1.5, 0]`:            false,
		`ConeCheck "target": "bob"`:                                        true,
		`ConeCheck "target": "bob", "range": 1`:                            false,
		`ConeCheck "target": [4.5, 3.5, 0]`:                                false,
		`ConeCheck "target": [4.5, 3.5, 0], "angle": 130`:                  true,
		`ConeCheck "target": [3.5, 9, 0], "toward": [3.5, 2, 0]`:           true,
		`ConeCheck "target": "ann", "from": "bob"`:                         true,
		`HasTag "tag": "brave"`:                                            true,
		`HasTag "tag": "brave", "target": "bob"`:                           false,
		`HasTag "tag": "them", "target": "bob"`:                            true,
		`HasTag "tag": "place", "target": "post"`:                          true,
		`Find "tag": "cover", "range": 1`:                                  false,
		`Find "tag": "cover", "all": "all"`:                                true,
		`KeepInCone "target": "bob", "angle": 1, "from": {"expr": "self"}`: true,
	} {
		kind, params, _ := strings.Cut(condition, " ")
		g := play(t, rooms+`, "places": [{"name": "post", "at": [9.5, 3.5], "tags": ["cover"]}]`,
			agent("ann", `"at": [[3.5, 1.5]], "facing": 0, "tags": ["brave"]`, fmt.Sprintf(`test arena.%s "params": {%s}`, kind, params)),
			agent("bob", `"at": [[5.5, 1.5]], "facing": 180, "team": "them"`, idle()))
		t.Log(condition)
		g.seconds(0.1).shows("0 exit test " + map[bool]string{true: "succeeded", false: "failed"}[want])
		g.lacks("error")
	}
}

func TestKeepInConeAbortsWhenTheTargetLeavesItsFirstBearing(t *testing.T) {
	g := play(t, rooms,
		agent("ann", `"at": [[5.5, 1.5]]`, idle()+`, "decorators": [{"id": "keep", "type": "arena.KeepInCone", "aborts": "self", "params": {"target": "bob", "angle": 40}}]`),
		agent("bob", `"at": [[7.5, 1.5]]`, `away arena.MoveTo "params": {"target": [9.5, 1.5, 0]}`, `across arena.MoveTo "params": {"target": [8.5, 3.6, 0], "within": 0}`))
	g.seconds(3).shows("1 enter across", "0 abort keep", "1 exit across")
}
