package convert

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/internal/editor/convert/behavior3"
	"github.com/espalier-bt/espalier/internal/editor/convert/behaviordesigner"
	"github.com/espalier-bt/espalier/internal/editor/convert/btcpp"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
	"github.com/espalier-bt/espalier/internal/text"
)

const formatNames = "Espalier, BehaviorTree.CPP, behavior3 or Behavior Designer"

var errUnknownFormat = errors.New("this is not a file of " + formatNames)

// detect tells the other tools' formats apart.
func detect(text string) (string, error) {
	switch text = strings.TrimSpace(text); {
	case text == "":
		return "", errors.New("the file is empty")
	case strings.HasPrefix(text, "version https://git-lfs"):
		return "", errors.New("this is only Git LFS's pointer to the file; run git lfs pull")
	case btcpp.Recognises(text):
		return btcpp.Format, nil
	case behaviordesigner.Recognises(text):
		return behaviordesigner.Format, nil
	case text[0] == '{' || text[0] == '[':
		return behavior3.Format, nil
	}
	return "", errUnknownFormat
}

// Find lists the files of a folder, and of those below it, that hold something
// to import. A game's or a robot's folder holds much else, of any size and encoding.
func Find(fsys fs.FS) ([]string, error) {
	var files []string
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case text.IsPassedOver(name, entry):
			return fs.SkipDir
		case entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), "._") && isWanted(fsys, name):
			files = append(files, name)
		}
		return nil
	})
	if err == nil && files == nil {
		err = errors.New("the folder holds no file of " + formatNames)
	}
	return files, err
}

func isWanted(fsys fs.FS, name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".b3", ".btproj":
		return true
	case ".xml":
		return holdsAny(fsys, name, "<BehaviorTree", "<TreeNodesModel", "BTCPP_format")
	case ".asset", ".prefab", ".unity":
		return holdsAny(fsys, name, "mBehaviorSource:", "mBehaviorSource.mTaskData", "mVariableData:")
	case ".json":
		content, err := draft.NewFolder(fsys).Text(name)
		if err != nil {
			beginning, _ := text.ReadFile(fsys, name, 4<<10) // it is too large, or in another encoding
			return text.AssetMark.Match(beginning) || holdsAny(fsys, name, `"custom_nodes"`, `"kind": "tree"`)
		}
		return text.AssetMark.MatchString(content) || behavior3.Recognises(content)
	}
	return false
}

// holdsAny searches a file piece by piece. It is true of one that cannot be read, so that the import says why.
func holdsAny(fsys fs.FS, name string, marks ...string) bool {
	const piece, overlap = 64 << 10, 64
	file, err := fsys.Open(name)
	if err != nil {
		return true
	}
	defer file.Close()
	for in := bufio.NewReaderSize(text.NewDecoder(file), piece); ; {
		data, err := in.Peek(piece)
		if slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(data, []byte(mark)) }) {
			return true
		}
		if err != nil {
			return !errors.Is(err, io.EOF)
		}
		_, _ = in.Discard(piece - overlap) // it is in the buffer
	}
}
