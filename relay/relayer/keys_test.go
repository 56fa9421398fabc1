package relayer_test

import (
	"context"
	"math/big"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/lane"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

// hookedKey calls a function before it signs a transaction, and fails if that does.
type hookedKey struct {
	*relay.Key
	before func(context.Context, *types.Transaction) error
}

func (k hookedKey) SignTx(ctx context.Context, tx *types.Transaction, chainID *big.Int) (*types.Transaction, error) {
	if err := k.before(ctx, tx); err != nil {
		return nil, err
	}
	return k.Key.SignTx(ctx, tx, chainID)
}

// block holds a signer up until a channel is closed.
func block(ctx context.Context, until <-chan struct{}) error {
	select {
	case <-until:
	case <-ctx.Done():
	}
	return ctx.Err()
}

func receive[T any](t *testing.T, what string, from <-chan T) (value T) {
	t.Helper()
	select {
	case value = <-from:
	case <-time.After(relaytest.Hang):
		t.Fatal("still waiting until", what)
	}
	return value
}

// A loop with a hanging signer never sleeps, so this test moves the clock without waiting for it to.
func TestAHangingSignerHoldsUpOnlyTheMessagesThatItsKeyPlanned(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	var signatures atomic.Int32
	hanging, resume, sent := make(chan struct{}), make(chan struct{}), make(chan relayer.Event, 8)
	firstHangs := func(ctx context.Context, _ *types.Transaction) error {
		if signatures.Add(1) > 1 {
			return nil
		}
		close(hanging)
		return block(ctx, resume)
	}
	r := f.relayer(withKeys(hookedKey{f.Submitter, firstHangs}, hookedKey{f.Payers[2], firstHangs}), func(c *relayer.Config) {
		c.BatchSize = 1
		c.Observer = func(event relayer.Event) {
			if event.Kind == relayer.Sent {
				sent <- event
			}
		}
	})
	stuck, later := f.pay(0, 0, 1), f.pay(1, 0, 10)
	f.admit(r, store.Sponsored, stuck)
	f.serve(r)
	receive(t, "a signer hangs", hanging)

	f.admit(r, store.Sponsored, later)
	require.Eventually(t, func() bool {
		f.clock.Advance(time.Second)
		return len(sent) > 0
	}, relaytest.Hang, 10*time.Millisecond, "the other key sends")
	other := <-sent
	assert.Equal(t, other.TxHash, f.stored(r, later).TxHash)
	require.Equal(t, relay.Queued, f.stored(r, stuck).Status, "the other key must leave a planned message alone")

	close(resume)
	f.mining = true
	f.untilStatus(r, relay.Executed, stuck, later)
	assert.NotEqual(t, other.Key, receive(t, "the first key sends", sent).Key)
	assert.EqualValues(t, 2, signatures.Load())
	assert.EqualValues(t, 11, f.BalanceOf(shop))
}

func TestProcessesThatPickTheSameMessagesSendThemOnce(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	// Neither signs until both have planned a batch.
	var planned atomic.Int32
	both := make(chan struct{})
	meet := func(ctx context.Context, _ *types.Transaction) error {
		if planned.Add(1) == 2 {
			close(both)
		}
		return block(ctx, both)
	}
	one, other := f.relayer(withKeys(hookedKey{f.Submitter, meet})), f.relayer(withKeys(hookedKey{f.Payers[2], meet}))
	messages := f.crowd(0)
	first, second := f.start(one, relay.SubmitOptions{}, messages...), f.start(other, relay.SubmitOptions{}, messages...)

	assertExecuted(t, f.finish(first))
	assert.Equal(t, first.reports, f.finish(second))
	assert.EqualValues(t, 2, planned.Load())
	assert.Equal(t, 1, f.Transactions(f.Submitter.Address())+f.Transactions(f.Payers[2].Address()))
	assert.EqualValues(t, 3, f.BalanceOf(shop))
}

func TestSubmitEndsBehindARivalThatAnUnheldKeyHasInFlight(t *testing.T) {
	f := onGeth(t, relay.Bitmap)
	// Two versions of one payout run have the same nonce and different seals.
	version := func(amount byte) *relay.Signed {
		return f.pay(0, 0, uint64(amount), func(m *relay.Message) {
			m.Nonce = relay.Bitmap.Nonce(m.From, lane.Run(m.Token, "payroll", 0), 0)
			m.ValidAfter.SetUint64(uint64(lane.NewSeal(common.Hash{amount}, 1)))
		})
	}
	dead := f.start(f.relayer(), relay.SubmitOptions{}, version(1))
	f.untilPending(1)
	dead.interrupt()

	reports := f.start(f.relayer(withKeys(f.Payers[2])), relay.SubmitOptions{}, version(10)).wait()
	assert.Equal(t, []string{"queued nonce_conflict"}, statuses(reports))
	f.Mine(1)
	f.assertPaid(1, 1)
	assert.Zero(t, f.Transactions(f.Payers[2].Address()))
}
