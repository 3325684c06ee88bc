package layout

import (
	"image"

	"github.com/espalier-bt/espalier/asset"
)

func frame(x, y, height int) image.Rectangle {
	return image.Rect(x-nodeWidth/2, y, x+nodeWidth/2, y+height)
}

// followWith runs a layout, and then fits each comment box around what it held before.
func followWith(boxes []asset.Box, frames func() []image.Rectangle, arrange func()) {
	before := frames()
	arrange()
	after := frames()
	for i := range boxes {
		box := &boxes[i]
		old := image.Rect(box.X, box.Y, box.X+box.Width, box.Y+box.Height)
		var held image.Rectangle
		moved := false
		for j, r := range before {
			if r.Min.Add(r.Max).Div(2).In(old) {
				held, moved = held.Union(after[j]), moved || after[j] != r
			}
		}
		if moved {
			held = held.Inset(-boxMargin)
			box.X, box.Y, box.Width, box.Height = held.Min.X, held.Min.Y-boxHeading, held.Dx(), held.Dy()+boxHeading
		}
	}
}
