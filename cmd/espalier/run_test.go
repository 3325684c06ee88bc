package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// TestConformance runs each case through the command: those of this repository,
// and any in a folder shared/conformance beside it.
func TestConformance(t *testing.T) {
	for _, folder := range []string{"../../conformance", "../../../shared/conformance"} {
		cases, _ := fs.Glob(os.DirFS(folder), "*/*.trace") // The pattern is well formed.
		if len(cases) == 0 && folder == "../../conformance" {
			t.Fatal("found no cases")
		}
		for _, name := range cases {
			path := strings.TrimSuffix(filepath.Join(folder, name), ".trace")
			t.Run(strings.TrimLeft(path, "./"), func(t *testing.T) {
				want, err := os.ReadFile(path + ".trace")
				if err != nil {
					t.Fatal(err)
				}
				got := stdoutOf(t, "run", path+".json", "--trace")
				if diff := cmp.Diff(comparedEvents(string(want), string(want)), comparedEvents(got, string(want))); diff != "" {
					t.Errorf("the trace differs (-want +got):\n%s", diff)
				}
			})
		}
	}
}

// stdoutOf runs a command in this process, which is much quicker than starting hundreds.
func stdoutOf(t *testing.T, args ...string) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "stdout"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	stdout := os.Stdout
	os.Stdout = file
	defer func() { os.Stdout = stdout }()
	if status := execute(args); status != 0 {
		t.Fatalf("exit status %d", status)
	}
	printed, err := os.ReadFile(file.Name())
	if err != nil {
		t.Fatal(err)
	}
	return string(printed)
}

// comparedEvents lists a trace agent by agent. Beyond the events that every
// case compares, it keeps those of the kinds that the wanted trace has.
func comparedEvents(trace, wanted string) [][]string {
	kinds := []string{"start", "finish", "enter", "exit", "blocked", "abort", "service", "set", "log"}
	for line := range strings.Lines(wanted) {
		if words := strings.Fields(line); len(words) > 2 && !slices.Contains(kinds, words[2]) {
			kinds = append(kinds, words[2])
		}
	}
	var agents [][]string
	for line := range strings.Lines(trace) {
		if words := strings.Fields(line); len(words) > 2 && slices.Contains(kinds, words[2]) {
			agent, _ := strconv.Atoi(words[1])
			agents = append(agents, make([][]string, max(0, agent+1-len(agents)))...)
			agents[agent] = append(agents[agent], strings.TrimRight(line, "\r\n"))
		}
	}
	return agents
}
