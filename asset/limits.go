package asset

// Format is the version of the file format that this package reads and writes.
const Format = 1

// Limits on what is read. Input past one is refused, naming it.
const (
	// MaxFileBytes is the size of one file.
	MaxFileBytes = 32 << 20

	maxNameBytes  = 200 // leaves room for .KIND.json in a file name of 255 bytes
	maxCoordinate = 1_000_000_000
	maxHints      = 5   // each looks through every id
	maxProblems   = 100 // of each severity, for one file
)
