package runtime

import (
	"fmt"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/text"
)

// settings are a project's named constants, from all its settings assets.
type settings struct {
	infos []KeyInfo
	index map[string]int
	base  []Value
	// overrides has each variant's own values.
	overrides map[string]map[int]Value
	problems  asset.Problems
	// values is what agents read, by the world's number for their variant.
	values [][]Value
}

// tuning is a change to a setting during a run.
type tuning struct {
	variant, name string
	value         Value
}

func newSettings(project *asset.Project) *settings {
	s := &settings{index: map[string]int{}, overrides: map[string]map[int]Value{"": {}}}
	sources := asset.Each[*asset.Settings](project)
	for _, source := range sources {
		for _, key := range source.Settings {
			v, err := keyDefault(key)
			if _, twice := s.index[key.Name]; twice {
				err = fmt.Errorf("there is another setting named %s; rename one", key.Name)
			}
			if err != nil {
				s.problems = append(s.problems, problemIn(source, "bad-setting", key.Name, err.Error()))
				continue
			}
			s.index[key.Name] = len(s.base)
			s.infos, s.base = append(s.infos, KeyInfo{Name: key.Name, Type: key.Type, Values: key.Values}), append(s.base, v)
		}
	}
	for _, source := range sources {
		for _, variant := range source.Variants {
			if s.overrides[variant.Name] == nil {
				s.overrides[variant.Name] = map[int]Value{}
			}
			for _, name := range slices.Sorted(maps.Keys(variant.Values)) {
				if v, err := s.parse(name, variant.Values[name]); err != nil {
					s.problems = append(s.problems, problemIn(source, "bad-setting", variant.Name, err.Error()))
				} else {
					s.overrides[variant.Name][s.index[name]] = v
				}
			}
		}
	}
	return s
}

func (s *settings) unknown(name string) error {
	return fmt.Errorf("there is no setting %q%s", name, text.Hint(name, slices.Sorted(maps.Keys(s.index))))
}

func (s *settings) parse(name string, raw []byte) (Value, error) {
	i, ok := s.index[name]
	if !ok {
		return Value{}, s.unknown(name)
	}
	v, err := parseAs(kindOf(s.infos[i].Type), s.infos[i].Values, raw)
	if err != nil {
		return v, fmt.Errorf("%s: %w", name, err)
	}
	return v, nil
}

// resolve works out each variant's values: its own over the base ones, each as tuned.
func (s *settings) resolve(variants []string, tuned []tuning) {
	s.values = make([][]Value, len(variants))
	for number, variant := range variants {
		values := slices.Clone(s.base)
		for _, layer := range []string{"", variant} {
			for i, v := range s.overrides[layer] {
				values[i] = v
			}
			for _, t := range tuned {
				if i, ok := s.index[t.name]; ok && t.variant == layer {
					if v, fits := t.value.convert(values[i].kind, s.infos[i].Values); fits {
						values[i] = v
					}
				}
			}
		}
		s.values[number] = values
	}
}

func (w *World) retune() { w.programs.settings.resolve(w.variants, w.tuned) }

func (w *World) variantNumber(name string) (uint16, error) {
	if known := w.programs.settings.overrides; known[name] == nil {
		return 0, fmt.Errorf("there is no variant %q%s", name, text.Hint(name, slices.Sorted(maps.Keys(known))))
	}
	if !slices.Contains(w.variants, name) {
		w.variants = append(w.variants, name)
		w.retune()
	}
	return uint16(slices.Index(w.variants, name)), nil
}

// tune changes settings of a variant, or their base values, for all agents.
func (w *World) tune(variant string, values asset.Values) error {
	if len(values) == 0 {
		return nil
	}
	if _, err := w.variantNumber(variant); err != nil {
		return err
	}
	s := w.programs.settings
	tuned := slices.Clone(w.tuned)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		v, err := s.parse(name, values[name])
		if err != nil {
			return err
		}
		tuned = slices.DeleteFunc(tuned, func(t tuning) bool { return t.variant == variant && t.name == name })
		tuned = append(tuned, tuning{variant, name, v})
	}
	before := s.values
	w.tuned = tuned
	w.retune()
	for _, a := range w.Agents() {
		c := w.visit(a)
		for i, v := range s.values[a.variant] {
			if a.program.settings == s && !v.Equal(before[a.variant][i]) {
				c.emitValue(Event{Kind: EventTuned, Part: -1, Key: uint16(i)}, v)
				c.notify(a.program.settingReaders)
			}
		}
		c.rouseIfAlert()
	}
	return nil
}
