// Package sigbatch verifies many secp256k1 signatures together, in much less time than recovering each.
//
// A signature (r, s) of the digest z by the public key Q is valid if R = (z/s)·G + (r/s)·Q, where R is the
// point that r and the parity v name. Recovering Q from that costs a scalar multiplication for each
// signature. Once a signer's Q is known, the equations can instead be multiplied by random 128-bit numbers
// and added up, and one multi-scalar multiplication checks the sum. If any of them is false, the sum holds
// with a probability of at most 2^-128.
package sigbatch

import (
	"crypto/rand"

	"github.com/consensys/gnark-crypto/ecc"
	"github.com/consensys/gnark-crypto/ecc/secp256k1"
	"github.com/consensys/gnark-crypto/ecc/secp256k1/fp"
	"github.com/consensys/gnark-crypto/ecc/secp256k1/fr"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/lru"
	"github.com/ethereum/go-ethereum/crypto"
)

const (
	// minBatch is the fewest signatures for which the sum is quicker than libsecp256k1's recovery of each.
	minBatch = 64
	// maxKeys bounds the public keys that are remembered, to about 15 MB.
	maxKeys = 1 << 16
)

// Signature is a claim that an account has signed a digest.
type Signature struct {
	Signer common.Address
	Digest common.Hash
	Bytes  []byte
}

// Verifier remembers the public keys of the signers that it has seen. It is safe for concurrent use.
type Verifier struct {
	keys *lru.Cache[common.Address, *secp256k1.G1Affine]
}

// New returns a verifier that knows no keys yet.
func New() *Verifier {
	return &Verifier{lru.NewCache[common.Address, *secp256k1.G1Affine](maxKeys)}
}

// Verify reports for each signature whether its Signer made it and it is in canonical form: r, a low s, and a v of 27
// or 28.
func (v *Verifier) Verify(signatures []Signature) []bool {
	valid := make([]bool, len(signatures))
	var batch []equation
	for i := range signatures {
		e := equation{Signature: &signatures[i], valid: &valid[i]}
		if !e.parse() {
			continue
		}
		if e.key, _ = v.keys.Get(e.Signer); e.key != nil {
			batch = append(batch, e)
		} else {
			v.recoverKey(&e)
		}
	}
	allHold := len(batch) >= minBatch && sumHolds(batch)
	for i := range batch {
		*batch[i].valid = allHold
		if !allHold {
			v.recoverKey(&batch[i])
		}
	}
	return valid
}

// equation is a signature that is being checked.
type equation struct {
	*Signature
	r, s  fr.Element
	key   *secp256k1.G1Affine // the signer's, if it is known
	valid *bool
}

// parse reads r and s, and reports whether the signature is in canonical form.
func (e *equation) parse() bool {
	return len(e.Bytes) == crypto.SignatureLength && e.parity() <= 1 &&
		e.r.SetBytesCanonical(e.Bytes[:32]) == nil && e.s.SetBytesCanonical(e.Bytes[32:64]) == nil &&
		!e.r.IsZero() && !e.s.IsZero() && !e.s.LexicographicallyLargest()
}

func (e *equation) parity() byte { return e.Bytes[crypto.RecoveryIDOffset] - 27 }

// recoverKey checks one signature by itself, and remembers the key of a valid one.
func (v *Verifier) recoverKey(e *equation) {
	signature := [crypto.SignatureLength]byte(e.Bytes)
	signature[crypto.RecoveryIDOffset] = e.parity()
	key, err := crypto.Ecrecover(e.Digest[:], signature[:])
	*e.valid = err == nil && common.BytesToAddress(crypto.Keccak256(key[1:])) == e.Signer
	if *e.valid && e.key == nil {
		var point secp256k1.G1Affine
		point.X.SetBytes(key[1:33])
		point.Y.SetBytes(key[33:])
		v.keys.Add(e.Signer, &point)
	}
}

// sumHolds reports whether Σ a·R = (Σ a·z/s)·G + Σ (a·r/s)·Q, with a random a for each equation.
func sumHolds(batch []equation) bool {
	inverses := make([]fr.Element, len(batch))
	for i := range batch {
		inverses[i] = batch[i].s
	}
	inverses = fr.BatchInvert(inverses)

	_, generator := secp256k1.Generators()
	points := []secp256k1.G1Affine{generator}
	scalars := make([]fr.Element, 1)
	keyIndex := map[common.Address]int{} // a signer's equations share one term for Q
	for i := range batch {
		e := &batch[i]
		point, onCurve := e.point()
		if !onCurve {
			return false
		}
		a := randomFactor()
		points, scalars = append(points, point), append(scalars, a)
		q, seen := keyIndex[e.Signer]
		if !seen {
			q, keyIndex[e.Signer] = len(points), len(points)
			points, scalars = append(points, *e.key), append(scalars, fr.Element{})
		}
		var aOverS, term fr.Element
		aOverS.Mul(&a, &inverses[i])
		scalars[0].Sub(&scalars[0], term.SetBytes(e.Digest[:]).Mul(&term, &aOverS))
		scalars[q].Sub(&scalars[q], term.Mul(&e.r, &aOverS))
	}
	var sum secp256k1.G1Affine
	_, err := sum.MultiExp(points, scalars, ecc.MultiExpConfig{NbTasks: 1})
	return err == nil && sum.IsInfinity()
}

// point returns R: the point of y² = x³ + 7 whose x is r, and whose y has the signature's parity.
func (e *equation) point() (p secp256k1.G1Affine, onCurve bool) {
	_, seven := secp256k1.CurveCoefficients()
	var ySquared fp.Element
	p.X.SetBytes(e.Bytes[:32])
	ySquared.Square(&p.X).Mul(&ySquared, &p.X).Add(&ySquared, &seven)
	if p.Y.Sqrt(&ySquared) == nil {
		return p, false
	}
	if byte(p.Y.Bits()[0]&1) != e.parity() {
		p.Y.Neg(&p.Y)
	}
	return p, true
}

func randomFactor() (a fr.Element) {
	var bytes [fr.Bytes]byte
	rand.Read(bytes[fr.Bytes-16:]) //nolint:errcheck // it never fails
	a.SetBytes(bytes[:])
	return a
}
