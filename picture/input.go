package picture

// Control says how a designer can take an agent over in the World panel.
type Control string

// The ways to take an agent over.
const (
	// Walk is by dragging, or with the arrow keys: see [Input.To] and [Input.Move].
	Walk Control = "walk"
	// Drive is with a car's controls, on the keyboard.
	Drive Control = "drive"
)

// Input is what a designer does with an agent. It holds until the next one.
// It travels as the input of a cue, so it is recorded and played again.
type Input struct {
	// Release hands the agent back to its tree.
	Release bool `json:"release,omitempty"`
	// To is where a walker is dragged.
	To *Point `json:"to,omitempty"`
	// Move is the direction in which a walker is steered.
	Move *Point `json:"move,omitempty"`
	// Noise makes a walker stamp its feet, once.
	Noise bool `json:"noise,omitempty"`
	// Steer runs from -1, left, to 1, right. Throttle and Brake run from 0 to 1.
	Steer    float64 `json:"steer,omitempty"`
	Throttle float64 `json:"throttle,omitempty"`
	Brake    float64 `json:"brake,omitempty"`
	Drift    bool    `json:"drift,omitempty"`
	Nitro    bool    `json:"nitro,omitempty"`
}
