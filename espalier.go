// Package espalier mounts the editor and the debugger inside a game, which
// keeps its own loop and clock.
//
//	editor, err := espalier.Open(world, espalier.Options{Dir: "assets", Prefix: "/ai"})
//	if err != nil {
//		log.Fatal(err)
//	}
//	defer editor.Close()
//	go http.ListenAndServe("127.0.0.1:8080", editor)
//	for range time.Tick(frame) {
//		if editor.Ready() {
//			world.Tick(frame)
//		}
//	}
//
// A build without the editor needs only package [runtime], and one that records
// without a server needs package [debugger] too.
package espalier

import (
	"cmp"
	"errors"
	"log/slog"
	"net/http"
	"sync"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/web"
	"github.com/espalier-bt/espalier/internal/workspace"
	"github.com/espalier-bt/espalier/lab"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
)

// Options say where the editor keeps its work, who may reach it, and what the
// game shows it. Dir or DB is required. Draw, Do and Snapshot are called on the
// game's goroutine, from [Editor.Ready].
type Options struct {
	// Dir is the game's folder of assets, which edits are written to.
	Dir string
	// DB is the database of history, breakpoints and saved recordings: by
	// default a hidden file in Dir. With no Dir, a new one starts with the world's assets.
	DB string

	// Prefix is the path under which requests arrive, such as "/ai".
	Prefix string
	// Token, if given, guards every route: open the page with ?token=… once.
	// Without one, only this machine is served.
	Token string
	// Logger is silent if nil.
	Logger *slog.Logger

	// Name is what the editor calls the run; "Game" by default.
	Name string
	// Cap is the most memory that the recording holds; [debugger.DefaultCap] by default.
	Cap int
	// Scenery and Draw fill the World panel. Draw is called ten times a second.
	Scenery *picture.Scenery
	Draw    func(*picture.Canvas)
	// Do takes the place of [runtime.World.Do], for a game that takes a cue's
	// Input: a designer's steering, or its own player's.
	Do func(asset.Cue) error
	// Snapshot saves the whole game between two frames. With Revive, which is
	// called on other goroutines, it lets designers fork the past.
	Snapshot func() ([]byte, error)
	Revive   lab.Revive
}

// Editor is the editor of one world. It is an [http.Handler], which any
// goroutine may serve; its other methods are for the game's goroutine.
type Editor struct {
	server   *web.Server
	debugger *debugger.Debugger
	close    func() error
}

// Open opens the editor on a world, between two ticks. From the first
// [Editor.Ready] on, the world runs the editor's assets, and each saved edit that compiles.
func Open(world *runtime.World, options Options) (*Editor, error) {
	if options.Dir == "" && options.DB == "" {
		return nil, errors.New("espalier: give Options.Dir or Options.DB, so that edits have somewhere to go")
	}
	project, err := workspace.Open(workspace.Options{
		DB: options.DB, Dir: options.Dir, Library: world.Library(), Examples: world.Project().All(), Logger: options.Logger,
	})
	if err != nil {
		return nil, err
	}
	e := &Editor{
		server:   web.New(project, web.Options{Prefix: options.Prefix, Token: options.Token, Logger: options.Logger}),
		debugger: debugger.Attach(world, options.recording()),
	}
	detach, err := e.server.Playback().Attach(cmp.Or(options.Name, "Game"), e.debugger, options.Revive)
	e.close = sync.OnceValue(func() error {
		if detach != nil {
			detach()
		}
		// The debugger goes first: calls that wait for the game's next Ready would hold the server up.
		err := e.debugger.Close()
		e.server.Close()
		return errors.Join(err, project.Close())
	})
	if err != nil {
		return nil, errors.Join(err, e.close())
	}
	return e, nil
}

func (o Options) recording() debugger.Options {
	recording := debugger.Options{Cap: o.Cap, Scenery: o.Scenery, Do: o.Do, Snapshot: o.Snapshot}
	if o.Draw != nil {
		recording.Picture = func() picture.Picture {
			canvas := picture.NewCanvas(-1)
			o.Draw(canvas)
			return canvas.Picture()
		}
	}
	return recording
}

func (e *Editor) ServeHTTP(w http.ResponseWriter, r *http.Request) { e.server.ServeHTTP(w, r) }

// Ready carries out what designers have asked for, and reports whether the
// world may tick. It never waits. Call it before every tick, and go on calling
// it while it says no: a pause ends when a designer continues, or soon after the
// last browser has gone.
func (e *Editor) Ready() bool { return e.debugger.Poll() }

// Debugger returns the world's debugger: to record the player's input with
// [debugger.Debugger.Cue], or to save the last minute with [debugger.Debugger.Dump].
func (e *Editor) Debugger() *debugger.Debugger { return e.debugger }

// Close disconnects the browsers and closes the database. The world can run on.
func (e *Editor) Close() error { return e.close() }
