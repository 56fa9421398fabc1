package relayer

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/internal/chain"
	"github.com/transferrelay/transferrelay/relay/internal/evidence"
	"github.com/transferrelay/transferrelay/relay/internal/store"
)

// Status returns the records of messages, brought up to date from the chain, with nil for each that
// the journal does not hold. It needs no key, and sends nothing.
func (r *Relayer) Status(ctx context.Context, ids ...common.Hash) ([]*store.Record, error) {
	records, err := r.journal.Get(ctx, ids...)
	if err != nil {
		return nil, err
	}
	undecided := filter(records, func(record *store.Record) bool { return record != nil && !record.Final })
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
func (r *Relayer) Get(ctx context.Context, ids ...common.Hash) ([]*store.Record, error) {
	records, err := r.journal.Get(ctx, ids...)
	if err != nil {
		return nil, err
	}
	return records, r.Explain(ctx, records)
}

// Lookup is [Relayer.Status] for messages that the journal need not hold. It does not verify them.
func (r *Relayer) Lookup(ctx context.Context, messages []*relay.Signed) ([]relay.Report, error) {
	reports := make([]relay.Report, len(messages))
	ids := mapped(messages, (*relay.Signed).ID)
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
	messages := mapped(signed, func(m *relay.Signed) *relay.Message { return &m.Message })
	findings, err := r.kind.findings(ctx, messages)
	if err != nil {
		return nil, fmt.Errorf("look up messages on chain: %w", err)
	}
	return findings, r.adoptReplacements(ctx, messages, findings)
}

// refresh makes records agree with the evidence, and returns how many a reorg had undone.
func (r *Relayer) refresh(ctx context.Context, records []*store.Record) (undone int, err error) {
	findings, err := r.findings(ctx, messagesOf(records))
	if err != nil {
		return 0, err
	}
	hashes := map[uint64]common.Hash{}
	var changed []*store.Record
	for i, record := range records {
		finding := findings[i]
		if record.State == store.Confirming && finding.BlockNumber == 0 {
			// A node that has no block at that height is behind, which is no sign of a reorg.
			if _, read := hashes[record.BlockNumber]; !read {
				if hashes[record.BlockNumber], err = chain.HashAt(ctx, r.backend, record.BlockNumber); err != nil {
					return 0, err
				}
			}
			if hash := hashes[record.BlockNumber]; hash == (common.Hash{}) || hash == record.BlockHash {
				continue
			}
			undone++
		}
		switch {
		case record.Final, record.State == store.Abandoned && !finding.Final:
			continue
		case finding.Report == record.Report && finding.BlockHash() == record.BlockHash:
			continue
		case finding.Status == relay.Open && record.State == store.Confirming:
			if err := r.reopen(ctx, record); err != nil {
				return 0, err
			}
		case finding.Status == relay.Open && record.Status == relay.Unknown:
			record.Requeue() // a reorg has opened its nonce again
		case finding.Status == relay.Open, finding.Status == relay.Unknown && record.State == store.Submitted:
			continue // its receipt is yet to tell
		default:
			record.Close(finding.Report, finding.BlockHash())
		}
		changed = append(changed, record)
	}
	_, err = r.journal.Save(ctx, changed...)
	return undone, err
}

// reopen takes back a status that a reorg has undone. The transaction behind it has usually
// returned to the mempool, so nothing new is sent at once.
func (r *Relayer) reopen(ctx context.Context, record *store.Record) error {
	tx, err := r.journal.Chain().Transaction(ctx, record.Carrier)
	switch {
	case tx != nil && !tx.Settled && (tx.TxHash == record.TxHash || tx.BlockNumber == 0):
		record.Submit(record.Carrier, record.TxHash)
	case record.Status == relay.Cancelled:
		record.Postpone(r.now(), r.config.Sender.BumpAfter, nil) // racing the payer's cancellation would be a poor service
	default:
		record.Postpone(r.now(), r.config.Poll, nil)
	}
	return err
}
