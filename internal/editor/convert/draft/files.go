package draft

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/espalier-bt/espalier/internal/text"
)

// Folder is where an import reads its files, and all that they may include.
// It reads no more than [MaxBytes] in all.
type Folder struct {
	fsys  fs.FS
	texts map[string]string
	bytes int
}

// NewFolder reads from a file system that nothing can lead out of, such as an [os.Root]'s.
func NewFolder(fsys fs.FS) *Folder { return &Folder{fsys: fsys, texts: map[string]string{}} }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Text returns a file as UTF-8 with \n for line ends.
func (f *Folder) Text(name string) (string, error) {
	if known, ok := f.texts[name]; ok {
		return known, nil
	}
	data, err := f.read(name)
	if err == nil {
		data, err = decode(data)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	f.texts[name] = lineEnds.Replace(string(data))
	return f.texts[name], nil
}

func (f *Folder) read(name string) ([]byte, error) {
	info, err := fs.Stat(f.fsys, name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("this is not a file")
	case info.Size() > int64(MaxBytes-f.bytes):
		return nil, ErrTooLarge
	}
	f.bytes += int(info.Size())
	file, err := f.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, info.Size()))
}

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

func decode(data []byte) ([]byte, error) {
	data, err := text.Decode(data)
	if match := declaredEncoding.FindSubmatch(data); err == nil && match != nil && !utf8.Valid(data) {
		if encoding, unknown := htmlindex.Get(string(match[1])); unknown == nil && !bytes.HasPrefix(bytes.ToLower(match[1]), []byte("utf")) {
			data, err = encoding.NewDecoder().Bytes(data)
		}
	}
	if err != nil || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		line, _ := text.Position(data, bytes.IndexAny(data, "\x00\uFFFD"))
		return nil, fmt.Errorf("line %d is not UTF-8 text; save the file as UTF-8, and a Unity asset with Force Text", line)
	}
	return data, nil
}
