package text

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"
)

// AssetMark tells our files from other programs' JSON, even broken ones.
var AssetMark = regexp.MustCompile(`"kind"\s*:\s*"(tree|machine|blackboard|types|settings|scenario)"|^\s*\{\s*"format"\s*:\s*\d+\s*,\s*"(assets|kind)"`)

// IsPassedOver reports whether a walk has met a folder that holds nothing of a project's own.
func IsPassedOver(path string, entry fs.DirEntry) bool {
	return entry.IsDir() && path != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules")
}

// TooLarge is the error for a file that is past a limit, in bytes.
type TooLarge int

func (limit TooLarge) Error() string {
	return fmt.Sprintf("the file is larger than the limit of %d MiB", limit>>20)
}

// ReadFile reads a file or a pipe. If it is past the limit, only its beginning is returned, with [TooLarge].
func ReadFile(fsys fs.FS, name string, limit int) ([]byte, error) {
	const beginning = 4 << 10
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > int64(limit) {
		head, _ := io.ReadAll(io.LimitReader(file, beginning)) // the size is the error
		return head, TooLarge(limit)
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err = data.ReadFrom(io.LimitReader(file, int64(limit)+1)); err == nil && data.Len() > limit {
		err = TooLarge(limit)
	}
	return data.Bytes(), err
}
