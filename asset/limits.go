package asset

// Format is the version of the file format that this package reads and writes.
const Format = 1

// Limits on what is read. Input past one is refused, naming it.
const (
	// MaxFileBytes is the size of one file.
	MaxFileBytes = 32 << 20
	// MaxItems is the length of one list: a tree's nodes, a blackboard's keys, a bundle's assets.
	MaxItems = 100_000

	maxValues     = 4_000_000 // JSON values in one file
	maxObjects    = 500_000   // nodes, decorators, keys and the like in one file
	maxNesting    = 100       // levels of JSON
	maxNameBytes  = 200       // leaves room for .KIND.json in a file name of 255 bytes
	maxCoordinate = 1_000_000_000
	maxHints      = 5   // each looks through every id
	maxProblems   = 100 // of each severity, for one file
)
