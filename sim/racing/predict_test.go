package racing

import (
	"testing"

	"github.com/espalier-bt/espalier/sim/racing/internal/circuit"
)

func TestWhatIsAHazard(t *testing.T) {
	track, err := circuit.NewTrack(usualCorners, 5, 0)
	if err != nil {
		t.Fatal(err)
	}
	const straight, hairpin, speed = 50.0, 570.0, 20.0
	if track.Curvature(hairpin, 0) < 0.03 {
		t.Fatal("the hairpin has moved")
	}
	for _, c := range []struct {
		name         string
		ahead, speed float64
		lane         int
		hazard       bool
	}{
		{"slower, ahead", 25, 10, 2, true},
		{"ahead at the same speed", 8, speed, 2, false},
		{"faster, ahead", 8, 25, 2, false},
		{"alongside", 1, speed, 3, false},
		{"slower, in the next lane", 25, 10, 1, false},
		{"slower, but far off", 150, 10, 2, false},
		{"faster, behind", -10, 30, 2, false},
	} {
		for _, along := range []float64{straight, hairpin} {
			r := &race{track: track, racers: 2}
			r.cars = []car{r.newCar("me", along, 2, speed), r.newCar("other", along+c.ahead, c.lane, c.speed)}
			if got := r.lookOut(0, 2.8).hazard != nobody; got != c.hazard {
				t.Errorf("%s, at %v m: hazard is %v", c.name, along, got)
			}
		}
	}
}

func TestTheScanSearchesOutwardFromTheNoseSide(t *testing.T) {
	for _, c := range []struct {
		scan       scan
		side, want int
		found      bool
	}{
		{scan{}, 1, 2, true},
		{scan{taken: 0b00100}, 1, 3, true},
		{scan{taken: 0b00100}, -1, 1, true},
		{scan{taken: 0b01100}, 1, 1, true},
		{scan{taken: 0b01110}, 1, 4, true},
		{scan{taken: 0b01110, barred: 0b01000}, 1, 0, true},
		{scan{taken: 0b11111}, 1, 2, false},
	} {
		if lane, found := c.scan.nearest(2, c.side, 5); lane != c.want || found != c.found {
			t.Errorf("%+v gave lane %d, %v", c, lane, found)
		}
	}
}
