package web

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/text"
	"github.com/espalier-bt/espalier/internal/wire"
)

func writeJSON(w http.ResponseWriter, status int, data []byte) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(data) // the caller has gone
}

func writeValue(w http.ResponseWriter, status int, value any) {
	data, err := wire.Encode(value)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	writeJSON(w, status, append(data, '\n'))
}

// writeError answers {"error": …}, with the status given unless the trouble is the server's.
func writeError(w http.ResponseWriter, status int, err error) {
	if isPassing(err) {
		status = http.StatusServiceUnavailable
	}
	problems, _ := errors.AsType[asset.Problems](err)
	writeValue(w, status, struct {
		Error    string         `json:"error"`
		Problems asset.Problems `json:"problems,omitempty"`
	}{err.Error(), problems})
}

// readBody reads a request's body, or answers that it is past the limit. A stated length is refused unread.
func readBody(w http.ResponseWriter, r *http.Request, limit int64) ([]byte, bool) {
	var data []byte
	err := error(&http.MaxBytesError{Limit: limit})
	if r.ContentLength <= limit {
		data, err = readSpooled(http.MaxBytesReader(w, r.Body, limit))
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		writeError(w, http.StatusRequestEntityTooLarge, text.TooLarge(limit))
	} else if err != nil {
		writeError(w, http.StatusBadRequest, fmt.Errorf("the request was cut short: %w", err))
	}
	return data, err == nil
}
