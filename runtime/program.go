package runtime

import (
	"unsafe"

	"github.com/espalier-bt/espalier/asset"
)

// Program is a compiled tree or machine. It is immutable, and shared by its agents.
type Program struct {
	parts []part
	// hops has each stack's short form at its top and at its node, if the program can sprint.
	hops []*hop
	// A block is the cells (keys first), then the lanes, then the watches.
	lanesAt, watchesAt, words int32
	lanes                     []laneInfo
	groups                    []watchGroup
	// watchers are the parts that have a bit in the watches, in order.
	watchers []int32
	// plain is set for a program with one lane and no timers, whose running
	// task can be ticked without looking at anything else.
	plain bool
	// phases has a bit for each phase that some part runs in.
	phases uint8

	slots      []*slot
	slotByName map[string]*slot
	boardWords int32
	settings   *settings
	// settingReaders are the watchers that read any setting.
	settingReaders []uint64
	// handles are the words that point into the world's texts.
	handles   []int32
	cells     []cell
	listeners map[string][]int32
	claims    []claimSite
	dynamics  []int32
	cooldowns []int32
	// rehearses is set if a task has ignoreRestartSelf.
	rehearses bool

	id      int32
	outline Outline
	project *asset.Project
	// refusals counts the trees that a tag can hold but a dynamic subtree cannot run.
	refusals int
	// used are the assets that it was made from, and shape a hash of its layout.
	used  []asset.Asset
	shape uint64
}

// ID is the number by which a world's events name the program.
func (p *Program) ID() int32 { return p.id }

// Outline describes the program. Callers must not change it.
func (p *Program) Outline() *Outline { return &p.outline }

// Project returns the assets that the program was compiled from.
func (p *Program) Project() *asset.Project { return p.project }

// cell is a named run of words in a block. A reload carries cells over by name.
type cell struct {
	name      string
	at, words int32
}

// op is what the engine does at a part.
type op uint8

const (
	opDecorator op = iota
	opLoop
	// opListed is a service, a transition or an action: it is never tried.
	opListed
	opTask
	opSequence
	opSelector
	opChooser
	opSubtree
	opRoot
	opMachine
	opState
	// From here on, each child has a lane of its own.
	opSimpleParallel
	opParallel
	opReactive
	opEachFrame
	opRoots
)

// part is one entry of a program. The fields that every step reads come first.
type part struct {
	op op
	// hidden nodes are not entered or exited in the event stream.
	hidden bool
	scope  bool
	// busy is set for a node with hooks, services, a watch or a scope to close.
	busy bool
	// arms is set on the top of a stack that has LowerPriority observers.
	arms bool
	// self and lower are the halves of an observer; self is also set for the
	// decorators that watch by themselves while entered.
	self, lower, notifyValue bool
	invert                   bool
	// quick is set for a condition that is just: the word at quickAt equals quickWord.
	quick bool
	// refusal is what a condition hands up when it is false.
	refusal Status
	// turned is what a decorator makes of each result, if not Running.
	turned [3]Status
	// phase is when the part is tried, and tickPhase when it is started and ticked.
	phase, tickPhase phase
	// keepsRunning is a task's ignoreRestartSelf, and a service's runOnEntry: false.
	keepsRunning bool
	// guards is set for an Uninterruptible, and dynamic for a RunBehaviorDynamic.
	guards, dynamic bool
	branch          branch

	parent, end int32
	// top and node are the ends of the part's stack.
	top, node int32
	// first is the top of the first child's stack, and next of the next sibling's; 0 for none.
	first, next int32
	ordinal     int32
	lane        int32
	// watch is the part's own bit, or the next part's; watchEnd is the first bit not below it.
	watch, watchEnd int32
	// These are places in the block, or -1. stamp holds the pass in which the
	// part was last tried, if it is repeated; due is when a watcher needs a look.
	stamp, due        int32
	state, stateWords int32
	quickAt           int32
	services          int32
	// listedWords is a listed task's state, and rerun is set in the block when an OnEvent must run again.
	listedWords, rerun int32
	quickWord          uint64

	start starter
	tick  ticker
	abort aborter

	test func(*Context) bool
	// until is the time at which a condition's result may change by itself.
	until func(*Context) int64
	poll  int64
	// gate lets a decorator hold up or turn back a try.
	gate   func(*Context) passage
	result func(*Context, Status) Status
	// again tells a Loop whether to repeat.
	again func(c *Context, result Status, blocked bool) bool
	// foresee tells a rehearsal which child a chooser would try after the last (-1 at first) has failed, or -1.
	foresee func(c *Context, last int) int
	// reached tells a decorator that its node was entered.
	enter, reached, leave func(*Context)
	run                   func(*Context)
	choose                func(*Context, Turn) (int, Status)
	// look is a watcher that is no condition. It reports whether it fired.
	look func(*Context) bool
	hear func(c *Context, payload Value)

	children []int32
	// fork holds the rule of a parallel, and modes that of a state.
	fork  *forkRule
	modes *stateRule
}

func (p *part) isNode() bool { return p.op >= opTask }

func (p *part) forks() bool { return p.op >= opSimpleParallel }

// laneInfo describes a lane: a line of control with one cursor.
type laneInfo struct {
	// root is the first part of the lane.
	root int32
	// end is the first lane that is not inside this one.
	end int32
	// state is where the lane's running task keeps its state.
	state, stateWords int32
}

// watchGroup says which of 64 watchers are of which kind.
type watchGroup struct {
	timed, guards uint64
	inPhase       [phaseCount]uint64
}

type phase uint8

const (
	phaseUpdate phase = iota
	phaseFixed
	phaseLate
	phaseCount
)

var phaseNames = [...]asset.Phase{asset.PhaseUpdate, asset.PhaseFixed, asset.PhaseLate}

const (
	laneWords  = int32(unsafe.Sizeof(lane{}) / 8)
	watchWords = int32(unsafe.Sizeof(watches{}) / 8)
)

func (p *Program) phased() bool { return p.phases > 1<<phaseUpdate }

// childToward returns the top of the child of a node that is, or is above, a part.
func childToward(parts []part, node, target int32) int32 {
	child := parts[node].first
	for parts[child].end <= target {
		child = parts[child].next
	}
	return child
}
