package picture

// Picture is what moves in a world, at one moment. It is drawn over the
// scenery: things, then the overlay, the crowd and the bodies.
type Picture struct {
	// Things belong to no agent: doors, items, bottles.
	Things []Shape `json:"things,omitempty"`
	Bodies []Body  `json:"bodies,omitempty"`
	// Overlay is what the selected agent senses and intends.
	Overlay []Shape `json:"overlay,omitempty"`
	// Crowd stands for the agents that [Picture.Fit] had no room for.
	Crowd *Crowd `json:"crowd,omitempty"`
}

// Body is how one agent looks.
type Body struct {
	Agent   int     `json:"agent"`
	Control Control `json:"control,omitempty"`
	// Held is true while a designer has taken the agent over.
	Held bool `json:"held,omitempty"`
	// Shape is what is clicked, followed and named.
	Shape Shape `json:"shape"`
	// Extras are drawn under it: shots, skid marks, flames.
	Extras []Shape `json:"extras,omitempty"`
}

// Canvas collects a picture. It keeps the slices that it is given.
type Canvas struct {
	selected int
	picture  Picture
}

// NewCanvas starts a picture with the overlay of one agent, or of none for -1.
func NewCanvas(selected int) *Canvas { return &Canvas{selected: selected} }

// Selected returns the agent whose overlay is wanted, or -1.
func (c *Canvas) Selected() int { return c.selected }

// Thing adds shapes that belong to no agent.
func (c *Canvas) Thing(shapes ...Shape) { c.picture.Things = append(c.picture.Things, shapes...) }

// Body adds an agent.
func (c *Canvas) Body(body Body) { c.picture.Bodies = append(c.picture.Bodies, body) }

// Overlay adds shapes that show what the selected agent senses and intends.
func (c *Canvas) Overlay(shapes ...Shape) { c.picture.Overlay = append(c.picture.Overlay, shapes...) }

// Picture returns all that was drawn. [Picture.Fit] cuts it down for a browser.
func (c *Canvas) Picture() Picture { return c.picture }
