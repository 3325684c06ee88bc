package examples_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/examples"
	"github.com/espalier-bt/espalier/internal/editor/check"
	"github.com/espalier-bt/espalier/sim"
)

func TestTheExamplesAreCanonicalAndHaveNoProblemsAloneOrTogether(t *testing.T) {
	all, count := examples.Assets(), 0
	projects := map[string]*asset.Project{"all": asset.NewProject(all...)}
	for _, a := range all {
		if saved, err := os.ReadFile(a.Head().File); err != nil || !bytes.Equal(saved, asset.Marshal(a)) {
			t.Errorf("%s is not in its canonical form (%v)", a.Head().File, err)
		}
		if folder := filepath.Dir(a.Head().File); projects[folder] == nil {
			project, problems := asset.LoadPath(folder)
			if projects[folder], count = project, count+len(project.All()); len(problems) > 0 {
				t.Error(problems)
			}
		}
	}
	if count == 0 || count != len(all) {
		t.Errorf("the folders hold %d assets, and only %d have names of their own", count, len(all))
	}
	for name, project := range projects {
		if problems := check.Project(project, sim.Library()); len(problems) > 0 {
			t.Errorf("%s:\n%v", name, problems)
		}
	}
}
