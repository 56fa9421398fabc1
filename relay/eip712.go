package relay

import (
	"encoding/json"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"
)

const (
	domainName    = "TransferRelay"
	domainVersion = "1"
)

// Typed is anything that a payer signs under EIP-712.
type Typed interface {
	// ID returns the EIP-712 digest.
	ID() common.Hash
	// TypedData returns what a wallet needs in order to show it and sign it.
	TypedData() TypedData
}

// TypedData marshals to the JSON that eth_signTypedData_v4 and `cast wallet sign --data` take.
type TypedData struct {
	Types       map[string][]TypedField `json:"types,omitempty"`
	Domain      TypedDomain             `json:"domain"`
	PrimaryType string                  `json:"primaryType"`
	Message     map[string]any          `json:"message"`
}

// TypedField is one member of an EIP-712 type.
type TypedField struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

// TypedDomain is an EIP-712 domain. Only a token's domain may lack a version or a chain id, or have a salt.
type TypedDomain struct {
	Name              string `json:"name"`
	Version           string `json:"version,omitempty"`
	ChainID           uint64 `json:"chainId,omitempty"`
	VerifyingContract string `json:"verifyingContract"`
	Salt              string `json:"salt,omitempty"`

	emptyVersion bool // the domain has a version, and it is the empty string
}

// MarshalJSON writes exactly the members that the domain has, since some wallets work its type out from them.
func (d TypedDomain) MarshalJSON() ([]byte, error) {
	type members TypedDomain
	if !d.emptyVersion {
		return json.Marshal(members(d))
	}
	return json.Marshal(struct {
		members
		Version string `json:"version"`
	}{members: members(d)})
}

var (
	domainType = newStructType("EIP712Domain", "string name,string version,uint256 chainId,address verifyingContract")

	paymentType  = newStructType("Payment", "address to,uint256 amount")
	transferType = newStructType(Transfer.String(),
		"address from,address to,address token,uint256 amount,uint256 validAfter,uint256 validBefore,uint256 nonce")
	payoutType = newStructType(Payout.String(),
		"address from,address token,Payment[] payments,uint256 validAfter,uint256 validBefore,uint256 nonce", paymentType)

	cancellationType = newStructType("Cancellation", "address from,uint248 word,uint256 mask,uint256 deadline")
	windowMoveType   = newStructType("WindowMove", "address from,uint256 nonce,uint256 deadline")
	permitType       = newStructType("Permit", "address owner,address spender,uint256 value,uint256 nonce,uint256 deadline")

	domainNameHash    = crypto.Keccak256Hash([]byte(domainName))
	domainVersionHash = crypto.Keccak256Hash([]byte(domainVersion))
)

// structType is an EIP-712 struct type.
type structType struct {
	name     string
	encoded  string
	typeHash common.Hash
	fields   []TypedField
	uses     []*structType
}

func newStructType(name, members string, uses ...*structType) *structType {
	t := &structType{name: name, encoded: name + "(" + members + ")", uses: uses}
	for member := range strings.SplitSeq(members, ",") {
		kind, field, _ := strings.Cut(member, " ")
		t.fields = append(t.fields, TypedField{Name: field, Type: kind})
	}
	for _, used := range uses {
		t.encoded += used.encoded
	}
	t.typeHash = crypto.Keccak256Hash([]byte(t.encoded))
	return t
}

// hash is EIP-712's hashStruct, given the encoded members.
func (t *structType) hash(members ...[32]byte) common.Hash {
	return hashWords(t.typeHash[:], members...)
}

// hasher is a Keccak state with reusable buffers, so that hashing allocates nothing.
type hasher struct {
	state  crypto.KeccakState
	input  []byte
	output common.Hash
}

var hashers = sync.Pool{New: func() any { return &hasher{state: crypto.NewKeccakState()} }}

// hashWords returns the Keccak-256 hash of a prefix followed by 32-byte words.
func hashWords(prefix []byte, words ...[32]byte) common.Hash {
	h := hashers.Get().(*hasher)
	defer hashers.Put(h)
	h.input = append(h.input[:0], prefix...)
	for i := range words {
		h.input = append(h.input, words[i][:]...)
	}
	h.state.Reset()
	_, _ = h.state.Write(h.input) // a hash never fails
	_, _ = h.state.Read(h.output[:])
	return h.output
}

