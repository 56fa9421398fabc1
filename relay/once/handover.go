package once

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// Handover is a set of messages that are about to be sent, or posted to a relayer.
type Handover struct {
	db *journal.DB
	// first holds the messages that no earlier handover has left unreported.
	first map[common.Hash]bool
}

// HandOver durably notes messages before they are sent, and needs no node. Until the outcome of one is
// reported, [Guard.CheckRepeat] stops an identical payment. Messages of several payments are not noted.
func HandOver(ctx context.Context, db *journal.DB, messages []*relay.Signed) (*Handover, error) {
	byChain := map[uint64][]*relay.Signed{}
	for _, m := range messages {
		if len(m.Payments) == 1 {
			byChain[m.Domain.ChainID] = append(byChain[m.Domain.ChainID], m)
		}
	}
	h := &Handover{db, map[common.Hash]bool{}}
	for chainID, messages := range byChain {
		chain, err := db.Chain(ctx, chainID, nil)
		if err != nil {
			return nil, err
		}
		added, err := chain.AddHandovers(ctx, messages)
		if err != nil {
			return nil, fmt.Errorf("note the messages before sending them: %w", err)
		}
		for _, id := range added {
			h.first[id] = true
		}
	}
	return h, nil
}

// Reported notes that the user has been shown these reports on the handover's messages.
func (h *Handover) Reported(ctx context.Context, reports []relay.Report) error {
	var done []common.Hash
	for _, report := range reports {
		// A message for another relay went nowhere this time, but an earlier handover may have sent it.
		misdirected := report.ReasonCode == relay.ReasonCode(relay.ErrWrongDomain)
		if isOutcome(report) && (!misdirected || h.first[report.ID]) {
			done = append(done, report.ID)
		}
	}
	// The reports are out, so an interrupt must not leave them looking unseen.
	if err := h.db.DeleteHandovers(context.WithoutCancel(ctx), done...); err != nil {
		return fmt.Errorf("note that the outcomes were reported: %w", err)
	}
	return nil
}

// Reported is [Handover.Reported] for a caller that has only looked the messages up.
func Reported(ctx context.Context, db *journal.DB, reports []relay.Report) error {
	return (&Handover{db: db}).Reported(ctx, reports)
}

// isOutcome reports whether a report tells the user what became of a payment. A message that only
// waits for its start time has done all that was asked of it so far.
func isOutcome(report relay.Report) bool {
	switch report.Status {
	case relay.Executed, relay.Cancelled, relay.Expired, relay.Superseded, relay.Rejected:
		return true
	case relay.Open, relay.Queued:
		return report.ReasonCode == relay.ReasonCode(relay.ErrNotYetValid)
	default:
		return false
	}
}

// RepeatError says that an identical payment was handed over, and that its outcome was never reported.
type RepeatError struct {
	// Report is that message's present status. Status is empty if only a node could tell.
	Report relay.Report
}

func (e *RepeatError) Error() string {
	return fmt.Sprintf("the same payment was submitted as message %s, and its outcome was never reported", e.Report.ID)
}

// CheckRepeat returns a [*RepeatError] if a message of one payment may be a retry of one that was
// handed over, on any relay of the chain. If the caller has chosen the message's nonce, it says so with
// hasNonce: a replacement for the earlier message is no repeat, since at most one of the two executes.
func (g *Guard) CheckRepeat(ctx context.Context, m *relay.Message, hasNonce bool) error {
	earlier, err := g.journal.Chain().HandoversLike(ctx, m)
	if err != nil {
		return fmt.Errorf("look for an identical payment: %w", err)
	}
	for _, other := range earlier {
		if hasNonce && other.Domain == m.Domain && other.Nonce == m.Nonce {
			continue
		}
		var report relay.Report
		its, err := g.on(ctx, other.Domain.Relay)
		if err == nil {
			report, err = its.status(ctx, &other.Message)
		}
		if errors.Is(err, relay.ErrNotRelay) {
			continue // it names a relay that this chain does not have
		}
		if err != nil {
			return fmt.Errorf("look up the identical payment %s: %w", other.ID(), err)
		}
		if report.Status != relay.Cancelled && (report.Status != relay.Expired || !report.Final) {
			return &RepeatError{report}
		}
	}
	return nil
}
