package web

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"
	"go.uber.org/goleak"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/assettest"
	"github.com/espalier-bt/espalier/internal/wire/wiretest"
	"github.com/espalier-bt/espalier/internal/workspace"
	"github.com/espalier-bt/espalier/sim"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const smallTree = `{'kind':'tree','name':'main','nodes':[
	{'id':'root','type':'Root','x':0,'y':0},
	{'id':'top','type':'Sequence','parent':'root','x':0,'y':100},
	{'id':'wait','type':'Wait','parent':'top','x':0,'y':200}]}`

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// newServer serves a new database that holds the assets given, or else one small tree.
func newServer(tb testing.TB, options Options, assets ...asset.Asset) *Server {
	tb.Helper()
	if assets == nil {
		assets = assettest.Project(tb, smallTree).All()
	}
	w, err := workspace.Open(workspace.Options{DB: filepath.Join(tb.TempDir(), "test.db"), Library: sim.Library(), Examples: assets})
	must(tb, err)
	s := New(w, options)
	tb.Cleanup(func() {
		s.Close()
		must(tb, w.Close())
	})
	return s
}

func listen(tb testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	tb.Cleanup(server.Close)
	return server.URL
}

// ask makes a request as if from this machine. Headers come in pairs; Host and From stand for the connection's ends.
func ask(s http.Handler, method, path, body string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, path, strings.NewReader(strings.ReplaceAll(body, "'", `"`)))
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host, r.RemoteAddr = cmp.Or(r.Header.Get("Host"), "localhost:7357"), cmp.Or(r.Header.Get("From"), "127.0.0.1:50000")
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

func TestAssetRoutes(t *testing.T) {
	s := newServer(t, Options{})
	for _, c := range []struct {
		method, path, body string
		status             int
		words              string
	}{
		{"GET", "/api/assets", "", 200, `[{"kind":"tree","name":"main"}]`},
		{"GET", "/api/assets/tree/main", "", 200, `"id": "wait"`},
		{"GET", "/api/assets/tree/other", "", 404, "no tree called"},
		{"PUT", "/api/assets/tree/%E5%AE%88%25", `{'kind':'tree','name':'守%','nodes':[{'id':'a','type':'no.Such','parent':'a'}]}`, 200, "no.Such"},
		{"GET", "/api/assets/tree/%e5%ae%88%25", "", 200, "no.Such"},
		{"PUT", "/api/assets/tree/main", `{'kind':'tree',`, 400, "not valid JSON"},
		{"PUT", "/api/assets/tree/main", `{'format':2,'kind':'tree','name':'main'}`, 400, "upgrade"},
		{"PUT", "/api/assets/tree/main", `{'kind':'tree','name':'other'}`, 400, "the address says"},
		{"PUT", "/api/assets/tree/MAIN", `{'kind':'tree','name':'MAIN'}`, 409, "more than case"},
		{"GET", "/api/assets/tree/main", "", 200, `"id": "wait"`},
		{"DELETE", "/api/assets/tree/main", "", 204, ""},
		{"GET", "/health", "", 200, `"assets":1`},
		{"GET", "/trees/%3Cb%3E&", "", 200, "<title>&lt;b&gt;&amp; ·"},
		{"GET", "/static/static.go", "", 404, ""},
		{"GET", "/nowhere", "", 404, "no such page"},
	} {
		if got := ask(s, c.method, c.path, c.body); got.Code != c.status || !strings.Contains(got.Body.String(), c.words) {
			t.Errorf("%s %s gave %d %s", c.method, c.path, got.Code, got.Body)
		}
	}
}

type untouchable struct{ *testing.T }

func (u untouchable) Read([]byte) (int, error) {
	u.Error("the body was read")
	return 0, io.EOF
}

func TestAnOversizedFileIsRefusedUnread(t *testing.T) {
	r, w := httptest.NewRequest("PUT", "http://localhost/api/assets/tree/main", untouchable{t}), httptest.NewRecorder()
	r.RemoteAddr, r.ContentLength = "127.0.0.1:1", asset.MaxFileBytes+1
	if newServer(t, Options{}).ServeHTTP(w, r); w.Code != http.StatusRequestEntityTooLarge || !strings.Contains(w.Body.String(), "32 MiB") {
		t.Errorf("got %d %s", w.Code, w.Body)
	}
}

