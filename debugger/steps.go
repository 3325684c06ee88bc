package debugger

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// Entry is a line of a step list, or a mark on a timeline.
type Entry struct {
	Moment
	Agent int `json:"agent"`
	// Name is the agent's, in a list of all agents.
	Name string `json:"name,omitempty"`
	// Kind is the event's name in the trace, or "hit".
	Kind string `json:"kind"`
	Part Part   `json:"part,omitzero"`
	Text string `json:"text"`
	// Repeats, on the first line of a folded block, is how often the block
	// happened; Lines is its length, and Until its very last step.
	Repeats int `json:"repeats,omitempty"`
	Lines   int `json:"lines,omitempty"`
	Until   int `json:"until,omitempty"`
}

// StepQuery picks the lines of a step list.
type StepQuery struct {
	// Agent is -1 for all.
	Agent int `json:"agent"`
	// The list ends with the step To, and has at most Limit lines.
	To    int `json:"to"`
	Limit int `json:"limit,omitempty"`
	// Kinds is empty for all. Text must be in the line, in any case.
	Kinds    []string `json:"kinds,omitempty"`
	Text     string   `json:"text,omitempty"`
	Unfolded bool     `json:"unfolded,omitempty"`
}

const (
	defaultLines = 200
	maxLines     = 5000
	// maxBlock is the longest run of lines that is folded when it repeats.
	maxBlock = 32
	// maxWorded bounds the steps that one list reads, however many fold or are filtered out.
	maxWorded = 50_000
	hitKind   = "hit"
)

// Steps lists the steps that lead up to one, oldest first.
func (r *Recording) Steps(q StepQuery) []Entry {
	v := r.pin()
	defer r.unpin()
	limit := max(min(cmp.Or(q.Limit, defaultLines), maxLines), 1)
	text := strings.ToLower(q.Text)
	var list folder
	read := 0
	for entry := range v.entries(q.Agent, v.clamp(q.To), q.Kinds) {
		if read++; read > maxWorded || len(list.lines) >= limit+2*maxBlock {
			break
		}
		if q.Agent < 0 {
			entry.Name = v.piece(v.pieceAt(entry.Step)).summary().names[int32(entry.Agent)]
		}
		if text == "" || strings.Contains(strings.ToLower(entry.Text+"\n"+entry.Part.Label+"\n"+entry.Name), text) {
			list.add(entry, !q.Unfolded)
		}
	}
	return list.finish(limit)
}

// entries visits steps and hits backward. Agent is -1 for all, and kinds is empty for all.
func (v *view) entries(agent, from int, kinds []string) iter.Seq[Entry] {
	var wanted [len(kindNames)]bool
	for kind, name := range kindNames {
		wanted[kind] = name != "" && (len(kinds) == 0 || slices.Contains(kinds, name))
	}
	return func(yield func(Entry) bool) {
		for i := v.pieceAt(from); i >= 0; i-- {
			p := v.piece(i)
			var hits []hit
			if len(kinds) == 0 || slices.Contains(kinds, hitKind) {
				hits = p.hits
			}
			for e := range p.backward(agent, from, &wanted, hits) {
				for ; len(hits) > 0 && hits[len(hits)-1].Step >= e.step; hits = hits[:len(hits)-1] {
					if h := hits[len(hits)-1]; h.Step == e.step && !yield(e.entry(hitKind, h.Text)) {
						return
					}
				}
				if wanted[e.Kind] && listed(e.Event) && !yield(e.entry(kindNames[e.Kind], wordEvent(&e, e.value()))) {
					return
				}
			}
		}
	}
}

func (e *event) entry(kind, text string) Entry {
	return Entry{Moment: e.moment(), Agent: int(e.Agent), Kind: kind, Part: e.link(), Text: text}
}

// backward visits a piece's events of the wanted kinds, and those that were hits.
func (p *piece) backward(agent, from int, wanted *[len(kindNames)]bool, hits []hit) iter.Seq[event] {
	return func(yield func(event) bool) {
		keep := func(at int) bool {
			for len(hits) > 0 && hits[len(hits)-1].Step > p.first+at {
				hits = hits[:len(hits)-1]
			}
			return wanted[p.events[at].Kind] || len(hits) > 0 && hits[len(hits)-1].Step == p.first+at
		}
		last := min(from, p.end()-1) - p.first
		if agent >= 0 {
			index := p.index(int32(agent))
			for _, at := range slices.Backward(index.events[:index.upTo(last)]) {
				if keep(int(at)) && !yield(event{p.events[at], p.first + int(at), p, index.programAt(at)}) {
					return
				}
			}
			return
		}
		summary := p.summary()
		if len(hits) == 0 && !summary.hasAny(wanted) {
			return
		}
		for at := last; at >= 0; at-- {
			if e := p.events[at]; keep(at) && !yield(event{e, p.first + at, p, programAt(summary.bindings(e.Agent), int32(at))}) {
				return
			}
		}
	}
}

// folder collects lines newest first, and folds a block that comes again.
type folder struct {
	lines []Entry
	// The last folded block is the size lines before lines[loose].
	loose, size int
}

func sameLine(a, b Entry) bool {
	return a.Text == b.Text && a.Agent == b.Agent && a.Kind == b.Kind && a.Part.Path == b.Part.Path
}

func (f *folder) add(line Entry, fold bool) {
	f.lines = append(f.lines, line)
	if !fold {
		return
	}
	if f.size > 0 && len(f.lines)-f.loose == f.size && f.absorb(f.size) {
		return
	}
	if f.size > 0 && len(f.lines)-f.loose < f.size &&
		slices.EqualFunc(f.lines[f.loose:], f.lines[f.loose-f.size:len(f.lines)-f.size], sameLine) {
		return
	}
	for size := 1; size <= min(maxBlock, (len(f.lines)-f.loose)/2) && !f.absorb(size); {
		size++
	}
}

// absorb folds the last lines into the block of that size before them, if they are the same.
func (f *folder) absorb(size int) bool {
	end := len(f.lines) - size
	block, earlier := f.lines[end-size:end], f.lines[end:]
	if !slices.EqualFunc(block, earlier, sameLine) {
		return false
	}
	head := &earlier[size-1]
	head.Repeats, head.Lines, head.Until = max(block[size-1].Repeats, 1)+1, size, cmp.Or(block[size-1].Until, block[0].Step)
	copy(block, earlier)
	f.lines, f.loose, f.size = f.lines[:end], end, size
	return true
}

// finish returns the lines oldest first, never cutting a block.
func (f *folder) finish(limit int) []Entry {
	keep := min(limit, len(f.lines))
	for i := keep; i < len(f.lines); i++ {
		if f.lines[i].Lines > i-keep+1 {
			keep = i + 1
			break
		}
	}
	lines := f.lines[:keep]
	slices.Reverse(lines)
	return lines
}
