package faults

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/testenv"
	"github.com/transferrelay/transferrelay/relay"
)

// intercept returns a profile that keeps nothing between calls.
func intercept(handle func(context.Context, faultproxy.Call, faultproxy.Handler) (json.RawMessage, error)) faultproxy.Profile {
	return faultproxy.Profile{Wrap: func(next faultproxy.Handler) faultproxy.Handler {
		return func(ctx context.Context, c faultproxy.Call) (json.RawMessage, error) { return handle(ctx, c, next) }
	}}
}

func asksForPendingNonce(c faultproxy.Call) bool {
	return c.Method == "eth_getTransactionCount" && string(c.Params[1]) == `"pending"`
}

// noSharedMempool has a replica count pending transactions from its own head.
var noSharedMempool = intercept(func(ctx context.Context, c faultproxy.Call, next faultproxy.Handler) (json.RawMessage, error) {
	if asksForPendingNonce(c) {
		c.Params = []json.RawMessage{c.Params[0], json.RawMessage(`"latest"`)}
	}
	return next(ctx, c)
})

func TestACommandSeesWhatTheLastOneDidBehindALoadBalancer(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	w.mine(3)
	w.proxy.Use(noSharedMempool, faultproxy.LoadBalancer(time.Hour))
	m := w.machine()
	w.Token = common.HexToAddress(strings.TrimSpace(m.Run(0, "deploy", "--faucet-token", "--yes").Stdout()))
	tokenFlag := "--token=" + w.Token.Hex()
	for range 3 {
		m.Run(0, "mint", tokenFlag, "--amount", "1", "--to", shop.Hex())
	}
	require.EqualValues(t, 3*token, w.BalanceOf(shop))
	for _, amount := range []string{"max", "0", "max"} {
		require.NotContains(t, m.Run(0, "approve", tokenFlag, "--amount", amount).Stderr(), "already")
	}
	file := w.file(w.transfer(9, 1))
	m.Run(0, "cancel", file)
	requireReport(t, m.Run(0, "status", file, "--json").Report(), relay.Cancelled, "cancelled")
	requireReport(t, m.Run(1, "submit", file, "--json").Report(), relay.Cancelled, "cancelled")
}

// replicas sends each call to a replica that is two blocks behind, if lags says so.
func replicas(lags func(faultproxy.Call) bool) faultproxy.Profile {
	return intercept(func(ctx context.Context, c faultproxy.Call, next faultproxy.Handler) (json.RawMessage, error) {
		if lags(c) {
			next = faultproxy.Replica(2).Wrap(next)
		}
		return next(ctx, c)
	})
}

// amnesiac returns a machine with a new journal, and a data folder that cannot be written.
func (w *world) amnesiac() *servetest.Machine {
	m := w.machine()
	m.Env = append(m.Env, "XDG_DATA_HOME="+m.Write("data", ""))
	return m
}

func TestAnEarlierCommandsTransactionIsNotTakenForOurs(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	w.mine(3)
	mint := []string{"mint", "--token", w.Token.Hex(), "--amount", "1", "--to", shop.Hex(), "--tip", "1"}
	first := w.amnesiac().Run(0, mint...).Stdout()
	w.mine(1)
	// The second command sees just what the first did, until it has sent.
	var sent atomic.Bool
	w.proxy.Use(noSharedMempool, replicas(func(c faultproxy.Call) bool {
		sent.CompareAndSwap(false, c.Method == broadcast)
		return !sent.Load()
	}))
	require.NotEqual(t, first, w.amnesiac().Run(0, mint...).Stdout())
	require.EqualValues(t, 2*token, w.BalanceOf(shop))
}

func TestACommandWithNoMemoryLooksPastALaggingReplica(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	// Every request but the second for the head, and those that follow it, goes to the replica.
	run := func(exitCode int, args ...string) *servetest.Process {
		t.Helper()
		var heads atomic.Int64
		w.proxy.Use(replicas(func(c faultproxy.Call) bool {
			isHead := c.Method == "eth_blockNumber" || c.Method == "eth_getBlockByNumber" && string(c.Params[0]) == `"latest"`
			if isHead {
				heads.Add(1)
			}
			return heads.Load() < 2 || !isHead && slices.ContainsFunc(c.Params, func(p json.RawMessage) bool { return string(p) == `"latest"` }) &&
				c.Method != "eth_getTransactionCount"
		}))
		return w.amnesiac().Run(exitCode, args...)
	}
	w.mine(3)
	deployed := run(0, "deploy", "--faucet-token", "--yes", "--records", t.TempDir())
	w.Token = common.HexToAddress(strings.TrimSpace(deployed.Stdout()))
	tokenFlag := "--token=" + w.Token.Hex()
	run(0, "mint", tokenFlag, "--amount", "10")
	run(0, "approve", tokenFlag, "--amount", "max")
	file := w.file(w.transfer(1, 1))
	run(0, "submit", file)
	requireReport(t, run(0, "status", file, "--json").Report(), relay.Executed, "")

	run(0, "approve", tokenFlag, "--amount", "0")
	require.NotContains(t, run(0, "approve", tokenFlag, "--amount", "max").Stderr(), "already")
	require.Contains(t, run(0, "approve", tokenFlag, "--amount", "max").Stderr(), fmt.Sprintf("As of block %d ", w.head()))

	run(0, "mint", tokenFlag, "--amount", "100")
	pay := []string{"pay", w.machine().Write("march.csv", payroll(0, 20)), tokenFlag, "--id", "march", "--yes"}
	require.Regexp(t, `Balance +109.999999 `, run(0, append(pay, "--dry-run")...).Stdout())
	run(0, pay...)
	require.Contains(t, run(0, pay...).Stdout(), "already paid")
}

