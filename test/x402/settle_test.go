package x402_test

import (
	"context"
	"crypto/ecdsa"
	"encoding/json"
	"math/big"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/signer/core/apitypes"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/journal"
)

func TestALonePaymentGoesAtOnceToItsTokenAndIsListedLikeAnyMessage(t *testing.T) {
	w := newWorld(t, automatic)
	payer := w.payer(price)
	w.service, w.x402 = w.newService("--max-wait", "1h")
	receiver := servetest.NewReceiver(t, w.service)
	w.service.Start()

	request := w.request(w.authorize(payer))
	require.Equal(t, relay.Open, w.lookUp(request).Status)
	require.Empty(t, w.verify(request))
	answer := w.settle(request)
	found := w.lookUp(request)
	require.Equal(t, &x402.Settlement{
		Success: true, Payer: addressOf(payer).Hex(), Transaction: found.TxHash.Hex(), Network: "eip155:1337", Extra: map[string]any{"id": found.ID.Hex()},
	}, answer)
	require.True(t, found.Redeemed)
	require.EqualValues(t, price, w.earned())
	tx, _ := lo.Must2(w.Chain.Client().TransactionByHash(t.Context(), found.TxHash))
	require.Equal(t, w.usdc.Address, *tx.To())

	_, listed := w.service.Get("/v1/messages?status=executed&payer=" + answer.Payer)
	require.Contains(t, listed, found.ID.Hex())
	servetest.Eventually(t, func(t *assert.CollectT) {
		require.True(t, slices.ContainsFunc(receiver.Changes(), func(c wire.Change) bool {
			return c.ID == found.ID && c.Status == relay.Executed && c.Final && c.Payments[0].Amount == "10000"
		}))
	})
}

func TestOfManyCopiesOneSucceedsAndNoneCostsGas(t *testing.T) {
	for name, journal := range journals {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, automatic)
			w.db = journal(t)
			payer := w.payer(10 * price)
			other, otherClient := w.serve().newService()
			other.Start()

			a := w.authorize(payer)
			copies := slices.Repeat([]*x402.Request{w.request(a)}, 10)
			here, there := w.settleAll(w.x402, copies...), w.settleAll(otherClient, copies...)
			require.Equal(t, map[string]int{"": 1, "duplicate_settlement": 19}, reasons(here(), there()))
			require.Equal(t, "duplicate_settlement", w.verify(copies[0]))

			resigned := w.authorize(payer, func(b *authorization) { b.nonce, b.validBefore = a.nonce, a.validBefore+1 })
			require.Equal(t, "duplicate_settlement", w.settle(w.request(resigned)).Reason)
			require.EqualValues(t, price, w.earned())
			require.EqualValues(t, 2, w.transactions(), "the batcher's deployment, and the payment")
		})
	}
}

func TestAnOldPaymentBuysNothing(t *testing.T) {
	w := newWorld(t, automatic)
	elsewhere, here := w.authorize(w.payer(price)), w.payment()
	receipt := w.executeElsewhere(elsewhere)
	w.serve()

	copied := w.request(elsewhere)
	found := w.lookUp(copied)
	require.Equal(t, standing{ID: found.ID, Status: relay.Executed, TxHash: receipt.TxHash, Final: true}, found)
	require.Equal(t, "invalid_exact_evm_nonce_already_used", w.settle(copied).Reason, "the upfront flow does not verify")
	require.Equal(t, "invalid_exact_evm_nonce_already_used", w.verify(copied))

	answer := w.settle(here)
	require.True(t, answer.Success)
	id := w.lookUp(here).ID
	servetest.Eventually(t, func(t *assert.CollectT) {
		w.command("prune", "--older-than", "0s")
		_, err := w.service.Client.Message(w.Context(), id)
		require.Error(t, err)
	})
	w.node.Set(faultproxy.Faults{Lag: 1}) // to this node the nonce is still open
	require.Equal(t, "duplicate_settlement", w.settle(here).Reason)
	w.node.Set(faultproxy.Faults{HideLogs: true})
	require.Equal(t, standing{id, relay.Executed, common.HexToHash(answer.Transaction), true, true}, w.lookUp(here))
}

