package relayer

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/internal/chain"
	"github.com/transferrelay/transferrelay/relay/internal/evidence"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// Status returns the records of messages, brought up to date from the chain, with nil for each that
// the journal does not hold. It needs no key, and sends nothing.
func (r *Relayer) Status(ctx context.Context, ids ...common.Hash) ([]*journal.Record, error) {
	records, err := r.journal.Get(ctx, ids...)
	if err != nil {
		return nil, err
	}
	undecided, _ := split(records, func(record *journal.Record) bool { return record != nil && !record.Final })
	if len(undecided) == 0 {
		return records, nil
	}
	if _, err := r.refresh(ctx, undecided); err != nil {
		return nil, err
	}
	return r.Get(ctx, ids...)
}

// Get returns what the journal holds of messages, with nil for each that it does not. It does not
// ask the chain.
func (r *Relayer) Get(ctx context.Context, ids ...common.Hash) ([]*journal.Record, error) {
	records, err := r.journal.Get(ctx, ids...)
	if err != nil {
		return nil, err
	}
	return records, r.Explain(ctx, records)
}

// Lookup is [Relayer.Status] for messages that the journal need not hold. It does not verify them.
func (r *Relayer) Lookup(ctx context.Context, messages []*relay.Signed) ([]relay.Report, error) {
	reports := make([]relay.Report, len(messages))
	ids := make([]common.Hash, len(messages))
	for i, m := range messages {
		ids[i] = m.ID()
	}
	records, err := r.Status(ctx, ids...)
	if err != nil {
		return nil, err
	}
	var others []*relay.Signed
	var places []int
	for i, record := range records {
		if record != nil {
			reports[i] = record.Report
		} else if err := r.client.CheckDomain(messages[i].Domain); err != nil {
			reports[i] = relay.Rejection(ids[i], err)
		} else {
			others, places = append(others, messages[i]), append(places, i)
		}
	}
	findings, err := r.findings(ctx, others)
	for n, finding := range findings {
		reports[places[n]] = finding.Report
	}
	return reports, err
}

// LookupIDs is [Relayer.Lookup] for messages of which only the ids are known. It also returns those
// that the journal holds, with nil for the others.
func (r *Relayer) LookupIDs(ctx context.Context, ids []common.Hash) ([]relay.Report, []*relay.Signed, error) {
	records, err := r.Status(ctx, ids...)
	if err != nil {
		return nil, nil, err
	}
	reports, messages := make([]relay.Report, len(ids)), make([]*relay.Signed, len(ids))
	var others []common.Hash
	var places []int
	for i, record := range records {
		if record != nil {
			reports[i], messages[i] = record.Report, record.Signed
		} else {
			others, places = append(others, ids[i]), append(places, i)
		}
	}
	if len(others) == 0 {
		return reports, messages, nil
	}
	found, err := r.client.StatusByID(ctx, others)
	for n, report := range found {
		reports[places[n]] = report
	}
	return reports, messages, err
}

// Closures finds what closed each claim, and gives nil for one that is open.
func (r *Relayer) Closures(ctx context.Context, claims []relay.Claim) ([]*relay.Closure, error) {
	return r.evidence.Closures(ctx, claims)
}

func (r *Relayer) findings(ctx context.Context, signed []*relay.Signed) ([]evidence.Finding, error) {
	messages := make([]*relay.Message, len(signed))
	for i := range signed {
		messages[i] = &signed[i].Message
	}
	findings, err := r.evidence.Findings(ctx, messages)
	if err != nil {
		return nil, fmt.Errorf("look up messages on chain: %w", err)
	}
	return findings, r.adoptReplacements(ctx, messages, findings)
}

func blockHashOf(finding evidence.Finding) common.Hash {
	if finding.Closure == nil {
		return common.Hash{}
	}
	return finding.Closure.BlockHash
}

// refresh makes records agree with the evidence, and returns how many a reorg had undone.
func (r *Relayer) refresh(ctx context.Context, records []*journal.Record) (undone int, err error) {
	findings, err := r.findings(ctx, messagesOf(records))
	if err != nil {
		return 0, err
	}
	var changed []*journal.Record
	for i, record := range records {
		finding := findings[i]
		lacksEvidence := finding.Status == relay.Open || finding.Status == relay.Unknown
		if record.Stage() == journal.Confirming && (lacksEvidence || finding.Status == relay.Expired) {
			stands, err := r.stands(ctx, record)
			if err != nil {
				return 0, err
			}
			if stands {
				continue
			}
			undone++
		}
		switch {
		case finding.Report == record.Report && blockHashOf(finding) == record.BlockHash:
			continue
		case finding.Status == relay.Open && record.Stage() == journal.Confirming:
			if err := r.reopen(ctx, record); err != nil {
				return 0, err
			}
		case finding.Status == relay.Open && record.Status == relay.Unknown:
			record.Requeue() // a reorg has opened its nonce again
		case finding.Status == relay.Open, finding.Status == relay.Unknown && record.Stage() == journal.Sent:
			continue // its receipt is yet to tell
		default:
			record.Close(finding.Report, blockHashOf(finding))
		}
		changed = append(changed, record)
	}
	_, err = r.journal.Save(ctx, changed...)
	return undone, err
}

// stands reports whether the block that closed a record's nonce has not been replaced. A node that
// has no block at that height is behind, which is no sign of a reorg.
func (r *Relayer) stands(ctx context.Context, record *journal.Record) (bool, error) {
	hash, err := chain.HashAt(ctx, r.backend, record.BlockNumber)
	return hash == common.Hash{} || hash == record.BlockHash, err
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
