// Espalier edits, runs, debugs and tests behaviour trees and state machines.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/text"
)

// cli lists the commands. Each has a file of its own, and a Run method that may
// take a context.Context, which Ctrl+C cancels.
type cli struct {
	Version kong.VersionFlag `help:"Print the version."`

	Serve   serveCmd   `cmd:"" default:"withargs" help:"Serve the editor, and open it in the browser (the default)."`
	Run     runCmd     `cmd:"" help:"Run a scenario, and print a summary or its trace."`
	Show    showCmd    `cmd:"" help:"Print a tree or a machine as an outline."`
	Replay  replayCmd  `cmd:"" help:"Print a summary of a recording, or its trace."`
	Why     whyCmd     `cmd:"" help:"Say why a node did or did not run, in a recording."`
	Import  importCmd  `cmd:"" help:"Put asset files into a database."`
	Export  exportCmd  `cmd:"" help:"Write the assets of a database to a folder."`
	Backup  backupCmd  `cmd:"" help:"Copy a database, even one that is being served."`
	Check   checkCmd   `cmd:"" help:"Print each problem in a project, with its file, node and cause."`
	Test    testCmd    `cmd:"" help:"Run every scenario that has expectations."`
	Schema  schemaCmd  `cmd:"" help:"Print the JSON Schema of asset files."`
	Diff    diffCmd    `cmd:"" help:"Say what changed between two versions of a file or a project."`
	Merge   mergeCmd   `cmd:"" help:"Merge two versions of a file by id and field, as a git merge driver."`
	Convert convertCmd `cmd:"" help:"Read the files of other tools into a bundle, or write ours as BehaviorTree.CPP XML."`
}

// version is set by the linker in a release.
var version string

const (
	exitFailed = 1 // the input has errors, or a test failed
	exitUsage  = 2
)

// errReported ends a command with exit status 1 after it has said why.
var errReported = errors.New("failed")

// usageError is a wrong use that only the command can notice.
type usageError string

func (e usageError) Error() string { return string(e) }

func main() { os.Exit(execute(os.Args[1:])) }

func execute(args []string) int {
	parser := kong.Must(new(cli),
		kong.Name("espalier"),
		kong.Description("Edit, run, debug and test behaviour trees and state machines."),
		kong.Vars{"version": "espalier " + versionName()},
		kong.BindToProvider(untilInterrupted),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	var commands []string
	for _, command := range parser.Model.Children {
		commands = append(commands, command.Name)
	}
	help := "espalier --help"
	if len(args) > 0 && slices.Contains(commands, args[0]) {
		help = "espalier " + args[0] + " --help"
	} else if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		return exitStatus(unknownCommand(args[0], commands), help)
	}
	command, err := parser.Parse(args)
	if err != nil {
		return exitStatus(usageError(err.Error()), help)
	}
	return exitStatus(command.Run(), help)
}

// untilInterrupted is called only for a command that takes a context. Ctrl+C ends any other at once.
func untilInterrupted() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so does a second Ctrl+C
	return ctx
}

func unknownCommand(word string, commands []string) error {
	hint := text.Hint(word, commands)
	if info, err := os.Stat(word); err == nil && info.IsDir() {
		hint = "; to edit that folder, run: espalier serve --dir " + word
	}
	return usageError(fmt.Sprintf("there is no command %q%s", word, hint))
}

// exitStatus prints an error, and returns the status that goes with it.
func exitStatus(err error, help string) int {
	if err == nil {
		return 0
	}
	if _, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintf(os.Stderr, "espalier: %v\nSee %s.\n", err, help)
		return exitUsage
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok { // the name of a system call tells nobody anything
		err = errors.New(strings.Replace(err.Error(), failed.Op+" "+failed.Path, failed.Path, 1))
	}
	if _, ok := errors.AsType[asset.Problems](err); ok {
		fmt.Fprintln(os.Stderr, err)
	} else if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "espalier:", err)
	}
	return exitFailed
}

func versionName() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
