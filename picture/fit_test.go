package picture_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/espalier-bt/espalier/picture"
)

func scatter(count int) picture.Picture {
	random := rand.New(rand.NewPCG(1, 2))
	canvas := picture.NewCanvas(0)
	for agent := range count {
		canvas.Body(picture.Body{Agent: agent, Shape: picture.Shape{
			Kind: picture.Person, X: random.Float64() * 100, Y: random.Float64() * 100, Angle: random.Float64() * 6,
			Radius: 0.4, Color: picture.Blue, Entity: fmt.Sprint("guard", agent),
		}})
	}
	return canvas.Picture()
}

func agents(p picture.Picture) []int {
	var list []int
	for _, body := range p.Bodies {
		list = append(list, body.Agent)
	}
	return list
}

func size(t *testing.T, p picture.Picture) int {
	t.Helper()
	data, err := json.Marshal(p)
	if err != nil {
		t.Fatal(err)
	}
	return len(data)
}

func TestAnyCrowdIsWithinTwiceTheBytesOfTen(t *testing.T) {
	ten := size(t, scatter(10).Fit(picture.View{}, 0))
	for _, count := range []int{19, 21, 300, 10_000} {
		if got := size(t, scatter(count).Fit(picture.View{}, 0)); got > 2*ten {
			t.Errorf("%d agents take %d bytes, and 10 take %d", count, got, ten)
		}
	}
}

func TestFitKeepsWhatIsInViewSelectedOrPointedAt(t *testing.T) {
	canvas := picture.NewCanvas(1)
	for agent, x := range []float64{5, 50, 60, 70, 10.2} {
		canvas.Body(picture.Body{Agent: agent, Shape: picture.Shape{Kind: picture.Circle, X: x, Y: 5, Radius: 0.5, Entity: fmt.Sprint(agent)}})
	}
	canvas.Thing(
		picture.Shape{Kind: picture.Line, Points: []float64{-5, 5, 20, 5}, Label: "crossing"},
		picture.Shape{Kind: picture.Box, X: 40, Length: 1, Width: 1},
	)
	got := canvas.Picture().Fit(picture.View{Area: picture.Rect{Width: 10, Height: 10}, Keep: []string{"3"}}, 1)
	if want := []int{0, 1, 3, 4}; !slices.Equal(agents(got), want) {
		t.Errorf("got agents %v, want %v", agents(got), want)
	}
	if len(got.Things) != 1 || got.Things[0].Label != "crossing" {
		t.Errorf("got things %v", got.Things)
	}
}

func TestTheAgentUnderTheFocusComesOutOfTheCrowd(t *testing.T) {
	all := scatter(200)
	wanted := all.Bodies[123].Shape
	got := all.Fit(picture.View{Focus: &picture.Point{X: wanted.X, Y: wanted.Y}}, 7)
	if !slices.Contains(agents(got), 123) || !slices.Contains(agents(got), 7) {
		t.Errorf("got agents %v", agents(got))
	}
	if got.Crowd.Count+len(got.Bodies) != 200 || len(got.Crowd.Dots[0].Points) != 2*got.Crowd.Count {
		t.Fatalf("the crowd of %d has %d bytes of dots", got.Crowd.Count, len(got.Crowd.Dots[0].Points))
	}
	first := all.Bodies[slices.IndexFunc(all.Bodies, func(b picture.Body) bool { return !slices.Contains(agents(got), b.Agent) })]
	if x := got.Crowd.Area.X + float64(got.Crowd.Dots[0].Points[0])/255*got.Crowd.Area.Width; math.Abs(x-first.Shape.X) > 0.25 {
		t.Errorf("the first dot is at x %v, and its agent at %v", x, first.Shape.X)
	}
}

func TestNumbersThatJSONLacksDoNotSpoilAPicture(t *testing.T) {
	all := scatter(100)
	for i := range all.Bodies {
		all.Bodies[i].Shape.X = []float64{math.NaN(), math.Inf(1), 1}[i%3]
	}
	size(t, all.Fit(picture.View{}, 0))
}