// object maps the type's member names to values, which are given in the type's order.
func (t *structType) object(values ...any) map[string]any {
	object := make(map[string]any, len(values))
	for i, value := range values {
		object[t.fields[i].Name] = value
	}
	return object
}

func (t *structType) typedData(domain TypedDomain, values ...any) TypedData {
	types := map[string][]TypedField{domainType.name: domainType.fields, t.name: t.fields}
	for _, used := range t.uses {
		types[used.name] = used.fields
	}
	return TypedData{Types: types, Domain: domain, PrimaryType: t.name, Message: t.object(values...)}
}

func (d Domain) typed() TypedDomain {
	return TypedDomain{Name: domainName, Version: domainVersion, ChainID: d.ChainID, VerifyingContract: d.Relay.Hex()}
}

type hashedDomain struct {
	Domain
	separator common.Hash
}

// lastDomain caches the most recently used domain separator. Most programs use one domain, and computing its
// separator is two fifths of the work of hashing a transfer.
var lastDomain atomic.Pointer[hashedDomain]

func (d Domain) digest(structHash common.Hash) common.Hash {
	last := lastDomain.Load()
	if last == nil || last.Domain != d {
		last = &hashedDomain{d, separator(domainNameHash, domainVersionHash, d.ChainID, d.Relay)}
		lastDomain.Store(last)
	}
	return digest(last.separator, structHash)
}

func separator(nameHash, versionHash common.Hash, chainID uint64, contract common.Address) common.Hash {
	return domainType.hash(nameHash, versionHash, uint256.NewInt(chainID).Bytes32(), addressWord(contract))
}

func digest(separator, structHash common.Hash) common.Hash {
	return hashWords([]byte{0x19, 0x01}, separator, structHash)
}

func addressWord(address common.Address) [32]byte { return common.BytesToHash(address[:]) }

// isTransfer reports whether the message is hashed as a transfer. One with the wrong number of
// payments is hashed as a payout, so that its id differs from that of any valid transfer.
func (m *Message) isTransfer() bool { return m.Kind == Transfer && len(m.Payments) == 1 }

// ID returns the message's EIP-712 digest. For an [Authorization] it is instead the hash of what the token's logs
// show, as ABI words: chain id, token, from, to, value and nonce. Two that no log could tell apart are thus one payment.
func (m *Message) ID() common.Hash {
	from, token := addressWord(m.From), addressWord(m.Token)
	after := m.ValidAfter.Bytes32()
	before := m.ValidBefore.Bytes32()
	nonce := m.Nonce.Bytes32()
	if m.Kind == Authorization && len(m.Payments) == 1 {
		p := &m.Payments[0]
		return hashWords(nil, uint256.NewInt(m.Domain.ChainID).Bytes32(), token, from, addressWord(p.To), p.Amount.Bytes32(), nonce)
	}
	if m.isTransfer() {
		p := &m.Payments[0]
		return m.Domain.digest(transferType.hash(from, addressWord(p.To), token, p.Amount.Bytes32(), after, before, nonce))
	}
	hashes := make([][32]byte, len(m.Payments))
	for i := range m.Payments {
		hashes[i] = paymentType.hash(addressWord(m.Payments[i].To), m.Payments[i].Amount.Bytes32())
	}
	return m.Domain.digest(payoutType.hash(from, token, hashWords(nil, hashes...), after, before, nonce))
}

// TypedData returns the message in the form that eth_signTypedData_v4 takes.
func (m *Message) TypedData() TypedData {
	from, token := m.From.Hex(), m.Token.Hex()
	after := m.ValidAfter.Dec()
	before := m.ValidBefore.Dec()
	nonce := m.Nonce.Dec()
	if m.isTransfer() {
		p := &m.Payments[0]
		return transferType.typedData(m.Domain.typed(), from, p.To.Hex(), token, p.Amount.Dec(), after, before, nonce)
	}
	payments := make([]any, len(m.Payments))
	for i := range m.Payments {
		payments[i] = paymentType.object(m.Payments[i].To.Hex(), m.Payments[i].Amount.Dec())
	}
	return payoutType.typedData(m.Domain.typed(), from, token, payments, after, before, nonce)
}
