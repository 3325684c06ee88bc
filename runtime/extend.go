package runtime

import (
	"unsafe"

	"github.com/espalier-bt/espalier/asset"
)

// NoState is the state of a node that needs none.
type NoState = struct{}

// The engine's views of a node's methods. They differ from the typed ones only
// in the type of the state pointer, so erase can convert at no cost a call.
type (
	starter interface {
		Start(*Context, unsafe.Pointer) Status
	}
	ticker interface {
		Tick(*Context, unsafe.Pointer) Status
	}
	aborter interface {
		Abort(*Context, unsafe.Pointer) Status
	}
)

// erase returns node as Erased if it implements Typed, a one-method interface of the same shape.
func erase[Typed, Erased any](node any) (erased Erased) {
	if typed, ok := node.(Typed); ok {
		return *(*Erased)(unsafe.Pointer(&typed))
	}
	return erased
}

// AddTask adds a task. The exported fields of T are its parameters (see
// [Param]), and one T is shared by all agents. S is what it keeps for each
// agent while it runs, zeroed before Start; it may hold no pointers.
//
// Start returns a result, or Running. The task is then ticked on every later
// frame, unless it called [Context.Sleep] or [Context.Await]. T may also have
//
//	Tick(c *Context, s *S) Status  // without it, the task succeeds when it wakes
//	Abort(c *Context, s *S) Status // Running asks for ticks until the abort is done
//
// The label is a sentence with {name} for each parameter that it shows. Like
// the other Add functions, AddTask panics on a declaration that cannot work.
func AddTask[T, S any, P interface {
	*T
	Start(c *Context, s *S) Status
}](lib *Library, name, label string, options ...Option) {
	words := stateWords[T, S](name)
	declare(lib, asset.RoleTask, name, label, options, func(b *binder, node *T) {
		b.part.op = opTask
		b.part.stateWords = words
		b.part.start = erase[interface{ Start(*Context, *S) Status }, starter](node)
		b.part.tick = erase[interface{ Tick(*Context, *S) Status }, ticker](node)
		b.part.abort = erase[interface{ Abort(*Context, *S) Status }, aborter](node)
	})
}

// AddCondition adds a condition, which must have no side effects. As an
// observer it is looked at when a key among its parameters changes; one that
// reads the world needs [Polled] as well. S lasts as long as the agent's tree
// runs. T may also hear when it becomes and ceases to be relevant:
//
//	Enter(c *Context, s *S)
//	Leave(c *Context, s *S)
func AddCondition[T, S any, P interface {
	*T
	Test(c *Context, s *S) bool
}](lib *Library, name, label string, options ...Option) {
	addLasting[T, S](lib, asset.RoleCondition, name, label, options, func(p *part, node *T, at int32) {
		p.test = func(c *Context) bool {
			defer c.rescue()
			return P(node).Test(c, stateAt[S](c, at))
		}
	})
}

// AddDecorator adds a decorator that may change a result on its way up. S,
// Enter and Leave are as for [AddCondition].
func AddDecorator[T, S any, P interface {
	*T
	Result(c *Context, s *S, result Status) Status
}](lib *Library, name, label string, options ...Option) {
	addLasting[T, S](lib, asset.RoleDecorator, name, label, options, func(p *part, node *T, at int32) {
		p.result = func(c *Context, result Status) Status {
			defer c.rescue()
			return P(node).Result(c, stateAt[S](c, at), result)
		}
	})
}

// AddService adds a service. S, Enter and Leave are as for [AddCondition].
func AddService[T, S any, P interface {
	*T
	Run(c *Context, s *S)
}](lib *Library, name, label string, options ...Option) {
	addLasting[T, S](lib, asset.RoleService, name, label, options, func(p *part, node *T, at int32) {
		p.run = func(c *Context) { P(node).Run(c, stateAt[S](c, at)) }
	})
}

// Turn is what a composite is told when it is to choose.
type Turn struct {
	// Children is how many it has; never 0.
	Children int
	// Last is the child that just ended with Result, counting from 0. It is -1 on entry.
	Last   int
	Result Status
}

// AddComposite adds a composite that runs one child at a time. Next returns a
// child to try and Running, or else the composite's result. The composite is a
// scope. S, Enter and Leave are as for [AddCondition].
func AddComposite[T, S any, P interface {
	*T
	Next(c *Context, s *S, turn Turn) (child int, result Status)
}](lib *Library, name, label string, options ...Option) {
	addLasting[T, S](lib, asset.RoleComposite, name, label, options, func(p *part, node *T, at int32) {
		p.op, p.scope = opChooser, true
		p.choose = func(c *Context, turn Turn) (int, Status) {
			defer c.rescue()
			return P(node).Next(c, stateAt[S](c, at), turn)
		}
	})
}

// addLasting declares a type whose state has a cell of its own.
func addLasting[T, S any](lib *Library, role asset.Role, name, label string, options []Option, wire func(*part, *T, int32)) {
	words := stateWords[T, S](name)
	declare(lib, role, name, label, options, func(b *binder, node *T) {
		at := b.cell(words)
		if hook, ok := any(node).(interface{ Enter(*Context, *S) }); ok {
			b.part.enter = func(c *Context) { hook.Enter(c, stateAt[S](c, at)) }
		}
		if hook, ok := any(node).(interface{ Leave(*Context, *S) }); ok {
			b.part.leave = func(c *Context) { hook.Leave(c, stateAt[S](c, at)) }
		}
		wire(b.part, node, at)
	})
}

func stateAt[S any](c *Context, at int32) *S { return (*S)(unsafe.Pointer(c.word(at))) }

// addBuiltin declares a type that wires itself into the engine in its prepare method.
func addBuiltin[T any, P interface {
	*T
	preparer
}](lib *Library, role asset.Role, name, label, doc string) {
	declare(lib, role, name, label, []Option{Doc(doc)}, func(*binder, *T) {})
}

// preparer is a built-in that needs more of the compiler than its parameters.
type preparer interface{ prepare(b *binder) }
