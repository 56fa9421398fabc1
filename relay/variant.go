package relay

import (
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/bindings"
)

// Variant is a relay contract's nonce scheme, and the only place where Go code tells them apart.
type Variant struct {
	name     string
	contract *bind.MetaData
	codeHash string

	seqBits    uint   // how far a lane is shifted in a nonce
	window     uint64 // see Window
	issuerBits uint   // how far the issuer is shifted in a nonce; 0 if nonces name none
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
		seqBits: 8,
	}
	// Sliding keeps a slot for each lane of a payer, for ever.
	Sliding = &Variant{
		name: "sliding", contract: &bindings.SlidingTransferRelayMetaData, codeHash: bindings.SlidingTransferRelayCodeHash,
		seqBits: 64, window: 128,
	}
	// Shared keeps a slot for every 256 messages of all of an issuer's payers.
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

// Nonce returns number seq of a lane below 2^87. Consecutive numbers share storage where the variant
// allows it. The issuer counts only where nonces are [Variant.Issued].
//
// Without a [Variant.Window], a lane is a starting word: after 256 numbers it runs into the next lane.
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

// Window returns how many consecutive numbers of a lane can be open at once, or 0 if there is no limit.
func (v *Variant) Window() uint64 { return v.window }

// Issued reports whether a nonce names an issuer, who shares its numbers among many payers.
func (v *Variant) Issued() bool { return v.issuerBits != 0 }

// ConflictKey returns the same value for two claims if at most one of them can be spent.
func (v *Variant) ConflictKey(claim Claim) Claim {
	return Claim{v.Issuer(claim.Payer, claim.Nonce), claim.Nonce}
}

// Issuer returns the account whose record holds a nonce. If that is not the payer, it alone can
// submit the message.
func (v *Variant) Issuer(payer common.Address, nonce uint256.Int) common.Address {
	if !v.Issued() {
		return payer
	}
	return nonce.Rsh(&nonce, v.issuerBits).Bytes20()
}
