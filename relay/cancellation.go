package relay

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
)

// Cancellation closes some of a payer's nonces, so that no message with one of them can execute. Deadline applies
// only when it is signed for someone else to submit.
type Cancellation struct {
	Domain Domain
	From   common.Address
	// Word and Mask select the nonces: Word<<8 | i for every bit i that is set in Mask.
	Word, Mask uint256.Int
	// MoveTo, if set, is used instead: it closes every lower nonce in its lane. Only a variant with a
	// [Variant.Window] supports it.
	MoveTo   *uint256.Int
	Deadline uint256.Int
}

// NewCancellations returns the fewest cancellations that close the nonces: one for each word of 256 nonces.
func NewCancellations(domain Domain, payer common.Address, nonces []uint256.Int, deadline uint256.Int) []*Cancellation {
	var cancellations []*Cancellation
	byWord := map[uint256.Int]*Cancellation{}
	for _, nonce := range nonces {
		word, bit := wordAndBit(nonce)
		if byWord[word] == nil {
			byWord[word] = &Cancellation{Domain: domain, From: payer, Word: word, Deadline: deadline}
			cancellations = append(cancellations, byWord[word])
		}
		byWord[word].Mask.Or(&byWord[word].Mask, &bit)
	}
	return cancellations
}

// wordAndBit returns the number of a nonce's word, and a mask that has only the nonce's bit set.
func wordAndBit(nonce uint256.Int) (word, bit uint256.Int) {
	return *word.Rsh(&nonce, 8), *bit.Lsh(uint256.NewInt(1), uint(nonce.Uint64()&0xff))
}

// Nonces lists the nonces in the mask.
func (c *Cancellation) Nonces() (nonces []uint256.Int) {
	var first uint256.Int
	first.Lsh(&c.Word, 8)
	for i := range uint64(c.Mask.BitLen()) {
		if c.Mask[i/64]>>(i%64)&1 == 1 {
			nonces = append(nonces, *new(uint256.Int).AddUint64(&first, i))
		}
	}
	return nonces
}

// Covers reports whether the cancellation closes the given nonce of its payer.
func (c *Cancellation) Covers(nonce uint256.Int) bool {
	if c.MoveTo != nil {
		lane, seq := Sliding.Position(nonce)
		movedLane, newMin := Sliding.Position(*c.MoveTo)
		return lane == movedLane && seq < newMin
	}
	word, bit := wordAndBit(nonce)
	return word == c.Word && !bit.And(&bit, &c.Mask).IsZero()
}

// ID returns the cancellation's EIP-712 digest.
func (c *Cancellation) ID() common.Hash {
	from, deadline := addressWord(c.From), c.Deadline.Bytes32()
	if c.MoveTo != nil {
		return c.Domain.digest(windowMoveType.hash(from, c.MoveTo.Bytes32(), deadline))
	}
	return c.Domain.digest(cancellationType.hash(from, c.Word.Bytes32(), c.Mask.Bytes32(), deadline))
}

// TypedData returns the cancellation in the form that eth_signTypedData_v4 takes.
func (c *Cancellation) TypedData() TypedData {
	if c.MoveTo != nil {
		return windowMoveType.typedData(c.Domain.typed(), c.From.Hex(), c.MoveTo.Dec(), c.Deadline.Dec())
	}
	return cancellationType.typedData(c.Domain.typed(), c.From.Hex(), c.Word.Dec(), c.Mask.Dec(), c.Deadline.Dec())
}

// SignedCancellation is a cancellation that anyone can submit.
type SignedCancellation struct {
	Cancellation
	Signature []byte
}

// SignCancellation signs a cancellation whose payer is the signer.
func SignCancellation(ctx context.Context, signer Signer, cancellation *Cancellation) (*SignedCancellation, error) {
	signature, err := signAs(ctx, signer, cancellation.From, cancellation)
	if err != nil {
		return nil, err
	}
	return &SignedCancellation{*cancellation, signature}, nil
}
