// Package wiretest is a page's end of the websocket, for tests.
package wiretest

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"github.com/espalier-bt/espalier/internal/wire"
)

// patience only ends a test that would otherwise hang.
const patience = 2 * time.Minute

// Client is one connection. It reads only while a call or Next waits, and is for one goroutine.
type Client struct {
	Socket *websocket.Conn
	// Ignore makes the client drop news that it is not waiting for, instead of keeping it for Next.
	Ignore bool
	lastID int
	news   map[string][]json.RawMessage
}

// Refusal is an error that the server answered with.
type Refusal struct{ wire.Failure }

func (r *Refusal) Error() string { return r.Message }

type message struct {
	wire.Message
	Data json.RawMessage `json:"data"`
}

// Dial connects to the editor at an http address. A refusal's error holds the status.
func Dial(address string, header http.Header) (*Client, error) {
	socket, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimSuffix(strings.TrimPrefix(address, "http"), "/")+"/ws", header)
	if response != nil {
		defer response.Body.Close()
	}
	if errors.Is(err, websocket.ErrBadHandshake) {
		return nil, fmt.Errorf("%w: %s", err, response.Status)
	} else if err != nil {
		return nil, err
	}
	return &Client{Socket: socket, news: map[string][]json.RawMessage{}}, nil
}

// Close drops the connection.
func (c *Client) Close() { _ = c.Socket.Close() }

func (c *Client) readUntil(wanted func(message) bool) (message, error) {
	for {
		var m message
		_ = c.Socket.SetReadDeadline(time.Now().Add(patience)) // the read fails too
		if err := c.Socket.ReadJSON(&m); err != nil || wanted(m) {
			return m, err
		}
		if m.Topic != "" && !c.Ignore {
			c.news[m.Topic] = append(c.news[m.Topic], m.Data)
		}
	}
}

// Call calls a method and waits for its answer.
func Call[P, R any](c *Client, method wire.Method[P, R], params P) (result R, err error) {
	c.lastID++
	if err := c.Socket.WriteJSON(map[string]any{"id": c.lastID, "method": method.Name, "params": params}); err != nil {
		return result, err
	}
	m, err := c.readUntil(func(m message) bool { return m.ID == c.lastID })
	switch {
	case err != nil || m.Error == nil && m.Data == nil:
		return result, err
	case m.Error != nil:
		return result, &Refusal{*m.Error}
	}
	err = json.Unmarshal(m.Data, &result)
	return result, err
}

// Next returns the oldest news on a topic that has not been returned yet.
func Next[T any](c *Client, topic wire.Topic[T]) (data T, err error) {
	var m message
	if kept := c.news[topic.Name]; len(kept) > 0 {
		m.Data, c.news[topic.Name] = kept[0], kept[1:]
	} else if m, err = c.readUntil(func(m message) bool { return m.Topic == topic.Name }); err != nil || m.Data == nil {
		return data, err
	}
	err = json.Unmarshal(m.Data, &data)
	return data, err
}

// Join connects as a page, and returns the project.
func Join(address, client string) (*Client, wire.Snapshot, error) {
	c, err := Dial(address, nil)
	if err != nil {
		return nil, wire.Snapshot{}, err
	}
	var snapshot wire.Snapshot
	if _, err = Call(c, wire.Join, wire.Joining{Client: client}); err == nil {
		snapshot, err = Next(c, wire.Snapshots)
	}
	if err != nil {
		c.Close()
	}
	return c, snapshot, err
}
