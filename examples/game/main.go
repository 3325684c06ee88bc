// Sheepdog is a small game with Espalier's editor inside it. A dog herds five
// sheep into a pen: by its tree, or as you steer it in the World panel.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"time"

	"github.com/espalier-bt/espalier"
	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
)

func main() {
	dir := flag.String("dir", "assets", "the folder of trees")
	addr := flag.String("addr", "127.0.0.1:8080", "where the editor listens; empty plays without it")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := play(ctx, *dir, *addr)
	if stop(); err != nil {
		log.Fatal(err)
	}
}

func play(ctx context.Context, dir, addr string) error {
	project, problems := asset.LoadPath(dir)
	if err := problems.Err(); err != nil {
		return err
	}
	game, err := NewGame(project)
	if err != nil {
		return err
	}
	if addr == "" {
		recorder := debugger.Attach(game.World(), debugger.Options{})
		defer recorder.Close()
		defer dumpOnCrash(recorder, "crash.esprec")
		loop(ctx, game, recorder.Poll)
		return nil
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	defer listener.Close()

	editor, err := espalier.Open(game.World(), espalier.Options{
		Dir: dir, Prefix: "/ai", Name: "Sheepdog",
		Scenery: &scenery, Draw: game.Draw, Do: game.Do,
		Snapshot: game.Snapshot, Revive: revive,
	})
	if err != nil {
		return err
	}
	defer editor.Close()
	routes := http.NewServeMux()
	routes.Handle("/ai/", editor)
	go func() { _ = http.Serve(listener, routes) }() // It ends with the listener.

	fmt.Printf("http://%s/ai/trees/sheep\n", listener.Addr())
	loop(ctx, game, editor.Ready)
	return nil
}

func loop(ctx context.Context, game *Game, ready func() bool) {
	clock := time.NewTicker(frame)
	defer clock.Stop()
	for score := ""; ctx.Err() == nil; <-clock.C {
		if ready() {
			game.Tick()
		}
		if game.score() != score {
			score = game.score()
			fmt.Println(score)
		}
	}
}

// dumpOnCrash, when deferred, saves the last minute before a panic goes on its way.
func dumpOnCrash(recorder *debugger.Debugger, path string) {
	cause := recover()
	if cause == nil {
		return
	}
	if file, err := os.Create(path); err == nil {
		log.Println("saving the last minute to", path, recorder.Dump(file), file.Close())
	}
	panic(cause)
}
