package web

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/go-chi/chi/v5"
	"golang.org/x/text/unicode/norm"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/edit"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/internal/workspace"
)

func (s *Server) assetRoutes(r chi.Router) {
	r.Get("/api/assets", s.listAssets)
	r.Get("/api/assets/{kind}/{name}", s.getAsset)
	r.Put("/api/assets/{kind}/{name}", s.putAsset)
	r.Delete("/api/assets/{kind}/{name}", s.deleteAsset)
	r.Get("/health", s.health)
}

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
		writeError(w, http.StatusRequestEntityTooLarge, fmt.Errorf("the file is larger than the limit of %d MiB", limit>>20))
	} else if err != nil {
		writeError(w, http.StatusBadRequest, fmt.Errorf("the request was cut short: %w", err))
	}
	return data, err == nil
}

// refOf reads a route's asset. macOS spells accents in the decomposed form.
func refOf(r *http.Request) asset.Ref {
	return asset.Ref{Kind: asset.Kind(chi.URLParam(r, "kind")), Name: norm.NFC.String(chi.URLParam(r, "name"))}
}

func (s *Server) listAssets(w http.ResponseWriter, _ *http.Request) {
	var refs []asset.Ref
	for _, a := range s.workspace.Project().All() {
		refs = append(refs, a.Ref())
	}
	writeValue(w, http.StatusOK, refs)
}

// find returns a route's asset, or answers that there is none.
func (s *Server) find(w http.ResponseWriter, r *http.Request) asset.Asset {
	ref := refOf(r)
	a := s.workspace.Project().Get(ref)
	if a == nil {
		writeError(w, http.StatusNotFound, fmt.Errorf("there is no %s called %q", ref.Kind, ref.Name))
	}
	return a
}

func (s *Server) getAsset(w http.ResponseWriter, r *http.Request) {
	if a := s.find(w, r); a != nil {
		writeJSON(w, http.StatusOK, asset.Marshal(a))
	}
}

func (s *Server) putAsset(w http.ResponseWriter, r *http.Request) {
	data, ok := readBody(w, r, asset.MaxFileBytes)
	if !ok {
		return
	}
	ref := refOf(r)
	assets, problems := asset.Parse(ref.FileName(), data)
	switch {
	case problems.Err() != nil:
		writeError(w, http.StatusBadRequest, problems.Err())
	case len(assets) != 1:
		writeError(w, http.StatusBadRequest, fmt.Errorf("send one asset, not a bundle of %d", len(assets)))
	case assets[0].Ref() != ref:
		writeError(w, http.StatusBadRequest, fmt.Errorf("the address says %s, but the file holds %s", ref, assets[0].Ref()))
	default:
		if err := s.workspace.Put("Saved over HTTP", assets[0]); err != nil {
			writeError(w, http.StatusConflict, err)
			return
		}
		writeJSON(w, http.StatusOK, asset.Marshal(assets[0]))
	}
}

func (s *Server) deleteAsset(w http.ResponseWriter, r *http.Request) {
	a := s.find(w, r)
	if a == nil {
		return
	}
	if err := s.workspace.Apply(workspace.Edit{Label: "Deleted over HTTP", Ops: []edit.Op{{Op: edit.Delete, Asset: a.Ref()}}}); err != nil {
		writeError(w, http.StatusConflict, err)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

func (s *Server) health(w http.ResponseWriter, _ *http.Request) {
	if err := s.workspace.Store().Health(); err != nil {
		writeError(w, http.StatusServiceUnavailable, err)
		return
	}
	s.mu.Lock()
	pages := len(s.conns)
	s.mu.Unlock()
	writeValue(w, http.StatusOK, map[string]any{"status": "ok", "assets": len(s.workspace.Project().All()), "pages": pages})
}
