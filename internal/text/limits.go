package text

import "fmt"

// Limits bound a JSON text, and so the time and the memory that decoding it takes.
type Limits struct {
	Depth, Values int
	// Items is the length of one list, and Objects counts the objects in all lists. 0 is no limit.
	Items, Objects int
}

// AssetLimits are those of an asset file.
var AssetLimits = Limits{Depth: 100, Values: 4_000_000, Items: 100_000, Objects: 500_000}

// Check returns the first limit that a text passes, and where. It decodes
// nothing, so it is quick, and leaves faults of syntax to the decoder.
func (l Limits) Check(data []byte) (at int, err error) {
	const inObject = -1
	open := []int{inObject} // for each open list, its commas so far
	values, objects := 0, 0
	for ; at < len(data); at++ {
		switch last := len(open) - 1; data[at] {
		case '"':
			for at++; at < len(data) && data[at] != '"'; at++ {
				if data[at] == '\\' {
					at++
				}
			}
		case '{':
			if open[last] != inObject {
				if objects++; objects == l.Objects+1 && l.Objects > 0 {
					return at, fmt.Errorf("the file holds more than the limit of %d parts and keys", l.Objects)
				}
			}
			open = append(open, inObject)
		case '[':
			open = append(open, 0)
		case '}', ']':
			open = open[:max(1, last)]
		case ',':
			if values++; values > l.Values {
				return at, fmt.Errorf("the file holds more than the limit of %d values", l.Values)
			}
			if open[last] != inObject {
				if open[last]++; open[last] == l.Items {
					return at, fmt.Errorf("this list is longer than the limit of %d items", l.Items)
				}
			}
		}
		if len(open) > l.Depth+1 {
			return at, fmt.Errorf("the JSON is nested deeper than the limit of %d levels", l.Depth)
		}
	}
	return 0, nil
}
