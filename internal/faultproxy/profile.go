package faultproxy

import (
	"context"
	"encoding/json"
	"fmt"
)

// A Profile imitates one network, client or provider, as JSON-RPC middleware.
type Profile struct {
	Name string
	// Wrap is called for each request. What a profile remembers between requests belongs in the
	// function that builds it.
	Wrap func(next Handler) Handler
}

// Use replaces the proxy's profiles. A call passes through them in order, and then through the Faults.
func (p *Proxy) Use(profiles ...Profile) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.profiles = profiles
}

// Call is one JSON-RPC call.
type Call struct {
	ID     json.RawMessage   `json:"id"`
	Method string            `json:"method"`
	Params []json.RawMessage `json:"params"`
}

// Handler answers a call. A refusal is an *Error, and any other error cuts the connection.
type Handler func(context.Context, Call) (json.RawMessage, error)

// Ask makes a call of the profile's own, which Counts leaves out, and decodes its result.
func (h Handler) Ask(ctx context.Context, result any, method string, params ...any) error {
	c := Call{Method: method, Params: make([]json.RawMessage, len(params))}
	for i, param := range params {
		var err error
		if c.Params[i], err = json.Marshal(param); err != nil {
			return fmt.Errorf("%s: %w", method, err)
		}
	}
	raw, err := h(ctx, c)
	if err != nil {
		return err
	}
	return json.Unmarshal(raw, result)
}

// Error is a JSON-RPC error.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	Data    any    `json:"data,omitempty"`
	Status  int    `json:"-"` // the HTTP status that carries it, if not 200
}

func (e *Error) Error() string { return e.Message }
