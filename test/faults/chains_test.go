package faults

import (
	"context"
	"encoding/json"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/chain"
	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
)

// onChain returns a world behind the named profile.
func onChain(t *testing.T, name string) *world {
	t.Helper()
	t.Parallel()
	w, chains := newWorld(t, relaytest.Config{}), faultproxy.Chains()
	w.proxy.Use(chains[slices.IndexFunc(chains, func(p faultproxy.Profile) bool { return p.Name == name })])
	return w
}

// mined returns the transactions since a block, as the EVM ran them, and how many of them reverted.
func (w *world) mined(since uint64) (all []*types.Transaction, reverted int) {
	w.t.Helper()
	for number := since + 1; number <= w.head(); number++ {
		block, err := w.Chain.Client().BlockByNumber(w.t.Context(), new(big.Int).SetUint64(number))
		require.NoError(w.t, err)
		for _, tx := range block.Transactions() {
			receipt, err := chain.Receipt(w.t.Context(), w.Chain.Client().Client(), tx.Hash())
			require.NoError(w.t, err)
			all, reverted = append(all, tx), reverted+1-int(receipt.Status)
		}
	}
	return all, reverted
}

// succeeded is mined, where none may have reverted.
func (w *world) succeeded(since uint64) []*types.Transaction {
	w.t.Helper()
	all, reverted := w.mined(since)
	require.Zero(w.t, reverted, "reverted transactions")
	return all
}

// fee returns what the proxy's receipt says that a transaction paid.
func (w *world) fee(hash common.Hash) *big.Int {
	w.t.Helper()
	node, err := rpc.Dial(w.proxy.URL)
	require.NoError(w.t, err)
	defer node.Close()
	_, fee, err := chain.ReceiptAndFee(w.t.Context(), node, hash)
	require.NoError(w.t, err)
	return fee
}

// stream returns a file of payments of 1 to the shop, each of which takes about 66 bytes in a batch.
func (w *world) stream(first, count uint64) string {
	var messages []*relay.Signed
	for nonce := first; nonce < first+count; nonce++ {
		messages = append(messages, w.transfer(nonce, 1))
	}
	return w.file(messages...)
}

const broadcast = "eth_sendRawTransaction"

func TestEveryCommandSendsOnEveryChain(t *testing.T) {
	t.Parallel()
	for _, profile := range faultproxy.Chains() {
		t.Run(profile.Name, func(t *testing.T) {
			if !slices.Contains([]string{"arbitrum-dear", "base", "celo"}, profile.Name) {
				testenv.FullOnly(t, "repeats the commands on another chain")
			}
			w := onChain(t, profile.Name)
			m, start, tokenFlag := w.machine(), w.head(), "--token="+w.Token.Hex()
			m.Run(0, "deploy", "--faucet-token", "--yes")
			m.Run(0, "mint", tokenFlag, "--amount", "1000")
			m.Run(0, "approve", tokenFlag, "--amount", "max")
			m.Run(0, "cancel", w.file(w.transfer(9, 1)), "--yes")
			m.Run(0, "submit", w.file(w.transfer(1, 10)))
			require.EqualValues(t, 10, w.BalanceOf(shop))

			// Another machine must find the run in its transaction's calldata.
			for _, m := range []*servetest.Machine{m, w.machine()} {
				m.Run(0, "pay", m.Write("march.csv", payroll(0, 120)), tokenFlag, "--id", "march", "--yes")
			}
			w.requirePaid(0, 120, token)
			t.Log(len(w.succeeded(start)), "transactions of", w.proxy.Counts()[broadcast], "broadcasts")
		})
	}
}

