package paywall

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
)

// A response is held in memory up to memoryLimit bytes, and then in a temporary file up to sizeLimit.
const memoryLimit, sizeLimit = 1 << 20, 1 << 30

// heldResponse is an [http.ResponseWriter] that keeps what it is given.
type heldResponse struct {
	header  http.Header
	status  int
	size    int
	start   bytes.Buffer
	rest    *os.File
	err     error
	aborted bool // the handler panicked with [http.ErrAbortHandler]
}

// fill runs a handler, and keeps its response. It catches [http.ErrAbortHandler], since a dropped connection would tell the
// client nothing, and it would send the request again.
func (h *heldResponse) fill(handler http.Handler, r *http.Request) {
	defer func() {
		cause := recover()
		err, _ := cause.(error)
		h.aborted = errors.Is(err, http.ErrAbortHandler)
		if cause != nil && !h.aborted {
			panic(cause)
		}
	}()
	handler.ServeHTTP(h, r)
}

func (h *heldResponse) Header() http.Header { return h.header }

func (h *heldResponse) WriteHeader(status int) {
	if h.status == 0 && status >= http.StatusOK {
		h.status = status
	}
}

func (h *heldResponse) Write(data []byte) (n int, err error) {
	h.WriteHeader(http.StatusOK)
	h.size += len(data)
	switch {
	case h.size <= memoryLimit:
		return h.start.Write(data)
	case h.size > sizeLimit:
		h.err = fmt.Errorf("the response is longer than %d bytes", sizeLimit)
	case h.rest == nil && h.err == nil:
		h.rest, h.err = os.CreateTemp("", "transferrelay-response-")
	}
	if h.err == nil {
		n, h.err = h.rest.Write(data)
	}
	return n, h.err
}

// Flush implements [http.Flusher] for handlers that insist on it. Nothing is sent.
func (h *heldResponse) Flush() { h.WriteHeader(http.StatusOK) }

func (h *heldResponse) sendTo(w http.ResponseWriter) {
	for name, values := range h.header {
		w.Header()[name] = values
	}
	w.WriteHeader(cmp.Or(h.status, http.StatusOK))
	if _, err := h.start.WriteTo(w); err == nil && h.rest != nil {
		_, _ = io.Copy(w, io.NewSectionReader(h.rest, 0, sizeLimit)) // the client has gone
	}
}

func (h *heldResponse) discard() {
	if h.rest != nil {
		_ = h.rest.Close()
		_ = os.Remove(h.rest.Name())
	}
}
