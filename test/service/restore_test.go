package service_test

import (
	"net/http"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/transferrelay/transferrelay/internal/relaytest"
	"github.com/transferrelay/transferrelay/internal/servetest"
	"github.com/transferrelay/transferrelay/internal/store"
	"github.com/transferrelay/transferrelay/relay"
)

func TestARestoredJournalWaitsForTheTransactionsThatItHasLost(t *testing.T) {
	rig, db, backup := newRig(t, relaytest.Config{}), sqlite(t), filepath.Join(t.TempDir(), "backup.db")
	p := newPublic(t, rig, db)
	p.Start()
	require.NoError(t, store.Backup(t.Context(), db, backup))
	order := p.order(0)
	order.Reference = "order-1"
	prepared, err := p.Client.Prepare(t.Context(), order)
	require.NoError(t, err)
	m, err := prepared.Message()
	require.NoError(t, err)
	post(t, p.Relayer, []*relay.Signed{p.Sign(p.Payers[0], m)})
	require.Eventually(t, func() bool { return p.Pending() > 0 }, hang, poll)
	p.Kill()

	restored := newPublic(t, rig, backup).Start()
	shopClient := holderOf(t, restored, servetest.APIKey).Client
	servetest.Eventually(t, func(c *assert.CollectT) { require.Contains(c, restored.Log(), "was sent before the restore") })
	_, err = shopClient.Prepare(t.Context(), order)
	requireRefusal(t, err, http.StatusServiceUnavailable)

	p.Mine(1)
	servetest.Eventually(t, func(c *assert.CollectT) {
		_, err := shopClient.Prepare(t.Context(), order)
		require.ErrorContains(c, err, "may have been paid already")
	})
	assert.EqualValues(t, 1, p.BalanceOf(shop))
}
