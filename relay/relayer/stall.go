package relayer

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/transferrelay/transferrelay/internal/reasoncode"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/internal/txmgr"
	"github.com/transferrelay/transferrelay/relay"
)

// stallOf turns a key's trouble into the reason that its messages show. The words of a failing
// signer, node or database are kept for the log, since they can name hosts and users.
func stallOf(trouble error) store.Stall {
	var code string
	switch {
	case trouble == nil, errors.Is(trouble, store.ErrPaused):
		return store.Stall{}
	case errors.Is(trouble, store.ErrAnonymousBudget): // a sponsored transaction would clear it
		return store.Stall{}
	case errors.Is(trouble, txmgr.ErrInsufficientFunds):
		code = "key_unfunded"
	case errors.Is(trouble, txmgr.ErrFeeCeiling):
		code = "fee_ceiling"
	case errors.Is(trouble, txmgr.ErrBusy):
		code = "key_busy"
	case errors.Is(trouble, store.ErrSpendingCap):
		code = relay.ReasonCode(store.ErrSpendingCap)
	case errors.Is(trouble, txmgr.ErrRefused), errors.Is(trouble, txmgr.ErrDeclined):
		return store.Stall{ReasonCode: "node_refused", Reason: "the node refuses the relayer's transaction"}
	case errors.Is(trouble, errBatchesRevert):
		return store.Stall{ReasonCode: "node_refused", Reason: errBatchesRevert.Error()}
	case errors.Is(trouble, txmgr.ErrSigner):
		return store.Stall{ReasonCode: "signer_unavailable", Reason: "the relayer's signer does not sign"}
	default:
		return store.Stall{ReasonCode: "node_unavailable", Reason: "the relayer's node or database does not answer"}
	}
	return store.Stall{ReasonCode: code, Reason: "the relayer cannot send: " + trouble.Error()}
}

// noteStall tells the journal whether the worker's key can send, if that has changed.
func (w *worker) noteStall(ctx context.Context, trouble error) {
	stall := stallOf(trouble)
	if w.hold == nil || ctx.Err() != nil || w.stall != nil && *w.stall == stall {
		return
	}
	if w.hold.Check(ctx) != nil {
		w.release()
		if w.acquire(ctx) != nil {
			return // the lease ended during the turn, so the key's new holder reports its stalls
		}
	}
	// After a failure here, the next turn tries again.
	stalls, err := w.journal.Stalls(ctx)
	if err == nil && stalls[w.key] != stall {
		err = w.journal.SetStall(ctx, w.key, stall)
	}
	if err == nil {
		w.stall = &stall
		w.stalls.Store(nil)
	}
}

// stallCache is the journal's stalls, and when they were read.
type stallCache struct {
	byKey map[common.Address]store.Stall
	at    time.Time
}

// stall returns why a key cannot send, or the zero Stall. Given no key, it says why none can.
func (r *Relayer) stall(ctx context.Context, key common.Address) (stall store.Stall, err error) {
	read := r.stalls.Load()
	if read == nil || r.now().Sub(read.at) > r.config.Poll/4 {
		read = &stallCache{at: r.now()}
		if read.byKey, err = r.journal.Stalls(ctx); err != nil {
			return stall, err
		}
		r.stalls.Store(read)
	}
	if pause, paused := read.byKey[common.Address{}]; paused {
		return pause, nil
	}
	if key != (common.Address{}) || len(read.byKey) == 0 {
		return read.byKey[key], nil
	}
	keys := r.keys
	if len(keys) == 0 { // it only reports, so it goes by all that the journal knows to be stalled
		keys = slices.SortedFunc(maps.Keys(read.byKey), common.Address.Cmp)
	}
	if slices.ContainsFunc(keys, func(key common.Address) bool { return read.byKey[key] == store.Stall{} }) {
		return stall, nil
	}
	return read.byKey[keys[0]], nil
}

// CheckSending says why no key can send, or nil if one can. The reason has a [relay.ReasonCode].
func (r *Relayer) CheckSending(ctx context.Context) (stalled, err error) {
	stall, err := r.stall(ctx, common.Address{})
	if stall.ReasonCode == "" {
		return nil, err
	}
	return reasoncode.New(stall.ReasonCode, stall.Reason), nil
}

// AddStallReason fills in the reason of a waiting message's report that has none, if the key that the message waits for
// cannot send. The zero address stands for any key. The reports that a Relayer returns already have it.
func (r *Relayer) AddStallReason(ctx context.Context, report *relay.Report, key common.Address) error {
	if report.ReasonCode != "" || report.Status != relay.Queued && report.Status != relay.Submitted {
		return nil
	}
	stall, err := r.stall(ctx, key)
	report.Reason, report.ReasonCode = stall.Reason, stall.ReasonCode
	return err
}
