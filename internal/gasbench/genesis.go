package gasbench

import (
	"crypto/ecdsa"
	"fmt"
	"math/big"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/core/vm/runtime"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/relay/storagegas"
)

// defaultChainID is the chain id for which Permit2's published bytecode has a cached domain separator.
const defaultChainID = 31337

// The slots of OpenZeppelin's ERC-20.
var balancesSlot, allowancesSlot = common.Hash{}, common.Hash{31: 1}

// largeAmount is every balance, and every allowance that is not unlimited.
var largeAmount = common.Hash{19: 1}

// contract is code for a genesis block.
type contract struct {
	address common.Address
	code    []byte
	storage map[common.Hash]common.Hash // what its constructor wrote
}

// chainConfig returns the fork rules for running code in a bare EVM, outside any chain.
func chainConfig(chainID uint64) *params.ChainConfig {
	config := *params.MergedTestChainConfig
	config.ChainID = new(big.Int).SetUint64(chainID)
	return &config
}

// deploy runs creation code, and also returns the EVM that holds the contract. The address depends on the name
// alone, so that a change to a contract changes no signature.
func deploy(name string, creation []byte) (contract, *runtime.Config, error) {
	var tracer storagegas.Tracer
	evm := &runtime.Config{
		ChainConfig: chainConfig(defaultChainID), Origin: addressOf(name), GasLimit: params.MaxTxGas, EVMConfig: vm.Config{Tracer: tracer.Hooks()},
	}
	code, address, _, err := runtime.Create(creation, evm)
	if err != nil {
		return contract{}, nil, fmt.Errorf("deploying %s: %w", name, err)
	}
	deployed := contract{address, code, map[common.Hash]common.Hash{}}
	for _, access := range tracer.Take() {
		deployed.storage[access.Slot] = evm.State.GetState(address, access.Slot)
	}
	return deployed, evm, nil
}

func construct(name string, creation []byte) (contract, error) {
	deployed, _, err := deploy(name, creation)
	return deployed, err
}

// mustConstruct is construct for the project's own bytecode, which always deploys.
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

// token is what the workloads pay in.
type token struct {
	contract
	chainID uint64
	// authorizationDomain is the EIP-712 domain separator of a token with EIP-3009, and otherwise zero.
	authorizationDomain common.Hash
	// remote is where a real token's code and state come from. It is nil for a built-in one.
	remote *remoteState
	// extraDecimals is how many more than 6 a real token has.
	extraDecimals uint64
}

// scale converts an amount with 6 decimals to this token's decimals.
func (t token) scale(amount uint256.Int) uint256.Int {
	factor := new(uint256.Int).Exp(uint256.NewInt(10), uint256.NewInt(t.extraDecimals))
	return *factor.Mul(factor, &amount)
}

func (t token) hasEIP3009() bool { return t.authorizationDomain != common.Hash{} }

func plainToken() token {
	return token{contract: mustConstruct("token", common.FromHex(bindings.PlainTokenMetaData.Bin)), chainID: defaultChainID}
}

var walletCode = sync.OnceValue(func() []byte {
	return mustConstruct("wallet", common.FromHex(bindings.KeyWalletMetaData.Bin)).code
})

// copyAddress returns the address of the nth copy of the token, for workloads that pay in several tokens. Copy 0 is the
// token itself.
func (t token) copyAddress(n int) common.Address {
	if n == 0 {
		return t.address
	}
	return addressOf("token", n)
}

// account is a payer or the submitter.
type account struct {
	address         common.Address // the key's, unless it is a smart account
	key             *ecdsa.PrivateKey
	smart           bool // it is a contract wallet that the key owns
	finiteAllowance bool // otherwise its allowance is unlimited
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

// genesis is a chain's initial state.
type genesis struct {
	alloc      types.GenesisAlloc
	owners     map[common.Address]Owner
	remoteSize int // the size of the real token's snapshot, for [remoteState.grownSince]
}

// newGenesis returns a state in which the contender can pay the orders.
func newGenesis(t token, c contender, orders []order) (g genesis, err error) {
	g = genesis{alloc: types.GenesisAlloc{}, owners: map[common.Address]Owner{}}
	if t.remote == nil {
		for _, o := range orders {
			g.giveTokens(t, o, c.spender)
		}
	} else {
		for _, deployed := range c.contracts {
			t.remote.markLocal(deployed.address)
		}
		if g.alloc, g.remoteSize, err = t.copiedState(orders, c.spender); err != nil {
			return g, err
		}
	}
	for address := range g.alloc {
		g.owners[address] = TokenStorage
	}
	if c.holdsNonces {
		g.owners[c.spender] = NonceStorage
	}
	for _, deployed := range c.contracts {
		g.alloc[deployed.address] = types.Account{Code: deployed.code, Storage: deployed.storage, Nonce: 1}
	}
	for _, o := range orders {
		g.alloc[o.payer.address] = o.payer.inGenesis()
	}
	return g, nil
}

// inGenesis returns the payer's genesis account: some ether and, for a smart account, the wallet's code and owner.
func (a account) inGenesis() types.Account {
	payer := types.Account{Balance: big.NewInt(9 * params.Ether)}
	if a.smart {
		owner := crypto.PubkeyToAddress(a.key.PublicKey)
		payer.Code = walletCode()
		payer.Storage = map[common.Hash]common.Hash{{}: common.BytesToHash(owner[:])}
	}
	return payer
}

// giveTokens gives an order's payer a balance and an allowance in a built-in token, and its recipients balances.
func (g genesis) giveTokens(t token, o order, spender common.Address) {
	address := t.copyAddress(o.token)
	if _, ok := g.alloc[address]; !ok {
		g.alloc[address] = types.Account{Code: t.code, Nonce: 1, Storage: map[common.Hash]common.Hash{}}
	}
	storage := g.alloc[address].Storage
	allowance := common.MaxHash
	if o.payer.finiteAllowance {
		allowance = largeAmount
	}
	storage[mappingSlot(spender, mappingSlot(o.payer.address, allowancesSlot))] = allowance
	storage[mappingSlot(o.payer.address, balancesSlot)] = largeAmount
	for _, payment := range o.payments {
		if !o.newRecipient {
			storage[mappingSlot(payment.To, balancesSlot)] = largeAmount
		}
	}
}

// mappingSlot returns the storage slot of a key in a Solidity mapping, given the slot of the mapping.
func mappingSlot(key common.Address, mapping common.Hash) common.Hash {
	return crypto.Keccak256Hash(common.LeftPadBytes(key[:], common.HashLength), mapping[:])
}
