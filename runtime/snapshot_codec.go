package runtime

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"unsafe"
)

// A snapshot is four letters, a version byte, its fields, and a CRC-32 of all that.
const snapshotVersion = 1

type encoder struct {
	out, scratch []byte
	program      *Program
	err          error
}

func newEncoder(magic string) *encoder { return &encoder{out: append([]byte(magic), snapshotVersion)} }

func (e *encoder) numbers(numbers ...int64) {
	for _, n := range numbers {
		e.out = binary.AppendVarint(e.out, n)
	}
}

func (e *encoder) text(text string) {
	e.numbers(int64(len(text)))
	e.out = append(e.out, text...)
}

func (e *encoder) bytes(data []byte) {
	e.numbers(int64(len(data)))
	e.out = append(e.out, data...)
}

func (e *encoder) named(name string, v Value) {
	e.text(name)
	e.out = v.pack(e.out)
}

func (e *encoder) json(v any) {
	data, err := json.Marshal(v)
	if err != nil && e.err == nil {
		e.err = fmt.Errorf("a node's Store cannot be saved: %w", err)
	}
	e.bytes(data)
}

func writeEach[T any](e *encoder, items []T, write func(T)) {
	e.numbers(int64(len(items)))
	for _, item := range items {
		write(item)
	}
}

func (e *encoder) finish() ([]byte, error) {
	if e.err != nil {
		return nil, e.err
	}
	return binary.LittleEndian.AppendUint32(e.out, crc32.ChecksumIEEE(e.out)), nil
}

// decoder keeps its first error, and returns zeros from then on.
type decoder struct {
	in      []byte
	program *Program
	err     error
}

func newDecoder(data []byte, magic, what string) *decoder {
	d, end := new(decoder), len(data)-crc32.Size
	switch {
	case end <= len(magic) || string(data[:len(magic)]) != magic:
		d.fail(errors.New("this is not a snapshot of " + what))
	case data[len(magic)] > snapshotVersion:
		d.fail(fmt.Errorf("the snapshot has version %d, and this Espalier reads up to %d; upgrade it", data[len(magic)], snapshotVersion))
	case binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]):
		d.damaged()
	default:
		d.in = data[len(magic)+1 : end]
	}
	return d
}

func (d *decoder) fail(err error) {
	if d.in = nil; d.err == nil {
		d.err = err
	}
}

func (d *decoder) damaged() { d.fail(errors.New("the snapshot is damaged or cut short")) }

func (d *decoder) number() int64 {
	n, size := binary.Varint(d.in)
	if size <= 0 {
		d.damaged()
		return 0
	}
	d.in = d.in[size:]
	return n
}

func (d *decoder) bytes() (data []byte) {
	size := d.number()
	if size < 0 || size > int64(len(d.in)) {
		d.damaged()
		return nil
	}
	data, d.in = d.in[:size], d.in[size:]
	return data
}

func (d *decoder) text() string { return string(d.bytes()) }

func (d *decoder) named() (string, Value) {
	name := d.text()
	v, size := unpackValue(d.in)
	if size == 0 || v.kind == kindVectors && len(v.text)%vecBytes != 0 {
		d.damaged()
		return "", Value{}
	}
	d.in = d.in[size:]
	return name, v
}

func (d *decoder) json(into any) {
	if json.Unmarshal(d.bytes(), into) != nil {
		d.damaged()
	}
}

func (d *decoder) each(read func()) {
	for count := d.number(); count > 0 && d.err == nil; count-- {
		read()
	}
}

func (d *decoder) readBlock(a *Agent) {
	p := a.program
	if int(p.words) > len(d.in) {
		d.damaged()
		return
	}
	block, handles := make([]uint64, p.words), p.handles
	for at := range block {
		if len(handles) > 0 && int(handles[0]) == at {
			handles, block[at] = handles[1:], a.world.texts.handle(d.text())
		} else {
			block[at] = uint64(d.number())
		}
	}
	a.mem = unsafe.Pointer(unsafe.SliceData(block))
	if c := a.reader(); !c.sound() {
		d.damaged()
	}
}

// sound checks what the engine would use as a place or a choice without looking.
func (c *Context) sound() bool {
	p := c.program
	for _, s := range p.slots {
		if s.kind == kindEnum && *c.word(s.at) >= uint64(len(s.values)) || s.kind == kindVectors && len(c.read(s).text)%vecBytes != 0 {
			return false
		}
	}
	for i := range int32(len(p.lanes)) {
		if l := c.lane(i); l.step != stepIdle && !c.soundLane(i, l) {
			return false
		}
	}
	for group := range p.groups {
		w := c.watches(group)
		if known := span(int32(group)<<6, int32(len(p.watchers))); (w.on|w.armed|w.want)&^known != 0 {
			return false
		}
	}
	return true
}

func (c *Context) soundLane(i int32, l *lane) bool {
	count := int32(len(c.program.outline.Parts))
	inLane := func(at int32) bool {
		return at > 0 && at < count && c.parts[at].lane == i && c.parts[at].op != opListed
	}
	return inLane(l.at) && l.step < stepCount && l.sequel < sequelCount && l.status <= Failed && l.verdict <= Failed &&
		l.target >= 0 && l.target < count && (l.sequel == sequelNone || inLane(l.upto))
}
