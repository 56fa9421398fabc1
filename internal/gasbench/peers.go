package gasbench

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/transferrelay/transferrelay/bindings"
)

// The peers get their best case: sequential nonces, compact signatures where they take them, the
// cheapest of Multicall3's functions, no failure isolation, and no batcher at all for a lone call.

const tokenPermissionsType = "TokenPermissions(address token,uint256 amount)"

// Tuples, with the field names that [abi.ParseSelector] gives them.
type (
	pair[A, B any] struct {
		Name0 A
		Name1 B
	}
	permit[Permitted any] struct {
		Name0        Permitted
		Name1, Name2 *big.Int // the nonce and the deadline
	}
	addressAmount = pair[common.Address, *big.Int]
)

// permit2Driver signs and encodes Permit2's signature transfers.
type permit2Driver struct {
	*tracedChain
	domain  common.Hash
	spender common.Address
	next    map[common.Address]int64
}

// permit2Contender pays through Permit2. It makes an unmeasured first payment for each payer, unless the workload is
// about new payers. A payout (one batch permit) and a lone transfer go straight to Permit2. Anything else goes through
// the batcher contract, with the calldata that batch returns.
func (p peers) permit2Contender(name string, batcher contract, batch func(*permit2Driver, []transfer) []byte) contender {
	return contender{
		name: name, contracts: []contract{p.permit2, batcher}, spender: p.permit2.address,
		start: func(ctx context.Context, tc *tracedChain) (payFunc, error) {
			// Ask for the domain separator: the one cached in the published bytecode is not for Permit2's usual address.
			domain, err := tc.Client().CallContract(ctx, ethereum.CallMsg{To: &p.permit2.address, Data: encode("DOMAIN_SEPARATOR()")}, nil)
			if err != nil {
				return nil, err
			}
			r := &permit2Driver{tracedChain: tc, domain: common.BytesToHash(domain), next: map[common.Address]int64{}}
			pay := func(ctx context.Context, orders []order) error {
				switch transfers := transfersOf(orders); {
				case len(orders) == 0:
					return nil
				case len(orders) < len(transfers):
					r.spender = submitter.address
					return tc.mine(ctx, fromSubmitter(p.permit2.address, r.batchCall(transfers)))
				case len(orders) == 1:
					r.spender = submitter.address
					return tc.mine(ctx, fromSubmitter(p.permit2.address, r.call(transfers[0])))
				default:
					r.spender = batcher.address
					return tc.mine(ctx, fromSubmitter(batcher.address, batch(r, transfers)))
				}
			}
			return func(ctx context.Context, w workload) error {
				warmUps := slices.DeleteFunc(warmUpOrders(w.orders), func(o order) bool { return w.newPayers || r.next[o.payer.address] > 0 })
				if err := pay(ctx, warmUps); err != nil {
					return err
				}
				if _, err := tc.verifyPaid(warmUps); err != nil {
					return err
				}
				return pay(ctx, w.orders)
			}, nil
		},
	}
}

func (p peers) permit2Multicall() contender {
	return p.permit2Contender(Permit2Multicall, p.multicall, func(r *permit2Driver, transfers []transfer) []byte {
		return aggregate(p.permit2.address, transfers, r.call)
	})
}

func (p peers) permit2Packed() contender {
	batcher := mustConstruct(Permit2Packed, common.FromHex(bindings.Permit2BatcherMetaData.Bin))
	return p.permit2Contender(Permit2Packed, batcher, func(r *permit2Driver, transfers []transfer) []byte {
		data := binary.BigEndian.AppendUint32(r.token.address.Bytes(), expiry)
		for _, t := range transfers {
			nonce, signature := r.sign(t.payer, "PermitTransferFrom(TokenPermissions", r.permissions(t))
			data = append(binary.BigEndian.AppendUint16(t.appendPacked(data), uint16(nonce.Uint64())), signature...)
		}
		return data
	})
}

func (r *permit2Driver) call(t transfer) []byte {
	nonce, signature := r.sign(t.payer, "PermitTransferFrom(TokenPermissions", r.permissions(t))
	return encode("permitTransferFrom(((address,uint256),uint256,uint256),(address,uint256),address,bytes)",
		permit[addressAmount]{addressAmount{r.token.address, t.Amount.ToBig()}, nonce, big.NewInt(expiry)},
		addressAmount{t.To, t.Amount.ToBig()}, t.payer.address, signature)
}

func (r *permit2Driver) batchCall(transfers []transfer) []byte {
	var permitted, details []addressAmount
	var hashes []byte
	for _, t := range transfers {
		permitted = append(permitted, addressAmount{r.token.address, t.Amount.ToBig()})
		details = append(details, addressAmount{t.To, t.Amount.ToBig()})
		hashes = append(hashes, r.permissions(t).Bytes()...)
	}
	payer := transfers[0].payer
	nonce, signature := r.sign(payer, "PermitBatchTransferFrom(TokenPermissions[]", crypto.Keccak256Hash(hashes))
	return encode("permitTransferFrom(((address,uint256)[],uint256,uint256),(address,uint256)[],address,bytes)",
		permit[[]addressAmount]{permitted, nonce, big.NewInt(expiry)}, details, payer.address, signature)
}

func (r *permit2Driver) permissions(t transfer) common.Hash {
	return hashStruct(tokenPermissionsType, r.token.address[:], t.Amount.Bytes())
}

// sign returns the payer's next nonce, and a compact signature of the type that starts with typeStart.
func (r *permit2Driver) sign(payer account, typeStart string, permitted common.Hash) (*big.Int, []byte) {
	nonce := big.NewInt(r.next[payer.address])
	r.next[payer.address]++
	signature := payer.sign(digest(r.domain, hashStruct(
		typeStart+" permitted,address spender,uint256 nonce,uint256 deadline)"+tokenPermissionsType,
		permitted[:], r.spender[:], nonce.Bytes(), big.NewInt(expiry).Bytes())))
	signature[32] |= (signature[crypto.RecoveryIDOffset] - 27) << 7
	return nonce, signature[:64]
}

// aggregate returns Multicall3's calldata for a call to the target for each transfer.
func aggregate(target common.Address, transfers []transfer, call func(transfer) []byte) []byte {
	return encode("aggregate((address,bytes)[])", repeat(len(transfers), func(i int) pair[common.Address, []byte] {
		return pair[common.Address, []byte]{target, call(transfers[i])}
	}))
}

// hashStruct is EIP-712's hashStruct, for fields that are each a word or less.
func hashStruct(typeText string, fields ...[]byte) common.Hash {
	encoded := crypto.Keccak256([]byte(typeText))
	for _, field := range fields {
		encoded = append(encoded, common.LeftPadBytes(field, common.HashLength)...)
	}
	return crypto.Keccak256Hash(encoded)
}

func digest(domain, structHash common.Hash) common.Hash {
	return crypto.Keccak256Hash([]byte{0x19, 0x01}, domain[:], structHash[:])
}

// encode returns the calldata for a function. Arguments that do not fit it are a bug in this file.
func encode(function string, arguments ...any) []byte {
	selector := must(abi.ParseSelector(function))
	var contract abi.ABI
	if err := json.Unmarshal(must(json.Marshal([]abi.SelectorMarshaling{selector})), &contract); err != nil {
		panic(err)
	}
	return must(contract.Pack(selector.Name, arguments...))
}
