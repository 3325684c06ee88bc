package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/runtime"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newGame(t *testing.T) *Game {
	t.Helper()
	project, problems := asset.LoadPath("assets")
	if problems = append(problems, runtime.Check(project, library())...); len(problems) > 0 {
		t.Fatal(problems)
	}
	game, err := NewGame(project)
	check(t, err)
	return game
}

func playFrames(game *Game, frames int) {
	for range frames {
		game.Tick()
	}
}

func TestTheDogWinsRoundsByItself(t *testing.T) {
	game := newGame(t)
	if playFrames(game, 3*60*30); game.Rounds < 3 {
		t.Errorf("after three minutes: %s", game.score())
	}
}

func TestThePlayerTakesTheDogOver(t *testing.T) {
	game := newGame(t)
	check(t, game.Do(asset.Cue{Input: []byte(`{"to": {"x": 20, "y": 12}}`)}))
	if playFrames(game, 300); game.At[dog].Sub(runtime.Vec{X: 20, Y: 12}).Len() > 0.01 {
		t.Errorf("the dog is at %v", game.At[dog])
	}
}

func TestARevivedGamePlaysTheSame(t *testing.T) {
	game := newGame(t)
	playFrames(game, 100)
	snapshot, err := game.Snapshot()
	check(t, err)
	revived, err := revive(game.World().Project(), snapshot)
	check(t, err)
	twin := revived.(*Game)
	playFrames(game, 600)
	if playFrames(twin, 600); !slices.Equal(game.At, twin.At) {
		t.Errorf("the game has %v, and its copy %v", game.At, twin.At)
	}
}

func TestACrashLeavesARecording(t *testing.T) {
	game, path := newGame(t), filepath.Join(t.TempDir(), "crash.esprec")
	recorder := debugger.Attach(game.World(), debugger.Options{})
	defer recorder.Close()
	func() {
		defer func() { _ = recover() }()
		defer dumpOnCrash(recorder, path)
		for recorder.Poll() && game.World().Frame() < 30 {
			game.Tick()
		}
		panic("out of sheep")
	}()
	file, err := os.Open(path)
	check(t, err)
	defer file.Close()
	recording, err := debugger.Open(file)
	check(t, err)
	var trace strings.Builder
	if check(t, recording.Trace(&trace)); !strings.Contains(trace.String(), "0 1 enter graze") {
		t.Errorf("the recording has:\n%s", trace.String())
	}
}

func TestTheTutorialQuotesThisCode(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	files, _ := filepath.Glob("*.go")
	var code string
	for _, file := range files {
		text, err := os.ReadFile(file)
		check(t, err)
		code += squeeze(string(text))
	}
	tutorial, err := os.ReadFile("../../docs/embedding.md")
	check(t, err)
	blocks := regexp.MustCompile("(?s)```go\r?\n(.*?)```").FindAllStringSubmatch(string(tutorial), -1)
	if len(blocks) < 5 {
		t.Fatalf("the tutorial has %d blocks of Go", len(blocks))
	}
	for _, block := range blocks {
		if !strings.Contains(code, squeeze(block[1])) {
			t.Errorf("this is not in the game:\n%s", block[1])
		}
	}
}
