package api_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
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

	reusable, err := s.journal.Nonces(t.Context()).EndedLeases(payer.Address(), math.MaxInt64, 10)
	require.NoError(t, err)
	require.Len(t, reusable, 1)
	assert.Equal(t, forged.Nonce, reusable[0].Nonce)
}
