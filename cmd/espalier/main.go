// Espalier edits, runs, debugs and tests behaviour trees and state machines.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/espalier-bt/espalier/asset"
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
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl+C ends the program at once

	command, err := kong.Must(new(cli),
		kong.Name("espalier"),
		kong.Description("Edit, run, debug and test behaviour trees and state machines."),
		kong.Vars{"version": "espalier " + versionName()},
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	).Parse(args)
	if err != nil {
		err = usageError(err.Error())
	} else {
		err = command.Run()
	}
	return exitStatus(err)
}

// exitStatus prints an error, and returns the status that goes with it.
func exitStatus(err error) int {
	if err == nil {
		return 0
	}
	if _, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintf(os.Stderr, "espalier: %v\nSee espalier --help.\n", err)
		return exitUsage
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
