package check

import (
	"errors"
	"maps"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/names"
)

// Fix returns the project as it is once a problem's fix is made.
func Fix(x *names.Index, p asset.Problem) (*asset.Project, error) {
	a := asset.Clone(x.Project.Get(p.Asset))
	if a == nil {
		return nil, errors.New("that asset no longer exists")
	}
	// The fix is worked out on a copy, which it then changes in place.
	f := newFixer(names.New(x.Project.With(a), nil))
	f.Types = x.Types
	found := f.fix(p)
	if found.title == "" {
		return nil, errors.New("that fix no longer applies")
	}
	found.apply()
	return f.Project, nil
}

// fix is a title, and what makes the change. It has neither if there is no fix.
type fix struct {
	title string
	apply func()
}

// fixer knows the fixes. One may change the problem's own asset in place, and any other through own.
type fixer struct {
	*names.Index
	places map[asset.Ref]map[string]place
	// meant keeps the likely spellings, since one mistake may stand in thousands of parts.
	meant map[mistake]string
}

// place is where a part is.
type place struct {
	asset.Row
	// state is set for a state, and for its actions.
	state *asset.State
}

func newFixer(x *names.Index) *fixer {
	return &fixer{x, make(map[asset.Ref]map[string]place), make(map[mistake]string)}
}

func (f *fixer) find(ref asset.Ref, id string) place {
	places, known := f.places[ref]
	if known {
		return places[id]
	}
	places = make(map[string]place)
	switch a := f.Project.Get(ref).(type) {
	case *asset.Tree:
		for _, row := range a.Outline() {
			places[row.ID] = place{Row: row}
		}
	case *asset.Machine:
		for i := range a.States {
			s := &a.States[i]
			places[s.ID] = place{state: s}
			for action := range s.Actions() {
				places[action.ID] = place{asset.Row{Part: action}, s}
			}
		}
	}
	f.places[ref] = places
	return places[id]
}

// own returns a copy of an asset, or a new one, that has taken its place in the project.
func (f *fixer) own(ref asset.Ref) asset.Asset {
	a := asset.Clone(f.Project.Get(ref))
	if a == nil {
		a = asset.New(ref)
	}
	f.Project = f.Project.With(a)
	return a
}

func (f *fixer) fix(p asset.Problem) fix {
	at := f.find(p.Asset, p.Part)
	switch p.Code {
	case "unknown-key":
		return f.unknownKey(p, at)
	case "unknown-setting":
		return f.respell(p, names.Setting, f.likelySpelling(p, asset.Ref{}, maps.Keys(f.Settings())))
	case "unknown-type":
		return f.unknownType(p, at)
	case "unknown-param":
		return f.unknownParam(p, at)
	case "unknown-field":
		return f.unknownField(p)
	case "key-never-written":
		return f.markExternal(p)
	case "observer-never-fires":
		if p.Subject != "" {
			return f.markExternal(p)
		}
	}
	switch a := f.Project.Get(p.Asset).(type) {
	case *asset.Tree:
		if at.Decorator != nil && p.Code != "wrong-phase" {
			return decoratorFix(p, at.Row)
		}
		return f.treeFix(p, a, at.Row)
	case *asset.Machine:
		return machineFix(p, a, at)
	}
	return fix{}
}
