package debugger

import (
	"io"

	"github.com/espalier-bt/espalier/runtime"
)

// Trace writes the text trace of all that the recording holds.
func (r *Recording) Trace(out io.Writer) error {
	v := r.pin()
	defer r.unpin()
	tracer := runtime.NewTracer(out)
	for i := 0; i < v.count() && tracer.Err() == nil; i++ {
		p := v.piece(i)
		for id, program := range p.programs {
			tracer.Know(id, program.Outline)
		}
		tracer.Write(&p.key)
		for b := range p.batches(p.first, never) {
			tracer.Write(b)
		}
	}
	return tracer.Err()
}
