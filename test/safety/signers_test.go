package safety

import (
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

// The values of ScriptedWallet.Answer.
const (
	yes uint8 = iota
	yesAtLength
	no
	nothing
	fourBytes
	revertsWithYes
	burnsGas
	writesState
	yesToDirectCalls
	yesInSimulations
)

func scriptedWallet(answer uint8) []byte {
	return creation(&fixtures.ScriptedWalletMetaData, fixtures.NewScriptedWallet().PackConstructor(answer)...)
}

func ownedWallet(owners ...common.Address) []byte {
	return creation(&fixtures.OwnedWalletMetaData, fixtures.NewOwnedWallet().PackConstructor(owners)...)
}

func wrappingWallet(owner common.Address) []byte {
	return creation(&fixtures.WrappingWalletMetaData, fixtures.NewWrappingWallet().PackConstructor(owner)...)
}

// wallet deploys a smart account that has funds in the world's token, and has approved the relay.
func (w world) wallet(code []byte) common.Address {
	wallet := w.deploy(code)
	w.call(w.Token, erc20.PackMint(wallet, big.NewInt(funds)))
	w.call(wallet, fixtures.NewBareWallet().PackExecute(w.Token, erc20.PackApprove(w.Client.Domain().Relay, unlimited.ToBig())))
	return wallet
}

// unsigned returns a transfer of 5 to the shop from any account.
func (w world) unsigned(from common.Address, seq uint64) *relay.Signed {
	message := w.Message(w.Payers[0], seq, pay(shop, 5))
	message.From, message.Nonce = from, w.Client.Variant().Nonce(from, uint256.Int{}, seq)
	return &relay.Signed{Message: message}
}

// requireVerdict checks that the library and both paths of the contract judge an account's signatures alike.
func (w world) requireVerdict(want error, from common.Address, firstSeq uint64, sign func(id common.Hash) []byte) {
	w.t.Helper()
	for i, send := range w.paths() {
		message := w.unsigned(from, firstSeq+uint64(i))
		message.Signature = sign(message.ID())
		require.ErrorIs(w.t, w.Client.Verify(w.t.Context(), message), want, "library")
		require.ErrorIs(w.t, send(message), want, "path %d", i)
		require.Equal(w.t, want == nil, w.isSpent(message))
	}
}

func (w world) by(keys ...*relay.Key) func(common.Hash) []byte {
	return func(id common.Hash) (signatures []byte) {
		for _, key := range keys {
			signatures = append(signatures, signHash(w.t, key, id)...)
		}
		return signatures
	}
}

func TestTheLibraryAndTheContractJudgeWalletsAlike(t *testing.T) {
	eachWorld(t, devnet.Osaka, func(_ *testing.T, w world) {
		for _, answer := range []uint8{yes, yesAtLength} {
			w.requireVerdict(nil, w.wallet(scriptedWallet(answer)), 0, w.by())
		}
		for _, answer := range []uint8{no, nothing, fourBytes, revertsWithYes, burnsGas, writesState, yesToDirectCalls} {
			w.requireVerdict(relay.ErrBadSignature, w.wallet(scriptedWallet(answer)), 0, w.by())
		}
		w.requireVerdict(relay.ErrBadSignature, w.wallet(creation(&fixtures.BareWalletMetaData)), 0, w.by(w.Submitter))

		one, two := w.Payers[0], w.Payers[1]
		multisig := w.wallet(ownedWallet(one.Address(), two.Address()))
		w.requireVerdict(relay.ErrBadSignature, multisig, 0, w.by(one))
		w.requireVerdict(nil, multisig, 0, w.by(one, two))

		// The library must leave the bytes of a wallet's signature alone, though they look like a key's.
		w.requireVerdict(nil, w.wallet(ownedWallet(one.Address())), 0, w.by(one))
	})
}

func TestASignatureForOneAccountOfAnOwnerIsNoneForAnother(t *testing.T) {
	eachWorld(t, devnet.Osaka, func(t *testing.T, w world) {
		owner := w.Payers[0]
		first, second := w.wallet(ownedWallet(owner.Address())), w.wallet(ownedWallet(owner.Address()))
		message := w.unsigned(first, 0)
		message.Signature = signHash(t, owner, message.ID())
		require.NoError(t, w.Client.Verify(t.Context(), message))
		for _, other := range []common.Address{second, owner.Address()} {
			w.requireVerdict(relay.ErrBadSignature, other, 0, func(common.Hash) []byte { return message.Signature })
		}
	})
}

func TestAnEIP7702AccountSignsWithItsKeyWhateverItsDelegate(t *testing.T) {
	eachWorld(t, devnet.Osaka, func(t *testing.T, w world) {
		private := crypto.ToECDSAUnsafe(crypto.Keccak256([]byte("delegator")))
		account, guardian := relay.NewKey(private), relaytest.Key("guardian")
		delegate := func(code []byte) {
			nonce, err := w.Chain.Client().NonceAt(t.Context(), account.Address(), nil)
			require.NoError(t, err)
			authorization, err := types.SignSetCode(private, types.SetCodeAuthorization{Address: w.deploy(code), Nonce: nonce})
			require.NoError(t, err)
			w.authorize(authorization)
			designator, err := w.Chain.Client().CodeAt(t.Context(), account.Address(), nil)
			require.NoError(t, err)
			require.Equal(t, types.AddressToDelegation(authorization.Address), designator)
		}

		delegate(creation(&fixtures.BareWalletMetaData))
		w.call(w.Token, erc20.PackMint(account.Address(), big.NewInt(funds)))
		w.call(account.Address(), fixtures.NewBareWallet().PackExecute(w.Token, erc20.PackApprove(w.Client.Domain().Relay, unlimited.ToBig())))
		w.requireVerdict(nil, account.Address(), 0, w.by(account))

		delegate(wrappingWallet(guardian.Address()))
		w.requireVerdict(nil, account.Address(), 2, w.by(account))
		w.requireVerdict(relay.ErrBadSignature, account.Address(), 4, w.by(guardian))
		w.requireVerdict(nil, account.Address(), 4, func(id common.Hash) []byte {
			return signHash(t, guardian, crypto.Keccak256Hash(account.Address().Bytes(), id[:]))
		})
	})
}

// authorize mines an EIP-7702 authorization, at the submitter's expense.
func (w world) authorize(authorization types.SetCodeAuthorization) {
	ctx, node := w.t.Context(), w.Chain.Client()
	nonce, err := node.PendingNonceAt(ctx, w.Submitter.Address())
	require.NoError(w.t, err)
	tx, err := w.Submitter.SignTx(ctx, types.NewTx(&types.SetCodeTx{
		ChainID: uint256.NewInt(w.Chain.ChainID()), Nonce: nonce, To: cafe, AuthList: []types.SetCodeAuthorization{authorization},
		Gas: 100_000, GasFeeCap: uint256.NewInt(20 * params.GWei), GasTipCap: uint256.NewInt(params.GWei),
	}), new(big.Int).SetUint64(w.Chain.ChainID()))
	require.NoError(w.t, err)
	require.NoError(w.t, node.SendTransaction(ctx, tx))
}

func TestWalletsThatBehaveOnlyInSimulationsSinkNobodyElse(t *testing.T) {
	eachWorld(t, devnet.Osaka, func(t *testing.T, w world) {
		var messages []*relay.Signed
		for range 4 {
			message := w.unsigned(w.wallet(scriptedWallet(yesInSimulations)), 0)
			require.NoError(t, w.Client.Verify(t.Context(), message))
			messages = append(messages, message)
		}
		honest := w.Signed(w.Payers[0], 0, pay(shop, 7))
		tx := w.plan(slices.Concat(messages, []*relay.Signed{honest})...)

		outcome := w.Client.Outcome(w.SendWithGas(tx.Call, tx.Gas))
		require.Len(t, outcome.Failed, len(messages))
		require.Equal(t, []common.Hash{honest.ID()}, outcome.Executed)
	})
}
