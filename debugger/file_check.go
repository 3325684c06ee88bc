package debugger

import (
	"slices"
	"unsafe"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/runtime"
)

// A file is checked once, as it is read, so that questions can trust every number in it.

// soundOutline reports whether the parts form a tree in order, and refer only to what exists.
func soundOutline(o *runtime.Outline) bool {
	if o == nil || len(o.Parts) == 0 || o.Parts[0].Parent != none || int(o.Parts[0].End) != len(o.Parts) || o.Parts[0].Role != asset.RoleRoot {
		return false
	}
	count := int32(len(o.Parts))
	unknownKey := func(key int) bool { return key < 0 || key >= len(o.Keys) }
	unknownSetting := func(setting int) bool { return setting < 0 || setting >= len(o.Settings) }
	open := []int32{none}
	for i := range count {
		p := &o.Parts[i]
		for len(open) > 1 && o.Parts[open[len(open)-1]].End <= i {
			open = open[:len(open)-1]
		}
		switch {
		case p.Parent != open[len(open)-1], p.End <= i, i > 0 && p.End > o.Parts[p.Parent].End,
			p.Node < 0, p.Node >= count, p.Caller < none, p.Caller >= i, p.Target < none, p.Target >= count,
			slices.ContainsFunc(p.Reads, unknownKey), slices.ContainsFunc(p.Writes, unknownKey), slices.ContainsFunc(p.Settings, unknownSetting):
			return false
		case p.Role == asset.RoleCondition || p.Role == asset.RoleDecorator:
			if p.Node <= i || p.Node >= p.End {
				return false
			}
		}
		open = append(open, i)
	}
	return true
}

// check makes sure that each event fits its agent's program, and gives the piece the programs that it names.
func (r *fileReader) check(p *piece, events []runtime.Event, key bool) error {
	for _, e := range events {
		if e.Agent < 0 || e.Kind == frameBegins {
			return errDamaged
		}
		switch e.Kind {
		case runtime.EventSpawned, runtime.EventDespawned:
			if e.Part != none || key && r.bound[e.Agent] != nil {
				return errDamaged
			}
			delete(r.bound, e.Agent)
		case runtime.EventBound:
			bound := r.programs[e.Ref]
			if bound == nil || !bound.fits(e) || key && r.bound[e.Agent] != nil {
				return errDamaged
			}
			r.bound[e.Agent], p.programs[e.Ref] = bound, bound
		default:
			if bound := r.bound[e.Agent]; bound == nil || !bound.fits(e) {
				return errDamaged
			}
			continue
		}
		if page := e.Agent / rosterPage; !r.pages[page] {
			r.pages[page] = true
			if err := r.spend(rosterPage * int(unsafe.Sizeof(member{}))); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *program) fits(e runtime.Event) bool {
	count := int32(len(p.Parts))
	if e.Part < none || e.Part >= count {
		return false
	}
	switch e.Kind {
	case runtime.EventInitial, runtime.EventSet:
		return int(e.Key) < len(p.Keys)
	case runtime.EventTuned:
		return int(e.Key) < len(p.Settings)
	case runtime.EventEntered, runtime.EventExited, runtime.EventAborting:
		return e.Part >= 0 && p.enterable(e.Part)
	case runtime.EventBlocked, runtime.EventService:
		return e.Part >= 0
	case runtime.EventHeld:
		return e.Ref >= none && e.Ref < count
	case runtime.EventFired, runtime.EventTransition:
		return e.Part >= 0 && e.Ref >= none && e.Ref < count
	case runtime.EventDisarmed:
		return e.Part >= 0 && e.Ref <= count
	default:
		return true
	}
}
