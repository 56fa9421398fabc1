package service_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"net/http"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/params"
	"github.com/samber/lo"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/api/wire"
)

func admin(t *testing.T, r *servetest.Relayer, args ...string) string {
	t.Helper()
	return mustRun(t, r, append([]string{"admin", "--relayer", r.URL}, args...)...)
}

func awaitMetrics(t *testing.T, r *servetest.Relayer, lines ...string) {
	t.Helper()
	servetest.Eventually(t, func(c *assert.CollectT) {
		_, metrics := r.Get("/metrics")
		for _, line := range lines {
			require.Contains(c, metrics, "\ntransferrelay_"+line+"\n")
		}
	})
}

func TestAnAdminSeesAndActs(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, rig *relaytest.Rig, db string) {
		r, ctx := servetest.New(t, rig.World, rig.Proxy.URL, db, brisk...).Start("--bump-after", "1h"), t.Context()
		partner, customer := servetest.New(t, rig.World, rig.Proxy.URL, db, brisk...).Start("--bump-after", "1h"), createKey(t, r, "shop")
		messages := stream(rig.World, 4)
		later := rig.Message(rig.Payers[0], 99, relaytest.Pay(shop, 1))
		later.ValidAfter.SetUint64(uint64(time.Now().Add(time.Hour).Unix()))
		post(t, r, []*relay.Signed{messages[0], rig.Sign(rig.Payers[0], later)})
		sent := r.Await(messages[0].ID(), relay.Submitted)

		_, err := customer.Pause(ctx)
		requireRefusal(t, err, http.StatusForbidden)
		_, err = customer.Status(ctx)
		requireRefusal(t, err, http.StatusForbidden)
		assert.Contains(t, admin(t, r, "pause"), "Not ready: an admin has paused sending (paused)")
		r.Kill()
		awaitStatus(t, partner.URL+"/readyz", http.StatusServiceUnavailable)
		post(t, r.Start("--bump-after", "1h"), messages[1:])

		var status wire.Status
		require.NoError(t, json.Unmarshal([]byte(admin(t, r, "status", "--json")), &status))
		balance, err := rig.Node.BalanceAt(ctx, rig.Submitter.Address(), nil)
		require.NoError(t, err)
		tx, _, err := rig.Node.TransactionByHash(ctx, sent.TxHash)
		require.NoError(t, err)
		require.Len(t, status.Keys[0].InFlight, 1)
		inFlight := status.Keys[0].InFlight[0]
		assert.Equal(t, []any{true, 5, wire.Number(balance.String())}, []any{status.Paused, status.Queue.Depth, status.Keys[0].Balance})
		assert.Equal(t, []any{sent.TxHash, 1, 1}, []any{inFlight.TxHash, inFlight.Messages, inFlight.Attempts})
		assert.InDelta(t, tx.Cost().Int64(), wei(t, inFlight.MaxCost), params.GWei)
		assert.Equal(t, wire.Budget{Name: "overall", Limit: "10000000000000000000", Used: inFlight.MaxCost}, status.Budgets[0])
		assert.Equal(t, wire.Usage{Customer: "operator", Messages: 1, Spent: "0", SetAside: inFlight.MaxCost}, status.Customers[0])
		assert.Equal(t, []string{fmt.Sprint(3, " paused ", messages[1].ID()), fmt.Sprint(1, " not_yet_valid ", later.ID())},
			lo.Map(status.Queue.Waiting, func(w wire.Waiting, _ int) string { return fmt.Sprint(w.Messages, " "+w.ReasonCode+" ", w.Oldest) }))
		awaitMetrics(t, partner, "paused 1", "ready 0", fmt.Sprintf(`transactions_in_flight{key="%s"} 1`, rig.Submitter.Address()))

		_, err = r.Client.Stop(ctx, messages[0].ID())
		requireRefusal(t, err, http.StatusConflict)
		stopped := messages[3]
		assert.Contains(t, admin(t, r, "stop", stopped.ID().Hex()), "rejected: an admin has stopped")
		again, err := partner.Client.Post(ctx, "", stopped)
		require.NoError(t, err)
		assert.Equal(t, "stopped", again[0].ReasonCode)

		rig.AutoMine(poll)
		r.Await(messages[0].ID(), relay.Executed)
		assert.Equal(t, 1, rig.Transactions(rig.Submitter.Address()), "what was in flight lands, and nothing follows")
		assert.Contains(t, admin(t, partner, "resume"), "Ready.")
		awaitExecuted(t, r, messages[:3])
		assert.EqualValues(t, 3, rig.BalanceOf(shop))
		admin(t, r, "retry", stopped.ID().Hex())
		r.Await(stopped.ID(), relay.Executed)
	})
}

func TestALowBalanceAndAStallAreToldOnce(t *testing.T) {
	onBothDatabases(t, func(t *testing.T, rig *relaytest.Rig, db string) {
		key := relaytest.Key("a key with no ether").Address()
		r := servetest.New(t, rig.World, rig.Proxy.URL, db, brisk...)
		r.Env = append(r.Env, servetest.KeyEnv(relaytest.PrivateKey("a key with no ether")))
		hooks, partner := servetest.NewReceiver(t, r), servetest.New(t, rig.World, rig.Proxy.URL, db, brisk...)
		partner.Env = r.Env
		r.Start("--bump-after", "200ms")
		partner.Start("--bump-after", "200ms")
		awaitAlerts := func(want ...string) {
			t.Helper()
			servetest.Eventually(t, func(c *assert.CollectT) {
				require.ElementsMatch(c, want, lo.Map(hooks.Alerts(), func(a wire.Alert, _ int) string { return a.Type }))
			})
		}

		// Nothing is queued, so nothing has tried to send.
		status, body := get(r.URL + "/readyz")
		assert.Equal(t, http.StatusServiceUnavailable, status)
		assert.Contains(t, body, "key_unfunded")
		awaitAlerts(wire.BalanceLow, wire.KeyStalled)
		assert.Equal(t, []any{key.Hex(), wire.Number("0")}, []any{hooks.Alerts()[0].Data.Address, hooks.Alerts()[0].Data.Balance})
		awaitMetrics(t, r, fmt.Sprintf(`key_balance_low{key="%s"} 1`, key), fmt.Sprintf(`key_stalled{key="%s",reason="key_unfunded"} 1`, key))

		rig.Broadcast(rig.Payers[0], relay.Call{To: &key}, big.NewInt(params.Ether))
		rig.Mine(1)
		awaitAlerts(wire.BalanceLow, wire.KeyStalled, wire.BalanceRestored, wire.KeyRecovered)
		awaitStatus(t, r.URL+"/readyz", http.StatusOK)

		// The chain makes no more blocks.
		post(t, r, stream(rig.World, 1))
		awaitAlerts(wire.BalanceLow, wire.KeyStalled, wire.BalanceRestored, wire.KeyRecovered, wire.KeyStalled)
		assert.Equal(t, "not_included", hooks.Alerts()[4].Data.Stall.ReasonCode)
		awaitStatus(t, r.URL+"/readyz", http.StatusServiceUnavailable)
	})
}
