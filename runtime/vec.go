package runtime

import "math"

// Vec is a point or a direction.
type Vec struct{ X, Y, Z float64 }

// NoVec returns the value of a vector key that is unset.
func NoVec() Vec { return Vec{X: math.NaN()} }

// IsSet reports whether v has a value.
func (v Vec) IsSet() bool { return !math.IsNaN(v.X) }

// Add returns v + o.
func (v Vec) Add(o Vec) Vec { return Vec{v.X + o.X, v.Y + o.Y, v.Z + o.Z} }

// Sub returns v - o.
func (v Vec) Sub(o Vec) Vec { return Vec{v.X - o.X, v.Y - o.Y, v.Z - o.Z} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{v.X * k, v.Y * k, v.Z * k} }

// Dot returns the dot product. The conversions keep processors from fusing the
// operations, which would round differently.
func (v Vec) Dot(o Vec) float64 { return float64(v.X*o.X) + float64(v.Y*o.Y) + float64(v.Z*o.Z) }

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

func (v Vec) finite() bool { return finite(v.X) && finite(v.Y) && finite(v.Z) }

func (v Vec) equal(o Vec) bool { return v == o || !v.IsSet() && !o.IsSet() }

func finite(f float64) bool { return math.Abs(f) <= math.MaxFloat64 }

// Entity is the id of an agent or of something else in the world. Empty is unset.
type Entity string
