package flat

import "slices"

// Steady returns a largest set of keys that are in the same order in both lists.
// A list must not hold a key twice.
func Steady(before, after []string) map[string]bool {
	place := make(map[string]int, len(before))
	for i, key := range before {
		place[key] = i
	}
	// ends[n] is the least last place of a rising run of n+1 places.
	var ends []int
	previous := make([]int, len(before))
	for _, key := range after {
		at, ok := place[key]
		if !ok {
			continue
		}
		n, _ := slices.BinarySearch(ends, at)
		if previous[at] = -1; n > 0 {
			previous[at] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, at)
		}
		ends[n] = at
	}
	steady := make(map[string]bool, len(ends))
	if len(ends) > 0 {
		for at := ends[len(ends)-1]; at >= 0; at = previous[at] {
			steady[before[at]] = true
		}
	}
	return steady
}
