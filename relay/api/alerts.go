package api

import (
	"context"
	"encoding/json"
	"errors"
	"math/big"
	"time"

	"github.com/samber/lo"

	"github.com/transferrelay/transferrelay/internal/clock"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

// alertPolls is how many polls pass between checks of the keys. A stall raises an alert once two checks in a row find
// it.
const alertPolls = 5

// watchKeys raises and clears the alerts about the sender keys, until the context ends.
func (w *webhooks) watchKeys(ctx context.Context) {
	stalledBefore := map[string]bool{}
	for running := true; running; running = clock.Sleep(ctx, alertPolls*w.config.Relayer.Poll) {
		states, err := w.readKeys(ctx, 0)
		for i := 0; err == nil && i < len(states.keys); i++ {
			key := states.keys[i]
			err = errors.Join(w.alertBalance(ctx, key), w.alertStall(ctx, key, stalledBefore[key.Address]))
			stalledBefore[key.Address] = key.Stall != nil
		}
		if err != nil && ctx.Err() == nil {
			w.logFailure(ctx, err)
		}
	}
}

// alertBalance raises or clears the alert for a low balance. It clears it only at twice the threshold, which moves with
// the gas price, so that the alert does not flap.
func (w *webhooks) alertBalance(ctx context.Context, key keyState) error {
	if key.balance == nil || !key.LowBalance && key.balance.Cmp(new(big.Int).Lsh(key.lowThreshold, 1)) < 0 {
		return nil
	}
	return w.alert(ctx, key.Key, key.LowBalance, wire.BalanceLow, wire.BalanceRestored)
}

func (w *webhooks) alertStall(ctx context.Context, key keyState, stalledBefore bool) error {
	stalled := key.Stall != nil
	if stalled && !stalledBefore || !stalled && key.balance == nil {
		return nil // a new stall may be brief, and without the node we cannot tell that one is over
	}
	return w.alert(ctx, key.Key, stalled, wire.KeyStalled, wire.KeyRecovered)
}

func (w *webhooks) alert(ctx context.Context, key wire.Key, raised bool, raisedType, clearedType string) error {
	body, err := json.Marshal(wire.Alert{Type: lo.Ternary(raised, raisedType, clearedType), Timestamp: time.Now().UTC(), Data: key})
	if err != nil {
		return err
	}
	return w.outbox.SetAlert(ctx, store.Alert{Subject: raisedType + " " + key.Address, Body: body}, raised)
}
