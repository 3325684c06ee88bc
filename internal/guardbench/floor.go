package guardbench

// Floor is the workload written by hand.
type Floor struct {
	Tally
	variant Variant
	guards  []guard
	modes   modes
	frame   int
}

type guard struct {
	left                 int32
	mode, branch, action uint8
	running              bool
}

// NewFloor makes the agents.
func NewFloor(v Variant, agents int) *Floor {
	return &Floor{variant: v, guards: make([]guard, agents), modes: newModes(v, agents)}
}

// Frame writes the new modes and ticks.
func (f *Floor) Frame() {
	for a := f.modes.first(f.frame); a < len(f.guards); a += f.modes.period {
		f.guards[a].mode = uint8(f.modes.next(a))
	}
	switch f.variant {
	case Calm:
		f.timed(calmFrames, 0)
	case Busy:
		f.timed(busyFrames, 1)
	case Instant:
		f.instant()
	}
	f.frame++
}

func (f *Floor) timed(frames int32, count uint64) {
	for a := range f.guards {
		switch g := &f.guards[a]; {
		case !g.running || g.mode != g.branch:
			g.running, g.branch, g.action, g.left = true, g.mode, 0, frames
			f.started(a, f.frame, int(g.branch)*actions)
		case g.left > 1:
			g.left--
			f.Counter += count
		default:
			f.Counter += count
			g.action, g.left = (g.action+1)%actions, frames
			f.started(a, f.frame, int(g.branch)*actions+int(g.action))
		}
	}
}

func (f *Floor) instant() {
	for a := range f.guards {
		for action := range actions {
			f.started(a, f.frame, int(f.guards[a].mode)*actions+action)
			f.Counter++
		}
	}
}
