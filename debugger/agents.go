package debugger

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/espalier-bt/espalier/asset"
)

const (
	// An agent is stuck when, for stuckAfter, nothing succeeded, nothing was interrupted and no key changed.
	stuckAfter = 10 * time.Second
	// An agent is flipping when it was interrupted flipCount times within flipWithin.
	flipCount  = 6
	flipWithin = 2 * time.Second

	defaultRows = 100
	maxRows     = 5000
)

// AgentQuery picks rows of the agents table.
type AgentQuery struct {
	Step int `json:"step"`
	// Search must be in the agent's number, name, tree or task, and Expr must hold.
	Search string `json:"search,omitempty"`
	Expr   string `json:"expr,omitempty"`
	// In keeps the agents that are in this part.
	In asset.PartRef `json:"in,omitzero"`
	// Troubled keeps those that are stuck or flipping.
	Troubled bool `json:"troubled,omitempty"`
	Offset   int  `json:"offset,omitempty"`
	Limit    int  `json:"limit,omitempty"`
}

// AgentTable is a page of agents.
type AgentTable struct {
	Rows []AgentRow `json:"rows"`
	// Matched of Total agents meet the query. Stuck and Flipping count among all.
	Matched  int `json:"matched"`
	Total    int `json:"total"`
	Stuck    int `json:"stuck"`
	Flipping int `json:"flipping"`
}

// AgentRow is one agent at a step.
type AgentRow struct {
	Agent int        `json:"agent"`
	Name  string     `json:"name"`
	Asset asset.Ref  `json:"asset"`
	Task  Part       `json:"task,omitzero"`
	Keys  []KeyValue `json:"keys"`
	// Trouble is "stuck" or "flipping", and Note says how.
	Trouble string `json:"trouble,omitempty"`
	Note    string `json:"note,omitempty"`
}

// Count is how many agents are in a part, over every use of its asset.
type Count struct {
	Part   asset.PartRef `json:"part"`
	Agents int           `json:"agents"`
}

// Agents lists the agents as they were after a step. It fails if the query's expression fits no agent's keys.
func (r *Recording) Agents(q AgentQuery) (AgentTable, error) {
	var table AgentTable
	filter := agentFilter{AgentQuery: q, search: strings.ToLower(strings.TrimSpace(q.Search)), conditions: make(map[*program]*condition)}
	limit := min(cmp.Or(q.Limit, defaultRows), maxRows)
	r.withCensus(q.Step, func(c *census, now time.Duration) {
		for number, m := range c.all() {
			table.Total++
			trouble := m.trouble(now)
			switch trouble {
			case "stuck":
				table.Stuck++
			case "flipping":
				table.Flipping++
			}
			if q.Troubled && trouble == "" || !filter.keeps(number, m) {
				continue
			}
			if table.Matched++; table.Matched > q.Offset && len(table.Rows) < limit {
				table.Rows = append(table.Rows, m.row(number, trouble))
			}
		}
	})
	if !filter.fitted && filter.err != nil {
		return AgentTable{}, filter.err
	}
	return table, nil
}

type agentFilter struct {
	AgentQuery
	search     string
	conditions map[*program]*condition
	// fitted is set once the expression has compiled for some program.
	fitted bool
	err    error
}

func (f *agentFilter) keeps(number int, m *member) bool {
	if strings.TrimSpace(f.Expr) != "" {
		c, known := f.conditions[m.program]
		if !known {
			var err error
			c, err = newCondition(m.program, "", f.Expr)
			f.conditions[m.program], f.fitted, f.err = c, f.fitted || err == nil, cmp.Or(f.err, err)
		}
		if c == nil || !c.holds(m) {
			return false
		}
	}
	if f.In != (asset.PartRef{}) && !slices.ContainsFunc(m.active, func(part int32) bool { return m.program.is(part, f.In) }) {
		return false
	}
	return f.search == "" || f.search == strconv.Itoa(number) ||
		strings.Contains(strings.ToLower(m.name+"\n"+m.program.Asset.Name+"\n"+m.program.link(m.task()).Label), f.search)
}

// task returns the first active part that has nothing active below it, or none.
func (m *member) task() int32 {
	task := none
	for _, part := range m.active {
		if (task < 0 || part < task) &&
			!slices.ContainsFunc(m.active, func(other int32) bool { return other != part && m.program.holds(part, other) }) {
			task = part
		}
	}
	return task
}

func (m *member) trouble(now time.Duration) string {
	switch {
	case !m.running:
	case m.flipped >= flipCount && now-m.flips[m.flipped%flipCount] <= flipWithin:
		return "flipping"
	case now-m.progress >= stuckAfter:
		// A Wait ends by itself, however long it is.
		if task := m.task(); task < 0 || m.program.Parts[task].Type != "Wait" {
			return "stuck"
		}
	}
	return ""
}

func (m *member) row(number int, trouble string) AgentRow {
	row := AgentRow{Agent: number, Name: m.name, Asset: m.program.Asset, Task: m.program.link(m.task()), Trouble: trouble}
	for i, key := range m.program.Keys {
		if prefix(key.Name) == "" {
			row.Keys = append(row.Keys, keyValue(key.Name, m.keys[i]))
		}
	}
	switch trouble {
	case "stuck":
		row.Note = fmt.Sprintf("Nothing has succeeded and no key has changed for %s or more.", duration(stuckAfter.Seconds()))
	case "flipping":
		row.Note = fmt.Sprintf("Interrupted %d times within %s, last by “%s”.", flipCount, duration(flipWithin.Seconds()), m.program.link(m.flipper).Label)
	}
	return row
}

// Counts says how many agents were in each node and state after a step.
func (r *Recording) Counts(step int) []Count {
	agents := make(map[asset.PartRef]int)
	r.withCensus(step, func(c *census, _ time.Duration) {
		inside := make(map[*program][]int)
		for _, m := range c.all() {
			counts := inside[m.program]
			if counts == nil {
				counts = make([]int, len(m.program.Parts))
				inside[m.program] = counts
			}
			for i, part := range m.active {
				if !m.isInOtherUse(part, m.active[:i]) {
					counts[part]++
				}
			}
		}
		for p, counts := range inside {
			for part, count := range counts {
				if count > 0 {
					agents[p.link(int32(part)).Ref()] += count
				}
			}
		}
	})
	counts := make([]Count, 0, len(agents))
	for part, count := range agents {
		counts = append(counts, Count{part, count})
	}
	slices.SortFunc(counts, func(a, b Count) int { return compareRefs(a.Part, b.Part) })
	return counts
}

// isInOtherUse reports whether one of the others is the same part, in another use of its subtree.
func (m *member) isInOtherUse(part int32, others []int32) bool {
	p := &m.program.Parts[part]
	return p.Caller >= 0 && slices.ContainsFunc(others, func(other int32) bool {
		return m.program.Parts[other].ID == p.ID && m.program.Parts[other].Asset == p.Asset
	})
}

func compareRefs(a, b asset.PartRef) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
}
