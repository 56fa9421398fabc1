package x402_test

import (
	"crypto/ecdsa"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/deployment"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// The targets, for each of 100 payments at once.
const maxGas, maxRequests, maxCPUShare = 47_500, 0.5, 1.0 / 20

// burst has each of some new payers verify and settle a payment, all at once.
func (w *world) burst(count int, args ...string) []*x402.Settlement {
	payers := payerKeys(count)
	w.usdc.Mint(w.T, 100*price, addressesOf(payers)...)
	requests := lo.Map(payers, func(payer *ecdsa.PrivateKey, _ int) *x402.Request { return w.request(w.authorize(payer)) })
	w.serve(args...).node.ResetCounts()
	all(w.T, requests, w.x402.Verify)()
	answers := w.settleAll(w.x402, requests...)()
	require.Equal(w.T, map[string]int{"": count}, reasons(answers))
	require.EqualValues(w.T, count*price, w.earned())
	return answers
}

func TestAHundredPaymentsAtOnceMeetTheTargets(t *testing.T) {
	w := newWorld(t, automatic)
	answers := w.burst(100, "--poll", "1s", "--max-wait", "2s")
	requests := w.node.Total()
	gas, transactions := gasOf(t, w.Chain.Client(), answers)
	t.Logf("%d gas each, in %d transactions, with %d requests: %v", gas/100, transactions, requests, w.node.Counts())
	require.LessOrEqual(t, gas, uint64(100*maxGas))
	require.LessOrEqual(t, float64(requests), 100*maxRequests)
}

func TestABurstTooLargeForOneTransactionIsSplit(t *testing.T) {
	testenv.FullOnly(t, "settles 400 payments on each fork")
	for _, fork := range devnet.Forks() {
		t.Run(string(fork), func(t *testing.T) {
			w := newWorld(t, relaytest.Config{Chain: devnet.Config{Fork: fork}})
			_, transactions := gasOf(t, w.Chain.Client(), w.burst(400))
			require.Greater(t, transactions, 1)
			require.EqualValues(t, 1+transactions, w.transactions(), "none was sent in vain")
		})
	}
}

func TestWithoutTheFactoryEachPaymentTakesATransaction(t *testing.T) {
	w := newWorld(t, relaytest.Config{Chain: devnet.Config{NoFactory: true}})
	w.burst(3)
	require.EqualValues(t, 3, w.transactions())
	require.Contains(t, w.service.Log(), "lacks the standard CREATE2 factory")
}

func TestTheBatcherIsDeployedOnceAndOnlyForATokenThatNeedsIt(t *testing.T) {
	w := newWorld(t, automatic)
	plain := servetest.New(t, w.World, w.node.URL, w.db).Start()
	_, supported := plain.Get("/x402/supported")
	require.NotContains(t, supported, "exact")
	require.Zero(t, w.transactions())
	plain.Kill()

	w.serve().service.Kill()
	w.service.Start()
	require.EqualValues(t, 1, w.transactions())
	require.NotEmpty(t, lo.Must(w.Chain.Client().CodeAt(t.Context(), deployment.Batcher().Address(), nil)))
}

func TestSmartAccountsPayAloneAndInABatch(t *testing.T) {
	owner, wallet := relaytest.PrivateKey("owner"), relaytest.Address("wallet")
	w := newWorld(t, relaytest.Config{Chain: devnet.Config{Alloc: types.GenesisAlloc{wallet: {
		Code:    relaytest.DeployedCode(t, common.FromHex(bindings.KeyWalletMetaData.Bin)),
		Storage: map[common.Hash]common.Hash{{}: common.BytesToHash(addressOf(owner).Bytes())},
	}}}})
	w.usdc.Mint(t, 10*price, wallet)
	fromWallet := func(a *authorization) { a.from = wallet }
	short := func() *x402.Request { // the 64 bytes of EIP-2098, which only the token's bytes form can carry
		a := w.authorize(owner, fromWallet)
		a.signature[32] |= (a.signature[64] - 27) << 7
		a.signature = a.signature[:64]
		return w.request(a)
	}
	lowV := w.authorize(w.payer(price))
	lowV.signature[64] -= 27
	together := []*x402.Request{w.payment(), short(), w.request(w.authorize(owner, fromWallet)), w.request(lowV)}
	w.serve()

	require.Equal(t, "invalid_exact_evm_signature", w.verify(w.request(w.authorize(relaytest.PrivateKey("thief"), fromWallet))))
	require.True(t, w.settle(short()).Success)
	all(t, together, w.x402.Verify)()
	require.Equal(t, map[string]int{"": 4}, reasons(w.settleAll(w.x402, together...)()))
	require.EqualValues(t, 5*price, w.earned())
}

// An authorization's nonce is its token's, so it must not meet the relay's nonces, lanes, issuers or cancellations.
func TestAuthorizationsAndMessagesWithTheSameNonceBothExecute(t *testing.T) {
	for _, variant := range testenv.Size([]*relay.Variant{relay.Sliding, relay.Shared}, relay.Variants()) {
		t.Run(variant.String(), func(t *testing.T) {
			w := newWorld(t, relaytest.Config{Variant: variant})
			key := relaytest.PrivateKey("payer 1")
			w.usdc.Mint(t, 2*price, addressOf(key))
			message := w.Signed(relay.NewKey(key), 7, relaytest.Pay(seller, price))
			same := w.request(w.authorize(key, func(a *authorization) { a.nonce = message.Nonce.Bytes32() }))
			random := w.request(w.authorize(key))
			w.serve("--max-wait", "1h")

			w.postMessage(message)
			require.Equal(t, map[string]int{"": 2}, reasons(w.settleAll(w.x402, same, random)()))
			w.service.Await(message.ID(), relay.Executed)
			require.EqualValues(t, 2*price, w.earned())
			require.EqualValues(t, price, w.BalanceOf(seller))
		})
	}
}
