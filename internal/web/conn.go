package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/wire"
)

const (
	maxConnections = 256
	// maxMessageBytes has a twin in web/ui/project/socket.ts.
	maxMessageBytes = asset.MaxFileBytes
	// maxWaitingMessages is how far a browser may fall behind. It is then dropped, and connects again.
	maxWaitingMessages = 4096
	maxSlowCalls       = 16
	// maxUnsentAnswers holds back a page that asks faster than it reads, since an answer may be large.
	maxUnsentAnswers = 32

	pingInterval = 15 * time.Second
	// silenceLimit is how long a browser may neither answer a ping nor take a message.
	silenceLimit = 60 * time.Second
)

// conn is one browser's websocket. Sending to it never blocks.
type conn struct {
	server *Server
	socket *websocket.Conn
	// ctx ends with the connection.
	ctx       context.Context
	cancel    context.CancelFunc
	outbox    chan func() wire.Message
	slowCalls chan struct{}
	unsent    chan struct{}
	work      sync.WaitGroup
	// client is the page's id once it has joined. Only calls made in order use it.
	client string
	// peer is guarded by the server's mu.
	peer    wire.Peer
	watcher watcher
	tests   testCalls

	mu     sync.Mutex
	latest map[string]func() any
}

// push sends news. The data is encoded later, so it must not be changed.
func push[T any](c *conn, topic wire.Topic[T], data T) {
	c.send(func() wire.Message { return wire.Message{Topic: topic.Name, Data: data} })
}

// pushLatest sends what data returns when the browser is ready for it, in place
// of any that is still waiting on the topic. So a slow browser skips, and costs nothing.
func pushLatest[T any](c *conn, topic wire.Topic[T], data func() T) {
	c.mu.Lock()
	_, waiting := c.latest[topic.Name]
	c.latest[topic.Name] = func() any { return data() }
	c.mu.Unlock()
	if waiting {
		return
	}
	c.send(func() wire.Message {
		c.mu.Lock()
		latest := c.latest[topic.Name]
		delete(c.latest, topic.Name)
		c.mu.Unlock()
		return wire.Message{Topic: topic.Name, Data: latest()}
	})
}

func (c *conn) send(message func() wire.Message) {
	select {
	case c.outbox <- message:
	default:
		if c.ctx.Err() == nil {
			c.server.log.Warn("dropped a browser that fell behind", "limit", maxWaitingMessages)
		}
		c.cancel()
	}
}

var upgrader = websocket.Upgrader{HandshakeTimeout: 10 * time.Second, CheckOrigin: isSameOrigin}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(r.Context()))
	defer cancel()
	c := &conn{
		server: s, ctx: ctx, cancel: cancel, latest: map[string]func() any{},
		outbox: make(chan func() wire.Message, maxWaitingMessages), slowCalls: make(chan struct{}, maxSlowCalls),
		unsent: make(chan struct{}, maxUnsentAnswers),
	}
	if refusal := s.add(c); refusal != "" {
		http.Error(w, refusal, http.StatusServiceUnavailable)
		return
	}
	defer s.remove(c)
	var err error
	if c.socket, err = upgrader.Upgrade(w, r, nil); err != nil {
		return // it has answered
	}
	c.work.Go(c.writeAll)
	c.work.Go(func() {
		<-ctx.Done()
		_ = c.socket.Close()
	})
	c.readAll()
	cancel()
	c.work.Wait()
	c.leaveRuns()
}

func (s *Server) add(c *conn) (refusal string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
		return "The server is stopping."
	case len(s.conns) >= maxConnections:
		return fmt.Sprintf("The limit of %d open pages has been reached; close one.", maxConnections)
	}
	s.conns[c] = struct{}{}
	s.active.Add(1)
	return ""
}

func (s *Server) remove(c *conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.conns, c)
	s.sendPeers()
	s.active.Done()
}

func (c *conn) readAll() {
	// A frame that says it is larger is refused from its header alone.
	c.socket.SetReadLimit(maxMessageBytes)
	listen := func(string) error { return c.socket.SetReadDeadline(time.Now().Add(silenceLimit)) }
	c.socket.SetPongHandler(listen)
	for listen("") == nil {
		var data []byte
		_, message, err := c.socket.NextReader()
		if err == nil {
			data, err = readSpooled(message)
		}
		if err != nil {
			if errors.Is(err, websocket.ErrReadLimit) {
				c.server.log.Warn("refused a message that is larger than the limit", "limit_bytes", maxMessageBytes)
			}
			return
		}
		c.dispatch(data)
	}
}

func (c *conn) writeAll() {
	defer c.cancel()
	pings := time.NewTicker(pingInterval)
	defer pings.Stop()
	for {
		kind, data := websocket.PingMessage, []byte(nil)
		select {
		case <-c.ctx.Done():
			return
		case <-pings.C:
			// A page cannot see pings, so it gets an empty message to know that the line is alive.
			c.send(func() wire.Message { return wire.Message{} })
		case message := <-c.outbox:
			if kind, data = websocket.TextMessage, c.encode(message); data == nil {
				continue
			}
		}
		if c.socket.SetWriteDeadline(time.Now().Add(silenceLimit)) != nil || c.socket.WriteMessage(kind, data) != nil {
			return
		}
	}
}

// encode returns nil for news that cannot be written, and an error message for such an answer.
func (c *conn) encode(produce func() wire.Message) (data []byte) {
	var message wire.Message
	err := c.server.contain("a message", func() (err error) {
		message = produce()
		data, err = wire.Encode(message)
		return err
	})
	if err == nil {
		return data
	}
	c.server.log.Error("a message could not be written", "topic", message.Topic, "error", err)
	if message.ID == 0 {
		return nil
	}
	data, _ = wire.Encode(wire.Message{ID: message.ID, Error: failure(err)}) // plain strings
	return data
}
