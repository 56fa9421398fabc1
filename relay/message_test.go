package relay_test

import (
	"encoding/json"
	"math/big"
	"os"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/signer/core/apitypes"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/relay"
)

var (
	privateKey = crypto.ToECDSAUnsafe(common.BigToHash(big.NewInt(1)).Bytes())
	key        = relay.NewKey(privateKey)
)

type vector struct {
	ID     common.Hash
	Signed json.RawMessage
}

func vectors(t testing.TB) []vector {
	data, err := os.ReadFile("testdata/eip712.json")
	require.NoError(t, err)
	var file struct{ Cases []vector }
	require.NoError(t, json.Unmarshal(data, &file))
	require.NotEmpty(t, file.Cases)
	return file.Cases
}

func (v vector) message(t testing.TB) *relay.Signed {
	var signed relay.Signed
	require.NoError(t, json.Unmarshal(v.Signed, &signed))
	return &signed
}

func number(value uint64) uint256.Int { return *uint256.NewInt(value) }

func TestMatchesViem(t *testing.T) {
	for _, v := range vectors(t) {
		theirs := v.message(t)
		require.Equal(t, v.ID, theirs.ID())
		require.NoError(t, theirs.VerifyKey())

		ours, err := relay.Sign(t.Context(), key, theirs.Message)
		require.NoError(t, err)
		written, err := json.Marshal(ours)
		require.NoError(t, err)
		require.JSONEq(t, string(v.Signed), string(written))
	}
}

func asGeth(t testing.TB, typed relay.Typed) (data apitypes.TypedData) {
	written, err := json.Marshal(typed.TypedData())
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(written, &data))
	return data
}

func TestTypedDataHashesToTheID(t *testing.T) {
	domain := relay.Domain{ChainID: 5, Relay: common.Address{1}}
	all := []relay.Typed{
		&relay.Cancellation{Domain: domain, From: key.Address(), Word: number(3), Mask: number(9), Deadline: number(7)},
		&relay.Cancellation{Domain: domain, From: key.Address(), MoveTo: uint256.NewInt(300), Deadline: number(7)},
		&relay.PermitRequest{Name: "A", Version: "2", ChainID: 5, Token: common.Address{2}, Owner: key.Address(), Value: number(1), Nonce: number(2)},
		&relay.PermitRequest{Name: "A", NoVersion: true, ChainID: 5, Token: common.Address{2}},
		&relay.PermitRequest{Name: "A", Version: "1", NoChainID: true, ChainID: 5, Salt: &common.Hash{31: 5}, Token: common.Address{2}},
	}
	for _, v := range vectors(t) {
		all = append(all, v.message(t))
	}
	for _, typed := range all {
		digest, _, err := apitypes.TypedDataAndHash(asGeth(t, typed))
		require.NoError(t, err)
		require.Equal(t, typed.ID().Bytes(), digest)
	}
}

func TestTimeWindowExcludesItsEnds(t *testing.T) {
	message := relay.Message{ValidAfter: number(10), ValidBefore: number(12)}
	require.ErrorIs(t, message.CheckTime(10), relay.ErrNotYetValid)
	require.NoError(t, message.CheckTime(11))
	require.ErrorIs(t, message.CheckTime(12), relay.ErrExpired)
}

func TestSignRefusesWhatCannotExecute(t *testing.T) {
	payment := []relay.Payment{{}}
	_, err := relay.Sign(t.Context(), key, relay.Message{From: common.Address{1}, Payments: payment})
	require.ErrorContains(t, err, "but the key is that of "+key.Address().Hex())
	_, err = relay.Sign(t.Context(), key, relay.Message{From: key.Address(), Payments: append(payment, payment...)})
	require.ErrorIs(t, err, relay.ErrMalformed)
	_, err = relay.Sign(t.Context(), key, relay.Message{From: key.Address(), Kind: relay.Payout})
	require.ErrorIs(t, err, relay.ErrMalformed)
}

// BenchmarkSigning reports ratios whose sides are timed in the same loop. The floor is Keccak-256
// alone, over as many bytes as the digest must hash.
func BenchmarkSigning(b *testing.B) {
	for name, c := range map[string]struct {
		vector int
		hashed []int
	}{"transfer": {0, []int{256, 66}}, "payout": {4, []int{96, 96, 96, 96, 224, 66}}} {
		b.Run(name, func(b *testing.B) {
			message := vectors(b)[c.vector].message(b).Message
			id, typedData := message.ID(), asGeth(b, &message)
			keccak, buffer := crypto.NewKeccakState(), make([]byte, 256)
			var ours, raw, digest, geth, floor time.Duration
			timed := func(total *time.Duration, work func()) {
				start := time.Now()
				for range 100 {
					work()
				}
				*total += time.Since(start)
			}
			for b.Loop() {
				timed(&ours, func() { _, _ = relay.Sign(b.Context(), key, message) })
				timed(&raw, func() { _, _ = crypto.Sign(id[:], privateKey) })
				timed(&digest, func() { message.ID() })
				timed(&geth, func() { _, _, _ = apitypes.TypedDataAndHash(typedData) })
				timed(&floor, func() {
					for _, size := range c.hashed {
						keccak.Reset()
						_, _ = keccak.Write(buffer[:size])
						_, _ = keccak.Read(buffer[:32])
					}
				})
			}
			b.ReportMetric(100*raw.Seconds()/ours.Seconds(), "%-of-crypto.Sign")
			b.ReportMetric(geth.Seconds()/digest.Seconds(), "x-apitypes")
			b.ReportMetric(geth.Seconds()/floor.Seconds(), "floor-x-apitypes")
		})
	}
}
