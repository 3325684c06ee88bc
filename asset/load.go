package asset

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/internal/text"
)

// Load reads every asset file and bundle in a folder and below it. It passes
// over hidden folders, node_modules and other programs' JSON. The project is
// never nil, and holds whatever could be read.
func Load(fsys fs.FS) (*Project, Problems) { return load(fsys, "") }

// LoadPath reads an asset file, a bundle or a project folder, as [Load] does.
// No link is followed out of a folder.
func LoadPath(name string) (*Project, Problems) {
	info, err := os.Stat(name)
	if err != nil {
		return NewProject(), Problems{unreadable(name, err)}
	}
	if info.IsDir() {
		root, err := os.OpenRoot(name)
		if err != nil {
			return NewProject(), Problems{unreadable(name, err)}
		}
		defer func() { _ = root.Close() }()
		return load(root.FS(), name)
	}
	data, err := text.ReadFile(os.DirFS(filepath.Dir(name)), filepath.Base(name), MaxFileBytes)
	if err != nil {
		return NewProject(), Problems{unreadable(name, err)}
	}
	assets, problems := Parse(name, data)
	return NewProject(assets...), problems
}

func load(fsys fs.FS, folder string) (*Project, Problems) {
	var assets []Asset
	var problems Problems
	// Errors become problems, so that one bad file does not hide the rest.
	_ = fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		shown := filepath.Join(folder, name)
		var data []byte
		switch {
		case err != nil:
		case text.IsPassedOver(name, entry):
			return fs.SkipDir
		case !mayHoldAssets(entry):
			return nil
		default:
			data, err = text.ReadFile(fsys, name, MaxFileBytes)
		}
		switch {
		case data != nil && !namedLikeAsset(name) && !looksLikeAsset(data):
		case err != nil:
			problems = append(problems, unreadable(shown, err))
		default:
			found, faults := Parse(shown, data)
			assets, problems = append(assets, found...), append(problems, faults...)
		}
		return nil
	})
	assets, clashes := distinct(assets)
	return NewProject(assets...), append(problems, clashes...)
}

func mayHoldAssets(entry fs.DirEntry) bool {
	name := entry.Name()
	// macOS leaves a ._NAME beside each file that it copies, and Emacs a .#NAME.
	return (entry.Type().IsRegular() || entry.Type() == fs.ModeSymlink) && strings.EqualFold(path.Ext(name), ".json") &&
		!strings.HasPrefix(name, "._") && !strings.HasPrefix(name, ".#")
}

func namedLikeAsset(name string) bool {
	return slices.ContainsFunc(Kinds(), func(k Kind) bool { return strings.HasSuffix(strings.ToLower(name), Ref{Kind: k}.FileName()) })
}

// looksLikeAsset goes by the text, so that a broken bundle is reported and not passed over.
func looksLikeAsset(data []byte) bool {
	decoded, err := text.Decode(data)
	return err == nil && text.AssetMark.Match(decoded)
}

func unreadable(name string, err error) Problem {
	if _, ok := errors.AsType[text.TooLarge](err); ok {
		return Problem{Severity: Error, Code: "limit", File: name, Message: err.Error()}
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return Problem{Severity: Error, Code: "unreadable", File: name, Message: "cannot be read: " + err.Error()}
}
