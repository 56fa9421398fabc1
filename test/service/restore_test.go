package service_test

import (
	"net/http"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/faultproxy"
	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
	"github.com/transferrelay/transferrelay/relay/batch"
	"github.com/transferrelay/transferrelay/relay/devnet"
)

func TestARestoredJournalWaitsForTheTransactionsThatItHasLost(t *testing.T) {
	rig, db, backup := newRig(t, relaytest.Config{}), sqlite(t), filepath.Join(t.TempDir(), "backup.db")
	p := newPublic(t, rig, db)
	p.Start()
	require.NoError(t, store.Backup(t.Context(), db, backup))
	post(t, p.Relayer, []*relay.Signed{p.signedOrder("order-1")})
	require.Eventually(t, func() bool { return p.Pending() > 0 }, hang, poll)
	p.Kill()

	// The old key had sent nothing before the backup, and is not given again.
	restored := newPublic(t, rig, backup).Relayer
	restored.Env = append(restored.Env, servetest.KeyEnv(devnet.Accounts()[3].Key))
	restored.Start()
	shopClient := holderOf(t, restored, servetest.APIKey).Client
	servetest.Eventually(t, func(c *assert.CollectT) { require.Contains(c, restored.Log(), "was sent before the restore") })
	order := p.order(0)
	order.Reference = "order-1"
	_, err := shopClient.Prepare(t.Context(), order)
	requireRefusal(t, err, http.StatusServiceUnavailable)

	status, err := shopClient.Status(t.Context())
	require.NoError(t, err)
	assert.True(t, status.Restoring)

	p.Mine(1)
	servetest.Eventually(t, func(c *assert.CollectT) {
		_, err := shopClient.Prepare(t.Context(), order)
		require.ErrorContains(c, err, "may have been paid already")
	})
	assert.EqualValues(t, 1, p.BalanceOf(shop))
}

// A node that hides its mempool, or gets a broadcast late, shows nothing of the lost transaction at the restore.
func TestAnOrderIsNotSentOnceALostMessageHasPaidIt(t *testing.T) {
	rig, db, backup := newRig(t, relaytest.Config{}), sqlite(t), filepath.Join(t.TempDir(), "backup.db")
	p := newPublic(t, rig, db)
	p.Start()
	require.NoError(t, store.Backup(t.Context(), db, backup))
	lost := p.signedOrder("order-1")
	p.Kill()

	p = newPublic(t, rig, backup)
	p.Start()
	again := p.signedOrder("order-1")
	rig.Proxy.Set(faultproxy.Faults{Swallow: true})
	post(t, p.Relayer, []*relay.Signed{again})
	p.Await(again.ID(), relay.Submitted)
	p.Execute(batch.Options{}, lost) // from the same key, so it displaces the new transaction
	rig.Proxy.Set(faultproxy.Faults{})
	p.AutoMine(poll)
	p.Mine(relaytest.FinalityDepth)

	p.Await(again.ID(), relay.Rejected, "maybe_paid")
	assert.EqualValues(t, 1, p.BalanceOf(shop))
}

// signedOrder has the operator prepare a payment of 1 to the shop, and signs it.
func (p *public) signedOrder(reference string) *relay.Signed {
	order := p.order(0)
	order.Reference = reference
	prepared, err := p.Client.Prepare(p.t.Context(), order)
	require.NoError(p.t, err)
	m, err := prepared.Message()
	require.NoError(p.t, err)
	return p.Sign(p.Payers[0], m)
}
