// Package plane is the geometry that the flat worlds share.
package plane

import "math"

// Vec is a point or a direction, in metres.
type Vec struct{ X, Y float64 }

// Heading returns the unit vector at an angle.
func Heading(angle float64) Vec {
	sin, cos := math.Sincos(angle)
	return Vec{cos, sin}
}

// Add returns v + o.
func (v Vec) Add(o Vec) Vec { return Vec{v.X + o.X, v.Y + o.Y} }

// Sub returns v - o.
func (v Vec) Sub(o Vec) Vec { return Vec{v.X - o.X, v.Y - o.Y} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{v.X * k, v.Y * k} }

// Dot returns the dot product.
func (v Vec) Dot(o Vec) float64 { return v.X*o.X + v.Y*o.Y }

// Len returns the length.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance to o.
func (v Vec) Dist(o Vec) float64 { return v.Sub(o).Len() }

// Angle returns the angle from the x axis.
func (v Vec) Angle() float64 { return math.Atan2(v.Y, v.X) }

// Side returns v turned a quarter turn towards the y axis.
func (v Vec) Side() Vec { return Vec{-v.Y, v.X} }

// Unit returns v at length 1, or zero if it has no direction.
func (v Vec) Unit() Vec {
	if length := v.Len(); length > 1e-9 && !math.IsInf(length, 0) {
		return v.Scale(1 / length)
	}
	return Vec{}
}

// Limit shortens v to at most the given length.
func (v Vec) Limit(length float64) Vec {
	if v.Dot(v) > length*length {
		return v.Unit().Scale(length)
	}
	return v
}

// Turn returns the shortest signed angle from one heading to another.
func Turn(from, to float64) float64 {
	if math.Abs(to-from) <= math.Pi {
		return to - from // Remainder would give the same, but slowly.
	}
	return math.Remainder(to-from, 2*math.Pi)
}

// Radians converts from degrees.
func Radians(degrees float64) float64 { return degrees * math.Pi / 180 }

// Clamp keeps n between lo and hi.
func Clamp(n, lo, hi float64) float64 { return max(lo, min(hi, n)) }

// Flatten returns points as x, y, x, y and so on, as a picture's shapes take them.
func Flatten(points ...Vec) []float64 {
	flat := make([]float64, 0, 2*len(points))
	for _, p := range points {
		flat = append(flat, p.X, p.Y)
	}
	return flat
}
