package btcpp

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// document is one file.
type document struct {
	name     string
	root     *element
	included bool
}

// legacy reports whether the file is of version 3, in which a subtree's port names a key without braces.
func (d *document) legacy() bool {
	version := d.root.Attrs.get("BTCPP_format")
	return version == "" || version == "3"
}

func (d *document) holds(tag string) bool {
	return slices.ContainsFunc(d.root.Children, func(e *element) bool { return e.Tag == tag })
}

// loader reads files and, once each, the files that they include.
type loader struct {
	folder    *draft.Folder
	given     []string
	documents []*document
	byName    map[string]*document
	// missing are the includes that could not be followed.
	missing []unresolved
}

type unresolved struct {
	include *element
	reason  string
}

func load(folder *draft.Folder, names []string) (*loader, error) {
	l := &loader{folder: folder, given: names, byName: map[string]*document{}}
	for _, name := range names {
		if _, err := l.open(name); err != nil {
			return nil, err
		}
	}
	for i := 0; i < len(l.documents); i++ { // the list grows as includes are found
		for _, e := range l.documents[i].root.Children {
			if e.Tag != "include" {
				continue
			}
			if err := l.include(l.documents[i], e); err != nil {
				return nil, err
			}
		}
	}
	// The file that says most about the whole comes first.
	rank := func(d *document) int {
		return slices.Index([]bool{!d.included && d.holds("include"), !d.included && d.holds("BehaviorTree"), true}, true)
	}
	slices.SortStableFunc(l.documents, func(a, b *document) int { return rank(a) - rank(b) })
	return l, nil
}

func (l *loader) open(name string) (*document, error) {
	if known := l.byName[name]; known != nil {
		return known, nil
	}
	if len(l.documents) == draft.MaxFiles {
		return nil, fmt.Errorf("%s: %w", name, draft.ErrTooManyFiles)
	}
	text, err := l.folder.Text(name)
	if err != nil {
		return nil, err
	}
	root, err := parse(name, text)
	if err != nil {
		return nil, err
	}
	d := &document{name: name, root: root}
	if root.Tag != "root" && !d.holds("BehaviorTree") && !d.holds("TreeNodesModel") {
		return nil, fmt.Errorf("%s: this XML is not BehaviorTree.CPP's: it has no <root>, <BehaviorTree> or <TreeNodesModel>", name)
	}
	l.documents, l.byName[name] = append(l.documents, d), d
	return d, nil
}

func (l *loader) include(from *document, e *element) error {
	target := strings.ReplaceAll(e.Attrs.get("path"), `\`, "/")
	name := path.Join(path.Dir(from.name), target)
	var reason string
	switch {
	case e.Attrs.has("ros_pkg"):
		reason = "it is in the ROS package " + e.Attrs.get("ros_pkg")
	case path.IsAbs(target) || strings.Contains(target, ":") || !fs.ValidPath(name):
		reason = "it is outside the folder that was given"
	default:
		if _, err := l.folder.Text(name); errors.Is(err, draft.ErrTooLarge) {
			return err
		} else if errors.Is(err, fs.ErrNotExist) {
			reason = "there is no such file"
		} else if err != nil {
			reason = "it cannot be read: " + errors.Unwrap(err).Error()
		}
	}
	if reason != "" {
		// Files that are dropped together come without their folders.
		i := slices.IndexFunc(l.given, func(given string) bool { return given != from.name && path.Base(given) == path.Base(target) })
		if i < 0 {
			l.missing = append(l.missing, unresolved{e, reason})
			return nil
		}
		name = l.given[i]
	}
	included, err := l.open(name)
	if err == nil && (!from.included || included != l.documents[0]) { // of files that include each other, the first leads
		included.included = true
	}
	return err
}
