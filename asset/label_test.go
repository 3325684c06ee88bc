package asset_test

import (
	"testing"

	"github.com/espalier-bt/espalier/asset"
)

func TestTypeWithNoLabelIsSaidInWords(t *testing.T) {
	for name, want := range map[string]string{
		"nav.ComputePathToPose": "Compute path to pose", "nav.FollowGPSPath": "Follow GPS path", "a.open_door": "Open door",
		"game.UseGPS": "Use GPS", "game.攻击": "攻击", "game.moveTo": "Move to", "game.": "",
		"nav.WouldARetryHelp": "Would a retry help", "game.PlanA": "Plan A",
	} {
		if got := (&asset.Part{Type: name}).Label(&asset.NodeType{Name: name}); got != want {
			t.Errorf("%s is said as %q, want %q", name, got, want)
		}
	}
}
