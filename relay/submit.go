package relay

import (
	"context"
	"time"
)

// Submitter gets signed messages executed: it is a relayer with its own key, or the client of a remote one. Submit
// returns one report for each message, in order. Calling it again with the same messages is safe, and resumes the
// work.
type Submitter interface {
	Submit(ctx context.Context, messages []*Signed, options SubmitOptions) ([]Report, error)
}

// SubmitOptions tunes a [Submitter].
type SubmitOptions struct {
	// Wait makes Submit return only when every message has an outcome. It then waits for a future ValidAfter, for
	// funds, for ether on the sending key, for lower fees, and for a node that is down.
	Wait bool
	// Patience is how long Submit retries without Wait. The default is 20 seconds for a key with no ether or fees
	// above the ceiling, and 2 minutes for a node or a relayer that is down.
	Patience  time.Duration
	Reference string         // stored with new messages
	Progress  func(Progress) // called on the caller's goroutine whenever progress changes
}

// Progress is how far a [Submitter] has come.
type Progress struct {
	Total    int
	Settled  int    // messages that have an outcome, good or bad
	Payments int    // the payments in the settled messages
	Waiting  int    // messages that are not valid yet or short of funds
	Note     string // what is holding things up, if anything
}
