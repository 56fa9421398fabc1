package relayer

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// Entry is a message's report, with what else the journal holds of it.
type Entry struct {
	relay.Report
	Message   *relay.Signed // nil if the journal does not hold it
	Reference string
}

// Status reports on messages by their ids, from the journal and the chain. It needs no key, and sends nothing.
// If you have the messages themselves, [Relayer.Lookup] can say more. [Relayer.Get] makes no request to the node.
func (r *Relayer) Status(ctx context.Context, ids ...common.Hash) ([]Entry, error) {
	entries, err := r.refreshed(ctx, ids)
	if err != nil {
		return nil, err
	}
	others := lo.Filter(lo.Range(len(ids)), func(i int, _ int) bool { return entries[i].Message == nil })
	if len(others) == 0 {
		return entries, nil
	}
	found, err := r.client.StatusByID(ctx, lo.Map(others, func(i int, _ int) common.Hash { return ids[i] }))
	for n, report := range found {
		entries[others[n]].Report = report
	}
	return entries, err
}

// Get is [Relayer.Status] from the journal alone. It gives the zero Entry for a message that is not there.
func (r *Relayer) Get(ctx context.Context, ids ...common.Hash) ([]Entry, error) {
	records, err := r.journal.Get(ctx, ids...)
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(records))
	for i, record := range records {
		if record != nil {
			entries[i] = Entry{Report: record.Report, Message: record.Signed, Reference: record.Reference}
			if err := r.AddStallReason(ctx, &entries[i].Report, record.AwaitedKey()); err != nil {
				return nil, err
			}
		}
	}
	return entries, nil
}

// refreshed is [Relayer.Get] after the journal has been brought up to date from the chain.
func (r *Relayer) refreshed(ctx context.Context, ids []common.Hash) ([]Entry, error) {
	records, err := r.journal.Get(ctx, ids...)
	undecided := lo.Filter(records, func(record *store.Record, _ int) bool { return record != nil && !record.Final })
	if len(undecided) > 0 {
		_, err = r.refresh(ctx, undecided)
	}
	if err != nil {
		return nil, err
	}
	return r.Get(ctx, ids...)
}

// Lookup is [Relayer.Status] for whole messages, of which it can say more if the journal does not hold
// them. It does not verify them.
func (r *Relayer) Lookup(ctx context.Context, messages []*relay.Signed) ([]relay.Report, error) {
	reports := make([]relay.Report, len(messages))
	ids := lo.Map(messages, func(m *relay.Signed, _ int) common.Hash { return m.ID() })
	entries, err := r.refreshed(ctx, ids)
	if err != nil {
		return nil, err
	}
	var others []*relay.Signed
	var places []int
	for i, entry := range entries {
		if entry.Message != nil {
			reports[i] = entry.Report
		} else if err := r.client.CheckDomain(messages[i].Domain); err != nil && messages[i].Kind != relay.Authorization {
			reports[i] = relay.Rejection(ids[i], err)
		} else {
			others = append(others, messages[i])
			places = append(places, i)
		}
	}
	findings, err := r.findings(ctx, others)
	for n, finding := range findings {
		reports[places[n]] = finding.Report
	}
	return reports, err
}

func (r *Relayer) findings(ctx context.Context, signed []*relay.Signed) ([]evidence.Finding, error) {
	messages := unsigned(signed)
	findings, err := r.kind.findings(ctx, messages)
	if err != nil {
		return nil, fmt.Errorf("look up messages on chain: %w", err)
	}
	return findings, r.evidence.AdoptReplacements(ctx, messages, findings)
}

// refresh makes records agree with the evidence, and returns how many a reorg had undone.
func (r *Relayer) refresh(ctx context.Context, records []*store.Record) (undone int, err error) {
	findings, err := r.findings(ctx, messagesOf(records))
	if err != nil {
		return 0, err
	}
	hashes := map[uint64]common.Hash{}
	receiptMayCome := r.newReceiptCheck(ctx)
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
		case finding.Status == relay.Open,
			finding.Status == relay.Unknown && record.State == store.Submitted && receiptMayCome(record.Carrier):
			continue
		default:
			record.Close(finding.Report, finding.BlockHash())
		}
		changed = append(changed, record)
	}
	_, err = r.journal.Save(ctx, changed...)
	return undone, err
}

// newReceiptCheck returns a test of whether the node may yet give a receipt for one of our transactions. It
// will not if the account nonce was used in a final block, and it has none by now.
func (r *Relayer) newReceiptCheck(ctx context.Context) func(store.Carrier) bool {
	finalNonces := map[common.Address]uint64{}
	return func(tx store.Carrier) bool {
		if _, read := finalNonces[tx.Key]; !read {
			finalNonces[tx.Key] = 0 // if the node cannot say, the receipt may come
			if final, err := r.client.FinalBlock(ctx); err == nil {
				finalNonces[tx.Key], _ = r.backend.NonceAt(ctx, tx.Key, new(big.Int).SetUint64(final.Number))
			}
		}
		return tx.Nonce >= finalNonces[tx.Key]
	}
}

// reopen takes back a status that a reorg has undone. The transaction behind it has usually
// returned to the mempool, so nothing new is sent at once.
func (r *Relayer) reopen(ctx context.Context, record *store.Record) error {
	tx, err := r.journal.Chain().Transaction(ctx, record.Carrier)
	switch {
	case tx != nil && !tx.Settled && (tx.TxHash == record.TxHash || tx.BlockNumber == 0):
		record.Submit(record.Carrier, record.TxHash)
	case record.Status == relay.Cancelled:
		record.Postpone(r.now(), r.config.Sender.BumpAfter, nil) // give the payer's cancellation time to be mined again
	default:
		record.Postpone(r.now(), r.config.Poll, nil)
	}
	return err
}
