package playback

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/store"
)

const (
	// MaxBreakpoints is the most that a project has, and MaxBreakpointBytes the most that one takes as JSON.
	MaxBreakpoints     = 1000
	MaxBreakpointBytes = 16 << 10

	breakpointsFormat = 1
)

// breakpoints are the project's. They apply to every run, and outlast the server.
type breakpoints struct {
	store *store.Store
	// unreadable keeps what could not be read from being overwritten.
	unreadable error
	list       atomic.Pointer[[]debugger.Breakpoint]

	// saving puts writes to the store in order. Edits do not wait for it.
	saving sync.Mutex
}

func loadBreakpoints(db *store.Store) *breakpoints {
	var list []debugger.Breakpoint
	format, data, err := db.Breakpoints()
	if format > breakpointsFormat {
		err = errors.New("a newer version of Espalier saved them; upgrade")
	} else if err == nil && len(data) > 0 {
		err = json.Unmarshal(data, &list)
	}
	b := &breakpoints{store: db}
	if b.list.Store(&list); err != nil {
		b.unreadable = fmt.Errorf("The saved breakpoints could not be read, so they are left as they are: %w", err)
	}
	return b
}

// all returns a list that nobody changes.
func (b *breakpoints) all() []debugger.Breakpoint { return *b.list.Load() }

// change saves an edited list, and only then makes it the project's.
func (b *breakpoints) change(edit func([]debugger.Breakpoint) []debugger.Breakpoint) error {
	if b.unreadable != nil {
		return b.unreadable
	}
	b.saving.Lock()
	defer b.saving.Unlock()
	for {
		before := b.list.Load()
		after := edit(slices.Clone(*before))
		if len(after) > MaxBreakpoints {
			return fmt.Errorf("A project has a limit of %d breakpoints. Remove some first.", MaxBreakpoints)
		}
		data, err := json.Marshal(after)
		if err == nil {
			err = b.store.SaveBreakpoints(breakpointsFormat, data)
		}
		// An edit may have moved a breakpoint meanwhile.
		if err != nil || b.list.CompareAndSwap(before, &after) {
			return err
		}
	}
}

// follow keeps each breakpoint on its part when that goes to another asset: by
// a rename, by extracting a subtree, or by undoing either. It reports whether any moved.
// One whose part is deleted stays, so that undo brings both back.
func (b *breakpoints) follow(old, project *asset.Project) bool {
	for {
		before := b.list.Load()
		after, moved := slices.Clone(*before), false
		for i, one := range after {
			if home, found := newHome(old, project, one.Part); found {
				after[i].Part.Name, moved = home, true
			}
		}
		if !moved || b.list.CompareAndSwap(before, &after) {
			return moved
		}
	}
}

func newHome(old, project *asset.Project, part asset.PartRef) (name string, found bool) {
	ref := asset.Ref{Kind: part.Kind, Name: part.Name}
	if old.Get(ref) == project.Get(ref) || holds(project.Get(ref), part.ID) || !holds(old.Get(ref), part.ID) {
		return "", false
	}
	for _, a := range project.All() {
		if was := old.Get(a.Ref()); a.Ref().Kind == part.Kind && a != was && holds(a, part.ID) && !holds(was, part.ID) {
			return a.Ref().Name, true
		}
	}
	return "", false
}

func holds(a asset.Asset, id string) bool {
	named := func(p *asset.Part) bool { return p.ID == id }
	switch graph := a.(type) {
	case *asset.Tree:
		return slices.ContainsFunc(graph.Nodes, func(n asset.Node) bool {
			return n.ID == id ||
				slices.ContainsFunc(n.Decorators, func(d asset.Decorator) bool { return d.ID == id }) ||
				slices.ContainsFunc(n.Services, func(s asset.Service) bool { return s.ID == id })
		})
	case *asset.Machine:
		return slices.ContainsFunc(graph.Transitions, func(t asset.Transition) bool { return t.ID == id }) ||
			slices.ContainsFunc(graph.States, func(s asset.State) bool {
				return s.ID == id || slices.ContainsFunc(slices.Collect(s.Actions()), named)
			})
	}
	return false
}

// SetBreakpoints adds breakpoints, or replaces those with the same ids.
func (m *Manager) SetBreakpoints(given []debugger.Breakpoint) error {
	if len(given) > MaxBreakpoints {
		return fmt.Errorf("A project has a limit of %d breakpoints.", MaxBreakpoints)
	}
	for _, one := range given {
		if data, _ := json.Marshal(one); len(data) > MaxBreakpointBytes { // plain data
			return fmt.Errorf("A breakpoint's texts have a limit of %d KiB. Shorten its expression or its message.", MaxBreakpointBytes>>10)
		}
		if one.ID == "" || one.On == "" {
			return errors.New("A breakpoint needs an id, and something to wait for.")
		}
	}
	return m.changeBreakpoints(func(list []debugger.Breakpoint) []debugger.Breakpoint {
		for _, one := range given {
			if i := slices.IndexFunc(list, func(b debugger.Breakpoint) bool { return b.ID == one.ID }); i >= 0 {
				list[i] = one
			} else {
				list = append(list, one)
			}
		}
		return list
	})
}

// RemoveBreakpoints ignores ids that it does not know.
func (m *Manager) RemoveBreakpoints(ids []string) error {
	return m.changeBreakpoints(func(list []debugger.Breakpoint) []debugger.Breakpoint {
		return slices.DeleteFunc(list, func(b debugger.Breakpoint) bool { return slices.Contains(ids, b.ID) })
	})
}

func (m *Manager) breakpointsMoved() {
	// If the disk is full they still hold in memory, and the next change saves them.
	_ = m.changeBreakpoints(func(list []debugger.Breakpoint) []debugger.Breakpoint { return list })
}

func (m *Manager) changeBreakpoints(edit func([]debugger.Breakpoint) []debugger.Breakpoint) error {
	defer m.announce()
	err := m.breakpoints.change(edit)
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, r := range m.runs {
		r.arm(m.breakpoints)
	}
	return err
}
