package debugger

import (
	"sort"
	"time"
	"unsafe"

	"github.com/espalier-bt/espalier/runtime"
)

// frameBegins is the kind of the event that stands first in every frame, so
// that a frame in which nothing happens has a step too.
const frameBegins runtime.EventKind = 255

// piece is a stretch of steps that can be read with nothing before it.
// The host only appends to its slices, so a copy of the struct is a fixed view.
type piece struct {
	// first is the step of events[0], and since is the clock before it.
	first int
	since time.Duration
	// key restates every agent, and snapshot the host, as they were before events[0].
	key      runtime.Batch
	snapshot []byte
	// programs is replaced, never changed.
	programs map[int32]*program

	events   []runtime.Event
	data     []byte
	chunks   []chunk
	hits     []hit
	pictures []still
	// extra is the size of the hits and pictures.
	extra int
	cache *pieceCache
}

// chunk is where one of the world's batches begins in a piece.
type chunk struct {
	event, data int32
	frame       int
	time        time.Duration
}

// hit is a breakpoint's hit in the live run.
type hit struct {
	Step       int    `json:"step"`
	Breakpoint string `json:"breakpoint"`
	Text       string `json:"text"`
	LogOnly    bool   `json:"logOnly,omitempty"`
}

const (
	eventBytes = int(unsafe.Sizeof(runtime.Event{}))
	chunkBytes = int(unsafe.Sizeof(chunk{}))
	hitBytes   = int(unsafe.Sizeof(hit{}))
)

// bytes is the memory that the piece holds, spare room included.
func (p *piece) bytes() int {
	return (cap(p.events)+cap(p.key.Events))*eventBytes + cap(p.data) + cap(p.key.Data) +
		cap(p.chunks)*chunkBytes + cap(p.snapshot) + p.extra
}

// end is the first step after the piece.
func (p *piece) end() int { return p.first + len(p.events) }

func (p *piece) add(b *runtime.Batch, begins bool) {
	p.chunks = append(p.chunks, chunk{int32(len(p.events)), int32(len(p.data)), b.Frame, b.Time})
	if begins {
		p.events = append(p.events, runtime.Event{Agent: -1, Part: none, Kind: frameBegins})
	}
	p.events = append(p.events, b.Events...)
	p.data = append(p.data, b.Data...)
}

func (p *piece) chunkAt(event int) int {
	return sort.Search(len(p.chunks), func(i int) bool { return int(p.chunks[i].event) > event }) - 1
}

// batch returns a chunk as the world gave it, and the step of its first event.
func (p *piece) batch(i int) (runtime.Batch, int) {
	c, next := p.chunks[i], chunk{event: int32(len(p.events)), data: int32(len(p.data))}
	if i+1 < len(p.chunks) {
		next = p.chunks[i+1]
	}
	return runtime.Batch{Frame: c.frame, Time: c.time, Events: p.events[c.event:next.event], Data: p.data[c.data:next.data]},
		p.first + int(c.event)
}

func (p *piece) moment(step int) Moment {
	c := p.chunks[p.chunkAt(step-p.first)]
	return Moment{Step: step, Frame: c.frame, Time: c.time.Seconds()}
}
