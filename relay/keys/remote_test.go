package keys_test

import (
	"encoding/json"
	"math/big"
	"net/http/httptest"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/holiman/uint256"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/relay/keys"
)

const wrongSignature = "the signature is not this account's, over what was asked"

var (
	chainID = big.NewInt(31337)
	someone = common.Address{1}
)

func message(kind relay.Kind) *relay.Message {
	return &relay.Message{
		Domain: relay.Domain{ChainID: chainID.Uint64(), Relay: common.Address{2}},
		Kind:   kind, From: account.Address, Token: common.Address{3},
		Payments:    []relay.Payment{{To: someone, Amount: *new(uint256.Int).SetAllOne()}},
		ValidBefore: *uint256.NewInt(1_900_000_000),
	}
}

func legacyTx(nonce uint64) *types.Transaction {
	return types.NewTx(&types.LegacyTx{Nonce: nonce, To: &someone, Gas: 50_000, GasPrice: big.NewInt(2e9), Data: []byte{1}})
}

func TestRemoteSignsAsTheLocalKeyDoes(t *testing.T) {
	url, local := testenv.Anvil(t), relay.NewKey(account.Key)
	remote, err := keys.DialRemote(t.Context(), url, account.Address)
	require.NoError(t, err)

	for _, kind := range []relay.Kind{relay.Transfer, relay.Payout} {
		want, err := local.SignTypedData(t.Context(), message(kind))
		require.NoError(t, err)
		got, err := remote.SignTypedData(t.Context(), message(kind))
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
	creation := &types.DynamicFeeTx{ChainID: chainID, Gas: 90_000, GasFeeCap: big.NewInt(3e9), GasTipCap: big.NewInt(1), Data: []byte{0}}
	for _, tx := range []*types.Transaction{legacyTx(7), types.NewTx(creation)} {
		want, err := local.SignTx(t.Context(), tx, chainID)
		require.NoError(t, err)
		got, err := remote.SignTx(t.Context(), tx, chainID)
		require.NoError(t, err)
		require.Equal(t, want.Hash(), got.Hash())
	}

	_, err = keys.DialRemote(t.Context(), url, someone)
	require.ErrorContains(t, err, "does not hold the key of "+someone.Hex())
	_, err = keys.DialRemote(t.Context(), url, common.Address{})
	require.ErrorContains(t, err, "holds 10 accounts")
}

// cannedSigner gives set answers. It has no eth_signTypedData_v4, and wraps transactions as go-ethereum does.
type cannedSigner struct{ answers chan hexutil.Bytes }

func (cannedSigner) Accounts() []common.Address { return []common.Address{account.Address} }

func (s cannedSigner) SignTypedData(common.Address, json.RawMessage) hexutil.Bytes {
	return <-s.answers
}

func (s cannedSigner) SignTransaction(json.RawMessage) map[string]any {
	return map[string]any{"raw": <-s.answers}
}

func TestRemoteAnswersAreChecked(t *testing.T) {
	service, answers := rpc.NewServer(), make(chan hexutil.Bytes, 1)
	require.NoError(t, service.RegisterName("eth", cannedSigner{answers}))
	server := httptest.NewServer(service)
	defer server.Close()
	remote, err := keys.DialRemote(t.Context(), server.URL, common.Address{})
	require.NoError(t, err)
	other := devnet.Accounts()[2]
	scheme := types.LatestSignerForChainID(chainID)

	signTx := func(answer *types.Transaction, err error) error {
		require.NoError(t, err)
		raw, err := answer.MarshalBinary()
		require.NoError(t, err)
		answers <- raw
		_, err = remote.SignTx(t.Context(), legacyTx(7), chainID)
		return err
	}
	require.NoError(t, signTx(types.SignTx(legacyTx(7), scheme, account.Key)))
	require.ErrorContains(t, signTx(types.SignTx(legacyTx(8), scheme, account.Key)), wrongSignature)
	require.ErrorContains(t, signTx(types.SignTx(legacyTx(7), scheme, other.Key)), wrongSignature)
	require.ErrorContains(t, signTx(types.SignTx(legacyTx(7), types.NewEIP155Signer(common.Big1), account.Key)), wrongSignature)
	require.ErrorContains(t, signTx(types.SignTx(legacyTx(7), types.HomesteadSigner{}, account.Key)), wrongSignature)

	signData := func(answer []byte, err error) error {
		require.NoError(t, err)
		answers <- answer
		_, err = remote.SignTypedData(t.Context(), message(relay.Transfer))
		return err
	}
	local := relay.NewKey(account.Key)
	require.NoError(t, signData(local.SignTypedData(t.Context(), message(relay.Transfer))))
	require.ErrorContains(t, signData(local.SignTypedData(t.Context(), message(relay.Payout))), wrongSignature)
	require.ErrorContains(t, signData([]byte{1, 2, 3}, nil), wrongSignature)
}
