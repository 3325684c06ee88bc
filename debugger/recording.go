package debugger

import (
	"sort"
	"sync"
	"sync/atomic"
	"time"

	"github.com/espalier-bt/espalier/asset"
)

// Moment places a step in the run. Steps count every recorded event, and the
// beginning of every frame, from the start of the run. Times are in seconds.
type Moment struct {
	Step  int     `json:"step"`
	Frame int     `json:"frame"`
	Time  float64 `json:"time"`
}

// Extent says what a recording holds.
type Extent struct {
	First Moment `json:"first"`
	Last  Moment `json:"last"`
	Bytes int    `json:"bytes"`
	Cap   int    `json:"cap"`
	// Agents is one more than the highest agent number.
	Agents int `json:"agents"`
}

// Recording is the past of a run. Its methods are safe from any goroutine, also
// while the run goes on. A step outside its extent stands for the nearest end.
type Recording struct {
	header  header
	cap     int
	warning string

	head atomic.Pointer[view]
	// readers tells the host when no view is in use, so that it may reuse buffers.
	readers atomic.Int32

	// census is kept between questions, which mostly come a few frames apart.
	censusLock sync.Mutex
	census     *census
}

// view is a recording at one moment. Nothing in it changes.
type view struct {
	sealed []*piece
	// last is never empty.
	last   piece
	inputs []Input
	// midFrame is set while the last frame may yet get more steps.
	midFrame bool
}

// pin returns the present view, whose buffers stay as they are until unpin.
func (r *Recording) pin() *view {
	r.readers.Add(1)
	return r.head.Load()
}

func (r *Recording) unpin() { r.readers.Add(-1) }

func (v *view) count() int { return len(v.sealed) + 1 }

func (v *view) piece(i int) *piece {
	if i == len(v.sealed) {
		return &v.last
	}
	return v.sealed[i]
}

// lastPiece returns the last piece that is not beyond something, or else the first.
func (v *view) lastPiece(beyond func(*piece) bool) int {
	return max(sort.Search(v.count(), func(i int) bool { return beyond(v.piece(i)) })-1, 0)
}

func (v *view) pieceAt(step int) int {
	return v.lastPiece(func(p *piece) bool { return p.first > step })
}

func (v *view) firstStep() int { return v.piece(0).first }

func (v *view) lastStep() int { return v.last.end() - 1 }

func (v *view) clamp(step int) int { return min(max(step, v.firstStep()), v.lastStep()) }

func (v *view) moment(step int) Moment {
	step = v.clamp(step)
	return v.piece(v.pieceAt(step)).moment(step)
}

// before returns the last step before the first chunk that is beyond something.
func (v *view) before(beyond func(chunk) bool) Moment {
	p := v.piece(v.lastPiece(func(p *piece) bool { return beyond(p.chunks[0]) }))
	i := sort.Search(len(p.chunks), func(i int) bool { return beyond(p.chunks[i]) })
	if i == len(p.chunks) {
		return v.moment(p.end() - 1)
	}
	return v.moment(p.first + int(p.chunks[i].event) - 1)
}

func (v *view) atFrame(frame int) Moment {
	return v.before(func(c chunk) bool { return c.frame > frame })
}

func (v *view) atTime(seconds float64) Moment {
	return v.before(func(c chunk) bool { return c.time.Seconds() > seconds })
}

// Extent says which steps are held, and in how much memory.
func (r *Recording) Extent() Extent {
	v := r.pin()
	defer r.unpin()
	extent := Extent{First: v.moment(v.firstStep()), Last: v.moment(v.lastStep()), Cap: r.cap, Agents: v.last.summary().agents}
	for i := range v.count() {
		extent.Bytes += v.piece(i).bytes()
	}
	return extent
}

// Moment gives a step's frame and time.
func (r *Recording) Moment(step int) Moment {
	defer r.unpin()
	return r.pin().moment(step)
}

// AtFrame returns the last step of a frame.
func (r *Recording) AtFrame(frame int) Moment {
	defer r.unpin()
	return r.pin().atFrame(frame)
}

// AtTime returns the last step at or before a time.
func (r *Recording) AtTime(seconds float64) Moment {
	defer r.unpin()
	return r.pin().atTime(seconds)
}

// Scenario returns what was run, with the seed that was used, or nil for a game.
func (r *Recording) Scenario() *asset.Scenario { return r.header.scenario }

// Warning says what is missing from a file that was cut short or damaged.
func (r *Recording) Warning() string { return r.warning }

// Project returns the assets of a [State]'s Version, or nil if the recording no longer holds them.
func (r *Recording) Project(version int) *asset.Project {
	v := r.pin()
	defer r.unpin()
	for i := v.count() - 1; i >= 0; i-- {
		if p := v.piece(i).programs[int32(version)]; p != nil {
			return p.project
		}
	}
	return nil
}

func seconds(nanoseconds int64) float64 { return time.Duration(nanoseconds).Seconds() }
