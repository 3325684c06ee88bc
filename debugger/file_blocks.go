package debugger

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"
)

// MaxFileBytes is the most that a recording file may hold once decompressed.
const MaxFileBytes = 1 << 30

const (
	magic = "ESPALIER RECORDING\x1a"
	// fileFormat goes up when older versions could not read the file.
	fileFormat = 1
	// A block is an eighth of what came before it, within these bounds, so that a cut loses little of any file.
	minBlockBytes = 256
	maxBlockBytes = 1 << 20
	// blockOverhead is what a block counts for beyond its bytes, so that tiny blocks are bounded too.
	blockOverhead = 64
)

var (
	errTooLarge = fmt.Errorf("the recording is larger than the limit of %d MiB decompressed; record fewer frames or agents", MaxFileBytes>>20)
	errDamaged  = errors.New("damaged")
)

// blockWriter compresses a stream in blocks that each say their sizes and stand
// alone. A reader can so refuse a file for its size without decompressing it.
type blockWriter struct {
	out     io.Writer
	encoder *zstd.Encoder
	pending []byte
	packed  []byte
	written int
	err     error
}

func newBlockWriter(out io.Writer) *blockWriter {
	w := &blockWriter{out: out}
	w.encoder, w.err = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	if w.err == nil {
		_, w.err = out.Write(append([]byte(magic), fileFormat))
	}
	return w
}

func (w *blockWriter) write(data []byte) {
	for len(data) > 0 && w.err == nil {
		n := min(len(data), maxBlockBytes-len(w.pending))
		if w.pending, data = append(w.pending, data[:n]...), data[n:]; len(w.pending) == maxBlockBytes {
			w.flush()
		}
	}
}

// mayFlush ends the block if it is large enough. It is called between records.
func (w *blockWriter) mayFlush() {
	if len(w.pending) >= max(minBlockBytes, w.written/8) {
		w.flush()
	}
}

func (w *blockWriter) flush() {
	if w.err != nil || len(w.pending) == 0 {
		return
	}
	if w.written += len(w.pending) + blockOverhead; w.written > MaxFileBytes {
		w.err = errTooLarge
		return
	}
	w.packed = w.encoder.EncodeAll(w.pending, append(w.packed[:0], make([]byte, 8)...))
	binary.LittleEndian.PutUint32(w.packed, uint32(len(w.pending)))
	binary.LittleEndian.PutUint32(w.packed[4:], uint32(len(w.packed)-8))
	_, w.err = w.out.Write(w.packed)
	w.pending = w.pending[:0]
}

// blockReader reads the stream back. It ends with errDamaged, or with io.EOF also where the file is cut.
type blockReader struct {
	blocks  []block
	decoder *zstd.Decoder
	buffer  []byte
	unread  []byte
	end     error
}

type block struct {
	size   int
	packed []byte
}

func newBlockReader(file io.Reader) (*blockReader, error) {
	in := bufio.NewReader(file)
	head := make([]byte, len(magic)+1)
	if _, err := io.ReadFull(in, head); err != nil && !isCut(err) {
		return nil, err
	}
	switch format := head[len(magic)]; {
	case !bytes.HasPrefix(head, []byte(magic)) || format == 0:
		return nil, errors.New("this is not an Espalier recording; make one with `espalier run --record`, or export one from the debugger")
	case format > fileFormat:
		return nil, fmt.Errorf("the recording has format %d, and this version reads up to %d; upgrade Espalier", format, fileFormat)
	}
	r := &blockReader{end: io.EOF}
	if err := r.collect(in); err != nil && !isCut(err) {
		return nil, err
	}
	var err error
	r.decoder, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(2*maxBlockBytes))
	return r, err
}

func isCut(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

func (r *blockReader) collect(in io.Reader) error {
	for total := 0; ; {
		var sizes [8]byte
		if _, err := io.ReadFull(in, sizes[:]); err != nil {
			return err
		}
		size, packed := binary.LittleEndian.Uint32(sizes[:]), binary.LittleEndian.Uint32(sizes[4:])
		if size == 0 || size > maxBlockBytes || packed > size+size/64+blockOverhead {
			r.end = errDamaged
			return nil
		}
		if total += int(size) + blockOverhead; total > MaxFileBytes {
			return errTooLarge
		}
		b := block{int(size), make([]byte, packed)}
		if _, err := io.ReadFull(in, b.packed); err != nil {
			return err
		}
		r.blocks = append(r.blocks, b)
	}
}

func (r *blockReader) Read(into []byte) (int, error) {
	if len(r.unread) == 0 {
		if len(r.blocks) == 0 {
			return 0, r.end
		}
		next := r.blocks[0]
		r.blocks[0], r.blocks = block{}, r.blocks[1:]
		var err error
		if r.buffer, err = r.decoder.DecodeAll(next.packed, r.buffer[:0]); err != nil || len(r.buffer) != next.size {
			r.blocks, r.end = nil, errDamaged
			return 0, r.end
		}
		r.unread = r.buffer
	}
	n := copy(into, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}
