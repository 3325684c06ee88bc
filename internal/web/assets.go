package web

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"
	"golang.org/x/text/unicode/norm"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/edit"
	"github.com/espalier-bt/espalier/internal/workspace"
)

func (s *Server) assetRoutes(r chi.Router) {
	r.Get("/api/assets", s.listAssets)
	r.Get("/api/assets/{kind}/{name}", s.getAsset)
	r.Put("/api/assets/{kind}/{name}", s.putAsset)
	r.Delete("/api/assets/{kind}/{name}", s.deleteAsset)
	r.Get("/health", s.health)
	r.MethodNotAllowed(func(w http.ResponseWriter, request *http.Request) {
		for _, method := range []string{http.MethodGet, http.MethodPut, http.MethodPost, http.MethodDelete} {
			if r.Match(chi.NewRouteContext(), method, request.URL.Path) {
				w.Header().Add("Allow", method)
			}
		}
		writeError(w, http.StatusMethodNotAllowed, fmt.Errorf("this route takes %s, not %s", strings.Join(w.Header().Values("Allow"), " or "), request.Method))
	})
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
