package runtime

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/asset"
)

// Library is the set of node types that have Go code. Fill it before it is
// used; after that any number of worlds may share it.
type Library struct {
	types map[string]*nodeType
	// open lets names without a namespace in, while the built-ins are added.
	open bool
}

// nodeType is a declaration, and the way to compile a part of that type.
type nodeType struct {
	asset.NodeType
	build func(b *binder)
}

// NewLibrary returns a library of the built-in types.
func NewLibrary() *Library {
	lib := &Library{types: map[string]*nodeType{}, open: true}
	for _, add := range []func(*Library){
		addRoots, addComposites, addChoosers, addParallels, addSubtrees, addConditions, addCooldowns,
		addLoops, addDecorators, addClaim, addTasks, addKeyTasks, addEventTasks,
	} {
		add(lib)
	}
	lib.open = false
	return lib
}

// Types describes every type that a project can use, by name: the library's,
// and those that the project declares and the library lacks. The project may be nil.
func (lib *Library) Types(project *asset.Project) []asset.NodeType {
	var all []asset.NodeType
	for t := range maps.Values(lib.withDeclared(project)) {
		all = append(all, t.NodeType)
	}
	slices.SortFunc(all, func(a, b asset.NodeType) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

func (lib *Library) withDeclared(project *asset.Project) map[string]*nodeType {
	types := maps.Clone(lib.types)
	if project == nil {
		return types
	}
	for _, declarations := range asset.Each[*asset.Types](project) {
		for _, declared := range declarations.Types {
			if types[declared.Name] == nil && namespaced(declared.Name) {
				types[declared.Name] = standInType(declared)
			}
		}
	}
	return types
}

func namespaced(name string) bool { return strings.Contains(strings.Trim(name, "."), ".") }

func (lib *Library) add(t *nodeType, options []Option) {
	if !lib.open && !namespaced(t.Name) {
		panic(fmt.Sprintf("espalier: node type %q needs a namespace, such as game.%s", t.Name, t.Name))
	}
	if lib.types[t.Name] != nil {
		panic(fmt.Sprintf("espalier: node type %q is added twice", t.Name))
	}
	for _, option := range options {
		option(&t.NodeType)
	}
	lib.types[t.Name] = t
}

// Option adds to the declaration of a node type.
type Option func(*asset.NodeType)

// Doc gives the type its help text.
func Doc(text string) Option { return func(t *asset.NodeType) { t.Comment = text } }

// NeedsPhase makes it an error to use the type in any other phase.
func NeedsPhase(phase asset.Phase) Option { return func(t *asset.NodeType) { t.Phase = phase } }

// Polled marks a condition on the world rather than on keys: as an observer,
// it is looked at this often.
func Polled(every time.Duration) Option { return func(t *asset.NodeType) { t.Poll = every.Seconds() } }

// AlsoService lets a task that ends at once serve as a service too.
func AlsoService() Option { return func(t *asset.NodeType) { t.Service = true } }
