package runtime

// Limits, each far above real use. Past one, the error names it.
const (
	// MaxParts bounds a program, with its subtrees and machines put in place.
	MaxParts = 100_000
	// MaxDepth bounds the nesting of nodes and states, across subtrees.
	MaxDepth = 1000
	// MaxKeys bounds a program's keys, its subtrees' inputs and outputs included.
	MaxKeys = 10_000
	// MaxExpressionBytes bounds the text of an expression.
	MaxExpressionBytes = 4096
	// MaxValueBytes bounds a text or a list that is made during a run.
	MaxValueBytes = 1 << 20
	// MaxAgents bounds the agents of a world.
	MaxAgents = 1_000_000
	// MaxAgentBytes bounds the blocks of all of a world's agents together.
	MaxAgentBytes = 4 << 30
)
