package web

import (
	"bytes"
	"io"
	"os"
)

// spoolAboveBytes is how much of a message is held in memory before its end has been seen.
const spoolAboveBytes = 1 << 20

// readSpooled reads all of a limited reader. What is long waits in a temporary
// file, so a message that comes in pieces and passes its limit costs little memory.
func readSpooled(r io.Reader) ([]byte, error) {
	head, err := io.ReadAll(io.LimitReader(r, spoolAboveBytes))
	if err != nil || len(head) < spoolAboveBytes {
		return head, err
	}
	var rest spool
	if file, err := os.CreateTemp("", "espalier-message-*"); err == nil {
		rest.file = file
		defer os.Remove(file.Name())
		defer file.Close()
	}
	if _, err := io.Copy(&rest, r); err != nil {
		return nil, err
	}
	data := make([]byte, len(head)+rest.inFile+rest.overflow.Len())
	n := copy(data, head)
	copy(data[n+rest.inFile:], rest.overflow.Bytes())
	if rest.inFile > 0 {
		if _, err := rest.file.ReadAt(data[n:n+rest.inFile], 0); err != nil {
			return nil, err
		}
	}
	return data, nil
}

// spool goes on in memory when the disk is full, so that the page is told of that and not cut off.
type spool struct {
	file     *os.File
	inFile   int
	overflow bytes.Buffer
}

func (s *spool) Write(data []byte) (int, error) {
	written := 0
	if s.file != nil && s.overflow.Len() == 0 {
		written, _ = s.file.Write(data)
		s.inFile += written
	}
	s.overflow.Write(data[written:])
	return len(data), nil
}
