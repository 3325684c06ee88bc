package debugger

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// objectBytes is about the memory that one JSON object, or one piece, takes once it is read.
const objectBytes = 256

// Open reads a recording file. One that is cut short or damaged opens up to
// that place, and [Recording.Warning] says so.
func Open(file io.Reader) (*Recording, error) {
	blocks, err := newBlockReader(file)
	if err != nil {
		return nil, err
	}
	defer blocks.decoder.Close()
	return readRecords(blocks)
}

func readRecords(in io.Reader) (*Recording, error) {
	r := fileReader{programs: make(map[int32]*program), pages: make(map[int32]bool), room: MaxFileBytes}
	err := r.readAll(bufio.NewReader(in))
	if errors.Is(err, errTooLarge) {
		return nil, err
	}
	if last := len(r.pieces) - 1; last >= 0 && len(r.pieces[last].events) == 0 {
		r.pieces = r.pieces[:last]
	}
	fault := "is damaged"
	if isCut(err) {
		fault = "was cut short"
	}
	if len(r.pieces) == 0 {
		return nil, fmt.Errorf("the recording %s before its first frame; record or copy it again", fault)
	}
	last := len(r.pieces) - 1
	recording := &Recording{header: r.header}
	recording.head.Store(&view{sealed: r.pieces[:last], last: *r.pieces[last], inputs: r.inputs})
	if err != nil {
		recording.warning = fmt.Sprintf("the recording %s; it opens up to frame %d", fault, recording.Moment(never).Frame)
	}
	return recording, nil
}

type fileReader struct {
	header   header
	assets   []asset.Asset
	projects []*asset.Project
	programs map[int32]*program
	pieces   []*piece
	inputs   []Input
	// bound is each agent's program, and frame and now the last batch's, for checking what follows.
	bound map[int32]*program
	frame int
	now   time.Duration
	// room is the memory still allowed, beyond the records' own bytes. Pages are those of a roster.
	room  int
	pages map[int32]bool
}

func (r *fileReader) readAll(in *bufio.Reader) error {
	var body bytes.Buffer
	for {
		kind, err := in.ReadByte()
		if err != nil {
			return err
		}
		size, err := binary.ReadUvarint(in)
		if err != nil {
			return err
		}
		body.Reset()
		if _, err := io.CopyN(&body, in, int64(min(size, MaxFileBytes))); err != nil {
			return err
		}
		if kind == recordEnd {
			return nil
		}
		if err := r.read(kind, body.Bytes()); err != nil {
			return err
		}
	}
}

func (r *fileReader) spend(bytes int) error {
	if r.room -= bytes; r.room < 0 {
		return errTooLarge
	}
	return nil
}

// decode reads a JSON record and hands it on.
func decode[T any](r *fileReader, body []byte, use func(T) bool) error {
	if err := r.spend(objectBytes*(1+bytes.Count(body, []byte("{"))) + 8*bytes.Count(body, []byte(","))); err != nil {
		return err
	}
	var record T
	if json.Unmarshal(body, &record) != nil || !use(record) {
		return errDamaged
	}
	return nil
}

// numbered returns the item with a number from 1, or else nothing.
func numbered[T any](list []T, number int) (item T) {
	if number > 0 && number <= len(list) {
		item = list[number-1]
	}
	return item
}

