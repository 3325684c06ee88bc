package runtime_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/playtest"
	"github.com/espalier-bt/espalier/runtime"
)

func TestConformance(t *testing.T) {
	ours, _ := filepath.Glob("../conformance/*/*.json")
	shared, _ := filepath.Glob("../../shared/conformance/random/*.json")
	if len(ours) == 0 {
		t.Fatal("no cases were found")
	}
	for _, path := range append(ours, shared...) {
		name := strings.TrimSuffix(path, ".json")
		t.Run(filepath.Base(name), func(t *testing.T) {
			project, problems := asset.LoadPath(path)
			if err := problems.Err(); err != nil {
				t.Fatal(err)
			}
			got := playtest.Start(t, project, runtime.NewLibrary(), runtime.Options{}).Finish()
			want, err := os.ReadFile(name + ".trace")
			if err != nil {
				t.Fatalf("%v; the trace is\n%s", err, got)
			}
			if diff := cmp.Diff(playtest.Comparable(string(want)), playtest.Comparable(got)); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}
