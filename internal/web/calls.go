package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/espalier-bt/espalier/internal/store"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/internal/workspace"
)

type method struct {
	call func(*conn, json.RawMessage) (any, error)
	slow bool
}

// handle answers a method. A connection's calls run one at a time, in order. An error's text is shown to the designer.
func handle[P, R any](s *Server, m wire.Method[P, R], answer func(*conn, P) (R, error)) {
	s.methods[m.Name] = method{call: func(c *conn, raw json.RawMessage) (any, error) {
		var params P
		if len(raw) > 0 {
			if err := json.Unmarshal(raw, &params); err != nil {
				return nil, fmt.Errorf("%s: %w", m.Name, err)
			}
		}
		return answer(c, params)
	}}
}

// handleSlow is handle for a call that later ones should not wait for. It must return soon after c.ctx ends.
func handleSlow[P, R any](s *Server, m wire.Method[P, R], answer func(*conn, P) (R, error)) {
	handle(s, m, answer)
	s.methods[m.Name] = method{call: s.methods[m.Name].call, slow: true}
}

func (c *conn) dispatch(data []byte) {
	var request wire.Request
	if err := json.Unmarshal(data, &request); err != nil {
		c.reply(request.ID, nil, fmt.Errorf("this is not a request: %w", err))
		return
	}
	m, known := c.server.methods[request.Method]
	run := func() (result any, err error) {
		err = c.server.contain(request.Method, func() (err error) {
			result, err = m.call(c, request.Params)
			return err
		})
		return result, err
	}
	switch {
	case !known:
		c.reply(request.ID, nil, fmt.Errorf("the server does not know the call %.80q; reload the page", request.Method))
	case !m.slow:
		result, err := run()
		c.reply(request.ID, result, err)
	default:
		select {
		case c.slowCalls <- struct{}{}:
			c.work.Go(func() {
				result, err := run()
				<-c.slowCalls
				c.reply(request.ID, result, err)
			})
		default:
			c.reply(request.ID, nil, fmt.Errorf("this page already has the limit of %d long calls under way; wait for one to end", maxSlowCalls))
		}
	}
}

func (c *conn) reply(id int, result any, err error) {
	message := wire.Message{ID: id, Data: result}
	if err != nil {
		message = wire.Message{ID: id, Error: failure(err)}
	}
	select {
	case c.unsent <- struct{}{}:
		c.send(func() wire.Message {
			<-c.unsent
			return message
		})
	case <-c.ctx.Done():
	}
}

func failure(err error) *wire.Failure {
	return &wire.Failure{Message: err.Error(), Retry: isPassing(err)}
}

// isPassing reports whether an error is the server's trouble, and not the caller's mistake.
func isPassing(err error) bool {
	_, isFault := errors.AsType[*store.Fault](err)
	return isFault || errors.Is(err, workspace.ErrClosed)
}

// contain turns a panic into an error, so that one call cannot stop the server, or a game around it.
func (s *Server) contain(what string, work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			s.log.Error("panic: "+what, "fault", fault, "stack", string(debug.Stack()))
			err = fmt.Errorf("Espalier failed in %s (%v); the server's log has the details", what, fault)
		}
	}()
	return work()
}
