package draft

import "fmt"

// The limits of one import.
const (
	// MaxBytes is the size of a file together with all that it includes.
	MaxBytes = 16 << 20
	// MaxParts counts nodes and decorators, in all trees.
	MaxParts = 50_000
	// MaxDepth is how deeply nodes may be nested.
	MaxDepth = 200
	// MaxTrees counts the trees, included ones too.
	MaxTrees = 2_000
	// MaxFiles counts the files, included ones too.
	MaxFiles = 1_000
	// MaxParams counts the parameters of one node, one type or one tree.
	MaxParams = 500
)

// The errors for input that is past a limit.
var (
	ErrTooLarge      = fmt.Errorf("larger than the limit of %d MiB for one import", MaxBytes>>20)
	ErrTooManyParts  = fmt.Errorf("more nodes than the limit of %d for one import", MaxParts)
	ErrTooDeep       = fmt.Errorf("nodes are nested deeper than the limit of %d", MaxDepth)
	ErrTooManyFiles  = fmt.Errorf("more files than the limit of %d for one import", MaxFiles)
	ErrTooManyParams = fmt.Errorf("more ports or properties than the limit of %d for one node, type or tree", MaxParams)
	ErrTooManyTrees  = fmt.Errorf("more trees than the limit of %d for one import", MaxTrees)
)
