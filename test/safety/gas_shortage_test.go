package safety

import (
	"context"
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

func allowing(gas uint64) batch.Options {
	return batch.Options{GasAllowance: func(*relay.Signed) uint64 { return gas }}
}

func TestAWalletThatIsShortOfGasHasNoBadSignature(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	wallet := w.wallet(creation(&fixtures.CostlyWalletMetaData))
	message, overdrawn := w.unsigned(wallet, 0), w.unsigned(wallet, 1)
	overdrawn.Payments[0].Amount.SetUint64(funds + 1)
	require.NoError(t, w.Client.Verify(t.Context(), message))
	forged := w.unsigned(w.wallet(scriptedWallet(no)), 0)

	plan, _ := w.Execute(allowing(210_000), message, overdrawn, forged)
	require.ErrorIs(t, plan.Refused[message.ID()], relay.ErrOutOfGas)
	require.Regexp(t, `it needs about 5\d{5}, and may use 210000$`, plan.Refused[message.ID()])
	require.ErrorIs(t, plan.Refused[overdrawn.ID()], relay.ErrInsufficientBalance)
	require.ErrorIs(t, plan.Refused[forged.ID()], relay.ErrBadSignature)

	w.Execute(allowing(600_000), message)
	require.EqualValues(t, 5, w.BalanceOf(shop))
}

func TestVerifyLeavesAWalletsGasToTheBatch(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	message := w.unsigned(w.wallet(creation(&fixtures.VeryCostlyWalletMetaData)), 0)
	require.NoError(t, w.Client.Verify(t.Context(), message))

	plan, _ := w.Execute(batch.Options{}, message)
	require.ErrorIs(t, plan.Refused[message.ID()], relay.ErrOutOfGas)
	w.Execute(allowing(4_000_000), message)
	require.EqualValues(t, 5, w.BalanceOf(shop))
}

func TestAProxyTokenThatIsShortOfGasHasNotRefused(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{Chain: devnet.Config{Fork: devnet.Amsterdam}})
	implementation := w.deploy(creation(&fixtures.GuardedTokenMetaData))
	token := w.deploy(creation(&fixtures.ProxyTokenMetaData, fixtures.NewProxyToken().PackConstructor(implementation)...))
	var messages []*relay.Signed
	for _, payer := range w.Payers {
		w.fund(token, payer)
		w.Execute(batch.Options{}, w.Signed(payer, 0, pay(cafe, 1))) // so that the nonce needs no new slot
		messages = append(messages, w.in(token, payer, 1, pay(shop, 5)))
	}
	for gas := uint64(93_000); gas <= 153_000; gas += 10_000 {
		plan, _ := w.Execute(allowing(gas), messages...)
		for _, message := range messages {
			require.ErrorIs(t, plan.Refused[message.ID()], relay.ErrOutOfGas, "with %d gas", gas)
			require.ErrorContains(t, plan.Refused[message.ID()], "it needs about")
		}
	}
}

type countingNode struct {
	relay.Backend
	calls int
}

func (n *countingNode) CallContract(ctx context.Context, call ethereum.CallMsg, block *big.Int) ([]byte, error) {
	n.calls++
	return n.Backend.CallContract(ctx, call, block)
}

func TestRefusalsAreTriedWithMoreGasTogether(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	token := w.deploy(creation(&fixtures.GuardedTokenMetaData))
	w.fund(token, w.Payers[0])
	w.call(token, guarded.PackSetBlocked(shop, true))
	var messages []*relay.Signed
	for seq := range uint64(30) {
		messages = append(messages, w.in(token, w.Payers[0], seq, pay(shop, 5)))
	}
	node := &countingNode{Backend: w.Chain.Client()}
	client, err := relay.NewClient(t.Context(), node, w.Client.Domain().Relay)
	require.NoError(t, err)

	plan, err := batch.Plan(t.Context(), client, messages, batch.Options{})
	require.NoError(t, err)
	for _, message := range messages {
		require.ErrorIs(t, plan.Refused[message.ID()], relay.ErrTokenRefused)
	}
	require.Equal(t, 4, node.calls, "together, apart, the payer's funds, and with more gas")
}
