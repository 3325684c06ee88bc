package asset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/espalier-bt/espalier/internal/text"
)

// open reports whether data is JSON within the limits, and makes it the decoder's text.
func (d *decoder) open(data []byte) bool {
	if len(data) > MaxFileBytes {
		d.problems = Problems{unreadable(d.file, text.TooLarge(MaxFileBytes))}
		return false
	}
	var err error
	d.data, err = text.Decode(data)
	switch {
	case err != nil || !utf8.Valid(d.data) || bytes.IndexByte(d.data, 0) >= 0:
		d.report(Error, firstBadByte(d.data), "encoding", "", "this is not UTF-8 text; save the file as UTF-8")
	case len(bytes.TrimSpace(d.data)) == 0:
		d.report(Error, 0, "syntax", "", "the file is empty")
	case !d.withinLimits():
	case !json.Valid(d.data):
		d.explainSyntax()
	}
	return d.errors == 0
}

func firstBadByte(data []byte) int {
	for at := 0; at < len(data); {
		r, size := utf8.DecodeRune(data[at:])
		if r == 0 || r == utf8.RuneError && size == 1 {
			return at
		}
		at += size
	}
	return 0
}

func (d *decoder) withinLimits() bool {
	at, err := text.AssetLimits.Check(d.data)
	if err != nil {
		d.report(Error, at, "limit", "", err.Error())
	}
	return err == nil
}

func (d *decoder) explainSyntax() {
	if at := bytes.Index(d.data, []byte("<<<<<<< ")); at >= 0 && bytes.Contains(d.data[at:], []byte("\n>>>>>>> ")) {
		d.report(Error, at, "git-conflict", "", "the file holds git's conflict markers; settle them, or merge it again with `espalier merge`")
		return
	}
	err := json.Unmarshal(d.data, new(struct{}))
	at, cause := 0, err.Error()
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at = max(0, int(syntax.Offset)-1)
	}
	switch r, _ := utf8.DecodeRune(d.data[at:]); {
	case strings.Contains(cause, "unexpected end"):
		cause = "it ends too early, as if it was cut short"
	case (r == '}' || r == ']') && bytes.HasSuffix(bytes.TrimSpace(d.data[:at]), []byte(",")):
		cause = fmt.Sprintf("remove the comma before %q", r)
	case at == len(d.data)-len(bytes.TrimLeft(d.data, " \t\r\n")) && (r == '<' || r == '%'):
		cause = "it looks like another tool's file, which `espalier convert` reads"
	case r == '/':
		cause = `it cannot hold comments; use a "comment" field`
	case r >= utf8.RuneSelf:
		cause = fmt.Sprintf("%q cannot stand here", r)
	}
	d.report(Error, at, "syntax", "", "this is not valid JSON: "+cause)
}
