package faults

import (
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/devnet"
	"github.com/transferrelay/transferrelay/test/fixtures"
)

func (w *world) deploy(bin string, arguments ...byte) common.Address {
	return w.Send(relay.NewKey(minterKey), relay.Call{Data: slices.Concat(common.FromHex(bin), arguments)}).ContractAddress
}

// An anonymous smart account gets the gas that its fee buys. This one's own check takes 400,000, and the token,
// which is behind a proxy and must fill a new slot, gets what is left.
func TestAMessageThatIsShortOfGasIsReportedAsThat(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{Chain: devnet.Config{Fork: devnet.Amsterdam}})
	minter, treasury := relay.NewKey(minterKey), relaytest.Address("treasury")
	w.Token = w.deploy(fixtures.ProxyTokenMetaData.Bin, fixtures.NewProxyToken().PackConstructor(w.deploy(fixtures.GuardedTokenMetaData.Bin))...)
	wallet := w.deploy(fixtures.CostlyWalletMetaData.Bin)
	for _, holder := range []common.Address{wallet, treasury} {
		w.Send(minter, relay.Call{To: &w.Token, Data: erc20.PackMint(holder, big.NewInt(1000*token))})
	}
	approval := erc20.PackApprove(w.Client.Domain().Relay, common.MaxHash.Big())
	w.Send(minter, relay.Call{To: &wallet, Data: fixtures.NewBareWallet().PackExecute(w.Token, approval)})
	message := func(nonce uint64, payments ...relay.Payment) *relay.Signed {
		m := w.Message(w.payer, nonce, payments...)
		m.From = wallet
		return &relay.Signed{Message: m, Signature: []byte{1}}
	}
	m := w.machine()
	m.Run(0, "submit", w.file(message(0, relaytest.Pay(treasury, 1)))) // so that no later nonce needs a new slot

	service := w.serve("--fee", "0.072", "--fee-recipient", treasury.Hex(), "--max-wait", "10ms") // a unit of the token buys one gas
	m.Env = append(m.Env, "TRANSFERRELAY_API_KEY=")
	submit := func(exitCode int, gas uint64) relay.Report {
		file := w.file(message(gas/10_000, relaytest.Pay(shop, 5), relaytest.Pay(treasury, gas)))
		return m.Run(exitCode, "submit", file, "--relayer", service.URL, "--json").Report()
	}
	for _, gas := range []uint64{380_000, 500_000, 530_000, 560_000} {
		requireReport(t, submit(1, gas), relay.Rejected, "out_of_gas")
	}
	submit(0, 1_000_000)
	require.EqualValues(t, 5, w.BalanceOf(shop))
}