func TestBatchesShrinkToWhatTheNodeTakesAndStaySo(t *testing.T) {
	t.Parallel()
	for name, voided := range map[string]int{"arbitrum": 1, "scroll": 1, "linea": 3, "polygon": 1} {
		t.Run(name, func(t *testing.T) {
			testenv.FullOnly(t, "fills transactions as large as a real network's")
			w := onChain(t, name).funded()
			m, start := w.machine(), w.head()
			m.Run(0, "submit", w.stream(0, 1900))
			empty := slices.DeleteFunc(w.succeeded(start), func(tx *types.Transaction) bool { return len(tx.Data()) > 0 })
			require.Len(t, empty, voided)
			t.Log(len(w.succeeded(start)), "transactions of", w.proxy.Counts()[broadcast], "broadcasts")

			start = w.head()
			w.proxy.ResetCounts()
			m.Run(0, "submit", w.stream(1900, 1900))
			require.Len(t, w.succeeded(start), w.proxy.Counts()[broadcast], "nothing is refused the second time")
			require.EqualValues(t, 3800, w.BalanceOf(shop))
		})
	}
}

func TestAMessageThatAloneIsOverTheNodesLimitWaitsAlone(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	w.proxy.Set(faultproxy.Faults{Refuse: func(tx *types.Transaction) bool { return tx.Size() > 2200 }})
	m := w.machine()
	run := m.Run(1, "pay", m.Write("march.csv", payroll(0, 150)), "--token", w.Token.Hex(), "--id", "march", "--yes", "--max-fee", "8")
	require.Contains(t, run.Stdout()+run.Stderr(), "the message alone is too large for the node")
	w.requirePaid(0, 100, 0)
	w.requirePaid(100, 150, token)

	w.proxy.ResetCounts()
	m.Run(0, "submit", w.file(w.transfer(1, 1)))
	require.Equal(t, 1, w.proxy.Counts()[broadcast])

	deploy := m.Start("deploy", "--faucet-token", "--yes", "--max-fee", "8")
	servetest.Eventually(t, func(c *assert.CollectT) {
		require.Contains(c, deploy.Stderr(), "Waiting: the node refuses the transaction")
	})
	require.NotContains(t, deploy.Stderr(), "to be in a block")
	if testenv.Full() {
		require.Equal(t, 1, deploy.Wait())
		require.Regexp(t, `Nothing was sent. It has \d+ bytes and \d+ gas, and was refused at tips of up to 7`, deploy.Stderr())
	}
	require.NotContains(t, deploy.Stderr(), "level=")
}

func TestARaisedPriceIsToldAndPreviewed(t *testing.T) {
	w := onChain(t, "polygon").funded()
	m := w.machine()
	pay := func(id string, rows int, flags ...string) string {
		run := m.Run(0, append([]string{"pay", m.Write(id+".csv", payroll(0, rows)), "--token", w.Token.Hex(), "--id", id, "--yes"}, flags...)...)
		return run.Stdout() + run.Stderr()
	}
	require.Regexp(t, `at 7[01][.\d]* gwei`, pay("march", 2, "--dry-run", "--tip", "70"))
	require.Regexp(t, `refused a lower tip, so gas now costs 3[23][.\d]* gwei: about 0.00\d+ ETH`, pay("march", 2))
	require.Regexp(t, `at 3[23][.\d]* gwei`, pay("april", 3, "--dry-run"))
	deployed := m.Run(0, "deploy", "--faucet-token", "--yes").Stderr()
	require.Regexp(t, `Cost +about 0.0[2-9]\d* ETH`, deployed)
	require.NotContains(t, deployed, "refused")
}

