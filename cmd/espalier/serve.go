package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/pkg/browser"

	"github.com/espalier-bt/espalier/examples"
	"github.com/espalier-bt/espalier/internal/web"
	"github.com/espalier-bt/espalier/internal/workspace"
	"github.com/espalier-bt/espalier/sim"
)

type serveCmd struct {
	Addr      string     `default:"127.0.0.1:7357" placeholder:"HOST:PORT" help:"Where to listen (${default}). Port 0 picks a free one. Any address but this machine's own needs a token."`
	DB        string     `placeholder:"FILE" help:"The database: espalier.db, or with --dir, DIR/.espalier/espalier.db. It is made if it is missing."`
	Dir       string     `placeholder:"DIR" help:"A project folder to keep in step with the database, both ways."`
	NoOpen    bool       `help:"Do not open the browser."`
	Token     string     `env:"ESPALIER_TOKEN" placeholder:"TEXT" help:"The secret that every request must carry. One is made if it is needed and not given."`
	Prefix    string     `placeholder:"PATH" help:"Serve under this path, for a proxy that passes it on."`
	LogLevel  slog.Level `default:"info" placeholder:"LEVEL" help:"Log at debug (every request), info, warn or error."`
	LogFormat string     `default:"text" enum:"text,json" help:"Log as text or json."`
}

const shutdownTime = 3 * time.Second

func (c *serveCmd) Run(ctx context.Context) (err error) {
	// The port comes first, so that no file is made if it is taken.
	listener, err := listen(ctx, c.Addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	c.Token = cmp.Or(c.Token, tokenFor(listener.Addr().String()))
	logger := c.logger()
	project, err := workspace.Open(workspace.Options{DB: c.DB, Dir: c.Dir, Library: sim.Library(), Examples: examples.Assets(), Logger: logger})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, project.Close()) }()
	editor := web.New(project, web.Options{Prefix: c.Prefix, Token: c.Token, Logger: logger})
	defer editor.Close()

	address := c.link(listener.Addr().(*net.TCPAddr))
	fmt.Println(address)
	fmt.Fprintln(os.Stderr, "Espalier is serving at the address above. Ctrl+C stops it.")
	if !c.NoOpen {
		go openBrowser(address)
	}
	return serveUntil(ctx, listener, &http.Server{
		Handler: editor, ErrorLog: slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 10 * time.Minute, WriteTimeout: 10 * time.Minute,
		IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
	})
}

func listen(ctx context.Context, address string) (net.Listener, error) {
	_, port, _ := net.SplitHostPort(address)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, usageError(fmt.Sprintf("--addr must be HOST:PORT, such as 127.0.0.1:8080, not %q", address))
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	const windowsAddressInUse = syscall.Errno(10048)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse) {
		return nil, fmt.Errorf("the port of %s is already in use, perhaps by another Espalier; stop that, or choose another with --addr (port 0 picks a free one)", address)
	} else if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", address, errors.Unwrap(err))
	}
	return listener, nil
}

// tokenFor makes a token for an address that other machines can reach.
func tokenFor(address string) string {
	if web.IsLoopback(address) {
		return ""
	}
	return rand.Text()
}

func (c *serveCmd) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}

func (c *serveCmd) link(at *net.TCPAddr) string {
	if at.IP.IsUnspecified() {
		at = &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: at.Port}
	}
	link := url.URL{Scheme: "http", Host: at.String(), Path: strings.TrimSuffix("/"+strings.Trim(c.Prefix, "/"), "/") + "/"}
	if c.Token != "" {
		link.RawQuery = url.Values{"token": {c.Token}}.Encode()
	}
	return link.String()
}

func openBrowser(address string) {
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	if browser.OpenURL(address) != nil {
		fmt.Fprintln(os.Stderr, "No browser could be opened, so open that address yourself.")
	}
}

func serveUntil(ctx context.Context, listener net.Listener, server *http.Server) error {
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}
