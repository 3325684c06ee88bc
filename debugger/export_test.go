package debugger

import (
	"bytes"
	"io"
)

// Records returns what a file's blocks hold, and FromRecords reads that, so that
// fuzzing gets past the checksums.
func Records(file []byte) ([]byte, error) {
	blocks, err := newBlockReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(blocks)
}

var FromRecords = readRecords
