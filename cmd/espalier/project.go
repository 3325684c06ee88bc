package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/espalier-bt/espalier/asset"
)

// loadProject reads a command's PATH. It prints warnings, and returns errors.
func loadProject(path string) (*asset.Project, error) {
	project, problems := asset.LoadPath(path)
	printWarnings(os.Stderr, problems)
	return project, problems.Err()
}

func printWarnings(out io.Writer, problems asset.Problems) {
	for _, p := range problems {
		if p.Severity == asset.Warning {
			_, _ = fmt.Fprintln(out, p)
		}
	}
}

// choose returns the asset that a flag names, or the only one of its kind if the flag was left out.
func choose[T asset.Asset](project *asset.Project, kind asset.Kind, name string) (none T, err error) {
	var known []string
	for _, a := range asset.Each[T](project) {
		if a.Ref().Kind == kind {
			if known = append(known, a.Ref().Name); asset.FoldName(a.Ref().Name) == asset.FoldName(name) {
				return a, nil
			}
		}
	}
	switch {
	case len(known) == 0:
		return none, fmt.Errorf("the project has no %s; make one in the editor", strings.TrimSpace(string(kind)+" "+name))
	case name != "":
		return none, fmt.Errorf("the project has no %s %q; it has %s", kind, name, strings.Join(known, ", "))
	case len(known) > 1:
		return none, usageError(fmt.Sprintf("the project has several %ss; choose one with --%[1]s: %s", kind, strings.Join(known, ", ")))
	}
	return choose[T](project, kind, known[0])
}
