// Package refactor makes the changes that reach across a project: renaming
// something everywhere, and moving a branch into a subtree or back.
// The project that is given is left as it is.
package refactor

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/edit"
	"github.com/espalier-bt/espalier/internal/editor/names"
)

// Rename returns the edit that gives something a new name, in its declaration and in every use.
func Rename(x *names.Index, target names.Target, to string) ([]edit.Op, error) {
	target, to = x.Resolve(target), norm.NFC.String(to)
	if to == target.Name {
		return nil, nil
	}
	if err := checkNewName(x, target, to); err != nil {
		return nil, err
	}
	var changed []asset.Asset
	for _, a := range x.Project.All() {
		var used bool
		x.Visit(a, func(u names.Use) { used = used || target.Covers(u.Target) })
		if !used {
			continue
		}
		if taken := x.Layers(a.Ref()).Key(to).Key != nil; taken && target.Kind == names.Key && a.Ref().Kind == asset.KindTree && target.Owner.Kind == asset.KindBlackboard {
			return nil, fmt.Errorf("%s already has a key %q", a.Ref(), to)
		}
		a = asset.Clone(a)
		x.Rewrite(a, func(u names.Use) string {
			if target.Covers(u.Target) {
				return to
			}
			return u.Target.Name
		})
		changed = append(changed, a)
	}
	ops := edit.Diff(x.Project, x.Project.With(changed...))
	if ref := (asset.Ref{Kind: asset.Kind(target.Kind), Name: target.Name}); x.Project.Get(ref) != nil {
		ops = append(ops, edit.Op{Op: edit.Rename, Asset: ref, To: to})
	}
	return ops, nil
}

func checkNewName(x *names.Index, target names.Target, to string) error {
	switch target.Kind {
	case names.Key, names.Setting, names.Param:
		if !names.IsIdentifier(to) {
			return fmt.Errorf("%q cannot name a %s: use letters, digits and _, begin with a letter, and avoid the words of expressions", to, target.Kind)
		}
	case names.Type:
		if namespace, name, _ := strings.Cut(to, "."); namespace == "" || name == "" || strings.ContainsAny(to, " \t") {
			return fmt.Errorf("%q cannot name a node type: it needs a namespace and no spaces, as in game.Attack", to)
		}
		if x.Types[to] != nil {
			return fmt.Errorf("there is already a node type %q", to)
		}
	case names.Value, names.Variant, names.Event:
		if to == "" {
			return errors.New("the name is missing")
		}
	default:
		return checkAssetName(x.Project, asset.Ref{Kind: asset.Kind(target.Kind), Name: to}, target.Name)
	}
	return checkNotDeclared(x, target, to)
}

// checkAssetName allows a name that only the asset called except has.
func checkAssetName(project *asset.Project, ref asset.Ref, except string) error {
	for _, a := range project.All() {
		if other := a.Ref(); other.Kind == ref.Kind && other.Name != except && asset.FoldName(other.Name) == asset.FoldName(ref.Name) {
			return fmt.Errorf("there is already a %s", other)
		}
	}
	return asset.CheckName(ref.Name)
}

func checkNotDeclared(x *names.Index, target names.Target, to string) (err error) {
	wanted := target
	wanted.Name = to
	for _, a := range x.Project.All() {
		ref := a.Ref()
		if target.Kind == names.Key {
			// A blackboard shares its names with its ancestors and its heirs.
			scope := x.Layers(ref)
			if other := scope.Key(to); other.Key != nil && scope.Key(target.Name).Owner == target.Owner && (ref.Kind == asset.KindBlackboard || ref == target.Owner) {
				return fmt.Errorf("%s already has a key %q", other.Owner, to)
			}
			continue
		}
		x.Visit(a, func(u names.Use) {
			if u.Access == names.Declares && u.Target == wanted {
				err = fmt.Errorf("%s already has a %s %q", ref, target.Kind, to)
			}
		})
	}
	return err
}
