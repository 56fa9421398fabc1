package relayer

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/journal"
	"github.com/transferrelay/transferrelay/relay/sender"
)

// stallOf turns a key's trouble into the reason that its messages show. The words of a failing
// signer, node or database are kept for the log, since they can name hosts and users.
func stallOf(trouble error) journal.Stall {
	var code string
	switch {
	case trouble == nil:
		return journal.Stall{}
	case errors.Is(trouble, sender.ErrInsufficientFunds):
		code = "key_unfunded"
	case errors.Is(trouble, sender.ErrFeeCeiling):
		code = "fee_ceiling"
	case errors.Is(trouble, sender.ErrBusy):
		code = "key_busy"
	case errors.Is(trouble, journal.ErrSpendingCap):
		code = relay.ReasonCode(journal.ErrSpendingCap)
	case errors.Is(trouble, sender.ErrRefused):
		return journal.Stall{ReasonCode: "node_refused", Reason: "the node refuses the relayer's transaction"}
	case errors.Is(trouble, sender.ErrSigner):
		return journal.Stall{ReasonCode: "signer_unavailable", Reason: "the relayer's signer does not sign"}
	default:
		return journal.Stall{ReasonCode: "node_unavailable", Reason: "the relayer's node or database does not answer"}
	}
	return journal.Stall{ReasonCode: code, Reason: "the relayer cannot send: " + trouble.Error()}
}

// noteStall tells the journal whether the worker's key can send, if that has changed.
func (w *worker) noteStall(ctx context.Context, trouble error) {
	stall := stallOf(trouble)
	if w.hold == nil || ctx.Err() != nil || w.stall != nil && *w.stall == stall {
		return
	}
	if stalls, err := w.journal.Stalls(ctx); err == nil && (stalls[w.key] == stall || w.journal.SetStall(ctx, w.key, stall) == nil) {
		w.stall = &stall // after a failure, the next turn tries again
		w.stalls.Store(nil)
	}
}

// stallsRead is the journal's stalls, and when they were read.
type stallsRead struct {
	byKey map[common.Address]journal.Stall
	at    time.Time
}

// stall returns why none of the keys can send, or the zero Stall. With no keys given or configured,
// it goes by all that the journal knows to be stalled.
func (r *Relayer) stall(ctx context.Context, keys ...common.Address) (stall journal.Stall, err error) {
	read := r.stalls.Load()
	if read == nil || time.Since(read.at) > r.config.Poll/4 {
		read = &stallsRead{at: time.Now()}
		if read.byKey, err = r.journal.Stalls(ctx); err != nil {
			return stall, err
		}
		r.stalls.Store(read)
	}
	if len(read.byKey) == 0 {
		return stall, nil
	}
	if len(keys) == 0 {
		keys = r.Keys()
	}
	if len(keys) == 0 {
		keys = slices.SortedFunc(maps.Keys(read.byKey), common.Address.Cmp)
	}
	for _, key := range keys {
		if read.byKey[key] == (journal.Stall{}) {
			return journal.Stall{}, nil
		}
		stall = cmp.Or(stall, read.byKey[key])
	}
	return stall, nil
}

// Explain gives a reason to each record that waits for keys which cannot send. It skips nil ones.
// The records are then for showing, and must not be saved.
func (r *Relayer) Explain(ctx context.Context, records []*journal.Record) error {
	for _, record := range records {
		if record == nil {
			continue
		}
		key, held := record.Holder()
		if !held || record.Status == relay.Queued {
			key = record.Submitter
		}
		if err := r.explain(ctx, &record.Report, key); err != nil {
			return err
		}
	}
	return nil
}

// explain is [Relayer.Explain] for a message that waits for one key or, given zero, for any.
func (r *Relayer) explain(ctx context.Context, report *relay.Report, key common.Address) error {
	if report.ReasonCode != "" || report.Status != relay.Queued && report.Status != relay.Submitted {
		return nil
	}
	stall, err := r.stall(ctx, slices.DeleteFunc([]common.Address{key}, func(key common.Address) bool { return key == common.Address{} })...)
	report.Reason, report.ReasonCode = stall.Reason, stall.ReasonCode
	return err
}
