package asset_test

import (
	"encoding/json"
	"os"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/assettest"
)

// The client's twin of the ordering rule is tested on the same cases.
func TestOutline(t *testing.T) {
	data, err := os.ReadFile("testdata/order.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Name string
		Tree json.RawMessage
		Rows []string
	}
	if err := json.Unmarshal(data, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			var got []string
			for _, row := range assettest.Project(t, string(c.Tree)).Tree("main").Outline() {
				index := "-"
				if row.Index != asset.NoIndex {
					index = strconv.Itoa(row.Index)
				}
				got = append(got, index+" "+row.ID)
			}
			if diff := cmp.Diff(c.Rows, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
