package relay_test

import (
	"os/exec"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient/simulated"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

var shop = relaytest.Address("shop")

func eachVariant(t *testing.T, chain devnet.Config, test func(*testing.T, *relaytest.World)) {
	for _, variant := range relay.Variants() {
		t.Run(variant.String(), func(t *testing.T) {
			test(t, relaytest.New(t, relaytest.Config{Chain: chain, Variant: variant}))
		})
	}
}

func execute(t *testing.T, w *relaytest.World, signed *relay.Signed) relay.Call {
	call, err := w.Client.Execute(signed)
	require.NoError(t, err)
	return call
}

func TestRevertsBecomeErrors(t *testing.T) {
	eachVariant(t, devnet.Config{}, func(t *testing.T, w *relaytest.World) {
		payer := w.Payers[0]
		done := w.Signed(payer, 0, relaytest.Pay(shop, 1), relaytest.Pay(shop, 2))
		w.Send(w.Submitter, execute(t, w, done))
		require.EqualValues(t, 3, w.BalanceOf(shop))

		edited := func(edit func(*relay.Message)) *relay.Signed {
			message := w.Message(payer, 1, relaytest.Pay(shop, 1))
			edit(&message)
			return w.Sign(payer, message)
		}
		forged := w.Signed(payer, 1, relaytest.Pay(shop, 1))
		forged.Payments[0].Amount = number(2)
		for want, signed := range map[error]*relay.Signed{
			relay.ErrNonceSpent:            done,
			relay.ErrBadSignature:          forged,
			relay.ErrExpired:               edited(func(m *relay.Message) { m.ValidBefore = number(1) }),
			relay.ErrNotYetValid:           edited(func(m *relay.Message) { m.ValidAfter = m.ValidBefore }),
			relay.ErrTokenRefused:          edited(func(m *relay.Message) { m.Token = shop }),
			relay.ErrInsufficientBalance:   w.Signed(payer, 1, relaytest.Pay(shop, relaytest.Balance)),
			relay.ErrInsufficientAllowance: w.Signed(key, 1, relaytest.Pay(shop, 1)),
		} {
			_, err := relay.Send(t.Context(), w.Chain.Client(), w.Submitter, execute(t, w, signed))
			require.ErrorIs(t, err, want)
		}
	})
}

func TestWorksOnTheSimulatedBackend(t *testing.T) {
	ctx := t.Context()
	backend := simulated.NewBackend(types.GenesisAlloc{key.Address(): {Balance: new(number(1e19)).ToBig()}})
	t.Cleanup(func() { require.NoError(t, backend.Close()) })
	mine := func(call relay.Call) {
		_, err := relay.Send(ctx, backend.Client(), key, call)
		require.NoError(t, err)
		backend.Commit()
	}
	deployRelay, address := relay.Deploy(relay.Bitmap.CreationCode())
	deployToken, token := relay.Deploy(common.FromHex(bindings.FaucetTokenMetaData.Bin))
	mine(deployRelay)
	mine(deployToken)
	mine(relay.Call{To: &token, Data: bindings.NewFaucetToken().PackMint(key.Address(), common.Big3)})

	client, err := relay.NewClient(ctx, backend.Client(), address)
	require.NoError(t, err)
	require.True(t, client.Known())
	require.Equal(t, relay.Bitmap, client.Variant())
	info, err := client.Token(ctx, token)
	require.NoError(t, err)
	require.Equal(t, "0.000002 FAUCET", info.Format(number(2)))

	calls, err := client.Approve(ctx, token, key.Address(), number(3))
	require.NoError(t, err)
	require.Len(t, calls, 1)
	mine(calls[0])
	signed, err := relay.Sign(ctx, key, relay.Message{
		Domain: client.Domain(), From: key.Address(), Token: token, Payments: []relay.Payment{relaytest.Pay(shop, 2)},
		ValidBefore: *new(uint256.Int).SetAllOne(),
	})
	require.NoError(t, err)
	plan, err := batch.Plan(ctx, client, []*relay.Signed{signed}, batch.Options{Submitter: key.Address()})
	require.NoError(t, err)
	mine(plan.Transactions[0].Call)

	reports, err := client.Status(ctx, []*relay.Message{&signed.Message}, 0)
	require.NoError(t, err)
	require.Equal(t, relay.Executed, reports[0].Status)
}

func TestNewClientRefusesWhatIsNoRelay(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{})
	for _, address := range []common.Address{shop, w.Token} {
		_, err := relay.NewClient(t.Context(), w.Chain.Client(), address)
		require.ErrorIs(t, err, relay.ErrNotRelay)
	}
	_, err := w.Client.Token(t.Context(), shop)
	require.ErrorIs(t, err, relay.ErrNotToken)
}

