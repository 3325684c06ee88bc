// Package web serves a workspace to browsers: pages, the HTTP API and the
// websocket. It holds no rule of the editor's. Each area has a file that
// registers its methods.
package web

//go:generate go tool templ generate -log-level error

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"strings"
	"sync"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"github.com/espalier-bt/espalier/internal/playback"
	"github.com/espalier-bt/espalier/internal/workspace"
)

// Options say where the editor is mounted, and who may reach it.
type Options struct {
	// Prefix is the path under which requests arrive, such as "/ai". It is not
	// needed when a proxy or [http.StripPrefix] has taken it off.
	Prefix string
	// Token, if given, guards every route. Without one, only this machine is served.
	Token string
	// Logger is silent if nil.
	Logger *slog.Logger
}

// Server is the editor as an [http.Handler]. All its URLs are relative, so it works under any path.
type Server struct {
	workspace *workspace.Workspace
	playback  *playback.Manager
	options   Options
	log       *slog.Logger
	handler   http.Handler
	methods   map[string]method
	// onClose is run by Close, once no connection is left.
	onClose []func()

	mu     sync.Mutex
	conns  map[*conn]struct{}
	closed bool
	active sync.WaitGroup
}

// New makes a server. Close it before the workspace.
func New(w *workspace.Workspace, options Options) *Server {
	options.Prefix = strings.TrimSuffix("/"+strings.Trim(options.Prefix, "/"), "/")
	s := &Server{
		workspace: w, options: options, log: cmp.Or(options.Logger, slog.New(slog.DiscardHandler)),
		methods: map[string]method{}, conns: map[*conn]struct{}{},
	}
	routes := chi.NewRouter()
	routes.Use(s.logRequests, secureHeaders, s.guard, middleware.GetHead)
	routes.Get("/ws", s.serveSocket)
	s.pageRoutes(routes)
	s.assetRoutes(routes)
	s.recordingRoutes(routes)

	s.projectMethods()
	s.historyMethods()
	s.playbackMethods()
	s.forkMethods()
	s.worldMethods()
	s.convertMethods()
	s.refactorMethods()
	s.testMethods()

	s.handler = routes
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	rest, mounted := strings.CutPrefix(r.URL.Path, s.options.Prefix)
	if !mounted || rest != "" && rest[0] != '/' {
		rest = r.URL.Path
	}
	// Relative URLs need the slash.
	if rest == "" {
		path, _, _ := strings.Cut(r.RequestURI, "?")
		redirect(w, path[strings.LastIndex(path, "/")+1:]+"/", r.URL.RawQuery)
		return
	}
	// A game may use chi too, and its routing must not be taken for ours.
	r = r.Clone(context.WithValue(r.Context(), chi.RouteCtxKey, nil))
	r.URL.Path, r.URL.RawPath = "/"+strings.TrimPrefix(rest, "/"), ""
	s.handler.ServeHTTP(w, r)
}

// Close ends every connection, and waits for their calls to return.
func (s *Server) Close() {
	s.mu.Lock()
	wasClosed := s.closed
	s.closed = true
	for c := range s.conns {
		c.cancel()
	}
	s.mu.Unlock()
	s.active.Wait()
	if !wasClosed {
		for _, finish := range s.onClose {
			finish()
		}
	}
}

// redirect sends the browser to an address relative to the one that it asked
// for. [http.Redirect] would make it absolute, without a proxy's prefix.
func redirect(w http.ResponseWriter, to, query string) {
	if query != "" {
		to += "?" + query
	}
	w.Header().Set("Location", "./"+to)
	w.WriteHeader(http.StatusSeeOther)
}