func TestACommandDoesNotUnseeItsOwnTransaction(t *testing.T) {
	t.Parallel()
	testenv.FullOnly(t, "waits for a replica to catch up")
	w := newWorld(t, relaytest.Config{}).funded()
	run := func(args ...string) *servetest.Process {
		t.Helper()
		w.mine(3)
		// From the receipt on, every call goes to the replica, for longer than a saved block is waited for.
		var receiptAt atomic.Pointer[time.Time]
		w.proxy.Use(replicas(func(c faultproxy.Call) bool {
			at := receiptAt.Load()
			if at == nil && c.Method == "eth_getTransactionReceipt" {
				receiptAt.Store(new(time.Now()))
			}
			return at != nil && time.Since(*at) < 4*time.Second
		}))
		return w.amnesiac().Run(0, args...)
	}
	requireReport(t, run("cancel", w.file(w.transfer(1, 1)), "--json").Report(), relay.Cancelled, "cancelled")
	requireReport(t, run("submit", w.file(w.transfer(2, 1)), "--json").Report(), relay.Executed, "")
	require.Contains(t, run("pay", w.machine().Write("march.csv", payroll(0, 2)), "--token", w.Token.Hex(), "--id", "march", "--yes").Stdout(), "2 rows: paid")
	run("deploy", "--faucet-token", "--yes", "--records", t.TempDir())
}

// floorFile returns the file in which a machine keeps the block of its last receipt.
func floorFile(t *testing.T, m *servetest.Machine) string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(m.Dir, "data", "transferrelay", "blocks", "*"))
	require.NoError(t, err)
	require.Len(t, files, 1)
	return files[0]
}

func TestTheLastCommandsBlockNeverHoldsUpTheNext(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{})
	m := w.machine()
	m.Env = append(m.Env, "XDG_DATA_HOME="+filepath.Join(m.Dir, "data"))
	mint := func() {
		w.proxy.ResetCounts()
		m.Run(0, "mint", "--token", w.Token.Hex(), "--amount", "1", "--to", shop.Hex())
		t.Log(w.proxy.Total(), w.proxy.Counts())
	}
	mint()
	mint()
	usual := w.proxy.Total()

	// The chain is now shorter than that block, as after a restart.
	file := floorFile(t, m)
	require.NoError(t, os.WriteFile(file, []byte("5000"), 0o600))
	mint()
	mint()
	require.LessOrEqual(t, w.proxy.Total(), usual+1, "the block is forgotten")

	m.Env, m.DB = append(m.Env, "XDG_DATA_HOME="+file), filepath.Join(file, "journal.db") // nothing can be written there
	mint()
	require.EqualValues(t, 5*token, w.BalanceOf(shop))
}

func TestASingleTransactionWithAStaleAccountNonceIsSentAgain(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	var asked atomic.Bool
	w.proxy.Use(intercept(func(ctx context.Context, c faultproxy.Call, next faultproxy.Handler) (json.RawMessage, error) {
		if asksForPendingNonce(c) && !asked.Swap(true) {
			return json.RawMessage(`"0x0"`), nil
		}
		return next(ctx, c)
	}))
	w.machine().Run(0, "mint", "--token", w.Token.Hex(), "--amount", "1", "--to", shop.Hex())
	require.EqualValues(t, token, w.BalanceOf(shop))
}

func TestOurOwnCancellationsNeedNoLogsOrOldState(t *testing.T) {
	t.Parallel()
	w := newWorld(t, relaytest.Config{}).funded()
	w.proxy.Use(intercept(func(ctx context.Context, c faultproxy.Call, next faultproxy.Handler) (json.RawMessage, error) {
		if c.Method == "eth_getLogs" || c.Method == "eth_getBlockReceipts" {
			return nil, &faultproxy.Error{Code: -32601, Message: "not on your plan"}
		}
		return next(ctx, c)
	}))
	m, sent, signed := w.machine(), w.file(w.transfer(8, 1)), w.file(w.transfer(9, 1))
	requireReport(t, m.Run(0, "cancel", sent, "--json").Report(), relay.Cancelled, "cancelled")
	m.Run(0, "submit", m.Write("cancellation.json", m.Run(0, "cancel", signed, "--sign-only").Stdout()))
	pay := []string{"pay", m.Write("march.csv", payroll(0, 2)), "--token", w.Token.Hex(), "--id", "march", "--yes"}
	run := m.Write("run.jsonl", m.Run(0, append(pay, "--sign-only")...).Stdout())
	m.Run(0, append(pay, "--cancel")...)

	w.mine(3)
	w.forget()
	reports := m.Run(0, "status", sent, signed, run, "--json").Reports()
	require.Len(t, reports, 3)
	for _, report := range reports {
		requireReport(t, report, relay.Cancelled, "cancelled")
	}
}
