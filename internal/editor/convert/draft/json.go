package draft

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/espalier-bt/espalier/internal/text"
)

// jsonLimits bound the memory that decoding takes. A level of nodes is two of JSON.
var jsonLimits = text.Limits{Depth: 5 * MaxDepth, Values: 2_000_000, Items: 2 * MaxParts, Objects: 4 * MaxParts}

// Unmarshal decodes JSON, with errors that name the line and the cause.
func Unmarshal(source string, into any) error {
	data := []byte(source)
	if _, err := jsonLimits.Check(data); err != nil {
		return err
	}
	err := json.Unmarshal(data, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line, column := text.Position(data, int(syntax.Offset)-1)
		return fmt.Errorf("line %d, column %d of the JSON: %w", line, column, err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		line, _ := text.Position(data, int(wrong.Offset)-1)
		return fmt.Errorf("line %d of the JSON: %w", line, WrongType(err))
	}
	return err
}

// WrongType says without Go's names that a field has the wrong type. Other errors are returned as they are.
func WrongType(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%q cannot be a JSON %s", wrong.Field, wrong.Value)
	}
	return err
}
