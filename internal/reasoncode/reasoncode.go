// Package reasoncode makes the sentinel errors that say why a message is not executed. Each has a
// stable code for programs, which relay.ReasonCode returns.
package reasoncode

// Error is a reason why a message is not executed.
type Error struct {
	Code      string
	Temporary bool // waiting, or more funds, may remove the cause
	text      string
}

// New returns a reason that relay.Retryable does not report as temporary.
func New(code, text string) error { return &Error{code, false, text} }

// Temporary returns a reason that waiting, or more funds, may remove.
func Temporary(code, text string) error { return &Error{code, true, text} }

func (e *Error) Error() string { return e.text }

// ProblemPrefix followed by a code is the "type" of the HTTP API's RFC 9457 error responses.
const ProblemPrefix = "urn:transferrelay:"
