package runtime

import (
	goruntime "runtime"
	"sync"
	"sync/atomic"
)

// spins is how often a worker looks for work, or the host for its end, before
// it gives up its core. Waking a core takes as long as a share of a frame.
const spins = 2000

// crew is a world's workers besides the host. Each comes when there is a job, and leaves soon after the last.
type crew struct {
	job     atomic.Pointer[job]
	present []atomic.Bool
	gone    sync.WaitGroup
}

// job is a loop over the numbers below count, cut into shares of neighbours.
type job struct {
	do             func(share, first, end int)
	count, workers int
	taken          []atomic.Bool
	left           atomic.Int64
	done           sync.WaitGroup
}

// Share spreads a loop of the game's own, such as its physics, over the world's
// workers. It calls do for runs of the numbers below count, several at a time,
// and returns when all are done. It is not for nodes.
func (w *World) Share(count int, do func(first, end int)) {
	const leastAShare = 64
	if shares := w.shares(count / leastAShare); shares > 1 {
		w.crew.run(w.options.Workers, shares, count, func(_, first, end int) { do(first, end) })
	} else {
		do(0, count)
	}
}

// shares returns into how many parts to cut a loop: several for each worker, so that they end together.
func (w *World) shares(most int) int {
	if w.options.Workers <= 1 {
		return 1
	}
	return min(8*w.options.Workers, most)
}

func (c *crew) run(workers, shares, count int, do func(share, first, end int)) {
	if c.present == nil {
		c.present = make([]atomic.Bool, min(workers, goruntime.GOMAXPROCS(0)))
	}
	j := &job{do: do, count: count, workers: min(len(c.present), shares), taken: make([]atomic.Bool, shares)}
	j.left.Store(int64(shares))
	j.done.Add(shares)
	c.job.Store(j)
	defer c.job.Store(nil)
	for worker := 1; worker < j.workers; worker++ {
		if present := &c.present[worker]; !present.Swap(true) {
			c.gone.Go(func() {
				c.help(worker)
				present.Store(false)
			})
		}
	}
	j.work(0)
	for i := 0; i < spins && j.left.Load() > 0; i++ {
		goruntime.Gosched()
	}
	j.done.Wait()
}

func (c *crew) help(worker int) {
	var last *job
	for idle := 0; idle < spins; idle++ {
		if j := c.job.Load(); j != nil && j != last && worker < j.workers {
			j.work(worker)
			last, idle = j, 0
		}
		goruntime.Gosched()
	}
}

// work begins with the same shares in every job, which the worker's cache may
// still hold, and then takes what is left of the others' from their far ends.
func (j *job) work(worker int) {
	shares := len(j.taken)
	first, end := shares*worker/j.workers, shares*(worker+1)/j.workers
	for share := first; share < end; share++ {
		j.take(share)
	}
	for share := first + shares - 1; share >= end; share-- {
		j.take(share % shares)
	}
}

func (j *job) take(share int) {
	if shares := len(j.taken); !j.taken[share].Load() && !j.taken[share].Swap(true) {
		j.do(share, j.count*share/shares, j.count*(share+1)/shares)
		j.done.Done()
		j.left.Add(-1)
	}
}
