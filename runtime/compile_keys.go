package runtime

import (
	"fmt"
	"maps"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/text"
)

type misspelling struct {
	board *asset.Blackboard
	name  string
}

// declaredBy indexes a blackboard's own keys, once for all that use it. Of two with one name, the first counts.
func (pc *programCache) declaredBy(board *asset.Blackboard) map[string]*asset.Key {
	keys, known := pc.declared[board]
	if !known {
		keys = make(map[string]*asset.Key, len(board.Keys))
		for i, key := range slices.Backward(board.Keys) {
			keys[key.Name] = &board.Keys[i]
		}
		put(&pc.declared, board, keys)
	}
	return keys
}

// declaration finds a key in a lineage, ancestors first, or returns nil.
func (pc *programCache) declaration(lineage []*asset.Blackboard, name string) *asset.Key {
	for _, board := range slices.Backward(lineage) {
		if key := pc.declaredBy(board)[name]; key != nil {
			return key
		}
	}
	return nil
}

// useBoard gives the program its blackboard, without laying it out.
func (c *compiler) useBoard(user asset.Asset, name string) {
	c.boards = c.lineage(name)
	if last := len(c.boards) - 1; last < 0 || c.boards[last].Parent != "" {
		if _, err := c.project.Keys(name); err != nil {
			problem := problemIn(user, "unknown-blackboard", "", err.Error())
			problem.Field, problem.Subject = "blackboard", name
			c.add(problem)
		}
	}
	for _, board := range slices.Backward(c.boards) {
		c.program.used = append(c.program.used, board)
		c.unplaced += len(c.declaredBy(board))
	}
}

// layOutBoards places every key of the program's blackboard, ancestors first.
func (c *compiler) layOutBoards() {
	c.unplaced = 0
	for _, board := range slices.Backward(c.boards) {
		c.layOutBoard(board)
	}
	c.program.boardWords = c.program.words
}

// layOutBoard places the keys that one of the program's blackboards declares itself.
func (c *compiler) layOutBoard(board *asset.Blackboard) {
	for i, key := range board.Keys {
		switch {
		case c.declaration(c.boards, key.Name) != &board.Keys[i]:
			c.add(problemIn(board, "duplicate-key", key.Name, fmt.Sprintf("there is another key named %s, here or in a parent; rename one", key.Name)))
		case c.roomFor(&scope{asset: board}, key.Name, site{}):
			put(&c.board, key.Name, c.addSlot(board, key, key.Name))
		}
	}
}

// checkBoard finds the faults in a blackboard's own keys. Its ancestors' only count towards the limit.
func (pc *programCache) checkBoard(board *asset.Blackboard) asset.Problems {
	c := pc.newCompiler(board, board.Name)
	c.useBoard(board, board.Name)
	c.unplaced -= len(pc.declaredBy(board))
	c.layOutBoard(board)
	return c.problems
}

// keyIn returns what a name stands for in a scope: an input or an output, or else a key of the blackboard.
func (c *compiler) keyIn(s *scope, name string) (scopedKey, bool) {
	if port, ok := s.ports[name]; ok {
		return port, true
	}
	if c.declaration(s.boards, name) == nil {
		return scopedKey{}, false
	}
	if key := c.declaration(c.boards, name); key != nil && c.board[name] == nil {
		initial, _ := keyDefault(*key) // A fault in it is the blackboard's.
		c.unplaced--
		put(&c.board, name, c.newSlot(*key, name, initial))
	}
	return scopedKey{slot: c.board[name]}, c.board[name] != nil
}

// unknownKey says that a scope has no such key, and which one was probably meant.
func (c *compiler) unknownKey(s *scope, name string) error {
	likely, count := slices.Collect(maps.Keys(s.ports)), len(s.ports)
	for _, board := range s.boards {
		// A key that was deleted is missed by every tree that read it.
		closest, known := c.closest[misspelling{board, name}]
		if !known {
			closest = text.Closest(name, slices.Sorted(maps.Keys(c.declaredBy(board))))
			put(&c.closest, misspelling{board, name}, closest)
		}
		if count += len(board.Keys); closest != "" {
			likely = append(likely, closest)
		}
	}
	slices.Sort(likely)
	advice := text.Hint(name, likely)
	if count == 0 {
		advice = fmt.Sprintf("; give the %s a blackboard that has it", s.asset.Ref().Kind)
	}
	return &namedError{"unknown-key", name, fmt.Sprintf("there is no key %q%s", name, advice)}
}
