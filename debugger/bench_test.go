package debugger_test

import (
	"testing"
	"time"

	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/guardbench"
)

func guards(variant guardbench.Variant, agents, limit int) (*guardbench.Tree, *debugger.Debugger) {
	tree := guardbench.NewTree(variant, agents, nil)
	return tree, debugger.Attach(tree.World, debugger.Options{Cap: limit})
}

// BenchmarkRecord runs 10,000 busy guards with and without a recording, in turns, so that noise falls on both.
func BenchmarkRecord(b *testing.B) {
	const turn = 50
	measure := func(b *testing.B, prepare func() (*guardbench.Tree, *debugger.Debugger)) {
		plain := guardbench.NewTree(guardbench.Busy, guardbench.Agents, nil)
		var without, with time.Duration
		for b.Loop() {
			recorded, d := prepare()
			for range guardbench.Frames / turn {
				began := time.Now()
				for range turn {
					plain.Frame()
				}
				between := time.Now()
				for range turn {
					d.Poll()
					recorded.Frame()
				}
				without, with = without+between.Sub(began), with+time.Since(between)
			}
		}
		agentFrames := float64(b.N * guardbench.Agents * guardbench.Frames)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(without)/agentFrames, "plain-ns/agent-frame")
		b.ReportMetric(float64(with)/agentFrames, "recorded-ns/agent-frame")
		b.ReportMetric(float64(with)/float64(without), "times")
	}
	b.Run("filling", func(b *testing.B) {
		measure(b, func() (*guardbench.Tree, *debugger.Debugger) { return guards(guardbench.Busy, guardbench.Agents, 0) })
	})
	b.Run("full", func(b *testing.B) {
		tree, d := guards(guardbench.Busy, guardbench.Agents, 0)
		for d.Poll(); d.Recording().Moment(0).Frame == 0; d.Poll() {
			tree.Frame()
		}
		measure(b, func() (*guardbench.Tree, *debugger.Debugger) { return tree, d })
	})
}

// BenchmarkSeek asks for a state among 10 million events. The agent and the step differ each time, so indices seldom help.
func BenchmarkSeek(b *testing.B) {
	const events = 10_000_000
	for _, size := range []struct {
		name   string
		agents int
	}{{"10000 agents", guardbench.Agents}, {"100 agents", 100}, {"1 agent", 1}} {
		b.Run(size.name, func(b *testing.B) {
			tree, d := guards(guardbench.Instant, size.agents, 1<<30)
			for d.Poll(); d.Recording().Moment(end).Step < events; d.Poll() {
				tree.Frame()
			}
			var slowest time.Duration
			for i := 0; b.Loop(); i++ {
				began := time.Now()
				if _, err := d.Recording().State(i*7919%size.agents, events-i*104_729%(events/2)); err != nil {
					b.Fatal(err)
				}
				slowest = max(slowest, time.Since(began))
			}
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
		})
	}
}
