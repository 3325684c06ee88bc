package arena_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/sim"
)

var badSetups = []struct{ setup, body, want string }{
	{`"map": "###"`, ``, `setup.map: error: this should be a list, not string`},
	{`"map": ["#.", ".é"]`, ``, `setup.map[1]: error: column 1 holds 'é'`},
	{`"map": ["` + strings.Repeat(".", 513) + `"]`, ``, `limit of 512`},
	{`"map": ["##"]`, ``, `agents[0].body.area: error: there is no floor`},
	{rooms + `, "dors": []`, ``, `setup: warning: this world does not use the field "dors"`},
	{rooms + `, "items": [{"name": "key", "at": [1]}]`, ``, `this should be a point, [x, y], not [1]`},
	{rooms + `, "items": [{"name": "key"}]`, ``, `setup.items[0]: error: "key" needs a place`},
	{rooms + `, "items": [{"name": "key", "at": [0, 0]}]`, ``, `setup.items[0].at: error: "key" is at [0, 0], inside a wall`},
	{rooms + `, "places": [{"name": "far", "at": [99, 1]}]`, ``, `outside the map of 13 by 5 metres`},
	{rooms + `, "places": [{"name": "a", "at": [1, 1]}, {"name": "a", "at": [2, 1]}]`, ``, `setup.places[1].name: error: two things are called "a"`},
	{rooms + `, "places": [{"name": "ann", "at": [1, 1]}]`, ``, `agents[0].name: error: "ann" is the name of another`},
	{rooms + `, "doors": [{"name": "gate", "at": [4, 3], "state": "ajar"}]`, ``, `use one of closed, open, locked, broken`},
	{rooms + `, "doors": [{"name": "gate", "at": [4, 3], "key": "bone"}]`, ``, `there is no item called "bone"`},
	{rooms + `, "doors": [{"name": "gate", "at": [4, 3]}]`, `"at": [[4.5, 3.5]]`, `in a shut door`},
	{rooms + `, "routes": [{"name": "round", "points": []}]`, ``, `needs at least one point`},
	{rooms, `"route": "round"`, `agents[0].body.route: error: the set-up has no route called "round"`},
	{rooms, `"speed": 1000`, `agents[0].body.speed: error: this is 1000, and must be from 0 to the limit of 50`},
	{rooms, `"playable": "yes"`, `agents[0].body.playable: error: this should be true or false`},
	{rooms, `"area": [1, 2]`, `[x, y, width, height]`},
}

func TestABadSetUpIsReportedWithItsPlaceAndCause(t *testing.T) {
	for _, bad := range badSetups {
		problems := sim.Check(projectOf(t, bad.setup, agent("ann", bad.body, idle())), library)
		if len(problems) != 1 || !strings.Contains(problems.Error(), bad.want) || problems[0].File != "test.json" {
			t.Errorf("want one problem with %q, got:\n%v", bad.want, problems)
		}
	}
}

func FuzzSetup(f *testing.F) {
	f.Add(vault, `"at": [[2.5, 2.5]], "respawn": 0.01, "playable": true`)
	f.Add(rooms+`, "routes": [{"name": "round", "points": [[1, 1], [9, 3]]}]`, `"area": [1, 1, 3, 2], "route": "round", "radius": 1, "speed": 50`)
	for _, bad := range badSetups {
		f.Add(bad.setup, bad.body)
	}
	project := projectOf(f, "", agent("ann", "", `pick arena.RandomPoint "params": {"key": "where"}`,
		`go arena.MoveTo "params": {"target": {"key": "where"}}, "services": [{"id": "see", "type": "arena.See", "params": {"enemies": "all"}}]`))
	f.Fuzz(func(t *testing.T, setup, body string) {
		scenario := &asset.Scenario{World: "arena", Frames: 10, Setup: json.RawMessage("{" + setup + "}"), Agents: []asset.Group{
			{Tree: "ann", Count: new(3), Body: json.RawMessage("{" + body + "}")}, {Name: "other", Tree: "ann"},
		}}
		g, err := tryStart(t, project, scenario, 1)
		if err != nil {
			return
		}
		g.seconds(0.2).lacks("error")
		if _, err := json.Marshal([]any{g.Scenery(), g.picture(0)}); err != nil {
			t.Fatal(err)
		}
	})
}

// BenchmarkPackedRoom puts two teams in one small room, all looking and shouting.
// The cost of an agent's frame should not grow with their number.
func BenchmarkPackedRoom(b *testing.B) {
	hall := `"map": ["` + strings.Join(strings.Split(strings.Repeat("............|", 11)+"............", "|"), `","`) + `"]`
	for _, count := range []int{500, 2000, 8000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			senses := idle(`arena.See "enemies": "all"`, `arena.Hear "noise": "where"`, `arena.MakeNoise "range": 1`)
			project := projectOf(b, hall, agent("us", "", senses), agent("them", "", senses))
			scenario := project.Scenario("test")
			scenario.Agents[0].Count, scenario.Agents[1].Count = new(count/2), new(count/2)
			run, err := sim.New(project, scenario, sim.Options{})
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				for range 6 {
					run.Tick()
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*6*count), "ns/agent-frame")
		})
	}
}