func TestOnlyThisMachinesOwnPagesAreServed(t *testing.T) {
	s := newServer(t, Options{})
	for _, headers := range [][]string{
		{"Host", "rebound.example:7357"},
		{"Host", "localhost.example"},
		{"From", "192.0.2.7:1"},
		{"X-Forwarded-For", "192.0.2.7"},
		{"X-Real-IP", "192.0.2.7"},
		{"Forwarded", `for="[::1]:80", For=192.0.2.7;proto=https`},
		{"Origin", "https://other.example"},
		{"Origin", "http://localhost:9999"},
		{"Origin", "null"},
		{"Origin", "https://other.example", "X-Forwarded-Host", "other.example"},
		{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Mode", "no-cors"},
	} {
		for _, path := range []string{"/", "/api/assets", "/ws", "/static/icon.svg"} {
			if got := ask(s, "GET", path, "", headers...); got.Code != http.StatusForbidden {
				t.Errorf("%s with %q gave %d", path, headers, got.Code)
			}
		}
	}
	for _, headers := range [][]string{
		{"Host", "[::1]:7357", "From", "[::1]:1"},
		{"Origin", "http://localhost:7357"},
		{"Forwarded", `for="[::1]:80";proto=https;host=localhost`},
		{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Mode", "navigate"},
	} {
		got := ask(s, "GET", "/", "", headers...)
		if policy := got.Header().Get("Content-Security-Policy"); got.Code != http.StatusOK || !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%q gave %d, with the policy %q", headers, got.Code, policy)
		}
	}
}

func TestATokenGuardsEveryRouteAndStaysOutOfTheLog(t *testing.T) {
	var log bytes.Buffer
	s := newServer(t, Options{Token: "sesame", Logger: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))})
	must(t, chi.Walk(s.handler.(chi.Routes), func(method, route string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		for _, path := range []string{route, route + "?token=", route + "?token=sesame2"} {
			if got := ask(s, method, path, ""); got.Code != http.StatusUnauthorized {
				return fmt.Errorf("%s %s gave %d", method, path, got.Code)
			}
		}
		return nil
	}))
	elsewhere := []string{"Host", "studio.example", "From", "192.0.2.7:1"}
	for _, c := range []struct {
		path    string
		headers []string
		status  int
	}{
		{"/api/assets?token=sesame", nil, 200},
		{"/api/assets", []string{"Authorization", "bearer sesame"}, 200},
		{"/api/assets", []string{"Authorization", "Bearer sesame", "Origin", "https://other.example"}, 403},
	} {
		if got := ask(s, "GET", c.path, "", append(c.headers, elsewhere...)...); got.Code != c.status {
			t.Errorf("%s with %q gave %d", c.path, c.headers, got.Code)
		}
	}
	if !strings.Contains(log.String(), "path=/api/assets") || strings.Contains(log.String(), "sesame") {
		t.Errorf("the log is:\n%s", &log)
	}
}

func TestItWorksUnderAnyPath(t *testing.T) {
	for name, mount := range map[string]func(*testing.T) http.Handler{
		"a prefix": func(t *testing.T) http.Handler { return newServer(t, Options{Token: "sesame", Prefix: "/tools/ai/"}) },
		"a game's router": func(t *testing.T) http.Handler {
			game := chi.NewRouter()
			game.Mount("/tools/ai", http.StripPrefix("/tools/ai", newServer(t, Options{Token: "sesame"})))
			return game
		},
		"a proxy that changes the host": func(t *testing.T) http.Handler {
			target, _ := url.Parse(listen(t, newServer(t, Options{Token: "sesame"})))
			return http.StripPrefix("/tools/ai", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
				r.SetURL(target)
				r.SetXForwarded()
			}})
		},
	} {
		t.Run(name, func(t *testing.T) {
			origin := listen(t, mount(t))
			jar, _ := cookiejar.New(nil)
			get := func(address string) (*url.URL, string) {
				r, _ := http.NewRequest("GET", address, nil)
				r.Header.Set("Accept", "text/html")
				response, err := (&http.Client{Jar: jar}).Do(r)
				must(t, err)
				defer response.Body.Close()
				body, _ := io.ReadAll(response.Body)
				if response.StatusCode != http.StatusOK {
					t.Fatalf("%s gave %s", address, response.Status)
				}
				return response.Request.URL, string(body)
			}
			at, page := get(origin + "/tools/ai/trees/main?token=sesame&step=3")
			base, _ := at.Parse(regexp.MustCompile(`<base href="(.*?)"`).FindStringSubmatch(page)[1])
			if at.RequestURI() != "/tools/ai/trees/main?step=3" || base.Path != "/tools/ai/" {
				t.Fatalf("the page is at %s, and its base at %s", at, base)
			}
			get(base.String() + "static/icon.svg")
			c, err := wiretest.Dial(base.String(), http.Header{"Origin": {origin}, "Cookie": {jar.Cookies(at)[0].String()}})
			must(t, err)
			c.Close()
		})
	}
}

func TestEveryErrorOfTheAPIIsJSON(t *testing.T) {
	s := newServer(t, Options{})
	for request, want := range map[[2]string]int{
		{"GET", "/api/asset"}: http.StatusNotFound, {"POST", "/api/assets/tree/main"}: http.StatusMethodNotAllowed,
	} {
		if got := ask(s, request[0], request[1], ""); got.Code != want || !strings.HasPrefix(got.Body.String(), `{"error":`) {
			t.Errorf("%s gave %d: %s", request, got.Code, got.Body)
		}
	}
}
