package runtime

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/text"
)

// programCache compiles the programs of one version of a project, each once.
type programCache struct {
	project  *asset.Project
	lib      *Library
	types    map[string]*nodeType
	settings *settings
	// offers are the trees that each tag has been set to from outside.
	offers map[string][]string
	// phases has a bit for each phase that some program runs in.
	phases atomic.Uint32

	// mu guards the rest: a worker compiles when its agent starts another tree.
	mu       sync.Mutex
	programs map[programKey]*Program
	ordered  map[*asset.Tree]map[string][]*asset.Node
	// tagged are the trees that SetSubtree tasks give each tag.
	tagged map[string][]string
	sizes  map[asset.Ref]int
	// declared, closest and fitting keep what is known of blackboards, which many trees share.
	declared map[*asset.Blackboard]map[string]*asset.Key
	closest  map[misspelling]string
	fitting  map[[2]string]bool
	lastID   int32
}

type programKey struct {
	asset      asset.Ref
	blackboard string
}

// newProgramCache starts a cache, which goes on from an earlier one if there is one.
func newProgramCache(project *asset.Project, lib *Library, earlier *programCache) *programCache {
	pc := &programCache{
		project: project, lib: lib, types: lib.withDeclared(project), settings: newSettings(project), offers: map[string][]string{},
		programs: map[programKey]*Program{}, ordered: map[*asset.Tree]map[string][]*asset.Node{},
	}
	if earlier != nil {
		for tag, trees := range earlier.offers {
			pc.offers[tag] = slices.Clone(trees)
		}
		pc.lastID = earlier.lastID
		pc.phases.Store(earlier.phases.Load())
	}
	return pc
}

func blackboardOf(a asset.Asset) string {
	if machine, ok := a.(*asset.Machine); ok {
		return machine.Blackboard
	}
	return a.(*asset.Tree).Blackboard
}

// find returns a tree or a machine.
func (pc *programCache) find(ref asset.Ref) (asset.Asset, error) {
	if found := pc.project.Get(ref); found != nil && (ref.Kind == asset.KindTree || ref.Kind == asset.KindMachine) {
		return found, nil
	}
	var known []string
	for _, a := range pc.project.All() {
		if a.Ref().Kind == ref.Kind {
			known = append(known, a.Ref().Name)
		}
	}
	return nil, &namedError{"unknown-" + string(ref.Kind), ref.Name, fmt.Sprintf("there is no %s %q%s", ref.Kind, ref.Name, text.Hint(ref.Name, known))}
}

// lineage returns a blackboard and its ancestors, as far as they can be followed.
func (pc *programCache) lineage(name string) []*asset.Blackboard {
	var boards []*asset.Blackboard
	for board := pc.project.Blackboard(name); board != nil && !slices.Contains(boards, board); board = pc.project.Blackboard(board.Parent) {
		boards = append(boards, board)
	}
	return boards
}

// compatible reports whether an asset that wants one blackboard can run on an agent that has another.
func (pc *programCache) compatible(want, have string) bool {
	if want == "" || want == have || slices.ContainsFunc(pc.lineage(have), func(b *asset.Blackboard) bool { return b.Name == want }) {
		return true
	}
	wanted, errWanted := pc.project.Keys(want)
	held, errHeld := pc.project.Keys(have)
	byName := func(a, b asset.Key) int { return cmp.Compare(a.Name, b.Name) }
	return errWanted == nil && errHeld == nil && slices.EqualFunc(
		slices.SortedFunc(slices.Values(wanted), byName), slices.SortedFunc(slices.Values(held), byName),
		func(a, b asset.Key) bool {
			return a.Name == b.Name && a.Type == b.Type && slices.Equal(a.Values, b.Values)
		})
}

// get returns the program for agents with a blackboard; with "", for the asset's own.
func (pc *programCache) get(ref asset.Ref, blackboard string) (*Program, error) {
	source, err := pc.find(ref)
	if err != nil {
		return nil, err
	}
	key := programKey{ref, cmp.Or(blackboard, blackboardOf(source))}
	pc.mu.Lock()
	defer pc.mu.Unlock()
	if program := pc.programs[key]; program != nil {
		return program, nil
	}
	if !pc.compatible(blackboardOf(source), key.blackboard) {
		return nil, incompatible(source, key.blackboard)
	}
	c := pc.newCompiler(source, key.blackboard)
	c.useBoard(source, key.blackboard)
	c.layOutBoards()
	c.build(source)
	if err := tidy(append(c.problems, pc.settings.problems...)).Err(); err != nil {
		return nil, err
	}
	c.layOut()
	program := c.program
	pc.lastID++
	program.id = pc.lastID
	pc.programs[key] = program
	pc.phases.Or(uint32(program.phases))
	return program, nil
}

// forAgent is get for an agent that keeps its blackboard if the asset is compatible with it.
func (pc *programCache) forAgent(ref asset.Ref, have string) (*Program, error) {
	source, err := pc.find(ref)
	if err != nil {
		return nil, err
	}
	if pc.project.Blackboard(have) == nil || !pc.compatible(blackboardOf(source), have) {
		have = ""
	}
	return pc.get(ref, have)
}

// startRequest returns the request to start a tree, or else a machine, having checked that it can run.
func (pc *programCache) startRequest(name, mode string) (r request, err error) {
	r = request{Cause: CauseStart, Asset: asset.Ref{Kind: asset.KindTree, Name: name}}
	if pc.project.Tree(name) == nil && pc.project.Machine(name) != nil {
		r.Asset.Kind = asset.KindMachine
	}
	if r.Single, err = isSingle(mode); err == nil {
		_, err = pc.get(r.Asset, "")
	}
	return r, err
}
