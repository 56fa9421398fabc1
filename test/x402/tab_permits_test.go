package x402_test

import (
	"encoding/json"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/amount"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
)

// withPermit is total, with a permit for the price of some requests.
func (b *tab) withPermit(count, permitted int) *x402.Request {
	ctx, request := b.s.Context(), b.total(count)
	permit := lo.Must(lo.Must(b.s.Client.PreparePermit(ctx, b.s.Token, b.payer.Address(), prices(permitted), b.message.ValidBefore)).Sign(ctx, b.payer))
	var payload x402.TabPayload
	require.NoError(b.s.T, json.Unmarshal(request.Payment.Payload, &payload))
	payload.Permit = &x402.TabPermit{Value: permit.Value.Dec(), Deadline: permit.Deadline.Dec(), Signature: hexutil.Encode(permit.Signature)}
	request.Payment.Payload = lo.Must(json.Marshal(payload))
	return request
}

func TestASmallerPermitDoesNotVoidALargerOne(t *testing.T) {
	s := newShop(t, automatic)
	s.allow(0, 0)
	first, second := s.tab(0, 0, 3), s.tab(0, 1, 3)
	require.Equal(t, []string{onCredit, onCredit, onCredit}, s.settle(first.withPermit(1, 1), second.withPermit(1, 5), second.withPermit(2, 2)))
	require.Equal(t, []string{inBlock}, s.settle(first.withPermit(2, 4)))
	s.pass(tabTime)
	s.awaitEarned(4)
	funds := lo.Must(s.Client.Funds(t.Context(), s.Token, []common.Address{first.payer.Address()}))
	require.Equal(t, prices(1), funds[0].Allowance, "the permit for five was used")
}

func TestATabIsLookedUpAndOneThatCannotBeCollectedIsLogged(t *testing.T) {
	w := newWorld(t, automatic)
	w.serve("--token", w.Token.Hex())
	s := &shop{World: w.World, T: t, Facilitator: w.x402}
	tabOf := func(seq uint64) *tab {
		return &tab{s, w.Payers[0], w.Message(w.Payers[0], seq, relaytest.Pay(seller, 0)), x402.Credit{PerPayer: amount.Amount(prices(1))}}
	}
	b := tabOf(0)
	require.Equal(t, []string{onCredit}, s.settle(b.total(1)))
	require.Equal(t, standing{ID: b.signed(1).ID(), Status: relay.Open, Redeemed: true}, w.lookUp(b.total(1)))
	require.False(t, w.lookUp(b.total(2)).Redeemed)
	answer := lo.Must(s.Settle(t.Context(), b.total(2)))
	found := w.lookUp(b.total(1))
	require.Equal(t, []any{b.signed(2).ID(), relay.Executed, answer.Transaction, true}, []any{found.ID, found.Status, found.TxHash.Hex(), found.Redeemed})

	s.allow(0, 2*price)
	for seq := range uint64(2) {
		b = tabOf(1 + seq)
		b.credit.PerPayer = amount.Amount(prices(2))
		require.Equal(t, []string{onCredit}, s.settle(b.total(1)))
	}
	s.allow(0, price)
	w.service.Terminate()
	require.NoError(t, w.service.Wait())
	require.Contains(t, w.service.Log(), "a tab cannot be collected now")
	s.awaitEarned(3)
}