func TestSuccessThatNobodyWasToldOfGoesToTheNextCaller(t *testing.T) {
	for name, interrupt := range map[string]func(w *world, hangUp func()){
		"a dropped connection": func(_ *world, hangUp func()) { hangUp() },
		"a kill":               func(w *world, _ func()) { w.service.Kill(); w.service.Start() },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, manual)
			a := w.authorize(w.payer(price))
			request := w.serve().request(a)
			call, hangUp := context.WithCancel(t.Context())
			defer hangUp()
			lost := lo.Async(func() error { return lo.T2(w.x402.Settle(call, request)).B })
			w.awaitBroadcast()
			require.Equal(t, "payment_reserved", w.verify(request), "a copy from the mempool does not race the caller who waits")

			interrupt(w, hangUp)
			require.Error(t, <-lost)
			servetest.Eventually(t, func(t *assert.CollectT) { require.Empty(t, w.verify(request)) })
			w.mine()
			w.await(relay.Executed, request)
			require.False(t, w.lookUp(request).Redeemed)

			a.signature[0]++
			require.Equal(t, "invalid_exact_evm_nonce_already_used", w.settle(w.request(a)).Reason, "only the same bytes are the same payment")
			require.Empty(t, w.verify(request))
			require.Equal(t, map[string]int{"": 1, "duplicate_settlement": 1}, reasons(w.settleAll(w.x402, request, request)()))
			require.True(t, w.lookUp(request).Redeemed)
			require.EqualValues(t, 1, w.transactions())
		})
	}
}

func TestASlowChainGivesPendingAndThenSuccess(t *testing.T) {
	w := newWorld(t, manual)
	request := impatient(w.payment())
	pending := w.serve().settle(request)
	require.Equal(t, "settlement_pending", pending.Reason)
	_, inMempool := lo.Must2(w.Chain.Client().TransactionByHash(t.Context(), common.HexToHash(pending.Transaction)))
	require.True(t, inMempool)

	request.Requirements.MaxTimeoutSeconds = 60
	again := w.settleAll(w.x402, request)
	w.mine()
	require.True(t, again()[0].Success)
	require.Equal(t, pending.Transaction, again()[0].Transaction)
}

// withEmptyKey starts a service that can send nothing, and returns its key.
func (w *world) withEmptyKey() *ecdsa.PrivateKey {
	key := relaytest.PrivateKey("a key with no ether")
	w.service, w.x402 = w.newService()
	w.service.Env = append(w.service.Env, servetest.KeyEnv(key))
	w.service.Start()
	return key
}

func TestAPaymentThatWasNeverSentIsWithdrawnBeforeItsCallerIsTold(t *testing.T) {
	w := newWorld(t, automatic)
	payer := w.payer(4 * price)
	key := w.withEmptyKey()
	require.Contains(t, w.service.Log(), "the EIP-3009 batcher is not deployed")

	taken, diverted, cancelled, retried := w.authorize(payer), w.authorize(payer), w.authorize(payer), w.authorize(payer)
	requests := lo.Map([]*authorization{taken, diverted, cancelled, retried}, func(a *authorization, _ int) *x402.Request { return impatient(w.request(a)) })
	for i, answer := range w.settleAll(w.x402, requests...)() {
		require.Contains(t, answer.Message, "It is withdrawn")
		require.Empty(t, answer.Transaction)
		require.Equal(t, relay.Rejected, w.lookUp(requests[i]).Status)
	}
	require.Equal(t, "key_unfunded", w.verify(w.payment()), "no handler runs while no key can send")
	w.fund(key)
	retry := w.request(retried)
	require.True(t, w.settle(retry).Success)
	require.EqualValues(t, price, w.earned(), "the others are not sent once the key can send")

	// Anyone who has seen a signature can still execute it. Its payer is then owed a response.
	receipt := w.executeElsewhere(taken)
	require.Equal(t, receipt.TxHash.Hex(), w.settle(requests[0]).Transaction)

	// AuthorizationUsed alone is no evidence: its Transfer must match.
	w.executeElsewhere(w.authorize(payer, func(a *authorization) { a.nonce, a.value = diverted.nonce, 1 }))
	require.Equal(t, "invalid_exact_evm_nonce_already_used", w.settle(requests[1]).Reason)
	require.Equal(t, relay.Superseded, w.lookUp(requests[1]).Status)

	cancellation := w.signTyped(payer, "CancelAuthorization", []apitypes.Type{{Name: "authorizer", Type: "address"}, {Name: "nonce", Type: "bytes32"}},
		map[string]any{"authorizer": cancelled.from.Hex(), "nonce": cancelled.nonce.Hex()})
	w.Send(w.Payers[0], w.usdc.Call(t, w.overload("cancelAuthorization", 3), cancelled.from, cancelled.nonce, cancellation))
	require.Equal(t, "invalid_exact_evm_nonce_already_used", w.settle(requests[2]).Reason)
	require.Equal(t, relay.Cancelled, w.lookUp(requests[2]).Status)
}

