package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/go-chi/chi/v5"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/static"
)

// folders are the first step of each kind's address. The client has a twin.
var folders = map[asset.Kind]string{
	asset.KindTree: "trees", asset.KindMachine: "machines", asset.KindBlackboard: "blackboards",
	asset.KindTypes: "types", asset.KindSettings: "settings", asset.KindScenario: "scenarios",
}

func (s *Server) pageRoutes(r chi.Router) {
	r.Get("/", func(w http.ResponseWriter, r *http.Request) {
		render(w, r, http.StatusOK, workbench(baseOf(r), "Library", s.workspace.Project().All()))
	})
	page := func(pattern, title string) {
		r.Get(pattern, func(w http.ResponseWriter, r *http.Request) {
			render(w, r, http.StatusOK, workbench(baseOf(r), title+refOf(r).Name, nil))
		})
	}
	// The page of a missing asset is served too, since it offers to make or restore it.
	for _, folder := range folders {
		page("/"+folder+"/{name}", "")
	}
	for path, title := range map[string]string{"/history": "History", "/tests": "Tests"} {
		page(path, title)
		page(path+"/*", title)
	}
	r.Get("/static/*", http.StripPrefix("/static/", static.Handler()).ServeHTTP)
	r.NotFound(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/api/") {
			writeError(w, http.StatusNotFound, fmt.Errorf("there is no route %q; assets are at /api/assets/KIND/NAME", r.URL.Path))
			return
		}
		render(w, r, http.StatusNotFound, notFound(baseOf(r)))
	})
}

func render(w http.ResponseWriter, r *http.Request, status int, page templ.Component) {
	templ.Handler(page, templ.WithStatus(status)).ServeHTTP(w, r)
}

// baseOf leads from a page up to the editor's root, wherever a proxy has put that.
func baseOf(r *http.Request) string {
	return "./" + strings.Repeat("../", strings.Count(r.URL.Path, "/")-1)
}

func linkTo(ref asset.Ref) string { return folders[ref.Kind] + "/" + url.PathEscape(ref.Name) }