// read skips the kinds of record that it does not know.
func (r *fileReader) read(kind byte, body []byte) error {
	open := numbered(r.pieces, len(r.pieces))
	switch kind {
	case recordHeader:
		return decode(r, body, func(h headerRecord) bool {
			scenario, _ := numbered(r.assets, h.Scenario).(*asset.Scenario)
			r.header = header{scenario, numbered(r.projects, h.Project), h.Scenery}
			return r.header.project != nil
		})
	case recordAsset:
		return decode(r, body, func(a assetRecord) bool {
			read := asset.New(a.Ref)
			r.assets = append(r.assets, read)
			return read != nil && asset.UnmarshalPiece(a.Asset, read) == nil
		})
	case recordProject:
		return decode(r, body, r.addProject)
	case recordProgram:
		return decode(r, body, func(p programRecord) bool {
			project := numbered(r.projects, p.Project)
			if r.programs[p.ID] != nil || project == nil || !soundOutline(p.Outline) {
				return false
			}
			r.programs[p.ID] = &program{p.Outline, p.ID, project}
			return true
		})
	case recordInput:
		return decode(r, body, func(i inputRecord) bool {
			r.inputs = append(r.inputs, Input{i.Step, i.Cue, numbered(r.projects, i.Project)})
			return true
		})
	case recordHit:
		return decode(r, body, func(h hit) bool {
			if open == nil || h.Step < max(open.first, numbered(open.hits, len(open.hits)).Step) || h.Step >= open.end() {
				return false
			}
			open.hits = append(open.hits, h)
			return true
		})
	case recordPicture:
		return decode(r, body, func(s still) bool {
			if open != nil {
				open.pictures = append(open.pictures, s)
			}
			return open != nil
		})
	case recordKey:
		return r.addKey(open, body)
	case recordBatch:
		return r.addBatch(open, body)
	}
	return nil
}

func (r *fileReader) addProject(numbers []int) bool {
	assets := make([]asset.Asset, len(numbers))
	for i, number := range numbers {
		assets[i] = numbered(r.assets, number)
	}
	if slices.Contains(assets, nil) {
		return false
	}
	r.projects = append(r.projects, asset.NewProject(assets...))
	return true
}

func (r *fileReader) addKey(last *piece, body []byte) error {
	key, rest, ok := unpackBatch(body)
	if !ok || r.header.project == nil || last != nil && (len(last.events) == 0 || key.Frame != last.end()) {
		return errDamaged
	}
	p := &piece{first: key.Frame, since: key.Time, programs: make(map[int32]*program), cache: new(pieceCache)}
	p.key = runtime.Batch{Events: key.Events, Data: bytes.Clone(key.Data)}
	if len(rest) > 0 {
		p.snapshot = bytes.Clone(rest)
	}
	before := r.bound
	r.bound = make(map[int32]*program)
	if err := r.check(p, key.Events, true); err != nil {
		return err
	}
	if last != nil && !maps.Equal(before, r.bound) {
		return errDamaged
	}
	r.pieces = append(r.pieces, p)
	return r.spend(4 * objectBytes)
}

func (r *fileReader) addBatch(p *piece, body []byte) error {
	b, _, ok := unpackBatch(body)
	if !ok || p == nil || len(b.Events) == 0 || b.Frame < r.frame || b.Time < r.now {
		return errDamaged
	}
	begins := b.Events[0].Kind == frameBegins
	if begins {
		b.Events = b.Events[1:]
	}
	if err := r.check(p, b.Events, false); err != nil {
		return err
	}
	r.frame, r.now = b.Frame, b.Time
	p.add(&b, begins)
	return nil
}

// unpackBatch reverses fileWriter.batch. Data and rest are part of body.
func unpackBatch(body []byte) (b runtime.Batch, rest []byte, ok bool) {
	var head [4]uint64
	for i := range head {
		var size int
		if head[i], size = binary.Uvarint(body); size <= 0 || head[i] > math.MaxInt64/2 {
			return b, nil, false
		}
		body = body[size:]
	}
	if head[2] > uint64(len(body)/eventBytes) || head[3] > uint64(len(body))-head[2]*uint64(eventBytes) {
		return b, nil, false
	}
	b.Frame, b.Time, b.Events = int(head[0]), time.Duration(head[1]), make([]runtime.Event, head[2])
	number := func(at int) int32 { return int32(binary.LittleEndian.Uint32(body[at:])) }
	var agent, value int32
	for i := range b.Events {
		agent += number(4)
		e := runtime.Event{
			Kind: runtime.EventKind(body[0]), Cause: runtime.Cause(body[1]), Key: binary.LittleEndian.Uint16(body[2:]),
			Agent: agent, Part: number(8), Ref: number(12),
		}
		if e.HasValue() {
			value += e.Ref
			e.Ref = value
		}
		b.Events[i], body = e, body[eventBytes:]
	}
	b.Data = body[:head[3]]
	return b, body[head[3]:], true
}