func TestAStoppingServiceAnswersThoseWhoWait(t *testing.T) {
	w := newWorld(t, automatic)
	request := w.payment()
	w.withEmptyKey()
	settled := w.settleAll(w.x402, request)
	w.await(relay.Queued, request)
	w.service.Terminate()
	require.Contains(t, settled()[0].Message, "It is withdrawn")
	require.NoError(t, w.service.Wait())
}

func TestAFailureOnChainSparesTheRestOfItsBatch(t *testing.T) {
	w := newWorld(t, manual)
	payers := payerKeys(5)
	w.usdc.Mint(t, price, addressesOf(payers)...)
	w.fund(payers[0])
	w.serve("--max-wait", "2s")
	authorizations := lo.Map(payers, func(payer *ecdsa.PrivateKey, _ int) *authorization { return w.authorize(payer) })
	requests := lo.Map(authorizations, func(a *authorization, _ int) *x402.Request { return w.request(a) })
	all(t, requests, w.x402.Verify)()

	// The batch is simulated and signed, and then kept out of the mempool while one payer empties their account
	// and a stranger executes another's authorization.
	held := make(chan *types.Transaction, 100)
	holding, release := context.WithCancel(t.Context())
	defer release()
	w.node.Set(faultproxy.Faults{Refuse: func(tx *types.Transaction) bool {
		held <- tx
		<-holding.Done()
		return false
	}})
	settled := w.settleAll(w.x402, requests...)
	w.await(relay.Submitted, requests...)
	batch := <-held
	w.Send(relay.NewKey(payers[0]), w.usdc.Call(t, "transfer", relaytest.Address("elsewhere"), big.NewInt(price)))
	early := w.executeElsewhere(authorizations[1])
	release()
	w.awaitBroadcast()
	w.mine()

	answers := settled()
	require.False(t, answers[0].Success)
	require.Equal(t, relay.Rejected, w.lookUp(requests[0]).Status)
	require.Equal(t, "backed_off", w.verify(w.request(w.authorize(payers[0], func(*authorization) { w.usdc.Mint(t, price, addressOf(payers[0])) }))))
	require.Equal(t, early.TxHash.Hex(), answers[1].Transaction)
	for _, answer := range answers[2:] {
		require.Equal(t, batch.Hash().Hex(), answer.Transaction)
	}
	require.Equal(t, map[string]int{"": 4}, reasons(answers[1:]))
	require.EqualValues(t, 4*price, w.earned())
}

func TestAReorgSendsAPaymentAgainAndGivesNoSecondSuccess(t *testing.T) {
	w := newWorld(t, relaytest.Config{Chain: devnet.Config{FinalityDepth: 8}})
	request := w.payment()
	require.True(t, w.serve().settle(request).Success)
	w.node.Set(faultproxy.Faults{Down: true})
	require.NoError(t, w.Chain.Reorg(1))
	w.Chain.DropPending()
	require.Zero(t, w.earned())
	w.node.Set(faultproxy.Faults{})
	servetest.Eventually(t, func(t *assert.CollectT) { require.EqualValues(t, price, w.earned()) })
	require.Equal(t, "duplicate_settlement", w.settle(request).Reason)
}

func TestACustomerPaysForTheirOwnPaymentsAndCannotTakeAnothers(t *testing.T) {
	w := newWorld(t, manual)
	request := impatient(w.payment())
	client := func(name, budget string) *x402.Client {
		var key struct{ Key string }
		require.NoError(t, json.Unmarshal([]byte(w.command("apikey", "create", name, "--budget", budget, "--json")), &key))
		return &x402.Client{URL: w.x402.URL, APIKey: key.Key}
	}
	w.serve()
	shop, broke := client("shop", "1"), client("broke", "0.000000001")
	require.Equal(t, "key_budget", lo.Must(broke.Verify(t.Context(), request)).Reason)

	require.Equal(t, "settlement_pending", w.settleAll(shop, request)()[0].Reason)
	w.mine()
	require.Equal(t, "invalid_exact_evm_nonce_already_used", w.settle(request).Reason)
	require.True(t, w.settleAll(shop, request)()[0].Success)
	require.Equal(t, "shop", w.service.Await(w.lookUp(request).ID, relay.Executed).Customer)
}

func TestARestoredJournalGivesNoSecondSuccess(t *testing.T) {
	w := newWorld(t, manual)
	request := w.serve().payment()
	settled := w.settleAll(w.x402, request)
	w.awaitBroadcast()
	backup := filepath.Join(t.TempDir(), "backup.db")
	require.NoError(t, journal.Backup(t.Context(), w.db, backup))
	w.mine()
	require.True(t, settled()[0].Success)

	w.service.Kill()
	w.service.Start("--db", backup)
	require.Equal(t, "duplicate_settlement", w.settle(request).Reason)
}
