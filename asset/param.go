package asset

import (
	"bytes"
	"encoding/json"
	"errors"
)

// Params are a part's parameters, by name.
type Params map[string]Param

// Param is a constant, a key, an expression or a setting. One field is set.
type Param struct {
	Value   json.RawMessage
	Key     string
	Expr    string
	Setting string
}

// Constant makes a parameter of a value. One that JSON cannot hold becomes null.
func Constant(value any) Param {
	raw, err := json.Marshal(value)
	if err != nil {
		raw = json.RawMessage("null")
	}
	return Param{Value: raw}
}

// IsConstant reports whether the parameter is a constant.
func (p Param) IsConstant() bool { return p.Value != nil }

// Text returns the parameter's value if it is a constant string.
func (p Param) Text() (string, bool) {
	if !bytes.HasPrefix(p.Value, []byte(`"`)) {
		return "", false
	}
	if inner, closed := bytes.CutSuffix(p.Value[1:], []byte(`"`)); closed && bytes.IndexByte(inner, '\\') < 0 {
		return string(inner), true
	}
	var text string
	if json.Unmarshal(p.Value, &text) != nil {
		return "", false
	}
	return text, true
}

// MarshalJSON writes the file form.
func (p Param) MarshalJSON() ([]byte, error) {
	switch {
	case bytes.HasPrefix(p.Value, []byte("{")):
		return json.Marshal(map[string]json.RawMessage{"value": p.Value})
	case p.Value != nil:
		return p.Value, nil
	case p.Key != "":
		return json.Marshal(map[string]string{"key": p.Key})
	case p.Setting != "":
		return json.Marshal(map[string]string{"setting": p.Setting})
	}
	return json.Marshal(map[string]string{"expr": p.Expr})
}

// UnmarshalJSON reads the file form.
func (p *Param) UnmarshalJSON(data []byte) error {
	*p = Param{}
	if !bytes.HasPrefix(data, []byte("{")) {
		p.Value = bytes.Clone(data)
		return nil
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	if len(fields) == 1 {
		if p.Value = fields["value"]; p.Value != nil {
			return nil
		}
		for name, into := range map[string]*string{"key": &p.Key, "expr": &p.Expr, "setting": &p.Setting} {
			if raw, ok := fields[name]; ok {
				return json.Unmarshal(raw, into)
			}
		}
	}
	return errors.New(`a parameter is a constant, {"key": …}, {"expr": …}, {"setting": …} or {"value": …}`)
}
