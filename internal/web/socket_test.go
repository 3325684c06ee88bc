package web

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/internal/wire/wiretest"
)

func join(tb testing.TB, address, client string) *wiretest.Client {
	tb.Helper()
	c, _, err := wiretest.Join(address, client)
	must(tb, err)
	tb.Cleanup(c.Close)
	return c
}

func setComment(tb testing.TB, c *wiretest.Client, seq int, comment string) {
	tb.Helper()
	_, err := wiretest.Call(c, wire.ApplyEdit, wire.Edit{Seq: seq, Ops: wiretest.Ops(tb, `[{'op':'set','path':['comment'],'value':'`+comment+`'}]`)})
	must(tb, err)
}

func TestEveryDeclaredMethodIsAnswered(t *testing.T) {
	s := newServer(t, Options{})
	for _, d := range wire.Declarations {
		if _, ok := s.methods[d.Name]; !ok && d.Params != nil {
			t.Errorf("nothing handles %s", d.Name)
		}
	}
}

func TestPagesHearOfEachOther(t *testing.T) {
	address := listen(t, newServer(t, Options{}))
	ann, bob := join(t, address, "ann"), join(t, address, "bob")
	setComment(t, ann, 7, "hello")
	for c, seq := range map[*wiretest.Client]int{ann: 7, bob: 0} {
		if change, err := wiretest.Next(c, wire.Changes); err != nil || change.Seq != seq || len(change.Ops) != 1 {
			t.Errorf("got %+v, %v", change, err)
		}
	}
	for _, c := range []*wiretest.Client{bob, ann} {
		_, err := wiretest.Call(c, wire.SetPresence, wire.Presence{Selection: []string{"wait"}})
		must(t, err)
	}
	awaitPeers := func(count int) {
		for {
			peers, err := wiretest.Next(bob, wire.Peers)
			if must(t, err); len(peers) == count {
				return
			}
		}
	}
	awaitPeers(1)
	ann.Close()
	awaitPeers(0)
}

func TestAnOversizedMessageIsRefusedFromItsHeader(t *testing.T) {
	c := join(t, listen(t, newServer(t, Options{})), "page")
	// A masked text frame that states its length. None of the text is ever sent.
	header := append(binary.BigEndian.AppendUint64([]byte{0x81, 0xff}, maxMessageBytes+1), 0, 0, 0, 0)
	_, err := c.Socket.NetConn().Write(header)
	must(t, err)
	if _, err := wiretest.Next(c, wire.Changes); !websocket.IsCloseError(err, websocket.CloseMessageTooBig, websocket.CloseAbnormalClosure) {
		t.Errorf("got %v", err)
	}
}

func TestAMessageInPiecesIsRefusedWithLittleMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := readSpooled(http.MaxBytesReader(nil, io.NopCloser(endless{}), maxMessageBytes))
	if runtime.ReadMemStats(&after); err == nil || after.TotalAlloc-before.TotalAlloc > maxMessageBytes/2 {
		t.Errorf("got %v, after allocating %d bytes", err, after.TotalAlloc-before.TotalAlloc)
	}
}

func TestALongMessageArrivesWhole(t *testing.T) {
	s := newServer(t, Options{})
	c := join(t, listen(t, s), "page")
	long := strings.Repeat("long", spoolAboveBytes/3)
	if setComment(t, c, 1, long); s.workspace.Project().Tree("main").Comment != long {
		t.Error("a long message did not arrive whole")
	}
}

type endless struct{}

func (endless) Read(into []byte) (int, error) { return len(into), nil }

func TestTheLimitOfConnections(t *testing.T) {
	address := listen(t, newServer(t, Options{}))
	for range maxConnections {
		c, err := wiretest.Dial(address, nil)
		must(t, err)
		defer c.Close()
	}
	if _, err := wiretest.Dial(address, nil); !strings.Contains(fmt.Sprint(err), "503") {
		t.Errorf("got %v", err)
	}
}

func TestAStalledPageIsDroppedAndHoldsUpNobody(t *testing.T) {
	s := newServer(t, Options{})
	address := listen(t, s)
	join(t, address, "stalled")
	s.mu.Lock()
	stalled := slices.Collect(maps.Keys(s.conns))[0]
	s.mu.Unlock()
	// This is as a write to a browser that has stopped reading.
	pushLatest(stalled, wire.Peers, func() []wire.Peer { <-stalled.ctx.Done(); return nil })
	other := join(t, address, "other")
	setComment(t, other, 1, "while it is stalled")
	for range 2 * maxWaitingMessages {
		pushLatest(stalled, wire.Problems, func() []asset.Problem { return nil })
	}
	if stalled.ctx.Err() != nil {
		t.Fatal("news that can be skipped piled up")
	}
	for range maxWaitingMessages {
		push(stalled, wire.Changes, wire.Change{})
	}
	<-stalled.ctx.Done()
	setComment(t, other, 2, "after it is dropped")
}

// failOnError is a log that fails the test, since a fault in a call is contained and only logged.
type failOnError struct{ failures chan string }

func (f failOnError) Write(line []byte) (int, error) {
	select {
	case f.failures <- string(line):
	default:
	}
	return len(line), nil
}

// FuzzSocket sends any message, and expects an answer, no fault, and a project that can be read back.
func FuzzSocket(f *testing.F) {
	const main = `{"kind":"tree","name":"main"}`
	for _, op := range []string{
		`"op":"set","path":["nodes","wait","params","seconds"],"value":{"expr":"1"},"if":{}`,
		`"op":"insert","path":["nodes",1,"decorators"],"index":3,"value":{"id":"d","type":"Loop"}`,
		`"op":"insert","path":["nodes"],"value":{"id":"n","type":"Log","parent":"top"}`,
		`"op":"remove","path":["nodes","top"]`, `"op":"set","path":[["nodes"],{}]`, `"op":"rename","to":"x"`, `"op":"create","value":{}`,
	} {
		f.Add("project.edit", `{"seq":1,"ops":[{"asset":`+main+`,`+op+`}]}`)
	}
	for _, d := range wire.Declarations {
		f.Add(d.Name, `{"id":1,"asset":`+main+`,"kind":"tree","name":"main","ids":["top"]}`)
		f.Add(d.Name, `null`)
	}
	log := failOnError{make(chan string, 1)}
	s := newServer(f, Options{Logger: slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelError}))})
	address, start := listen(f, s), s.workspace.Project().All()
	f.Fuzz(func(t *testing.T, method, params string) {
		must(t, s.workspace.Put("", start...))
		c := join(t, address, asset.NewID())
		if json.Valid([]byte(params)) {
			_, err := wiretest.Call(c, wire.Method[json.RawMessage, json.RawMessage]{Name: method}, json.RawMessage(params))
			if _, refused := errors.AsType[*wiretest.Refusal](err); !refused {
				must(t, err)
			}
		} else {
			must(t, c.Socket.WriteMessage(websocket.BinaryMessage, []byte(params)))
		}
		_, err := wiretest.Call(c, wire.ListDeleted, wire.None{})
		must(t, err)
		saved, err := s.workspace.Store().Project()
		must(t, err)
		if got, want := asset.MarshalBundle(saved.All()), asset.MarshalBundle(s.workspace.Project().All()); string(got) != string(want) {
			t.Errorf("the database holds %s, and the server %s", got, want)
		}
		if len(log.failures) > 0 {
			t.Error(<-log.failures)
		}
	})
}
