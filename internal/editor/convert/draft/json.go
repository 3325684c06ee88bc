package draft

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/espalier-bt/espalier/internal/text"
)

// maxJSONValues bounds the memory that decoding takes.
const maxJSONValues = 2_000_000

// Unmarshal decodes JSON, with errors that name the line and the cause.
func Unmarshal(source string, into any) error {
	values := 0
	for i := range len(source) {
		if c := source[i]; c == ',' || c == '{' || c == '[' {
			values++
		}
	}
	if values > maxJSONValues {
		return fmt.Errorf("the JSON holds more than the limit of %d values", maxJSONValues)
	}
	err := json.Unmarshal([]byte(source), into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line, column := text.Position([]byte(source), int(syntax.Offset)-1)
		return fmt.Errorf("line %d, column %d of the JSON: %w", line, column, err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		line, _ := text.Position([]byte(source), int(wrong.Offset)-1)
		return fmt.Errorf("line %d of the JSON: %q cannot be a JSON %s", line, wrong.Field, wrong.Value)
	}
	return err
}