func TestATipIsFoundRememberedAndBounded(t *testing.T) {
	w := onChain(t, "polygon").funded()
	m, start := w.machine(), w.head()
	submit := func(nonce uint64, flags ...string) (broadcasts int) {
		w.proxy.ResetCounts()
		m.Run(0, append([]string{"submit", w.file(w.transfer(nonce, 1))}, flags...)...)
		return w.proxy.Counts()[broadcast]
	}
	require.Equal(t, 1, submit(1, "--tip", "26"))
	submit(2, "--max-fee", "100")
	require.Equal(t, 1, submit(3))
	var tips []uint64
	for _, tx := range w.succeeded(start) {
		tips = append(tips, tx.GasTipCap().Uint64()/params.GWei)
	}
	require.Equal(t, []uint64{26, 32, 32}, tips)

	// Single transactions use the journal's tip, and one that finds a tip leaves it for the others.
	other := w.machine()
	for i, m := range []*servetest.Machine{other, other, m} {
		w.proxy.ResetCounts()
		m.Run(0, "mint", "--token", w.Token.Hex())
		require.Equal(t, i > 0, w.proxy.Counts()[broadcast] == 1)
	}
	m = other
	require.Equal(t, 1, submit(4))

	require.Contains(t, m.Run(2, "submit", "-", "--tip", "501").Stderr(), "--tip: 501 gwei is more than --max-fee")
	require.Contains(t, m.Run(1, "mint", "--token", w.Token.Hex(), "--node-fee-cap", "0.00001").Stderr(), "the node's fee cap of 0.00001 ETH")
}

func TestALoneTransferHasATightLimit(t *testing.T) {
	w := onChain(t, "monad").funded()
	m := w.machine()
	for nonce, most := range []uint64{140, 120} { // the first shows that the chain charges the limit
		start := w.head()
		m.Run(0, "submit", w.file(w.transfer(uint64(nonce), 1)))
		tx := w.succeeded(start)[0]
		receipt, err := w.Chain.Client().TransactionReceipt(t.Context(), tx.Hash())
		require.NoError(t, err)
		t.Log("a limit of", tx.Gas(), "for", receipt.GasUsed)
		require.LessOrEqual(t, 100*tx.Gas()/receipt.GasUsed, most)
	}
}

func TestAPreviewCountsAllThatARollupCharges(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"op-stack", "arbitrum-dear"} {
		t.Run(name, func(t *testing.T) {
			w := onChain(t, name).funded()
			m := w.machine()
			var rows strings.Builder
			for i := range 100 {
				rows.WriteString(relaytest.Address("employee", i).Hex() + ",1.25\n")
			}
			pay := []string{"pay", m.Write("march.csv", rows.String()), "--token", w.Token.Hex(), "--id", "march", "--yes", "--json"}
			var preview struct {
				GasCostWei int64 `json:",string"`
			}
			require.NoError(t, json.Unmarshal([]byte(m.Run(0, append(pay, "--dry-run")...).Stdout()), &preview))
			var paid struct{ TxHash common.Hash }
			require.NoError(t, json.NewDecoder(strings.NewReader(m.Run(0, pay...).Stdout())).Decode(&paid))
			t.Log("quoted", preview.GasCostWei, "and paid", w.fee(paid.TxHash))
			require.InEpsilon(t, w.fee(paid.TxHash).Int64(), preview.GasCostWei, 0.2)
			listed := preview
			require.NoError(t, json.Unmarshal([]byte(m.Run(0, "history", "--json").Stdout()), &listed))
			require.InDelta(t, w.fee(paid.TxHash).Int64(), listed.GasCostWei, 100, "each row's share is rounded down")
		})
	}
}

// The node's estimates leave out the gas for L1 data until each message has been in three batches: one, two and four.
func TestABatchThatRevertsDoesNotCountAgainstItsMessages(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	dear := faultproxy.Arbitrum(55)
	w.proxy.Use(faultproxy.Profile{Wrap: func(next faultproxy.Handler) faultproxy.Handler {
		return func(ctx context.Context, c faultproxy.Call) (json.RawMessage, error) {
			if c.Method == "eth_estimateGas" && w.proxy.Counts()[broadcast] < 7 {
				return next(ctx, c)
			}
			return dear.Wrap(next)(ctx, c)
		}
	}})
	start := w.head()
	w.machine().Run(0, "submit", w.stream(0, 240))
	_, reverted := w.mined(start)
	require.Equal(t, 7, reverted)
	require.EqualValues(t, 240, w.BalanceOf(shop))
}
