package once

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// Handover is a set of messages that are about to be sent, or posted to a relayer.
type Handover struct {
	db *store.DB
	// added holds the messages that this handover added to the journal. The others were there already, unreported.
	added map[common.Hash]bool
	// withID holds the messages whose nonces follow from ids.
	withID map[common.Hash]*relay.Message
}

// HandOver durably notes messages before they are sent, and needs no node. Until the outcome of one is
// reported, [Guard.CheckRepeat] stops an identical payment. Messages that fail [store.IsOnePayment] are not noted.
func HandOver(ctx context.Context, db *store.DB, messages []*relay.Signed) (*Handover, error) {
	h := &Handover{db: db, added: map[common.Hash]bool{}, withID: map[common.Hash]*relay.Message{}}
	byChain := map[uint64][]store.Handover{}
	for _, m := range messages {
		if !store.IsOnePayment(&m.Message) {
			continue
		}
		byChain[m.Domain.ChainID] = append(byChain[m.Domain.ChainID], store.Handover{Signed: m, At: time.Now()})
		if lane.MayBeDerived(m.Nonce) {
			h.withID[m.ID()] = &m.Message
		}
	}
	for chainID, handovers := range byChain {
		chain, err := db.Chain(ctx, chainID, nil)
		if err != nil {
			return nil, err
		}
		added, err := chain.AddHandovers(ctx, handovers...)
		if err != nil {
			return nil, fmt.Errorf("note the messages before sending them: %w", err)
		}
		for _, id := range added {
			h.added[id] = true
		}
	}
	// A message that is submitted again may carry a new permit. Store it, or `submit ID` would send the old one.
	// The signature is verified on a copy, so that the caller's message stays as it is.
	for _, m := range messages {
		if m.Permit != nil && !h.added[m.ID()] && new(*m).VerifyKey() == nil {
			if err := db.UpdateHandover(ctx, m); err != nil {
				return nil, fmt.Errorf("note a message's new permit: %w", err)
			}
		}
	}
	return h, nil
}

// Reported notes that the user has been shown these reports on the handover's messages.
func (h *Handover) Reported(ctx context.Context, reports []relay.Report) error {
	ctx = context.WithoutCancel(ctx) // the user has seen the reports, so record that even after Ctrl-C
	var done []common.Hash
	paid := map[relay.Domain]map[relay.Claim]*relay.Closure{}
	for _, report := range reports {
		if m := h.withID[report.ID]; m != nil && report.Status == relay.Executed {
			if paid[m.Domain] == nil {
				paid[m.Domain] = map[relay.Claim]*relay.Closure{}
			}
			paid[m.Domain][m.Claim()] = &relay.Closure{Cause: relay.ByMessage, Message: m, TxHash: report.TxHash, BlockNumber: report.BlockNumber}
		}
		// An invalid message went nowhere this time, but an earlier handover may have sent a valid copy,
		// or sent it to the right relay.
		if isOutcome(report) || isInvalid(report) && h.added[report.ID] {
			done = append(done, report.ID)
		}
	}
	for domain, payments := range paid {
		j, err := h.db.Journal(ctx, domain, nil)
		if err == nil {
			err = j.KeepClosures(ctx, store.Reported, payments)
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
func Reported(ctx context.Context, db *store.DB, reports []relay.Report) error {
	return (&Handover{db: db}).Reported(ctx, reports)
}

// isOutcome reports whether a report tells the user what became of a payment. A rejection does not:
// anyone who holds the message can still execute it.
func isOutcome(report relay.Report) bool {
	return slices.Contains([]relay.Status{relay.Executed, relay.Cancelled, relay.Expired, relay.Superseded}, report.Status)
}

// isInvalid reports whether a message was rejected as one that the relay can never execute.
func isInvalid(report relay.Report) bool {
	return slices.ContainsFunc([]error{relay.ErrMalformed, relay.ErrBadSignature, relay.ErrWrongDomain}, func(reason error) bool {
		return report.ReasonCode == relay.ReasonCode(reason)
	})
}

// Unreported returns a message that was handed over and has had no outcome reported, or nil.
func Unreported(ctx context.Context, db *store.DB, id common.Hash) (*relay.Signed, error) {
	return db.Handover(ctx, id)
}
