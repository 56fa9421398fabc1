package relayer

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// Status returns the records of messages, brought up to date from the chain, with nil for each that
// the journal does not hold. It needs no key, and sends nothing.
func (r *Relayer) Status(ctx context.Context, ids ...common.Hash) ([]*journal.Record, error) {
	records, err := r.journal.Get(ctx, ids...)
	if err != nil {
		return nil, err
	}
	undecided, _ := split(records, func(record *journal.Record) bool {
		return record != nil && (!record.Final || record.Status == relay.Unknown)
	})
	if len(undecided) == 0 {
		return records, nil
	}
	head, err := r.latest(ctx, 0)
	if err != nil {
		return nil, err
	}
	// A node that has not reached a message's block cannot speak of it.
	undecided, _ = split(undecided, func(record *journal.Record) bool { return record.BlockNumber <= head.Number.Uint64() })
	if _, err := r.refresh(ctx, undecided); err != nil {
		return nil, err
	}
	return r.journal.Get(ctx, ids...)
}

// Lookup is [Relayer.Status] for messages that the journal need not hold. It does not verify them.
func (r *Relayer) Lookup(ctx context.Context, messages []*relay.Signed) ([]relay.Report, error) {
	ids := make([]common.Hash, len(messages))
	for i, m := range messages {
		ids[i] = m.ID()
	}
	records, err := r.Status(ctx, ids...)
	if err != nil {
		return nil, err
	}
	var strangers []*relay.Signed
	for i, record := range records {
		if record == nil {
			strangers = append(strangers, messages[i])
		}
	}
	found, err := r.evidence(ctx, strangers, 0)
	if err != nil {
		return nil, err
	}
	reports := make([]relay.Report, len(messages))
	for i, record := range records {
		if record != nil {
			reports[i] = record.Report
		} else {
			reports[i], found = found[0], found[1:]
		}
	}
	return reports, nil
}

// evidenceOn is evidence for stored messages. A payer can close a nonce in a way that only a complete
// search shows, so that must not reach back to the chain's first block.
func (r *Relayer) evidenceOn(ctx context.Context, records []*journal.Record) ([]relay.Report, error) {
	since := uint64(math.MaxUint64)
	for _, record := range records {
		since = min(since, record.OpenAt)
	}
	return r.evidence(ctx, messagesOf(records), since)
}

// evidence returns what the chain alone says of messages whose nonces were open at a block.
func (r *Relayer) evidence(ctx context.Context, signed []*relay.Signed, since uint64) ([]relay.Report, error) {
	if len(signed) == 0 {
		return nil, nil
	}
	messages := make([]*relay.Message, len(signed))
	for i := range signed {
		messages[i] = &signed[i].Message
	}
	reports, err := r.client.Status(ctx, messages, since)
	if err != nil {
		return nil, fmt.Errorf("look up messages on chain: %w", err)
	}
	return reports, nil
}

// refresh makes records agree with the chain, and returns how many a reorganisation had undone.
func (r *Relayer) refresh(ctx context.Context, records []*journal.Record) (undone int, err error) {
	reports, err := r.evidenceOn(ctx, records)
	if err != nil {
		return 0, err
	}
	var changed []*journal.Record
	for i, record := range records {
		switch report := reports[i]; {
		case report == record.Report, report.Status == relay.Unknown && record.Status != relay.Rejected:
			continue
		case report.Status == relay.Open && record.Stage() == journal.Confirming:
			if err := r.reopen(ctx, record); err != nil {
				return 0, err
			}
			undone++
		case report.Status == relay.Open:
			continue
		default:
			record.Close(report)
		}
		changed = append(changed, record)
	}
	_, err = r.journal.Save(ctx, changed...)
	return undone, err
}

// reopen takes back a status that a reorganisation has undone. The transaction behind it has
// usually returned to the pool, so nothing new is sent at once.
func (r *Relayer) reopen(ctx context.Context, record *journal.Record) error {
	if carrier, carried := record.Carrier(); carried {
		tx, err := r.journal.Transaction(ctx, carrier)
		if err != nil && !errors.Is(err, journal.ErrNotFound) {
			return err
		}
		if err == nil && !tx.Settled && (tx.TxHash == record.TxHash || tx.BlockNumber == 0) {
			record.Board(carrier, record.TxHash)
			return nil
		}
	}
	pause := r.config.Poll
	if record.Status == relay.Cancelled {
		pause = r.config.Sender.BumpAfter // racing the payer's cancellation would be a poor service
	}
	record.Postpone(time.Now().Add(pause), nil)
	return nil
}
