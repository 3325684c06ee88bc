// Package btcpp reads the XML of BehaviorTree.CPP, versions 3 and 4, with Groot's
// palettes and projects, and writes that of version 4.
package btcpp

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
)

// Format names this format, in a source and on the command line.
const Format = "btcpp"

// Upgraded names the export that respells what came from version 3.
const Upgraded = "btcpp4"

// Recognises reports whether a text is XML.
func Recognises(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "<") }

// tree is one <BehaviorTree>.
type tree struct {
	*draft.Tree
	scope
	id       string
	element  *element
	document *document
	// private is set when some caller does not share its variables with the tree, and shared when one does.
	private, shared bool
}

type reader struct {
	*draft.Draft
	trees   []*tree
	byID    map[string][]*tree
	models  map[string]*element
	globals scope
	calls   []call
	linked  int
	// parents are the unknown types that have several children somewhere.
	parents map[string]bool
	file    fileOrigin
}

// Read converts files, with those that they include, as one set of trees. If
// name is empty, the set is named after the file that includes the others.
func Read(folder *draft.Folder, files []string, name string) (*draft.Result, error) {
	loaded, err := load(folder, files)
	if err != nil {
		return nil, err
	}
	first := loaded.documents[0]
	r := &reader{
		Draft: draft.New(Format, cmp.Or(name, draft.Stem(first.name))),
		byID:  map[string][]*tree{}, models: map[string]*element{}, parents: map[string]bool{},
	}
	for _, missing := range loaded.missing {
		r.Note(draft.Missing, missing.include.at, missing.include.Attrs.get("path"), "the included file was not read: %s", missing.reason)
		r.file.Others = append(r.file.Others, missing.include)
	}
	for _, d := range loaded.documents {
		r.gather(d)
	}
	result, err := r.convert(first)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", first.name, err)
	}
	return result, nil
}

func (r *reader) convert(first *document) (*draft.Result, error) {
	if err := r.Err(); err != nil {
		return nil, err
	}
	for _, t := range r.trees {
		for _, e := range t.element.Children {
			r.foldRemaps(e)
			r.survey(t, e)
		}
	}
	if err := r.declareKeys(); err != nil {
		return nil, err
	}
	main := r.chooseMain(first)
	for i, t := range r.trees {
		(&builder{r, t}).build()
		remember := treeOrigin{Attrs: t.element.Attrs, Name: t.Name, Order: i, Empty: t.Top == nil}
		if r.byID[t.id][0] != t {
			remember.Name = "" // another tree has its ID, so it goes by its new name
		}
		if t == main {
			r.Main, remember.Root = t.Tree, &attrs{}
			*remember.Root = append(*remember.Root, first.root.Attrs...)
			t.Comment = strings.TrimSpace(first.root.comment + "\n" + t.Comment)
		}
		t.Source.Data = draft.JSON(remember)
	}
	if main == nil || r.file.Others != nil || r.file.Models != nil {
		r.file.Root = first.root.Attrs
		r.Source = &asset.Source{Format: Format, Data: draft.JSON(r.file)}
	}
	result, err := r.Finish()
	if err == nil {
		seal(result.Assets)
	}
	return result, err
}

// gather takes in a file's trees and palettes.
func (r *reader) gather(d *document) {
	for _, e := range d.root.Children {
		switch e.Tag {
		case "include":
		case "BehaviorTree":
			id := e.Attrs.get("ID")
			t := &tree{Tree: r.AddTree(cmp.Or(id, draft.Stem(d.name))), id: id, element: e, document: d}
			t.Comment = cmp.Or(e.Attrs.get("_description"), e.comment)
			r.trees, r.byID[id] = append(r.trees, t), append(r.byID[id], t)
		case "TreeNodesModel":
			for _, model := range e.Children {
				r.addModel(model)
			}
		default:
			r.Note(draft.Approximated, e.at, "<"+e.Tag+">", "this is no tree, palette or include; it is only kept for an export")
			r.file.Others = append(r.file.Others, e)
		}
	}
}

func (r *reader) addModel(model *element) {
	id := model.Attrs.get("ID")
	if known := r.models[id]; known != nil && id != "" {
		if string(draft.JSON(known)) != string(draft.JSON(model)) {
			r.Note(draft.Approximated, model.at, id, "the palettes describe it in two ways; the first, in %s, is used", path.Base(known.at.File))
		}
		return
	}
	remember := modelOrigin{Model: model, Order: len(r.models)}
	r.models[id] = model
	if roles[model.Tag] == "" || id == "" || builtins[id].build != nil {
		r.file.Models = append(r.file.Models, remember)
		return
	}
	t := r.Declare(id, roles[model.Tag])
	describe(t, model)
	t.Source.Data = draft.JSON(remember)
}

// chooseMain returns the tree that the file names, or else the first that no other runs.
func (r *reader) chooseMain(first *document) *tree {
	if id, named := first.root.Attrs.lookup("main_tree_to_execute"); named {
		if found := r.byID[id]; found != nil {
			return found[0]
		}
		r.Note(draft.Missing, first.root.at, id, "the main tree is in none of the files")
	}
	if r.trees == nil {
		return nil
	}
	called := map[*tree]bool{}
	for _, c := range r.calls {
		called[c.to] = true
	}
	return r.trees[max(0, slices.IndexFunc(r.trees, func(t *tree) bool { return !called[t] }))]
}
