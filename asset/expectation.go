package asset

// Expectation is something that must be true of a scenario's run.
type Expectation struct {
	ID      string `json:"id"`
	Comment string `json:"comment,omitempty"`
	// Type is "entered", "never", "order", "result", "always", "eventually" or "figure".
	Type string `json:"type"`
	// Agent is the one agent meant. When it is nil, Who is "all" (the default) or "any".
	Agent *int   `json:"agent,omitempty"`
	Who   string `json:"who,omitempty"`
	// Parts are the nodes or states meant: several for "order", else one.
	Parts []PartRef `json:"parts,omitempty"`
	// Within is a time limit in seconds from the start; 0 is the whole run.
	Within float64  `json:"within,omitempty"`
	Result string   `json:"result,omitempty"`
	Expr   string   `json:"expr,omitempty"`
	Figure string   `json:"figure,omitempty"`
	Min    *float64 `json:"min,omitempty"`
	Max    *float64 `json:"max,omitempty"`
	Extra  Extra    `json:"-"`
}

// PartRef names a part of a tree or a machine, wherever that asset is used.
type PartRef struct {
	Kind Kind   `json:"kind"`
	Name string `json:"name"`
	ID   string `json:"id"`
}
