package runtime

import "unsafe"

// lookahead finds the agents that are due among many that sleep, several at a
// time. They lie far apart in memory, and reading them together lets the
// processor wait for all their cache lines at once.
type lookahead struct {
	due         [32]int
	used, found int
	// read keeps the compiler from dropping the reads.
	read uint64
}

// next returns the first place from i on whose time has come.
func (l *lookahead) next(agents []*Agent, wakes []int64, i int, now int64) int {
	for ; l.used < l.found; l.used++ {
		if l.due[l.used] >= i {
			return l.due[l.used]
		}
	}
	for l.used, l.found = 0, 0; l.found < len(l.due); i++ {
		if i = skipSleepers(wakes, i, now); i == len(wakes) {
			break
		}
		l.due[l.found] = i
		l.found++
	}
	if l.found == 0 {
		return len(wakes)
	}
	for _, place := range l.due[:l.found] {
		a := agents[place]
		word := func(at int32) uint64 { return *(*uint64)(unsafe.Add(a.mem, int(at)*8)) }
		l.read += boolBits(a.restless) + word(0) + word(a.program.lanesAt+laneWords-1) + word(a.program.words-1)
	}
	return l.due[0]
}

// skipSleepers returns the first place from i on whose time has come. Wake
// times are not negative, so a difference is negative only for one that has not.
func skipSleepers(wakes []int64, i int, now int64) int {
	for ; i+4 <= len(wakes); i += 4 {
		if four := wakes[i : i+4 : i+4]; (now-four[0])&(now-four[1])&(now-four[2])&(now-four[3]) >= 0 {
			break
		}
	}
	for i < len(wakes) && wakes[i] > now {
		i++
	}
	return i
}
