package runtime_test

import (
	"testing"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

func TestSetOnAbortWritesOnEachAbortAndAllocatesNothing(t *testing.T) {
	project := projectOf(t, treeOf("main", "Sequence", `"id": "slow", "type": "Wait", "params": {"seconds": 9}, "decorators": [
		{"id": "limit", "type": "TimeLimit", "params": {"seconds": 1}},
		{"id": "count", "type": "SetOnAbort", "params": {"key": "n", "value": {"expr": "n + 1"}}}]`))
	world := runtime.NewWorld(project, runtime.NewLibrary(), runtime.Options{})
	agent := must(world.Spawn(asset.Group{Tree: "main"}))(t)[0]
	world.Tick(0)
	before, _ := agent.Value("n")
	ticks := int64(0)
	allocations := testing.AllocsPerRun(20, func() {
		world.Tick(time.Second)
		ticks++
	})
	if got, _ := agent.Value("n"); got.Int() != before.Int()+ticks || allocations != 0 {
		t.Errorf("%d ticks took n from %v to %v, with %v allocations", ticks, before, got, allocations)
	}
}
