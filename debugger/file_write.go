package debugger

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
)

// The kinds of record in a file. docs/debugger.md describes each.
const (
	recordHeader  = 'H'
	recordAsset   = 'A'
	recordProject = 'J'
	recordProgram = 'P'
	recordKey     = 'K'
	recordBatch   = 'B'
	recordInput   = 'I'
	recordHit     = 'X'
	recordPicture = 'S'
	recordEnd     = 'E'
)

// header is what holds for a whole recording.
type header struct {
	scenario *asset.Scenario
	// project is the assets that the run began with.
	project *asset.Project
	scenery *picture.Scenery
}

// In records, assets and projects go by their number, from 1, and 0 is none.
type (
	headerRecord struct {
		Scenario int              `json:"scenario,omitempty"`
		Project  int              `json:"project"`
		Scenery  *picture.Scenery `json:"scenery,omitempty"`
	}
	assetRecord struct {
		asset.Ref
		Asset json.RawMessage `json:"asset"`
	}
	programRecord struct {
		ID      int32            `json:"id"`
		Project int              `json:"project"`
		Outline *runtime.Outline `json:"outline"`
	}
	inputRecord struct {
		Step    int       `json:"step"`
		Cue     asset.Cue `json:"cue"`
		Project int       `json:"project,omitempty"`
	}
)

// fileWriter writes pieces as they grow.
type fileWriter struct {
	*blockWriter
	assets   map[asset.Asset]int
	projects map[*asset.Project]int
	programs map[int32]bool
	// So much has been written of the piece that starts at the step first.
	first, chunks, hits, pictures int
	scratch                       []byte
}

// Save writes the recording as one compressed file that carries its own assets.
func (r *Recording) Save(out io.Writer) error {
	v := r.pin()
	defer r.unpin()
	return r.save(out, v, 0)
}

// SaveLast is Save for the end of the run: at least that much of it, if it is held.
func (r *Recording) SaveLast(out io.Writer, length time.Duration) error {
	v := r.pin()
	defer r.unpin()
	return r.save(out, v, v.pieceAt(v.atTime(v.moment(never).Time-length.Seconds()).Step))
}

func (r *Recording) save(out io.Writer, v *view, from int) error {
	w := newFileWriter(out, &r.header)
	inputs := inputsFrom(v.inputs, v.piece(from))
	for i := from; i < v.count(); i++ {
		for ; len(inputs) > 0 && (inputs[0].Step < v.piece(i).end() || i == v.count()-1); inputs = inputs[1:] {
			w.input(inputs[0])
		}
		w.catchUp(v.piece(i))
	}
	return w.close()
}

func newFileWriter(out io.Writer, h *header) *fileWriter {
	w := &fileWriter{
		blockWriter: newBlockWriter(out), first: -1,
		assets: make(map[asset.Asset]int), projects: make(map[*asset.Project]int), programs: make(map[int32]bool),
	}
	record := headerRecord{Project: w.project(h.project), Scenery: h.scenery}
	if h.scenario != nil {
		record.Scenario = w.asset(h.scenario)
	}
	w.json(recordHeader, record)
	return w
}

func (w *fileWriter) close() error {
	w.record(recordEnd, nil)
	w.flush()
	return w.err
}

func (w *fileWriter) record(kind byte, body []byte) {
	w.write(binary.AppendUvarint([]byte{kind}, uint64(len(body))))
	w.write(body)
}

func (w *fileWriter) json(kind byte, value any) {
	body, err := json.Marshal(value)
	w.err = cmp.Or(w.err, err)
	w.record(kind, body)
}

func (w *fileWriter) asset(a asset.Asset) int {
	if w.assets[a] == 0 {
		w.json(recordAsset, assetRecord{a.Ref(), asset.MarshalPiece(a)})
		w.assets[a] = len(w.assets) + 1
	}
	return w.assets[a]
}

func (w *fileWriter) project(p *asset.Project) int {
	if p != nil && w.projects[p] == 0 {
		numbers := []int{}
		for _, a := range p.All() {
			numbers = append(numbers, w.asset(a))
		}
		w.json(recordProject, numbers)
		w.projects[p] = len(w.projects) + 1
	}
	return w.projects[p]
}

func (w *fileWriter) input(input Input) {
	w.json(recordInput, inputRecord{input.Step, input.Cue, w.project(input.Project)})
}

// catchUp writes what is new in a piece.
func (w *fileWriter) catchUp(p *piece) {
	if len(p.events) == 0 || w.err != nil {
		return
	}
	for _, id := range slices.Sorted(maps.Keys(p.programs)) {
		if program := p.programs[id]; !w.programs[id] {
			w.json(recordProgram, programRecord{id, w.project(program.project), program.Outline})
			w.programs[id] = true
		}
	}
	if p.first != w.first {
		w.first, w.chunks, w.hits, w.pictures = p.first, 0, 0, 0
		w.batch(recordKey, p.first, p.since, &p.key, p.snapshot)
		w.mayFlush()
	}
	for ; w.chunks < len(p.chunks); w.chunks++ {
		b, first := p.batch(w.chunks)
		w.batch(recordBatch, b.Frame, b.Time, &b, nil)
		for ; w.hits < len(p.hits) && p.hits[w.hits].Step < first+len(b.Events); w.hits++ {
			w.json(recordHit, p.hits[w.hits])
		}
		for ; w.pictures < len(p.pictures) && p.pictures[w.pictures].Step < first+len(b.Events); w.pictures++ {
			w.json(recordPicture, p.pictures[w.pictures])
		}
		w.mayFlush()
	}
}

// batch writes each agent as its difference from the one before, which compresses far better.
func (w *fileWriter) batch(kind byte, number int, now time.Duration, b *runtime.Batch, rest []byte) {
	body := w.scratch[:0]
	for _, n := range [...]uint64{uint64(number), uint64(now), uint64(len(b.Events)), uint64(len(b.Data))} {
		body = binary.AppendUvarint(body, n)
	}
	var agent, value int32
	for _, e := range b.Events {
		e.Agent, agent = e.Agent-agent, e.Agent
		if e.HasValue() {
			e.Ref, value = e.Ref-value, e.Ref
		}
		body = append(body, byte(e.Kind), byte(e.Cause))
		body = binary.LittleEndian.AppendUint16(body, e.Key)
		for _, n := range [...]int32{e.Agent, e.Part, e.Ref} {
			body = binary.LittleEndian.AppendUint32(body, uint32(n))
		}
	}
	w.scratch = append(append(body, b.Data...), rest...)
	w.record(kind, w.scratch)
}
