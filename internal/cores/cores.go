// Package cores spreads a loop over several cores.
package cores

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// spins is how often the caller looks whether the last shares are done before it
// sleeps. Waking a core takes about as long as one share of a frame.
const spins = 2000

// Share cuts the numbers below count into runs of neighbours, and has up to
// workers goroutines, the caller's among them, do the runs. Each worker begins
// with the same runs on every call, which its cache may still hold, and then
// helps the others from their far ends.
func Share(workers, shares, count int, do func(share, first, end int)) {
	workers = min(workers, shares)
	taken := make([]atomic.Bool, shares)
	var left atomic.Int64
	var done sync.WaitGroup
	left.Store(int64(shares))
	done.Add(shares)
	take := func(share int) {
		if !taken[share].Load() && !taken[share].Swap(true) {
			do(share, count*share/shares, count*(share+1)/shares)
			done.Done()
			left.Add(-1)
		}
	}
	work := func(worker int) {
		first, end := shares*worker/workers, shares*(worker+1)/workers
		for share := first; share < end; share++ {
			take(share)
		}
		for share := first + shares - 1; share >= end; share-- {
			take(share % shares)
		}
	}
	for worker := 1; worker < workers; worker++ {
		go work(worker)
	}
	work(0)
	for i := 0; i < spins && left.Load() > 0; i++ {
		runtime.Gosched()
	}
	done.Wait()
}
