package runtime

import (
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// Reload swaps in an edited project. Agents keep their keys, their node memory,
// and each running path whose ids still stand; what changed is aborted safely
// and tried again. If anything that an agent runs does not compile, nothing
// changes. Agents follow a tree or a machine that was renamed. It may be called
// between ticks and during a pause.
func (w *World) Reload(project *asset.Project) error {
	if w.busy {
		return errBusy
	}
	w.deliver()
	return w.moveTo(newProgramCache(project, w.Library(), w.programs))
}

func (w *World) moveTo(next *programCache) error {
	sameTypes := slices.Equal(asset.Each[*asset.Types](next.project), asset.Each[*asset.Types](w.Project()))
	if sameTypes && slices.Equal(asset.Each[*asset.Settings](next.project), asset.Each[*asset.Settings](w.Project())) {
		next.settings = w.programs.settings
	}
	moves := map[*Program]*move{}
	for _, a := range w.Agents() {
		old := a.program
		if _, known := moves[old]; known {
			continue
		}
		program, err := next.forAgent(renamed(old.outline.Asset, w.Project(), next.project), old.outline.Blackboard)
		if err != nil {
			return err
		}
		if program.sameAs(old) {
			next.programs[programKey{program.outline.Asset, program.outline.Blackboard}], moves[old] = old, nil
		} else {
			moves[old] = newMove(old, program)
		}
	}
	w.programs, w.moves = next, moves
	w.retune()
	w.busy = true
	defer func() { w.busy = false }()
	for _, a := range w.Agents() {
		if m := moves[a.program]; m != nil || a.reloading {
			if m == nil {
				moves[a.program] = newMove(a.program, a.program)
			}
			a.reloading = true
			c := w.visit(a)
			for a.reloading && c.reload() {
			}
			a.rouse()
		}
	}
	w.contexts[0].outbox.claimed = true
	return nil
}

// sameAs reports whether an earlier program can go on standing for this one.
func (p *Program) sameAs(old *Program) bool {
	return p.outline.Asset == old.outline.Asset && p.shape == old.shape && p.settings == old.settings &&
		p.refusals == old.refusals && slices.Equal(p.used, old.used)
}

// reload aborts a branch that changed or, once none is left, moves the agent
// to its new program. It reports whether it did either.
func (c *Context) reload() bool {
	m := c.world.moves[c.program]
	waiting := false
	for i, info := range c.program.lanes {
		l := c.lane(int32(i))
		if l.step == stepIdle {
			continue
		}
		changed := int32(0)
		for at := c.innermost(l); at >= info.root; at = c.parts[at].parent {
			if !m.stands[at] {
				changed = c.parts[at].top
			}
		}
		switch {
		case changed == 0:
		case l.sequel != sequelNone && l.upto <= changed:
			waiting = true
		default:
			c.emitRef(EventRequested, changed, 0, CauseReload)
			c.abort(l, changed, sequelHold, 0)
			return true
		}
	}
	if !waiting {
		c.migrate(m)
	}
	return !waiting
}
