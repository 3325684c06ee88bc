package runtime_test

import (
	goruntime "runtime"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/guardbench"
	"github.com/espalier-bt/espalier/runtime"
)

var variants = []guardbench.Variant{guardbench.Calm, guardbench.Busy, guardbench.Instant}

func playFrames(b *testing.B, prepare func() (frame func())) {
	b.ReportAllocs()
	for range b.N {
		b.StopTimer()
		frame := prepare()
		goruntime.GC()
		b.StartTimer()
		for range guardbench.Frames {
			frame()
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*guardbench.Agents*guardbench.Frames), "ns/agent-frame")
}

func BenchmarkGuard(b *testing.B) {
	for _, v := range variants {
		var tree *guardbench.Tree
		var floor *guardbench.Floor
		b.Run(string(v)+"/tree", func(b *testing.B) {
			playFrames(b, func() func() {
				tree = guardbench.NewTree(v, guardbench.Agents, nil)
				return tree.Frame
			})
		})
		b.Run(string(v)+"/floor", func(b *testing.B) {
			playFrames(b, func() func() {
				floor = guardbench.NewFloor(v, guardbench.Agents)
				return floor.Frame
			})
		})
		if tree != nil && floor != nil && tree.Tally != floor.Tally {
			b.Fatalf("%s: the tree has %v, and the floor %v", v, tree.Tally, floor.Tally)
		}
	}
}

// BenchmarkScale plays 10,000 agents and 100,000 in turns, so that a busy machine slows both alike.
func BenchmarkScale(b *testing.B) {
	play := func(v guardbench.Variant, agents int) (nsPerAgentFrame float64) {
		tree := guardbench.NewTree(v, agents, nil)
		goruntime.GC()
		began := time.Now()
		for range guardbench.Frames {
			tree.Frame()
		}
		return float64(time.Since(began)) / float64(agents*guardbench.Frames)
	}
	for _, v := range variants {
		b.Run(string(v), func(b *testing.B) {
			var few, many float64
			for b.Loop() {
				few += play(v, 10_000) / 2
				many += play(v, 100_000)
				few += play(v, 10_000) / 2
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(few/float64(b.N), "ns/agent-frame@10000")
			b.ReportMetric(many/float64(b.N), "ns/agent-frame@100000")
			b.ReportMetric(many/few, "times")
		})
	}
}

func heapBytes() int64 {
	var stats goruntime.MemStats
	goruntime.GC()
	goruntime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func BenchmarkSpawn(b *testing.B) {
	for b.Loop() {
		guardbench.NewTree(guardbench.Busy, guardbench.Agents, nil)
	}
	world, count := runtime.NewWorld(guardbench.Project(guardbench.Busy), guardbench.Library(), runtime.Options{}), guardbench.Agents
	before := heapBytes()
	must(world.Spawn(asset.Group{Tree: "guard", Count: &count}))(b)
	b.ReportMetric(float64(heapBytes()-before)/guardbench.Agents, "bytes/agent")
	goruntime.KeepAlive(world)
}

func TestTheGuardTreeAgreesWithTheFloorAndAllocatesNothing(t *testing.T) {
	for _, v := range variants {
		tree, floor := guardbench.NewTree(v, 50, nil), guardbench.NewFloor(v, 50)
		allocations := testing.AllocsPerRun(guardbench.Frames, func() {
			tree.Frame()
			floor.Frame()
		})
		if tree.Tally != floor.Tally || tree.Checksum == 0 || allocations != 0 {
			t.Errorf("%s: the tree has %v and the floor %v, with %v allocations a frame", v, tree.Tally, floor.Tally, allocations)
		}
	}
}
