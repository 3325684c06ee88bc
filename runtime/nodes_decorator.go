package runtime

import "github.com/espalier-bt/espalier/asset"

func addDecorators(lib *Library) {
	add := asset.RoleDecorator
	addBuiltin[invert](lib, add, "Invert", "Invert", "Swaps succeeded and failed on the way up.")
	addBuiltin[forceSuccess](lib, add, "ForceSuccess", "Force success", "Hands up succeeded, whatever happened below it.")
	addBuiltin[forceFailure](lib, add, "ForceFailure", "Force failure", "Hands up failed, whatever happened below it.")
	addBuiltin[timeLimit](lib, add, "TimeLimit", "Time limit {seconds}", "Aborts its branch after a time, which then fails.")
	addBuiltin[uninterruptible](lib, add, "Uninterruptible", "Uninterruptible",
		"Makes the observers, time limits and transitions that would abort it wait until its branch ends.")
	addBuiltin[delay](lib, add, "Delay", "After {seconds}", "Waits, then tries what is below it.")
	addBuiltin[once](lib, add, "Once", "Once", "Runs what is below it to its end once, and from then on hands up a result at once.")
}

type invert struct{}

func (*invert) prepare(b *binder) { b.part.turned = [3]Status{Succeeded: Failed, Failed: Succeeded} }

type forceSuccess struct{}

func (*forceSuccess) prepare(b *binder) { b.part.turned[Failed] = Succeeded }

type forceFailure struct{}

func (*forceFailure) prepare(b *binder) { b.part.turned[Succeeded] = Failed }

type timeLimit struct {
	Seconds Param[float64] `doc:"How long the branch may run." unit:"s" min:"0" default:"5"`
}

func (n *timeLimit) prepare(b *binder) {
	b.watchSelf()
	at, due := b.at, b.timed()
	b.deaf = true
	b.part.enter = func(c *Context) {
		*c.number(due) = c.after(Seconds(n.Seconds.Get(c)))
		c.emitTimer(at, *c.number(due))
		if *c.number(due) <= c.now {
			c.unsettle(&c.parts[at])
		}
	}
	b.part.look = func(c *Context) bool { return *c.number(due) <= c.now && c.fireSelf(at, CauseTimeLimit) }
}

type uninterruptible struct{}

func (*uninterruptible) prepare(b *binder) {
	b.watchSelf()
	b.part.guards = true
}

type delay struct {
	Seconds Param[float64] `doc:"How long to wait." unit:"s" min:"0" default:"1"`
}

func (n *delay) prepare(b *binder) {
	at, end := b.at, b.cell(1)
	b.part.enter = func(c *Context) {
		*c.number(end) = c.after(Seconds(n.Seconds.Get(c)))
		c.emitTimer(at, *c.number(end))
	}
	b.part.gate = func(c *Context) passage {
		if c.wake = *c.number(end); c.wake > c.now {
			return passageWait
		}
		return passageOpen
	}
}

type once struct {
	Then string `doc:"What it hands up afterwards." values:"last,succeeded,failed" default:"last"`
}

func (n *once) prepare(b *binder) {
	last, then := b.cell(1), statusNamed(n.Then)
	b.part.gate = func(c *Context) passage {
		switch {
		case *c.word(last) == 0:
			return passageOpen
		case then != Running:
			return passage(then)
		}
		return passage(StatusOf(*c.word(last) == uint64(Succeeded)))
	}
	b.part.result = func(c *Context, result Status) Status {
		*c.word(last) = uint64(result)
		return result
	}
}
