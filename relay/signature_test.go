package relay_test

import (
	"encoding/asn1"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
)

// signatureForms rewrites a canonical signature as wallets and key services do.
func signatureForms(t *testing.T, canonical []byte) map[string][]byte {
	r, s, parity := canonical[:32], canonical[32:64], canonical[64]-27
	highS := common.BigToHash(new(big.Int).Sub(crypto.S256().Params().N, new(big.Int).SetBytes(s))).Bytes()
	der := func(s []byte) []byte {
		encoded, err := asn1.Marshal(struct{ R, S *big.Int }{new(big.Int).SetBytes(r), new(big.Int).SetBytes(s)})
		require.NoError(t, err)
		return encoded
	}
	return map[string][]byte{
		"v of 27 or 28":    canonical,
		"v of 0 or 1":      slices.Concat(r, s, []byte{parity}),
		"v as in EIP-155":  slices.Concat(r, s, big.NewInt(35+2*1337+int64(parity)).Bytes()),
		"high s":           slices.Concat(r, highS, []byte{28 - parity}),
		"EIP-2098":         slices.Concat(r, []byte{s[0] | parity<<7}, s[1:]),
		"no v":             slices.Concat(r, s),
		"no v, and high s": slices.Concat(r, highS),
		"DER":              der(s),
		"DER with high s":  der(highS),
	}
}

func TestEverySignatureFormExecutes(t *testing.T) {
	w := relaytest.New(t, relaytest.Config{})
	var messages []*relay.Signed
	for range 6 { // enough to meet both parities
		for name := range signatureForms(t, make([]byte, 65)) {
			signed := w.Signed(w.Payers[0], uint64(len(messages)), relaytest.Pay(common.Address{1}, 1))
			canonical := signed.Signature
			signed.Signature = signatureForms(t, canonical)[name]
			require.NoError(t, w.Client.Verify(t.Context(), signed), name)
			require.Equal(t, canonical, signed.Signature, name)
			messages = append(messages, signed)
		}
	}
	w.Execute(batch.Options{}, messages...)
	require.EqualValues(t, len(messages), w.BalanceOf(common.Address{1}))
}

func TestNoFormOfAnotherSignaturePasses(t *testing.T) {
	signed := vectors(t)[0].message(t)
	forms := signatureForms(t, vectors(t)[1].message(t).Signature)
	forms["empty"], forms["zeros"] = nil, make([]byte, 65)
	forms["unknown v"] = append(slices.Clone(signed.Signature[:64]), 30)
	for name, signature := range forms {
		signed.Signature, signed.Proof = signature, relay.ByKey
		require.ErrorIs(t, signed.VerifyKey(), relay.ErrBadSignature, name)
		require.Equal(t, relay.Unverified, signed.Proof)
	}
}

func TestKeyCannotBePrinted(t *testing.T) {
	private, err := crypto.GenerateKey()
	require.NoError(t, err)
	printed := fmt.Sprintf("%v %+v %#v", relay.NewKey(private), *relay.NewKey(private), *relay.NewKey(private))
	secret := new(big.Int).SetBytes(crypto.FromECDSA(private))
	require.NotContains(t, printed, secret.Text(10))
	require.NotContains(t, printed, secret.Text(16))
}