func TestVerifyRefusesAnotherDomain(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{})
	message := w.Message(key, 0, relaytest.Pay(shop, 1))
	message.Domain.ChainID = 1
	require.ErrorIs(t, w.Client.Verify(t.Context(), w.Sign(key, message)), relay.ErrWrongDomain)
}

func TestPermitSparesTheApproval(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{})
	w.Execute(batch.Options{}, w.Signed(w.Payers[0], 0, relaytest.Pay(key.Address(), 10)))

	signed := w.Signed(key, 0, relaytest.Pay(shop, 4))
	request, err := w.Client.PreparePermit(t.Context(), w.Token, key.Address(), number(4), signed.ValidBefore)
	require.NoError(t, err)
	signed.Permit, err = request.Sign(t.Context(), key)
	require.NoError(t, err)
	w.Execute(batch.Options{}, signed)
	require.EqualValues(t, 4, w.BalanceOf(shop))

	_, err = w.Client.PreparePermit(t.Context(), w.Client.Domain().Relay, key.Address(), number(4), number(1))
	require.ErrorIs(t, err, relay.ErrNoPermit)
}

func TestAnEarlierMessageDoesNotDrawOnALaterPermit(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{})
	payer, pay := w.Payers[0], relaytest.Pay(shop, 4)
	earlier, later := w.Signed(payer, 0, pay), w.Signed(payer, 1, pay)
	request, err := w.Client.PreparePermit(t.Context(), w.Token, payer.Address(), number(10), later.ValidBefore)
	require.NoError(t, err)
	later.Permit, err = request.Sign(t.Context(), payer)
	require.NoError(t, err)
	// The planner would drop this permit, because the allowance is unlimited, so the batch is built by hand.
	call, err := w.Client.ExecuteBatch(relay.Batch{Frames: []relay.Frame{{Messages: []*relay.Signed{earlier, later}, GasCap: 500_000}}})
	require.NoError(t, err)
	w.SendWithGas(call, 1_000_000)

	funds, err := w.Client.Funds(t.Context(), w.Token, []common.Address{payer.Address()})
	require.NoError(t, err)
	require.Equal(t, number(6), funds[0].Allowance)
}

func TestBulkReadsSpanRequests(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{})
	signed := w.Signed(w.Payers[0], 1500, relaytest.Pay(shop, 1))
	w.Execute(batch.Options{}, signed)
	claims, want := make([]relay.Claim, 1600), make([]bool, 1600)
	for i := range claims {
		claims[i] = relay.Claim{Payer: signed.From, Nonce: number(uint64(i))}
		want[i] = i == 1500
	}
	spent, err := w.Client.Spent(t.Context(), claims, nil)
	require.NoError(t, err)
	require.Equal(t, want, spent)
}

func TestSigningLinksNoNodeAndNoDatabase(t *testing.T) {
	dependencies, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".", "./batch", "./keys").Output()
	require.NoError(t, err)
	require.Contains(t, string(dependencies), "go-ethereum/crypto\n")
	require.NotRegexp(t, `(?m)go-ethereum/(node|eth|core|core/vm|core/state|p2p)$|sqlite|pgx|pebble|leveldb`, string(dependencies))
}
