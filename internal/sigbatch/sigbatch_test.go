package sigbatch

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/stretchr/testify/require"
)

func sign(t testing.TB, count, signers int) []Signature {
	signatures := make([]Signature, count)
	for i := range signatures {
		key := crypto.ToECDSAUnsafe(crypto.Keccak256(fmt.Append(nil, i%signers)))
		digest := crypto.Keccak256Hash(fmt.Append(nil, "digest", i))
		if i == 0 {
			digest = common.MaxHash // above the curve's order
		}
		bytes, err := crypto.Sign(digest[:], key)
		require.NoError(t, err)
		bytes[64] += 27
		signatures[i] = Signature{crypto.PubkeyToAddress(key.PublicKey), digest, bytes}
	}
	return signatures
}

func equations(t *testing.T, v *Verifier, signatures []Signature) []equation {
	batch := make([]equation, len(signatures))
	for i := range batch {
		batch[i].Signature = &signatures[i]
		batch[i].key, _ = v.keys.Get(signatures[i].Signer)
		require.True(t, batch[i].parse())
	}
	return batch
}

func TestValidSignaturesHoldTogether(t *testing.T) {
	v, signatures := New(), sign(t, 100, 7)
	require.NotContains(t, v.Verify(signatures), false)
	require.True(t, sumHolds(equations(t, v, signatures)))
	require.True(t, sumHolds(equations(t, v, slices.Repeat(signatures[:1], 100))))
}

func TestOnlyTheSpoiledSignatureIsRefused(t *testing.T) {
	v := New()
	good := sign(t, minBatch+2, 7)
	random := rand.New(rand.NewPCG(1, 1))
	v.Verify(good)
	for name, spoil := range map[string]func(*Signature){
		"r":      func(s *Signature) { s.Bytes[random.IntN(32)] ^= 1 << random.IntN(8) },
		"s":      func(s *Signature) { s.Bytes[32+random.IntN(32)] ^= 1 << random.IntN(8) },
		"parity": func(s *Signature) { s.Bytes[64] = 55 - s.Bytes[64] },
		"v of 0": func(s *Signature) { s.Bytes[64] -= 27 },
		"digest": func(s *Signature) { s.Digest[random.IntN(32)] ^= 1 },
		"zero r": func(s *Signature) { clear(s.Bytes[:32]) },
		"zero s": func(s *Signature) { clear(s.Bytes[32:64]) },
		"short":  func(s *Signature) { s.Bytes = s.Bytes[:64] },
		"high s": func(s *Signature) {
			new(big.Int).Sub(crypto.S256().Params().N, new(big.Int).SetBytes(s.Bytes[32:64])).FillBytes(s.Bytes[32:64])
			s.Bytes[64] = 55 - s.Bytes[64]
		},
		"signer": func(s *Signature) {
			s.Signer = good[slices.IndexFunc(good, func(other Signature) bool { return other.Signer != s.Signer })].Signer
		},
	} {
		for range 4 {
			signatures, i := slices.Clone(good), random.IntN(len(good))
			signatures[i].Bytes = slices.Clone(signatures[i].Bytes)
			spoil(&signatures[i])
			want := slices.Repeat([]bool{true}, len(good))
			want[i] = false
			require.Equal(t, want, v.Verify(signatures), name)
		}
	}
}

// With equal factors, these two errors would cancel out.
func TestErrorsDoNotCancelOut(t *testing.T) {
	v, good := New(), sign(t, 2, 1)
	v.Verify(good)
	up, down, digest := good[1], good[1], good[1].Digest.Big()
	up.Digest = common.BigToHash(new(big.Int).Add(digest, common.Big1))
	down.Digest = common.BigToHash(new(big.Int).Sub(digest, common.Big1))
	require.False(t, sumHolds(equations(t, v, []Signature{up, down})))
}

// BenchmarkVerify reports how many times quicker than recovery it is, for signers that were seen before.
func BenchmarkVerify(b *testing.B) {
	for _, size := range []struct{ count, signers int }{{minBatch, minBatch}, {128, 128}, {500, 500}, {500, 200}, {500, 1}} {
		b.Run(fmt.Sprintf("%d-of-%d", size.count, size.signers), func(b *testing.B) {
			v, signatures := New(), sign(b, size.count, size.signers)
			v.Verify(signatures)
			var together, apart time.Duration
			for b.Loop() {
				start := time.Now()
				v.Verify(signatures)
				together += time.Since(start)

				start = time.Now()
				for i := range signatures {
					v.Verify(signatures[i : i+1])
				}
				apart += time.Since(start)
			}
			b.ReportMetric(float64(apart)/float64(together), "x-recovery")
		})
	}
}
