package relay

import (
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/bindings"
)

// Variant describes one of the relay contracts, which differ only in how they store nonces.
//
// A nonce consists of a lane and a sequence number within the lane. Lanes are independent, so several programs can
// sign for one payer without coordination if each uses its own.
type Variant struct {
	name     string
	contract *bind.MetaData
	codeHash string

	seqBits    uint   // how far a lane is shifted in a nonce
	window     uint64 // see Window
	issuerBits uint   // how far the issuer is shifted in a nonce; 0 if there is no issuer
	plainBits  bool   // a nonce is closed exactly if its bit in signerNonceBitmap is set
}

// The variants.
var (
	// Naive keeps a storage slot for each message.
	Naive = &Variant{
		name: "naive", contract: &bindings.NaiveTransferRelayMetaData, codeHash: bindings.NaiveTransferRelayCodeHash,
		seqBits: 8,
	}
	// Bitmap keeps a slot for every 256 messages of a payer.
	Bitmap = &Variant{
		name: "bitmap", contract: &bindings.BitmapTransferRelayMetaData, codeHash: bindings.BitmapTransferRelayCodeHash,
		seqBits: 8, plainBits: true,
	}
	// Sliding reuses one slot for all the messages in a lane.
	Sliding = &Variant{
		name: "sliding", contract: &bindings.SlidingTransferRelayMetaData, codeHash: bindings.SlidingTransferRelayCodeHash,
		seqBits: 64, window: 128,
	}
	// Shared keeps a slot for every 256 nonces that an issuer hands out, to any payers.
	Shared = &Variant{
		name: "shared", contract: &bindings.SharedTransferRelayMetaData, codeHash: bindings.SharedTransferRelayCodeHash,
		seqBits: 8, issuerBits: 96,
	}
)

// Variants lists every variant.
func Variants() []*Variant { return []*Variant{Naive, Bitmap, Sliding, Shared} }

// ParseVariant finds a variant by its name.
func ParseVariant(name string) (*Variant, error) {
	var names []string
	for _, variant := range Variants() {
		if variant.name == name {
			return variant, nil
		}
		names = append(names, variant.name)
	}
	return nil, fmt.Errorf("unknown variant %.40q: expected one of %s", name, strings.Join(names, ", "))
}

// String returns the name that the contract's nonceScheme gives.
func (v *Variant) String() string { return v.name }

// CreationCode returns the code that deploys the variant.
func (v *Variant) CreationCode() []byte { return common.FromHex(v.contract.Bin) }

// CodeHash returns the hash of the deployed code, which is the same on every chain and at every address.
func (v *Variant) CodeHash() common.Hash { return common.HexToHash(v.codeHash) }

// Nonce returns the nonce with sequence number seq in a lane, which must be below 2^87. Consecutive nonces share
// storage where the variant allows it. The issuer is ignored unless [Variant.Issued].
//
// Without a [Variant.Window], a lane holds 256 nonces, and a larger seq continues into the next lane.
func (v *Variant) Nonce(issuer common.Address, lane uint256.Int, seq uint64) uint256.Int {
	var nonce, prefix uint256.Int
	nonce.Lsh(&lane, v.seqBits).AddUint64(&nonce, seq)
	if v.Issued() {
		nonce.Or(&nonce, prefix.SetBytes(issuer[:]).Lsh(&prefix, v.issuerBits))
	}
	return nonce
}

// Position is the inverse of [Variant.Nonce]. Without a [Variant.Window], seq is below 256.
func (v *Variant) Position(nonce uint256.Int) (lane uint256.Int, seq uint64) {
	if v.Issued() {
		nonce.Lsh(&nonce, 256-v.issuerBits).Rsh(&nonce, 256-v.issuerBits)
	}
	return *lane.Rsh(&nonce, v.seqBits), nonce.Uint64() & (1<<v.seqBits - 1)
}

// Window returns how many consecutive nonces of a lane can be usable at once, or 0 if there is no limit. Spending
// a nonce closes every nonce that is at least this far below it.
func (v *Variant) Window() uint64 { return v.window }

// Issued reports whether nonces contain an issuer: an account that hands them out to many payers.
func (v *Variant) Issued() bool { return v.issuerBits != 0 }

// ConflictKey returns a map key that is equal for two claims if they compete for the same nonce, so that at most
// one can be spent. Where nonces are issued, claims of different payers can compete.
func (v *Variant) ConflictKey(claim Claim) Claim {
	return Claim{v.Issuer(claim.Payer, claim.Nonce), claim.Nonce}
}

// Issuer returns the account under which the relay records a nonce. If that is not the payer, only that account
// can submit the message.
func (v *Variant) Issuer(payer common.Address, nonce uint256.Int) common.Address {
	if !v.Issued() {
		return payer
	}
	return nonce.Rsh(&nonce, v.issuerBits).Bytes20()
}
