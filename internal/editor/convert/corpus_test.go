package convert_test

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/asset"
)

// TestCorpus reads other people's files, which are kept beside the repository and not in it.
func TestCorpus(t *testing.T) {
	corpus := os.DirFS("../../../../shared/corpus")
	expected, err := fs.ReadFile(corpus, "EXPECTED.tsv")
	if err != nil {
		t.Skip("there is no ../shared/corpus")
	}
	for _, line := range strings.Split(strings.TrimRight(string(expected), "\n"), "\n")[1:] {
		row := strings.Split(line, "\t")
		file, format, preorder := row[0], row[1], row[5]
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			original, _ := fs.ReadFile(corpus, file)
			alone := loadText(t, string(original))
			var nodes, loose int
			var orders []string
			trees := asset.Each[*asset.Tree](saved(t, alone))
			for _, tree := range trees {
				attached, detached := origins(tree)
				nodes, loose = nodes+len(attached)+len(detached), loose+len(detached)
				// Where the file names no main tree, the table takes the first, and we one that no other runs.
				if tree.Name == alone.Main || format == "btcpp" && !strings.Contains(string(original), "main_tree_to_execute") {
					orders = append(orders, strings.Join(attached, " "))
				}
			}
			if orders != nil && !slices.Contains(orders, preorder) {
				t.Errorf("the main tree is\n%s\nwant\n%s", orders, preorder)
			}
			if got := []string{strconv.Itoa(len(trees)), strconv.Itoa(nodes), strconv.Itoa(loose)}; !slices.Equal(got, row[2:5]) {
				t.Errorf("trees, nodes and detached nodes are %v, want %v", got, row[2:5])
			}

			folder, _ := fs.Sub(corpus, path.Dir(file))
			whole := load(t, folder, path.Base(file))
			project := saved(t, whole)
			for _, tree := range asset.Each[*asset.Tree](project) {
				if got := trace(t, project, asset.Group{Tree: tree.Name}, 100); !strings.Contains(got, " enter ") || strings.Contains(got, " 0 error ") {
					t.Errorf("%s did not run cleanly:\n%.500s", tree.Name, got)
				}
			}
			if format == "btcpp" {
				wantRoundTrip(t, string(original), whole)
				wantRoundTrip(t, string(original), alone)
			}
		})
	}
}
