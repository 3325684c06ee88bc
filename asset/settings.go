package asset

// Settings are named constants, which a parameter reads as {"setting": NAME}
// and an expression as settings.NAME. All of a project's settings assets share
// one namespace, and so do their variants.
type Settings struct {
	Header
	Settings []Key     `json:"settings"`
	Variants []Variant `json:"variants,omitempty"`
}

// Ref names the settings.
func (s *Settings) Ref() Ref { return Ref{KindSettings, s.Name} }

// Variant overrides some settings for the agents that use it.
type Variant struct {
	Name    string `json:"name"`
	Comment string `json:"comment,omitempty"`
	Values  Values `json:"values,omitempty"`
	Extra   Extra  `json:"-"`
}
