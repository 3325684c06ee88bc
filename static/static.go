// Package static holds the built client, so that Go alone can run the editor.
// The files in dist are made by web/build.mjs.
package static

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"sync"
	"time"
)

//go:embed dist icon.svg
var embedded embed.FS

// contentTypes does not depend on the system's table, which on Windows may call a script plain text.
var contentTypes = map[string]string{
	".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".svg": "image/svg+xml", ".woff2": "font/woff2",
}

type file struct {
	data []byte
	tag  string
}

var files = sync.OnceValue(func() map[string]file {
	byName := map[string]file{}
	built, _ := fs.Glob(embedded, "dist/*") // the pattern is valid
	for _, name := range append(built, "icon.svg") {
		if data, err := embedded.ReadFile(name); err == nil {
			byName[path.Base(name)] = file{data, fmt.Sprintf(`"%.12x"`, sha256.Sum256(data))}
		}
	}
	return byName
})

// Handler serves each file under its bare name, with a tag that lets a browser keep it until it changes.
func Handler() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f, ok := files()[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("ETag", f.tag)
		if kind, ok := contentTypes[path.Ext(r.URL.Path)]; ok {
			w.Header().Set("Content-Type", kind)
		}
		http.ServeContent(w, r, r.URL.Path, time.Time{}, bytes.NewReader(f.data))
	})
}
