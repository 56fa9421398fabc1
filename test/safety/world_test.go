package safety

import (
	"context"
	"flag"
	"log"
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

// funds is what a payer is given of a fixture token.
const funds = 1_000_000

var (
	shop, cafe = relaytest.Address("shop"), relaytest.Address("cafe")
	pay        = relaytest.Pay
	erc20      = bindings.NewFaucetToken()
	unlimited  = *new(uint256.Int).SetAllOne()
)

// TestMain makes the property tests repeatable and quick. The same flags on the command line win.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": testenv.Size("3", "12"), "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

// world adds fixture contracts to a [relaytest.World].
type world struct {
	*relaytest.World
	t *testing.T
}

func newWorld(t *testing.T, config relaytest.Config) world { return world{relaytest.New(t, config), t} }

// eachVariant runs a test on every variant, or under -short on the default one.
func eachVariant(t *testing.T, test func(*testing.T, *relay.Variant)) {
	t.Parallel()
	for _, variant := range relay.Variants() {
		if variant == relay.Bitmap || !testing.Short() {
			t.Run(variant.String(), func(t *testing.T) {
				t.Parallel()
				test(t, variant)
			})
		}
	}
}

// eachWorld gives a test a chain of its own for every variant. The variants differ only in their
// nonces, so a quick run tries tokens and signers on the default one.
func eachWorld(t *testing.T, fork devnet.Fork, test func(*testing.T, world)) {
	eachVariant(t, func(t *testing.T, variant *relay.Variant) {
		if variant != relay.Bitmap {
			testenv.FullOnly(t, "repeats the default variant's test")
		}
		test(t, newWorld(t, relaytest.Config{Variant: variant, Chain: devnet.Config{Fork: fork}}))
	})
}

func creation(contract *bind.MetaData, arguments ...byte) []byte {
	return slices.Concat(common.FromHex(contract.Bin), arguments)
}

func (w world) deploy(code []byte) common.Address {
	return w.Send(w.Submitter, relay.Call{Data: code}).ContractAddress
}

func (w world) call(contract common.Address, data []byte) {
	w.Send(w.Submitter, relay.Call{To: &contract, Data: data})
}

// fund gives a payer tokens, and the relay an unlimited allowance on them.
func (w world) fund(token common.Address, payer *relay.Key) {
	w.call(token, erc20.PackMint(payer.Address(), big.NewInt(funds)))
	w.approve(token, payer, unlimited)
}

func (w world) approve(token common.Address, payer *relay.Key, amount uint256.Int) (transactions int) {
	calls, err := w.Client.Approve(w.t.Context(), token, payer.Address(), amount)
	require.NoError(w.t, err)
	for _, call := range calls {
		w.Send(payer, call)
	}
	return len(calls)
}

func (w world) fundsOf(token, account common.Address) relay.Funds {
	all, err := w.Client.Funds(w.t.Context(), token, []common.Address{account})
	require.NoError(w.t, err)
	return all[0]
}

func (w world) balance(token, account common.Address) uint64 {
	return new(w.fundsOf(token, account).Balance).Uint64()
}

// in signs a message in another token than the world's.
func (w world) in(token common.Address, payer *relay.Key, seq uint64, payments ...relay.Payment) *relay.Signed {
	message := w.Message(payer, seq, payments...)
	message.Token = token
	return w.Sign(payer, message)
}

func (w world) isSpent(message *relay.Signed) bool {
	spent, err := w.Client.Spent(w.t.Context(), []relay.Claim{message.Claim()}, nil)
	require.NoError(w.t, err)
	return spent[0]
}

// sendPlain executes a message by the plain ABI, or returns the reason that a user would see.
func (w world) sendPlain(message *relay.Signed) error {
	call, err := w.Client.Execute(message)
	require.NoError(w.t, err)
	_, err = w.Chain.Send(w.t.Context(), w.Submitter, call)
	return err
}

// sendPlanned does the same through [batch.Plan], between two messages of others that must execute.
func (w world) sendPlanned(message *relay.Signed) error {
	head, err := w.Chain.Client().BlockNumber(w.t.Context())
	require.NoError(w.t, err)
	before, after := w.Signed(w.Payers[1], head, pay(cafe, 1)), w.Signed(w.Payers[2], head, pay(cafe, 1))
	plan, _ := w.Execute(batch.Options{}, before, message, after)
	require.True(w.t, w.isSpent(before) && w.isSpent(after), "the other payers settle")
	return plan.Refused[message.ID()]
}

// paths lists the two ways to execute a message.
func (w world) paths() []func(*relay.Signed) error {
	return []func(*relay.Signed) error{w.sendPlain, w.sendPlanned}
}

// signHash signs any digest.
func signHash(t *testing.T, key *relay.Key, hash common.Hash) []byte {
	signature, err := key.SignTypedData(context.Background(), digest(hash))
	require.NoError(t, err)
	return signature
}

type digest common.Hash

func (d digest) ID() common.Hash          { return common.Hash(d) }
func (digest) TypedData() relay.TypedData { return relay.TypedData{} }
