package edit

import (
	"fmt"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/asset"
)

// Result is what an edit did.
type Result struct {
	Project *asset.Project
	// Ops lead from the old project's file forms to exactly the new one's.
	Ops []Op
	// Skipped counts the ops whose target had gone, or whose guard did not hold.
	Skipped int
}

// Apply applies an edit. It changes nothing if an asset would become
// unreadable, take another's name or gain a cycle. An op whose target has gone
// is skipped, since someone else's edit may have come first.
func Apply(project *asset.Project, ops []Op) (Result, error) {
	e := editor{assets: map[asset.Ref]asset.Asset{}, waiting: map[asset.Ref][]Op{}}
	for _, a := range project.All() {
		e.assets[a.Ref()] = a
	}
	for _, op := range ops {
		if err := e.apply(op); err != nil {
			return Result{}, err
		}
	}
	for _, op := range ops {
		if err := e.flush(op.Asset); err != nil {
			return Result{}, err
		}
	}
	if e.Project = project; len(e.Ops) > 0 {
		e.Project = asset.NewProject(slices.Collect(maps.Values(e.assets))...)
	}
	return e.Result, nil
}

type editor struct {
	Result
	assets map[asset.Ref]asset.Asset
	// waiting holds the ops inside each asset, which is read back once for all of them.
	waiting map[asset.Ref][]Op
	// folded holds the assets' names as they are compared, once one is needed.
	folded map[asset.Ref]asset.Ref
}

func (e *editor) apply(op Op) error {
	switch op.Op {
	case Set, Insert, Remove, Create, Delete, Rename:
	default:
		return fmt.Errorf("%q is not an operation", op.Op)
	}
	if op.Op == Create {
		return e.create(op)
	}
	if e.assets[op.Asset] == nil {
		e.Skipped++
		return nil
	}
	if op.Op != Delete && op.Op != Rename {
		e.waiting[op.Asset] = append(e.waiting[op.Asset], op)
		return nil
	}
	if err := e.flush(op.Asset); err != nil {
		return err
	}
	a := e.assets[op.Asset]
	switch {
	case op.Op == Rename:
		return e.rename(a, op.To)
	case op.If != nil && !op.If.allows(fileForm(a)):
		e.Skipped++
	default:
		e.drop(op.Asset)
		e.Ops = append(e.Ops, Op{Op: Delete, Asset: op.Asset})
	}
	return nil
}

func (e *editor) flush(ref asset.Ref) error {
	ops := e.waiting[ref]
	if len(ops) == 0 {
		return nil
	}
	delete(e.waiting, ref)
	next, done, skipped, err := change(e.assets[ref], ops)
	if err != nil {
		return err
	}
	if e.Skipped += skipped; len(done) > 0 {
		e.assets[ref], e.Ops = next, append(e.Ops, done...)
	}
	return nil
}

func (e *editor) create(op Op) error {
	value, _ := decode(op.Value)
	doc, ok := value.(object)
	if !ok {
		return fmt.Errorf("%s: a new asset needs an object as its value", op.Asset)
	}
	a, err := parse(op.Asset, doc)
	if err == nil {
		err = e.add(a)
	}
	if err != nil {
		return err
	}
	e.Ops = append(e.Ops, creation(a))
	return nil
}

func (e *editor) rename(a asset.Asset, to string) error {
	if err := asset.CheckName(to); err != nil || to == a.Ref().Name {
		return err
	}
	e.drop(a.Ref())
	renamed := asset.Clone(a)
	renamed.Head().Name = to
	e.Ops = append(e.Ops, Op{Op: Rename, Asset: a.Ref(), To: to})
	return e.add(renamed)
}

func fold(ref asset.Ref) asset.Ref { return asset.Ref{Kind: ref.Kind, Name: asset.FoldName(ref.Name)} }

func (e *editor) add(a asset.Asset) error {
	if e.folded == nil {
		e.folded = make(map[asset.Ref]asset.Ref, len(e.assets))
		for ref := range e.assets {
			e.folded[fold(ref)] = ref
		}
	}
	if other, taken := e.folded[fold(a.Ref())]; taken {
		return fmt.Errorf("there is already a %s called %q, and names must differ by more than case", other.Kind, other.Name)
	}
	e.assets[a.Ref()], e.folded[fold(a.Ref())] = a, a.Ref()
	return nil
}

func (e *editor) drop(ref asset.Ref) {
	delete(e.assets, ref)
	delete(e.folded, fold(ref))
}
