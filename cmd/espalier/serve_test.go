package main

import (
	"bufio"
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/internal/wire/wiretest"
)

// served is an `espalier serve` in a process of its own. TestMain puts the command on the PATH.
type served struct {
	*exec.Cmd
	url string
	log *bytes.Buffer
}

func serve(t *testing.T, db string, args ...string) served {
	t.Helper()
	s := served{log: new(bytes.Buffer)}
	s.Cmd = exec.CommandContext(t.Context(), "espalier", append([]string{"--no-open", "--addr=127.0.0.1:0", "--db", db}, args...)...)
	s.Stderr = s.log
	out, err := s.StdoutPipe()
	if err = errors.Join(err, s.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Wait() })
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(s.Wait(), s.log)
	}
	s.url = strings.TrimSpace(line)
	return s
}

func espalier(t *testing.T, status int, words string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "espalier", args...)
	output, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != status || !strings.Contains(string(output), words) {
		t.Errorf("%q ended with %v, and said: %s", args, command.ProcessState, output)
	}
}

func statusOf(t *testing.T, address string) int {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestWhileServing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	db, other := filepath.Join(dir, "a.db"), filepath.Join(dir, "other.db")
	s := serve(t, db, "--log-format=json", "--log-level=debug")
	page, snapshot, err := wiretest.Join(s.url, "page")
	if err != nil || len(snapshot.Assets) == 0 {
		t.Fatalf("a new database has %d assets: %v", len(snapshot.Assets), err)
	}
	defer page.Close()

	if status := statusOf(t, s.url+"health"); status != http.StatusOK {
		t.Errorf("its health is %d", status)
	}
	address, _ := url.Parse(s.url)
	espalier(t, 1, "in use by another Espalier", "serve", "--no-open", "--addr=127.0.0.1:0", "--db", db)
	espalier(t, 1, "already in use", "serve", "--no-open", "--addr", address.Host, "--db", other)
	espalier(t, 0, "Backed up", "backup", other, "--db", db)
	espalier(t, 0, fmt.Sprint(len(snapshot.Assets), " assets"), "export", filepath.Join(dir, "out"), "--db", other)

	if runtime.GOOS == "windows" {
		return // one process cannot send Ctrl+C to another
	}
	if err := errors.Join(s.Process.Signal(os.Interrupt), s.Wait()); err != nil {
		t.Errorf("Ctrl+C gave %v: %s", err, s.log)
	}
	if _, err := os.Stat(db + "-wal"); err == nil || !strings.Contains(s.log.String(), `"path":"/health"`) {
		t.Errorf("the database was not closed, or the request not logged: %s", s.log)
	}
}

func TestATokenIsInTheLinkAndNotInTheLog(t *testing.T) {
	t.Parallel()
	s := serve(t, filepath.Join(t.TempDir(), "a.db"), "--token=sesame", "--prefix=ai", "--log-level=debug")
	bare, _, _ := strings.Cut(s.url, "?")
	for address, status := range map[string]int{s.url: http.StatusOK, bare: http.StatusUnauthorized} {
		if got := statusOf(t, address); got != status {
			t.Errorf("%s gave %d", address, got)
		}
	}
	_, _ = s.Process.Kill(), s.Wait()
	if !strings.HasSuffix(s.url, "/ai/?token=sesame") || strings.Contains(s.log.String(), "sesame") {
		t.Errorf("the link is %s, and the log: %s", s.url, s.log)
	}
}

func TestOtherAddressesGetAToken(t *testing.T) {
	for address, wanted := range map[string]bool{"127.0.0.1:1": false, "[::1]:1": false, "[::]:1": true, "192.0.2.7:1": true} {
		if got := tokenFor(address); (got != "") != wanted {
			t.Errorf("%s got the token %q", address, got)
		}
	}
}

// Each edit adds one cue to each of two scenarios, so an edit that is lost, torn or applied twice shows.
func TestNoAcknowledgedEditIsLostToAKill(t *testing.T) {
	const databases, killsEach, pages = 4, 25, 3
	const cue = `{'op':'insert','asset':{'kind':'scenario','name':'%s'},'path':['timeline'],'value':{'frame':%d,'agent':%d}}`
	t.Parallel()
	for seed := range uint64(databases) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random, dir := rand.New(rand.NewPCG(seed, 0)), t.TempDir()
			db, bundle := filepath.Join(dir, "a.db"), filepath.Join(dir, "a.json")
			if err := os.WriteFile(bundle, []byte(`{"assets":[{"kind":"scenario","name":"a"},{"kind":"scenario","name":"b"}]}`), 0o644); err != nil {
				t.Fatal(err)
			}
			espalier(t, 0, "2 assets", "import", bundle, "--db", db)
			var acknowledged [pages]int
			for range killsEach + 1 {
				s := serve(t, db)
				var clients [pages]*wiretest.Client
				for page := range pages {
					clients[page] = rejoin(t, s.url, page, acknowledged[page])
				}
				var storm sync.WaitGroup
				var once sync.Once
				wait, delay := random.IntN(3), time.Duration(random.IntN(4000))*time.Microsecond
				for page, c := range clients {
					storm.Go(func() {
						defer c.Close()
						for n := 0; ; n++ {
							seq := acknowledged[page] + 1
							ops := wiretest.Ops(t, fmt.Sprintf("["+cue+","+cue+"]", "a", seq, page, "b", seq, page))
							if _, err := wiretest.Call(c, wire.ApplyEdit, wire.Edit{Seq: seq, Ops: ops}); err != nil {
								if _, refused := errors.AsType[*wiretest.Refusal](err); refused {
									t.Error(err)
								}
								return
							}
							if acknowledged[page] = seq; n == wait {
								once.Do(func() { time.AfterFunc(delay, func() { _ = s.Process.Kill() }) })
							}
						}
					})
				}
				storm.Wait()
				_, _ = s.Process.Kill(), s.Wait()
			}
			checkSound(t, db)
		})
	}
}

// rejoin connects a page, and checks that each of its edits is there once, in order.
func rejoin(t *testing.T, address string, page, acknowledged int) *wiretest.Client {
	t.Helper()
	c, snapshot, err := wiretest.Join(address, fmt.Sprint("page", page))
	if err != nil || snapshot.Applied < acknowledged || len(snapshot.Assets) != 2 {
		t.Fatalf("%d edits were acknowledged, and %d are there: %v", acknowledged, snapshot.Applied, err)
	}
	for _, document := range snapshot.Assets {
		count := 0
		for _, cue := range document.Asset.(*asset.Scenario).Timeline {
			if *cue.Agent == page {
				if count++; cue.Frame != count {
					t.Fatalf("edit %d is where edit %d should be", cue.Frame, count)
				}
			}
		}
		if count != snapshot.Applied {
			t.Fatalf("%s has %d of %d edits", document.Asset.Ref(), count, snapshot.Applied)
		}
	}
	c.Ignore = true
	return c
}

func checkSound(t *testing.T, file string) {
	t.Helper()
	db, err := sql.Open("sqlite", file)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	var verdict string
	if err := db.QueryRow("PRAGMA integrity_check").Scan(&verdict); err != nil || verdict != "ok" {
		t.Errorf("the database is not sound: %s, %v", verdict, err)
	}
}
