package relayer

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/policy"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/unixtime"
	"github.com/transferrelay/transferrelay/relay"
)

// move applies one change of state to records, and saves them.
func (r *Relayer) move(ctx context.Context, records []*store.Record, change func(*store.Record)) error {
	for _, record := range records {
		change(record)
	}
	_, err := r.journal.Save(ctx, records...)
	return err
}

// postpone schedules a retry with exponential back-off: the pause is as long as the message has waited for this reason
// so far, at least a quarter of Poll and at most 32 times Poll.
func (r *Relayer) postpone(record *store.Record, why error) {
	now := r.now()
	record.Postpone(now, min(max(record.Waited(now, why), r.config.Poll/4), 32*r.config.Poll), why)
}

// indexLagOver reports whether a message has waited long enough for the node's logs and simulations
// to agree with its state. The time scales with Poll, which is the chain's pace.
func (r *Relayer) indexLagOver(record *store.Record) bool {
	return record.Waited(r.now(), nil) >= chain.IndexLag/policy.DefaultPoll*r.config.Poll
}

// applyEvidence looks up on chain the messages that we failed to execute, since someone else may have executed or
// cancelled them. It records each outcome that it finds, and returns the messages whose nonces are still open.
func (r *Relayer) applyEvidence(ctx context.Context, records []*store.Record) (open []*store.Record, err error) {
	findings, err := r.findings(ctx, messagesOf(records))
	if err != nil {
		return nil, err
	}
	for i, record := range records {
		finding := findings[i]
		deep, err := r.confirmed(ctx, finding.BlockNumber)
		switch {
		case err != nil:
			return nil, err
		case finding.Status == relay.Open:
			open = append(open, record)
		case finding.Status == relay.Unknown && !r.indexLagOver(record):
			r.postpone(record, nil)
		case finding.BlockNumber > 0 && !deep:
			record.Postpone(r.now(), r.config.Poll, nil)
		default:
			record.Close(finding.Report, finding.BlockHash())
		}
	}
	return open, nil
}

// refuse decides what becomes of ready messages that cannot be sent, and saves it.
func (l *loop) refuse(ctx context.Context, records []*store.Record, reason func(*store.Record) error) error {
	open, err := l.applyEvidence(ctx, records)
	if err != nil {
		return err
	}
	claimants, err := l.journal.Claimants(ctx, claimsOf(messagesOf(open)))
	if err != nil {
		return err
	}
	for _, record := range open {
		why := reason(record)
		conflict := record.Conflict(claimants[record.Signed.Claim()])
		// If a simulation calls a nonce spent that the chain's state calls open, a rival is usually in flight.
		contradicted := errors.Is(why, relay.ErrNonceSpent)
		switch {
		case errors.Is(why, relay.ErrNotYetValid) && unixtime.Seconds(record.Signed.ValidAfter) >= l.node.NextTime():
			record.Schedule(cmp.Or(conflict, why))
		case errors.Is(why, relay.ErrNotYetValid): // the chain's clock is behind ours
			l.postpone(record, why)
		case errors.Is(why, store.ErrConflict), contradicted && conflict != nil:
			record.Postpone(l.now(), l.config.Poll/4, cmp.Or(conflict, why))
		case contradicted && record.ReasonCode != relay.ReasonCode(why) && !l.indexLagOver(record):
			l.postpone(record, nil)
		case contradicted, worthRetrying(why) && (l.budgets == nil || !policy.WaitedTooLong(record, l.now())):
			l.postpone(record, warnStillExecutable(why))
		default:
			record.Close(reject(record.ID, why), common.Hash{})
		}
	}
	_, err = l.journal.Save(ctx, records...)
	return err
}

// postponeBehindOthers briefly postpones messages that can be simulated only once earlier transactions are in a block.
func (l *loop) postponeBehindOthers(ctx context.Context, records []*store.Record) error {
	claimants, err := l.journal.Claimants(ctx, claimsOf(messagesOf(records)))
	if err != nil {
		return err
	}
	return l.move(ctx, records, func(record *store.Record) {
		record.Requeue() // this wait does not count towards any other
		record.Postpone(l.now(), l.config.Poll/4, record.Conflict(claimants[record.Signed.Claim()]))
	})
}

// confirmed reports whether a block that is known to be in the chain lies deep enough.
func (r *Relayer) confirmed(ctx context.Context, block uint64) (bool, error) {
	if r.config.Confirmations == 1 {
		return true, nil
	}
	head, err := r.node.Head(ctx, r.config.Poll/4)
	return err == nil && r.isDeep(block, head), err
}

func (r *Relayer) isDeep(block uint64, head *chain.Block) bool {
	return head.Number+1 >= block+r.config.Confirmations
}

func (r *Relayer) now() time.Time { return r.config.Clock.Now() }
