package merge

import (
	"bytes"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// File is a version of a file, with the name that messages give it.
type File struct {
	Name string
	Data []byte
}

// Files merges asset files or bundles, and returns the canonical result with a
// problem for each conflict. The base may be empty, as when both sides added the file.
func Files(base, ours, theirs File) ([]byte, asset.Problems, error) {
	var sides [3][]asset.Asset
	for i, file := range []File{base, ours, theirs} {
		if i == 0 && len(bytes.TrimSpace(file.Data)) == 0 {
			continue
		}
		var problems asset.Problems
		if sides[i], problems = asset.Parse(file.Name, file.Data); problems.Err() != nil {
			return nil, nil, problems.Err()
		}
	}
	var merged []asset.Asset
	var problems asset.Problems
	for _, versions := range Pair(sides[1], sides[2], sides[0]) {
		a, conflicts, err := Assets(versions[2], versions[0], versions[1])
		if err != nil {
			return nil, nil, err
		}
		if a != nil {
			merged = append(merged, a)
			problems = append(problems, Problems(a, conflicts)...)
		}
	}
	was, fields, other := bundleFields(base.Data), bundleFields(ours.Data), bundleFields(theirs.Data)
	if fields != nil {
		for _, name := range slices.Concat(slices.Collect(maps.Keys(fields)), slices.Collect(maps.Keys(other))) {
			if fields[name], _ = pick(was[name], fields[name], other[name]); fields[name] == "" {
				delete(fields, name)
			}
		}
	}
	return marshalFile(merged, fields), problems, nil
}

// Problems reports an asset's conflicts.
func Problems(a asset.Asset, conflicts []asset.Conflict) (problems asset.Problems) {
	for _, c := range conflicts {
		problems = append(problems, asset.Problem{
			Severity: asset.Error, Code: "merge-conflict", Asset: a.Ref(), Part: c.Part, Subject: c.ID, Message: "merge conflict in " + c.Message,
		})
	}
	return problems
}

// Pair lines up the versions of each asset, with nil where a side lacks it.
// Files of one asset each go together even if it was renamed.
func Pair(sides ...[]asset.Asset) [][]asset.Asset {
	single := !slices.ContainsFunc(sides, func(side []asset.Asset) bool { return len(side) > 1 })
	var rows [][]asset.Asset
	rowOf := make(map[asset.Ref][]asset.Asset)
	for i, side := range sides {
		for _, a := range side {
			ref := a.Ref()
			if single {
				ref.Name = ""
			}
			if rowOf[ref] == nil {
				rowOf[ref] = make([]asset.Asset, len(sides))
				rows = append(rows, rowOf[ref])
			}
			rowOf[ref][i] = a
		}
	}
	return rows
}
