// Package relaytest gives tests a local chain with a relay, a token and payers who have approved it.
package relaytest

import (
	"cmp"
	"crypto/ecdsa"
	"fmt"
	"maps"
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm/runtime"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// Balance is what each payer starts with, in the smallest units of a token of 6 decimals.
const Balance = 1_000_000 * 1e6

// Config describes a World. The zero value is a bitmap relay on Osaka, with three payers.
type Config struct {
	Chain   devnet.Config
	Variant *relay.Variant
	Others  []*relay.Variant // more relays, at their standard addresses, which the payers have approved too
	Payers  int
}

// World is a chain whose genesis holds a relay, the faucet token, and payers with ether, tokens and
// an unlimited allowance.
type World struct {
	t         testing.TB
	Chain     *devnet.Chain
	Client    *relay.Client
	Token     common.Address
	Payers    []*relay.Key
	Submitter *relay.Key // the chain's first account
}

// New starts a world that lasts until the test ends.
func New(t testing.TB, config Config) *World {
	t.Helper()
	w := &World{t: t, Token: Address("token"), Submitter: relay.NewKey(devnet.Accounts()[0].Key)}
	variant := cmp.Or(config.Variant, relay.Bitmap)
	_, relayAddress := relay.Deploy(variant.CreationCode())

	// The token's storage is OpenZeppelin's: balances, allowances, total supply, name, symbol.
	payers := cmp.Or(config.Payers, 3)
	storage := map[common.Hash]common.Hash{
		word(2): word(int64(payers) * Balance), word(3): shortString("Faucet Token"), word(4): shortString("FAUCET"),
	}
	alloc := types.GenesisAlloc{
		w.Token: {Code: DeployedCode(t, common.FromHex(bindings.FaucetTokenMetaData.Bin)), Nonce: 1, Storage: storage},
	}
	for i := range payers {
		payer := Key(fmt.Sprint("payer ", i))
		w.Payers = append(w.Payers, payer)
		alloc[payer.Address()] = types.Account{Balance: big.NewInt(9 * params.Ether)}
		storage[mappingSlot(payer.Address(), word(0))] = word(Balance)
	}
	for _, v := range append([]*relay.Variant{variant}, config.Others...) {
		_, address := relay.Deploy(v.CreationCode())
		alloc[address] = types.Account{Code: DeployedCode(t, v.CreationCode()), Nonce: 1}
		for _, payer := range w.Payers {
			storage[mappingSlot(address, mappingSlot(payer.Address(), word(1)))] = common.MaxHash
		}
	}
	maps.Copy(alloc, config.Chain.Alloc)
	config.Chain.Alloc = alloc

	var err error
	w.Chain, err = devnet.New(config.Chain)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, w.Chain.Close()) })
	w.Client, err = relay.NewClient(t.Context(), w.Chain.Client(), relayAddress)
	require.NoError(t, err)
	return w
}

// Key returns a key derived from a name.
func Key(name string) *relay.Key { return relay.NewKey(PrivateKey(name)) }

// PrivateKey returns [Key]'s secret. A World's payers are named "payer 0", "payer 1" and so on.
func PrivateKey(name string) *ecdsa.PrivateKey {
	return crypto.ToECDSAUnsafe(crypto.Keccak256([]byte(name)))
}

// Address returns an address made from names or numbers.
func Address(name ...any) common.Address {
	return common.BytesToAddress(crypto.Keccak256(fmt.Append(nil, name...)))
}

// Pay returns a payment.
func Pay(to common.Address, amount uint64) relay.Payment {
	return relay.Payment{To: to, Amount: *uint256.NewInt(amount)}
}

// Message returns a transfer, or with several payments a payout, that is valid for a day. Its nonce
// is number seq of the payer's own lane 0.
func (w *World) Message(payer *relay.Key, seq uint64, payments ...relay.Payment) relay.Message {
	message := relay.Message{
		Domain: w.Client.Domain(), From: payer.Address(), Token: w.Token, Payments: payments,
		ValidBefore: *uint256.NewInt(uint64(time.Now().Add(relay.DefaultLifetime).Unix())),
		Nonce:       w.Client.Variant().Nonce(payer.Address(), uint256.Int{}, seq),
	}
	if len(payments) > 1 {
		message.Kind = relay.Payout
	}
	return message
}

