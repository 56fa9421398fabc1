package once

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// startSlack is how far apart two start times may be and still count as the same.
const startSlack = 15 * time.Minute

// RepeatError says that an identical payment can still execute, or that its outcome was never reported.
type RepeatError struct {
	// Report is that message's present status. Status is empty if only a node could tell.
	Report relay.Report
}

func (e *RepeatError) Error() string {
	return fmt.Sprintf("the same payment was submitted as message %s, which can still execute or whose outcome was never reported", e.Report.ID)
}

// CheckRepeat returns a [*RepeatError] if m, a message of one payment, may be a retry of an earlier message on any
// relay of the chain. The candidates are the messages that were handed over and have had no outcome reported, and
// those that the journal has as queued, submitted or rejected. After a RepeatError, [Unreported] finds the earlier message.
//
// If the caller has chosen the message's nonce, it says so with hasNonce: a replacement for the earlier
// message is no repeat, since at most one of the two executes. Nor are two payments that both have ids.
func (g *Guard) CheckRepeat(ctx context.Context, m *relay.Message, now time.Time, hasNonce bool) error {
	chain := g.journal.Chain()
	unreported, err := chain.HandoversLike(ctx, m)
	if err != nil {
		return fmt.Errorf("look for an identical payment: %w", err)
	}
	live, err := chain.LiveLike(ctx, m)
	if err != nil {
		return fmt.Errorf("look for an identical payment: %w", err)
	}
	for _, earlier := range slices.Concat(unreported, live) {
		replaced := hasNonce && earlier.Domain == m.Domain && earlier.Nonce == m.Nonce
		bothHaveIDs := lane.MayBeDerived(m.Nonce) && lane.MayBeDerived(earlier.Nonce)
		if replaced || bothHaveIDs || !startsLikeRetry(m, earlier, now) {
			continue
		}
		report, err := g.status(ctx, &earlier.Message)
		switch {
		case errors.Is(err, relay.ErrNotRelay): // nothing executes on a relay that is not there
			continue
		case err != nil:
			return fmt.Errorf("look up an identical payment on relay %s: %w", earlier.Domain.Relay, err)
		case neverPays(report):
			continue
		}
		// Record the earlier message as unreported, so that it blocks retries until the user has seen its outcome,
		// even if a relayer executes it in the meantime.
		if _, err := chain.AddHandovers(ctx, earlier); err != nil {
			return fmt.Errorf("note an identical payment: %w", err)
		}
		return &RepeatError{report}
	}
	return nil
}

// startsLikeRetry reports whether m starts when a retry of an earlier message would. A retry has the
// same start if that was given as a date, and one that is later by the time that has passed if it was
// given as a delay. Any other start is that of another instalment.
func startsLikeRetry(m *relay.Message, earlier store.Handover, now time.Time) bool {
	later := startOf(m, now) - startOf(&earlier.Message, earlier.At)
	slack := int64(startSlack.Seconds())
	passed := max(now.Unix()-earlier.At.Unix(), 0)
	return -slack <= later && later <= passed+slack
}

// startOf returns the first time, in Unix seconds and no earlier than from, at which a message can execute.
func startOf(m *relay.Message, from time.Time) int64 {
	return max(unixtime.Seconds(m.ValidAfter), from.Unix())
}

func neverPays(report relay.Report) bool {
	return report.Status == relay.Cancelled || report.Status == relay.Expired && report.Final
}
