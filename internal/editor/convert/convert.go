// Package convert brings in the files of other behaviour-tree tools, and our
// own, telling them apart by content; and it writes ours for other tools. Each
// format has a package below this one.
package convert

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/convert/behavior3"
	"github.com/espalier-bt/espalier/internal/editor/convert/behaviordesigner"
	"github.com/espalier-bt/espalier/internal/editor/convert/btcpp"
	"github.com/espalier-bt/espalier/internal/editor/convert/draft"
	"github.com/espalier-bt/espalier/runtime"
)

// ours names our own format.
const ours = "espalier"

// builtins are the only types with code that an import can use.
var builtins = sync.OnceValue(runtime.NewLibrary)

// Options steer an import.
type Options struct {
	// Name names the blackboard and the types asset, and is the namespace of
	// the declared types. By default it comes from the file's name.
	Name string
}

// Import reads files from a folder, which is also all that their includes can
// reach. Files of BehaviorTree.CPP are read as one set, since they share trees
// and palettes; any other file is a set of its own.
func Import(fsys fs.FS, files []string, options Options) (*draft.Result, error) {
	if len(files) > draft.MaxFiles {
		return nil, draft.ErrTooManyFiles
	}
	folder := draft.NewFolder(fsys)
	byFormat := map[string][]string{}
	all := new(draft.Result)
	for _, file := range files {
		data, err := openOurs(fsys, file)
		if data != nil {
			err = readOurs(file, data, all)
		}
		if err != nil {
			return nil, err
		} else if data != nil {
			continue
		}
		text, err := folder.Text(file)
		if err != nil {
			return nil, err
		}
		format, err := detect(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		byFormat[format] = append(byFormat[format], file)
	}
	all.Main = firstTree(all.Assets)
	if xml := byFormat[btcpp.Format]; xml != nil {
		set, err := btcpp.Read(folder, xml, options.Name)
		if err != nil {
			return nil, err
		}
		addSet(all, set)
	}
	for _, reader := range readers {
		for _, file := range byFormat[reader.format] {
			text, _ := folder.Text(file) // it was read above
			set, err := reader.read(text, cmp.Or(options.Name, draft.Stem(file)))
			if err != nil {
				return nil, fmt.Errorf("%s: %w", file, err)
			}
			addSet(all, set)
		}
	}
	return all, nil
}

// readers are those that take one file at a time.
var readers = []struct {
	format string
	read   func(text, name string) (*draft.Result, error)
}{
	{behavior3.Format, behavior3.Read},
	{behaviordesigner.Format, behaviordesigner.Read},
}

// firstTree returns a tree that a scenario runs, or else any.
func firstTree(assets []asset.Asset) string {
	project := asset.NewProject(assets...)
	for _, scenario := range asset.Each[*asset.Scenario](project) {
		if len(scenario.Agents) > 0 && project.Tree(scenario.Agents[0].Tree) != nil {
			return scenario.Agents[0].Tree
		}
	}
	if trees := asset.Each[*asset.Tree](project); trees != nil {
		return trees[0].Name
	}
	return ""
}

// addSet adds a converted set, under other names where the files before it have taken its own.
func addSet(all, set *draft.Result) {
	KeepBoth(set, all.Assets)
	// Whatever still keeps a tree from running is part of the report too.
	var report draft.Report
	for _, p := range runtime.Check(asset.NewProject(set.Assets...), builtins()) {
		if p.Severity == asset.Error {
			report.Note(draft.Missing, draft.Place{Tree: p.Asset.Name, Part: p.Part}, p.Asset.Name, "it cannot run yet: %s", p.Message)
		}
	}
	taken := index(all.Assets)
	all.Assets = append(all.Assets, slices.DeleteFunc(set.Assets, func(a asset.Asset) bool { return taken.find(a.Ref()) != nil })...)
	all.Notes, all.Main = slices.Concat(all.Notes, report.Notes(), set.Notes), cmp.Or(all.Main, set.Main)
}
