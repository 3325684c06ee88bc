// Package wire declares what the server and the browser say to each other over
// the websocket: a file for each area. The client's types are generated from it.
package wire

//go:generate go run ../tsgen -root ../..

import (
	"encoding/json"
	"fmt"
	"reflect"

	jsonv2 "github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/espalier-bt/espalier/asset"
)

// Method is a call from the browser, with parameters P and a result R.
type Method[P, R any] struct{ Name string }

// Topic is a kind of message that the server sends unasked.
type Topic[T any] struct{ Name string }

// None stands for no parameters, or no result.
type None struct{}

// Declaration describes a method or a topic. A topic has no Params.
type Declaration struct {
	Name           string
	Params, Result reflect.Type
}

// Declarations lists every method and topic, for the generator.
var Declarations []Declaration

func method[P, R any](name string) Method[P, R] {
	Declarations = append(Declarations, Declaration{name, reflect.TypeFor[P](), reflect.TypeFor[R]()})
	return Method[P, R]{name}
}

func topic[T any](name string) Topic[T] {
	Declarations = append(Declarations, Declaration{Name: name, Result: reflect.TypeFor[T]()})
	return Topic[T]{name}
}

// Request is a message from the browser.
type Request struct {
	ID     int             `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
}

// Message is a message from the server: the answer to request ID, or else news on a Topic.
type Message struct {
	ID    int      `json:"id,omitempty"`
	Topic string   `json:"topic,omitempty"`
	Data  any      `json:"data,omitempty"`
	Error *Failure `json:"error,omitempty"`
}

// Failure says why a call failed, in words fit to show.
type Failure struct {
	Message string `json:"message"`
	// Retry is set when nothing was wrong with the call, as when the disk is full.
	Retry bool `json:"retry,omitempty"`
}

// Document carries an asset in its file form. The client sees it as Asset.
type Document struct{ Asset asset.Asset }

// MarshalJSON writes the file form, or null.
func (d Document) MarshalJSON() ([]byte, error) {
	if d.Asset == nil {
		return []byte("null"), nil
	}
	return asset.Marshal(d.Asset), nil
}

// UnmarshalJSON reads the file form of one asset.
func (d *Document) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	assets, problems := asset.Parse("", data)
	if err := problems.Err(); err != nil {
		return err
	}
	if len(assets) != 1 {
		return fmt.Errorf("one asset was expected, not %d", len(assets))
	}
	d.Asset = assets[0]
	return nil
}

// Encode writes a message. Nil slices and maps are written empty, so that the
// client's types need not allow null for each of them.
func Encode(message any) ([]byte, error) {
	return jsonv2.Marshal(message, jsonv1.DefaultOptionsV1(),
		jsonv2.FormatNilSliceAsNull(false), jsonv2.FormatNilMapAsNull(false))
}
