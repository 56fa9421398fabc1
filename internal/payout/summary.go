package payout

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/evidence"
	"github.com/transferrelay/transferrelay/internal/safe"
	"github.com/transferrelay/transferrelay/internal/show"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

// Summary names a run, and says how far it has got.
type Summary struct {
	// The ID is empty for a run that was found by its rows, on chain.
	store.RunKey
	// LastPaid and TxHash are those of its last payment, as far as they are known.
	LastPaid time.Time
	TxHash   common.Hash
	// Safe is set if its payer is a Safe, and is not the payer of the run that is being checked.
	Safe bool
	// Signed is set if it is paid by signed messages, and not by a Safe batch.
	Signed bool

	text string
}

// String describes the run and its progress in words.
func (s Summary) String() string { return s.text }

func (r *Run) summarise(h *history) Summary {
	summary := Summary{RunKey: h.RunKey, text: r.describe(h)}
	batched := h.record != nil && h.record.Batched || slices.ContainsFunc(h.closures, evidence.IsBatch)
	summary.Safe = h.Payer != r.own.Payer && (batched || r.safes[h.Payer])
	summary.Signed = !batched
	if last := h.last(relay.ByMessage); last != nil {
		summary.LastPaid, summary.TxHash = r.times[last.BlockNumber], last.TxHash
	}
	return summary
}

// findSafes finds out which of the other payers of this id or these rows are Safes, and so have no key.
func (r *Run) findSafes(ctx context.Context) error {
	payers := lo.Map(r.relevantRecords(r.records), func(record store.Run, _ int) common.Address { return record.Payer })
	r.safes = map[common.Address]bool{}
	for _, payer := range lo.Without(lo.Uniq(append(payers, r.config.OwedHeader.Payer)), r.config.Payer, common.Address{}) {
		account, err := safe.Read(ctx, r.config.Node, payer)
		if err != nil {
			return err
		}
		r.safes[payer] = account != nil
	}
	return nil
}

// name describes a run for an error, as in `run "2027-01"`. It adds the payer and the relay if they are not this
// run's.
func (r *Run) name(noun string, key store.RunKey) string {
	text := fmt.Sprintf("%s %q", noun, key.ID)
	if key.ID == "" {
		text = "a run under another id"
	}
	if key.Payer != r.own.Payer {
		text += " of payer " + key.Payer.Hex()
	}
	if key.Relay != r.own.Relay {
		text += " on relay " + key.Relay.Hex()
	}
	return text
}

func (r *Run) describe(h *history) string {
	name, last := r.name("run", h.RunKey), h.last(relay.ByMessage)
	if h.single {
		name = r.name("the single payment", h.RunKey)
	} else if h.merged {
		name += " with its remainders"
	}
	switch {
	case h.has(relay.Untraced):
		return name + ", which may have paid any of its rows"
	case last == nil && h.has(relay.ByCancellation) && !h.last(relay.ByCancellation).Final:
		return name + ", which was cancelled in a block that is not final yet"
	case last == nil && h.live(r.view.Head.Time) && h.record.Batched:
		return name + ", whose Safe batch is written and can still execute"
	case last == nil && h.live(r.view.Head.Time):
		return name + ", whose messages are signed and can still execute"
	case last == nil:
		return name + ", of which the chain shows no payment"
	}
	paid := h.payments()
	total, _ := relay.Sum(paid)
	var when string
	if at := r.times[last.BlockNumber]; !at.IsZero() {
		when = " on " + at.Format(time.DateOnly)
	}
	return fmt.Sprintf("%s, which has paid %s in %s, last%s in transaction %s",
		name, r.config.Token.Format(total), show.Count(len(paid), "row"), when, last.TxHash)
}
