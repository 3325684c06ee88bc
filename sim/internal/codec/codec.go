// Package codec saves and restores a world's state with one description of it:
// the same calls write the fields or read them, so the two cannot drift apart.
package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/espalier-bt/espalier/sim/internal/plane"
)

// largest bounds every float that is read, so that a damaged snapshot cannot
// bring infinities into a world's arithmetic.
const largest = 1e15

// Codec writes or reads values. After a fault it reads only values that are in range.
type Codec struct {
	data    []byte
	reading bool
	err     error
}

// Writer returns a codec that appends to data.
func Writer(data []byte) *Codec { return &Codec{data: data} }

// Reader returns a codec that reads data.
func Reader(data []byte) *Codec { return &Codec{data: data, reading: true} }

// Bytes returns what was written, or what is left to read.
func (c *Codec) Bytes() []byte { return c.data }

// Err returns the first fault.
func (c *Codec) Err() error { return c.err }

// Fail notes a fault in what was read.
func (c *Codec) Fail(err error) {
	if c.err == nil {
		c.err = err
	}
	c.data = nil
}

func (c *Codec) word(n uint64) uint64 {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, n)
		return n
	}
	n, size := binary.Uvarint(c.data)
	if size <= 0 {
		c.Fail(errors.New("it is cut short"))
		return 0
	}
	c.data = c.data[size:]
	return n
}

// Int codes a number from lo to hi.
func Int[T ~int | ~int8 | ~uint8 | ~int32 | ~int64](c *Codec, n *T, lo, hi T) {
	above := c.word(uint64(*n) - uint64(lo)) //nolint:gosec // wraps to the distance from lo
	if !c.reading {
		return
	}
	if above > uint64(hi)-uint64(lo) { //nolint:gosec // the same
		c.Fail(fmt.Errorf("a number is not from %d to %d", lo, hi))
		above = 0
	}
	*n = lo + T(above) //nolint:gosec // checked above
}

// Count codes numbers that are 0 or more.
func (c *Codec) Count(counts ...*int) {
	for _, n := range counts {
		Int(c, n, 0, math.MaxInt)
	}
}

// Bool codes flags.
func (c *Codec) Bool(flags ...*bool) {
	for _, flag := range flags {
		var n uint8
		if *flag {
			n = 1
		}
		if Int(c, &n, 0, 1); c.reading {
			*flag = n == 1
		}
	}
}

// Float codes numbers exactly. Round ones take a byte or three.
func (c *Codec) Float(numbers ...*float64) {
	for _, n := range numbers {
		value := math.Float64frombits(bits.ReverseBytes64(c.word(bits.ReverseBytes64(math.Float64bits(*n)))))
		if !c.reading {
			continue
		}
		if !(math.Abs(value) <= largest) {
			c.Fail(errors.New("a number is too large"))
			value = 0
		}
		*n = value
	}
}

// Vec codes vectors.
func (c *Codec) Vec(vectors ...*plane.Vec) {
	for _, v := range vectors {
		c.Float(&v.X, &v.Y)
	}
}

// Blob codes bytes. What is read shares the reader's data.
func (c *Codec) Blob(blob *[]byte) {
	size := c.length(len(*blob))
	if c.reading {
		*blob, c.data = c.data[:size:size], c.data[size:]
	} else {
		c.data = append(c.data, *blob...)
	}
}

// String codes text.
func (c *Codec) String(text *string) {
	blob := []byte(*text)
	if c.Blob(&blob); c.reading {
		*text = string(blob)
	}
}

// length codes how many items follow. Each takes a byte at least, which bounds what a reader allocates.
func (c *Codec) length(n int) int {
	if c.Count(&n); c.reading && n > len(c.data) {
		c.Fail(errors.New("it is cut short"))
		return 0
	}
	return n
}

// Slice codes a list, with each to code an item. Reading makes a new list.
func Slice[T any](c *Codec, list *[]T, each func(*T)) {
	n := c.length(len(*list))
	if !c.reading {
		for i := range *list {
			each(&(*list)[i])
		}
		return
	}
	*list = nil
	for i := 0; i < n && c.err == nil; i++ {
		*list = append(*list, *new(T))
		each(&(*list)[i])
	}
}

// Optional codes whether a value is other than zero, and so whether its fields follow.
func Optional[T comparable](c *Codec, value *T) bool {
	var zero T
	present := *value != zero
	if c.Bool(&present); c.reading && !present {
		*value = zero
	}
	return present
}
