package relayer

import (
	"context"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

const (
	// maxFailures is how often a message may fail on chain, and cost gas, before it is rejected.
	maxFailures = 3
	// unexplainedRetries lets a node's logs catch up with its state before a message is unknown.
	unexplainedRetries = 5
	// contradictedRetries is how often a simulation may call an unspent nonce spent before the
	// message is reported as waiting. Normally its rival is in flight, and settles the matter.
	contradictedRetries = 12
)

// retryAt spaces a message's tries from a quarter of Poll to 32 times Poll.
func (r *Relayer) retryAt(record *journal.Record) time.Time {
	return time.Now().Add(r.config.Poll / 4 << min(record.Retries, 7))
}

// consult applies the chain's evidence to messages that did not go through, and returns those whose
// nonce is still open. Whatever made a message fail, someone else may have executed it.
func (r *Relayer) consult(ctx context.Context, records []*journal.Record) (open []*journal.Record, err error) {
	reports, err := r.findings(ctx, messagesOf(records))
	if err != nil {
		return nil, err
	}
	for i, record := range records {
		report := reports[i]
		deep, err := r.confirmed(ctx, report.BlockNumber)
		switch {
		case err != nil:
			return nil, err
		case report.Status == relay.Open:
			open = append(open, record)
		case report.Status == relay.Unknown && (record.ReasonCode != "" || record.Retries < unexplainedRetries):
			record.Postpone(r.retryAt(record), nil)
		case report.BlockNumber > 0 && !deep:
			record.Postpone(time.Now().Add(r.config.Poll), nil)
		default:
			record.Close(report.Report, blockHashOf(report))
		}
	}
	return open, nil
}

// turnAway decides what becomes of messages that failed in simulation, and saves it.
func (r *Relayer) turnAway(ctx context.Context, records []*journal.Record, reason func(*journal.Record) error) error {
	open, err := r.consult(ctx, records)
	if err != nil {
		return err
	}
	claimants, err := r.journal.Claimants(ctx, claimsOf(messagesOf(open)))
	if err != nil {
		return err
	}
	for _, record := range open {
		why := reason(record)
		conflict := why
		if rival := record.Rival(claimants[record.Signed.Claim()]); rival != nil {
			conflict = journal.Conflict(rival.ID)
		}
		switch {
		case errors.Is(why, relay.ErrNotYetValid) && relay.Seconds(record.Signed.ValidAfter) >= r.chainTime():
			record.Schedule(conflict)
		case errors.Is(why, journal.ErrConflict), errors.Is(why, relay.ErrNonceSpent) && errors.Is(conflict, journal.ErrConflict):
			record.Postpone(time.Now().Add(r.config.Poll/4), conflict)
		case errors.Is(why, relay.ErrNotYetValid): // the chain's clock is behind ours
			record.Postpone(r.retryAt(record), why)
		case errors.Is(why, relay.ErrNonceSpent) && record.ReasonCode != relay.ReasonCode(why) && (record.ReasonCode != "" || record.Retries < contradictedRetries):
			record.Postpone(r.retryAt(record), nil)
		case errors.Is(why, relay.ErrNonceSpent), isPassing(why) && !r.outstays(record):
			record.Postpone(r.retryAt(record), stillLive(why))
		default:
			record.Close(reject(record.ID, why), common.Hash{})
		}
	}
	_, err = r.journal.Save(ctx, records...)
	return err
}

func isPassing(why error) bool {
	return relay.Retryable(why) || errors.Is(why, ErrWouldEvict) || errors.Is(why, ErrRunUntraced)
}

// outstays reports whether an anonymous message has waited too long. Otherwise one balance, passed
// from address to address, could fill the queue with messages that neither pay nor expire.
func (r *Relayer) outstays(record *journal.Record) bool {
	patience := r.config.AnonymousPatience
	return record.Origin == journal.Anonymous && time.Since(record.Admitted) >= patience &&
		relay.Seconds(record.Signed.ValidAfter) <= time.Now().Add(-patience).Unix()
}
