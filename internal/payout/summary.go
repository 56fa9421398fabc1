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
	// Safe says that its payer is another than this run's, and a Safe. Signed says that it has messages, and no batch.
	Safe, Signed bool

	text string
}

// String describes the run and its progress in words.
func (s Summary) String() string { return s.text }

func (r *Run) summarise(t *history) Summary {
	summary := Summary{RunKey: t.RunKey, text: r.describe(t)}
	batched := t.record != nil && t.record.Batched || slices.ContainsFunc(t.closures, evidence.IsBatch)
	summary.Safe, summary.Signed = t.Payer != r.own.Payer && (batched || r.safes[t.Payer]), !batched
	if last := t.last(relay.ByMessage); last != nil {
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

// name gives a noun and an id, and then the payer and relay where they are not this run's.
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

func (r *Run) describe(t *history) string {
	name, last := r.name("run", t.RunKey), t.last(relay.ByMessage)
	if t.single {
		name = r.name("the single payment", t.RunKey)
	} else if t.merged {
		name += " with its remainders"
	}
	switch {
	case t.has(relay.Untraced):
		return name + ", which may have paid any of its rows"
	case last == nil && t.has(relay.ByCancellation) && !t.last(relay.ByCancellation).Final:
		return name + ", which was cancelled in a block that is not final yet"
	case last == nil && t.live(r.view.Head.Time) && t.record.Batched:
		return name + ", whose Safe batch is written and can still execute"
	case last == nil && t.live(r.view.Head.Time):
		return name + ", whose messages are signed and can still execute"
	case last == nil:
		return name + ", of which the chain shows no payment"
	}
	paid := t.payments()
	total, _ := relay.Sum(paid)
	var when string
	if at := r.times[last.BlockNumber]; !at.IsZero() {
		when = " on " + at.Format(time.DateOnly)
	}
	return fmt.Sprintf("%s, which has paid %s in %s, last%s in transaction %s",
		name, r.config.Token.Format(total), show.Count(len(paid), "row"), when, last.TxHash)
}
