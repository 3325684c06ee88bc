package workspace

import (
	"context"
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/check"
)

// maxProblems is how many a report lists. Errors come first.
const maxProblems = 2000

// Report is what is worked out from a project, a moment after each edit.
type Report struct {
	// Types is the same slice from one report to the next while it has not changed.
	Types    []asset.NodeType
	Problems asset.Problems
}

// keepChecking runs beside the edits, so that a large project never slows one.
func (w *Workspace) keepChecking(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-w.recheck:
		}
		began := time.Now()
		w.publish(w.check())
		// In a storm of edits, checking takes half a core at most.
		select {
		case <-ctx.Done():
		case <-time.After(time.Since(began)):
		}
	}
}

func (w *Workspace) check() (report Report) {
	// A game's own node types run here, and a fault in one must not stop the editor.
	defer func() {
		if fault := recover(); fault != nil {
			w.options.Logger.Error("the project could not be checked", "fault", fault, "stack", string(debug.Stack()))
			report.Problems = asset.Problems{{Severity: asset.Error, Code: "internal", Message: fmt.Sprint("the project could not be checked: ", fault)}}
		}
	}()
	project := w.Project()
	report.Types = w.Library().Types(project)
	report.Problems = check.Project(project, w.Library())
	if w.folder != nil {
		report.Problems = append(w.folder.troubles(), report.Problems...)
	}
	report.Problems = fewer(report.Problems)
	return report
}

func fewer(problems asset.Problems) asset.Problems {
	if len(problems) <= maxProblems {
		return problems
	}
	warnings := slices.DeleteFunc(slices.Clone(problems), func(p asset.Problem) bool { return p.Severity == asset.Error })
	errs := slices.DeleteFunc(problems, func(p asset.Problem) bool { return p.Severity != asset.Error })
	all := slices.Concat(errs, warnings)
	return append(all[:maxProblems:maxProblems], asset.Problem{
		Severity: asset.Warning, Code: "limit",
		Message: fmt.Sprintf("%d more problems are past the limit of %d in this list; `espalier check` prints them all", len(all)-maxProblems, maxProblems),
	})
}

func (w *Workspace) publish(report Report) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if reflect.DeepEqual(report.Types, w.report.Types) {
		if report.Types = w.report.Types; slices.Equal(report.Problems, w.report.Problems) {
			return
		}
	}
	w.report = report
	for watcher := range w.watchers {
		if watcher.Report != nil {
			watcher.Report(report)
		}
	}
}
