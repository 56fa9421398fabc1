package relay

import (
	"context"
	"time"
)

// Submitter sees signed messages through to the chain: a relayer with a key of its own, or the
// client of someone else's. The reports line up with the messages, and calling it again resumes.
type Submitter interface {
	Submit(ctx context.Context, messages []*Signed, options SubmitOptions) ([]Report, error)
}

// SubmitOptions tunes a [Submitter].
type SubmitOptions struct {
	// Wait stays until every message has an outcome: through a scheduled time, short funds, a key
	// with no ether, fees above the ceiling, or a node that is down.
	Wait bool
	// Patience is how long, without Wait, such trouble may last. By default it is 20 seconds
	// for a key with no ether or fees above the ceiling, and 2 minutes for a node or relayer that is down.
	Patience  time.Duration
	Reference string         // stored with new messages
	Progress  func(Progress) // called on the caller's goroutine whenever it changes
}

// Progress is how far a [Submitter] has come.
type Progress struct {
	Total    int
	Settled  int    // messages that have an outcome, good or bad
	Payments int    // the payments in those
	Waiting  int    // messages that are not valid yet or short of funds
	Note     string // what is holding things up, if anything
}