// Sign signs a message.
func (w *World) Sign(payer *relay.Key, message relay.Message) *relay.Signed {
	w.t.Helper()
	signed, err := relay.Sign(w.t.Context(), payer, message)
	require.NoError(w.t, err)
	return signed
}

// Signed signs [World.Message].
func (w *World) Signed(payer *relay.Key, seq uint64, payments ...relay.Payment) *relay.Signed {
	w.t.Helper()
	return w.Sign(payer, w.Message(payer, seq, payments...))
}

// Send mines a call that must succeed.
func (w *World) Send(from *relay.Key, call relay.Call) *types.Receipt {
	w.t.Helper()
	receipts, err := w.Chain.Send(w.t.Context(), from, call)
	require.NoError(w.t, err)
	return receipts[0]
}

// SendWithGas mines a call from the Submitter with a given gas limit, and returns its receipt
// whatever its status.
func (w *World) SendWithGas(call relay.Call, gas uint64) *types.Receipt {
	w.t.Helper()
	ctx, node := w.t.Context(), w.Chain.Client()
	nonce, err := node.PendingNonceAt(ctx, w.Submitter.Address())
	require.NoError(w.t, err)
	tx, err := w.Submitter.SignTx(ctx, types.NewTx(&types.DynamicFeeTx{
		Nonce: nonce, To: call.To, Data: call.Data, Gas: gas, GasFeeCap: big.NewInt(20 * params.GWei), GasTipCap: big.NewInt(params.GWei),
	}), new(big.Int).SetUint64(w.Chain.ChainID()))
	require.NoError(w.t, err)
	require.NoError(w.t, node.SendTransaction(ctx, tx))
	receipt, err := node.TransactionReceipt(ctx, tx.Hash())
	if err != nil { // the chain does not mine by itself
		_, err = w.Chain.Commit()
		require.NoError(w.t, err)
		receipt, err = node.TransactionReceipt(ctx, tx.Hash())
	}
	require.NoError(w.t, err)
	return receipt
}

// Execute plans messages and mines the transactions, each of which must execute all of its messages.
func (w *World) Execute(options batch.Options, messages ...*relay.Signed) (*batch.Result, []*types.Receipt) {
	w.t.Helper()
	options.Submitter = w.Submitter.Address()
	plan, err := batch.Plan(w.t.Context(), w.Client, messages, options)
	require.NoError(w.t, err)
	var receipts []*types.Receipt
	for _, tx := range plan.Transactions {
		receipt := w.SendWithGas(tx.Call, tx.Gas)
		require.Len(w.t, w.Client.Outcome(receipt).Executed, len(tx.Messages), "failures: %v", w.Client.Outcome(receipt).Failed)
		receipts = append(receipts, receipt)
	}
	return plan, receipts
}

// BalanceOf returns an account's balance of the token.
func (w *World) BalanceOf(account common.Address) uint64 {
	w.t.Helper()
	funds, err := w.Client.Funds(w.t.Context(), w.Token, []common.Address{account})
	require.NoError(w.t, err)
	return funds[0].Balance.Uint64()
}

// DeployedCode runs creation code and returns the runtime code, for a genesis block.
func DeployedCode(t testing.TB, creation []byte) []byte {
	code, _, _, err := runtime.Create(creation, nil)
	require.NoError(t, err)
	return code
}

func word(value int64) common.Hash { return common.BigToHash(big.NewInt(value)) }

// mappingSlot returns the storage slot of a key in a Solidity mapping, given the slot of the mapping.
func mappingSlot(key common.Address, mapping common.Hash) common.Hash {
	return crypto.Keccak256Hash(common.LeftPadBytes(key[:], 32), mapping[:])
}

// shortString encodes a string of under 32 bytes as Solidity stores it in one slot.
func shortString(text string) (slot common.Hash) {
	slot[31] = byte(2 * copy(slot[:], text))
	return slot
}
