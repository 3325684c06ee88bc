package web

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/go-chi/chi/v5/middleware"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; " +
	"font-src 'self'; connect-src 'self'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"

const cookieLifetime = 30 * 24 * time.Hour

func secureHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentPolicy)
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Cache-Control", "no-cache")
		next.ServeHTTP(w, r)
	})
}

// logRequests leaves out the query and the headers, where a token may be.
func (s *Server) logRequests(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, watched := time.Now(), middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		next.ServeHTTP(watched, r)
		s.log.Debug("request", "method", r.Method, "path", r.URL.Path, "status", watched.Status(),
			"bytes", watched.BytesWritten(), "took", time.Since(began), "from", r.RemoteAddr)
	})
}

func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case s.options.Token == "" && !isLocal(r):
			s.refuse(w, r, http.StatusForbidden, "Only this machine can connect, as localhost or 127.0.0.1. "+
				"To serve other machines, or through a proxy, start Espalier with a token.")
		case !isSameOrigin(r):
			s.refuse(w, r, http.StatusForbidden, "A page of another site cannot use this server.")
		case s.options.Token == "" || s.admit(w, r):
			next.ServeHTTP(w, r)
		}
	})
}

func (s *Server) refuse(w http.ResponseWriter, r *http.Request, status int, why string) {
	s.log.Warn("refused a request", "status", status, "host", r.Host, "path", r.URL.Path, "from", r.RemoteAddr)
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", `Bearer realm="Espalier"`)
	}
	http.Error(w, why, status)
}

// IsLoopback reports whether a host, with or without a port, can only be this machine.
func IsLoopback(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	address, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

var forwardedFrom = regexp.MustCompile(`(?i)\b(?:for|host)="?([^";,]*)`)

// isLocal checks the Host too, since another site's name can be made to resolve
// to this machine, and looks for a proxy, since that can bring anyone here.
func isLocal(r *http.Request) bool {
	if !IsLoopback(r.RemoteAddr) || !IsLoopback(r.Host) {
		return false
	}
	origins := slices.Concat(r.Header.Values("X-Forwarded-For"), r.Header.Values("X-Forwarded-Host"), r.Header.Values("X-Real-IP"))
	for _, match := range forwardedFrom.FindAllStringSubmatch(strings.Join(r.Header.Values("Forwarded"), ","), -1) {
		origins = append(origins, match[1])
	}
	for _, header := range origins {
		for from := range strings.SplitSeq(header, ",") {
			if !IsLoopback(strings.TrimSpace(from)) {
				return false
			}
		}
	}
	return true
}

// isSameOrigin lets another site link to a page, and do nothing else.
func isSameOrigin(r *http.Request) bool {
	site, origin := r.Header.Get("Sec-Fetch-Site"), r.Header.Get("Origin")
	if origin == "" {
		return site == "" || site == "none" || site == "same-origin" || isNavigation(r)
	}
	from, err := url.Parse(origin)
	if err != nil || from.Host == "" {
		return false
	}
	// A page cannot forge these headers: it would have to ask first, and is never allowed.
	forwarded, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Host"), ",")
	return site == "same-origin" || strings.EqualFold(from.Host, r.Host) || strings.EqualFold(from.Host, forwarded)
}

func isNavigation(r *http.Request) bool {
	return r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Mode") == "navigate"
}

// admit reports whether the request carries the token, and answers it if not.
// A page that is opened with ?token= trades it for a cookie, out of the address bar.
func (s *Server) admit(w http.ResponseWriter, r *http.Request) bool {
	cookie := s.cookie(r)
	for _, sent := range r.CookiesNamed(cookie.Name) {
		if sameSecret(sent.Value, cookie.Value) && !r.URL.Query().Has("token") {
			return true
		}
	}
	query := r.URL.Query()
	scheme, bearer, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		bearer = ""
	}
	if !sameSecret(cmp.Or(query.Get("token"), bearer), s.options.Token) {
		s.refuse(w, r, http.StatusUnauthorized, "This Espalier needs its token. Open the link that it printed when it started, which ends in ?token=…")
		return false
	}
	if !query.Has("token") {
		return true
	}
	http.SetCookie(w, cookie)
	if !strings.Contains(r.Header.Get("Accept"), "text/html") {
		return true
	}
	query.Del("token")
	_, last := path.Split(r.URL.Path)
	redirect(w, url.PathEscape(last), query.Encode())
	return false
}

// cookie is named after the token, because servers on different ports share their cookies.
func (s *Server) cookie(r *http.Request) *http.Cookie {
	sum := sha256.Sum256([]byte("espalier cookie " + s.options.Token))
	return &http.Cookie{
		Name: "espalier-" + hex.EncodeToString(sum[:2]), Value: hex.EncodeToString(sum[2:]),
		Path: "/", MaxAge: int(cookieLifetime.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https",
	}
}

func sameSecret(a, b string) bool {
	x, y := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(x[:], y[:]) == 1
}
