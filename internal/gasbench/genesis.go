package gasbench

import (
	"crypto/ecdsa"
	"fmt"
	"math/big"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm/runtime"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"

	"github.com/transferrelay/transferrelay/bindings"
)

// chainID is the one for which Permit2's published code has its domain separator ready.
const chainID = 31337

// The slots of OpenZeppelin's ERC-20.
var balancesSlot, allowancesSlot = common.Hash{}, common.Hash{31: 1}

// largeAmount is every balance, and every allowance that is not unlimited.
var largeAmount = common.Hash{19: 1}

// contract is code for a genesis block.
type contract struct {
	address common.Address
	code    []byte
}

// construct runs creation code. The address depends on the name alone, so that a change to a
// contract changes no signature.
func construct(name string, creation []byte) (contract, error) {
	rules := *params.MergedTestChainConfig
	rules.ChainID = big.NewInt(chainID)
	code, address, _, err := runtime.Create(creation, &runtime.Config{ChainConfig: &rules, Origin: addressOf(name)})
	if err != nil {
		return contract{}, fmt.Errorf("deploying %s: %w", name, err)
	}
	return contract{address, code}, nil
}

// mustConstruct is for the code in package bindings.
func mustConstruct(name string, creation []byte) contract {
	return must(construct(name, creation))
}

// must is for steps that no input can make fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func plainToken() contract {
	return mustConstruct("token", common.FromHex(bindings.PlainTokenMetaData.Bin))
}

var walletCode = sync.OnceValue(func() []byte {
	return mustConstruct("wallet", common.FromHex(bindings.KeyWalletMetaData.Bin)).code
})

// copyOf returns the address of a token, or for n above 0 that of another with the same code.
func (c contract) copyOf(n int) common.Address {
	if n == 0 {
		return c.address
	}
	return addressOf("token", n)
}

// account is a payer.
type account struct {
	address common.Address // the key's, unless it is a smart account
	key     *ecdsa.PrivateKey
	smart   bool
	finite  bool // its allowance
}

func newAccount(name ...any) account {
	key := crypto.ToECDSAUnsafe(crypto.Keccak256(fmt.Append(nil, name...)))
	return account{address: crypto.PubkeyToAddress(key.PublicKey), key: key}
}

// sign returns r, s and a v of 27 or 28.
func (a account) sign(digest common.Hash) []byte {
	signature := must(crypto.Sign(digest[:], a.key))
	signature[crypto.RecoveryIDOffset] += 27
	return signature
}

func addressOf(name ...any) common.Address {
	return common.BytesToAddress(crypto.Keccak256(fmt.Append(nil, name...)))
}

// genesis is a chain's first state, in the making.
type genesis struct {
	alloc   types.GenesisAlloc
	token   contract
	spender common.Address
}

// admit gives an order's payer ether, tokens and an allowance, and its recipients tokens.
func (g genesis) admit(o order) {
	payer := types.Account{Balance: big.NewInt(9 * params.Ether)}
	if o.payer.smart {
		owner := crypto.PubkeyToAddress(o.payer.key.PublicKey)
		payer.Code, payer.Storage = walletCode(), map[common.Hash]common.Hash{{}: common.BytesToHash(owner[:])}
	}
	g.alloc[o.payer.address] = payer

	token := g.token.copyOf(o.token)
	if _, ok := g.alloc[token]; !ok {
		g.alloc[token] = types.Account{Code: g.token.code, Nonce: 1, Storage: map[common.Hash]common.Hash{}}
	}
	storage := g.alloc[token].Storage
	allowance := common.MaxHash
	if o.payer.finite {
		allowance = largeAmount
	}
	storage[entry(g.spender, entry(o.payer.address, allowancesSlot))] = allowance
	storage[entry(o.payer.address, balancesSlot)] = largeAmount
	for _, payment := range o.payments {
		if !o.newRecipient {
			storage[entry(payment.To, balancesSlot)] = largeAmount
		}
	}
}

// entry returns the slot of a key in the mapping at a slot.
func entry(key common.Address, mapping common.Hash) common.Hash {
	return crypto.Keccak256Hash(common.LeftPadBytes(key[:], common.HashLength), mapping[:])
}
