package diff

import (
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/flat"
)

// orders compares every order that has a meaning: of stacks and lists, of siblings, and of transitions.
func (c *comparison) orders(before, after asset.Asset) {
	for _, key := range flat.Keys(c.after) {
		if old := c.before[key]; old != nil {
			for _, list := range flat.Keys(old.Lists) {
				if flat.Ordered(list) {
					c.order(old.Lists[list], c.after[key].Lists[list])
				}
			}
		}
	}
	old, now := laidOut(before), laidOut(after)
	for _, id := range flat.Keys(now) {
		c.order(old[id], now[id])
	}
}

// laidOut returns the orders that come from the layout, by parent or by state.
func laidOut(a asset.Asset) map[string][]string {
	orders := make(map[string][]string)
	switch a := a.(type) {
	case *asset.Tree:
		for parent, children := range a.Children() {
			for _, n := range children {
				if parent != "" || n.IsEventRoot() {
					orders[parent] = append(orders[parent], n.ID)
				}
			}
		}
	case *asset.Machine:
		for i := range a.States {
			for _, t := range a.Exits(a.States[i].ID) {
				orders[a.States[i].ID] = append(orders[a.States[i].ID], t.ID)
			}
		}
	}
	return orders
}

// order reports the fewest items whose moves explain the new order.
func (c *comparison) order(old, now []string) {
	old, now = flat.Common(old, now), flat.Common(now, old)
	if slices.Equal(old, now) {
		return
	}
	was := make(map[string]int, len(old))
	for i, key := range old {
		was[key] = i
	}
	steady := flat.Steady(old, now)
	// Of two that swapped, blame the one that was dragged.
	for i := 1; i < len(now); i++ {
		if a, b := now[i-1], now[i]; was[a] == was[b]+1 && steady[a] != steady[b] && c.dragged(a) != c.dragged(b) {
			steady[a], steady[b] = !c.dragged(a), !c.dragged(b)
		}
	}
	for i, key := range now {
		if steady[key] || c.placed[key] {
			continue
		}
		c.placed[key] = true
		if item := c.after[key]; item.List == "transitions" {
			c.placed[item.Text("to")] = true
		}
		if i+1 < len(now) && (i == 0 || was[now[i+1]] < was[key]) {
			c.add(Reordered, c.after, key, "", "Reordered %s: it now comes before %s", c.describe(c.after, now[i+1]))
		} else {
			c.add(Reordered, c.after, key, "", "Reordered %s: it now comes after %s", c.describe(c.after, now[i-1]))
		}
	}
}

func (c *comparison) dragged(key string) bool {
	x := flat.Field{Name: "x"}
	return c.before[key].Fields[x] != c.after[key].Fields[x]
}
