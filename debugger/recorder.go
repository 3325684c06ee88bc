package debugger

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/runtime"
)

// DefaultCap is the memory that a recording may hold unless [Options] say otherwise.
const DefaultCap = 256 << 20

const (
	// A piece has at least minPieceBytes of events, and keyFrameShare times the
	// size of its key frame, so that key frames cost little time and memory.
	minPieceBytes = 256 << 10
	keyFrameShare = 12
	// piecesInCap keeps what is dropped at once a small share of the cap.
	piecesInCap = 8
	// snapshotEvery bounds how much must be played again to see a past moment.
	snapshotEvery = 5 * time.Second
	// maxRetired is how many dropped pieces wait for readers to leave before they are let go.
	maxRetired = 2
)

// recorder is the host's side of a recording. It only copies: all else is left to readers.
type recorder struct {
	*Recording
	sealed      []*piece
	sealedBytes int
	open        *piece
	retired     []*piece
	inputs      []Input
	// frame is the last frame that has begun, at the step frameStep.
	frame, frameStep int
	firstStep        int
	// frameEvents is the most that a frame of the open piece has held.
	frameEvents int
	// timed is set for a host with snapshots, whose pieces also end by the clock.
	timed bool
}

// next is the step that the next event will get.
func (r *recorder) next() int { return r.open.end() }

// begin opens a frame if it is new.
func (r *recorder) begin(frame int, now time.Duration) {
	if frame != r.frame {
		r.add(&runtime.Batch{Frame: frame, Time: now})
	}
}

func (r *recorder) add(b *runtime.Batch) {
	begins := b.Frame != r.frame
	if begins {
		r.frameEvents = max(r.frameEvents, r.next()-r.frameStep)
		r.frame, r.frameStep = b.Frame, r.next()
	} else if len(b.Events) == 0 {
		return
	}
	r.learn(b.Programs)
	r.open.add(b, begins)
}

// learn adds programs to the open piece.
func (r *recorder) learn(programs []*runtime.Program) {
	for _, p := range programs {
		if r.open.programs[p.ID()] != nil {
			continue
		}
		var known *program
		if len(r.sealed) > 0 {
			known = r.sealed[len(r.sealed)-1].programs[p.ID()]
		}
		if known == nil {
			known = &program{p.Outline(), p.ID(), p.Project()}
		}
		next := make(map[int32]*program, len(r.open.programs)+1)
		maps.Copy(next, r.open.programs)
		next[p.ID()] = known
		r.open.programs = next
	}
}

// publish shows readers what has been added.
func (r *recorder) publish(midFrame bool) {
	v := &view{sealed: r.sealed, last: *r.open, inputs: r.inputs, midFrame: midFrame}
	if last := len(r.sealed) - 1; len(r.open.events) == 0 {
		v.sealed, v.last = r.sealed[:last], *r.sealed[last]
	}
	r.head.Store(v)
}

func (r *recorder) republish() { r.publish(r.head.Load().midFrame) }

// filled is the size of what has been added to a piece.
func (p *piece) filled() int {
	return len(p.events)*eventBytes + len(p.data) + len(p.chunks)*chunkBytes + p.extra
}

// target is the size at which the open piece is full.
func (r *recorder) target() int {
	key := len(r.open.key.Events)*eventBytes + len(r.open.key.Data) + len(r.open.snapshot)
	return min(max(minPieceBytes, keyFrameShare*key), r.cap/piecesInCap)
}

// full reports whether the open piece should end now.
func (r *recorder) full(now time.Duration) bool {
	p := r.open
	return len(p.events) > 0 && (p.filled() >= r.target() || r.timed && now-p.since >= snapshotEvery)
}

// start ends the open piece, if any, and starts one from a key frame of the world.
// Its buffers are sized ahead, because growing them would copy every event several times.
func (r *recorder) start(world *runtime.World, snapshot []byte) {
	last, next := r.open, &piece{since: world.Now(), snapshot: snapshot, cache: new(pieceCache)}
	r.open = next
	if last == nil {
		last, next.first = new(piece), r.firstStep
	} else {
		r.sealed, r.sealedBytes, next.first = append(r.sealed, last), r.sealedBytes+last.bytes(), last.end()
		r.makeRoom(last.bytes())
	}
	spare := r.spare()
	next.key.Events = reuse(spare.key.Events, len(last.key.Events))
	next.key.Data = reuse(spare.key.Data, len(last.key.Data))
	world.Restate(&next.key)
	r.learn(next.key.Programs)
	next.key.Programs = nil

	events := len(last.events) + r.frameEvents
	if !r.timed {
		events = (r.target()-len(last.data)-len(last.chunks)*chunkBytes)/eventBytes + r.frameEvents
	}
	next.events = reuse(spare.events, max(events, r.frameEvents))
	next.data, next.chunks = reuse(spare.data, len(last.data)), reuse(spare.chunks, len(last.chunks))
	r.frameEvents = 0
}

// makeRoom drops the oldest pieces until so many more bytes fit under the cap.
// The newest sealed piece is kept while the open one is empty.
func (r *recorder) makeRoom(bytes int) {
	drop := 0
	for r.sealedBytes+bytes > r.cap && drop < len(r.sealed) && (drop < len(r.sealed)-1 || len(r.open.events) > 0) {
		r.sealedBytes -= r.sealed[drop].bytes()
		drop++
	}
	if drop == 0 {
		return
	}
	r.retired = append(r.retired, r.sealed[:drop]...)
	r.retired = slices.Delete(r.retired, 0, max(len(r.retired)-maxRetired, 0))
	r.sealed = slices.Clone(r.sealed[drop:])
	if oldest := cmp.Or(numbered(r.sealed, 1), r.open); len(r.inputs) > 0 && oldest.follows(&r.inputs[0]) {
		r.inputs = inputsFrom(r.inputs, oldest)
	}
	r.republish()
}

// spare returns a dropped piece that no reader can be looking at, or an empty one.
func (r *recorder) spare() *piece {
	last := len(r.retired) - 1
	if last < 0 || r.readers.Load() != 0 {
		return new(piece)
	}
	spare := r.retired[last]
	r.retired = slices.Delete(r.retired, last, last+1)
	return spare
}

// reuse empties a buffer that is about the right size, or else makes one.
func reuse[T any](buffer []T, size int) []T {
	if cap(buffer) >= size && cap(buffer) <= size+size/2 {
		return buffer[:0]
	}
	return make([]T, 0, size+size/16)
}
