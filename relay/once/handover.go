package once

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/internal/lane"
	"github.com/transferrelay/transferrelay/relay/internal/store"
	"github.com/transferrelay/transferrelay/relay/journal"
)

// Handover is a set of messages that are about to be sent, or posted to a relayer.
type Handover struct {
	db *store.DB
	// first holds the messages that no earlier handover has left unreported.
	first map[common.Hash]bool
	// withID holds the messages whose nonces follow from ids.
	withID map[common.Hash]*relay.Message
}

// HandOver durably notes messages before they are sent, and needs no node. Until the outcome of one is
// reported, [Guard.CheckRepeat] stops an identical payment. Messages of several payments are not noted.
func HandOver(ctx context.Context, database *journal.DB, messages []*relay.Signed) (*Handover, error) {
	db := (*store.DB)(database)
	h := &Handover{db, map[common.Hash]bool{}, map[common.Hash]*relay.Message{}}
	byChain := map[uint64][]*relay.Signed{}
	for _, m := range messages {
		if len(m.Payments) != 1 {
			continue
		}
		byChain[m.Domain.ChainID] = append(byChain[m.Domain.ChainID], m)
		// With no node the relay's variant is not known, so any variant's layout will do.
		if slices.ContainsFunc(relay.Variants(), func(v *relay.Variant) bool { return lane.IsDerived(v, m.Nonce) }) {
			h.withID[m.ID()] = &m.Message
		}
	}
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
	ctx = context.WithoutCancel(ctx) // the reports are out, so an interrupt must not leave them looking unseen
	var done []common.Hash
	paid := map[relay.Domain][]relay.Closure{}
	for _, report := range reports {
		if m := h.withID[report.ID]; m != nil && report.Status == relay.Executed {
			paid[m.Domain] = append(paid[m.Domain], relay.Closure{Cause: relay.ByMessage, Message: m, TxHash: report.TxHash, BlockNumber: report.BlockNumber})
		}
		// A message for another relay went nowhere this time, but an earlier handover may have sent it.
		misdirected := report.ReasonCode == relay.ReasonCode(relay.ErrWrongDomain)
		if isOutcome(report) && (!misdirected || h.first[report.ID]) {
			done = append(done, report.ID)
		}
	}
	for domain, payments := range paid {
		j, err := h.db.Journal(ctx, domain, nil)
		if err == nil {
			err = j.AddReportedPayments(ctx, payments)
		}
		if err != nil {
			return fmt.Errorf("note the ids that were paid: %w", err)
		}
	}
	if err := h.db.DeleteHandovers(ctx, done...); err != nil {
		return fmt.Errorf("note that the outcomes were reported: %w", err)
	}
	return nil
}

// Reported is [Handover.Reported] for a caller that has only looked the messages up.
func Reported(ctx context.Context, db *journal.DB, reports []relay.Report) error {
	return (&Handover{db: (*store.DB)(db)}).Reported(ctx, reports)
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
	byRelay := map[common.Address][]*relay.Message{}
	for _, other := range earlier {
		if replaced := hasNonce && other.Domain == m.Domain && other.Nonce == m.Nonce; !replaced {
			byRelay[other.Domain.Relay] = append(byRelay[other.Domain.Relay], &other.Message)
		}
	}
	for _, address := range slices.SortedFunc(maps.Keys(byRelay), common.Address.Cmp) {
		var reports []relay.Report
		other, err := g.on(ctx, address)
		if err == nil {
			reports, err = other.statuses(ctx, byRelay[address])
		}
		if err != nil && !errors.Is(err, relay.ErrNotRelay) { // nothing executes on a relay that is not there
			return fmt.Errorf("look up an identical payment on relay %s: %w", address, err)
		}
		if i := slices.IndexFunc(reports, mayPay); i >= 0 {
			return &RepeatError{reports[i]}
		}
	}
	return nil
}

// mayPay reports whether a message must be taken to have paid, or to be able to.
func mayPay(report relay.Report) bool {
	return report.Status != relay.Cancelled && (report.Status != relay.Expired || !report.Final)
}

// Unreported returns a message that was handed over and has had no outcome reported, or nil.
func Unreported(ctx context.Context, db *journal.DB, id common.Hash) (*relay.Signed, error) {
	return (*store.DB)(db).Handover(ctx, id)
}
