package runtime

import (
	"cmp"
	"time"
)

// Detail makes an agent's tick interval follow its distance from a viewer. A
// far agent sees changes late, but is given all the time that has passed.
type Detail struct {
	// Distance returns an agent's distance from the viewer, who is part of the
	// world. It is called as nodes are, so it must only read.
	Distance func(*Agent) float64
	// Agents tick on every frame within Near (10 by default), and once in Slowest
	// (half a second) from Far (500) on. In between, the interval is graded.
	Near, Far float64
	Slowest   time.Duration
	// NoJitter turns off the seeded jitter that keeps far agents from ticking on one frame.
	NoJitter bool
}

// turn is an agent's schedule: when it last had a turn, the time that it covered, and when the next is due.
type turn struct{ Last, Length, Next int64 }

// The two draws have salts of their own, or the agents that begin first would also come round first.
const saltInterval, saltFirstTurn = 0, 1 << 63

func (d *Detail) interval(a *Agent) float64 {
	near, far := cmp.Or(d.Near, 10), cmp.Or(d.Far, 500)
	distance := d.Distance(a)
	if !(distance > near) {
		return 0
	}
	return float64(cmp.Or(d.Slowest, time.Second/2)) * min((distance-near)/max(far-near, 0), 1)
}

// takeTurn reports whether this frame is one of an agent's, and schedules the next if so.
func (w *World) takeTurn(a *Agent) bool {
	t, d := &w.turns[a.place], w.options.Detail
	if w.now < t.Next {
		return false
	}
	interval := d.interval(a)
	if !d.NoJitter {
		interval *= 0.9 + 0.2*w.fraction(a, saltInterval)
	}
	if t.Last < 0 {
		t.Last = w.now - int64(w.delta)
		// The first turn is put off too, or all would share it.
		if t.Next = w.now + int64(interval*w.fraction(a, saltFirstTurn)); !d.NoJitter && t.Next > w.now+int64(w.delta) {
			t.Last, t.Length = max(t.Last, 0), 0
			return false
		}
	}
	*t = turn{Last: w.now, Length: w.now - t.Last, Next: w.now + int64(interval)}
	return true
}
