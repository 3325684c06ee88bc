package runtime

import (
	"encoding/binary"
	"iter"
	"math"
	"strings"
)

// Lists are packed into strings, so that the world's string table holds them
// too, and equal lists have equal handles.
const (
	entityEnd = "\x00"
	vecBytes  = 24
)

// EntityList is an immutable list of entities. [Context.Entities] makes one.
type EntityList struct{ packed string }

// Len returns the number of entities.
func (l EntityList) Len() int { return strings.Count(l.packed, entityEnd) }

// All visits the entities in order.
func (l EntityList) All() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		for rest := l.packed; rest != ""; {
			var id string
			id, rest, _ = strings.Cut(rest, entityEnd)
			if !yield(Entity(id)) {
				return
			}
		}
	}
}

func (l EntityList) has(e Entity) bool {
	for id := range l.All() {
		if id == e {
			return true
		}
	}
	return false
}

// VecList is an immutable list of vectors. [Context.Vecs] makes one.
type VecList struct{ packed string }

// Len returns the number of vectors.
func (l VecList) Len() int { return len(l.packed) / vecBytes }

// At returns one vector.
func (l VecList) At(i int) Vec { return unpackVec([]byte(l.packed[i*vecBytes : (i+1)*vecBytes])) }

func packEntities(into []byte, ids []Entity) []byte {
	for _, id := range ids {
		into = append(append(into, strings.ReplaceAll(string(id), entityEnd, "")...), entityEnd...)
	}
	return into
}

func packVecs(into []byte, vecs ...Vec) []byte {
	for _, v := range vecs {
		for _, f := range [...]float64{v.X, v.Y, v.Z} {
			into = binary.LittleEndian.AppendUint64(into, math.Float64bits(f))
		}
	}
	return into
}

func unpackVec(b []byte) Vec {
	at := func(i int) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(b[i:])) }
	return Vec{at(0), at(8), at(16)}
}
