package relayer_test

import (
	"context"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/transferrelay/transferrelay/internal/once"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/relayer"
)

func listeningWorld(t *testing.T) *relaytest.World {
	t.Helper()
	t.Parallel()
	return relaytest.New(t, relaytest.Config{Variant: relay.Bitmap, Chain: devnet.Config{Listen: true}})
}

// onNewMachine opens a relayer with an empty journal.
func onNewMachine(t *testing.T, w *relaytest.World) *relayer.Relayer {
	t.Helper()
	r, err := relayer.Open(t.Context(), w.Chain.URL(), w.Submitter, relayer.Options{Journal: filepath.Join(t.TempDir(), "journal.db")})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, r.Close()) })
	return r
}

func TestAnIDIsPaidOnceFromAnyMachine(t *testing.T) {
	w := listeningWorld(t)
	first, err := onNewMachine(t, w).Pay(t.Context(), w.Payers[0], "1042", w.Token, relaytest.Pay(shop, 7))
	require.NoError(t, err)

	other := onNewMachine(t, w)
	_, err = other.Pay(t.Context(), w.Payers[0], "1042", w.Token, relaytest.Pay(shop, 8))
	require.ErrorIs(t, err, once.ErrIDUsed)
	again, err := other.Pay(t.Context(), w.Payers[0], "1042", w.Token, relaytest.Pay(shop, 7))
	require.NoError(t, err)
	assert.Equal(t, first.TxHash, again.TxHash)
	assert.EqualValues(t, 7, w.BalanceOf(shop))
}

func TestARivalUnderTheSameIDCountsAsThePayment(t *testing.T) {
	w := listeningWorld(t)
	var first relay.Report
	slow := signerThen{w.Payers[0], func(m *relay.Message) {
		if first.Status == "" { // another machine pays meanwhile, with a message that expires at another time
			rival := *m
			rival.ValidBefore.AddUint64(&m.ValidBefore, 1)
			reports, err := onNewMachine(t, w).Submit(t.Context(), []*relay.Signed{w.Sign(w.Payers[0], rival)}, relay.SubmitOptions{})
			require.NoError(t, err)
			first = reports[0]
		}
	}}
	report, err := onNewMachine(t, w).Pay(t.Context(), slow, "1042", w.Token, relaytest.Pay(shop, 7))
	require.NoError(t, err)
	assert.Equal(t, first.TxHash, report.TxHash)
	assert.EqualValues(t, 7, w.BalanceOf(shop))
}

// signerThen calls a function with each message that it signs.
type signerThen struct {
	relay.Signer
	then func(*relay.Message)
}

func (s signerThen) SignTypedData(ctx context.Context, data relay.Typed) ([]byte, error) {
	if m, ok := data.(*relay.Message); ok {
		s.then(m)
	}
	return s.Signer.SignTypedData(ctx, data)
}

func TestPayThatIsInterruptedNamesItsMessage(t *testing.T) {
	t.Parallel()
	w := relaytest.New(t, relaytest.Config{Variant: relay.Bitmap, Chain: devnet.Config{Listen: true, Manual: true}})
	ctx, interrupt := context.WithCancel(t.Context())
	config := relayer.Config{Observer: func(event relayer.Event) {
		if event.Kind == relayer.Sent {
			interrupt()
		}
	}}
	r, err := relayer.Open(ctx, w.Chain.URL(), w.Submitter, relayer.Options{Journal: filepath.Join(t.TempDir(), "journal.db"), Config: config})
	require.NoError(t, err)
	defer r.Close()
	report, err := r.Pay(ctx, w.Payers[0], "1", w.Token, relaytest.Pay(shop, 1))
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, relay.Submitted, report.Status)
}

func TestPaymentsThatNeedPermitsAllGoAtOnce(t *testing.T) {
	w := listeningWorld(t)
	w.Send(w.Payers[0], (&relaytest.Rig{World: w}).Allow(0))
	r := onNewMachine(t, w)
	var calls errgroup.Group
	for n := range uint64(20) {
		calls.Go(func() error {
			_, err := r.Pay(t.Context(), w.Payers[0], fmt.Sprint(n), w.Token, relaytest.Pay(shop, 1<<n))
			return err
		})
	}
	require.NoError(t, calls.Wait())
	assert.EqualValues(t, 1<<20-1, w.BalanceOf(shop))
	sent, err := w.Chain.Client().NonceAt(t.Context(), w.Submitter.Address(), nil)
	require.NoError(t, err)
	assert.Less(t, sent, uint64(20), "they share transactions")
}

func TestClosingEndsAPaymentThatWaits(t *testing.T) {
	t.Parallel()
	w := relaytest.New(t, relaytest.Config{Variant: relay.Bitmap, Chain: devnet.Config{Listen: true, Manual: true}})
	var r *relayer.Relayer
	closeOnSent := func(event relayer.Event) {
		if event.Kind == relayer.Sent {
			assert.NoError(t, r.Close())
		}
	}
	r, err := relayer.Open(t.Context(), w.Chain.URL(), w.Submitter,
		relayer.Options{Journal: filepath.Join(t.TempDir(), "journal.db"), Config: relayer.Config{Observer: closeOnSent}})
	require.NoError(t, err)
	report, err := r.Pay(t.Context(), w.Payers[0], "1", w.Token, relaytest.Pay(shop, 1))
	require.ErrorIs(t, err, relayer.ErrClosed)
	assert.NotZero(t, report.ID)
}

func TestPayFailsUnlessThePaymentIsMade(t *testing.T) {
	w := listeningWorld(t)
	r := onNewMachine(t, w)
	report, err := r.Pay(t.Context(), relaytest.Key("no tokens"), "1", w.Token, relaytest.Pay(shop, 1))
	require.ErrorIs(t, err, relay.ErrInsufficientBalance)
	assert.Zero(t, report, "nothing is left that could execute later, or be counted in a permit")

	_, err = r.Pay(t.Context(), w.Payers[0], "", w.Token, relaytest.Pay(shop, 1))
	require.ErrorContains(t, err, "needs an id")
	_, err = r.Pay(t.Context(), w.Payers[0], "2", w.Token, relaytest.Pay(common.Address{}, 1))
	require.ErrorContains(t, err, "zero address")
	_, err = relayer.Open(t.Context(), w.Chain.URL(), w.Submitter, relayer.Options{Relay: w.Token})
	require.ErrorIs(t, err, relay.ErrNotRelay)
}
