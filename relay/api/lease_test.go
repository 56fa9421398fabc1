package api_test

import (
	"math"
	"testing"

	"github.com/holiman/uint256"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

func TestARejectedMessageKeepsItsLeasedNonce(t *testing.T) {
	f := newFixture(t, relaytest.Config{})
	s, payer := f.serve(withFee), f.Payers[0]
	prepare := func() relay.Message { return f.messageOf(s.prepare(s.visitor, f.order(payer.Address(), "1", shop))) }
	underpaid, forged := prepare(), prepare()
	underpaid.Payments[1].Amount.SetOne()
	stranger := f.Signed(f.Payers[1], 0, relaytest.Pay(shop, 1))
	reports := s.post(s.visitor, f.Sign(payer, underpaid), &relay.Signed{Message: forged, Signature: stranger.Signature})
	require.Equal(t, []string{"fee_too_low", "bad_signature"}, []string{reports[0].ReasonCode, reports[1].ReasonCode})

	var reusable []uint256.Int
	require.NoError(t, s.journal.ReadNonces(t.Context(), func(book *store.NonceBook) error {
		leases, err := book.EndedLeases(payer.Address(), math.MaxInt64, 10)
		for _, lease := range leases {
			reusable = append(reusable, lease.Nonce)
		}
		return err
	}))
	assert.Equal(t, []uint256.Int{forged.Nonce}, reusable)
}
