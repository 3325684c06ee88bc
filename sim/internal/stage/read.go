package stage

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/sim/internal/plane"
)

const (
	// maxSetupBytes bounds a set-up, and a group's body.
	maxSetupBytes = 4 << 20
	maxProblems   = 50
)

// Reader reads a world's part of a scenario, and collects what is wrong with it.
type Reader struct {
	Scenario *asset.Scenario
	Problems asset.Problems
}

// Fail notes an error in a field, such as "setup.doors[2].at".
func (r *Reader) Fail(field, format string, args ...any) {
	r.note(asset.Error, "bad-scenario", field, fmt.Sprintf(format, args...))
}

// Warn notes something that does not keep the scenario from running.
func (r *Reader) Warn(code, field, format string, args ...any) {
	r.note(asset.Warning, code, field, fmt.Sprintf(format, args...))
}

// Failed reports whether there has been an error.
func (r *Reader) Failed() bool { return r.Problems.Err() != nil }

func (r *Reader) note(severity asset.Severity, code, field, message string) {
	if len(r.Problems) < maxProblems || severity == asset.Error && !r.Failed() {
		r.Problems = append(r.Problems, asset.Problem{
			Severity: severity, Code: code, File: r.Scenario.File, Asset: r.Scenario.Ref(), Field: field, Message: message,
		})
	}
}

// Decode fills the struct that into points at, and leaves alone what the data
// does not mention. It reports whether that worked. An unknown field is a warning.
func (r *Reader) Decode(field string, data json.RawMessage, into any) bool {
	if len(data) == 0 {
		return true
	}
	if len(data) > maxSetupBytes {
		r.Fail(field, "this is %d bytes long, and the limit is %d", len(data), maxSetupBytes)
		return false
	}
	if err := json.Unmarshal(data, into); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			r.Fail(strings.TrimSuffix(field+"."+wrong.Field, "."), "this should be %s, not %s", inWords(wrong.Type), wrong.Value)
		} else {
			r.Fail(field, "%v", err)
		}
		return false
	}
	strict := json.NewDecoder(bytes.NewReader(data))
	strict.DisallowUnknownFields()
	if err := strict.Decode(into); err != nil {
		r.Warn("unknown-field", field, "this world does not use the %s; check its spelling", strings.TrimPrefix(err.Error(), "json: unknown "))
	}
	return true
}

// Range checks that a number is from lo to hi.
func (r *Reader) Range(field string, n, lo, hi float64) {
	if n < lo || n > hi {
		r.Fail(field, "this is %.12g, and must be from %.12g to the limit of %.12g", n, lo, hi)
	}
}

func inWords(t reflect.Type) string {
	if t == reflect.TypeFor[Point]() {
		return "a point, [x, y]"
	}
	switch t.Kind() {
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Float64:
		return "a number"
	case reflect.Int, reflect.Int64:
		return "a whole number"
	case reflect.Slice, reflect.Array:
		return "a list"
	default:
		return "an object"
	}
}

// Point is a place in a set-up, written [x, y].
type Point plane.Vec

// UnmarshalJSON also takes a vector's [x, y, z], and drops its height.
func (p *Point) UnmarshalJSON(data []byte) error {
	var numbers []float64
	if json.Unmarshal(data, &numbers) != nil || len(numbers) < 2 || len(numbers) > 3 {
		return &json.UnmarshalTypeError{Value: fmt.Sprintf("%.40s", data), Type: reflect.TypeFor[Point]()}
	}
	*p = Point{numbers[0], numbers[1]}
	return nil
}

func (p Point) String() string { return fmt.Sprintf("[%v, %v]", p.X, p.Y) }
