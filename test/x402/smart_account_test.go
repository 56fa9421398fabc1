package x402_test

import (
	"crypto/ecdsa"
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/samber/lo"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/bindings"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/x402"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

var walletABI = fixtures.NewOwnedWallet()

// deployWallet returns a smart account that holds the faucet token, and has approved the relay for a token.
func deployWallet(w *relaytest.World, token common.Address, code string, arguments ...byte) common.Address {
	erc20, wallet := bindings.NewFaucetToken(), w.Send(w.Payers[0], relay.Call{Data: append(common.FromHex(code), arguments...)}).ContractAddress
	w.Send(w.Payers[0], relay.Call{To: &w.Token, Data: erc20.PackMint(wallet, big.NewInt(1e9))})
	w.Send(w.Payers[0], relay.Call{To: &wallet, Data: walletABI.PackExecute(token, erc20.PackApprove(w.Client.Domain().Relay, abi.MaxUint256))})
	return wallet
}

// walletTab returns a function for the totals of one of a smart account's tabs.
func (s *shop) walletTab(wallet common.Address, seq uint64, credit int) func(count int, owners ...*ecdsa.PrivateKey) *x402.Request {
	b := s.tab(0, seq, credit)
	return func(count int, owners ...*ecdsa.PrivateKey) *x402.Request {
		m := &relay.Signed{Message: b.signed(count).Message}
		lane, _ := s.Client.Variant().Position(m.Nonce)
		m.From, m.Nonce = wallet, s.Client.Variant().Nonce(wallet, lane, seq)
		for _, owner := range owners {
			signature := lo.Must(crypto.Sign(m.ID().Bytes(), owner))
			m.Signature = append(m.Signature, append(signature[:64], signature[64]+27)...)
		}
		return tabRequest(m, b.credit)
	}
}

func TestASmartAccountRunsATab(t *testing.T) {
	s, keys := newShop(t, relaytest.Config{Variant: relay.Shared}), payerKeys(3)
	owners, heir := keys[:2], keys[2]
	wallet := deployWallet(s.World, s.Token, fixtures.OwnedWalletMetaData.Bin, walletABI.PackConstructor(addressesOf(owners))...)
	total := s.walletTab(wallet, 0, 10)
	require.Equal(t, []string{onCredit, "bad_signature", onCredit, duplicate, inBlock, "bad_signature"}, s.settle(
		total(2, owners...), total(1, heir), total(1, owners...), total(2, owners...),
		s.walletTab(wallet, 1, 0)(1, owners...), s.walletTab(relaytest.Address("not deployed"), 0, 10)(1, heir),
	))

	// A request fails, and its total comes again from a new owner. Only that signature can collect the tab.
	require.Empty(t, s.reserve("a", total(3, owners...)))
	require.NoError(t, s.Release(t.Context(), reservedAs("a", total(3, owners...))))
	s.Send(s.Payers[0], relay.Call{To: &wallet, Data: walletABI.PackSetOwners(addressesOf(keys[2:]))})
	require.Equal(t, []string{"bad_signature", onCredit}, s.settle(total(3, owners...), total(3, heir)))
	s.pass(tabTime)
	s.awaitEarned(4)
}

func TestASmartAccountGetsCreditOnlyIfItsTabCanBeSent(t *testing.T) {
	s, owner := newShop(t, automatic), relaytest.PrivateKey("owner")
	passkey := s.walletTab(deployWallet(s.World, s.Token, fixtures.CostlyWalletMetaData.Bin), 0, 10)
	glutton := s.walletTab(deployWallet(s.World, s.Token, fixtures.VeryCostlyWalletMetaData.Bin), 0, 10)
	require.Equal(t, []string{onCredit, onCredit, "out_of_gas"}, s.settle(passkey(1, owner), passkey(2, owner), glutton(1, owner)))
	s.pass(tabTime)
	s.awaitEarned(2)
}
